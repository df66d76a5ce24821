"""Entering the encounter: ids, joining order, and numbers that are never reused."""

from typing import Unpack

from msgspec.structs import replace

from core.mechanics.integrity import check_room
from core.mechanics.people.identity import new_person
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.magic import Summoning
from core.model.names import composed
from core.model.sheet import Sheet
from core.play.changes import Standing
from core.play.play import Play


def taken_ids(encounter: Encounter) -> set[str]:
    """Ids in use, or promised to spirits on their way."""
    goals = (c.work.goal for c in encounter.combatants.values() if c.work)
    coming = (goal.id for goal in goals if isinstance(goal, Summoning))
    return {*encounter.combatants, *encounter.icons, *coming}


def next_number(play: Play, name: str) -> int:
    number = play.encounter.numbers.get(name, 0) + 1
    play.set(numbers=play.encounter.numbers | {name: number})
    return number


def member_number(play: Play, name: str, index: int, *, numbered: bool) -> int:
    """The number of one of those added together: the one they had the first time, if any."""
    role, last = f"{index}:{name}", play.encounter.numbers.get(name, 0)
    number = play.again.given.numbers.get(role, 0)
    if numbered and not number:
        number = max(last, play.again.numbers.get(name, 0)) + 1
    if number:
        play.numbers[role] = number
        play.set(numbers=play.encounter.numbers | {name: max(last, number)})
    return number


def series(c: Combatant) -> str:
    """The key under which look-alikes are numbered. No name can hold a tab."""
    return c.sheet.name or (f"{c.spirit.type}\t{c.spirit.force}" if c.spirit else "")


def label(c: Combatant) -> str:
    """The same for two rows whose names read the same."""
    return composed(f"{series(c)} {c.number}" if c.number else series(c))


def told_apart(play: Play, c: Combatant) -> Combatant:
    """With a number, if their name has changed to that of someone else, or of a group."""
    others = [other for other in play.combatants.values() if other.id != c.id]
    name, labels = series(c), set(map(label, others))
    c = replace(c, number=0)
    if label(c) not in labels and name not in map(series, others):
        return c
    if name not in play.encounter.numbers:
        next_number(play, name)  # the first keeps their plain name, and counts as 1
    c = replace(c, number=member_number(play, name, 0, numbered=True))
    while label(c) in labels:
        c = replace(c, number=next_number(play, name))
    return c


def next_joined(play: Play) -> int:
    check_room(len(play.combatants) + 1)
    play.set(joined=play.encounter.joined + 1)
    return play.encounter.joined


def in_this_light(play: Play, c: Combatant) -> Combatant:
    """A newcomer stands in the light that was set for everyone."""
    light = play.encounter.light
    return replace(c, conditions=(*c.conditions, light)) if light and not c.ic else c


def join(
    play: Play,
    id: str,
    side: str,
    sheet: Sheet,
    person: str | None = None,
    **state: Unpack[Standing],
) -> Combatant:
    """Put someone new in play. `person` is the identity that a spirit got as it was summoned."""
    if person is None or (person and any(c.person == person for c in play.combatants.values())):
        person = new_person(play, id, sheet.name, side)
    c = Combatant(id, side, sheet, next_joined(play), person=person, given="unchanged", **state)
    if sheet.web and sheet.web.karma:
        c = replace(c, karma=sheet.web.karma)
    return play.put(in_this_light(play, c))
