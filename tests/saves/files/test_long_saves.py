"""A long save is written, compared and looked at in pieces, with the results of doing it whole."""

import codecs
import json
import os
import random

import pytest
from msgspec import Raw
from msgspec.structs import replace

from core.fight.turns import Next
from saves.campaign import folder
from saves.files import disk, glancing, layout, save_format
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, good_copy
from saves.files.layout import LINES_A_BLOCK
from saves.files.save_format import encode, parse, parse_again
from saves.timeline.history import History
from saves.timeline.stages import last_fight, stage
from tests.tui.gm import apply, demo_file

END, NEXT = {"do": "end"}, {"do": "next"}


def notes(count):
    return [{"do": "note", "text": f"Œil n° {number} 🔥"} for number in range(count)]


@pytest.fixture
def file():
    return demo_file(*notes(3 * LINES_A_BLOCK))


@pytest.fixture
def all_are_long(monkeypatch):
    monkeypatch.setattr(glancing, "LONG_BYTES", 0)


@pytest.fixture
def parsed(monkeypatch):
    """How many lines of the log each parse has gone through."""
    counts = []

    def counting(data, path):
        history = parse(data, path)
        counts.append(len(history.log))
        return history

    monkeypatch.setattr(save_format, "parse", counting)
    return counts


@pytest.mark.parametrize("count", [0, 1, LINES_A_BLOCK, LINES_A_BLOCK + 1, 2 * LINES_A_BLOCK])
def test_each_line_has_a_row_of_its_own_wherever_the_blocks_end(count):
    lines = tuple(Raw(b"%d" % number) for number in range(count))
    data = encode(History(demo_file().history.state, lines, lines[:1], lines))
    assert json.loads(data)["log"] == json.loads(data)["redo"] == list(range(count))
    assert b'"log": [\n%s\n],\n"undo"' % b",\n".join(lines) in data


@pytest.mark.parametrize("written_here", [True, False])
@pytest.mark.parametrize("note", [0, 200, 3 * LINES_A_BLOCK - 1])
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
    file.keep_copy()
    assert disk.beside(file.path, "good").read_bytes() == file.path.read_bytes()
    assert good_copy(file.path).state.combatants


def test_a_step_past_the_largest_size_leaves_the_save_and_no_draft(file, monkeypatch):
    before = file.path.read_bytes()
    monkeypatch.setattr(disk, "MOST_BYTES", len(before) + 10)
    with pytest.raises(FileProblem, match="too_big"):
        apply(file, NEXT)
    assert file.path.read_bytes() == before
    assert not disk.beside(file.path, "tmp").exists()


def test_following_a_save_reads_only_the_end_of_its_log(file, parsed):
    watcher = EncounterFile(file.path)
    apply(file, NEXT)
    assert watcher.refresh()
    assert watcher.history == file.history
    assert parsed == [len(file.history.log) - 3 * LINES_A_BLOCK + 1]


def test_reading_a_save_again_gives_what_reading_it_whole_does(file):
    def outcome(read, *known):
        try:
            return read(data, file.path, *known)
        except FileProblem as fault:
            return fault.kind, fault.detail

    dice, whole, kinds = random.Random(1), file.path.read_bytes(), set()
    for _ in range(300):
        rows = whole.split(b"\n")
        first = rows.index(b'"log": [') + 1
        at = first + dice.randrange(4) * LINES_A_BLOCK + dice.choice((-1, 0, 0, 1, 7))
        stop = dice.choice((at, at + 1, max(at, rows.index(b'"undo": [') - 1)))
        rows[at:stop] = dice.choice(([], [], [b"{},"], [b"\xff"], [b'"\xff",'], [rows[at]]))
        if dice.random() < 0.2:
            rows[dice.randrange(first)] = dice.choice((b"?", b'"format": 9,', b""))
        data = b"\n".join(rows)[: dice.choice((None, None, None, -50))]
        expected = outcome(parse)
        assert outcome(parse_again, file.history.log) == expected
        kinds.add("whole" if isinstance(expected, History) else expected[0])
    assert kinds >= {"whole", "not_json", "not_utf8", "cut_short", "bad_field"}


@pytest.mark.parametrize("edit", [lambda data: data[:-50], lambda data: data + b"x"])
def test_damage_at_the_end_of_a_followed_save_is_found_without_its_log(file, edit, monkeypatch):
    sizes = []
    monkeypatch.setattr(save_format, "utf8_of", lambda data, _path: sizes.append(len(data)) or data)
    file.path.write_bytes(data := edit(file.path.read_bytes()))
    with pytest.raises(FileProblem):
        file.refresh()
    assert sum(sizes) < len(data) - sum(map(len, file.history.log[: 2 * LINES_A_BLOCK]))


def test_a_character_may_straddle_two_pieces_but_not_be_cut_short(tmp_path):
    for padding in range(4):
        data = b" " * padding + "🔥".encode() * 40_000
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


@pytest.mark.usefixtures("all_are_long")
@pytest.mark.parametrize("expected", STAGES)
@pytest.mark.parametrize("edit", LAYOUTS.values(), ids=LAYOUTS)
def test_a_glance_sees_the_state_and_the_stage_however_the_file_is_laid_out(edit, expected):
    file = demo_file(*STAGES[expected])
    if expected == "prepared":  # with an end among the undone steps, which does not count
        file.commit(replace(file.history, state=replace(file.history.state, round=0, turn=None)))
    file.path.write_bytes(edit(file.path.read_bytes()))
    assert glancing.state(file.path) == file.history.state
    [row] = folder.listing(folder.encounters())
    assert (row.name, row.combatants, row.stage) == ("Dockside ambush", 9, expected)


@pytest.mark.usefixtures("all_are_long")
def test_a_glance_at_a_long_save_does_not_read_it_whole(file, monkeypatch):
    monkeypatch.delattr(disk, "read")
    assert glancing.state(file.path) == file.history.state
    assert glancing.outline(file.path)[1] == "under_way"
    os.truncate(file.path, file.path.stat().st_size - 5)
    with pytest.raises(FileProblem, match="cut_short"):
        glancing.outline(file.path)


@pytest.mark.usefixtures("all_are_long")
def test_the_end_of_a_fight_is_seen_across_two_windows(monkeypatch):
    file = demo_file(END)
    for size in range(5, 40):
        monkeypatch.setattr(layout, "_WINDOW_BYTES", size)
        assert glancing.outline(file.path)[1] == "ended"


@pytest.mark.usefixtures("all_are_long")
@pytest.mark.parametrize("end", [b"", b"}", b" " * 1000], ids=["bare", "closed", "padded"])
def test_a_long_save_that_is_cut_short_is_listed_as_damaged(file, end):
    file.path.write_bytes(file.path.read_bytes().rpartition(b'\n"undo"')[0] + end)
    assert [row.damaged for row in folder.listing(folder.encounters())] == [True]
    with pytest.raises(FileProblem, match="not_json" if end == b"}" else "cut_short"):
        glancing.state(file.path)


@pytest.mark.usefixtures("all_are_long")
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_long_save_in_utf16_is_not_said_to_be_cut_short(file, encoding):
    file.path.write_bytes(("\ufeff" + file.path.read_text("utf-8")).encode(encoding))
    with pytest.raises(FileProblem, match="not_utf8"):
        glancing.outline(file.path)


@pytest.mark.parametrize("length", [1, LINES_A_BLOCK - 1, LINES_A_BLOCK, LINES_A_BLOCK + 1])
def test_the_last_fight_is_found_wherever_the_blocks_end(length):
    file = demo_file(END, {"do": "start"}, *notes(length), END, *notes(length))
    assert stage(file.history) == "ended"
    assert len(last_fight(file.history)) == length + 2
    apply(file, {"do": "start"})
    assert len(last_fight(file.history)) == length + 1
