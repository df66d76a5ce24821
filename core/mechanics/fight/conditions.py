"""Conditions: prone, surprised, cover, light, and whatever the GM writes."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from core.mechanics.fight.initiative import order, takes_turns
from core.model.combatant import Combatant, in_joining_order
from core.model.conditions import COVER, LIGHT, Condition
from core.model.encounter import Encounter
from core.play.play import Play


def log_condition(play: Play, bearers: Sequence[Combatant], condition: Condition) -> None:
    who, term = bearers[0] if len(bearers) == 1 else bearers, condition.term
    if condition.modifier:
        play.log("condition_modifier", who=who, condition=term, modifier=condition.modifier)
    if condition.against:
        play.log("condition_cover", who=who, condition=term, modifier=condition.against)
    if not (condition.modifier or condition.against):
        play.log("condition", who=who, condition=term)


def _end(condition: Condition) -> tuple[object, ...]:
    return condition.key, condition.until, condition.ends, condition.round


def put_condition(play: Play, c: Combatant, condition: Condition) -> None:
    """It replaces one of the same name and end, and any other cover or light."""
    family = next((kinds for kinds in (COVER, LIGHT) if condition.kind in kinds), ())

    def stays(other: Condition) -> bool:
        rivals = other.kind in family and not (other.timed or condition.timed)
        return _end(other) != _end(condition) and not rivals

    play.change(c.id, conditions=(*filter(stays, c.conditions), condition))


def afflict(play: Play, id: str, condition: Condition) -> None:
    """A condition that a rule imposes. A weaker one does not lift a stronger."""
    c = play.get(id)
    twins = (held for held in c.conditions if _end(held) == _end(condition))
    if not any(abs(held.modifier) > abs(condition.modifier) for held in twins):
        put_condition(play, c, condition)
        if condition in play.get(id).in_force:
            log_condition(play, [c], condition)


def lift(play: Play, id: str, condition: Condition) -> None:
    """If a weaker one of its name is left, that one now counts."""
    before = play.get(id)
    c = play.change(id, conditions=tuple(held for held in before.conditions if held != condition))
    left = next((held for held in c.in_force if held.key == condition.key), None)
    if left is None:
        play.log("condition_ended", who=before, condition=condition.term)
    elif left not in before.in_force and (left.modifier or left.against):
        log_condition(play, [c], left)


def lift_all(play: Play, over: Callable[[Combatant, Condition], object]) -> None:
    if bearers := [c for c in play.combatants.values() if c.conditions]:
        for c in in_joining_order(bearers):
            for condition in c.conditions:
                if over(c, condition):
                    lift(play, c.id, condition)


def has_had_their_turn(now: Encounter, c: Combatant) -> bool:
    under_way = c.id == now.turn or c.id in now.interrupted or c.delayed
    return bool(now.round) and c.turn_round == now.round and not under_way


def _is_owed_a_turn(now: Encounter, c: Combatant, held: Condition) -> bool:
    to_come = now.round < held.through or (
        now.round == held.through and not has_had_their_turn(now, c)
    )
    return bool(now.round) and to_come and takes_turns(now, c)


def _expire(play: Play, due: Callable[[Combatant, Condition], object]) -> None:
    """End the conditions that are due. One that still owes a turn waits for the end of that."""

    def put_off(c: Combatant, held: Condition) -> Condition:
        if held.through and due(c, held) and _is_owed_a_turn(play.encounter, c, held):
            return replace(held, until=c.id, ends="end", round=held.through)
        return held

    for c in [c for c in play.combatants.values() if c.conditions]:
        if (conditions := tuple(put_off(c, held) for held in c.conditions)) != c.conditions:
            play.change(c.id, conditions=conditions)
    lift_all(play, due)


def lift_as_turn_starts(play: Play, taker: Combatant) -> None:
    """End what lasts until this turn, or one that was skipped, or has covered all its turns."""
    now = play.encounter

    def due(c: Combatant, held: Condition) -> bool:
        if c.id == taker.id and 0 < held.through < now.round:
            return True
        if held.until is None or held.ends != "start" or held.round > now.round:
            return False
        mark = play.get(held.until)
        skipped = held.through and not takes_turns(now, mark) and mark.precedence < taker.precedence
        return bool(skipped) or mark.id == taker.id

    _expire(play, due)


def lift_tied_to(play: Play, id: str, moment: Literal["start", "end"] | None = None) -> None:
    """End what lasts until this moment of someone's turn, or until any."""
    now = play.encounter.round
    lift_all(
        play,
        lambda _c, held: held.until == id and moment in (None, held.ends) and held.round <= now,
    )


def lift_as_round_opens(play: Play, passed_over: set[str]) -> None:
    """What waited for the turn of someone who had none would never end."""
    now = play.encounter.round

    def over(_c: Combatant, held: Condition) -> bool:
        if held.until is None:
            return 0 < held.round <= now
        return held.until in passed_over and held.round < now

    _expire(play, over)


def _retie(play: Play, id: str, leaving: Collection[str]) -> None:
    """Tie what is counted in rounds to the turn that follows theirs, or to the next round."""
    ids = [c.id for c in order(play.encounter)]
    later = ids[ids.index(id) + 1 :] if id in ids else []
    follower = next((one for one in later if one not in leaving), None)

    def moved(held: Condition) -> Condition:
        if held.until != id or not held.through:
            return held
        return replace(held, until=follower, round=held.round + (follower is None))

    for c in play.encounter.everyone():
        if c.id not in leaving and any(held.until == id for held in c.conditions):
            play.change(c.id, conditions=tuple(map(moved, c.conditions)))


def untie_from(play: Play, id: str, leaving: Collection[str] = ()) -> None:
    """Free the conditions that wait for the turn of one of those who are `leaving`."""
    _retie(play, id, {id, *leaving})
    lift_tied_to(play, id)
    for c in play.encounter.everyone():
        if any(held.until == id for held in c.conditions):
            loose = (
                replace(held, until=None) if held.until == id else held for held in c.conditions
            )
            play.change(c.id, conditions=tuple(loose))


def lift_surprise(play: Play) -> None:
    def ends(held: Condition) -> bool:
        return held.kind == "surprised" and not held.round

    surprised = [
        c for c in play.encounter.everyone() if c.conditions and any(map(ends, c.conditions))
    ]
    for c in surprised:
        play.change(c.id, conditions=tuple(held for held in c.conditions if not ends(held)))
    if surprised:
        play.log("condition_ended", who=surprised, condition=Condition("surprised").term)
