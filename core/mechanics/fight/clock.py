"""Advancing the encounter's clock, and applying what comes due."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.mechanics.magic.astral import warn_of_long_projections
from core.mechanics.magic.spirits import with_expiry
from core.mechanics.magic.works import finish_work
from core.mechanics.settle import remove_from_encounter, settle
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import fatal_overflow
from core.model.time_units import MINUTE
from core.play.play import Play


def dies_at(c: Combatant) -> int | None:
    """Return the time at which someone bleeds to death, or None if they are not dying."""
    if c.bleeds_at is None:
        return None
    return c.bleeds_at + (fatal_overflow(c.sheet) - c.overflow - 1) * MINUTE


def rounds_to_live(encounter: Encounter, c: Combatant) -> int | None:
    """Return how many rounds someone dying has left, this one included, or None if not dying."""
    death = dies_at(c)
    if death is None:
        return None
    return max(1, -((encounter.clock - death) // encounter.house.round_seconds))


def _spirit_expiry(c: Combatant, being_bound: set[str | None]) -> int | None:
    """Return the time at which a spirit expires. One that is being bound does not."""
    return c.spirit.expires if c.spirit and c.id not in being_bound else None


def _work_end(c: Combatant) -> int | None:
    """Return the time at which someone's long work ends, if it is counted in hours."""
    return c.work.due if c.work and c.work.unit == "hours" else None


def _deadlines(encounter: Encounter) -> Iterator[int]:
    """Yield the times at which someone bleeds to death, a work ends or a spirit expires."""
    being_bound = encounter.spirits_being_bound()
    for c in encounter.combatants.values():
        if c.bleeds_at is not None or c.work or c.spirit:
            due = dies_at(c), _work_end(c), _spirit_expiry(c, being_bound)
            yield from (at for at in due if at is not None)


def _apply_due_events(play: Play) -> None:
    """Apply the bleeding, finished works and spirit expiries that are due by now."""
    now = play.encounter.clock
    for c in play.encounter.everyone():
        if c.bleeds_at is not None and c.bleeds_at <= now:
            minutes = (now - c.bleeds_at) // MINUTE + 1
            overflow, bleeds_at = c.overflow + minutes, c.bleeds_at + minutes * MINUTE
            play.change(c.id, overflow=overflow, bleeds_at=bleeds_at)
            play.log("bled", who=c, overflow=overflow, fatal=fatal_overflow(c.sheet))
    settle(play)
    for worker in play.encounter.everyone():
        end = _work_end(play.combatants[worker.id]) if worker.id in play.combatants else None
        if end is not None and end <= now:
            finish_work(play, worker.id)
            settle(play)
    being_bound = play.encounter.spirits_being_bound()
    for c in play.encounter.everyone():
        if (expiry := _spirit_expiry(c, being_bound)) is not None and expiry <= now:
            play.log("spirit_expired", spirit=c)
            remove_from_encounter(play, c.id)
    settle(play)


def pass_time(play: Play, seconds: int) -> None:
    """Advance the clock, stopping at each deadline on the way, since one can change the next."""
    end = play.encounter.clock + seconds
    warn_of_long_projections(play, end)
    while True:
        stop = min([end, *_deadlines(play.encounter)])
        play.set(clock=max(stop, play.encounter.clock))
        _apply_due_events(play)
        if stop == end:
            return


def dismiss_banished(play: Play, after_round: int | None = None) -> None:
    """Remove the banished spirits: all of them, or those whose time ends by `after_round`."""
    for c in play.encounter.everyone():
        last = c.spirit.banished_until if c.spirit else None
        if last is not None and (after_round is None or last <= after_round):
            play.log("spirit_faded", spirit=c)
            remove_from_encounter(play, c.id)


def with_deadlines_shifted(encounter: Encounter, c: Combatant, seconds: int) -> Combatant:
    """Return a combatant with their deadlines moved, for a clock that was set `seconds` later."""
    work = c.work
    if work and work.unit == "hours":
        work = replace(work, due=work.due + seconds)
    bleeds_at = None if c.bleeds_at is None else max(0, c.bleeds_at + seconds)
    spirit = c.spirit and with_expiry(encounter, c.spirit)
    place = c.place and replace(c.place, since=c.place.since + seconds)
    return replace(c, work=work, bleeds_at=bleeds_at, spirit=spirit, place=place)


def set_clock(play: Play, clock: int) -> None:
    """Set the clock with no time passing: everyone's deadlines move with it."""
    seconds = clock - play.encounter.clock
    play.set(clock=clock)
    for c in play.encounter.everyone():
        play.put(with_deadlines_shifted(play.encounter, c, seconds))
