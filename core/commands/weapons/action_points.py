"""Spending an action point outside an attack."""

from core.mechanics.fight.conditions import impose_condition
from core.mechanics.rolling import get_conscious
from core.mechanics.weapons.action_points import Maneuver, spend_action_points
from core.model.conditions import Condition
from core.model.limits import Name
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class SpendPoint(Command, frozen=True, kw_only=True, tag="point"):
    """Spend an action point. Weak spot and Tornado are fields of an attack."""

    who: Name
    use: Maneuver
    target: Name | None = None

    def apply(self, play: Play) -> None:
        c = get_conscious(play, self.who)
        spend_action_points(play, c.id, self.use)
        strength = 2 * c.passes
        match self.use:
            case "anticipation":
                impose_condition(play, c.id, Condition("anticipation", "", -strength, c.id))
            case "zen":
                if c.has("zen"):
                    play.warn("zen_twice", who=c)
                impose_condition(play, c.id, Condition("zen", "", strength, c.id))
            case "harassment":
                if self.target is None:
                    refuse("no_target")
                impose_condition(play, self.target, Condition("harassed", "", -strength, c.id))
