"""A page of text that scrolls."""

from collections.abc import Callable

from tui.desk import Desk
from tui.i18n import _
from tui.text import QUIET, TITLE, Line, line, spread
from tui.view import Hint, View


class Pager(View):
    def __init__(self, desk: Desk, title: str, content: Callable[[int], list[Line]]) -> None:
        self.desk, self.title, self.content = desk, title, content
        self._top, self._size = 0, (80, 23)

    def key(self, key: str) -> None:
        cells, rows = self._size
        page, last = rows - 2, max(0, len(self.content(cells - 2)) - rows + 1)
        steps = {
            "up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page, "home": -last,
            "end": last,
        }  # fmt: skip
        if key in ("escape", "enter", "q", "?", "f1"):
            self.desk.pop()
        self._top = max(0, min(self._top + steps.get(key, 0), last))

    def hints(self) -> list[Hint]:
        return [("↑↓", _("scroll")), (_("space"), _("next page")), (_("esc"), _("back"))]

    def draw(self, cells: int, rows: int) -> list[Line]:
        self._size = cells, rows
        lines = self.content(max(10, cells - 2))
        shown = lines[self._top : self._top + max(0, rows - 1)]
        place = f"{self._top + len(shown)}/{len(lines)} " if len(shown) < len(lines) else ""
        header = spread(line(" ", (self.title, TITLE)), line((place, QUIET)), cells)
        return [header, *(line(" ", row) for row in shown)]
