"""Action points: one each round for every extra initiative pass."""

from typing import Literal

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term
from core.play.play import Play
from core.play.reporting import refuse

Maneuver = Literal["quick", "anticipation", "harassment", "zen"]
WEAK_SPOT_DAMAGE = 2


def action_points_left(encounter: Encounter, c: Combatant) -> int:
    """Return someone's extra passes less the points spent this round; all, outside a fight."""
    spent = c.points_spent if encounter.round and c.points_round == encounter.round else 0
    return max(0, c.passes - spent)


def spend_action_points(play: Play, id: str, use: str, cost: int = 1) -> None:
    """Spend action points on the maneuver `use`, or refuse if too few are left."""
    c = play.get(id)
    left = action_points_left(play.encounter, c)
    if cost > left:
        refuse("no_points", who=c, cost=cost, left=left)
    play.change(id, points_round=play.encounter.round, points_spent=c.passes - left + cost)
    play.log("maneuver", who=c, use=Term("maneuver", use), left=left - cost)
