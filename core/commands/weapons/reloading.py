"""Reloading a weapon."""

from core.mechanics.matrix.machines import machine_stand_in
from core.mechanics.matrix.network import get_machine
from core.mechanics.rolling import get_conscious, warn_if_out_of_body
from core.mechanics.weapons.wielding import choose_weapon, reload_weapon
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
            return machine_stand_in(c, get_machine(play, self.machine))
        if self.machine is None and c.machine:
            machine = machine_stand_in(c, get_machine(play, c.machine))
            if self.weapon is None or self.weapon in machine.sheet.usable_weapons():
                return machine
        return c

    def apply(self, play: Play) -> None:
        c = self._bearer(play, get_conscious(play, self.who))
        warn_if_out_of_body(play, c)
        reload_weapon(play, c.id, choose_weapon(c, self.weapon))
