"""The parties of release 2, which had no files: only a bookmark on the last one's fight."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.party import party_in
from saves.campaign import folder
from saves.campaign.holding import founded
from saves.campaign.party_file import Party
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.stages import stage


def _party_of(path: Path) -> Party | None:
    """Read the party of a fight that was begun with an older release, or else of its good copy."""
    for source in (path, disk.beside(path, "good")):
        with suppress(FileProblem, OSError):
            history = EncounterFile(source).history
            state = history.state
            if not party_in(state) or state.ended is not None or stage(history) == "prepared":
                return None
            return replace(founded(path, state), fought=source.stat().st_mtime)
    return None


def _names(party: Party) -> set[str]:
    return {c.sheet.name for c in party.standing.everyone() if c.sheet.name}


def old_parties(bookmark: Path) -> list[Party]:
    """Group the old fights by their people's names. The latest of each group holds its party."""
    paths = (*folder.encounters().glob("*.json"), *folder.trash().glob("*.json"))
    fights = sorted(filter(None, map(_party_of, paths)), key=lambda one: -one.fought)
    if marked := _party_of(bookmark):
        fights.insert(0, replace(marked, fought=max(one.fought for one in (marked, *fights)) + 1))
    found: list[Party] = []
    for party in fights:
        is_known = any(_names(party) & _names(one) for one in found)
        if not is_known and (not found or party.holder.path.parent != folder.trash()):
            found.append(party)
    return found
