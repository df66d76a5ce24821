"""Telling whether a fight is prepared, under way or ended, and decoding its log."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw

from core.mechanics.people.identity import with_identities
from core.play.journal import Entry
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry

Stage = Literal["prepared", "under_way", "ended"]


def stage_from(round: int, ended: bool | None, log: Sequence[Raw]) -> Stage:
    """Return a fight's stage from parts of its save. Only formats 1 and 2 need the log for it."""
    if round:
        return "under_way"
    if ended is None:
        ended = any(read_entry(line).ends_a_fight for line in reversed(log))
    return "ended" if ended else "prepared"


def stage(history: History) -> Stage:
    """Return whether a fight is prepared, under way or ended."""
    return stage_from(history.state.round, history.state.ended, history.log)


def entries(history: History) -> Sequence[Entry]:
    """Decode the whole log, filling in each `person` so that reused ids are told apart."""
    return with_identities(list(map(read_entry, history.log)))
