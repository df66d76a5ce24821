"""Bringing people in: from the library or from a file, and saving them to the library."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from core.commands.people.corrections import Edit
from core.commands.people.roster import Add
from core.model.limits import MOST_COMBATANTS
from core.model.sheet import Sheet
from saves.campaign import character_file, library, web_sheet
from saves.campaign.library import Library
from sr54.campaign import importing
from sr54.campaign.stock import stock_sheets
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import TERMS, name, word
from tui.desk import Desk
from tui.forms.campaign.ratings import SkillRatingsField
from tui.forms.kit import choices
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.file_path import FilePath, ask_for_a_file
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.who import require_selected


def _library_sheets(desk: Desk) -> dict[tuple[str, str], Sheet]:
    """Return the GM's own sheets and then the stock ones, keyed by (“own” or “stock”, id)."""
    own = desk.library.sheets
    stock = {("stock", id): sheet for id, sheet in stock_sheets().items()}
    mine = {("own", key): own[key] for key in sorted(own, key=str.casefold)}
    return mine | stock


def _placement_fields(desk: Desk, player: Any) -> dict[str, Field[Any]]:
    """Return a newcomer's side, hidden, reserve and alias fields. `player()` sets the side."""
    return {
        "side": choices.side_field(desk, lambda: choices.usual_sides(desk)[not player()]),
        "hidden": Toggle(word("field", "hidden"), False),
        "reserve": Toggle(word("field", "reserve"), False),
        "alias": Text(word("field", "alias")),
    }


def _values(fields: dict[str, Field[Any]]) -> dict[str, Any]:
    return {id: field.value for id, field in fields.items()}


def library_legend() -> list[str]:
    """Return the line that explains the marks in a list of library entries."""
    return [_("√ yours   * made for this tracker, not from the book")]


def from_library(desk: Desk) -> None:
    """Open the form that adds combatants from a library sheet."""
    desk.load_library()

    def sheets() -> list[Option]:
        def detail(shelf: str, id: str, sheet: Sheet) -> str:
            mark = "√" if shelf == "own" else "*" if id in TERMS["stock"] else " "
            return f"{mark} {status.sheet_summary(sheet)}"

        return [Option(key, s.name, detail(*key, s)) for key, s in _library_sheets(desk).items()]

    def player() -> bool:
        return choice.value is not None and _library_sheets(desk)[choice.value].player

    choice = Pick(_("Sheet"), sheets, stop=True)
    count = Number(_("How many"), 1, 1, MOST_COMBATANTS, stop=True, shown=lambda: not player())
    placing = _placement_fields(desk, player)

    def command() -> Add:
        return Add(
            sheet=_library_sheets(desk)[choice.value],
            count=1 if player() else count.number,
            **_values(placing),
        )

    ask(
        desk,
        _("Add from the library"),
        [choice, count, *placing.values()],
        command,
        "sheets",
        list_rows=9,
        info=library_legend,
    )


def import_sheet(desk: Desk) -> None:
    """Ask for the path of a web sheet's export, and then open the form that imports it."""
    desk.load_library()
    ask_for_a_file(
        desk,
        _("Import a web sheet"),
        FilePath(".json"),
        about=_("The path of a file saved from the web sheet, or from a player's phone."),
        rule="sheets",
        read=lambda path: _confirm_import(desk, character_file.read(path)),
    )


def _confirm_import(desk: Desk, imported: character_file.ImportedCharacter) -> None:
    """Open the form that adds an imported sheet, or updates a combatant with it."""
    library_sheet = desk.library.sheets.get(imported.name)
    namesakes = importing.namesakes(desk.state, imported.name)

    def rows() -> list[Option]:
        others = choices.matching_combatants(desk, lambda c: not c.spirit and c not in namesakes)
        newcomer = Option(None, _("Nobody: add a new character"))
        return [
            *map(choices.person_option, namesakes),
            newcomer,
            *map(choices.person_option, others),
        ]

    def joins() -> bool:
        return row.value is None

    def old() -> Sheet | None:
        return library_sheet if joins() else desk.state.combatants[row.value].sheet

    def sheet() -> Sheet:
        given = None if joins() else desk.state.combatants[row.value].given_sheet
        return imported.onto(old(), given)

    first = namesakes[0].id if namesakes else None
    row = Pick(_("Row to update"), rows, first, shown=lambda: desk.state.combatants)
    lacking = web_sheet.lacks_magic(sheet(), imported.awakened)
    magic = Number(word("field", "magic"), lambda: None if lacking else sheet().magic, stop=lacking)
    armor = Number(word("field", "armor"), lambda: sheet().armor, stop=True)
    side = choices.side_field(desk, importing.default_import_side(desk.state))
    side.shown = joins
    keep = Toggle(_("Keep in the library"), True)
    player = Toggle(
        word("field", "player"),
        lambda: importing.is_a_player(desk.state, side.value) if joins() else sheet().player,
    )

    missing = SkillRatingsField(_("Missing skills"), {})
    missing.shown = lambda: imported.may_lack_skills

    def as_typed(base: Sheet) -> Sheet:
        base = replace(base, skills=base.skills | missing.value)
        return replace(base, magic=magic.number, armor=armor.number, player=player.value)

    def for_the_library() -> Sheet:
        """Return the sheet to save: the export and what is typed, without the row's own edits."""
        if library_sheet is None:
            return replace(as_typed(sheet()), name=imported.name)
        own = imported.onto(library_sheet)
        if joins():
            return as_typed(own)
        typed: dict[str, Field[Any]] = {"magic": magic, "armor": armor, "player": player}
        changed = {
            id: one.value for id, one in typed.items() if one.changed or not getattr(own, id)
        }
        return replace(own, skills=own.skills | missing.value, **changed)

    def about() -> list[str]:
        lines, lost = (
            [status.sheet_summary(as_typed(sheet()))],
            importing.import_loss_notices(old(), as_typed(sheet())),
        )
        lines += importing.kept_rating_notices(imported, as_typed(sheet()))
        if joins():
            lines += importing.belongings_lines(imported.arrival(sheet(), side.value))
        if keep.value and library_sheet:
            lines.append(_("This updates the sheet in your library."))
            lost += importing.import_loss_notices(library_sheet, for_the_library())
        lost += importing.missing_skill_notices(imported)
        return lines + [f"! {text}" for text in dict.fromkeys(lost)]

    def done() -> None:
        if keep.value:
            desk.library = library.store_sheet(for_the_library(), desk.state)

    def command() -> Add | Edit:
        if joins():
            return imported.arrival(as_typed(sheet()), side.value)
        return Edit(target=row.value, sheet=as_typed(sheet()))

    fields: list[Field[Any]] = [row, magic, armor, side, keep, player, missing]
    ask(desk, imported.name, fields, command, "sheets", done=done, info=about)


def save(desk: Desk) -> None:
    """Open the form that saves the selected combatant's sheet, or an IC, to the library."""
    desk.load_library()
    c = require_selected(desk)
    if c.ic:
        desk.start_action("save_network")
        return
    title = Text(word("field", "name"), c.sheet.name or name(c), needed=True)

    def replaced() -> list[str]:
        if title.text in desk.library.sheets:
            return [_("This replaces “{name}”.").format(name=title.text)]
        return []

    def done() -> None:
        desk.library = library.store_sheet(replace(c.sheet, name=title.text), desk.state)
        desk.back_to_screen()
        desk.say(_("{name} is in the library.").format(name=title.text))

    ask(desk, _("Save to the library"), [title], rule="sheets", done=done, info=replaced)


def forget(desk: Desk) -> None:
    """Open the form that deletes a sheet from the library."""
    ask_to_forget(desk, _("Sheet"), lambda: desk.library.sheets, library.delete_sheet)


def ask_to_forget(
    desk: Desk, label: str, names: Callable[[], Iterable[str]], delete: Callable[[str], Library]
) -> None:
    """Open a form that picks one of `names` and, once confirmed, calls `delete` on it."""
    choice = Pick(label, lambda: [Option(key, key) for key in sorted(names())], stop=True)
    sure = Toggle(_("Undo cannot bring it back"), False, stop=True)

    def done() -> None:
        desk.library = delete(choice.value)
        desk.back_to_screen()

    def check() -> str | None:
        return None if sure.value else _("Tick the box to confirm.")

    ask(desk, _("Delete from the library"), [choice, sure], rule="sheets", done=done, check=check)
