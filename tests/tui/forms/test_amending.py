"""Correcting the past by keyboard."""

import re
import shutil

import pytest
from msgspec.structs import replace

from core.commands.people.roster import Add
from saves.campaign.examples import stock_sheets
from saves.files.encounter_file import EncounterFile
from saves.timeline import amending
from saves.timeline.history import UNDO_STEPS
from saves.timeline.log_lines import read_entry
from sr54.api.headless import steps
from sr54.words.lines import plain_text
from tests.core.fights import TAGS, Fight
from tests.core.test_properties import accepted
from tests.saves.files.test_formats import FORMATS
from tests.tui.gm import GM, apply, demo_file, told, watching
from tests.tui.parts.test_results import flat, hurt
from tests.tui.scenes import SCENES, SHOOTOUT
from tui.forms.past import reopening
from tui.forms.past.review import Review
from tui.tracker import Tracker

LOSSY = "cannot hold"
# One key makes these, or another file does. They are struck, or replaced by another step.
FORMLESS = {"start", "next", "delay", "step_in", "turn", "arrive"} | {
    "clone",
    "remove",
    "bring",
    "refresh",
    "recount",
}


def texts(gm):
    return [step["text"] for step in steps(gm.saved)]


def test_every_command_has_a_form_to_reopen_or_is_known_to_have_none():
    made = Tracker(None).keymap.by_command
    assert sorted([*made, *FORMLESS]) == TAGS, "give its action `makes` in tui/actions.py"


def played(name):
    gm = SCENES[name].gm()
    before = len(gm.saved.log)
    gm.type(SCENES[name].opening + SCENES[name].closing + "⎋⎋")
    made = gm.tracker.file and len(gm.saved.log) > before
    return gm if made and reopening.has_form(gm.tracker, read_entry(gm.saved.log[-1])) else None


def test_any_step_made_in_a_form_reopens_as_it_was_filled():
    reopened = set()
    for name in SCENES:
        if gm := played(name):
            before = gm.saved
            assert LOSSY not in gm.type("l⏎").screen, name
            reopened.add(gm.tracker.visit.past.steps[0].take.command.__struct_config__.tag)
            for _ in range(12):
                if not isinstance(gm.tracker.views[-1], Review):
                    gm.type("⏎")
            assert "Nobody's state changes." in gm.screen, name
            gm.type("⏎")
            assert (gm.saved.state, told(gm.saved)) == (before.state, told(before)), name
    assert reopened == set(Tracker(None).keymap.by_command)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(one_in=4)
def test_a_scripts_step_reopens_too_or_says_that_the_form_cannot_hold_it(seed):
    fight, gm = Fight(seed), GM(demo_file())
    list(accepted(fight, 80))
    gm.tracker.file.commit(fight.table.history)
    lossy = []
    for step, line in enumerate(gm.saved.log, 1):
        if reopening.has_form(gm.tracker, read_entry(line)):
            reopening.reopen(gm.tracker, step)
            lossy.append(LOSSY in gm.screen)
            gm.type("⎋" * 5)
    assert sum(lossy) < len(lossy) / 4
    assert gm.tracker.history == fight.table.history


def test_typing_in_a_reopened_form_replays_nothing(monkeypatch):
    gm = GM(demo_file(*SHOOTOUT)).type("l↑↑↑⏎")
    monkeypatch.setattr(amending.Replay, "again", None)
    assert "Hex 9 physical" in flat(gm.type("7").screen)


def test_the_review_names_a_spell_at_a_crowd_without_its_targets():
    file = demo_file({"do": "damage", "target": "hex", "boxes": 1})
    file.play([Add(sheet=stock_sheets()["guard"], side="mob")] * 60)
    mob = [{"id": c.id} for c in file.history.state.everyone() if c.side == "mob"]
    apply(
        file, {"do": "cast", "caster": "hex", "spell": "fireball", "targets": mob, "radius": True}
    )
    screen = flat(GM(file).type("l" + "↑" * 61 + "⏎ 30⏎").screen)
    assert "[ ] 62 Hex casts Fireball. Hex is not conscious." in screen


def test_the_review_shows_before_and_after_and_waits_for_each_tick():
    gm = GM(demo_file(*SHOOTOUT), (80, 23))
    before = gm.saved
    screen = flat(gm.type("l↑↑↑⏎ 9⏎").screen)
    assert "[ ] 3 Hex casts Manabolt at Ni. Hex is not conscious." in screen
    assert "Hex Physical 4 → 11 ■■■ ■·· ··· ·· → ■■■ ■■■ ■■■ ■■" in screen
    assert "conscious → dying" in screen
    assert "No longer running: Chaos 2 on Paul Miller (by Hex)" in screen
    assert "Tick each step" in gm.type("⏎").screen
    assert gm.saved == before
    gm.type("␣⏎")
    assert (gm.row("hex")["state"], gm.row("ni")["physical"]) == ("dying", 0)
    again = GM(EncounterFile(gm.tracker.file.path)).type("u")
    assert "Undone: Amendment of step 1." in again.screen
    assert (again.saved.state, again.saved.log) == (before.state, before.log)


def test_a_step_is_put_before_a_line_by_playing_it_in_the_past():
    gm = GM(demo_file(*SHOOTOUT)).type("l↑ ⇥i")
    assert "THE PAST: play what goes before step 3" in gm.screen
    assert "Finish the amendment first" in gm.type("u").screen
    gm.type("d1s⏎ ⏎")
    assert (texts(gm)[2], len(texts(gm))) == ("Hex takes 1 stun.", 5)
    assert "Put in by an amendment." in gm.type("l").screen


def test_escape_comes_back_from_the_past_with_nothing_changed():
    gm = GM(demo_file(*SHOOTOUT))
    before = gm.screen
    assert gm.type("l↑⏎ 5 ⎋⎋⎋").screen == before


def test_a_struck_line_is_marked_and_found():
    gm = GM(demo_file(hurt("ni", 1), hurt("paul", 2), hurt("hex", 3))).type("l↑⌦⏎ l paul")
    assert "Removed after it: Paul Miller takes 2 physical." in gm.screen
    assert gm.row("paul")["physical"] == 0


def test_delete_still_edits_the_search():
    gm = GM(demo_file(hurt("ni", 1))).type("l nix←⌦")
    assert (gm.tracker.views[-1].query, len(gm.saved.log)) == ("ni", 1)


def test_wrong_from_the_start_amends_the_step_where_they_joined():
    gm = GM(demo_file()).type("i sec⏎⏎ I Rat:pool6⏎")
    targets = [{"id": "security-guard", "hits": 0}]
    apply(gm.tracker.file, {"do": "attack", "attacker": "ni", "targets": targets, "hits": 3})
    gm.tracker.cursor = "security-guard"
    assert "Armor: 2 → 5" in gm.type("E ↓␣ ↓↓↓↓↓↓↓↓↓ 5⏎").screen
    first, *rest = steps(gm.type("⏎").saved)
    assert (first["command"]["sheet"]["armor"], len(rest)) == (5, 2)
    assert gm.row("security-guard")["physical"] == 2


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("", ["Brick takes 2", "Ni takes 1"]), ("↓", ["Brick takes 2", "Brick takes 1"])],
)
def test_a_new_step_offers_to_keep_more_than_three_undone_ones(choice, kept):
    gm = GM(demo_file(*(hurt(id, 1) for id in ("brick", "ni", "paul", "hex")))).type("uuuu d2⏎")
    assert "bring back 4 steps" in gm.screen
    assert len(gm.saved.redo) == 4
    gm.type(f"{choice}⏎⏎")
    assert [text[: len(start)] for text, start in zip(texts(gm), kept, strict=False)] == kept
    assert gm.last_line == "Hex takes 1 physical."


def test_undone_steps_can_be_dropped_and_three_go_without_asking():
    wounds = [hurt(id, 1) for id in ("brick", "ni", "paul", "hex")]
    assert texts(GM(demo_file(*wounds)).type("uuuu d2⏎ forget⏎")) == ["Brick takes 2 physical."]
    assert len(texts(GM(demo_file(*wounds)).type("uuu d2⏎"))) == 2


def test_the_step_kept_before_undone_ones_has_the_dice_that_were_shown():
    gm = GM(demo_file(*(hurt(id, 1) for id in ("brick", "ni", "paul", "hex")))).type("uuuu a n⏎")
    shown = gm.tracker.views[-1].result.rolls
    assert read_entry(gm.type("⏎⏎⏎").saved.log[0]).rolls == shown
    assert "unamended" not in gm.type("l↑↑↑↑⏎⏎").screen


def test_undoing_back_to_a_line_takes_later_amendments_along():
    gm = GM(demo_file(*(hurt(id, 1) for id in ("brick", "ni", "paul", "hex"))))
    gm.type("l↑↑↑⌦⏎ l↑⇥u")
    assert "undoes 3 steps" in gm.screen
    assert "amendments made since to earlier lines: 1." in gm.screen
    assert texts(gm.type("⏎")) == ["Brick takes 1 physical.", "Ni takes 1 physical."]


def test_a_save_edited_by_hand_is_said_before_applying_with_its_differences():
    file = demo_file(hurt("ni", 2), hurt("paul", 1))
    state = file.history.state
    cast = state.combatants | {"paul": replace(state.combatants["paul"], physical=6)}
    file.commit(replace(file.history, state=replace(state, combatants=cast)))
    screen = flat(GM(file).type("l↑⏎ 3⏎").screen)
    assert re.search("Even unamended.*Physical 6 → 1.*With the amendment.*Physical 2 → 3", screen)


def test_a_change_from_outside_ends_the_visit():
    gm = GM(demo_file(*SHOOTOUT)).type("l↑↑↑⏎ 4⏎")
    apply(EncounterFile(gm.tracker.file.path), {"do": "note", "text": "outside"})
    gm.type("⏎")
    assert (gm.last_line, gm.tracker.visit) == ("Note: outside", None)


def test_a_step_of_format_1_says_why_it_cannot_be_amended(tmp_path):
    shutil.copy(FORMATS / "encounter-1.json", tmp_path / "old.json")
    gm = GM(EncounterFile(tmp_path / "old.json"))
    assert "format 1, which kept no commands" in gm.type("l⏎").screen
    assert "format 1, which kept no commands" in gm.type("⎋⎋ R⏎").screen


def test_the_players_see_the_corrected_fight_and_no_trace():
    gm = GM(demo_file(hurt("ni", 2), hurt("paul", 1))).type("l↑⏎ 5⏎⏎")
    screen = flat("\n".join(map(plain_text, watching(gm.tracker.file).draw(80, 34))))
    assert "Ni 5 physical" in screen
    assert not re.search("2 physical|mended", screen)
    assert "(amended)" in gm.screen


def test_undone_steps_can_be_kept_though_an_amendment_among_them_renumbers_the_log():
    gm = GM(demo_file(*(hurt(id, 1) for id in ("brick", "ni", "paul", "hex", "ni"))))
    gm.type("l↑↑↑↑⌦⏎ l↑↑⇥u⏎")
    assert len(gm.saved.redo) == 4
    gm.tracker.cursor = "brick"
    gm.type("⎋ d2⏎ ↓⏎ ⏎")
    assert [text.split()[0] for text in texts(gm)] == ["Ni", "Brick", "Paul", "Hex", "Ni"]


def test_the_review_tells_the_later_steps_that_end_otherwise_or_stay_struck():
    gm = GM(demo_file(hurt("hex", 1), hurt("ni", 1), hurt("hex", 6))).type("l↑⌦⏎ l↑⏎ 8⏎")
    screen = flat(gm.screen)
    assert re.search("Step 2 now says: Hex takes 6 physical.*dying", screen)
    assert "Removed earlier, and not brought back: Ni takes 1 physical." in screen


def test_a_line_that_reads_as_before_is_not_marked():
    file = demo_file(hurt("ni", 1), hurt("hex", 1))
    hide = {"do": "edit", "target": "hex", "hidden": True}
    apply(file, {"do": "amend", "step": 1, "insert": True, "command": hide})
    assert "Changed by" not in GM(file).type("l").screen


def test_a_new_name_from_the_start_changes_no_spell_and_no_turn():
    gm = GM(demo_file(*SHOOTOUT))
    gm.tracker.cursor = "hex"
    screen = flat(gm.type("E Zed ↓␣⏎").screen)
    assert "Zed" in screen
    assert not re.search("running|Turn", screen)


def test_a_roll_is_found_by_its_spell():
    assert "nothing matches" not in GM(demo_file(*SHOOTOUT)).type("R manabolt").screen


def test_hits_typed_after_leaving_the_review_replace_those_typed_before():
    gm = GM(demo_file(*SHOOTOUT)).type("l↑↑↑⏎ 7⏎ ⎋ 0")
    assert gm.tracker.views[-1].result.rolls[0].hits == 0


def test_a_sheet_says_when_its_correction_cannot_reach_the_start():
    file = demo_file(*({"do": "note", "text": "bell"} for _ in range(UNDO_STEPS)))
    assert "Every step since they joined" in GM(file).type("E↓␣").screen
    apply(file, {"do": "next"})
    assert "only from step 2 on" in GM(file).type("E↓␣").screen


def test_the_list_of_rolls_says_how_to_reach_older_ones():
    assert "The log, l, reaches older ones." in GM(demo_file(*SHOOTOUT)).type("R").screen
