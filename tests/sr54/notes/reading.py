"""Reading notes in tests."""

from pathlib import Path

import pytest

from core.model.encounter import Encounter
from saves.campaign.library import Library
from sr54.notes import preparing
from sr54.notes.block import Grammar, read_block
from sr54.notes.slips import Slips, WrongNotes

SAMPLE = Path(__file__).with_name("run.md").read_text(encoding="utf-8")


def written(folder, text=SAMPLE, encoding="utf-8"):
    path = folder / "run.md"
    path.write_bytes(text.encode(encoding))
    return path


def prepared(path):
    return preparing.save(preparing.read_notes(path))


def state_of(block, library=None):
    slips, sides = Slips(), ("runners", "opposition")
    state = read_block(block, 1, Grammar(library or Library()), Encounter(), sides, slips).state
    assert not slips.found, slips.found
    return state


def slips_of(folder, text):
    with pytest.raises(WrongNotes) as wrong:
        preparing.read_notes(written(folder, text))
    return list(map(str, wrong.value.slips))
