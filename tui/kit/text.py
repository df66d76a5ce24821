"""Lines of text, measured, cut and wrapped in terminal cells."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from io import StringIO
from itertools import accumulate
from typing import TYPE_CHECKING

import rich.text
from rich._wrap import divide_line
from rich.cells import cell_len

from core.model.combatant import Combatant
from core.model.facts import Who
from sr54.words.lines import PLAIN, QUIET, Line, line, plain_text, unaccented
from sr54.words.terms import name, word
from tui.kit.styles import to_rich_style

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


_ASCII_SUBSTITUTES = {
    "#": "■█", "_": "▄", "o": "●œ", "D": "▲", ".": "·", ">": "►›→", "<": "◄←", "^": "↑", "v": "↓",
    "-": "─—−", "|": "│", "+": "┌┐└┘√", "*": "♦", "x": "×", "~": "…±", "'": "’", '"': "“”«»",
    "Y": "¥",
}  # fmt: skip
_ASCII = {ord(glyph): plain for plain, glyphs in _ASCII_SUBSTITUTES.items() for glyph in glyphs}


def to_ascii(text: str) -> str:
    """Return the text in ASCII, at the same width in cells."""

    def plain(character: str) -> str:
        cells, bare = cell_len(character), unaccented(character)
        return bare if bare.isascii() and len(bare) == cells else "?" * cells

    return "".join(c if c.isascii() else plain(c) for c in text.translate(_ASCII))


@lru_cache(maxsize=2048)
def width(text: Line) -> int:
    return cell_len(plain_text(text))


def tinted(text: Line, style: str) -> Line:
    """Return the line with `style` added under each span's own style."""
    return tuple((words, f"{style} {own}") for words, own in text)


def clickable(text: Line, target: str) -> Line:
    """Return the line with a click target on each span that has none."""
    return tuple((words, own if "@" in own else f"{own}@{target}") for words, own in text)


def strip_padding(text: Line) -> Line:
    """Return the line without its trailing padding."""
    return strip_padding(text[:-1]) if text and text[-1][0].isspace() and not text[-1][1] else text


def to_rich(text: Line) -> rich.text.Text:
    """Return the line as a Rich text that never wraps, with its styles passed on as they are."""
    ends = accumulate(len(words) for words, _ in text)
    spans = [
        rich.text.Span(end - len(words), end, style)
        for end, (words, style) in zip(ends, text, strict=True)
    ]
    return rich.text.Text(plain_text(text), spans=spans, no_wrap=True, overflow="ellipsis")


def _from_rich(text: rich.text.Text) -> Line:
    return tuple((text.plain[start:end], str(style)) for start, end, style in text.spans)


def with_rich_styles(text: Line) -> Line:
    """Return the line with styles that Rich can parse, in the terminal's 16 colors."""
    return tuple((words, to_rich_style(style)) for words, style in text)


@cache
def _console() -> "Console":
    """Return the shared Rich console, which renders in memory and never to the terminal."""
    from rich.console import Console  # slow to import, and scripts never draw a box

    return Console(file=StringIO(), legacy_windows=False)


def render_rich(renderable: "RenderableType", cells: int) -> list[Line]:
    """Render a Rich object as lines of this width."""
    rows = _console().render_lines(renderable, _console().options.update_width(cells))
    return [tuple((text, str(style) if style else PLAIN) for text, style, _ in row) for row in rows]


def clip(text: Line, cells: int) -> Line:
    """Return the line cut to at most `cells` wide, with an ellipsis if it is cut."""
    if width(text) <= cells:
        return text
    if cells < 1:
        return ()
    cut = to_rich(text)
    cut.truncate(cells, overflow="ellipsis")
    return _from_rich(cut)


def fit(text: Line, cells: int, *, right: bool = False) -> Line:
    """Return the line at exactly `cells` wide: padded, or cut with an ellipsis."""
    spare = cells - width(text)
    if spare <= 0:
        return clip(text, cells) if spare else text
    pad = ((" " * spare, PLAIN),)
    return pad + text if right else text + pad


def spread(left: Line, right: Line, cells: int) -> Line:
    """Return a line with `right` at the right edge, and `left` in the space that remains.

    If none would remain, `right` is left out.
    """
    room = cells - width(right) - 1
    return fit(left, room) + line(" ") + right if room > 0 else fit(left, cells)


def wrap(text: Line, cells: int, indent: int = 0) -> list[Line]:
    """Wrap a line at spaces, indenting the lines after the first by `indent` cells."""
    if width(text) <= cells:
        return [text]
    cells = max(cells, indent + 2)
    words = plain_text(text).replace("\u00a0", "_")  # Rich would break at a no-break space
    first = min(divide_line(words, cells), default=len(words))
    breaks = [first, *(first + at for at in divide_line(words[first:], cells - indent))]
    rows = to_rich(text).divide(at for at in breaks if at < len(words))
    for row in rows:
        row.rstrip()
    head, *rest = map(_from_rich, rows)
    return [head, *(line(" " * indent) + row for row in rest)]


def flow(pieces: Iterable[Line], cells: int, gap: int = 3) -> list[Line]:
    """Pack the pieces into lines, as many whole pieces on each as fit."""
    rows: list[Line] = []
    for piece in filter(None, pieces):
        if rows and width(rows[-1]) + gap + width(piece) <= cells:
            rows[-1] += line(" " * gap) + piece
        else:
            rows += wrap(piece, cells, 2)
    return rows


def rule(title: Line, cells: int) -> Line:
    """Return a horizontal rule with a title in it."""
    from rich.rule import Rule

    label = to_rich(with_rich_styles(line(("─ ", QUIET), title)))
    return (render_rich(Rule(label, align="left", style=to_rich_style(QUIET)), cells) or [()])[0]


def bar(share: float, cells: int, style: str) -> Line:
    """Return a bar filled to `share`. Only 0 leaves it empty, and only 1 fills it."""
    filled = round(share * cells)
    if 0 < share < 1:
        filled = max(1, min(filled, cells - 1))
    return line(("■" * filled, style), ("·" * (cells - filled), QUIET))


def visible_range(count: int, focus: int, room: int) -> range:
    """Return which `room` of `count` rows to show so that `focus` is among them."""
    start = max(0, min(focus - room // 2, count - room))
    return range(start, min(count, start + max(0, room)))


@lru_cache(maxsize=2048)  # results with many targets cut the same names again
def shorten_label(label: str, cells: int) -> str:
    """Cut a label to `cells`, keeping its last number, as in “Guard 2” or “Guard ×4”."""
    stem = re.sub(r"( [×#+−]?\d+)+$", "", label)
    count = label[len(stem) :]
    if len(count) + 2 > cells:
        stem, count = label, ""
    return plain_text(clip(line(stem), cells - len(count))) + count


def fitted_name(person: Who | Combatant, cells: int) -> str:
    """Return a name cut to `cells`. An unnamed spirit keeps its type, Force and number."""
    who, whole = person.who if isinstance(person, Combatant) else person, name(person)
    if who.type and not who.name and cell_len(whole) > cells:
        figures = filter(None, (who.force and str(who.force), who.number and f"#{who.number}"))
        whole = " ".join((word("spirit", who.type).capitalize(), *map(str, figures)))
    return shorten_label(whole, cells)
