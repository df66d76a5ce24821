"""Refreshing the rows whose sheets have changed in the library."""

from core.commands.people.corrections import Refresh
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.campaign.greeting import newer_library_sheets, sheets_from_log
from tui.forms.kit.asking import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import PickMany
from tui.forms.kit.several import ticked_ids


def refresh(desk: Desk) -> None:
    """Open the form that updates combatants whose library sheets have changed, if any have."""
    desk.load_library()
    sheets = newer_library_sheets(desk)
    usual = tuple(id for id in ticked_ids(desk) or sheets if id in sheets)
    if not usual:
        of_the_ticked = _("No ticked row's sheet has changed in the library.")
        desk.say(of_the_ticked if sheets else _("No sheet here has changed in the library."))
        return
    logged = sheets_from_log(desk, [desk.state.combatants[id] for id in sheets])

    def rows() -> list[Option]:
        return [Option(id, name(desk.state.combatants[id])) for id in sheets]

    who = PickMany(_("Who"), rows, usual)

    def command() -> Refresh:
        given = {id: logged[id] for id in who.value if id in logged}
        return Refresh(sheets={id: sheets[id] for id in who.value}, given=given)

    ask(desk, _("Update from the library"), [who], command, "sheets")
