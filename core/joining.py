"""Entering the encounter: ids, joining order, and numbers that are never reused."""

from typing import Any

from core.encounter import Combatant, Encounter, Summoning
from core.integrity import check_room
from core.play import Play
from core.sheet import Sheet


def taken_ids(encounter: Encounter) -> set[str]:
    """Ids in use, or promised to spirits on their way."""
    goals = (c.work.goal for c in encounter.combatants.values() if c.work)
    return {*encounter.combatants, *(goal.id for goal in goals if isinstance(goal, Summoning))}


def next_number(play: Play, name: str) -> int:
    number = play.encounter.numbers.get(name, 0) + 1
    play.set(numbers=play.encounter.numbers | {name: number})
    return number


def next_joined(play: Play) -> int:
    check_room(len(play.combatants) + 1)
    play.set(joined=play.encounter.joined + 1)
    return play.encounter.joined


def join(play: Play, id: str, side: str, sheet: Sheet, **state: Any) -> Combatant:
    return play.put(Combatant(id, side, sheet, next_joined(play), **state))
