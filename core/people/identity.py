"""Who is who: one identity for each person, from joining to leaving and from fight to fight.

Commands name people by id, and an id is given again once its bearer has left. So whatever looks
back in the log, or across two encounters, goes by `person`.
"""

from collections.abc import Sequence
from hashlib import blake2b

from msgspec.structs import replace

from core.engine.journal import Entry
from core.engine.play import Play
from core.model.encounter import Combatant, Encounter
from core.model.facts import Who
from core.model.telling import kinds_with


def _made_from(*place: object) -> str:
    return blake2b(repr(place).encode(), digest_size=5).hexdigest()


def new_person(play: Play, *looks: str) -> str:
    """Give a newcomer an identity: the one they had the first time, if the step is replayed.

    Their id, name and side go into it, since a script may give two encounters one seed.
    """
    kept, index, before = play.again.given.people, len(play.people), play.before
    fresh = _made_from(before.seed, before.step, index, *looks)
    play.people.append(kept[index] if index < len(kept) else fresh)
    return play.people[-1]


def person_of(encounter: Encounter, c: Combatant) -> str:
    """Give the identity that someone takes to another encounter, even from format 1 or 2."""
    return c.person or _made_from(encounter.seed, c.id, c.joined)


def with_identities(log: Sequence[Entry]) -> list[Entry]:
    """Tell apart those of formats 1 and 2 who shared an id, by the step at which each left."""
    gone: dict[str, str] = {}

    def identified(who: Who) -> Who:
        return who if who.person or who.id not in gone else replace(who, person=gone[who.id])

    entries = []
    for step in range(len(log), 0, -1):
        entry = log[step - 1]
        for said in entry.events:
            if said.kind in kinds_with("leaves"):
                gone |= {who.id: f"{who.id}\t{step}" for who in said.people() if not who.person}
        if gone:
            events = tuple(said.with_people(identified) for said in entry.events)
            rolls = tuple(replace(roll, who=identified(roll.who)) for roll in entry.rolls)
            entry = replace(entry, events=events, rolls=rolls)
        entries.append(entry)
    return entries[::-1]
