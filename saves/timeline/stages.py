"""How far a fight has got, and its log decoded."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw

from core.engine.journal import Entry
from core.people.identity import with_identities
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry

Stage = Literal["prepared", "under_way", "ended"]


def _ends_a_fight(entry: Entry) -> bool:
    return any(said.kind == "fight_ended" for said in entry.events)


def stage_from(round: int, ended: bool | None, log: Sequence[Raw]) -> Stage:
    """Tell how far a fight has got. Only formats 1 and 2 need their log read for that."""
    if round:
        return "under_way"
    if ended is None:
        ended = any(_ends_a_fight(read_entry(line)) for line in reversed(log))
    return "ended" if ended else "prepared"


def stage(history: History) -> Stage:
    return stage_from(history.state.round, history.state.ended, history.log)


def entries(history: History) -> Sequence[Entry]:
    """Decode the whole log, with everyone in it told apart."""
    return with_identities(list(map(read_entry, history.log)))


def last_fight(history: History) -> Sequence[Entry]:
    """Give the lines of the fight under way, or else of the last that ended, with its set-up."""
    log = entries(history)
    ends = [0, *(step for step, entry in enumerate(log, 1) if _ends_a_fight(entry))]
    if len(ends) == 1 or history.state.round:
        return log[ends[-1] :]
    return log[ends[-2] : ends[-1]]
