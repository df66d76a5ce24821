"""A file of each released format opens whole. These files are never regenerated."""

import shutil
from pathlib import Path

import pytest

from saves import library
from saves.encounter_file import EncounterFile
from saves.history import Redo, Undo, read_entry
from saves.save_format import FORMAT
from tui.headless import recap, summary

FORMATS = Path(__file__).with_name("formats")


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_save_opens_reads_undoes_and_redoes(number):
    saved = EncounterFile(FORMATS / f"encounter-{number}.json").history
    shown = summary(saved.state)
    assert (shown["round"], shown["combatants"]["paul"]["state"]) == (2, "dying")
    assert shown["spells"]["invisibility"]["successes"] == {"ni": 3}
    assert "cannot be read" not in recap(saved, None)

    history = saved.play(Undo(steps=len(saved.log))).history
    assert summary(history.state)["turn"] == "brick"
    for _ in saved.log:
        history = history.play(Redo()).history
    assert history.state == saved.state
    assert list(map(read_entry, history.log)) == list(map(read_entry, saved.log))
    assert history.play(Redo()).outcome.events[0].kind == "noted"


@pytest.mark.parametrize("number", range(1, library.FORMAT + 1))
def test_a_library_opens(number, home):
    home.mkdir()
    shutil.copy(FORMATS / f"library-{number}.json", library.path())
    shelf = library.load()
    assert shelf.sheets["Hex"].magic == 5
    assert shelf.lore.spells["frost"].dv == 5
    assert shelf.lore.traditions["voodoo"].types == ("man", "Loa")
