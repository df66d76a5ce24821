"""A line of the log: all that one command brought about."""

from msgspec import Struct

from core.dice import Roll
from core.facts import Event
from core.play import Outcome


class Entry(Struct, frozen=True):
    round: int
    clock: int
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...] = ()


def entry_of(outcome: Outcome) -> Entry:
    return Entry(outcome.encounter.round, outcome.encounter.clock, outcome.events, outcome.rolls)
