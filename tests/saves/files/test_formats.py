"""A file of each released format opens whole. These files are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.commands.fight.settings import WriteNote
from core.model.encounter import Lore
from saves.campaign import folder, library
from saves.files import disk
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import FORMAT
from saves.timeline.amending import Amend
from saves.timeline.history import Redo, Undo
from saves.timeline.log_lines import read_entry
from saves.timeline.stages import stage
from sr54.api.headless import recap, reply, steps, summary
from tests.tools import schema
from tests.tui.gm import GM, demo_file

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_save_opens_reads_undoes_and_redoes(number):
    saved = EncounterFile(FORMATS / f"encounter-{number}.json").history
    shown = summary(saved.state)
    assert (shown["round"], shown["combatants"]["paul"]["state"]) == (2, "dying")
    assert shown["spells"]["invisibility"]["successes"] == {"ni": 3}
    assert "cannot be read" not in recap(saved, None)

    history = saved.play(Undo(steps=saved.undoable)).history
    assert summary(history.state)["turn"] == "brick"
    for _ in saved.undo:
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


def test_what_is_saved_has_the_shape_of_its_format():
    assert schema.schema() == schema.pinned(), schema.__doc__
    assert library.FORMAT == FORMAT


def test_the_steps_of_format_2_replay_to_its_state():
    saved = EncounterFile(FORMATS / "encounter-2.json").history
    assert any("amended" in step for step in steps(saved))
    step = saved.play(Amend(step=1, insert=True, command=WriteNote(text="first")))
    assert (summary(step.history.state), step.outcome.warnings) == (summary(saved.state), ())


@pytest.fixture
def old(tmp_path):
    return EncounterFile(Path(shutil.copy(FORMATS / "encounter-1.json", tmp_path / "old.json")))


def test_the_first_write_keeps_the_old_file(old):
    assert [path.name for path in old.path.parent.iterdir()] == ["old.json"]
    for text in ("one", "two"):
        EncounterFile(old.path).play([WriteNote(text=text)])
    assert json.loads(old.path.read_bytes())["format"] == FORMAT
    kept = [path.read_bytes() for path in old.path.parent.glob(".*format*")]
    assert kept == [(FORMATS / "encounter-1.json").read_bytes()]
    moved = folder.move(old.path, folder.trash())
    assert disk.companion_path(moved, "format-1").read_bytes() == kept[0]


def test_an_earlier_copy_is_never_overwritten(old):
    disk.companion_path(old.path, "format-1").write_bytes(b"earlier")
    old.play([WriteNote(text="one")])
    assert disk.companion_path(old.path, "format-1").read_bytes() == b"earlier"
    assert disk.companion_path(old.path, "format-1-2").exists()


def test_steps_of_format_1_undo_but_cannot_be_amended(old):
    count = len(old.history.log)
    old.play([WriteNote(text="new")])
    assert [step["command"] for step in steps(old.history)][-2:] == [
        None,
        {"do": "note", "text": "new"},
    ]
    [refusal] = old.play([Amend(step=count)])
    assert "format 1, which kept no commands" in reply(refusal)["message"]
    *_, undone = old.play([Amend(step=count + 1), Undo(steps=count + 2)])
    assert (undone.encounter.turn, old.history.log) == ("brick", ())


def test_the_librarys_first_write_keeps_the_old_file(home):
    home.mkdir()
    shutil.copy(FORMATS / "library-1.json", library.path())
    before = library.load()
    after = library.store_lore(Lore())
    assert (after.format, after.sheets, after.lore) == (FORMAT, before.sheets, before.lore)
    kept = disk.companion_path(library.path(), "format-1")
    assert kept.read_bytes() == (FORMATS / "library-1.json").read_bytes()


@pytest.mark.parametrize("name", ["warehouse", "rooftop"])
def test_every_step_of_format_2_can_be_amended_with_no_drift_and_undone(name):
    saved = EncounterFile(FORMATS / f"{name}-2.json").history
    for number in range(1, len(saved.log) + 1):
        step = saved.play(Amend(step=number, insert=True, command=WriteNote(text="first")))
        assert (summary(step.history.state), step.outcome.warnings) == (summary(saved.state), ())
        assert [one["step"] for one in steps(step.history) if "amended" in one] == [number]
        assert recap(step.history, ["runners"]) == recap(saved, ["runners"])
        assert step.history.play(Undo()).history.state == saved.state
    assert saved.play(Undo(steps=saved.undoable)).history.state.combatants == {}


def sorted_as_by_jq(file):
    file.path.write_text(json.dumps(json.loads(file.path.read_bytes()), sort_keys=True, indent=2))
    return EncounterFile(file.path).history


def test_sorting_a_saves_keys_changes_no_replay():
    declared = {"do": "declare_spell", "caster": "elsa", "spell": "chaotic_world"}
    file = demo_file(
        declared | {"successes": {"paul": 2, "hex": 3, "brick": 1}},
        {"do": "recount", "counts": {"ganger-1": 4, "brick": 2}},
        {"do": "defend", "caster": "elsa", "dice": {"paul": 2, "ni": 1}},
    )
    first = Amend(step=1, insert=True, command=WriteNote(text="first"))
    expected, step = file.history.play(first), sorted_as_by_jq(file).play(first)
    assert (step.history.state, step.outcome.warnings) == (expected.history.state, ())
    assert list(steps(step.history)) == list(steps(expected.history))


def test_nor_does_it_report_a_drift_in_format_2(tmp_path):
    file = EncounterFile(Path(shutil.copy(FORMATS / "warehouse-2.json", tmp_path)))
    running = sorted_as_by_jq(file).play(Undo()).history
    assert (
        running.play(Amend(step=1, insert=True, command=WriteNote(text="x"))).outcome.warnings == ()
    )


def test_that_a_fight_has_ended_is_saved_and_shown():
    gm = GM(demo_file({"do": "note", "text": '["fight_ended", {'}, {"do": "end"}))
    assert json.loads(gm.tracker.file.path.read_bytes())["state"]["ended"] is True
    assert stage(replace(gm.saved, log=())) == "ended"
    assert "Fight over · 22:00" in gm.screen
    assert gm.type("u").saved.state.ended is False


def test_in_format_2_it_is_read_from_the_log(tmp_path):
    gm = GM(EncounterFile(Path(shutil.copy(FORMATS / "rooftop-2.json", tmp_path))))
    assert "Fight over" in gm.screen
    assert [row.stage for row in folder.encounter_listing(tmp_path)] == ["ended"]
    assert "Set-up" in gm.type("uuuu").screen


def test_a_fight_from_notes_with_a_party_and_its_ledger_opens_and_undoes():
    saved = EncounterFile(FORMATS / "pier-4.json").history
    people = saved.state.combatants
    assert saved.state.scene.loot.items == {"Boat key": 1, "Medkit": 2}
    assert (people["docker-1"].arrives, people["ni"].items) == (2, {"Stim patch": 2})
    assert [line.partner for line in people["ni"].ledger.values()] == ["", "Paul Miller"]
    history = saved.play(Undo(steps=saved.undoable)).history
    assert not history.state.combatants
    for _ in saved.undo:
        history = history.play(Redo()).history
    assert history.state == saved.state
