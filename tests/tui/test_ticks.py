"""Every action takes the ticked rows, as one step, or says that it does not."""

import pytest
from msgspec.structs import replace

from saves.campaign import library
from sr54.words.lines import plain_text
from tests.tui.gm import GM, demo_file, lab_file
from tui.actions import ACTIONS

EVERY = {action.id: action for actions in ACTIONS.values() for action in actions if action.run}
GANGERS = {"ganger-1", "ganger-2", "ganger-3"}
TICK = "↑* ↓"  # the gangers, and then Brick is selected
# The keys that finish each action that takes ticks
FINISH = {
    "damage": "9⏎",
    "heal": "1⏎",
    "roll": "⏎⏎",
    "condition": "prone⏎",
    "surprise": "⏎",
    "hide": "",
    "remove": "",
    "reserve": "",
    "lurk": "",
    "reinforce": "⏎",
    "refresh": "⏎",
    "award": "2⏎⏎",
    "pay": "2⏎⏎",
    "rest": "⏎⏎2⏎⏎",
    "palette": "hide␣or⏎",
}


def with_gangers_ticked():
    file = demo_file({"do": "damage", "targets": [*GANGERS, "brick"], "boxes": 2})
    for id in ("ganger-1", "brick"):
        library.store_sheet(replace(file.history.state.combatants[id].sheet, armor=3))
    gm = GM(file).type(TICK)
    assert (gm.tracker.ticked, gm.tracker.selected.id) == (GANGERS, "brick")
    return gm


@pytest.mark.parametrize("id", EVERY)
def test_an_action_takes_the_ticks_as_one_step_or_says_that_it_does_not(id):
    gm = with_gangers_ticked()
    before, tracker = gm.saved, gm.tracker
    unavailable = EVERY[id].why_unavailable(tracker)
    tracker.start_action(id)
    if EVERY[id].ticks is None:
        said = plain_text(tracker.notice)
        tracker.close()  # or a rehearsal's workers would run on
        assert said == unavailable if unavailable else "not use the ticked rows" in said
        return
    after = gm.type(FINISH[id]).saved
    assert len(after.log) == len(before.log) + 1
    if id == "roll":
        assert "for 3 people" in gm.last_line
    else:
        was, now = before.state.combatants, after.state.combatants
        assert {one for one in was if was[one] != now.get(one)} == GANGERS
    assert gm.type("u").saved.state.combatants == before.state.combatants


@pytest.mark.parametrize("keys", ["pc", "pt"])
def test_one_with_no_form_does_not_act_on_the_selected_row_instead(keys):
    gm = with_gangers_ticked()
    before = gm.saved.log
    assert "This is for the selected row" in gm.type(keys).screen
    assert gm.saved.log == before


def test_a_switch_goes_on_for_all_unless_all_have_it():
    gm = GM(demo_file({"do": "edit", "target": "ganger-2", "hidden": True}))
    for hidden in (True, False):
        gm.type("⎋" + TICK + "v")
        assert {gm.row(id)["hidden"] for id in GANGERS} == {hidden}


def test_a_ticked_row_that_an_action_cannot_take_is_named():
    gm = GM(lab_file()).type("↓↓↓↓␣ ↓")
    assert "none of the ticked rows" in gm.type("d").screen
    assert not gm.in_modal
    assert "Ticked, but left out: Patrol IC." in gm.type("␣ d").screen
    assert gm.type("⎋ k prone⏎").last_line == "Patrol IC, Warden: prone."


def test_a_step_on_ticked_rows_reopens_with_them_all():
    gm = GM(demo_file({"do": "edit", "target": "ganger-1", "hidden": True})).type(TICK + "v l⏎")
    assert "cannot hold" not in gm.screen
    assert set(gm.tracker.views[-1].command().targets) == GANGERS - {"ganger-1"}


def test_the_list_of_encounters_says_nothing_of_ticks():
    assert "ticked" not in with_gangers_ticked().type("Fo n").screen
