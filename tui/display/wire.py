"""Sends the terminal only what it does not show yet, since every byte may cross an SSH link.

Textual repaints whole panes, and the whole screen when a form opens, with full colors on every
span. Here a span that is already in place is left out, and only the styles that change are sent.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.color import Color, ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

# Each attribute, with the codes that turn it on and off
_ATTRIBUTES = {"italic": ("3", "23"), "underline": ("4", "24"), "reverse": ("7", "27")}
# A joiner, a variation selector, a keycap, a skin tone, half of a flag, or a flag's tag
_JOINERS = re.compile(
    "[\u200d\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff\U000e007f]"
)


class _Pen(NamedTuple):
    """The terminal's current style codes. The default is a terminal just after a reset."""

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
    """Return the terminal codes of a Rich style, with its colors reduced to the system `colors`."""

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
def _change_pen(held: _Pen, wanted: _Pen, blank: bool) -> tuple[str, _Pen]:
    """Return the escape sequence from pen `held` to pen `wanted`, and the resulting pen."""
    if blank and (wanted.reverse, wanted.underline) == ("27", "24"):
        wanted = wanted._replace(foreground=held.foreground, weight=held.weight, italic=held.italic)
    codes = [new for old, new in zip(held, wanted, strict=True) if old != new]
    if {held.weight, wanted.weight} == {"1", "2"}:  # bold and dim would add up
        codes.insert(0, "22")
    return f"\x1b[{';'.join(codes)}m" if codes else "", wanted


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    """Yield the x, y and strip of each part of an update."""
    if isinstance(update, ChopsUpdate):
        for y in dict.fromkeys(y for y, _start, _end in update.spans):
            yield from ((x, y, strip) for x, strip in update.chops[y].items() if strip)
        return
    for y, row in enumerate(update.strips, update.region.y):
        x = update.region.x
        for strip in row:
            yield x, y, strip
            x += strip.cell_length


def _is_of_unsure_width(text: str) -> bool:
    """Return whether the text has a compound emoji, whose width terminals disagree on."""
    return not text.isascii() and bool(_JOINERS.search(text))


def _with_cursor_fixes(x: int, y: int, text: str) -> str:
    """Return the text with each compound emoji's cells blanked, and the cursor set after it."""
    sent = []
    for start, end, cells in split_graphemes(text)[0]:
        glyph = text[start:end]
        if _is_of_unsure_width(glyph):
            glyph = f"{' ' * cells}{_move_cursor(x, y)}{glyph}{_move_cursor(x + cells, y)}"
        sent.append(glyph)
        x += cells
    return "".join(sent)


def _move_cursor(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


class _RawUpdate(CompositorUpdate):
    """A screen update whose text, escape codes included, is sent to the terminal as it is."""

    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


class PaintDiffer:
    """A record of what the terminal shows, used to cut each update down to what changed."""

    def __init__(self, colors: ColorSystem) -> None:
        self._colors = colors
        self._shown: dict[int, set[_Span]] = defaultdict(set)

    def forget(self) -> None:
        """Forget what is shown, as after a resize, so that the next update is sent whole."""
        self._shown.clear()

    def _take_unshown_spans(self, x: int, y: int, strip: Strip) -> list[_Span]:
        """Record a strip as shown, and return those of its spans that must be sent."""
        start, spans = x, []
        for text, style, _control in strip:
            spans.append((x, x := x + cell_len(text), text, _pen(style, self._colors)))
        shown = self._shown[y]
        unseen: list[_Span] = []
        for span in spans:
            # An emoji that is drawn wider than Rich thinks runs over what follows it.
            if span not in shown or (unseen and _is_of_unsure_width(unseen[-1][2])):
                unseen.append(span)
        if unseen:
            self._shown[y] = {*spans, *(old for old in shown if old[1] <= start or old[0] >= x)}
        return unseen

    def trimmed(self, update: LayoutUpdate | ChopsUpdate) -> CompositorUpdate | None:
        """Record an update as shown, and return only its new parts, or None if there are none."""
        sent, pen, cursor = [], _Pen(), (-1, -1)
        for x, y, strip in _strips(update):
            for start, end, text, wanted in self._take_unshown_spans(x, y, strip):
                if cursor != (start, y):
                    sent.append(_move_cursor(start, y))
                codes, pen = _change_pen(pen, wanted, text.isspace())
                sent += (
                    codes,
                    _with_cursor_fixes(start, y, text) if _is_of_unsure_width(text) else text,
                )
                cursor = end, y
        return _RawUpdate("".join(sent) + "\x1b[0m") if sent else None
