"""Taking damage and being healed."""

from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import DamageKind, Harm
from core.model.monitors import with_damage, with_healing
from core.play.play import Play


def apply_wound(play: Play, id: str, boxes: int, kind: DamageKind, *, drain: bool = False) -> None:
    """Mark boxes as one wound, which may spill over into Physical or break magical defense."""
    before = play.body(id)
    c = play.put(with_damage(before, boxes, kind, drain=drain))
    if kind == "stun" and c.physical > before.physical:
        play.log("spilled", who=c, boxes=c.physical - before.physical)
    if c.defense and boxes > c.sheet.charisma:
        play.change(id, defense={})
        play.log("defense_broken", who=c, boxes=boxes, charisma=c.sheet.charisma)


def damage_soaked(c: Combatant, piercing: int = 0, harm: Harm | None = None) -> int:
    """Return the damage stopped by Body, resistance to `harm`, and armor less `piercing`."""
    sheet = c.sheet
    resistance = sheet.resistances.get(harm, 0) if harm else 0
    return sheet.body + resistance + max(0, sheet.best_armor - piercing)


def deal_damage(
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
    stopped = damage_soaked(c, piercing, harm)
    resistance = stopped - damage_soaked(c, piercing) if harm else 0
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
    apply_wound(play, id, boxes, kind)


def deal_unsoaked_damage(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    """Log and mark boxes, ignoring Body and armor."""
    play.log("marked", who=play.get(id), boxes=boxes, kind=Term("kind", kind))
    apply_wound(play, id, boxes, kind)


def heal_boxes(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    """Heal up to `boxes` of this kind, and log how many were really cleared. Refuse an IC."""
    before = play.body(id)
    c = play.put(with_healing(before, boxes, kind))
    cleared = before.physical + before.stun - c.physical - c.stun
    play.log("healed", who=c, boxes=cleared, kind=Term("kind", kind))
