"""A page of text that scrolls."""

from collections.abc import Callable

from sr54.words.i18n import _
from sr54.words.lines import TITLE, Line, line
from tui.desk import Desk
from tui.kit.panes import Pane, Scroll, Stack, VerticalStack
from tui.kit.view import Hint, View, key_name


class Pager(View):
    """A scrolling page, whose lines `content` returns for a given width."""

    def __init__(self, desk: Desk, title: str, content: Callable[[int], list[Line]]) -> None:
        self.desk, self.title, self.content = desk, title, content
        self._scroll, self._size = Scroll(), (80, 23)

    def _page(self) -> Pane:
        """Return the pane with the content, at the size last drawn."""
        cells, rows = self._size
        return Pane("page", self.content(max(10, cells - 2)), cells, rows - 1, scroll=self._scroll)

    def key(self, key: str) -> None:
        """Scroll by a line, by a page or to either end, or close on escape, enter, q, ? or F1."""
        if key in ("escape", "enter", "q", "?", "f1"):
            self.desk.pop()
            return
        pane = self._page()
        page, last = pane.room - 1, pane.overflow
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            " ": page,
            "home": -last,
            "end": last,
        }
        self._scroll.top = max(0, min(self._scroll.top + steps.get(key, 0), last))

    def hints(self) -> list[Hint]:
        return [
            ("↑↓", _("scroll")),
            (key_name(" "), _("next page")),
            (key_name("escape"), _("back")),
        ]

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the title and the page, and keep the size for scrolling."""
        self._size = cells, rows
        return VerticalStack([Pane("header", [line((self.title, TITLE))], cells, 1), self._page()])
