"""The fight's summary page, from which karma and pay are given."""

from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.stages import entries
from sr54.words.i18n import _
from sr54.words.lines import Line
from sr54.words.summary import gm_sections
from tui.desk import Desk
from tui.forms.campaign.karma import award
from tui.kit.view import Hint
from tui.parts.summary_lines import summary_lines
from tui.screens.pager import Pager


class _Summary(Pager):
    """The page that sums up the open fight, or in the party's place the `fight` that it is from."""

    def __init__(self, desk: Desk, fight: History | None) -> None:
        super().__init__(desk, _("The fight on one page"), self._lines)
        self._fight = fight
        self._cached_lines: tuple[History, int, list[Line]] | None = None

    def _lines(self, cells: int) -> list[Line]:
        """Return the summary's lines, rebuilt only when the history or width has changed."""
        history = self.desk.history
        if not self._cached_lines or self._cached_lines[:2] != (history, cells):
            sections = gm_sections(history.state, entries(self._fight or history))
            self._cached_lines = history, cells, summary_lines(sections, cells)
        return self._cached_lines[2]

    def key(self, key: str) -> None:
        """Open the form for karma and pay on k if anyone is here, or else act as a pager."""
        if key == "k" and self.desk.state.combatants:
            award(self.desk, then=lambda: self.desk.push(self))
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        return [("k", _("karma and pay")), *super().hints()]


def show_fight(desk: Desk, fight: History) -> None:
    """Show the summary of a fight that is open, or that the party has just come home from."""
    desk.push(_Summary(desk, fight if desk.state.place_of else None))


def show(desk: Desk) -> None:
    """Show the summary of the open fight, or in the party's place that of the last one played."""
    if not desk.state.place_of:
        show_fight(desk, desk.today)
    elif last := folder.fight_being_played():
        show_fight(desk, EncounterFile(last).history)
    else:
        desk.say(_("No party has fought yet."))
