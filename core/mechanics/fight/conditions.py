"""Adding conditions, such as prone, cover or the GM's own, and ending them on time."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from core.mechanics.fight.initiative import initiative_order, takes_turns
from core.model.combatant import Combatant, in_joining_order
from core.model.conditions import COVER, LIGHT, Condition
from core.model.encounter import Encounter
from core.play.play import Play


def log_condition(play: Play, bearers: Sequence[Combatant], condition: Condition) -> None:
    """Log a condition's modifier and its cover, an event for each, or else just its name."""
    who, term = bearers[0] if len(bearers) == 1 else bearers, condition.term
    if condition.modifier:
        play.log("condition_modifier", who=who, condition=term, modifier=condition.modifier)
    if condition.against:
        play.log("condition_cover", who=who, condition=term, modifier=condition.against)
    if not (condition.modifier or condition.against):
        play.log("condition", who=who, condition=term)


def _name_and_expiry(condition: Condition) -> tuple[object, ...]:
    return condition.key, condition.until, condition.ends, condition.round


def put_condition(play: Play, c: Combatant, condition: Condition) -> None:
    """Add a condition without logging it, replacing one of the same name and expiry.

    An untimed cover or light also replaces any other untimed one.
    """
    family = next((kinds for kinds in (COVER, LIGHT) if condition.kind in kinds), ())

    def stays(other: Condition) -> bool:
        rivals = other.kind in family and not (other.timed or condition.timed)
        return _name_and_expiry(other) != _name_and_expiry(condition) and not rivals

    play.change(c.id, conditions=(*filter(stays, c.conditions), condition))


def impose_condition(play: Play, id: str, condition: Condition) -> None:
    """Add and log a condition, unless a stronger one of the same name and expiry is there."""
    c = play.get(id)
    alike = (held for held in c.conditions if _name_and_expiry(held) == _name_and_expiry(condition))
    if not any(abs(held.modifier) > abs(condition.modifier) for held in alike):
        put_condition(play, c, condition)
        if condition in play.get(id).conditions_in_force:
            log_condition(play, [c], condition)


def lift_condition(play: Play, id: str, condition: Condition) -> None:
    """Remove a condition, and log its end or the weaker one of its name that now applies."""
    before = play.get(id)
    c = play.change(id, conditions=tuple(held for held in before.conditions if held != condition))
    left = next((held for held in c.conditions_in_force if held.key == condition.key), None)
    if left is None:
        play.log("condition_ended", who=before, condition=condition.term)
    elif left not in before.conditions_in_force and (left.modifier or left.against):
        log_condition(play, [c], left)


def lift_conditions_where(play: Play, is_expired: Callable[[Combatant, Condition], object]) -> None:
    """Remove, and log the end of, every condition for which `is_expired(bearer, it)` is true."""
    if bearers := [c for c in play.combatants.values() if c.conditions]:
        for c in in_joining_order(bearers):
            for condition in c.conditions:
                if is_expired(c, condition):
                    lift_condition(play, c.id, condition)


def has_had_their_turn(now: Encounter, c: Combatant) -> bool:
    """Return whether someone's turn this round is over: not under way, interrupted or delayed."""
    under_way = c.id == now.turn or c.id in now.interrupted or c.delayed
    return bool(now.round) and c.turn_round == now.round and not under_way


def _is_owed_a_turn(now: Encounter, c: Combatant, held: Condition) -> bool:
    """Return whether a condition counted in rounds must still cover a turn of its bearer."""
    to_come = now.round < held.through or (
        now.round == held.through and not has_had_their_turn(now, c)
    )
    return bool(now.round) and to_come and takes_turns(now, c)


def _expire(play: Play, due: Callable[[Combatant, Condition], object]) -> None:
    """End the conditions that are due. One that must still cover a turn lasts until that ends."""

    def postponed(c: Combatant, held: Condition) -> Condition:
        if held.through and due(c, held) and _is_owed_a_turn(play.encounter, c, held):
            return replace(held, until=c.id, ends="end", round=held.through)
        return held

    for c in [c for c in play.combatants.values() if c.conditions]:
        if (conditions := tuple(postponed(c, held) for held in c.conditions)) != c.conditions:
            play.change(c.id, conditions=conditions)
    lift_conditions_where(play, due)


def lift_as_turn_starts(play: Play, taker: Combatant) -> None:
    """End the conditions that expire as this turn starts.

    They lasted until this turn or a skipped one before it, or have covered all their rounds.
    """
    now = play.encounter

    def due(c: Combatant, held: Condition) -> bool:
        if c.id == taker.id and 0 < held.through < now.round:
            return True
        if held.until is None or held.ends != "start" or held.round > now.round:
            return False
        awaited = play.get(held.until)
        skipped = (
            held.through and not takes_turns(now, awaited) and awaited.precedence < taker.precedence
        )
        return bool(skipped) or awaited.id == taker.id

    _expire(play, due)


def lift_tied_to(play: Play, id: str, moment: Literal["start", "end"] | None = None) -> None:
    """End the conditions that last until this moment of someone's turn, or either for None."""
    now = play.encounter.round
    lift_conditions_where(
        play,
        lambda _c, held: held.until == id and moment in (None, held.ends) and held.round <= now,
    )


def lift_as_round_opens(play: Play, passed_over: set[str]) -> None:
    """End expired conditions, including those tied to the skipped turns of `passed_over`."""
    now = play.encounter.round

    def is_expired(_c: Combatant, held: Condition) -> bool:
        if held.until is None:
            return 0 < held.round <= now
        return held.until in passed_over and held.round < now

    _expire(play, is_expired)


def _move_expiry_to_next_turn(play: Play, id: str, leaving: Collection[str]) -> None:
    """Make conditions counted in rounds that end at this person's turn end at the next one.

    If no one follows them in the order, the conditions end as the next round opens.
    """
    ids = [c.id for c in initiative_order(play.encounter)]
    later = ids[ids.index(id) + 1 :] if id in ids else []
    follower = next((one for one in later if one not in leaving), None)

    def moved(held: Condition) -> Condition:
        if held.until != id or not held.through:
            return held
        return replace(held, until=follower, round=held.round + (follower is None))

    for c in play.encounter.everyone():
        if c.id not in leaving and any(held.until == id for held in c.conditions):
            play.change(c.id, conditions=tuple(map(moved, c.conditions)))


def detach_conditions_from(play: Play, id: str, leaving: Collection[str] = ()) -> None:
    """Move, end or detach the conditions that wait for the turn of someone who is leaving.

    `leaving` are the others who go at the same time.
    """
    _move_expiry_to_next_turn(play, id, {id, *leaving})
    lift_tied_to(play, id)
    for c in play.encounter.everyone():
        if any(held.until == id for held in c.conditions):
            loose = (
                replace(held, until=None) if held.until == id else held for held in c.conditions
            )
            play.change(c.id, conditions=tuple(loose))


def lift_surprise(play: Play) -> None:
    """End everyone's surprise, except where it is set to last until a given round."""

    def ends(held: Condition) -> bool:
        return held.kind == "surprised" and not held.round

    surprised = [
        c for c in play.encounter.everyone() if c.conditions and any(map(ends, c.conditions))
    ]
    for c in surprised:
        play.change(c.id, conditions=tuple(held for held in c.conditions if not ends(held)))
    if surprised:
        play.log("condition_ended", who=surprised, condition=Condition("surprised").term)
