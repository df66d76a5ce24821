"""What the GM can have seen of the phones' doings, when they pressed a key."""

from collections import deque
from time import monotonic

# For the paint to cross an SSH line, and for a key that was already on its way to come back
GRACE_SECONDS = 0.25
_PAINTS_KEPT = 100


class News:
    """Follows one value, from its being drawn to its being on screen."""

    def __init__(self, known: object) -> None:
        self._drawn = known
        self._painted = deque([(float("-inf"), known)], _PAINTS_KEPT)

    def draw(self, news: object) -> None:
        self._drawn = news

    def painted(self) -> None:
        if self._painted[-1][1] != self._drawn:
            self._painted.append((monotonic(), self._drawn))

    def seen(self, seconds_ago: float = 0) -> object:
        """Give the latest value that had been on screen long enough by then."""
        latest = monotonic() - seconds_ago - GRACE_SECONDS
        return next((news for since, news in reversed(self._painted) if since <= latest), None)
