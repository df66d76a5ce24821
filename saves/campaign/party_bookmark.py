"""Finding the parties of release 2, which kept only a bookmark to the last party's fight."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.party import extract_party
from saves.campaign import folder
from saves.campaign.holding import found_new_party
from saves.campaign.party_file import Party
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.stages import stage


def _party_of(path: Path) -> Party | None:
    """Return the party of a fight begun with an older release, or None.

    The save's backup is read if the save itself does not open.
    """
    for source in (path, disk.companion_path(path, "good")):
        with suppress(FileProblem, OSError):
            history = EncounterFile(source).history
            state = history.state
            if not extract_party(state) or state.ended is not None or stage(history) == "prepared":
                return None
            return replace(found_new_party(path, state), fought=source.stat().st_mtime)
    return None


def _names(party: Party) -> set[str]:
    return {c.sheet.name for c in party.standing.everyone() if c.sheet.name}


def old_parties(bookmark: Path) -> list[Party]:
    """Return one party for each set of old fights with members in common, from its latest.

    The fight at `bookmark` counts as the latest.
    """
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
