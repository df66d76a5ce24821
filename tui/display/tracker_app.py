"""The Textual app: it passes each key to a console, and displays the console's frame.

Each key is finished with before the next is looked at, and no widget ever has the focus. That is
what makes a burst of keys do the same as slow typing.
"""

import asyncio
import gc
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.timer import Timer

from saves.campaign import settings
from saves.files.disk import FileProblem
from sr54.words.i18n import _
from tui.display import themes
from tui.display.screens import SCREENS, FormScreen, PanesScreen
from tui.display.widgets import AsciiOnly, PaneWidget
from tui.display.wire import PaintDiffer
from tui.kit.panes import CARD_CELLS, MEDIUM, SIDE_CELLS, TALL, WIDE, Frame, Pane, panes_in
from tui.kit.view import Console

POLL_SECONDS = 0.25
_SIXTEEN_COLORS = re.compile(
    r"|xterm|screen|tmux|rxvt|putty|ansi|cygwin|(linux|vt\d|cons\d|screen\.linux).*|.*-(8|16)?color"
)
_WARM_UP_SECONDS = 0.15  # after the first paint, and before anyone has read the screen
_PAINT_SECONDS = 0.01  # left to the paint and the keyboard between the polls of a busy console


def _freeze_startup_objects() -> None:
    """Exclude start-up's objects from garbage collection, and turn collection back on.

    Scanning them would stall a key now and then.
    """
    gc.freeze()
    gc.enable()


def _has_256_colors() -> bool:
    """Return whether to assume 256 colors, as for any TERM outside the old families.

    Rich assumes them only for a TERM that says so.
    """
    term = os.environ.get("TERM", "")
    return not (_SIXTEEN_COLORS.fullmatch(term) or "TEXTUAL_COLOR_SYSTEM" in os.environ)


class TrackerApp(App[None], inherit_bindings=False):
    """The Textual app that displays one console: the GM's tracker, or `watch`."""

    TITLE = "SR54 Tracker"
    ENABLE_COMMAND_PALETTE = False  # ours is a form, so that typing ahead into it is safe
    ALLOW_SELECT = False
    CSS_PATH = Path(__file__).with_name("tracker.tcss")
    SCREENS = {**SCREENS}
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (MEDIUM, "-medium"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]

    def __init__(self, console: Console, driver: type[Driver] | None = None) -> None:
        if os.environ.get("NO_COLOR") == "":  # the convention is that it then means nothing
            del os.environ["NO_COLOR"]
        super().__init__(driver_class=driver, ansi_color=True if "NO_COLOR" in os.environ else None)
        self.source = console
        self.crash: Exception | None = None
        self.animation_level = "none"
        self._stale_until = 0.0
        self._next_poll: Timer | None = None
        self._paint_requested = False
        console.on_wake, console.colorless = self._request_paint, self.no_color
        self._ascii = [AsciiOnly()] if console.ascii else []
        if self.console.color_system == "standard" and _has_256_colors():
            self.console._color_system = ColorSystem.EIGHT_BIT
        self._wire = PaintDiffer(COLOR_SYSTEMS[self.console.color_system or "standard"])
        self._applied_theme = ""
        for theme in themes.THEMES:
            self.register_theme(theme)
        console.themes = tuple(self.available_themes)
        if console.theme not in console.themes:
            unknown = _("there is no theme “{name}”").format(name=console.theme)
            raise FileProblem("bad_settings", settings.path(), unknown)
        self._apply_theme(console.theme)

    def _apply_theme(self, name: str) -> None:
        """Apply a theme. A terminal with 16 colors or none gets an ANSI theme instead."""
        self._applied_theme, theme = name, self.available_themes[name]
        if self.no_color or self.console.color_system == "standard":
            theme = self.available_themes["ansi-dark" if theme.dark else "ansi-light"]
        self.theme, self._palette = theme.name, themes.palette(theme)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """Return the colors and widths that the style sheet uses as variables."""
        widths = {"card-width": str(CARD_CELLS), "side-width": str(SIDE_CELLS)}
        return themes.variables(self.current_theme) | widths

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def get_default_screen(self) -> Screen[Any]:
        return self.get_screen(self.source.frame(80, 24).screen)

    def _handle_exception(self, error: Exception) -> None:
        """Keep the exception for `run` to raise, and exit.

        Textual's own report prints local variables, which would show players the whole save.
        """
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.crash = error
            self.exit()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Send a paint to the terminal, less the cells that it already shows."""
        update: Any = renderable
        # Textual drops an update made during a batch, which must not be noted as shown.
        if isinstance(update, LayoutUpdate | ChopsUpdate) and not self._batch_count:
            update = self._wire.trimmed(update)
            if screen._compositor.size != self.size:  # laid out for the old size, it overflows
                self._wire.forget()
        super()._display(screen, update)

    async def on_mount(self) -> None:
        """Paint the first frame and start polling. On a real terminal, also handle SIGTERM."""
        await self._sync_with_console()
        self.set_interval(POLL_SECONDS, self._ask_for_poll)
        if not self.is_headless:
            self.call_after_refresh(_freeze_startup_objects)
            self.set_timer(_WARM_UP_SECONDS, lambda: self.call_later(self._warm_up))
            signal.signal(signal.SIGTERM, self._terminate)

    async def _warm_up(self) -> None:
        """Warm up the console, and mount the form screen unseen, to open the first form sooner."""
        self.source.warm_up()
        if self.get_screen("form") not in self.screen_stack:
            with self.batch_update():
                await self.push_screen("form")
                await self.pop_screen()
            self.screen.refresh()

    def on_unmount(self) -> None:
        self.source.stop()

    def _request_paint(self) -> None:
        """Schedule a paint between keys. Requests that come close together share one paint."""
        if not self._paint_requested:
            self._paint_requested = True
            self.set_timer(_PAINT_SECONDS, lambda: self.call_later(self._paint_on_request))

    async def _paint_on_request(self) -> None:
        self._paint_requested = False
        await self._sync_with_console()

    def _terminate(self, *_: object) -> None:
        """Ask the app to exit. Except on Windows, force it after two seconds."""
        if sys.platform != "win32":
            signal.alarm(2)  # a frozen terminal would block a polite exit for ever
        asyncio.get_running_loop().call_soon_threadsafe(self.exit)

    def _ask_for_poll(self) -> None:
        self.call_later(self._poll)  # queued with the keys, so never during one

    def _poll_soon(self) -> None:
        """Schedule one early poll, in place of any that is already scheduled."""
        if self._next_poll:
            self._next_poll.stop()
        self._next_poll = self.set_timer(_PAINT_SECONDS, self._ask_for_poll)

    async def _poll(self) -> None:
        """Poll the console, and paint if it has changed."""
        if self.source.poll():
            await self._sync_with_console()

    async def _sync_screen_stack(self, names: list[str]) -> None:
        """Pop and push screens until the named ones are open above the first screen."""
        bottom = self.screen_stack[0]
        wanted = [bottom, *(s for s in map(self.get_screen, names) if s is not bottom)]
        while self.screen_stack != wanted[: len(self.screen_stack)]:
            await self.pop_screen()
        for screen in wanted[len(self.screen_stack) :]:
            await self.push_screen(screen)

    async def _show_frame(self, frame: Frame) -> None:
        """Open the frame's screen and form, and hand each its panes."""
        cells = self.size.width
        foot = [
            Pane("notice", frame.notice, cells, len(frame.notice)),
            Pane("hints", [frame.hints], cells + 1, 1),
        ]
        await self._sync_screen_stack([frame.screen, "form"] if frame.form else [frame.screen])
        screen = self.get_screen(frame.screen, PanesScreen)
        screen.show([*panes_in(frame.body), *(() if frame.form else foot)], self._palette)
        if frame.form:
            form = self.get_screen("form", FormScreen)
            form.show_box(frame.form, above=len(frame.notice) + 1)
            form.show([*panes_in(frame.form), *foot], self._palette)

    def _set_mouse_reporting(self, wanted: bool) -> None:
        """Turn the terminal's mouse reporting on or off.

        Textual asks for the mouse only at the start, and the setting can change in play.
        """
        driver: Any = self._driver
        if not self.is_headless and driver._mouse != wanted:
            driver._disable_mouse_support()
            driver._mouse = wanted
            driver._enable_mouse_support()

    async def _paint(self) -> None:
        """Ask the console for a frame at the terminal's size, and show it in one update."""
        frame = self.source.frame(max(1, self.size.width), max(1, self.size.height))
        stack = self.screen_stack
        with self.batch_update():
            await self._show_frame(frame)
        if self.screen_stack != stack:
            self.screen.refresh()  # Textual drops what a screen paints during a batch

    async def _sync_with_console(self) -> None:
        """Apply the console's state: exit if it is done, or set the theme and mouse and paint."""
        source = self.source
        if source.stale_keys:
            # By the clock that stamps keys, which on Windows is not `time.monotonic`
            source.stale_keys, self._stale_until = False, events.Event().time
        if source.done:
            self.exit()
            return
        if source.theme != self._applied_theme:
            self._apply_theme(source.theme)
        self._set_mouse_reporting(source.mouse)
        await self._paint()
        if source.wants_paint_callback:
            self.call_after_refresh(source.painted)
        if source.busy:
            self._poll_soon()

    async def on_event(self, event: events.Event) -> None:
        """Pass a key or a paste to the console, unless it is stale, and paint. Follow resizes."""
        if not isinstance(event, events.Key | events.Paste):
            if not isinstance(event, events.AppFocus | events.AppBlur):  # they would repaint all
                await super().on_event(event)
            if isinstance(event, events.Resize):
                await self._sync_with_console()
            if isinstance(event, events.Resize | Driver.SignalResume):
                self._wire.forget()
                self.screen.refresh()
        elif event.time > self._stale_until and not self.source.done:
            self.source.key_age = events.Event().time - event.time
            if isinstance(event, events.Paste):
                self.source.paste(event.text)
            else:
                self.source.key(event.character or "" if event.is_printable else event.key)
            await self._sync_with_console()

    async def on_pane_widget_clicked(self, click: PaneWidget.Clicked) -> None:
        self.source.click(click.target)
        await self._sync_with_console()

    async def on_pane_widget_wheeled(self, wheel: PaneWidget.Wheeled) -> None:
        self.source.wheel(wheel.step)
        await self._sync_with_console()


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Return the loop of the app and the phones' server.

    It is the default one except on Windows, whose own closes a listener on any failed connection.
    """
    return asyncio.SelectorEventLoop()


def run(console: Console) -> None:
    """Run the app on a console until it ends, then exit the process or raise its crash."""
    if sys.platform == "win32":
        from tui.display.windows import ConsoleDriver as TerminalDriver
    else:
        from tui.display.driver import SshDriver as TerminalDriver

    app = TrackerApp(console, TerminalDriver)
    try:
        app.run(mouse=console.mouse, loop=new_event_loop())
    finally:
        console.close()
    if app.crash:
        raise app.crash
    sys.exit(app.return_code)
