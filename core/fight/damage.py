"""Taking damage and being healed."""

from core.engine.play import Command, Play, refuse, refuse_repeats
from core.matrix.machines import damage_machine, repair_machine
from core.matrix.network import get_machine
from core.model.encounter import Combatant
from core.model.facts import Term
from core.model.limits import Count, DamageKind, Harm, Name
from core.model.matrix import Icon
from core.model.monitors import healed, marked


def hurt(play: Play, id: str, boxes: int, kind: DamageKind, *, drain: bool = False) -> None:
    """Mark boxes, all at one go."""
    before = play.body(id)
    c = play.put(marked(before, boxes, kind, drain=drain))
    if kind == "stun" and c.physical > before.physical:
        play.log("spilled", who=c, boxes=c.physical - before.physical)
    if c.defense and boxes > c.sheet.charisma:
        play.change(id, defense={})
        play.log("defense_broken", who=c, boxes=boxes, charisma=c.sheet.charisma)


def soak(c: Combatant, piercing: int = 0, harm: Harm | None = None) -> int:
    sheet = c.sheet
    resistance = sheet.resistances.get(harm, 0) if harm else 0
    return sheet.body + resistance + max(0, sheet.best_armor - piercing)


def strike(
    play: Play,
    id: str,
    damage: int,
    net: int,
    kind: DamageKind,
    piercing: int = 0,
    harm: Harm | None = None,
) -> None:
    """Deal `damage` + `net`, less Body, armor, and any resistance to this `harm`."""
    c = play.get(id)
    stopped = soak(c, piercing, harm)
    resistance = stopped - soak(c, piercing) if harm else 0
    boxes = max(0, damage + net - stopped)
    play.log(
        "struck",
        who=c,
        boxes=boxes,
        kind=Term("kind", kind),
        damage=damage,
        net=net,
        body=c.sheet.body,
        armor=stopped - c.sheet.body - resistance,
        **({"resistance": resistance} if resistance else {}),
    )
    hurt(play, id, boxes, kind)


def mark(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    """Body and armor do not count."""
    play.log("marked", who=play.get(id), boxes=boxes, kind=Term("kind", kind))
    hurt(play, id, boxes, kind)


def mend(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    before = play.body(id)
    c = play.put(healed(before, boxes, kind))
    cleared = before.physical + before.stun - c.physical - c.stun
    play.log("healed", who=c, boxes=cleared, kind=Term("kind", kind))


class Boxes(Command, frozen=True, kw_only=True):
    """Boxes for one `target`, or for each of `targets`."""

    target: Name | None = None
    boxes: Count
    kind: DamageKind = "physical"
    targets: tuple[Name, ...] = ()

    def _ids(self) -> list[str]:
        ids = [*filter(None, [self.target]), *self.targets]
        if not ids:
            refuse("no_target")
        refuse_repeats(ids)
        return ids

    def people(self, play: Play) -> list[Combatant]:
        return [play.body(id) for id in self._ids() if id not in play.encounter.icons]

    def machines(self, play: Play) -> list[Icon]:
        return [get_machine(play, id) for id in self._ids() if id in play.encounter.icons]


class Damage(Boxes, frozen=True, kw_only=True, tag="damage"):
    """Mark boxes on a `target`, or on each of `targets`. A machine takes them on its Structure.

    With `soak`, Body and armor come off, and any resistance to this `harm`.
    """

    soak: bool = False
    harm: Harm | None = None

    def apply(self, play: Play) -> None:
        for c in self.people(play):
            if self.soak:
                strike(play, c.id, self.boxes, 0, self.kind, harm=self.harm)
            else:
                mark(play, c.id, self.boxes, self.kind)
        for machine in self.machines(play):
            damage_machine(play, machine.id, self.boxes)


class Heal(Boxes, frozen=True, kw_only=True, tag="heal"):
    """The GM's own healing, of a `target` or each of `targets`. It also clears boxes from Drain."""

    def apply(self, play: Play) -> None:
        for c in self.people(play):
            if c.dead:
                refuse("dead", who=c)
            mend(play, c.id, self.boxes, self.kind)
        for machine in self.machines(play):
            repair_machine(play, machine.id, self.boxes)
