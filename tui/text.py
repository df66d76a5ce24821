"""Styled lines of text, measured in terminal cells. Nothing here is ever read as markup."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]  # text, and a style in Rich's words
Line = tuple[Span, ...]

# The terminal's own 16 colors, on its own background. None carries a meaning alone.
PLAIN = ""
QUIET = "dim"
STRONG = "bold"
CURSOR = "reverse"
TITLE = "bold cyan"
KEY = "bold cyan"
TURN = "bold reverse yellow"
DANGER = "bold red"
PHYSICAL = "red"
STUN = "yellow"
CAUTION = "yellow"
MAGIC = "magenta"
GOOD = "green"
SIDES = ("cyan", "bright_red", "green", "bright_blue", "magenta")

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STAND_INS = {
    "#": "▮", "s": "▰", "D": "▴", ".": "▯", ">": "▸›→", "<": "◂←", "^": "↑", "v": "↓", "-": "─—−·",
    "|": "│", "+": "╭╮╰╯✓", "x": "×", "~": "…", "'": "’", '"': "“”«»", "Y": "¥", "o": "œ",
}  # fmt: skip
_ASCII = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


def clean(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _UNSAFE.sub(" ", text)


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """For matching, whatever the case and accents."""
    return _unaccented(text.casefold()).replace("’", "'").replace("œ", "oe")


def to_ascii(text: str) -> str:
    """The same number of cells, in ASCII."""

    def plain(character: str) -> str:
        cells, bare = cell_len(character), _unaccented(character)
        return bare if bare.isascii() and len(bare) == cells else "?" * cells

    return "".join(c if c.isascii() else plain(c) for c in text.translate(_ASCII))


def line(*pieces: str | Span | Line) -> Line:
    spans: list[Span] = []
    for piece in pieces:
        if isinstance(piece, str):
            spans.append((clean(piece), PLAIN))
        elif piece and isinstance(piece[0], str):
            spans.append((clean(piece[0]), str(piece[1])))
        else:
            spans += piece
    return tuple(span for span in spans if span[0])


def width(text: Line) -> int:
    return sum(cell_len(words) for words, _ in text)


def plain(text: Line) -> str:
    return "".join(words for words, _ in text)


def styled(text: Line, style: str) -> Line:
    return tuple((words, style) for words, _ in text)


def trimmed(text: Line) -> Line:
    """Without its padding."""
    return trimmed(text[:-1]) if text and text[-1][0].isspace() and not text[-1][1] else text


def joined(pieces: Iterable[Line], separator: str = "  ") -> Line:
    spans: Line = ()
    for piece in filter(None, pieces):
        spans += (((separator, PLAIN),) if spans else ()) + piece
    return spans


def fit(text: Line, cells: int, *, right: bool = False) -> Line:
    """Exactly `cells` wide: padded, or cut with an ellipsis."""
    spare = cells - width(text)
    if spare >= 0:
        pad: Line = ((" " * spare, PLAIN),) if spare else ()
        return pad + text if right else text + pad
    spans, room = [], cells - 1
    for words, style in text if cells > 0 else ():
        if cell_len(words) > room:
            spans.append((set_cell_size(words, room) + "…", style))
            break
        spans.append((words, style))
        room -= cell_len(words)
    return tuple(spans)


def spread(left: Line, right: Line, cells: int) -> Line:
    """`right` at the right edge, and `left` in what remains."""
    room = cells - width(right) - 1
    return fit(left, room) + line(" ") + right if room > 0 else fit(left, cells)


def wrap(text: Line, cells: int, indent: int = 0) -> list[Line]:
    """Break at spaces; lines after the first start `indent` cells in."""
    if width(text) <= cells:
        return [text]
    cells = max(cells, indent + 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for words, style in text:
        for word in re.findall(r" +|[^ ]+", words):
            for piece in chop_cells(word, cells - indent):
                if used + cell_len(piece) > cells:
                    if piece.isspace():
                        used = cells
                        continue
                    rows.append([(" " * indent, PLAIN)])
                    used = indent
                row = rows[-1]
                if row and row[-1][1] == style:
                    row[-1] = row[-1][0] + piece, style
                else:
                    row.append((piece, style))
                used += cell_len(piece)
    return [tuple(row) for row in rows]


def flow(pieces: Iterable[Line], cells: int, gap: int = 3) -> list[Line]:
    """As many whole pieces on each line as fit."""
    rows: list[Line] = []
    for piece in filter(None, pieces):
        if rows and width(rows[-1]) + gap + width(piece) <= cells:
            rows[-1] += line(" " * gap) + piece
        else:
            rows += wrap(piece, cells, 2)
    return rows


def rule(title: Line, cells: int) -> Line:
    """A horizontal rule with a title in it."""
    head = line(("─ ", QUIET), title, " ")
    return fit(head + line(("─" * (cells - width(head)), QUIET)), cells)


def window(count: int, focus: int, room: int) -> range:
    """Which of `count` rows to show so that `focus` is among them."""
    start = max(0, min(focus - room // 2, count - room))
    return range(start, min(count, start + max(0, room)))
