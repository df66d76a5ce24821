"""The folder of the GM's parties: reading and locking it, and finding a fight's party."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from core.commands.people.bringing import Bring
from core.engine.resolving import resolve
from core.model.encounter import Encounter
from core.party import party_members
from core.play.outcomes import Outcome
from saves.campaign import folder, holding, party_file
from saves.campaign.examples import DEMO_PERSON_PREFIX
from saves.campaign.party_bookmark import old_parties
from saves.campaign.party_file import Party
from saves.files import disk
from saves.files.disk import FileProblem
from saves.timeline.history import History


def directory() -> Path:
    return folder.home() / "parties"


def trash_directory() -> Path:
    """Return the folder that deleted parties are moved to."""
    return folder.trash() / "parties"


def settle_pending() -> None:
    """Confirm each pending party write whose step was saved, and discard the others.

    The caller holds the lock.
    """
    for path in party_file.paths_with_pending_write(directory()):
        was_saved = False
        with suppress(FileProblem):
            party = party_file.read(party_file.pending_path(path))
            state = holding.holders_state(party)
            was_saved = state is not None and holding.matches_party_file(party, state)
        if was_saved:
            party_file.confirm_pending(path)
        else:
            with disk.writing(path):
                party_file.pending_path(path).unlink()


@contextmanager
def locked() -> Iterator[None]:
    """Hold the lock shared by all parties, after creating their folder and settling writes."""
    with disk.writing(directory()):
        folder.home().mkdir(parents=True, exist_ok=True)
    with disk.locked(directory()):
        with disk.writing(directory()):
            directory().mkdir(exist_ok=True)
        settle_pending()
        yield


def new_path(party: Party) -> Path:
    """Return a free path for a new party's file, named after its members."""
    return folder.free_path(
        directory(), " ".join(c.sheet.name for c in party_members(party.standing))
    )


def migrate_bookmarked_parties() -> None:
    """Create files for the parties of release 2, once. The caller does not hold the lock."""
    bookmark = folder.read_bookmark("party")
    if bookmark is None or any(directory().glob("*.json")) or trash_directory().exists():
        return
    if found := old_parties(bookmark):
        with locked():
            for party in [] if any(directory().glob("*.json")) else found:
                party_file.write(new_path(party), party)


def is_demo_party(standing: Encounter) -> bool:
    """Return whether at least half of a party are the demo's runners."""
    people = party_members(standing)
    return 2 * sum(c.person.startswith(DEMO_PERSON_PREFIX) for c in people) >= len(people)


class FoundParty(NamedTuple):
    """A fight's party, with its file, and whether that fight is its holder."""

    path: Path
    party: Party
    held: bool


class Parties(NamedTuple):
    """The parties of one folder, by path, and the problems of the files that cannot be read.

    `kept` is sorted by latest fight first, with the demo's party last.
    """

    kept: dict[Path, Party]
    problems: list[FileProblem]

    def of(self, save: Path, state: Encounter) -> FoundParty | None:
        """Return the party that has members in this fight, or None.

        Of several, prefer the one that the fight holds, then the one that was brought to it.
        """
        found = [
            FoundParty(
                path, party, not party.holder.vacant and holding.is_holder(party, save, state)
            )
            for path, party in self.kept.items()
            if holding.has_members(party, state)
        ]
        noted = state.party and state.party.id
        return min(found, key=lambda one: (not one.held, one.party.id != noted), default=None)


def read_all(place: Path) -> Parties:
    """Read the parties of one folder."""
    found, problems = {}, []
    for path in sorted(place.glob("*.json")):
        try:
            found[path] = party_file.read(path)
        except FileProblem as fault:
            problems.append(fault)
    ranked = sorted(found.items(), key=lambda one: (is_demo_party(one[1].standing), -one[1].fought))
    return Parties(dict(ranked), problems)


def load() -> Parties:
    """Read every party, that of release 2 included. The caller does not hold the lock."""
    migrate_bookmarked_parties()
    if party_file.paths_with_pending_write(directory()):
        with suppress(FileProblem), locked():  # a folder that cannot be written is still read
            pass
    return read_all(directory())


def most_recent_party() -> Party | None:
    """Return the party that fought last, or None. The demo's is returned only as a last resort."""
    return next(iter(load().kept.values()), None)


def forget(path: Path) -> None:
    """Move a party's file to the trash. The caller holds the lock."""
    with disk.writing(path):
        trash_directory().mkdir(parents=True, exist_ok=True)
        folder.move_with_companions(path, trash_directory())


def bring_party_command(party: Party, *, clock: bool = False) -> Bring:
    """Build the command that brings a party into a fight and records the party's revision."""
    source = party.whole
    return Bring(source=source, side=source.players or "", clock=clock, party=True, mark=party.mark)


def with_borrowed_party(history: History, path: Path) -> tuple[Encounter, str]:
    """Return a prepared fight with the latest party added, and the title of that party's fight.

    Return the fight unchanged and "" if it has started, already has players, or there is no party
    to add. Nothing is saved.
    """
    here, party = history.state, most_recent_party()
    if here.round or here.place_of or party is None or party.holder.is_at(path):
        return here, ""
    command = bring_party_command(party)
    if any(c.side in (command.side, here.players_side()) for c in here.combatants.values()):
        return here, ""
    outcome = resolve(here, command)
    return (outcome.encounter, party.holder.title) if isinstance(outcome, Outcome) else (here, "")
