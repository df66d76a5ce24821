"""Dice pools. Each keeps its parts, so that any number can say where it came from."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from core.encounter import Combatant, Condition, Encounter
from core.facts import Term
from core.limits import Attribute
from core.magic.auras import auras, wound_modifier
from core.magic.spell import Modifier, Storm, Weakening
from core.sheet import COMBAT_SKILLS

Purpose = Literal[
    "cast", "counter", "dispel", "summon", "banish", "bind", "attack", "test", "aid",
    "resist", "dodge", "parry", "footing", "spirit", "toxin",
]  # fmt: skip
REACTIONS: tuple[Purpose, ...] = ("resist", "dodge", "parry", "footing", "spirit")


class Part(Struct, frozen=True, array_like=True):
    source: Term
    value: int


class Pool(Struct, frozen=True, array_like=True):
    """`capped` is the bonus lost to the cap. `offers` are situational, ticked or not."""

    base: tuple[Part, ...] = ()
    modifiers: tuple[Part, ...] = ()
    capped: int = 0
    offers: tuple[Part, ...] = ()

    @property
    def size(self) -> int:
        return max(0, sum(part.value for part in self.base + self.modifiers) - self.capped)

    @property
    def skill(self) -> Part | None:
        return next((part for part in self.base if part.source.kind == "skill"), None)


def part(source: str, value: int) -> Part:
    return Part(Term("part", source), value)


def skill_part(c: Combatant, skill: str) -> Part:
    return Part(Term("skill", skill), c.sheet.skill(skill))


def ratings(
    encounter: Encounter, c: Combatant, attribute: Attribute, skill: str | None = None
) -> list[Part]:
    """Attribute + skill, the attribute as spells leave it."""
    value: int = getattr(c.sheet, attribute)
    parts = [Part(Term("attribute", attribute), value)]
    for aura in auras(encounter, c.id):
        if aura.spell.effect == Weakening(attribute) and (lost := min(aura.successes, value - 1)):
            parts.append(Part(aura.spell.term, -lost))
            value -= lost
    return parts + ([skill_part(c, skill)] if skill else [])


def _bears_on(condition: Condition, purpose: Purpose, skill: str) -> bool:
    match condition.kind:
        case "anticipation" | "hiding" | "dim_light" | "darkness":
            return False  # see `core.sight`
        case "harassed":
            return purpose not in REACTIONS
        case "suppressed":
            return purpose != "resist"
        case "zen":
            return skill in COMBAT_SKILLS
    return True


def _standing(
    encounter: Encounter, c: Combatant, purpose: Purpose, skill: str
) -> Iterator[tuple[Part, bool]]:
    """The modifiers that someone carries, each with whether it is situational."""
    yield part("wounds", wound_modifier(encounter, c)), False
    for spell, successes, _ in auras(encounter, c.id):
        match spell.effect:
            case Modifier(each, only, situational) if only in ("", skill):
                yield Part(spell.term, each * successes), situational
            case Storm():
                yield Part(spell.term, -successes), True
    for condition in c.in_force:
        if _bears_on(condition, purpose, skill):
            yield Part(condition.term, condition.modifier), False
    if penalty := encounter.house.sustain_penalty:
        own = [s for s in encounter.spells.values() if s.caster == c.id]
        count = sum(not encounter.spell(casting.spell).cantrip for casting in own)
        yield part("sustaining", -penalty * count), False


def build_pool(
    encounter: Encounter,
    c: Combatant | None,
    purpose: Purpose,
    base: Sequence[Part],
    modifiers: Sequence[Part] = (),
    ticked: Collection[str] = (),
    offers: Sequence[Part] = (),
) -> Pool:
    """The one place where a pool is made. `c` is None for what is not in the encounter."""
    skill = Pool(tuple(base)).skill
    carried = list(_standing(encounter, c, purpose, skill.source.id if skill else "")) if c else []
    carried += [(offer, True) for offer in offers]
    applied = [p for p, situational in carried if not situational or p.source.id in ticked]
    counted = tuple(p for p in (*applied, *modifiers) if p.value)
    bonus = 0 if encounter.house.uncapped_bonuses else max(0, sum(p.value for p in counted))
    offered = tuple(p for p, situational in carried if situational and p.value)
    return Pool(tuple(base), counted, bonus, offered)
