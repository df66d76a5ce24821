"""Who is who: one identity for each person, from joining to leaving and from fight to fight.

Commands name people by id, and an id is given again once its bearer has left. So whatever looks
back in the log, or across two encounters, goes by `person`.
"""

from collections.abc import Sequence
from hashlib import blake2b

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Who
from core.model.telling import kinds_with
from core.play.journal import Entry
from core.play.play import Play

_NEWCOMERS = "combatant:", "spirit", "brought:"  # the roles of their ids


def _made_from(*place: object) -> str:
    return blake2b(repr(place).encode(), digest_size=5).hexdigest()


def _replays_format_2(play: Play) -> bool:
    given = play.again.given
    return not given.people and any(role.startswith(_NEWCOMERS) for role in given.ids)


def admit(play: Play, person: str) -> str:
    """Note a newcomer's identity. A replayed step of format 2 gives none, as it did then."""
    if _replays_format_2(play):
        return ""
    play.people.append(person)
    return person


def _people_here(play: Play) -> list[str]:
    icons = play.encounter.icons.values()
    return [c.person for c in play.combatants.values()] + [icon.person for icon in icons]


def new_person(play: Play, *looks: str) -> str:
    """Give a newcomer an identity: the one they had the first time, if the step is replayed.

    Their id, name and side go into it, since a script may give two encounters one seed.
    """
    kept, index, before = play.again.given.people, len(play.people), play.before
    if index >= len(kept) or kept[index] in looks:  # a copy is never its own model
        return admit(play, _made_from(before.seed, before.step, index, *looks))
    was_brought_in = kept[index] in _people_here(play)  # by an amendment, before this step
    return admit(play, _made_from(kept[index]) if was_brought_in else kept[index])


def person_of(encounter: Encounter, c: Combatant) -> str:
    """Give the identity that someone takes to another encounter, even from format 1 or 2."""
    return c.person or _made_from(encounter.seed, c.id)


def with_identities(log: Sequence[Entry]) -> list[Entry]:
    """Give each person one identity all through a log.

    Someone who is brought in over a row takes that row's past. Those of formats 1 and 2 who shared
    an id are told apart by the step at which each left.
    """
    gone: dict[str, str] = {}
    brought: dict[str, str] = {}

    def identified(who: Who) -> Who:
        person = brought.get(who.id, who.person) or gone.get(who.id, "")
        return who if person == who.person else replace(who, person=person)

    entries = []
    for step in range(len(log), 0, -1):
        entry = log[step - 1]
        for said in reversed(entry.events):
            for who in said.people() if said.kind in kinds_with("leaves") else ():
                gone[who.id] = f"{who.id}\t{step}"
                brought.pop(who.id, None)
            for who in said.people() if said.kind == "brought" else ():
                brought.setdefault(who.id, who.person)
        if gone or brought:
            events = tuple(said.with_people(identified) for said in entry.events)
            rolls = tuple(replace(roll, who=identified(roll.who)) for roll in entry.rolls)
            sight = replace(
                entry.sight,
                shown=tuple(map(identified, entry.sight.shown)),
                gone=tuple(map(identified, entry.sight.gone)),
            )
            entry = replace(entry, events=events, rolls=rolls, sight=sight)
        entries.append(entry)
    return entries[::-1]
