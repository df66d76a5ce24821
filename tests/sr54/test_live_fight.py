"""One open encounter, with several writers and listeners."""

import subprocess
import sys

import pytest

import sr54
from core.commands.fight.settings import WriteNote
from core.commands.fight.wounds import DealDamage
from saves.campaign import folder
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from sr54.fight.dice_draft import DiceDraft
from sr54.fight.live_fight import LiveFight
from tests.tui.gm import GM, apply, demo_file, told
from tests.tui.scenes import SHOOTOUT

BLOW, NOTE = DealDamage(target="brick", boxes=2), WriteNote(text="between")


@pytest.fixture
def fight():
    return LiveFight(demo_file())


@pytest.fixture
def heard(fight):
    """For each change: who made it, and the last line before it and on disk."""
    changes = []

    def hear(change):
        changes.append((change.by, told(change.before), told(on_disk(fight))))

    fight.listeners.append(hear)
    return changes


def on_disk(fight):
    return EncounterFile(fight.file.path).history


def test_a_preview_saves_nothing_and_tells_nobody(fight, heard):
    assert fight.preview(BLOW).outcome.encounter.combatants["brick"].physical == 2
    assert (on_disk(fight).log, heard) == ((), [])


def test_listeners_hear_of_a_step_once_it_is_on_disk(fight, heard):
    fight.commit(fight.preview(BLOW), by="a phone")
    fight.follow()
    assert heard == [("a phone", "", "Brick takes 2 physical.")]
    assert folder.fight_being_played() == fight.file.path


def test_an_undo_is_saved_and_told(fight, heard):
    fight.play_all([BLOW])
    assert fight.undo().encounter.combatants["brick"].physical == 0
    assert heard[1:] == [(None, "Brick takes 2 physical.", "")]
    assert fight.undo().reason.kind == "nothing_to_undo"
    assert len(heard) == 2


WRITERS = {
    "a commit": lambda fight: fight.commit(fight.preview(NOTE)),
    "a script on this fight": lambda fight: fight.play_all([NOTE]),
    "a script on its file": lambda fight: sr54.play(fight.file, NOTE),
    "another process": lambda fight: sr54.play(EncounterFile(fight.file.path), NOTE),
}


@pytest.mark.parametrize("follows", [False, True])
@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_stale_preview_is_refused_and_the_step_between_stays(fight, heard, write, follows):
    stale = fight.preview(BLOW)
    write(fight)
    if follows:
        fight.follow()
    with pytest.raises(FileProblem, match="changed"):
        fight.commit(stale)
    assert heard == [(None, "", "Note: between")]
    fight.commit(fight.preview(BLOW))
    assert len(on_disk(fight).log) == 2


def test_a_preview_is_committed_only_once(fight):
    preview = fight.preview(BLOW)
    fight.commit(preview)
    fight.undo()
    with pytest.raises(FileProblem, match="changed"):
        fight.commit(preview)


def test_a_preview_of_the_past_is_never_committed_as_today():
    gm = GM(demo_file(*SHOOTOUT)).type("l ↑↑ ⇥i")
    fight = gm.tracker.fight
    with pytest.raises(FileProblem, match="changed"):
        fight.commit(fight.preview(BLOW, gm.tracker.visit))
    assert len(gm.saved.log) == len(SHOOTOUT)


def test_a_damaged_file_tells_nobody_until_it_is_mended(fight, heard):
    whole = fight.file.path.read_bytes()
    fight.file.path.write_bytes(whole[:-50])
    with pytest.raises(FileProblem, match="cut_short"):
        fight.follow()
    fight.file.path.write_bytes(whole)
    apply(EncounterFile(fight.file.path), {"do": "note", "text": "mended"})
    fight.follow()
    assert heard == [(None, "", "Note: mended")]


def test_the_desk_refuses_a_stale_preview_and_says_so():
    gm = GM(demo_file())
    stale = gm.tracker.preview(BLOW)
    gm.tracker.play(NOTE)
    assert not gm.tracker.commit(stale)
    assert (gm.last_line, len(gm.saved.log)) == ("Note: between", 1)
    assert "changed" in gm.screen
    assert "NOT SAVED" not in gm.screen


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_second_writer_leaves_the_gms_form_open(write):
    gm = GM(demo_file()).type("d3")
    write(gm.tracker.fight)
    assert gm.tracker.poll()
    assert "changed from outside" in gm.screen
    assert not gm.tracker.poll()
    assert (gm.type("⏎").last_line, len(gm.saved.log)) == ("Brick takes 3 physical.", 2)


def test_hits_can_be_given_with_no_desk(fight):
    draft = DiceDraft(
        fight, lambda: sr54.command("attack", attacker="brick", targets=[{"id": "paul"}])
    )
    [dodge] = draft.awaited()
    draft.choose(dodge, hits=9)
    assert (dodge.who.id, draft.awaited()) == ("paul", [])
    fight.play_all([NOTE])
    fight.commit(draft.step())
    assert "9 hits" in sr54.recap(fight.file)
    assert len(on_disk(fight).log) == 2


def test_it_needs_nothing_of_the_terminal():
    script = "import sr54.fight.dice_draft, sr54.api.names, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.partition(".")[0] for name in loaded} & {"tui", "rich", "textual"} == set()
