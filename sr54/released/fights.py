"""What the rules and the saves had in an earlier release, and the tracker no longer uses."""

from collections.abc import Callable
from pathlib import Path

from core.engine.play import Rolled
from core.model.sheet import Sheet
from saves.campaign.web_sheet import read_export
from sr54.dice_draft import DiceDraft, Previewing


def read_sheet(path: Path) -> Sheet:
    return read_export(path).sheet


_draft_on_a_fight = DiceDraft.__init__


def draft_on_a_desk(self: DiceDraft, desk: Previewing, command: Callable[[], Rolled]) -> None:
    _draft_on_a_fight(self, desk, command)
    vars(self)["desk"] = desk
