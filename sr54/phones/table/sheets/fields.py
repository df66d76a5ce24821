"""The fields of the form in which a player writes a sheet, filled in from a character."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from core.mechanics.people.prices import GROUP_OF_SKILL, SKILL_GROUPS
from core.model.armory import ARMORY
from core.model.encounter import Lore
from core.model.facts import Term
from core.model.grimoire import GRIMOIRE
from core.model.limits import (
    LONGEST_NAME,
    LONGEST_NOTE,
    MOST_DECK,
    MOST_MINUTES,
    MOST_NUYEN,
    MOST_PER_COMBATANT,
    MOST_RATING,
    Attribute,
)
from core.model.metatypes import INBORN, with_metatype
from core.model.sheet import Metatype, Quality, Sheet, weapons_by_id
from core.model.traditions import TRADITIONS
from saves.campaign.character_file import SavedCharacter
from sr54.players.handout import PagePart
from sr54.words.amounts import amount, item_texts
from sr54.words.i18n import _
from sr54.words.lines import fold_for_search
from sr54.words.terms import term, word

TICKED = "on"
_NOT_FOR_A_CHARACTER = "bare_hands", "blow", "bite"
_LONGEST_LIST = MOST_PER_COMBATANT * (LONGEST_NAME + 10)
# Each rating of a sheet that a player types, with its least and its greatest value
_ATTRIBUTES = {
    **dict.fromkeys(get_args(Attribute), (1, MOST_RATING)),
    **dict.fromkeys(("edge", "magic", "essence", "body"), (0, MOST_RATING)),
}
_GEAR = {
    **dict.fromkeys(("armor", "commlink"), (0, MOST_RATING)),
    "deck": (0, MOST_DECK),
    **dict.fromkeys(("deck_passes", "rig", "passes", "implanted_armor"), (0, 3)),
    **dict.fromkeys(("adept_defense", "signature"), (0, MOST_RATING)),
}
RATINGS = _ATTRIBUTES | _GEAR


class SheetOption(PagePart, frozen=True):
    """An entry of a list. Picking it also `fills` other fields, by their names."""

    value: str
    label: str
    fills: dict[str, str] = {}


class SheetField(PagePart, frozen=True):
    """One input of the form, whose `value` is always text.

    `least` and `most` bound a number, and `most` the length of a `line` or of `lines`.
    """

    kind: Literal["number", "line", "lines", "list", "tick"]
    name: str
    label: str
    value: str
    least: int = 0
    most: int = 0
    options: tuple[SheetOption, ...] = ()


class SheetSection(PagePart, frozen=True):
    """Fields under one title, in groups that may each have a subtitle."""

    title: str
    groups: tuple[tuple[str, tuple[SheetField, ...]], ...]
    is_open: bool = False


def _section(title: str, fields: Iterable[SheetField], *, is_open: bool = False) -> SheetSection:
    return SheetSection(title, (("", tuple(fields)),), is_open)


def _ratings(sheet: Sheet, bounds: dict[str, tuple[int, int]]) -> Iterator[SheetField]:
    for id, (least, most) in bounds.items():
        yield SheetField("number", id, word("field", id), str(getattr(sheet, id)), least, most)


def _ticks(kind: str, terms: Iterable[Term], held: Iterable[str]) -> list[SheetField]:
    """Return a tick-box named “kind.id” for each term, in alphabetical order."""
    ticked = set(held)
    boxes = (
        SheetField("tick", f"{kind}.{t.id}", term(t), TICKED * (t.id in ticked)) for t in terms
    )
    return sorted(boxes, key=lambda box: fold_for_search(box.label))


def _qualities(sheet: Sheet) -> list[SheetField]:
    return _ticks("quality", (Term("quality", id) for id in get_args(Quality)), sheet.qualities)


def _metatype_field(sheet: Sheet) -> SheetField:
    """Return the list of metatypes, each of which fills in Body, Signature and the qualities."""

    def option(metatype: Metatype) -> SheetOption:
        born = with_metatype(sheet, metatype)
        fills = {"body": str(born.body), "signature": str(born.signature)}
        fills |= {box.name: box.value for box in _qualities(born) if box.name in _inborn_boxes()}
        return SheetOption(metatype, word("metatype", metatype), fills)

    unsaid = () if sheet.metatype else (SheetOption("", "—"),)
    options = (*unsaid, *map(option, get_args(Metatype)))
    label = word("field", "metatype")
    return SheetField("list", "metatype", label, sheet.metatype or "", options=options)


def _inborn_boxes() -> set[str]:
    return {f"quality.{id}" for traits in INBORN.values() for id in traits.qualities}


def _skills_section(sheet: Sheet) -> SheetSection:
    """Return the book's skills by group, and then any others that the sheet has."""

    def fields(ids: Iterable[str]) -> tuple[SheetField, ...]:
        return tuple(
            SheetField(
                "number",
                f"skill.{id}",
                word("skill", id),
                str(sheet.skill(id) or ""),
                0,
                MOST_RATING,
            )
            for id in ids
        )

    groups = [(word("skill_group", group), fields(ids)) for group, ids in SKILL_GROUPS.items()]
    if others := sorted(sheet.skills.keys() - GROUP_OF_SKILL.keys()):
        groups.append((_("Others"), fields(others)))
    return SheetSection(_("Skills"), tuple(groups))


def _magic_section(sheet: Sheet, lore: Lore) -> SheetSection:
    """Return the tradition and the spells: the book's, and those of the GM's that the sheet has."""
    traditions = {id: word("tradition", id) for id in TRADITIONS}
    if (own := sheet.tradition) and own not in traditions:
        traditions[own] = lore.traditions[own].name if own in lore.traditions else own
    options = (SheetOption("", "—"), *(SheetOption(*one) for one in traditions.items()))
    label = word("field", "tradition")
    tradition = SheetField("list", "tradition", label, sheet.tradition or "", options=options)
    book = GRIMOIRE | lore.spells
    others = [book[id].term if id in book else Term("spell", id) for id in sheet.spells]
    spells = [s.term for s in GRIMOIRE.values() if not s.cantrip]
    spells += [one for one in others if one.id not in GRIMOIRE]
    cantrips = (s.term for s in GRIMOIRE.values() if s.cantrip)
    groups = (
        ("", (tradition,)),
        (word("field", "spells"), tuple(_ticks("spell", spells, sheet.spells))),
        (_("Cantrips"), tuple(_ticks("spell", cantrips, sheet.spells))),
    )
    return SheetSection(word("field", "magic"), groups)


def _weapons_section(sheet: Sheet) -> SheetSection:
    carried = weapons_by_id(sheet.weapons)
    usual = {id: arm for id, arm in ARMORY.items() if id not in _NOT_FOR_A_CHARACTER}
    boxes = _ticks("weapon", (arm.term for arm in (usual | carried).values()), carried)
    return _section(word("field", "weapons"), boxes)


def _belongings_section(start: SavedCharacter) -> SheetSection:
    karma, items = (
        "" if start.karma is None else str(start.karma),
        "\n".join(item_texts(start.items)),
    )
    nuyen = amount(start.nuyen) if start.nuyen else ""
    fields = (
        SheetField("number", "karma", _("Unspent karma"), karma, -MOST_MINUTES, MOST_MINUTES),
        SheetField("number", "nuyen", word("field", "nuyen"), nuyen, -MOST_NUYEN, MOST_NUYEN),
        SheetField("lines", "items", _("Items, one a line: 2 Medkit"), items, most=_LONGEST_LIST),
    )
    return _section(_("Karma, money and items"), fields)


def sheet_sections(start: SavedCharacter, lore: Lore, *, is_new: bool) -> list[SheetSection]:
    """Return the whole form. Only a new character's has karma, nuyen and items."""
    sheet = start.sheet
    name = SheetField("line", "name", word("field", "name"), sheet.name, most=LONGEST_NAME)
    knowledges = "\n".join(sheet.knowledges)
    texts = (
        SheetField(
            "lines", "knowledges", _("Knowledges, one a line"), knowledges, most=_LONGEST_LIST
        ),
        SheetField("lines", "background", _("Your own notes"), sheet.background, most=LONGEST_NOTE),
    )
    basics = name, _metatype_field(sheet), *_ratings(sheet, _ATTRIBUTES)
    return [
        _section(_("Name and attributes"), basics, is_open=True),
        _skills_section(sheet),
        _weapons_section(sheet),
        _section(_("Armor, gear and implants"), _ratings(sheet, _GEAR)),
        _magic_section(sheet, lore),
        _section(word("field", "qualities"), _qualities(sheet)),
        _section(_("Knowledges and notes"), texts),
        *([_belongings_section(start)] if is_new else []),
    ]
