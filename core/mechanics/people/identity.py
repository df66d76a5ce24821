"""Giving each person one lasting identity, within a fight and from fight to fight.

Commands name people by id, and an id can be reused once its bearer has left. So whatever looks back
in the log, or across two encounters, goes by `person`.
"""

from collections.abc import Sequence
from hashlib import blake2b

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Who
from core.model.telling import kinds_with_role
from core.play.journal import Entry
from core.play.play import Play

_NEWCOMER_ROLES = "combatant:", "spirit", "brought:"  # prefixes of roles in `play.new_id`


def _hash_identity(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=5).hexdigest()


def _replays_format_2(play: Play) -> bool:
    """Return whether this replays a step from save format 2, which had no identities."""
    given = play.again.given
    return not given.people and any(role.startswith(_NEWCOMER_ROLES) for role in given.ids)


def record_identity(play: Play, person: str) -> str:
    """Record and return a newcomer's identity, or return "" when replaying a step of format 2."""
    if _replays_format_2(play):
        return ""
    play.people.append(person)
    return person


def _identities_in_use(play: Play) -> list[str]:
    """Return the identity (`person`) of every combatant and icon in the encounter."""
    icons = play.encounter.icons.values()
    return [c.person for c in play.combatants.values()] + [icon.person for icon in icons]


def new_person(play: Play, *looks: str) -> str:
    """Record and return a newcomer's identity: in a replay, the same as the first time.

    `looks` are their id, name and side. They are hashed in, since two encounters may share a seed.
    """
    kept, index, before = play.again.given.people, len(play.people), play.before
    if index >= len(kept) or kept[index] in looks:  # a copy needs its own identity
        return record_identity(play, _hash_identity(before.seed, before.step, index, *looks))
    was_brought_in = kept[index] in _identities_in_use(play)  # by an amendment, before this step
    return record_identity(play, _hash_identity(kept[index]) if was_brought_in else kept[index])


def person_of(encounter: Encounter, c: Combatant) -> str:
    """Return someone's identity, deriving one if their save, of format 1 or 2, has none."""
    return c.person or _hash_identity(encounter.seed, c.id)


def with_identities(log: Sequence[Entry]) -> list[Entry]:
    """Return a log in which each person has one identity throughout.

    Someone brought in to replace a combatant takes over that one's past. People of formats 1 and 2
    who shared an id are told apart by the step at which each left.
    """
    gone: dict[str, str] = {}
    brought: dict[str, str] = {}

    def identified(who: Who) -> Who:
        person = brought.get(who.id, who.person) or gone.get(who.id, "")
        return who if person == who.person else replace(who, person=person)

    entries = []
    for step in range(len(log), 0, -1):
        entry = log[step - 1]
        for event in reversed(entry.events):
            for who in event.people() if event.kind in kinds_with_role("leaves") else ():
                gone[who.id] = f"{who.id}\t{step}"
                brought.pop(who.id, None)
            for who in event.people() if event.kind == "brought" else ():
                brought.setdefault(who.id, who.person)
        if gone or brought:
            events = tuple(event.with_people(identified) for event in entry.events)
            rolls = tuple(replace(roll, who=identified(roll.who)) for roll in entry.rolls)
            sight = replace(
                entry.sight,
                shown=tuple(map(identified, entry.sight.shown)),
                gone=tuple(map(identified, entry.sight.gone)),
            )
            entry = replace(entry, events=events, rolls=rolls, sight=sight)
        entries.append(entry)
    return entries[::-1]
