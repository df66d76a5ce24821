"""Telling whether a fight is prepared, under way or ended, and decoding its log."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Raw

from core.mechanics.people.identity import with_identities
from core.play.journal import Entry
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry

Stage = Literal["prepared", "under_way", "ended", "between_fights"]


class _Progress(Protocol):
    """The fields of a state, or of its outline, that tell its stage."""

    @property
    def round(self) -> int: ...
    @property
    def ended(self) -> bool | None: ...
    @property
    def place_of(self) -> str: ...


def stage_from(state: _Progress, log: Sequence[Raw]) -> Stage:
    """Return a fight's stage from parts of its save. Only formats 1 and 2 need the log for it."""
    if state.place_of:
        return "between_fights"
    if state.round:
        return "under_way"
    ended = state.ended
    if ended is None:
        ended = any(read_entry(line).ends_a_fight for line in reversed(log))
    return "ended" if ended else "prepared"


def stage(history: History) -> Stage:
    """Return whether a save is a fight that is prepared, under way or ended, or a party's place."""
    return stage_from(history.state, history.log)


def entries(history: History) -> Sequence[Entry]:
    """Decode the whole log, filling in each `person` so that reused ids are told apart."""
    return with_identities(list(map(read_entry, history.log)))
