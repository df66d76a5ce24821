"""Initiative scores, the order, and who is next."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_conscious, is_crashed
from core.model.nodes import host_is_down


def initiative(c: Combatant) -> int:
    return c.initiative


def _ranked(people: Iterable[Combatant], now: int) -> list[Combatant]:
    """Sort combatants by precedence, with those who paid Edge to act first in round `now` ahead."""
    ranked = sorted(people, key=attrgetter("precedence"))
    if paid_edge := [c for c in ranked if c.first_round == now]:
        return paid_edge + [c for c in ranked if c.first_round != now]
    return ranked


def initiative_order(encounter: Encounter, round: int | None = None) -> list[Combatant]:
    """Return everyone but the reserves in acting order, for this round or the one given."""
    present = [c for c in encounter.combatants.values() if not c.reserve]
    return _ranked(present, round or encounter.round or 1)


def order_with_reserves(encounter: Encounter) -> list[Combatant]:
    """Return the initiative order, followed by the reserves."""
    return initiative_order(encounter) + [c for c in encounter.everyone() if c.reserve]


def takes_turns(encounter: Encounter, c: Combatant) -> bool:
    """Return whether someone gets turns: they are conscious and not in reserve.

    An IC gets none if it is crashed or its host is down, nor a spirit if banished or being bound.
    """
    if c.reserve or not is_conscious(c):
        return False
    if c.ic:
        return not (is_crashed(c) or host_is_down(encounter, c))
    return not (c.spirit and (c.spirit.banished or c.id in encounter.spirits_being_bound()))


def turn_taker(encounter: Encounter, id: str | None) -> Combatant | None:
    """Return the combatant with this id if they are here and take turns, or else None."""
    c = encounter.combatants.get(id or "")
    return c if c and takes_turns(encounter, c) else None


def turn_takers(encounter: Encounter, round: int | None = None) -> list[Combatant]:
    """Return those who take turns, in initiative order."""
    return [c for c in initiative_order(encounter, round) if takes_turns(encounter, c)]


def anyone_takes_turns(encounter: Encounter) -> bool:
    """Return whether at least one combatant is able to take turns."""
    holder = encounter.combatants.get(encounter.turn or "")
    if holder and takes_turns(encounter, holder):
        return True
    for c in encounter.combatants.values():  # noqa: SIM110, as `any` costs three times as much
        if takes_turns(encounter, c):
            return True
    return False


def still_to_play(encounter: Encounter) -> list[Combatant]:
    """Return who has yet to get the turn this round, in sequence.

    First come those who paid Edge to act first, then the interrupted, the rest, and the delayed.
    """
    actors = {c.id: c for c in turn_takers(encounter) if c.id != encounter.turn}
    resumed = [actors[id] for id in reversed(encounter.interrupted) if id in actors]
    fresh = [c for c in actors.values() if c.turn_round < encounter.round]
    waiting = {c.id for c in resumed + fresh}
    first = [c for c in actors.values() if c.id in waiting and c.first_round == encounter.round]
    others = [c for c in resumed + fresh if c.first_round != encounter.round]
    return first + others + [c for c in actors.values() if c.delayed]


def first_to_play(encounter: Encounter) -> Combatant | None:
    """Return the first of `still_to_play`, where possible without checking everyone's wounds."""
    if not encounter.interrupted:
        now = encounter.round
        fresh = [c for c in encounter.combatants.values() if c.turn_round < now and not c.dead]
        for c in _ranked(fresh, now):
            if c.id != encounter.turn and takes_turns(encounter, c):
                return c
    return next(iter(still_to_play(encounter)), None)


def up_next(encounter: Encounter) -> Combatant | None:
    """Return who gets the next turn, in this round or the next."""
    coming = still_to_play(encounter) or turn_takers(encounter, encounter.round + 1)
    return coming[0] if coming else None


def turn_in_sight(encounter: Encounter, shown: Collection[str]) -> str | None:
    """Return whose turn it is, or during a hidden turn the last one of `shown` to play.

    A missing marker would give the hidden turn away.
    """
    if encounter.turn is None or encounter.turn in shown:
        return encounter.turn
    played = [c for c in reversed(initiative_order(encounter)) if c.turn_round == encounter.round]
    return next((c.id for c in played + still_to_play(encounter) if c.id in shown), None)
