"""Work on a long save, which pauses between its passes so that a screen can be drawn."""

from collections.abc import Generator
from typing import TypeVar

__all__ = ["Pausing", "at_once"]

_T = TypeVar("_T")
Pausing = Generator[None, None, _T]


def at_once(work: Pausing[_T]) -> _T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _T = end.value
            return result
