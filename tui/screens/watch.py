"""The console of `sr54 watch`. It is given the players' view of a save, and opens no file."""

from core.secrecy.view import PlayersView
from sr54.players.watched_save import WatchedSave
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, QUIET, TITLE, Line, line
from sr54.words.summary import players_sections
from tui.kit.panes import Frame, Pane, VerticalStack
from tui.kit.view import OWN_THEMES, Console, hint_line
from tui.parts.summary_lines import summary_lines
from tui.screens.players import PlayersPage


def _between_fights(view: PlayersView, cells: int) -> list[Line]:
    """Return the last fight's summary, or a notice that no fight is under way.

    It replaces the order, which would show the next fight as it is prepared.
    """
    if view.stage == "ended":
        return summary_lines(players_sections(view), cells - 2)
    return [(), line((_("No fight is under way."), QUIET))]


class Watch(Console):
    """A read-only console that shows the players' view of a save as it changes."""

    def __init__(self, save: WatchedSave, *, ascii: bool = False, theme: str | None = None) -> None:
        self._save, self.ascii, self._theme = save, ascii, theme

    @property
    def theme(self) -> str:
        """Return the theme that was given, or else the tracker's own dark one."""
        return self._theme or OWN_THEMES[0]

    def key(self, key: str) -> None:
        """Quit on q, ctrl+c or ctrl+q, and ignore other keys."""
        self.done = key in ("q", "ctrl+c", "ctrl+q")

    def poll(self) -> bool:
        return self._save.poll()

    def frame(self, cells: int, rows: int) -> Frame:
        """Return the players' page, or a summary or notice when following between fights.

        The title warns while the save is awaited, or if a chosen side has nobody on it.
        """
        save, view = self._save, self._save.view
        title = line((_("Players' view"), TITLE))
        if save.waiting:
            title = line((_("Waiting for the GM's save"), CAUTION))
        hints = hint_line([], ("q", _("quit")), cells)
        if save.follows and view.stage != "under_way":
            page = Pane("page", _between_fights(view, cells), cells, max(0, rows - 2))
            return Frame("page", VerticalStack([Pane("header", [title], cells, 1), page]), hints)
        if caution := sentences.empty_sides_warning(view.known, save.sides):
            title += line("  ", (caution, CAUTION))
        return Frame("players", PlayersPage(view).panes(title, cells, rows - 1), hints)
