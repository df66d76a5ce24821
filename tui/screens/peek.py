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
    screen = "players"

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._shown: tuple[History, PlayersPage] | None = None

    def key(self, key: str) -> None:
        self.desk.pop()

    def hints(self) -> list[Hint]:
        return [(key_name("escape"), _("back"))]

    def panes(self, cells: int, rows: int) -> Stack:
        today = self.desk.today
        if self._shown is None or self._shown[0] is not today:
            self._shown = today, PlayersPage(players_view(today, lines=LINES_SHOWN))
        return self._shown[1].panes(line((_("What the players see"), TITLE)), cells, rows)


def show(desk: Desk) -> None:
    desk.push(PlayersViewPreview(desk))
    desk.say_if_no_players_side()
