"""A foe's turn, suggested."""

import pytest
from msgspec.structs import replace

from core.engine.resolving import resolve
from core.play.outcomes import Outcome
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.suggesting import suggest
from saves.campaign import folder
from saves.timeline.history import History
from sr54.campaign.stock import matrix_demo
from tests.tui.cli.test_cli import JOE
from tests.tui.gm import GM, demo_file, dockside
from tests.tui.scenes import turn

WELL = {"do": "settings", "foes_play_well": True}


def suggested(state):
    return suggest(state, state.combatants[state.turn]).move


def foes_turns(start, fights):
    """Each state of some rehearsed fights in which a foe has the turn."""
    for number in range(fights):
        for outcome in Fights(Plan(start)).steps(number):
            state = outcome.encounter
            if state.turn and not state.combatants[state.turn].sheet.player:
                yield state


def before_the_dice(gm, command):
    """What a command announces, and its first pool. The split of net hits comes later."""
    outcome = gm.tracker.preview(command).outcome
    return outcome.events[0], [roll.pool for roll in outcome.rolls[:1]]


def test_a_foes_turn_takes_four_keys_and_says_why():
    no_dice = {"do": "settings", "players": "runners"}
    gm = GM(
        demo_file(
            no_dice,
            *(
                {"do": "condition", "targets": [id], "name": "surprised"}
                for id in ("ni", "paul", "elsa")
            ),
        )
    )
    assert "at random, and uses" in gm.type("Z").screen
    assert "Brick attacks" in gm.type("⏎⏎").last_line
    assert gm.type("n").saved.state.turn != "brick"


def test_playing_well_picks_the_most_dangerous_target():
    assert "Brick focuses on" in GM(demo_file(WELL)).type("Z").screen


def test_there_is_none_for_a_player_or_for_one_who_has_acted():
    player = {"do": "add", "id": "joe", "sheet": JOE | {"player": True}}
    assert "A player has the turn." in GM(demo_file(player, turn("joe"))).type("Z").screen
    acted = {"do": "edit", "target": "brick", "acted": True}
    assert "Brick has already acted." in GM(demo_file(acted)).type("Z").screen


@pytest.mark.parametrize("well", [False, True])
def test_it_owes_nothing_to_the_dice_or_to_someone_hidden(well):
    for state in foes_turns(replace(dockside().state, foes_play_well=well), 2):
        assert suggested(replace(state, seed=99)) == suggested(state)
        ni = replace(state.combatants["ni"], hidden=True)
        frail = replace(ni, sheet=replace(ni.sheet, armor=0, reaction=1), physical=1)
        one, other = (replace(state, combatants=state.combatants | {"ni": c}) for c in (ni, frail))
        if state.combatants[state.turn].side != ni.side:
            assert suggested(one) == suggested(other)
            assert "'ni'" not in repr(suggested(one))


@pytest.mark.parametrize("well", [False, True])
@pytest.mark.parametrize("start", [dockside, matrix_demo])
def test_each_suggestion_opens_in_its_form_and_following_them_ends_the_turn(start, well):
    for state in foes_turns(replace(start(7).state, foes_play_well=well), 1):
        if move := suggested(state):
            gm = GM(folder.create(History(state))).type("Z")
            form = gm.tracker.views[-1]
            assert form.problem() is None
            assert before_the_dice(gm, form.command()) == before_the_dice(gm, move.command)
        for _moves in range(8):
            if (move := suggested(state)) is None:
                break
            outcome = resolve(state, move.command)
            assert isinstance(outcome, Outcome)
            state = outcome.encounter
            if not state.turn:
                break
        else:
            pytest.fail(f"the same move is suggested for ever: {move}")


def test_the_form_has_the_modifiers_that_were_weighed_until_the_target_changes():
    gm = GM(
        demo_file(
            {"do": "remove", "target": "paul", "targets": ["elsa", "fire"]},
            {"do": "hide", "who": "ni", "hits": 3},
        )
    ).type("Z")
    assert "unseen target" in gm.top_view and "Ni" in gm.screen
    assert "unseen target" in gm.type("⏎").top_view
    assert "unseen target" not in gm.type("⎋⎋ Z hex").top_view
