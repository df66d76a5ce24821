"""Action points: one each round for every extra initiative pass."""

from typing import Literal

from core.engine.play import Command, Play, refuse
from core.fight.conditions import afflict
from core.model.encounter import Combatant, Condition, Encounter
from core.model.facts import Term
from core.model.limits import Name
from core.rolls.rolling import awake

Maneuver = Literal["quick", "anticipation", "harassment", "zen"]
WEAK_SPOT_DAMAGE = 2


def points_left(encounter: Encounter, c: Combatant) -> int:
    spent = c.points_spent if encounter.round and c.points_round == encounter.round else 0
    return max(0, c.passes - spent)


def pay_points(play: Play, id: str, use: str, cost: int = 1) -> None:
    c = play.get(id)
    left = points_left(play.encounter, c)
    if cost > left:
        refuse("no_points", who=c, cost=cost, left=left)
    play.change(id, points_round=play.encounter.round, points_spent=c.passes - left + cost)
    play.log("maneuver", who=c, use=Term("maneuver", use), left=left - cost)


class SpendPoint(Command, frozen=True, kw_only=True, tag="point"):
    """Spend an action point. Weak spot and Tornado are fields of an attack."""

    who: Name
    use: Maneuver
    target: Name | None = None

    def apply(self, play: Play) -> None:
        c = awake(play, self.who)
        pay_points(play, c.id, self.use)
        strength = 2 * c.passes
        match self.use:
            case "anticipation":
                afflict(play, c.id, Condition("anticipation", "", -strength, c.id))
            case "zen":
                if c.has("zen"):
                    play.warn("zen_twice", who=c)
                afflict(play, c.id, Condition("zen", "", strength, c.id))
            case "harassment":
                if self.target is None:
                    refuse("no_target")
                afflict(play, self.target, Condition("harassed", "", -strength, c.id))
