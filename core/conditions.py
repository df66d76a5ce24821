"""Conditions: prone, surprised, and whatever the GM writes."""

from collections.abc import Sequence
from typing import Literal

from core.encounter import Combatant, Condition
from core.limits import Name, Signed
from core.play import Command, Play, refuse


def _tell(play: Play, bearers: Sequence[Combatant], condition: Condition) -> None:
    who = bearers[0] if len(bearers) == 1 else bearers
    if condition.modifier:
        play.log(
            "condition_modifier", who=who, condition=condition.term, modifier=condition.modifier
        )
    else:
        play.log("condition", who=who, condition=condition.term)


def _bear(play: Play, c: Combatant, condition: Condition) -> None:
    """A condition replaces one of the same name."""
    others = tuple(other for other in c.conditions if other.name != condition.name)
    play.change(c.id, conditions=(*others, condition))


def afflict(play: Play, id: str, condition: Condition) -> None:
    """A condition that a rule imposes. A weaker one does not lift a stronger."""
    c = play.get(id)
    same = (held for held in c.conditions if held.kind == condition.kind)
    if not any(abs(held.modifier) > abs(condition.modifier) for held in same):
        _bear(play, c, condition)
        _tell(play, [c], condition)


def lift(play: Play, id: str, condition: Condition) -> None:
    c = play.get(id)
    play.change(id, conditions=tuple(other for other in c.conditions if other != condition))
    play.log("condition_ended", who=c, condition=condition.term)


def lift_tied_to(play: Play, id: str, moment: Literal["start", "end"] | None = None) -> None:
    """End what lasts until this moment of someone's turn, or until any."""
    for c in play.encounter.everyone():
        for condition in c.conditions:
            if condition.until == id and moment in (None, condition.ends):
                lift(play, c.id, condition)


def lift_surprise(play: Play) -> None:
    surprised = [c for c in play.encounter.everyone() if c.has("surprised")]
    for c in surprised:
        play.change(c.id, conditions=tuple(one for one in c.conditions if one.kind != "surprised"))
    if surprised:
        play.log("condition_ended", who=surprised, condition=Condition("surprised").term)


class Afflict(Command, frozen=True, kw_only=True, tag="condition"):
    """Give a condition: `prone`, `surprised`, or any text."""

    targets: tuple[Name, ...]
    name: Name
    modifier: Signed = 0
    until: Name | None = None
    ends: Literal["start", "end"] = "start"

    def apply(self, play: Play) -> None:
        if not self.targets:
            refuse("no_target")
        until = play.get(self.until).id if self.until else None
        match self.name:
            case "prone" | "surprised" as kind:
                condition = Condition(kind, "", self.modifier, until, self.ends)
            case text:
                condition = Condition("custom", text, self.modifier, until, self.ends)
        bearers = play.get_all(self.targets)
        for c in bearers:
            _bear(play, c, condition)
        _tell(play, bearers, condition)


class Lift(Command, frozen=True, kw_only=True, tag="lift"):
    """End a condition."""

    target: Name
    name: Name

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        condition = next((held for held in c.conditions if held.name == self.name), None)
        if condition is None:
            refuse("no_such_condition", who=c, name=self.name)
        lift(play, c.id, condition)
