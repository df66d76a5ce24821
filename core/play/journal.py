"""Log entries: the record of everything that one command did."""

from typing import Literal

from msgspec import Raw, Struct

from core.dice.rolls import Roll
from core.model.auras import wound_modifier
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.monitors import physical_max, stun_max
from core.model.telling import kinds_with_role
from core.play.given import Assigned
from core.play.outcomes import Outcome
from core.play.sight_changes import NO_CHANGE, SightChange, sight_change


class Gauge(Struct, frozen=True, array_like=True):
    """Someone's monitors at one moment. A single monitor has a `stun_size` of 0."""

    id: str
    physical: int
    drain: int
    size: int
    stun: int
    stun_size: int
    modifier: int = 0


class ReplayRecord(Struct, frozen=True, omit_defaults=True):
    """The record of a step's command, with all that is needed to replay it.

    `serial` is the encounter's step count when it was made, and names it through any amendment. Its
    dice come from `seed` and that count, or from `dice` if it was moved from where it was rolled.
    `turn` is who the turn passed to, if it passed. `order` has the keys of the command's maps,
    which a tool that sorts the save's keys would lose.
    """

    command: Raw
    serial: int
    seed: int | None = None
    dice: int | None = None
    given: Assigned = Assigned()
    turn: str | None = None
    order: dict[str, tuple[str, ...]] = {}


class AmendmentMark(Struct, frozen=True, array_like=True):
    """A note of what an amendment did at a log entry, with the events that were there before.

    A step that was struck out leaves only this.
    """

    kind: Literal["replaced", "replayed", "inserted", "struck_before", "struck_after"]
    was: tuple[Event, ...] = ()


class Entry(Struct, frozen=True, omit_defaults=True):
    """One step in the log: its events, its rolls, and what is needed to replay it.

    `gauges` are the monitors, after the step, of those whose boxes it changed. A step saved in
    format 1 has no `played`.
    """

    round: int
    clock: int
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    played: ReplayRecord | None = None
    marks: tuple[AmendmentMark, ...] = ()
    fired: dict[str, int] = {}
    sight: SightChange = NO_CHANGE

    @property
    def ends_a_fight(self) -> bool:
        return any(event.kind == "fight_ended" for event in self.events)


def gauge_of(c: Combatant, modifier: int = 0) -> Gauge:
    """Return a snapshot of the monitors of `c`, with this wound modifier."""
    stun_size = 0 if c.sheet.monitors == "single" else stun_max(c.sheet)
    return Gauge(c.id, c.physical, c.drain, physical_max(c.sheet), c.stun, stun_size, modifier)


def gauges_of(outcome: Outcome) -> tuple[Gauge, ...]:
    """Return the monitors, after a step, of those whose boxes it changed."""
    after = outcome.encounter
    changes = (event for event in outcome.events if event.kind in kinds_with_role("boxes"))
    ids = dict.fromkeys(who.id for event in changes for who in event.people())
    still_here = (after.combatants[id] for id in ids if id in after.combatants)
    return tuple(gauge_of(c, wound_modifier(after, c)) for c in still_here)


def make_entry(
    before: Encounter,
    outcome: Outcome,
    played: ReplayRecord | None = None,
    marks: tuple[AmendmentMark, ...] = (),
) -> Entry:
    """Make the log entry for a step that was played on `before`."""
    after = outcome.encounter
    return Entry(
        after.round,
        after.clock,
        outcome.events,
        outcome.rolls,
        gauges_of(outcome),
        played,
        marks,
        outcome.fired,
        sight_change(before, after, outcome.events),
    )
