"""Searching the log, by the words that it shows."""

from collections.abc import Sequence

from msgspec import Raw

from saves.timeline.log_lines import read_entry
from sr54.words import sentences
from sr54.words.lines import folded, plain
from sr54.words.results import result_words


def _searchable(line: Raw) -> str:
    """Its words as the log's screen shows them, and as a recap does."""
    entry = read_entry(line)
    told = plain(sentences.story(entry.events)), result_words(entry.events)
    return folded(" ".join((*told, *map(sentences.amended, entry.marks))))


class LogSearch:
    """`matches` are indexes into the log, which is worded once, at the first search."""

    def __init__(self, log: Sequence[Raw]) -> None:
        self.log = log
        self.matches: Sequence[int] = range(len(log))
        self._texts: list[str] = []
        self._words: set[str] = set()

    def look_for(self, query: str) -> None:
        words = set(folded(query).removeprefix("/").split())
        if words != self._words:
            self._words = words
            self._texts = self._texts or list(map(_searchable, self.log))
            self.matches = [
                at for at, text in enumerate(self._texts) if all(word in text for word in words)
            ]
