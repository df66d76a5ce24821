"""The Textual app: it hands each key to a console, and paints the cells that changed.

Each key is finished with before the next is looked at, with no focus or screen change to wait
for. That is what makes a burst of keys do the same as slow typing.
"""

import asyncio
import gc
import signal
import sys
from time import monotonic

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.text import Line, fit, to_ascii, width
from tui.view import Console

POLL_SECONDS = 0.25


def _changed_cells(old: Line, new: Line, cells: int) -> tuple[int, int]:
    """The columns between the spans that both lines start with and end with."""

    def shared(one: Line, other: Line) -> int:
        pairs = enumerate(zip(one, other, strict=False))
        return width(one[: next((i for i, (a, b) in pairs if a != b), min(len(one), len(other)))])

    return shared(old, new), cells - shared(old[::-1], new[::-1])


def _settle_memory() -> None:
    """Keep what start-up made out of later collections, or one would stall a key now and then."""
    gc.freeze()
    gc.enable()


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self, console: Console) -> None:
        super().__init__()
        self.source = console
        self.lines: list[Line] = []
        self._drawn: list[Line] = []
        self._cells = 0

    def repaint(self) -> None:
        cells, rows = self.app.size
        if cells < 1 or rows < 1:
            return
        drawn = self.source.draw(cells, rows)
        if (cells, len(drawn)) != (self._cells, len(self._drawn)):
            self.lines, self._cells = [fit(row, cells) for row in drawn], cells
            self.refresh()
        else:
            for y, (old, new) in enumerate(zip(self._drawn, drawn, strict=True)):
                if old != new:
                    was, self.lines[y] = self.lines[y], fit(new, cells)
                    start, end = _changed_cells(was, self.lines[y], cells)
                    self.refresh(Region(start, y, max(1, end - start), 1))
        self._drawn = drawn

    def render_line(self, y: int) -> Strip:
        spans = self.lines[y] if y < len(self.lines) else ()
        shown = to_ascii if self.source.ascii else str
        return Strip([Segment(shown(text), Style.parse(style or "none")) for text, style in spans])


class TrackerApp(App[None], inherit_bindings=False):
    TITLE = "SR54 Tracker"
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden hidden; }"

    def __init__(self, console: Console, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.theme = "ansi-dark"
        self.source = console
        self.canvas = Canvas(console)
        self.crash: Exception | None = None
        self._stale_until = 0.0

    def compose(self) -> ComposeResult:
        yield self.canvas

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints local variables, which would show players the whole save."""
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.crash = error
            self.exit()

    def on_mount(self) -> None:
        self.canvas.repaint()
        self.set_interval(POLL_SECONDS, self._poll)
        if not self.is_headless:
            self.call_after_refresh(_settle_memory)
            signal.signal(signal.SIGTERM, self._terminate)

    def _terminate(self, *_: object) -> None:
        if sys.platform != "win32":
            signal.alarm(2)  # a frozen terminal would block a polite exit for ever
        asyncio.get_running_loop().call_soon_threadsafe(self.exit)

    def _poll(self) -> None:
        if self.source.poll():
            self._show()

    def _show(self) -> None:
        if self.source.stale_keys:
            self.source.stale_keys, self._stale_until = False, monotonic()
        if self.source.done:
            self.exit()
        else:
            self.canvas.repaint()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            if not isinstance(event, events.AppFocus | events.AppBlur):  # they would repaint all
                await super().on_event(event)
            if isinstance(event, events.Resize):
                self.canvas.repaint()
        elif event.time > self._stale_until and not self.source.done:
            if isinstance(event, events.Paste):
                self.source.paste(event.text)
            else:
                self.source.key(event.character or "" if event.is_printable else event.key)
            self._show()


def run(console: Console) -> None:
    driver: type[Driver] | None = None
    if sys.platform != "win32":
        from tui.display.driver import SshDriver

        driver = SshDriver
    app = TrackerApp(console, driver)
    app.run(mouse=False)  # which leaves selecting text to the terminal
    console.close()
    if app.crash:
        raise app.crash
    sys.exit(app.return_code)
