"""Searching the log, by the words that it shows."""

from collections.abc import Sequence

from msgspec import Raw

from saves.timeline.log_lines import read_entry
from sr54.words import sentences
from sr54.words.lines import fold_for_search, plain_text
from sr54.words.results import searchable_result_text


def _searchable(line: Raw) -> str:
    """Return a log entry's text, as the log screen and a recap word it, folded for search."""
    entry = read_entry(line)
    texts = plain_text(sentences.events_line(entry.events)), searchable_result_text(entry.events)
    return fold_for_search(" ".join((*texts, *map(sentences.amendment_sentence, entry.marks))))


class LogSearch:
    """A search of one log. `matches` are indexes into it.

    The entries are turned into text once, at the first search.
    """

    def __init__(self, log: Sequence[Raw]) -> None:
        self.log = log
        self.matches: Sequence[int] = range(len(log))
        self._texts: list[str] = []
        self._words: set[str] = set()

    def look_for(self, query: str) -> None:
        """Set `matches` to the entries that contain every word of the query."""
        words = set(fold_for_search(query).removeprefix("/").split())
        if words != self._words:
            self._words = words
            self._texts = self._texts or list(map(_searchable, self.log))
            self.matches = [
                at for at, text in enumerate(self._texts) if all(word in text for word in words)
            ]
