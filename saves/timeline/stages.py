"""How far a fight has got, and its log decoded."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, overload

from msgspec import Raw

from core.engine.journal import Entry
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry

Stage = Literal["prepared", "under_way", "ended"]
# The event, sought as bytes so that listing saves decodes no log
_ENDED = re.compile(rb'\[\s*"fight_ended"\s*,\s*\{')


def stage_of(round: int, log: Iterable[bytes | Raw]) -> Stage:
    """Tell how far a fight has got. Its `log` is only read if no round is being played."""
    if round:
        return "under_way"
    return "ended" if any(map(_ENDED.search, log)) else "prepared"


def _ends(log: Sequence[Raw]) -> Iterator[int]:
    """Give the steps that ended a fight, the latest first."""
    return (step for step in range(len(log), 0, -1) if _ENDED.search(log[step - 1]))


def stage(history: History) -> Stage:
    return stage_of(history.state.round, history.log)


class _Entries(Sequence[Entry]):
    """Each is decoded as it is read, and not kept: a long log would fill the memory."""

    def __init__(self, lines: Sequence[Raw]) -> None:
        self._lines = lines

    def __len__(self) -> int:
        return len(self._lines)

    @overload
    def __getitem__(self, at: int) -> Entry: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Entry]: ...
    def __getitem__(self, at: int | slice) -> Entry | Sequence[Entry]:
        return _Entries(self._lines[at]) if isinstance(at, slice) else read_entry(self._lines[at])


def entries(history: History) -> Sequence[Entry]:
    return _Entries(history.log)


def last_fight(history: History) -> Sequence[Entry]:
    """The lines of the fight under way, or else of the last that ended, with its set-up."""
    log = history.log
    ends = _ends(log)
    last = next(ends, 0)
    if not last or history.state.round:
        return _Entries(log[last:])
    return _Entries(log[next(ends, 0) : last])
