"""Conditions: prone, surprised, cover, light, and whatever the GM writes."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from core.engine.play import Command, Play, refuse
from core.fight.initiative import order, takes_turns
from core.model.encounter import (
    COVER,
    LIGHT,
    Combatant,
    Condition,
    ConditionKind,
    Encounter,
    in_joining_order,
)
from core.model.limits import Count, Name, Signed

GOOD_LIGHT = "good_light"  # not a condition: giving it lifts dim light and darkness
NAMED: tuple[ConditionKind, ...] = ("prone", "surprised", "suppressed", *COVER, *LIGHT)


def _tell(play: Play, bearers: Sequence[Combatant], condition: Condition) -> None:
    who, term = bearers[0] if len(bearers) == 1 else bearers, condition.term
    if condition.modifier:
        play.log("condition_modifier", who=who, condition=term, modifier=condition.modifier)
    if condition.against:
        play.log("condition_cover", who=who, condition=term, modifier=condition.against)
    if not (condition.modifier or condition.against):
        play.log("condition", who=who, condition=term)


def _end(condition: Condition) -> tuple[object, ...]:
    return condition.key, condition.until, condition.ends, condition.round


def _bear(play: Play, c: Combatant, condition: Condition) -> None:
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
        _bear(play, c, condition)
        if condition in play.get(id).in_force:
            _tell(play, [c], condition)


def lift(play: Play, id: str, condition: Condition) -> None:
    """If a weaker one of its name is left, that one now counts."""
    before = play.get(id)
    c = play.change(id, conditions=tuple(held for held in before.conditions if held != condition))
    left = next((held for held in c.in_force if held.key == condition.key), None)
    if left is None:
        play.log("condition_ended", who=before, condition=condition.term)
    elif left not in before.in_force and (left.modifier or left.against):
        _tell(play, [c], left)


def lift_all(play: Play, over: Callable[[Combatant, Condition], object]) -> None:
    if bearers := [c for c in play.combatants.values() if c.conditions]:
        for c in in_joining_order(bearers):
            for condition in c.conditions:
                if over(c, condition):
                    lift(play, c.id, condition)


def _has_played(now: Encounter, c: Combatant) -> bool:
    under_way = c.id == now.turn or c.id in now.interrupted or c.delayed
    return bool(now.round) and c.turn_round == now.round and not under_way


def _is_owed_a_turn(now: Encounter, c: Combatant, held: Condition) -> bool:
    to_come = now.round < held.through or (now.round == held.through and not _has_played(now, c))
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


class Afflict(Command, frozen=True, kw_only=True, tag="condition"):
    """Give a condition: `prone`, `surprised`, `suppressed`, a cover, a light, or any text.

    The covers are `light_cover` and `heavy_cover`, and the lights `dim_light`, `darkness` and
    `good_light`. It lasts `until` a turn, for so many `rounds`, to the end of each bearer's
    `next_turn`, or else until lifted. A light given to `everyone` is also that of newcomers.
    The players see a text only if it is `known`.
    """

    targets: tuple[Name, ...] = ()
    name: Name
    modifier: Signed = 0
    until: Name | None = None
    ends: Literal["start", "end"] = "start"
    against: Signed = 0
    rounds: Count = 0
    next_turn: bool = False
    everyone: bool = False
    known: bool = False

    def _condition(self, play: Play) -> Condition:
        kind: ConditionKind = next((one for one in NAMED if one == self.name), "custom")
        condition = Condition(
            kind,
            self.name if kind == "custom" else "",
            self.modifier or LIGHT.get(kind, 0),
            play.get(self.until).id if self.until else None,
            self.ends,
            self.against or COVER.get(kind, 0),
            known=self.known,
        )
        if not self.rounds:
            return condition
        now = play.encounter
        return replace(
            condition, until=now.turn, ends="start", round=max(1, now.round) + self.rounds
        )

    def _for(self, play: Play, c: Combatant, condition: Condition) -> Condition:
        now = play.encounter
        if self.rounds:
            return replace(condition, through=condition.round - (not _has_played(now, c)))
        if not self.next_turn:
            return condition
        under_way = c.id == now.turn or c.id in now.interrupted
        return replace(condition, until=c.id, ends="end", round=now.round + 1 if under_way else 0)

    def apply(self, play: Play) -> None:
        if self.everyone:
            bearers = [c for c in play.encounter.everyone() if not c.ic]
        else:
            bearers = play.get_all(self.targets)
        if not bearers:
            refuse("no_target")
        if bool(self.until) + bool(self.rounds) + self.next_turn > 1:
            refuse("two_ends")
        if self.name == GOOD_LIGHT:
            self._light_up(play, bearers)
            return
        condition = self._condition(play)
        for c in bearers:
            _bear(play, c, self._for(play, c, condition))
        if self.everyone and condition.kind in LIGHT and not (condition.timed or self.next_turn):
            play.set(light=condition)
        _tell(play, bearers, condition)
        if self.rounds:
            play.log("lasts_rounds", rounds=self.rounds)
        elif self.next_turn:
            play.log("lasts_next_turn")

    def _light_up(self, play: Play, bearers: Sequence[Combatant]) -> None:
        for c in bearers:
            play.change(c.id, conditions=tuple(h for h in c.conditions if h.kind not in LIGHT))
        if self.everyone:
            play.set(light=None)
        play.log("light_back", who=bearers)


class Lift(Command, frozen=True, kw_only=True, tag="lift"):
    """End the conditions of this name."""

    target: Name
    name: Name

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        ended = [held for held in c.conditions if held.key == self.name.casefold()]
        if not ended:
            refuse("no_such_condition", who=c, name=self.name)
        play.change(c.id, conditions=tuple(held for held in c.conditions if held not in ended))
        play.log("condition_ended", who=c, condition=ended[0].term)
