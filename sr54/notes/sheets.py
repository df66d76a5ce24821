"""Builds a sheet from a line's traits, over the sheet that it starts from."""

from typing import Any

from msgspec.structs import replace

from core.model.armory import ARMORY, Weapon, weapon_id
from core.model.metatypes import with_metatype
from core.model.sheet import Affinity, Sheet
from sr54.notes.slips import Unclear, quoted, weapon_without_figures
from sr54.notes.traits import Traits
from sr54.words.i18n import _
from sr54.words.terms import word


def take_weapons(traits: Traits) -> tuple[str | Weapon, ...]:
    """Take a line's weapons. Raise `Unclear` for one that the book gives no figures for."""
    found = traits.take("weapon")
    for trait in found:
        if trait.value is None and trait.id not in ARMORY:
            raise weapon_without_figures(word("weapon", trait.id))
    return tuple(trait.value or trait.id for trait in found)


def _without(sheet: Sheet, traits: Traits) -> Sheet:
    """Return a sheet less the weapons, spells and qualities that the line says it has not."""
    lists = {"weapon": "weapons", "spell": "spells", "quality": "qualities"}
    for unwanted in (trait.value for trait in traits.take("without")):
        held = getattr(sheet, lists[unwanted.kind]) if unwanted.kind in lists else ()
        kept = tuple(one for one in held if weapon_id(one) != unwanted.id)
        if kept == held:
            absent = _("{word} is no weapon, spell or quality of that sheet.")
            raise Unclear(absent.format(word=quoted(word(unwanted.kind, unwanted.id))))
        changes: dict[str, Any] = {lists[unwanted.kind]: kept}
        sheet = replace(sheet, **changes)
    return sheet


def _affinity(held: Affinity, traits: Traits, field: str) -> Affinity:
    """Return a mentor or a totem, with the category and the type of spirit that the line gives."""
    category = traits.value(field, "category", held.category)
    return Affinity(category, traits.value(field, "spirit", held.type))


def _rated(held: dict[Any, int], traits: Traits, kind: str) -> dict[Any, int]:
    ratings = held | {trait.id: trait.value for trait in traits.take(kind)}
    return {id: rating for id, rating in ratings.items() if rating}


def _joined(held: tuple[Any, ...], traits: Traits, kind: str) -> tuple[Any, ...]:
    return tuple(dict.fromkeys((*held, *(trait.id for trait in traits.take(kind)))))


def sheet_from(start: Sheet, traits: Traits) -> Sheet:
    """Take every trait that belongs on a sheet, and return `start` with them.

    The line's weapons come first, so that the first of them is the one in hand.
    """
    metatype: Any = next((trait.id for trait in traits.take("metatype")), start.metatype)
    sheet, weapons = _without(with_metatype(start, metatype), traits), take_weapons(traits)
    others = (one for one in sheet.weapons if weapon_id(one) not in map(weapon_id, weapons))
    knowledges = (trait.value for trait in traits.take("text", "knowledge"))
    is_single = (traits.switch("single") or sheet.monitors == "single") and not traits.switch("two")
    return replace(
        sheet,
        **{trait.id: trait.value for trait in traits.take("sheet")},
        skills=_rated(sheet.skills, traits, "skill"),
        resistances=_rated(sheet.resistances, traits, "resistance"),
        weapons=(*weapons, *others),
        spells=_joined(sheet.spells, traits, "spell"),
        qualities=_joined(sheet.qualities, traits, "quality"),
        skillwires=_joined(sheet.skillwires, traits, "skillwire"),
        knowledges=tuple(dict.fromkeys((*sheet.knowledges, *knowledges))),
        background=traits.value("text", "background", sheet.background),
        tradition=next((trait.id for trait in traits.take("tradition")), sheet.tradition),
        mentor=_affinity(sheet.mentor, traits, "mentor"),
        totem=_affinity(sheet.totem, traits, "totem"),
        monitors="single" if is_single else "two",
        player=traits.switch("player") or sheet.player,
        trodes=traits.switch("trodes") or sheet.trodes,
    )
