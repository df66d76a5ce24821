"""Going through a log of any length a slice at a time, so that no key waits for all of it."""

from collections.abc import Callable, Sequence

from core.engine.journal import Entry

__all__ = ["Reading"]

_SIZE_AT_A_TIME = 8_000  # lines, events and rolls, added up: some 2,000 usual lines


class Reading:
    """The first slice is read at once, which is the whole of any usual log."""

    def __init__(self, log: Sequence[Entry], add: Callable[[Entry], None]) -> None:
        self._log, self._add, self._read = log, add, 0
        self.go_on()

    @property
    def finished(self) -> bool:
        return self._read == len(self._log)

    def go_on(self) -> bool:
        """Says whether there was any left."""
        size = 0
        while size < _SIZE_AT_A_TIME and not self.finished:
            entry = self._log[self._read]
            self._add(entry)
            self._read += 1
            size += 1 + len(entry.events) + len(entry.rolls)
        return size > 0
