"""Taking damage and being healed."""

from core.engine.play import Command, Play, refuse
from core.model.encounter import Combatant
from core.model.facts import Term
from core.model.limits import Count, DamageKind, Name
from core.model.monitors import healed, marked


def hurt(play: Play, id: str, boxes: int, kind: DamageKind, *, drain: bool = False) -> None:
    """Mark boxes, all at one go."""
    before = play.get(id)
    c = play.put(marked(before, boxes, kind, drain=drain))
    if kind == "stun" and c.physical > before.physical:
        play.log("spilled", who=c, boxes=c.physical - before.physical)
    if c.defense and boxes > c.sheet.charisma:
        play.change(id, defense={})
        play.log("defense_broken", who=c, boxes=boxes, charisma=c.sheet.charisma)


def soak(c: Combatant, piercing: int = 0) -> int:
    return c.sheet.body + max(0, c.sheet.armor - piercing)


def strike(play: Play, id: str, damage: int, net: int, kind: DamageKind, piercing: int = 0) -> None:
    """Deal `damage` + `net`, less Body and armor."""
    c = play.get(id)
    stopped = soak(c, piercing)
    boxes = max(0, damage + net - stopped)
    play.log(
        "struck",
        who=c,
        boxes=boxes,
        kind=Term("kind", kind),
        damage=damage,
        net=net,
        body=c.sheet.body,
        armor=stopped - c.sheet.body,
    )
    hurt(play, id, boxes, kind)


def mark(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    """Body and armor do not count."""
    play.log("marked", who=play.get(id), boxes=boxes, kind=Term("kind", kind))
    hurt(play, id, boxes, kind)


def mend(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    before = play.get(id)
    c = play.put(healed(before, boxes, kind))
    cleared = before.physical + before.stun - c.physical - c.stun
    play.log("healed", who=c, boxes=cleared, kind=Term("kind", kind))


class Boxes(Command, frozen=True, kw_only=True):
    """Boxes for one `target`, or for each of `targets`."""

    target: Name | None = None
    boxes: Count
    kind: DamageKind = "physical"
    targets: tuple[Name, ...] = ()

    def people(self, play: Play) -> list[Combatant]:
        if not (self.target or self.targets):
            refuse("no_target")
        return play.get_all([*filter(None, [self.target]), *self.targets])


class Damage(Boxes, frozen=True, kw_only=True, tag="damage"):
    """Mark boxes on a `target`, or on each of `targets`; with `soak`, less their Body and armor."""

    soak: bool = False

    def apply(self, play: Play) -> None:
        for c in self.people(play):
            if self.soak:
                strike(play, c.id, self.boxes, 0, self.kind)
            else:
                mark(play, c.id, self.boxes, self.kind)


class Heal(Boxes, frozen=True, kw_only=True, tag="heal"):
    """The GM's own healing, of a `target` or each of `targets`. It also clears boxes from Drain."""

    def apply(self, play: Play) -> None:
        for c in self.people(play):
            if c.dead:
                refuse("dead", who=c)
            mend(play, c.id, self.boxes, self.kind)
