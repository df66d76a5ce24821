import errno
import json
import multiprocessing
import os
import signal

import pytest

from core.commands.fight.settings import WriteNote
from core.commands.fight.wounds import DealDamage
from core.play.outcomes import Refusal
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, good_copy
from saves.timeline.history import UNDO_STEPS, Redo, Undo
from saves.timeline.log_lines import read_entry
from sr54.words.sentences import file_problem_sentence
from tests.platforms import needs_posix
from tests.tui.gm import demo_file

HIT = DealDamage(target="ni", boxes=2)


def edited(change):
    def edit(data):
        save = json.loads(data)
        change(save)
        return json.dumps(save).encode()

    return edit


def combatant(id, /, **changes):
    return edited(lambda save: save["state"]["combatants"][id].update(changes))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "empty"),
        (lambda data: b"\0" * len(data), "not valid JSON"),
        (lambda data: b"[" * 100_000, "not a file saved by"),
        (lambda data: b'{"name": "package"}', "not a file saved by"),
        (lambda data: data.decode().encode("utf-16"), "UTF-8"),
        (lambda data: b'{"format": 99, "shape": []}', "newer format 99"),
        (combatant("ni", stun="3"), "ni: Expected `int`, got `str` - at `$.stun`"),
        (combatant("ni", stnu=3), "stnu"),
        (combatant("ni", stun=40), "Ni's monitors"),
        (combatant("ni", id="no"), "“ni” has the id “no”"),
        (combatant("ni", side="\x1b[2J"), "no control characters - at `$.side`"),
        (combatant("elsa", defense={"ghost": {"dice": 1, "left": 1}}), "“ghost”"),
        (edited(lambda save: save["state"].update(turn="ghost")), "“ghost”"),
        (edited(lambda save: save["state"]["combatants"].pop("paul")), "“paul”"),
        (edited(lambda save: save["state"]["spells"]["chaos"].update(spell="zap")), "“zap”"),
    ],
)
def test_a_damaged_save_is_named_with_its_cause_never_overwritten_and_recoverable(spoil, words):
    file = demo_file({"do": "damage", "target": "ni", "boxes": 1})
    whole, spoiled = file.history, spoil(file.path.read_bytes())
    file.path.write_bytes(spoiled)
    for attempt in (
        lambda: EncounterFile(file.path),
        lambda: file.commit(whole),
        lambda: file.play([HIT]),
    ):
        with pytest.raises(FileProblem) as caught:
            attempt()
        assert str(file.path) in file_problem_sentence(caught.value)
        assert words in file_problem_sentence(caught.value)
    assert folder.recover(file.path).history == whole
    assert file.path.read_bytes() == spoiled


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_a_save_edited_by_hand_opens_and_undoes(resave):
    file = demo_file({"do": "damage", "target": "ni", "boxes": 1})
    file.path.write_bytes(resave(file.path.read_text("utf-8").replace("Brick", "Briquette é")))
    reopened = EncounterFile(file.path)
    reopened.play([Undo()])
    cast = EncounterFile(file.path).history.state.combatants
    assert (cast["brick"].sheet.name, cast["ni"].physical) == ("Briquette é", 0)


def test_an_undo_that_no_longer_fits_is_refused():
    file = demo_file({"do": "damage", "target": "ganger-1", "boxes": 1})
    file.path.write_bytes(
        edited(lambda save: save["state"]["combatants"].pop("ganger-1"))(file.path.read_bytes())
    )
    [result] = file.play([Undo()])
    assert result.reason.kind == "history_misfit"


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.json").open("wb") as stream:
        stream.truncate(disk.MOST_BYTES + 1)
    with pytest.raises(FileProblem, match="too_big"):
        EncounterFile(tmp_path / "big.json")


def test_a_write_that_runs_out_of_room_leaves_the_old_save_whole():
    resource = pytest.importorskip("resource", reason="it needs POSIX's limit on a file's size")
    file = demo_file()
    before, limits = file.path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(FileProblem, match="disk_full"):
            file.play([HIT])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert file.path.read_bytes() == before
    assert not disk.companion_path(file.path, "tmp").exists()
    assert file.history.log == ()


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")],
)
def test_what_the_disk_refuses_is_said_plainly(code, words, monkeypatch):
    file = demo_file()
    before = file.path.read_bytes()

    def refuse(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(FileProblem) as caught:
        file.play([HIT])
    assert words in file_problem_sentence(caught.value)
    assert file.path.read_bytes() == before


def test_a_save_made_read_only_is_respected():
    file = demo_file()
    file.path.chmod(0o444)
    with pytest.raises(FileProblem, match="read_only"):
        file.play([HIT])


@needs_posix("links and file modes")
def test_a_link_and_permissions_survive_a_commit(tmp_path):
    file = demo_file()
    file.path.chmod(0o600)
    (tmp_path / "link.json").symlink_to(file.path)
    EncounterFile(tmp_path / "link.json").play([HIT])
    assert (tmp_path / "link.json").is_symlink()
    assert len(EncounterFile(file.path).history.log) == 1
    assert {
        p.stat().st_mode & 0o777 for p in (file.path, disk.companion_path(file.path, "good"))
    } == {0o600}


def test_a_stale_commit_reloads_and_applies_nothing():
    mine = demo_file()
    step = mine.history.play(HIT)
    EncounterFile(mine.path).play([WriteNote(text="theirs")])
    with pytest.raises(FileProblem, match="changed"):
        mine.commit(step.history)
    assert [read_entry(line).events[0].kind for line in mine.history.log] == ["noted"]


def write_notes(path, name):
    """As a tracker does: preview, commit, and try again when the file moved on."""
    file, count = EncounterFile(path), 0
    while count < 40:
        try:
            file.commit(file.history.play(WriteNote(text=f"{name}{count}")).history)
            count += 1
        except FileProblem as fault:
            assert fault.kind == "changed"


@pytest.mark.long
def test_writers_at_once_lose_no_step():
    file = demo_file()
    spawn = multiprocessing.get_context("spawn")
    writers = [spawn.Process(target=write_notes, args=(file.path, name)) for name in "ab"]
    for writer in writers:
        writer.start()
    while any(writer.is_alive() for writer in writers) and len(file.history.log) < 400:
        file.play([WriteNote(text="script")])
    for writer in writers:
        writer.join()
    texts = [
        read_entry(line).events[0].facts["text"] for line in EncounterFile(file.path).history.log
    ]
    for name in "ab":
        assert [text for text in texts if text[0] == name] == [f"{name}{n}" for n in range(40)]


def test_undo_goes_back_500_steps_and_the_log_is_whole():
    file = demo_file()
    file.play([WriteNote(text=str(n)) for n in range(UNDO_STEPS + 20)])
    assert len(file.history.log) == UNDO_STEPS + 20
    *accepted, last = file.play([Undo(steps=UNDO_STEPS), Redo(), Undo(), Undo()])
    assert len(accepted) == 3
    assert isinstance(last, Refusal)
    assert good_copy(file.path).state.step == file.history.state.step
