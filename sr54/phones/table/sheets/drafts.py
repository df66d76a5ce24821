"""A sheet as a phone sends it: what it starts from, and what was typed over that."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from core.commands.people.roster import Add
from core.engine.resolving import resolve
from core.model.encounter import Encounter, Lore
from core.model.grimoire import GRIMOIRE
from core.model.limits import Label
from core.model.names import as_name, find_in_any_case
from core.model.sheet import Sheet
from core.play.outcomes import Refusal
from core.secrecy.view import PlayersView
from saves.campaign import character_file, web_sheet
from saves.campaign.character_file import SavedCharacter
from saves.files.disk import FileProblem
from saves.files.save_format import FORMAT
from sr54.campaign import importing
from sr54.campaign.stock import stock_sheets
from sr54.phones.table.sheets.fields import SheetSection, sheet_sections
from sr54.phones.table.sheets.reading import WrongFields, written_character
from sr54.players.handout import Rejected, SeatedCharacter
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.terms import name

MOST_UPLOAD_KILOBYTES = 32
_MOST_FIELDS = 1000
_BLANK = Sheet("", 1, 1, 1, 1, edge=1, player=True, metatype="human")


class Draft(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The `fields` that were typed, over a `stock` sheet, the text of a `file`, or neither.

    With neither, they go over the seat's own sheet, or over a blank one for a newcomer.
    """

    fields: Annotated[dict[str, str], Meta(max_length=_MOST_FIELDS)] = {}
    stock: Label = ""
    file: str | None = None
    file_name: Annotated[str, Meta(max_length=255)] = ""


class SheetForm(NamedTuple):
    """The character that a form starts from, its sections, and `notices` about an upload."""

    start: SavedCharacter
    sections: list[SheetSection]
    notices: list[str]


def stock_choices() -> dict[str, str]:
    """Return the name of each stock sheet that a newcomer can start from, by id."""
    return {id: sheet.name for id, sheet in stock_sheets().items() if id != "hound"}


def _uploaded(text: str, file_name: str, own: Sheet | None) -> tuple[SavedCharacter, list[str]]:
    """Return an uploaded character, over any sheet of their `own`, and what to say about it."""
    if len(text.encode()) > MOST_UPLOAD_KILOBYTES * 1024:
        too_big = _("That file is over {most} KB, so it is no character sheet.")
        raise Rejected(too_big.format(most=MOST_UPLOAD_KILOBYTES))
    try:
        imported = character_file.parse(text.lstrip("\ufeff"), Path(as_name(file_name) or "?"))
    except FileProblem as fault:
        if fault.kind in ("not_json", "not_a_sheet"):
            no_sheet = _("That file is no character sheet. Choose one that ends in .json.")
            raise Rejected(no_sheet) from None
        raise Rejected(sentences.file_problem_sentence(fault)) from None
    arrival = imported.arrival(imported.onto(own), "")
    sheet, notices = arrival.sheet, importing.missing_skill_notices(imported)
    if web_sheet.lacks_magic(sheet, imported.awakened):
        notices.append(_("The web sheet has no Magic rating. Type yours below."))
    if own and sheet == own:
        notices.append(_("That file changes nothing. It never lowers a rating that you raised."))
    karma = sheet.web.karma if sheet.web and arrival.karma is None else arrival.karma
    return SavedCharacter(FORMAT, sheet, karma, arrival.nuyen, arrival.items), notices


def _lore(me: SeatedCharacter | None) -> Lore:
    return me.view.known.lore if me else Lore()


def form_of(draft: Draft, me: SeatedCharacter | None) -> SheetForm:
    """Return the form of a draft, before anything is typed in it, or raise `Rejected`."""
    own, notices = me.own.sheet if me else None, list[str]()
    start = SavedCharacter(FORMAT, own or _BLANK)
    if draft.file is not None:
        start, notices = _uploaded(draft.file, draft.file_name, own)
    elif draft.stock:
        if me or draft.stock not in stock_choices():
            raise Rejected(_("Pick one from the list."))
        start = SavedCharacter(FORMAT, replace(stock_sheets()[draft.stock], monitors="two"))
    return SheetForm(start, sheet_sections(start, _lore(me), is_new=me is None), notices)


def _check_rules(sheet: Sheet, lore: Lore) -> None:
    """Raise `Rejected` if the rules refuse a sheet.

    A spell or a tradition that the players do not know is left to the GM, whose library may have
    it.
    """
    spells = tuple(id for id in sheet.spells if id in GRIMOIRE or id in lore.spells)
    sheet = replace(sheet, spells=spells, tradition=None)
    if isinstance(tried := resolve(Encounter(lore=lore), Add(sheet=sheet)), Refusal):
        raise Rejected(sentences.refusal_sentence(tried.reason))


def checked_character(
    draft: Draft, view: PlayersView, me: SeatedCharacter | None
) -> SavedCharacter:
    """Return the character that a draft describes, or raise `Rejected` or `WrongFields`."""
    form = form_of(draft, me)
    written = written_character(form.start, form.sections, draft.fields)
    sheet = written.sheet
    if me and sheet == me.own.sheet:
        raise Rejected(_("Nothing is changed."))
    is_renamed = me is None or sheet.name != me.own.sheet.name
    others = (name(c) for c in view.characters().values() if me is None or c.id != me.own.id)
    if is_renamed and find_in_any_case(sheet.name, others):
        raise WrongFields({"name": _("Someone at the table has this name already.")})
    _check_rules(sheet, _lore(me))
    return written if me else replace(written, sheet=replace(sheet, player=True))
