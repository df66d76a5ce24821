"""Refreshing the rows whose sheets have changed in the library."""

from core.model.encounter import Combatant
from core.model.names import composed
from core.model.sheet import Sheet
from core.people.corrections import Refresh
from core.people.newer_sheets import refreshed_sheet
from core.people.roster import Add
from saves.timeline.log_lines import command_of, read_recipe
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.form import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import PickMany
from tui.forms.kit.several import ticked


def _given_in_the_log(desk: Desk, rows: list[Combatant]) -> dict[str, Sheet]:
    """Find in the log the sheet that each row was given, for rows of formats 1 to 3."""
    unknown = [c for c in rows if c.given is None]
    by_name: dict[str, Sheet] = {}
    for command in map(command_of, map(read_recipe, desk.history.log if unknown else ())):
        if isinstance(command, Add):
            by_name[composed(command.sheet.name)] = command.sheet
        elif isinstance(command, Refresh):
            by_name |= {composed(sheet.name): sheet for sheet in command.sheets.values()}
    return {c.id: sheet for c in unknown if (sheet := by_name.get(composed(c.sheet.name)))}


def stale(desk: Desk) -> dict[str, Sheet]:
    """Give the library's sheet for each row that a refresh would change, by id."""
    shelf = desk.library.sheets
    rows = [c for c in desk.state.everyone() if composed(c.sheet.name) in shelf]
    rows = [c for c in rows if not (c.spirit or c.ic)]
    logged, found = _given_in_the_log(desk, rows), {}
    for c in rows:
        newer = shelf[composed(c.sheet.name)]
        if refreshed_sheet(c.given_sheet or logged.get(c.id), c.sheet, newer) != c.sheet:
            found[c.id] = newer
    return found


def refresh(desk: Desk) -> None:
    desk.load_library()
    sheets = stale(desk)
    usual = tuple(id for id in ticked(desk) or sheets if id in sheets)
    if not usual:
        of_the_ticked = _("No ticked row's sheet has changed in the library.")
        desk.say(of_the_ticked if sheets else _("No sheet here has changed in the library."))
        return
    logged = _given_in_the_log(desk, [desk.state.combatants[id] for id in sheets])

    def rows() -> list[Option]:
        return [Option(id, name(desk.state.combatants[id])) for id in sheets]

    who = PickMany(_("Who"), rows, usual)

    def command() -> Refresh:
        given = {id: logged[id] for id in who.value if id in logged}
        return Refresh(sheets={id: sheets[id] for id in who.value}, given=given)

    ask(desk, _("Refresh from the library"), [who], command, "sheets")
