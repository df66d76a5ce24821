"""Reading a file of notes in the tracker."""

import os
from pathlib import Path

from saves.campaign.party_file import decode_save_path
from saves.files.encounter_file import EncounterFile
from sr54.notes import preparing
from sr54.notes.preparing import Reading
from sr54.notes.slips import WrongNotes
from sr54.words.i18n import _
from sr54.words.lines import DANGER, Line, line
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.file_path import FilePath, ask_for_a_file
from tui.kit.text import wrap
from tui.screens.pager import Pager


def _show_slips(desk: Desk, path: Path, wrong: WrongNotes) -> None:
    """Open a page with every slip of the file."""

    def lines(cells: int) -> list[Line]:
        advice = line((_("No encounter was changed. Mend the file, and read it again."), DANGER))
        slips = (line(str(slip)) for slip in wrong.slips)
        return [row for text in (advice, *slips) for row in wrap(text, cells, 2)]

    desk.drop_keys()
    desk.push(Pager(desk, path.name, lines))


def _save(desk: Desk, readings: list[Reading]) -> None:
    """Write the encounters, and say what became of each. The list selects the first to play."""
    files, here = preparing.save(readings), desk.file
    updated = [
        one.file.path.absolute() for one in readings if one.file and one.outcome == "updated"
    ]
    if here and here.path.absolute() in updated:
        desk.open(EncounterFile(here.path))
    elif here:
        desk.back_to_screen()
    else:
        waiting = (
            file for file, one in zip(files, readings, strict=True) if one.outcome != "begun"
        )
        desk.list_encounters(select=next(waiting, files[0]).path.absolute())
    desk.say(" ".join(map(preparing.outcome_sentence, readings)))


def _read(desk: Desk, path: Path) -> None:
    """Read a file, and save its encounters. Ask first if that drops the GM's own changes."""
    try:
        readings = preparing.read_notes(path)
    except WrongNotes as wrong:
        _show_slips(desk, path, wrong)
        return
    if dropped := list(preparing.dropped_lines(readings)):
        desk.drop_keys()
        ask(
            desk,
            _("Drop your changes?"),
            [],
            rule="notes",
            info=lambda: dropped,
            done=lambda: _save(desk, readings),
            verb=_("drop them"),
        )
    else:
        _save(desk, readings)


def _shortest_spelling(path: Path) -> str:
    here = Path.cwd()
    return os.fspath(path.relative_to(here) if path.is_relative_to(here) else path)


def read(desk: Desk, usual: str = "") -> None:
    """Ask for a file of notes, starting on the `usual` one as an encounter keeps its path."""
    start = _shortest_spelling(decode_save_path(usual)) if usual else ""
    ask_for_a_file(
        desk,
        _("Read notes"),
        FilePath(".md", ".markdown", ".txt", default=start),
        about=_("The path of a Markdown file. Each of its sr54 blocks becomes an encounter."),
        rule="notes",
        read=lambda path: _read(desk, path),
    )


def read_again(desk: Desk) -> None:
    """Read the open encounter's notes again, or ask for a file if it has none."""
    scene = desk.state.scene
    if scene and scene.file:
        _read(desk, decode_save_path(scene.file))
    else:
        read(desk)
