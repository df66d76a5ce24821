"""Adding a combatant to the encounter: ids, joining order, and numbers for namesakes."""

from typing import Unpack

from msgspec.structs import replace

from core.mechanics.integrity import check_combatant_limit
from core.mechanics.people.identity import new_person
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.magic import Summoning
from core.model.names import normalize_accents
from core.model.sheet import Sheet
from core.play.changes import CombatantStateChanges
from core.play.play import Play


def taken_ids(encounter: Encounter) -> set[str]:
    """Return the ids in use, and those reserved for spirits that are being summoned."""
    goals = (c.work.goal for c in encounter.combatants.values() if c.work)
    coming = (goal.id for goal in goals if isinstance(goal, Summoning))
    return {*encounter.combatants, *encounter.icons, *coming}


def take_next_number(play: Play, name: str) -> int:
    """Advance the counter that numbers those of this name, and return its value."""
    number = play.encounter.numbers.get(name, 0) + 1
    play.set(numbers=play.encounter.numbers | {name: number})
    return number


def assign_member_number(play: Play, name: str, index: int, *, numbered: bool) -> int:
    """Assign and return the number of the newcomer at `index` in a group, or 0 for none.

    A replayed step gives the same number as it did the first time.
    """
    role, last = f"{index}:{name}", play.encounter.numbers.get(name, 0)
    number = play.again.given.numbers.get(role, 0)
    if numbered and not number:
        number = max(last, play.again.numbers.get(name, 0)) + 1
    if number:
        play.numbers[role] = number
        play.set(numbers=play.encounter.numbers | {name: max(last, number)})
    return number


def numbering_key(c: Combatant) -> str:
    """Return the key under which namesakes are numbered: the name, or a spirit's type and Force.

    No name can hold a tab, so the two kinds of key cannot clash.
    """
    return c.sheet.name or (f"{c.spirit.type}\t{c.spirit.force}" if c.spirit else "")


def comparable_name(c: Combatant) -> str:
    """Return the name and number, normalized so that two that read the same are equal."""
    return normalize_accents(f"{numbering_key(c)} {c.number}" if c.number else numbering_key(c))


def with_unique_name(play: Play, c: Combatant) -> Combatant:
    """Return a renamed combatant, numbered if the name is that of someone else or of a group."""
    others = [other for other in play.combatants.values() if other.id != c.id]
    name, labels = numbering_key(c), set(map(comparable_name, others))
    c = replace(c, number=0)
    if comparable_name(c) not in labels and name not in map(numbering_key, others):
        return c
    if name not in play.encounter.numbers:
        take_next_number(play, name)  # the first keeps their plain name, and counts as 1
    c = replace(c, number=assign_member_number(play, name, 0, numbered=True))
    while comparable_name(c) in labels:
        c = replace(c, number=take_next_number(play, name))
    return c


def take_joining_rank(play: Play) -> int:
    """Return the next position in the joining order, or refuse if the encounter is full."""
    check_combatant_limit(len(play.combatants) + 1)
    play.set(joined=play.encounter.joined + 1)
    return play.encounter.joined


def with_ambient_light(play: Play, c: Combatant) -> Combatant:
    """Return a newcomer with the light condition that was set for everyone, if any."""
    light = play.encounter.light
    return replace(c, conditions=(*c.conditions, light)) if light and not c.ic else c


def add_combatant(
    play: Play,
    id: str,
    side: str,
    sheet: Sheet,
    person: str | None = None,
    **state: Unpack[CombatantStateChanges],
) -> Combatant:
    """Add a new combatant to the encounter, and return them.

    `person` is the identity that a spirit was given when its summoning began.
    """
    if person is None or (person and any(c.person == person for c in play.combatants.values())):
        person = new_person(play, id, sheet.name, side)
    c = Combatant(
        id, side, sheet, take_joining_rank(play), person=person, given="unchanged", **state
    )
    if sheet.web and sheet.web.karma:
        c = replace(c, karma=sheet.web.karma)
    return play.put(with_ambient_light(play, c))
