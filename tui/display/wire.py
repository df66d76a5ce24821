"""Sends the terminal only what it does not show yet, since every byte may cross an SSH link.

Textual repaints whole panes, and the whole screen when a form opens, with full colors on every
span. Here a span that is already in place is left out, and only the styles that change are sent.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

__all__ = ["Wire"]

# Each attribute, with the codes that turn it on and off
_ATTRIBUTES = {"italic": ("3", "23"), "underline": ("4", "24"), "reverse": ("7", "27")}


class _Pen(NamedTuple):
    """The codes in force. The default is a terminal just after a reset."""

    background: str = "49"
    reverse: str = "27"
    underline: str = "24"
    # These make no difference to a space.
    foreground: str = "39"
    weight: str = "22"
    italic: str = "23"


_Span = tuple[int, int, str, _Pen]  # its first cell, the one after its last, and what is there


@lru_cache(maxsize=1024)
def _pen(style: Style | None, colors: ColorSystem) -> _Pen:
    def code(color: Color | None, *, foreground: bool) -> str:
        return ";".join((color or Color.default()).downgrade(colors).get_ansi_codes(foreground))

    style = style or Style.null()
    return _Pen(
        background=code(style.bgcolor, foreground=False),
        foreground=code(style.color, foreground=True),
        weight="1" if style.bold else "2" if style.dim else "22",
        **{name: on if getattr(style, name) else off for name, (on, off) in _ATTRIBUTES.items()},
    )


@lru_cache(maxsize=1024)
def _switch(held: _Pen, wanted: _Pen, blank: bool) -> tuple[str, _Pen]:
    """The sequence that changes pens, and the pen then held."""
    if blank and (wanted.reverse, wanted.underline) == ("27", "24"):
        wanted = wanted._replace(foreground=held.foreground, weight=held.weight, italic=held.italic)
    codes = [new for old, new in zip(held, wanted, strict=True) if old != new]
    if {held.weight, wanted.weight} == {"1", "2"}:  # bold and dim would add up
        codes.insert(0, "22")
    return f"\x1b[{';'.join(codes)}m" if codes else "", wanted


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, ChopsUpdate):
        for y in dict.fromkeys(y for y, _start, _end in update.spans):
            yield from ((x, y, strip) for x, strip in update.chops[y].items() if strip)
        return
    for y, row in enumerate(update.strips, update.region.y):
        x = update.region.x
        for strip in row:
            yield x, y, strip
            x += strip.cell_length


class _Sequence(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


class Wire:
    def __init__(self, colors: ColorSystem) -> None:
        self._colors = colors
        self._shown: dict[int, set[_Span]] = defaultdict(set)

    def forget(self) -> None:
        """The terminal may show anything, as after a resize."""
        self._shown.clear()

    def _unseen(self, x: int, y: int, strip: Strip) -> list[_Span]:
        """Note a strip as shown, and return the spans of it that were not."""
        start, spans = x, []
        for text, style, _control in strip:
            spans.append((x, x := x + cell_len(text), text, _pen(style, self._colors)))
        shown = self._shown[y]
        unseen = [span for span in spans if span not in shown]
        if unseen:
            self._shown[y] = {*spans, *(old for old in shown if old[1] <= start or old[0] >= x)}
        return unseen

    def trimmed(self, update: LayoutUpdate | ChopsUpdate) -> CompositorUpdate | None:
        sent, pen, cursor = [], _Pen(), (-1, -1)
        for x, y, strip in _strips(update):
            for start, end, text, wanted in self._unseen(x, y, strip):
                if cursor != (start, y):
                    sent.append(f"\x1b[{y + 1};{start + 1}H")
                codes, pen = _switch(pen, wanted, text.isspace())
                sent += codes, text
                cursor = end, y
        return _Sequence("".join(sent) + "\x1b[0m") if sent else None
