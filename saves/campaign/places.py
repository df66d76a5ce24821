"""A party's place: the encounter with no turn order in which it lives between fights."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.commands.people.bringing import Bring
from core.model.encounter import Encounter
from core.model.names import as_name
from core.party import party_members
from saves.campaign import folder, holding, parties
from saves.campaign.folder import ListedEncounter
from saves.campaign.party_file import Party
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry


def _create(name: str, party_id: str, side: str, like: Encounter | None = None) -> EncounterFile:
    """Save an empty place for a party, with the house rules and the daylight of another fight."""
    blank, like = folder.blank_history(name).state, like or Encounter()
    state = replace(blank, house=like.house, sunrise=like.sunrise, sunset=like.sunset)
    return folder.create(History(replace(state, place_of=party_id, players=side)))


def create_for_a_new_party(name: str, side: str) -> EncounterFile:
    """Save the place of a party that has no member yet. Its first member founds it."""
    return _create(name, holding.new_party_id(), side)


def default_name(party: Party) -> str:
    """Return the name of a party that the GM has not named: those of its members."""
    return as_name(", ".join(c.sheet.name for c in party_members(party.whole)))


def listed_places() -> dict[str, ListedEncounter]:
    """Return each party's place by its id. Of several copies, it is the one saved last."""
    listed = reversed(folder.encounter_listing(folder.encounters()))
    return {one.place_of: one for one in listed if one.place_of}


def open_place(party: Party) -> EncounterFile:
    """Open a party's place, making an empty one if it has none."""
    holder = None
    with suppress(FileProblem):
        holder = holding.holders_state(party)
    if holder and holder.place_of == party.id:
        return EncounterFile(party.holder.path)
    if listed := listed_places().get(party.id):
        return EncounterFile(listed.path)
    return _create(default_name(party), party.id, party.standing.players or "", holder)


def _party_row(path: Path, party: Party, place: ListedEncounter | None) -> ListedEncounter:
    """Return a party's row in the list: its place, or else its own file, with its members now."""
    members = len(party_members(party.whole))
    row = place or ListedEncounter(path, default_name(party), saved=int(party.fought * 1e9))
    sides = ((party.standing.players or "", members),)
    return row._replace(stage="between_fights", place_of=party.id, combatants=members, sides=sides)


def listing_with_parties() -> list[ListedEncounter]:
    """List the save that was opened last, then the parties, then the other encounters.

    Those of one file of notes stay together, and in its order.
    """
    last = folder.last_opened()
    rows = {one.path: one for one in folder.encounter_listing(folder.encounters(), last)}
    for path, party in parties.load().kept.items():
        place = next((one for one in rows.values() if one.place_of == party.id), None)
        row = _party_row(path, party, place)
        rows[row.path] = row
    first = last or next(iter(rows), None)
    by_rank = sorted(rows.values(), key=lambda one: (one.path != first, not one.place_of))
    return folder.in_order_of_notes(by_rank)


def open_listed(row: ListedEncounter) -> EncounterFile:
    """Open the save of a row of the list. For a party that has no place yet, one is made."""
    party = parties.load().kept.get(row.path)
    return open_place(party) if party else EncounterFile(row.path)


def party_of(state: Encounter) -> Party | None:
    """Return the party whose place this is, or None if it is no place or the party has no file."""
    kept = parties.load().kept.values() if state.place_of else ()
    return next((party for party in kept if party.id == state.place_of), None)


def homecoming(path: Path, state: Encounter) -> Bring | None:
    """Return the command that brings a party back to its place, or None if it is there.

    A place that holds the party but was edited by hand is left as it is.
    """
    party = party_of(state)
    if party is None or state.party == party.mark or holding.is_holder(party, path, state):
        return None
    if party.holder.path.resolve() == path.resolve() and not party.holder.vacant:
        return None
    command = parties.bring_party_command(party, clock=True)
    return replace(command, source=replace(command.source, name=party.holder.title))


def has_just_come_home(history: History) -> bool:
    """Return whether the last step of a party's place is its return from a fight."""
    last = read_entry(history.log[-1]).events if history.state.place_of and history.log else ()
    return any(event.kind == "returned" for event in last)


def move_to_trash(place: Path, party_id: str) -> None:
    """Move a party's place to the trash, and its own file too unless it has another place."""
    folder.move(place, folder.trash())
    if party_id not in listed_places():
        with parties.locked():
            for path, party in parties.read_all(parties.directory()).kept.items():
                if party.id == party_id:
                    parties.forget(path)


def restore_party(party_id: str) -> None:
    """Take a party's file back out of the trash, if it is there."""
    with parties.locked():
        if any(one.id == party_id for one in parties.read_all(parties.directory()).kept.values()):
            return
        for path, party in parties.read_all(parties.trash_directory()).kept.items():
            if party.id == party_id:
                with disk.writing(path):
                    folder.move_with_companions(path, parties.directory())
                return
