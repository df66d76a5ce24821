"""A save's bytes: how they are laid out, compared, and read for the list."""

import codecs
import json

import pytest
from msgspec import Raw
from msgspec.structs import replace

from core.commands.fight.turns import Next
from core.play.tally import last_fight_entries
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, good_copy
from saves.files.save_format import encode, parse
from saves.timeline.history import History
from saves.timeline.stages import entries, stage
from tests.tui.gm import GM, apply, demo_file

END, NEXT = {"do": "end"}, {"do": "next"}


def notes(count):
    return [{"do": "note", "text": f"Œil n° {number} 🔥"} for number in range(count)]


@pytest.fixture
def file():
    return demo_file(*notes(30))


@pytest.mark.parametrize("count", [0, 1, 3])
def test_each_line_has_a_row_of_its_own(count):
    lines = tuple(Raw(b"%d" % number) for number in range(count))
    data = encode(History(demo_file().history.state, lines, lines[:1], lines))
    assert json.loads(data)["log"] == json.loads(data)["redo"] == list(range(count))
    assert b'"log": [\n%s\n],\n"undo"' % b",\n".join(lines) in data


@pytest.mark.parametrize("written_here", [True, False])
@pytest.mark.parametrize("note", [0, 15, 29])
def test_one_changed_byte_is_seen_wherever_it_is(file, note, written_here):
    file = file if written_here else EncounterFile(file.path)
    was, now = (f"{word} {note} ".encode() for word in ("n°", "N°"))
    file.path.write_bytes(edited := file.path.read_bytes().replace(was, now, 1))
    with pytest.raises(FileProblem, match="changed"):
        file.commit(file.history.play(Next()).history)
    assert file.path.read_bytes() == edited
    assert file.history == parse(edited, file.path)


@pytest.mark.parametrize("edit", [lambda data: data + b"x", lambda data: data[:-2]])
def test_a_save_that_has_grown_or_shrunk_is_not_overwritten(file, edit):
    file.path.write_bytes(edited := edit(file.path.read_bytes()))
    with pytest.raises(FileProblem):
        file.commit(file.history.play(Next()).history)
    assert file.path.read_bytes() == edited


def test_the_good_copy_is_what_was_saved_though_a_script_changes_the_state_in_place(file):
    file.commit(file.history.play(Next()).history)
    file.history.state.combatants.clear()
    file.update_backup()
    assert disk.companion_path(file.path, "good").read_bytes() == file.path.read_bytes()
    assert good_copy(file.path).state.combatants


def test_a_step_past_the_largest_size_leaves_the_save_and_no_draft(file, monkeypatch):
    before = file.path.read_bytes()
    monkeypatch.setattr(disk, "MOST_BYTES", len(before) + 10)
    with pytest.raises(FileProblem, match="too_big"):
        apply(file, NEXT)
    assert file.path.read_bytes() == before
    assert not disk.companion_path(file.path, "tmp").exists()


def test_a_character_that_is_cut_short_is_not_utf8(tmp_path):
    data = "🔥".encode()
    assert disk.utf8_of(codecs.BOM_UTF8 + data, tmp_path) == data
    with pytest.raises(FileProblem, match="not_utf8"):
        disk.utf8_of(data[:-1], tmp_path)


LAYOUTS = {
    "as written": lambda data: data,
    "from Notepad": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
    "on one line": lambda data: json.dumps(json.loads(data)).encode(),
    "sorted": lambda data: json.dumps(json.loads(data), indent=0, sort_keys=True).encode(),
    "unindented": lambda data: json.dumps(json.loads(data), indent=0).encode(),
}
STAGES = {
    "under_way": [END, {"do": "start"}],
    "ended": [END, *notes(2)],
    "prepared": [END, {"do": "undo"}],
}


@pytest.mark.parametrize("expected", STAGES)
@pytest.mark.parametrize("edit", LAYOUTS.values(), ids=LAYOUTS)
def test_the_list_sees_the_state_and_the_stage_however_the_file_is_laid_out(edit, expected):
    file = demo_file(*STAGES[expected])
    if expected == "prepared":  # with an end among the undone steps, which does not count
        file.commit(replace(file.history, state=replace(file.history.state, round=0, turn=None)))
    file.path.write_bytes(edit(file.path.read_bytes()))
    assert EncounterFile(file.path).history.state == file.history.state
    [row] = folder.encounter_listing(folder.encounters())
    assert (row.name, row.combatants, row.stage) == ("Dockside ambush", 9, expected)


@pytest.mark.parametrize("end", [b"", b"}", b" " * 1000], ids=["bare", "closed", "padded"])
def test_a_save_that_is_cut_short_is_listed_as_damaged(file, end):
    file.path.write_bytes(file.path.read_bytes().rpartition(b'\n"undo"')[0] + end)
    assert [row.damaged for row in folder.encounter_listing(folder.encounters())] == [True]
    with pytest.raises(FileProblem, match="not_json" if end == b"}" else "cut_short"):
        EncounterFile(file.path)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_save_in_utf16_is_not_said_to_be_cut_short(file, encoding):
    file.path.write_bytes(("\ufeff" + file.path.read_text("utf-8")).encode(encoding))
    with pytest.raises(FileProblem, match="not_utf8"):
        EncounterFile(file.path)


@pytest.mark.parametrize("length", [1, 5])
def test_the_last_fight_is_found(length):
    file = demo_file(END, {"do": "start"}, *notes(length), END, *notes(length))
    assert stage(file.history) == "ended"
    assert len(last_fight_entries(entries(file.history), under_way=False)) == length + 2
    apply(file, {"do": "start"})
    assert len(last_fight_entries(entries(file.history), under_way=True)) == length + 1


@pytest.mark.long
def test_a_save_at_the_limits_opens_plays_and_undoes():
    file = demo_file({"do": "extra", "name": "Mob", "pool": 4, "initiative": 1, "count": 491})
    apply(file, {"do": "note", "text": "x" * 2000})
    room = disk.MOST_BYTES - file.path.stat().st_size - 50_000
    note = file.history.log[-1]
    file.commit(replace(file.history, log=(note,) * (room // (len(note) + 2)) + file.history.log))
    gm = GM(EncounterFile(file.path)).type("d3⏎ n u")
    assert file.path.stat().st_size > disk.MOST_BYTES - 100_000
    assert (len(gm.saved.state.combatants), gm.last_line) == (500, "Brick takes 3 physical.")
