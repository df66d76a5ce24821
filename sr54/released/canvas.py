"""Showing a console of release 1, which draws all of its lines and gives no frame."""

from collections.abc import Sequence
from typing import Any

from textual.app import App, ComposeResult
from textual.screen import Screen

from sr54.words.lines import Line
from tui.display.tracker_app import TrackerApp
from tui.display.widgets import PaneWidget
from tui.kit.panes import Pane
from tui.kit.view import Console

_framed_screen, _paint_frame = TrackerApp.get_default_screen, TrackerApp._paint


class Canvas(PaneWidget):
    """A whole console in one pane, for one that gives lines and no panes."""

    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"

    def __init__(self, console: Console) -> None:
        super().__init__("canvas")
        self.source = console

    def repaint(self) -> None:
        cells, rows = self.app.size
        lines: Sequence[Line] = self.source.draw(cells, rows)
        self.show(Pane("canvas", lines, cells + 2, rows), self.palette)


def _canvas(app: TrackerApp) -> Canvas:
    made: Canvas = vars(app).get("_canvas") or vars(app).setdefault("_canvas", Canvas(app.source))
    return made


canvas = property(_canvas)


def get_default_screen(self: TrackerApp) -> Screen[Any]:
    return _framed_screen(self) if self.source.frame(80, 24) else App.get_default_screen(self)


def compose(self: TrackerApp) -> ComposeResult:
    if not self.source.frame(80, 24):
        yield _canvas(self)


async def paint(self: TrackerApp) -> None:
    if _canvas(self).parent:
        _canvas(self).repaint()
    else:
        await _paint_frame(self)
