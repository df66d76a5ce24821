"""The widget that shows one pane. Its text never passes through markup."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender
from textual.strip import Strip

from sr54.words.lines import Line
from tui.kit.panes import Pane
from tui.kit.styles import ANSI_DARK, click_target_of, to_rich_style
from tui.kit.text import clip, to_ascii, width


class AsciiOnly(LineFilter):
    """A filter that replaces each character on screen with an ASCII one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class _WholeCellScrollbar(ScrollBarRender):
    VERTICAL_BARS: ClassVar[list[str]] = [" "]  # many fonts lack the eighths of a block


@lru_cache(maxsize=1024)
def _style(base: Style, words: str) -> Style:
    """Return `base` with the Rich style that `words` spell laid over it."""
    return base + Style.parse(words or "none")


class PaneWidget(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, target: str) -> None:
            super().__init__()
            self.target = target

    class Wheeled(Message):
        """The wheel turned, with nothing here to scroll."""

        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.pane = Pane(id, (), 0, 0)
        self.display = False
        self.palette: Mapping[str, str] = ANSI_DARK
        self.lines: list[Line] = []
        self._base: Style | None = None

    def show(self, pane: Pane, palette: Mapping[str, str]) -> None:
        """Display a pane, updating only what has changed, since each change costs a layout."""
        old, self.pane = self.pane, pane
        recolored, self.palette = palette is not self.palette, palette
        if pane is old and not recolored:
            return
        self.display = pane.rows > 0
        if pane.rows != old.rows:
            self.styles.height = pane.rows
        if pane.border != old.border:
            self.set_classes(pane.border)
        if pane.title != old.title or pane.border != old.border or recolored:
            spans = [(words, to_rich_style(style, palette)) for words, style in pane.title]
            gap = " " if pane.border == "rule" else ""  # Textual leaves one only in a box
            self.border_title = Text.assemble(gap, *spans, gap) if spans else None
            self.refresh()
        self._match_scrollbar()
        self._refresh_changed_lines()

    def _match_scrollbar(self) -> None:
        """Size and move the scrollbar to match the pane, which has none if it fits."""
        pane = self.pane
        height = len(pane.head) + len(pane.lines) if pane.overflow else 0
        if height != self.virtual_size.height:
            self.virtual_size = Size(0, height)
            self.vertical_scrollbar.renderer = _WholeCellScrollbar  # type: ignore[misc]
        if height or self.scroll_y:
            self.scroll_y = self.scroll_target_y = pane.scroll.top

    def _refresh_changed_lines(self) -> None:
        old, self.lines = self.lines, self.pane.shown()
        for y in range(max(len(old), len(self.lines))):
            if old[y : y + 1] != self.lines[y : y + 1]:
                self.refresh(Region(0, y, self.pane.cells, 1))

    def on_resize(self) -> None:
        self._match_scrollbar()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Pass a scroll by mouse on to the pane, and repaint the lines that moved."""
        self.vertical_scrollbar.position = new_value
        # Until its new size is laid out, Textual may hold the position back: that is no scrolling.
        if new_value != min(self.pane.scroll.top, self.max_scroll_y):
            self.pane.scroll.top = round(new_value)
            self._refresh_changed_lines()

    def notify_style_update(self) -> None:
        """Forget the cached base style, after a change of theme or class."""
        super().notify_style_update()
        self._base = None

    def render_line(self, y: int) -> Strip:
        base = self._base = self._base or self.rich_style
        spans = clip(self.lines[y], self.pane.inner) if y < len(self.lines) else ()
        return Strip(
            [
                Segment(text, _style(base, to_rich_style(style, self.palette)))
                for text, style in spans
            ]
        )

    def on_click(self, event: events.Click) -> None:
        """Post `Clicked` with the target of the span under the mouse, if it has one."""
        at = event.get_content_offset(self)
        if at is None or at.y >= len(self.lines):
            return
        spans = self.lines[at.y]
        under = (s for i, (_text, s) in enumerate(spans) if width(spans[: i + 1]) > at.x)
        if target := click_target_of(next(under, "")):
            self.post_message(self.Clicked(target))

    def on_mouse_scroll_down(self) -> None:
        if not self.pane.overflow:
            self.post_message(self.Wheeled(1))

    def on_mouse_scroll_up(self) -> None:
        if not self.pane.overflow:
            self.post_message(self.Wheeled(-1))
