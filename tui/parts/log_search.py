"""Searching a log of any length: a slice at a time from its end, so that no key waits for it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Raw

from saves.timeline.log_lines import read_entry
from sr54.words import sentences
from sr54.words.lines import folded, plain
from sr54.words.results import result_words

__all__ = ["LogSearch"]

_BYTES_AT_A_TIME = 250_000  # some 600 usual lines


def _searchable(line: Raw) -> str:
    """Its words as the log's screen shows them, and as a recap does."""
    entry = read_entry(line)
    told = plain(sentences.story(entry.events)), result_words(entry.events)
    return folded(" ".join((*told, *map(sentences.amended, entry.marks))))


class LogSearch:
    """`matches` are indexes into the log. Older ones may still come in front, until `finished`."""

    def __init__(self, log: Sequence[Raw]) -> None:
        self.log = log
        self.matches: Sequence[int] = range(len(log))
        self._texts: list[str] = []  # the last line first
        self._words: list[str] = []

    @property
    def finished(self) -> bool:
        return not self._words or len(self._texts) == len(self.log)

    @property
    def share_read(self) -> Fraction:
        return Fraction(len(self._texts), max(1, len(self.log)))

    def _among(self, start: int) -> list[int]:
        found = list(enumerate(self._texts[start:], start))
        for word in self._words:
            found = [(back, text) for back, text in found if word in text]
        return [len(self.log) - 1 - back for back, _text in reversed(found)]

    def look_for(self, query: str) -> None:
        words = list(dict.fromkeys(folded(query).removeprefix("/").split()))
        if words != self._words:
            self._words = words
            self.matches = self._among(0) if words else range(len(self.log))
            self.go_on()

    def go_on(self) -> bool:
        """Read one more slice. Says whether there was any left."""
        if self.finished:
            return False
        read, size = len(self._texts), 0
        while size < _BYTES_AT_A_TIME and not self.finished:
            line = self.log[-1 - len(self._texts)]
            self._texts.append(_searchable(line))
            size += len(line)
        self.matches = [*self._among(read), *self.matches]
        return True
