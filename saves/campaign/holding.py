"""Which save holds a party, and how the party changes with that save or with a new holder.

A party's holder is the one save whose steps change it.
"""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.party import absent_members, extract_party, is_same_party_state, shares_a_member
from saves.campaign.party_file import Holder, Party
from saves.files.disk import DAMAGED_FILE_KINDS, FileProblem
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import FORMAT


def has_members(party: Party, state: Encounter) -> bool:
    """Return whether any member of a party is on an encounter's players' side.

    In a party's place, whoever is on that side is a member, of that party and of no other.
    """
    if state.place_of:
        return state.place_of == party.id and extract_party(state) is not None
    return any(shares_a_member(part, state) for part in (party.standing, party.away) if part)


def standing_in(party: Party, state: Encounter) -> Encounter | None:
    """Return the party as it is in a state of its holder, or None if it is not there.

    A state from before the party was last brought there has an older party, and never counts.
    """
    is_there = state.party == party.holder.brought and has_members(party, state)
    return extract_party(state) if is_there else None


def matches_party_file(party: Party, state: Encounter) -> bool:
    """Return whether a state is of the holder's fight, with the party just as its file has it."""
    expected = None if party.holder.vacant else party.standing
    return state.seed == party.holder.seed and is_same_party_state(
        standing_in(party, state), expected
    )


def holders_state(party: Party) -> Encounter | None:
    """Return the state in the holder's save, or None if it is missing, damaged or another fight."""
    try:
        state = EncounterFile(party.holder.path).history.state
    except FileProblem as fault:
        if fault.kind in DAMAGED_FILE_KINDS:
            return None
        raise
    return state if state.seed == party.holder.seed else None


def is_holder(party: Party, path: Path, state: Encounter) -> bool:
    """Return whether a save holds a party. If the holder is gone, a matching copy of it does."""
    if not matches_party_file(party, state):
        return False
    try:
        return party.holder.is_at(path) or holders_state(party) is None
    except FileProblem:  # it is there, though it cannot be read now
        return False


def new_party_id() -> str:
    return secrets.token_hex(8)


def found_new_party(path: Path, state: Encounter) -> Party:
    """Return a new party made of an encounter's players' side, held by the save at `path`."""
    standing = extract_party(state)
    assert standing
    id = state.place_of or new_party_id()
    return Party(FORMAT, id, 1, Holder.at(path, state), time.time(), standing)


def with_new_holder(party: Party, path: Path, state: Encounter, *, keep_absent: bool) -> Party:
    """Return the party as it is in another save, with that save as its holder.

    The revision always goes up, so that no copy of that save can also become the holder.
    """
    away = absent_members(party.whole, state) if keep_absent else None
    return replace(
        found_new_party(path, state), id=party.id, revision=party.revision + 1, away=away
    )


def updated_from_holder(party: Party, path: Path, states: Sequence[Encounter]) -> Party:
    """Return the party after its holder, now at `path`, has gone through these states."""
    now = states[-1]
    found = (standing_in(party, state) for state in reversed(states))
    vacant = (latest := next(found)) is None
    standing = latest or next(filter(None, found), party.standing)
    holder = replace(Holder.at(path, now), brought=party.holder.brought, vacant=vacant)
    if is_same_party_state(standing, party.standing):
        return replace(party, holder=holder)
    fought = time.time() if any(s.round or s.place_of for s in states) else party.fought
    party = replace(party, revision=party.revision + 1, holder=holder, fought=fought)
    is_being_prepared = not (vacant or any(s.round or s.ended or s.place_of for s in states))
    away = absent_members(party.whole, now) if is_being_prepared else party.away
    return replace(party, standing=standing, away=away)
