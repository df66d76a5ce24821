"""How far a fight has got, and its log decoded."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw

from core.mechanics.people.identity import with_identities
from core.play.journal import Entry
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry

Stage = Literal["prepared", "under_way", "ended"]


def stage_from(round: int, ended: bool | None, log: Sequence[Raw]) -> Stage:
    """Tell how far a fight has got. Only formats 1 and 2 need their log read for that."""
    if round:
        return "under_way"
    if ended is None:
        ended = any(read_entry(line).ends_a_fight for line in reversed(log))
    return "ended" if ended else "prepared"


def stage(history: History) -> Stage:
    return stage_from(history.state.round, history.state.ended, history.log)


def entries(history: History) -> Sequence[Entry]:
    """Decode the whole log, with everyone in it told apart."""
    return with_identities(list(map(read_entry, history.log)))
