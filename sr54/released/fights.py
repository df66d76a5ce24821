"""What the rules and the saves had in an earlier release, and the tracker no longer uses."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from core.engine.play import Rolled
from core.fight.turns import Next
from core.model.encounter import Encounter
from core.model.sheet import Sheet
from saves.campaign import folder, parties, web_sheet
from saves.campaign.party_keeper import PartyKeeper
from saves.files.encounter_file import EncounterFile
from sr54.dice_draft import DiceDraft, Previewing


class Imported(NamedTuple):
    sheet: Sheet
    awakened: bool


def read_export(path: Path) -> Imported:
    return Imported(*web_sheet.read(path)[:2])


def read_sheet(path: Path) -> Sheet:
    return read_export(path).sheet


_draft_on_a_fight = DiceDraft.__init__


def draft_on_a_desk(
    self: DiceDraft,
    desk: Previewing,
    command: Callable[[], Rolled],
    seated: Callable[[], Collection[str]] = tuple,
) -> None:
    _draft_on_a_fight(self, desk, command, seated)
    vars(self)["desk"] = desk


def note_played(file: EncounterFile, before: Encounter) -> None:
    if file.history.state.round or before.round:
        folder.note_playing(file.path)
        PartyKeeper(file).note([Next()], before, in_a_round=True)


def party() -> Path | None:
    found = parties.first()
    return found.now.fight.path if found and found.now.fight.path.is_file() else None
