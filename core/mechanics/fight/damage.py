"""Taking damage and being healed."""

from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import DamageKind, Harm
from core.model.monitors import healed, marked
from core.play.play import Play


def hurt(play: Play, id: str, boxes: int, kind: DamageKind, *, drain: bool = False) -> None:
    """Mark boxes as one wound, which may spill over into Physical or break magical defense."""
    before = play.body(id)
    c = play.put(marked(before, boxes, kind, drain=drain))
    if kind == "stun" and c.physical > before.physical:
        play.log("spilled", who=c, boxes=c.physical - before.physical)
    if c.defense and boxes > c.sheet.charisma:
        play.change(id, defense={})
        play.log("defense_broken", who=c, boxes=boxes, charisma=c.sheet.charisma)


def soak(c: Combatant, piercing: int = 0, harm: Harm | None = None) -> int:
    """Return the damage stopped by Body, resistance to `harm`, and armor less `piercing`."""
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
    """Log and mark boxes, ignoring Body and armor."""
    play.log("marked", who=play.get(id), boxes=boxes, kind=Term("kind", kind))
    hurt(play, id, boxes, kind)


def mend(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    before = play.body(id)
    c = play.put(healed(before, boxes, kind))
    cleared = before.physical + before.stun - c.physical - c.stun
    play.log("healed", who=c, boxes=cleared, kind=Term("kind", kind))
