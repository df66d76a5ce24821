"""Reloading a weapon."""

from core.mechanics.matrix.machines import at_the_controls
from core.mechanics.matrix.network import get_machine
from core.mechanics.rolling import awake, use_body
from core.mechanics.weapons.wielding import reload, wield
from core.model.combatant import Combatant
from core.model.limits import Label, Name
from core.play.command import Command
from core.play.play import Play


class Reload(Command, frozen=True, kw_only=True, tag="reload"):
    """Fill a weapon: the one named, or the one in hand. It may be one of a `machine`.

    For a rigger who is jumped in, that is the machine they are in, unless it lacks the weapon
    named. An empty `machine` means their own weapon.
    """

    who: Name
    weapon: Name | None = None
    machine: Label | None = None

    def _bearer(self, play: Play, c: Combatant) -> Combatant:
        """Return whoever holds the weapon: this person, or the stand-in for a machine."""
        if self.machine:
            return at_the_controls(c, get_machine(play, self.machine))
        if self.machine is None and c.machine:
            machine = at_the_controls(c, get_machine(play, c.machine))
            if self.weapon is None or self.weapon in machine.sheet.arms():
                return machine
        return c

    def apply(self, play: Play) -> None:
        c = self._bearer(play, awake(play, self.who))
        use_body(play, c)
        reload(play, c.id, wield(c, self.weapon))
