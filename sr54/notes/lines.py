"""Cuts a block of notes into entries, and each entry into its parts. It knows no game term."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sr54.notes.slips import Slips, Unclear, quoted
from sr54.words.i18n import _

LONGEST_LINE = 5000
# Text between straight, curly or French quotation marks. A backslash escapes in straight ones.
QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|“[^”]*”|«[^»]*»)"""
_PIECE = re.compile(rf"{QUOTED}|.", re.DOTALL)
_BULLET = re.compile(r"\A[-*+•]\s+")


class Part(NamedTuple):
    """What stands between two commas, and its line in the file."""

    text: str
    line: int


class Entry(NamedTuple):
    """One line of a block, with those that continue it. `rest` is what follows its colon."""

    head: str
    rest: tuple[Part, ...]
    line: int

    @property
    def text(self) -> str:
        """All that follows the colon, as one text."""
        return " ".join(row.text for row in self.rest).strip()

    def parts(self, slips: Slips) -> Iterator[Part]:
        """Yield the parts that follow the colon."""
        for row in self.rest:
            with slips.on_line(row.line):
                yield from (Part(text, row.line) for text in split_at(",", row.text) if text)


def split_at(separator: str, text: str) -> list[str]:
    """Split a text at each separator that is outside quotation marks and parentheses.

    A comma between thousands, as in 1,200, separates nothing. Raise `Unclear` for a mark or a
    parenthesis that is left open.
    """
    parts, start, depth = [], 0, 0
    for piece in _PIECE.finditer(text):
        depth += {"(": 1, ")": -1}.get(piece[0], 0)
        if piece[0] in ('"', "“", "«") or depth < 0:
            depth = -1
            break
        is_in_a_sum = re.match(r"\d,\d{3}\b", text[max(0, piece.start() - 1) : piece.end() + 4])
        if piece[0] == separator and not depth and not is_in_a_sum:
            parts.append(text[start : piece.start()].strip())
            start = piece.end()
    if depth:
        unclosed = _("{word} has a quotation mark or a parenthesis that is not closed.")
        raise Unclear(unclosed.format(word=quoted(text[start:].strip())))
    return [*parts, text[start:].strip()]


def is_quoted(text: str) -> bool:
    return bool(re.fullmatch(QUOTED, text))


def unquoted(text: str) -> str:
    """Return the words between a text's quotation marks, or the text itself if it has none."""
    if not is_quoted(text):
        return text
    if text[0] != '"':
        return text[1:-1].strip()
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text[1:-1])


def in_quotes(text: str) -> str:
    """Return a text in quotation marks, as `unquoted` reads it back."""
    return '"' + re.sub(r'(["\\])', r"\\\1", text).replace("\n", "\\n") + '"'


def _head_and_rest(row: str) -> tuple[str, str]:
    """Split a line at its first colon that is outside quotation marks."""
    colon = next((piece for piece in _PIECE.finditer(row) if piece[0] == ":"), None)
    return (row[: colon.start()].strip(), row[colon.end() :].strip()) if colon else (row, "")


def entries_of(block: str, first_line: int, slips: Slips) -> list[Entry]:
    """List a block's entries. Blank lines, and comments that start with #, are skipped."""
    entries: list[Entry] = []
    goes_on = False
    for line, row in enumerate(map(str.strip, block.split("\n")), first_line):
        if not row or row.startswith("#"):
            continue
        if len(row) > LONGEST_LINE:
            slips.add(line, _("A line has at most {most} characters.").format(most=LONGEST_LINE))
        elif goes_on and entries:
            entries[-1] = entries[-1]._replace(rest=(*entries[-1].rest, Part(row, line)))
        else:
            head, rest = _head_and_rest(_BULLET.sub("", row))
            entries.append(Entry(head, (Part(rest, line),), line))
        goes_on = row.endswith(",")
    return entries
