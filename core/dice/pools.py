"""Dice pools. Each keeps its parts, so that any number can say where it came from."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from core.model.auras import active_auras, wound_modifier
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import Attribute
from core.model.nodes import persona_node
from core.model.sheet import COMBAT_SKILLS
from core.model.spell import Modifier, Storm, Weakening

Purpose = Literal[
    "cast", "counter", "dispel", "summon", "banish", "bind", "attack", "test", "aid",
    "resist", "dodge", "parry", "footing", "spirit", "toxin", "hack", "cybercombat", "defense",
]  # fmt: skip
REACTIONS: tuple[Purpose, ...] = ("resist", "dodge", "parry", "footing", "spirit", "defense")
SKILLWIRE_BONUS = 2


class Part(Struct, frozen=True, array_like=True):
    """One term of a dice pool: a number of dice, and where it comes from."""

    source: Term
    value: int


class Pool(Struct, frozen=True, array_like=True):
    """A dice pool, as the parts that add up to it.

    `capped` is the bonus lost to the cap. `offers` are the situational modifiers, ticked or not.
    """

    base: tuple[Part, ...] = ()
    modifiers: tuple[Part, ...] = ()
    capped: int = 0
    offers: tuple[Part, ...] = ()

    @property
    def size(self) -> int:
        """The number of dice: the sum of the parts less the bonus lost to the cap, at least 0."""
        size = -self.capped
        for one in self.base + self.modifiers:
            size += one.value
        return size if size > 0 else 0

    @property
    def skill(self) -> Part | None:
        return _find_skill(self.base)


def _find_skill(parts: Sequence[Part]) -> Part | None:
    """Return the first part that comes from a skill, or None."""
    for one in parts:
        if one.source.kind == "skill":
            return one
    return None


def part(source: str, value: int) -> Part:
    """Make a pool part from the id of a general source, such as "wounds" or "range"."""
    return Part(Term("part", source), value)


def skill_part(c: Combatant, skill: str) -> Part:
    return Part(Term("skill", skill), c.sheet.skill(skill))


def rating_parts(
    encounter: Encounter, c: Combatant, attribute: Attribute, skill: str | None = None
) -> list[Part]:
    """Return the parts of attribute + skill, with any spell that weakens the attribute."""
    value: int = getattr(c.sheet, attribute)
    parts = [Part(Term("attribute", attribute), value)]
    for aura in active_auras(encounter, c.id):
        if aura.spell.effect == Weakening(attribute) and (lost := min(aura.successes, value - 1)):
            parts.append(Part(aura.spell.term, -lost))
            value -= lost
    if skill:
        parts.append(skill_part(c, skill))
    return parts


def _condition_applies(condition: Condition, purpose: Purpose, skill: str) -> bool:
    """Return whether a condition's modifier applies to a test of this purpose and skill."""
    match condition.kind:
        case "anticipation" | "hiding" | "dim_light" | "darkness":
            return False  # see `core.mechanics.fight.sight`
        case "harassed":
            return purpose not in REACTIONS
        case "suppressed":
            return purpose != "resist"
        case "zen":
            return skill in COMBAT_SKILLS or skill == "cybercombat"
    return True


def _carried_modifiers(
    encounter: Encounter, c: Combatant, purpose: Purpose, skill: str, in_matrix: bool
) -> list[tuple[Part, bool]]:
    """Return the modifiers from wounds, skillwires, spells and conditions on a test of `c`.

    Each comes with whether it is situational.
    """
    carried = []
    wounds = wound_modifier(encounter, c)
    if in_matrix and (persona := persona_node(c).wound_modifier) < wounds:
        carried.append((part("matrix_wounds", persona), False))
    elif wounds:
        carried.append((part("wounds", wounds), False))
    if skill in c.sheet.skillwires:
        carried.append((part("skillwire", SKILLWIRE_BONUS), False))
    for spell, successes, _ in active_auras(encounter, c.id):
        effect = spell.effect
        if isinstance(effect, Modifier) and effect.skill in ("", skill):
            carried.append((Part(spell.term, effect.each * successes), effect.situational))
        elif isinstance(effect, Storm):
            carried.append((Part(spell.term, -successes), True))
    for condition in c.conditions_in_force:
        if _condition_applies(condition, purpose, skill):
            carried.append((Part(condition.term, condition.modifier), False))
    if penalty := encounter.house.sustain_penalty:
        own = [s for s in encounter.spells.values() if s.caster == c.id]
        count = sum(not encounter.spell(casting.spell).cantrip for casting in own)
        carried.append((part("sustaining", -penalty * count), False))
    return carried


def build_pool(
    encounter: Encounter,
    c: Combatant | None,
    purpose: Purpose,
    base: Sequence[Part],
    modifiers: Sequence[Part] = (),
    ticked: Collection[str] = (),
    offers: Sequence[Part] = (),
    *,
    in_matrix: bool = False,
) -> Pool:
    """Build a pool from its base, these modifiers, and those that `c` carries.

    Every pool is built here. `c` is None for a roller that is not a combatant. A situational
    modifier counts only if it is `ticked`. A test `in_matrix` takes the worse of the body's wounds
    and the persona's.
    """
    skill = _find_skill(base)
    skill_id = skill.source.id if skill else ""
    carried = _carried_modifiers(encounter, c, purpose, skill_id, in_matrix) if c else []
    for offer in offers:
        carried.append((offer, True))
    for modifier in modifiers:
        carried.append((modifier, False))
    counted, offered, total = [], [], 0
    for one, situational in carried:
        if not one.value:
            continue
        if situational:
            offered.append(one)
        if not situational or one.source.id in ticked:
            counted.append(one)
            total += one.value
    capped = total if total > 0 and not encounter.house.uncapped_bonuses else 0
    return Pool(tuple(base), tuple(counted), capped, tuple(offered))
