"""The players' view, on the GM's screen."""

from saves.timeline.history import History
from sr54.players.gate import players_view
from sr54.players.watched_save import LINES_SHOWN
from sr54.words.i18n import _
from sr54.words.lines import TITLE, line
from tui.desk import Desk
from tui.kit.panes import Stack
from tui.kit.view import Hint, View, key_name
from tui.screens.players import PlayersPage


class PlayersViewPreview(View):
    """A screen that shows the GM what the players see, until any key is pressed."""

    screen = "players"

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._shown: tuple[History, PlayersPage] | None = None

    def key(self, key: str) -> None:
        """Close the preview on any key."""
        self.desk.pop()

    def hints(self) -> list[Hint]:
        return [(key_name("escape"), _("back"))]

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the players' page for the current fight, even while the past is being amended."""
        today = self.desk.today
        if self._shown is None or self._shown[0] is not today:
            self._shown = today, PlayersPage(players_view(today, lines=LINES_SHOWN))
        return self._shown[1].panes(line((_("What the players see"), TITLE)), cells, rows)


def show(desk: Desk) -> None:
    """Open the preview of the players' view, and warn if no side is set as theirs."""
    desk.push(PlayersViewPreview(desk))
    desk.say_if_no_players_side()
