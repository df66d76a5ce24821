"""The slips in a GM's notes, which are all gathered before any is reported."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sr54.words.amounts import amount_advice
from sr54.words.i18n import _
from sr54.words.lines import clean

MOST_SLIPS = 100
_LONGEST_QUOTE = 60


class Slip(NamedTuple):
    """What is wrong, on a line of the file that is counted from 1."""

    line: int
    message: str

    def __str__(self) -> str:
        return clean(_("line {line}: {message}").format(line=self.line, message=self.message))


class Unclear(Exception):
    """One part of the notes cannot be read. The message says why."""


class WrongNotes(Exception):
    """The notes have these `slips`, in the order of their lines."""

    def __init__(self, slips: list[Slip]) -> None:
        super().__init__(slips)
        self.slips = sorted(dict.fromkeys(slips), key=lambda slip: slip.line)


def quoted(text: str) -> str:
    """Return the GM's words in quotation marks, cut short if they are long."""
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return _("“{text}”").format(text=shown)


def out_of_bounds(text: str, least: int, most: int) -> Unclear:
    """Return the slip for words whose figure must be from `least` to `most`."""
    advice = amount_advice(least=least, most=most)
    return Unclear(_("{who}: {text}").format(who=quoted(text), text=advice))


def weapon_without_figures(name: str) -> Unclear:
    """Return the slip for a weapon that has no figures in the book, and is given none."""
    lacking = _("{word} needs a weapon that it is like, or a skill and a damage.")
    return Unclear(lacking.format(word=quoted(name)))


class Slips:
    """The slips found so far. Beyond `MOST_SLIPS`, reading stops with `WrongNotes`."""

    def __init__(self) -> None:
        self.found: list[Slip] = []

    def add(self, line: int, message: str) -> None:
        self.found.append(Slip(line, message))
        if len(self.found) == MOST_SLIPS:
            stop = _("Reading stops here, after {count} slips.").format(count=MOST_SLIPS)
            raise WrongNotes([*self.found, Slip(max(slip.line for slip in self.found), stop)])

    @contextmanager
    def on_line(self, line: int) -> Iterator[None]:
        """Record an `Unclear` in the block as a slip on this line, and go on after the block."""
        try:
            yield
        except Unclear as fault:
            self.add(line, str(fault))

    def raise_if_any(self) -> None:
        if self.found:
            raise WrongNotes(self.found)
