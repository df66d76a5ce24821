"""How far a fight has got, and its log decoded."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from core.journal import Entry
from saves.history import History, read_entry

__all__ = ["Stage", "entries", "stage", "stage_of"]

Stage = Literal["prepared", "under_way", "ended"]
_ENDED = b'"fight_ended"'  # sought as bytes, so that listing saves decodes no log


def stage_of(round: int, log: bytes) -> Stage:
    return "under_way" if round else "ended" if _ENDED in log else "prepared"


def stage(history: History) -> Stage:
    round = history.state.round
    return stage_of(round, b"" if round else b"".join(history.log))


_read = lru_cache(maxsize=2000)(read_entry)


def entries(history: History) -> Sequence[Entry]:
    return [_read(bytes(line)) for line in history.log]
