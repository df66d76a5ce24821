"""Tracks what was on screen when a key was pressed, so that no key answers an unseen request."""

from collections import deque
from time import monotonic

# Time for a paint to cross an SSH link, and for a key that was already pressed to arrive
GRACE_SECONDS = 0.25
_PAINTS_KEPT = 100


class PaintHistory:
    """The recent values of one thing on screen, each with the time when it was painted."""

    def __init__(self, initial: object) -> None:
        self._drawn = initial
        self._painted = deque([(float("-inf"), initial)], _PAINTS_KEPT)

    def draw(self, value: object) -> None:
        """Record the value that the next paint will show."""
        self._drawn = value

    def painted(self) -> None:
        """Record that the last value drawn is now on screen."""
        if self._painted[-1][1] != self._drawn:
            self._painted.append((monotonic(), self._drawn))

    def seen(self, seconds_ago: float = 0) -> object:
        """Return the latest value that the GM had had time to see `seconds_ago`, or None."""
        latest = monotonic() - seconds_ago - GRACE_SECONDS
        return next((value for since, value in reversed(self._painted) if since <= latest), None)
