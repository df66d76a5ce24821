"""Lines of text whose styles are named by what they mean. Nothing here is ever read as markup.

A span's style is any of these names, or of Rich's own words, with spaces between them. It may end
in `@` and a target, which a click on that span hands back to the view.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

Span = tuple[str, str]  # text, and its style
Line = tuple[Span, ...]

# A style never carries a meaning alone: a glyph or a word always says it too.
PLAIN = ""
QUIET = "quiet"
STRONG = "bold"
CURSOR = "cursor"
TITLE = "title"
KEY = "key"
TURN = "turn"
DANGER = "danger"
PHYSICAL = "physical"
STUN = "stun"
CAUTION = "caution"
MAGIC = "magic"
GOOD = "good"
SIDES = ("side-1", "side-2", "side-3", "side-4", "side-5")
TURN_ROW = "turn-row"
SELECTED_ROW = "selected-row"

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    """Return the text with control characters replaced by spaces, so it is safe on a terminal."""
    return text if text.isprintable() else _UNSAFE.sub(" ", text)


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def fold_for_search(text: str) -> str:
    """Return the text in lower case and without accents, for matching."""
    return unaccented(text.casefold()).replace("’", "'").replace("œ", "oe")


def line(*pieces: str | Span | Line) -> Line:
    """Build a line from strings, spans and lines. Strings and spans are cleaned."""
    return _build_line(pieces)


@lru_cache(maxsize=2048)  # one paint builds much the same lines as the one before
def _build_line(pieces: tuple[str | Span | Line, ...]) -> Line:
    spans: list[Span] = []
    for piece in pieces:
        if isinstance(piece, str):
            spans.append((clean(piece), PLAIN))
        elif piece and isinstance(piece[0], str):
            spans.append((clean(piece[0]), str(piece[1])))
        else:
            spans += piece
    return tuple([span for span in spans if span[0]])


def plain_text(text: Line) -> str:
    """Return a line's text without its styles."""
    return "".join([words for words, _ in text])


def styled(text: Line, style: str) -> Line:
    """Return the line with every span in this style."""
    return tuple((words, style) for words, _ in text)


def joined(pieces: Iterable[Line], separator: str = "  ") -> Line:
    """Join the lines that are not empty into one, with a separator between them."""
    spans: Line = ()
    for piece in filter(None, pieces):
        spans += (((separator, PLAIN),) if spans else ()) + piece
    return spans
