"""Taking damage and being healed."""

from core.encounter import Combatant
from core.facts import Term
from core.limits import Count, DamageKind, Name
from core.monitors import healed, marked
from core.play import Command, Play, refuse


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
        "struck", who=c, boxes=boxes, kind=Term("kind", kind), damage=damage, net=net,
        body=c.sheet.body, armor=stopped - c.sheet.body,
    )  # fmt: skip
    hurt(play, id, boxes, kind)


def mend(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    before = play.get(id)
    c = play.put(healed(before, boxes, kind))
    cleared = before.physical + before.stun - c.physical - c.stun
    play.log("healed", who=c, boxes=cleared, kind=Term("kind", kind))


class Damage(Command, frozen=True, kw_only=True, tag="damage"):
    """Mark boxes. Body and armor do not count."""

    target: Name
    boxes: Count
    kind: DamageKind = "physical"

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        play.log("marked", who=c, boxes=self.boxes, kind=Term("kind", self.kind))
        hurt(play, c.id, self.boxes, self.kind)


class Heal(Command, frozen=True, kw_only=True, tag="heal"):
    """The GM's own healing, which also clears boxes from Drain."""

    target: Name
    boxes: Count
    kind: DamageKind = "physical"

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        if c.dead:
            refuse("dead", who=c)
        mend(play, c.id, self.boxes, self.kind)
