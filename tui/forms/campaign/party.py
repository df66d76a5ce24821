"""Sheets that have changed in the library since a fight took them."""

from msgspec.structs import replace

from core.model.names import composed
from core.model.sheet import Sheet
from core.people.corrections import Refresh
from core.people.roster import Add
from saves.timeline.log_lines import command_of, read_recipe, serial
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.form import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import PickMany


def stale(desk: Desk) -> dict[str, Sheet]:
    """The library's sheet for each row that took another version of it.

    A row that the GM has edited is not stale: what counts is the sheet that it was given.
    """
    shelf = desk.library.sheets
    kept = ((c, shelf.get(composed(c.sheet.name))) for c in desk.state.everyone() if not c.spirit)
    differing = {c.id: new for c, new in kept if new and replace(c.sheet, name=new.name) != new}
    if not differing:
        return {}
    log, given = desk.history.log, dict[str, Sheet]()
    for command in map(command_of, map(read_recipe, log)):
        if isinstance(command, Add):
            given[composed(command.sheet.name)] = command.sheet
        elif isinstance(command, Refresh):
            given |= {sheet.name: sheet for sheet in command.sheets.values()}
    if log and serial(log[0]) is None:  # format 1 kept no commands
        given = {composed(c.sheet.name): c.sheet for c in desk.state.everyone()} | given
    return {id: new for id, new in differing.items() if given.get(new.name, new) != new}


def refresh(desk: Desk) -> None:
    desk.load_library()
    sheets = stale(desk)
    if not sheets:
        desk.say(_("No sheet here has changed in the library."))
        return

    def rows() -> list[Option]:
        return [Option(id, name(desk.state.combatants[id])) for id in sheets]

    who = PickMany(_("Who"), rows, tuple(sheets))

    def command() -> Refresh:
        return Refresh(sheets={id: sheets[id] for id in who.value})

    ask(desk, _("Refresh from the library"), [who], command, "sheets")
