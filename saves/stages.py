"""How far a fight has got, and its log as the players know it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Raw

from core.journal import Entry
from core.masks import Masks
from saves.history import History, read_entry

__all__ = ["Stage", "entries", "masks_of", "stage", "stage_of"]

Stage = Literal["prepared", "under_way", "ended"]
_ENDED = b'"fight_ended"'  # in a GM's own text, the quotes would be escaped


def stage_of(round: int, log: bytes) -> Stage:
    return "under_way" if round else "ended" if _ENDED in log else "prepared"


def stage(history: History) -> Stage:
    round = history.state.round
    return stage_of(round, b"" if round else b"".join(history.log))


_read = lru_cache(maxsize=2000)(read_entry)


def entries(history: History) -> Sequence[Entry]:
    lines: Sequence[Raw] = history.log
    return [_read(bytes(line)) for line in lines]


def masks_of(history: History, sides: Collection[str]) -> Masks:
    return Masks(history.state, sides, entries(history))
