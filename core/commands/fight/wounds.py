"""Marking and healing boxes by hand."""

from core.mechanics.fight.damage import deal_damage, deal_unsoaked_damage, heal_boxes
from core.mechanics.matrix.machines import damage_machine, repair_machine
from core.mechanics.matrix.network import get_machine
from core.model.combatant import Combatant
from core.model.limits import Count, DamageKind, Harm, Name
from core.model.matrix import Icon
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats


class Boxes(Command, frozen=True, kw_only=True):
    """The base of the commands that mark or heal boxes on a `target`, or on each of `targets`."""

    target: Name | None = None
    boxes: Count
    kind: DamageKind = "physical"
    targets: tuple[Name, ...] = ()

    def _ids(self) -> list[str]:
        """Return `target` and `targets` as one list; refuse if it is empty or has a repeat."""
        ids = [*filter(None, [self.target]), *self.targets]
        if not ids:
            refuse("no_target")
        refuse_repeats(ids)
        return ids

    def people(self, play: Play) -> list[Combatant]:
        return [play.body(id) for id in self._ids() if id not in play.encounter.icons]

    def machines(self, play: Play) -> list[Icon]:
        return [get_machine(play, id) for id in self._ids() if id in play.encounter.icons]


class DealDamage(Boxes, frozen=True, kw_only=True, tag="damage"):
    """Mark boxes on a `target`, or on each of `targets`. A machine takes them on its Structure.

    With `soak`, Body and armor come off, and any resistance to this `harm`.
    """

    soak: bool = False
    harm: Harm | None = None

    def apply(self, play: Play) -> None:
        for c in self.people(play):
            if self.soak:
                deal_damage(play, c.id, self.boxes, 0, self.kind, harm=self.harm)
            else:
                deal_unsoaked_damage(play, c.id, self.boxes, self.kind)
        for machine in self.machines(play):
            damage_machine(play, machine.id, self.boxes)


class Heal(Boxes, frozen=True, kw_only=True, tag="heal"):
    """Heal boxes on a `target`, or on each of `targets`, including boxes from Drain."""

    def apply(self, play: Play) -> None:
        for c in self.people(play):
            if c.dead:
                refuse("dead", who=c)
            heal_boxes(play, c.id, self.boxes, self.kind)
        for machine in self.machines(play):
            repair_machine(play, machine.id, self.boxes)
