"""Section 3: initiative, turns, delaying, and conditions that wait for a turn."""

import pytest

from tests.core.table import Table


@pytest.fixture
def table():
    table = Table("elsa", "paul", "ni")
    table.do("start")
    return table


def test_initiative_is_reaction_plus_three_per_pass_whatever_the_wounds():
    table = Table("paul", "ni", "gunner")
    table.hurt("ni", 9)
    assert [table[id].initiative for id in ("paul", "ni", "gunner")] == [3, 4, 9]


def test_intelligence_replaces_reaction_in_astral_space():
    table = Table("gunner")
    table.do("edit", target="gunner", astral=True)
    assert table["gunner"].initiative == 2 + 6


def test_an_order_that_was_read_follows_a_move_to_astral_space():
    table = Table().add("scout", reaction=3, intelligence=1).add("sage", reaction=1, intelligence=5)
    assert table.order == ["scout", "sage"]
    table.do("edit", target="sage", astral=True)
    assert table.order == ["sage", "scout"]


def test_the_gm_sets_a_score_and_takes_it_back(table):
    table.do("initiative", target="ni", score=0)
    assert table.order == ["paul", "elsa", "ni"]
    table.do("initiative", target="ni", score=None)
    assert table["ni"].initiative == 4


def test_ties_go_to_edge_then_reaction_then_the_first_to_join():
    table = Table().add("zed", initiative=5).add("abe", initiative=5)
    table.add("quick", initiative=5, reaction=3).add("lucky", initiative=5, reaction=1, edge=1)
    assert table.order == ["lucky", "quick", "zed", "abe"]
    table.do("remove", target="zed")
    table.do("undo")
    assert table.order == ["lucky", "quick", "zed", "abe"]


def test_before_the_start_nobody_has_the_turn_and_acting_is_free():
    table = Table("mage")
    assert table.cast("mask", hits=2).warnings == table.cast("mask", hits=2).warnings == []
    assert (table.round, table.turn) == (0, None)
    table.do("start")
    assert (table.round, table.turn, table.refusal("start")) == (1, "mage", "already_started")


def test_extra_passes_give_no_extra_turn():
    assert Table("gunner", "ni").turns(4) == ["gunner", "ni", "gunner", "ni"]


def test_a_fast_newcomer_plays_next_in_this_round(table):
    table.do("next")
    table.add("gunner")
    assert (table.turn, table.turns(3)) == ("paul", ["gunner", "elsa", "gunner"])


def test_re_sorting_neither_skips_nor_doubles_a_turn(table):
    table.do("next")
    table.do("initiative", target="ni", score=0)
    table.do("initiative", target="elsa", score=20)
    assert (table.turn, table.turns(4)) == ("paul", ["elsa", "elsa", "paul", "ni"])


def test_someone_down_is_passed_over_and_plays_once_woken(table):
    table.hurt("paul", 10, "stun")
    assert table.turns(1) == ["elsa"]
    table.do("heal", target="paul", boxes=1, kind="stun")
    assert (table.turn, table.turns(1), table.round) == ("elsa", ["paul"], 1)


def test_the_turn_passes_on_when_its_holder_leaves(table):
    table.do("remove", target="ni")
    assert table.turns(1) == ["elsa"]
    table.do("remove", target="elsa")
    assert (table.round, table.turn) == (2, "paul")


def test_someone_who_passes_out_keeps_the_turn_until_the_next(table):
    table.hurt("ni", 10, "stun")
    assert (table.turn, table.turns(1)) == ("ni", ["paul"])


def test_with_nobody_able_to_act_nobody_has_the_turn(table):
    for id in table.order:
        table.hurt(id, 10, "stun")
    assert (table.turn, table.turns(2), table.round) == (None, [None, None], 1)
    table.do("heal", target="elsa", boxes=1, kind="stun")
    assert (table.round, table.turn) == (1, "elsa")


def test_someone_who_delays_steps_in_later_that_round(table):
    table.do("delay")
    table.attack("heavy_pistol", {"id": "elsa"}, attacker="paul", hits=0)
    table.do("step_in", who="ni")
    assert table.attack("heavy_pistol", {"id": "elsa"}, attacker="ni", hits=0).warnings == []
    assert table.turns(2) == ["elsa", "ni"]
    assert table.round == 2


def test_stepping_in_costs_nobody_their_turn(table):
    table.do("delay")
    table.do("step_in", who="ni")
    assert (table.turn, table.turns(2), table.round) == ("ni", ["paul", "elsa"], 1)


def test_a_delayed_turn_is_not_skipped_and_is_not_carried_over(table):
    table.do("delay")
    assert (table.turns(2), table.round) == (["elsa", "ni"], 1)
    assert table.refusal("delay") == "last_to_play"
    table.until(2, "paul")
    assert table.refusal("step_in", who="ni") == "not_delayed"


def test_only_someone_who_delayed_and_is_awake_steps_in(table):
    assert table.refusal("step_in", who="elsa") == "not_delayed"
    table.do("delay")
    table.hurt("ni", 10, "stun")
    assert table.refusal("step_in", who="ni") == "not_delayed"


def test_the_gm_hands_over_the_turn(table):
    table.do("turn", target="elsa")
    assert (table.turn, table.turns(2), table.round) == ("elsa", ["ni", "paul"], 1)
    assert (table.turns(1), table.round) == (["ni"], 2)


ACTIONS = {
    "cast": {"caster": "mage", "spell": "mask", "hits": 2},
    "ritual": {"caster": "mage", "spell": "mask", "hits": 2},
    "dispel": {"caster": "mage", "spell": "veil", "hits": 1},
    "defend": {"caster": "mage", "dice": {"mage": 1}},
    "summon": {"caster": "mage", "type": "air", "force": 1, "hits": 2, "spirit_hits": 0},
    "banish": {"caster": "mage", "spirit": "ash", "hits": 0, "spirit_hits": 0},
    "bind": {"caster": "mage", "spirit": "ash", "hits": 2, "spirit_hits": 0},
    "attack": {"attacker": "mage", "weapon": "light_pistol", "targets": [{"id": "ash"}], "hits": 0},
}


@pytest.mark.parametrize("do", ACTIONS)
def test_an_action_is_used_up_and_needs_someone_conscious(do):
    table = Table("mage", "elsa")
    table.spirit()
    table.do("declare_spell", id="veil", caster="elsa", spell="mask", successes={"elsa": 3})
    table.do("start")
    own = ["banishes_own"] if do == "banish" else []
    assert table.do(do, **ACTIONS[do]).warnings == own
    assert "action_spent" in table.cast("flame").warnings
    table.do("undo", steps=2)
    table.until(2, "elsa")
    assert table.preview(do, **ACTIONS[do]).warnings == [*own, "out_of_turn"]
    table.hurt("mage", 11, "stun")
    assert table.refusal(do, **ACTIONS[do]) == "not_conscious"


@pytest.mark.parametrize(("ends", "on_that_turn"), [("start", []), ("end", ["dazed"])])
def test_a_condition_lasts_until_someones_turn(table, ends, on_that_turn):
    table.do("condition", targets=["ni"], name="dazed", modifier=-2, until="paul", ends=ends)
    assert table.pool("ni", "agility", "pistols") == 3
    table.do("next")
    assert table["ni"].conditions == on_that_turn
    table.do("next")
    assert table.pool("ni", "agility", "pistols") == 5


def test_any_other_condition_lasts_until_lifted(table):
    table.do("condition", targets=["ni"], name="prone")
    table.until(3, "ni")
    assert table["ni"].conditions == ["prone"]
    table.do("lift", target="ni", name="prone")
    assert table.refusal("lift", target="ni", name="prone") == "no_such_condition"


def test_delaying_after_acting_is_a_warning():
    table = Table("gunner", "dummy")
    table.do("start")
    assert table.preview("delay").warnings == []
    table.attack("bow", {"id": "dummy"}, hits=0)
    assert table.do("delay").warnings == ["delays_after_acting"]
