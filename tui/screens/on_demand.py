"""The screens other than the fight screen, each imported when it is first opened."""

from typing import TYPE_CHECKING

from tui.kit.on_demand import OnDemand

if TYPE_CHECKING:
    from tui.screens import encounters, help, log, notes, pages, peek, phones, summary
else:
    encounters = OnDemand("tui.screens.encounters")
    help = OnDemand("tui.screens.help")
    log = OnDemand("tui.screens.log")
    notes = OnDemand("tui.screens.notes")
    pages = OnDemand("tui.screens.pages")
    peek = OnDemand("tui.screens.peek")
    phones = OnDemand("tui.screens.phones")
    summary = OnDemand("tui.screens.summary")

__all__ = [
    "encounters", "help", "log", "notes", "pages", "peek", "phones", "summary",
]  # fmt: skip
