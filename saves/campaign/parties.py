"""The GM's parties: which there are, and how each stood when it last fought."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.commands import resolve
from core.engine.play import Outcome
from core.fight.aftermath import Bring
from core.model.encounter import Encounter
from core.people.party import members, party_in, shares_anyone
from saves.campaign import folder, party_file
from saves.campaign.examples import EXAMPLE
from saves.campaign.party_file import FightMark, Party, Stay
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import FORMAT
from saves.timeline.history import History
from saves.timeline.stages import stage


def directory() -> Path:
    return folder.home() / "parties"


def _forgotten() -> Path:
    return folder.trash() / "parties"


@contextmanager
def locked() -> Iterator[None]:
    """Hold the one lock of all parties, with their folder made."""
    with disk.writing(directory()):
        folder.home().mkdir(parents=True, exist_ok=True)
    with disk.locked(directory()):
        with disk.writing(directory()):
            directory().mkdir(exist_ok=True)
        yield


def add(party: Party) -> None:
    """Write a new party, in a file named after its members. The caller holds the lock."""
    names = " ".join(c.sheet.name for c in members(party.now.standing))
    party_file.write(folder.free_path(directory(), names), party)


def _old_stay(path: Path) -> Stay | None:
    """Read the party of a fight that was begun with an older release, or else of its good copy."""
    for source in (path, disk.beside(path, "good")):
        with suppress(FileProblem, OSError):
            history = EncounterFile(source).history
            standing = party_in(history.state)
            if not standing or history.state.ended is not None or stage(history) == "prepared":
                return None
            return Stay(FightMark.at(path, history.state), source.stat().st_mtime, standing)
    return None


def _old_parties(bookmark: Path) -> list[Party]:
    """Group the old fights by their people's names. The latest of each group is its party's."""
    paths = (*folder.encounters().glob("*.json"), *folder.trash().glob("*.json"))
    stays = sorted(filter(None, map(_old_stay, paths)), key=lambda stay: -stay.fought)
    if marked := _old_stay(bookmark):
        latest = max(stay.fought for stay in (marked, *stays))
        stays = [replace(marked, fought=latest + 1), *(s for s in stays if s.fight != marked.fight)]
    found: list[Party] = []
    for stay in stays:
        akin = [
            at for at, one in enumerate(found) if shares_anyone(one.now.standing, stay.standing)
        ]
        for at in akin:
            found[at] = replace(found[at], older=(*found[at].older, stay.fight))
        if not akin and (not found or stay.fight.path.parent != folder.trash()):
            found.append(Party(FORMAT, (stay,)))
    return found


def keep_the_bookmarked() -> None:
    """Give files to the parties of release 2, which had only a bookmark on the last one's fight."""
    bookmark = folder.marked("party")
    if bookmark is None or any(directory().glob("*.json")) or _forgotten().exists():
        return
    if found := _old_parties(bookmark):
        with locked():
            for party in [] if any(directory().glob("*.json")) else found:
                add(party)


def is_the_example(party: Party) -> bool:
    """Tell whether half of it or more are the demo's runners."""
    people = members(party.now.standing)
    return 2 * sum(c.person.startswith(EXAMPLE) for c in people) >= len(people)


class Parties(NamedTuple):
    """`kept` has the last to fight first, and the demo's last. The others cannot be read."""

    kept: dict[Path, Party]
    problems: list[FileProblem]


def read_all() -> Parties:
    found, problems = {}, []
    for path in sorted(directory().glob("*.json")):
        try:
            found[path] = party_file.read(path)
        except FileProblem as fault:
            problems.append(fault)
    ranked = sorted(found, key=lambda path: (is_the_example(found[path]), -found[path].now.fought))
    return Parties({path: found[path] for path in ranked}, problems)


def load() -> Parties:
    """Read every party, that of release 2 included. The caller does not hold the lock."""
    keep_the_bookmarked()
    return read_all()


def first() -> Party | None:
    return next(iter(load().kept.values()), None)


def stay_in(stay: Stay, file: EncounterFile) -> Stay:
    """Bring a stay up to date with its fight. If none of the party is left there, it is kept."""
    standing = party_in(file.history.state)
    begun = stay.asked or stage(file.history) != "prepared"
    if standing is None or not shares_anyone(stay.standing, standing):
        return replace(stay, begun=stay.begun and begun)
    return replace(stay, fight=FightMark.of(file), standing=standing, begun=begun)


def last_stay(party: Party) -> Stay:
    """Give how a party stands, with what its latest save holds that no step has told it."""
    now = party.now
    return stay_in(now, file) if (file := now.fight.opened()) else now


def forget(path: Path) -> None:
    """Move a party's file to the trash. The caller holds the lock."""
    with disk.writing(path):
        _forgotten().mkdir(parents=True, exist_ok=True)
        new = Path(shutil.move(path, folder.free_path(_forgotten(), path.stem)))
        with suppress(FileNotFoundError):
            shutil.move(disk.beside(path, "good"), disk.beside(new, "good"))


def with_the_party(history: History, path: Path) -> tuple[Encounter, str]:
    """Lend the first party to a prepared fight that it has not come to. Says where it is from."""
    here, party = history.state, first()
    if (
        here.round
        or party is None
        or os.path.realpath(party.now.fight.path) == os.path.realpath(path)
    ):
        return here, ""
    source = last_stay(party).whole
    theirs = source.players_sides()
    if any(c.side in theirs | here.players_sides() for c in here.combatants.values()):
        return here, ""
    outcome = resolve(here, Bring(source=source, side=min(theirs, default=""), party=True))
    if not isinstance(outcome, Outcome):
        return here, ""
    return outcome.encounter, source.name or party.now.fight.path.stem
