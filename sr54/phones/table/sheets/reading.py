"""Reads what a player has typed in the sheet form, or says what is wrong with each field."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from core.model.armory import weapon_id
from core.model.limits import LONGEST_NAME, MOST_OF_AN_ITEM, MOST_PER_COMBATANT
from core.model.metatypes import with_metatype
from core.model.names import find_in_any_case, normalize_accents
from core.model.sheet import Metatype, Sheet
from saves.campaign.character_file import SavedCharacter
from sr54.phones.table.sheets.fields import RATINGS, TICKED, SheetField, SheetSection
from sr54.players.handout import Rejected
from sr54.words.amounts import amount_advice, read_amount, read_counted_item
from sr54.words.i18n import _

_T = TypeVar("_T")
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # all but the end of a line


class WrongFields(Rejected):
    """A sheet is refused. `errors` says what is wrong with each field, by its name."""

    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__(_("Some fields need correcting. Nothing that you typed is lost."))
        self.errors = errors


def _number(field: SheetField, text: str) -> int:
    """Return a typed whole number. An empty field is 0, if that is allowed."""
    value = read_amount(text or "0", least=field.least, most=field.most)
    if value is None:
        raise Rejected(amount_advice(least=field.least, most=field.most))
    return value


def _checked_length(text: str, most: int) -> str:
    if len(text) > most:
        raise Rejected(_("Type at most {most} characters.").format(most=most))
    return text


def _names(text: str) -> list[str]:
    """Return the lines of a text that are not blank."""
    names = [" ".join(row.split()) for row in text.splitlines() if row.strip()]
    if len(names) > MOST_PER_COMBATANT:
        raise Rejected(_("Type at most {most} lines.").format(most=MOST_PER_COMBATANT))
    return names


def _items(text: str) -> dict[str, int]:
    """Return the items that a text lists, one a line. Those of one name add up."""
    items: dict[str, int] = {}
    for name, count in map(read_counted_item, _names(text)):
        name = find_in_any_case(name, items) or _checked_length(name, LONGEST_NAME)
        items[name] = items.get(name, 0) + count
        if not 0 < items[name] <= MOST_OF_AN_ITEM:
            advice = amount_advice(least=1, most=MOST_OF_AN_ITEM)
            raise Rejected(_("{who}: {text}").format(who=name, text=advice))
    return items


def _value(field: SheetField, typed: str) -> Any:
    """Return the value of one field, or raise `Rejected` with what is wrong."""
    text = normalize_accents(_CONTROLS.sub(" ", typed.replace("\r\n", "\n"))).strip()
    match field.kind:
        case "number":
            return _number(field, text)
        case "tick":
            return text == TICKED
        case "list":
            if all(text != option.value for option in field.options):
                raise Rejected(_("Pick one from the list."))
            return text or None
        case "line":
            return _checked_length(" ".join(text.split()), field.most)
    if field.name == "knowledges":
        return tuple(dict.fromkeys(_checked_length(one, LONGEST_NAME) for one in _names(text)))
    return _items(text) if field.name == "items" else _checked_length(text, field.most)


def _values(sections: Iterable[SheetSection], typed: Mapping[str, str]) -> dict[str, Any]:
    """Return the value of each field that was typed in, or raise `WrongFields`."""
    groups = (fields for section in sections for _title, fields in section.groups)
    known = {field.name: field for fields in groups for field in fields}
    values, errors = {}, {}
    for name, text in typed.items():
        try:
            if name not in known:
                raise Rejected(_("The sheet has no such field."))
            values[name] = _value(known[name], text)
        except Rejected as fault:
            errors[name] = str(fault)
    if not (values.get("name", known["name"].value.strip()) or "name" in errors):
        errors["name"] = _("A name is needed.")
    if errors:
        raise WrongFields(errors)
    return values


def _of_kind(kind: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of the fields named “kind.id”, by id."""
    prefix = f"{kind}."
    return {name.removeprefix(prefix): v for name, v in values.items() if name.startswith(prefix)}


def _ticked(
    held: tuple[_T, ...], ticks: Mapping[str, bool], id_of: Callable[[_T], str] = str
) -> tuple[Any, ...]:
    """Return what is held, in its order, less what is unticked and with what is newly ticked."""
    by_id = {id_of(one): one for one in held}
    kept = (one for id, one in by_id.items() if ticks.get(id, True))
    return (*kept, *(id for id, is_ticked in ticks.items() if is_ticked and id not in by_id))


def _written_sheet(start: Sheet, values: Mapping[str, Any]) -> Sheet:
    """Return a sheet with these values. Those that are given win over the metatype's."""
    sheet = with_metatype(start, cast(Metatype | None, values.get("metatype", start.metatype)))
    plain = (*RATINGS, "name", "tradition", "knowledges", "background")
    return replace(
        sheet,
        skills={id: n for id, n in (sheet.skills | _of_kind("skill", values)).items() if n},
        weapons=_ticked(sheet.weapons, _of_kind("weapon", values), weapon_id),
        spells=_ticked(sheet.spells, _of_kind("spell", values)),
        qualities=_ticked(sheet.qualities, _of_kind("quality", values)),
        **{name: values[name] for name in plain if name in values},
    )


def written_character(
    start: SavedCharacter, sections: Iterable[SheetSection], typed: Mapping[str, str]
) -> SavedCharacter:
    """Return a character with what was typed in their form, or raise `WrongFields`."""
    values = _values(sections, typed)
    belongings = {name: values[name] for name in ("karma", "nuyen", "items") if name in values}
    return replace(start, sheet=_written_sheet(start.sheet, values), **belongings)
