"""Which save holds a party, and what becomes of a party when a save takes hold or plays on."""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.party import absent, party_in, same_standing, shares_anyone
from saves.campaign.party_file import Holder, Party, place_of
from saves.files.disk import DAMAGE, FileProblem
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import FORMAT


def has_members(party: Party, state: Encounter) -> bool:
    """Tell whether anyone of a party is on an encounter's players' side."""
    return any(shares_anyone(part, state) for part in (party.standing, party.away) if part)


def standing_in(party: Party, state: Encounter) -> Encounter | None:
    """Give how a party stands in a state of its holder, or None if it is not there.

    What the save held before the party was last brought there is an older party, and never counts.
    """
    is_there = state.party == party.holder.brought and has_members(party, state)
    return party_in(state) if is_there else None


def is_at_its_revision(party: Party, state: Encounter) -> bool:
    """Tell whether a state is of the holder's fight, with the party exactly as its file has it."""
    expected = None if party.holder.vacant else party.standing
    return state.seed == party.holder.seed and same_standing(standing_in(party, state), expected)


def holders_state(party: Party) -> Encounter | None:
    """Read the holder's save. None if it is missing or damaged, or another fight has its name."""
    try:
        state = EncounterFile(party.holder.path).history.state
    except FileProblem as fault:
        if fault.kind in DAMAGE:
            return None
        raise
    return state if state.seed == party.holder.seed else None


def is_holder(party: Party, path: Path, state: Encounter) -> bool:
    """Tell whether a save holds a party. Once the holder is gone, its exact likeness does."""
    if not is_at_its_revision(party, state):
        return False
    try:
        return party.holder.place == place_of(path) or holders_state(party) is None
    except FileProblem:  # it is there, though it cannot be read now
        return False


def founded(path: Path, state: Encounter) -> Party:
    """Make a new party of an encounter's players' side."""
    standing = party_in(state)
    assert standing
    return Party(FORMAT, secrets.token_hex(8), 1, Holder.at(path, state), time.time(), standing)


def taken(party: Party, path: Path, state: Encounter, *, keep_absent: bool) -> Party:
    """Give a party to another save, as it stands there.

    The revision always moves, so that no copy of that save can take hold in its turn.
    """
    away = absent(party.whole, state) if keep_absent else None
    return replace(founded(path, state), id=party.id, revision=party.revision + 1, away=away)


def followed(party: Party, path: Path, states: Sequence[Encounter]) -> Party:
    """Give a party once its holder has gone through these states, and is at this path."""
    now = states[-1]
    found = (standing_in(party, state) for state in reversed(states))
    vacant = (latest := next(found)) is None
    standing = latest or next(filter(None, found), party.standing)
    holder = replace(Holder.at(path, now), brought=party.holder.brought, vacant=vacant)
    if same_standing(standing, party.standing):
        return replace(party, holder=holder)
    fought = time.time() if any(state.round for state in states) else party.fought
    return replace(
        party, revision=party.revision + 1, holder=holder, fought=fought, standing=standing
    )
