"""The book's prices, in karma, for raising attributes and skills."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from core.model.facts import Term
from core.model.limits import Attribute
from core.model.sheet import MATRIX_SKILLS, PILOT_SKILLS, Sheet

BOUGHT_ATTRIBUTES: tuple[str, ...] = (*get_args(Attribute), "edge", "magic")
MOST_BY_KARMA = 6  # for the four main attributes, which only implants take further
ATTRIBUTE_FACTOR = 5
SPELL_PRICE = KNOWLEDGE_PRICE = 5
CANTRIP_PRICE = 1
NUYEN_FOR_A_KARMA = 2500

SKILL_GROUPS: dict[str, tuple[str, ...]] = {
    "firearms": ("pistols", "rifles", "heavy_weapons"),
    "close_combat": ("melee_weapons", "unarmed", "dodge"),
    "stealth": ("sneaking", "perception", "lockpicking"),
    "outdoors": ("gymnastics", "throwing_weapons", "survival"),
    "influence": ("impersonation", "intimidation", "con"),
    "medicine": ("biotech", "cybertech", "first_aid"),
    "piloting": PILOT_SKILLS,
    "engineering": ("armorer", "artisan", "mechanic"),
    "cracking": MATRIX_SKILLS,
    "astral": ("arcana", "assensing", "astral_combat"),
    "sorcery": ("spellcasting", "counterspelling", "rituals"),
    "conjuring": ("summoning", "banishing", "binding"),
    "enchanting": ("alchemy", "artificing", "disenchanting"),
    "tasking": ("compiling", "decompiling", "registering"),
}
GROUP_OF_SKILL = {skill: group for group in SKILL_GROUPS.values() for skill in group}
_SKILL_FACTORS = 2, 2, 1, 0  # by how many others of its group have the rating already


class Raise(NamedTuple):
    """An attribute or a skill that goes up, with a (factor, rating) for each point on the way."""

    what: Term
    old: int
    points: tuple[tuple[int, int], ...]

    @property
    def new(self) -> int:
        return self.old + len(self.points)

    @property
    def cost(self) -> int:
        return sum(factor * rating for factor, rating in self.points)

    @property
    def arithmetic(self) -> str:
        return " + ".join(f"{factor} × {rating}" for factor, rating in self.points)


def rating_of(sheet: Sheet, id: str) -> int:
    """Return a sheet's rating in an attribute that can be bought, or in a skill."""
    return int(getattr(sheet, id)) if id in BOUGHT_ATTRIBUTES else sheet.skill(id)


def rating_term(id: str) -> Term:
    return Term("field" if id in BOUGHT_ATTRIBUTES else "skill", id)


def priced_raises(sheet: Sheet, ratings: Mapping[str, int]) -> list[Raise]:
    """Price the raising of attributes and skills to these ratings.

    Each skill that is raised counts toward the group discount of those after it.
    """
    skills, raises = dict(sheet.skills), []

    def factor(id: str, rating: int) -> int:
        if id in BOUGHT_ATTRIBUTES:
            return ATTRIBUTE_FACTOR
        others = (other for other in GROUP_OF_SKILL.get(id, ()) if other != id)
        return _SKILL_FACTORS[sum(skills.get(other, 0) >= rating for other in others)]

    for id, new in sorted(ratings.items()):
        old = rating_of(sheet, id)
        points = tuple((factor(id, rating), rating) for rating in range(old + 1, new + 1))
        raises.append(Raise(rating_term(id), old, points))
        skills[id] = new
    return raises
