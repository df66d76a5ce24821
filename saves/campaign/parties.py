"""The GM's parties: the folder that keeps them, and which of them a fight has."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from core.commands.people.bringing import Bring
from core.engine.resolving import resolve
from core.model.encounter import Encounter
from core.party import members
from core.play.outcomes import Outcome
from saves.campaign import folder, holding, party_file
from saves.campaign.examples import EXAMPLE
from saves.campaign.party_bookmark import old_parties
from saves.campaign.party_file import Party
from saves.files import disk
from saves.files.disk import FileProblem
from saves.timeline.history import History


def directory() -> Path:
    return folder.home() / "parties"


def forgotten() -> Path:
    return folder.trash() / "parties"


def settle_pending() -> None:
    """Finish each write that was cut short, if its step was saved. The caller holds the lock."""
    for path in party_file.with_one_pending(directory()):
        was_saved = False
        with suppress(FileProblem):
            party = party_file.read(party_file.pending(path))
            state = holding.holders_state(party)
            was_saved = state is not None and holding.is_at_its_revision(party, state)
        if was_saved:
            party_file.confirm_pending(path)
        else:
            with disk.writing(path):
                party_file.pending(path).unlink()


@contextmanager
def locked() -> Iterator[None]:
    """Hold the one lock of all parties, with their folder made and no write left half done."""
    with disk.writing(directory()):
        folder.home().mkdir(parents=True, exist_ok=True)
    with disk.locked(directory()):
        with disk.writing(directory()):
            directory().mkdir(exist_ok=True)
        settle_pending()
        yield


def new_path(party: Party) -> Path:
    """Name a new party's file after its members."""
    return folder.free_path(directory(), " ".join(c.sheet.name for c in members(party.standing)))


def keep_the_bookmarked() -> None:
    """Give files to the parties of release 2. The caller does not hold the lock."""
    bookmark = folder.marked("party")
    if bookmark is None or any(directory().glob("*.json")) or forgotten().exists():
        return
    if found := old_parties(bookmark):
        with locked():
            for party in [] if any(directory().glob("*.json")) else found:
                party_file.write(new_path(party), party)


def is_the_example(standing: Encounter) -> bool:
    """Tell whether half of a party or more are the demo's runners."""
    people = members(standing)
    return 2 * sum(c.person.startswith(EXAMPLE) for c in people) >= len(people)


class Found(NamedTuple):
    """The party that a fight has, with its file, and whether that fight holds it."""

    path: Path
    party: Party
    held: bool


class Parties(NamedTuple):
    """`kept` has the last to fight first, and the demo's last. The others cannot be read."""

    kept: dict[Path, Party]
    problems: list[FileProblem]

    def of(self, save: Path, state: Encounter) -> Found | None:
        """Find a fight's party: the one that it holds, or else brought, or else has members of."""
        found = [
            Found(path, party, not party.holder.vacant and holding.is_holder(party, save, state))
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
    ranked = sorted(
        found.items(), key=lambda one: (is_the_example(one[1].standing), -one[1].fought)
    )
    return Parties(dict(ranked), problems)


def load() -> Parties:
    """Read every party, that of release 2 included. The caller does not hold the lock."""
    keep_the_bookmarked()
    if party_file.with_one_pending(directory()):
        with suppress(FileProblem), locked():  # a folder that cannot be written is still read
            pass
    return read_all(directory())


def first() -> Party | None:
    return next(iter(load().kept.values()), None)


def forget(path: Path) -> None:
    """Move a party's file to the trash. The caller holds the lock."""
    with disk.writing(path):
        forgotten().mkdir(parents=True, exist_ok=True)
        folder.move_with_companions(path, forgotten())


def bring(party: Party, *, clock: bool = False) -> Bring:
    """Make the command that brings a party, and notes its revision."""
    source = party.whole
    return Bring(source=source, side=source.players or "", clock=clock, party=True, mark=party.mark)


def with_the_party(history: History, path: Path) -> tuple[Encounter, str]:
    """Lend the first party to a prepared fight that it has not come to. Says where it is from."""
    here, party = history.state, first()
    if here.round or party is None or party.holder.place == party_file.place_of(path):
        return here, ""
    command = bring(party)
    if any(c.side in (command.side, here.players_side()) for c in here.combatants.values()):
        return here, ""
    outcome = resolve(here, command)
    return (outcome.encounter, party.holder.title) if isinstance(outcome, Outcome) else (here, "")
