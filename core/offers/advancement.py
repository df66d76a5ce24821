"""Advancement: what someone can buy next, and at what price."""

from collections.abc import Iterable

from core.mechanics.people import prices
from core.model.limits import MOST_RATING
from core.model.sheet import MAGIC_SKILLS, Sheet
from core.model.spell import Spell


def next_raises(sheet: Sheet) -> list[prices.Raise]:
    """Price one more point of each attribute, of each skill that they have, then of the others."""
    skills = dict.fromkeys((*sorted(filter(sheet.skill, sheet.skills)), *prices.GROUP_OF_SKILL))
    usable = (id for id in skills if sheet.magic or id not in MAGIC_SKILLS)
    return [
        prices.priced_raises(sheet, {id: prices.rating_of(sheet, id) + 1})[0]
        for id in (*prices.BOUGHT_ATTRIBUTES, *usable)
        if prices.rating_of(sheet, id) < MOST_RATING
    ]


def spells_to_buy(sheet: Sheet, spells: Iterable[Spell]) -> list[Spell]:
    """List those of these spells that someone with Magic has yet to learn. Cantrips take study."""
    return [s for s in spells if sheet.magic and not s.cantrip and s.id not in sheet.spells]
