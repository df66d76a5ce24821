"""Those who play well: each habit shows when it is called for, and nobody peeks at the dice."""

import pytest
from msgspec.structs import replace

from core.rehearsal.count_search import CountSearch
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results
from core.rehearsal.sharp.tactics import HABITS
from sr54.campaign.stock import matrix_demo
from sr54.rehearsal.running import rehearse
from sr54.words.rehearsal import motive_sentence
from tests.benchmarks.playing_well import STOCK, TEAMS, fight, from_both_sides, occasions
from tests.core.table import Table


def told(state, count=12, sharp=("a",)):
    """Give each step with the fight before it, and its reasons."""
    fights = Fights(Plan(state, 1, sharp=sharp))
    for number in range(count):
        before = fights.start
        for outcome, reasons in fights.told(number):
            yield before, outcome, reasons
            before = outcome.encounter


def motives(state, **options):
    return {why.motive for _, _, reasons in told(state, **options) for why in reasons}


@pytest.mark.parametrize("team", TEAMS[1:3])
@pytest.mark.sampled(one_in=4)
def test_playing_well_wins_a_mirror_match(team):
    assert from_both_sides(fight(team, team), HABITS, 40)[0] > 0.7


@pytest.mark.parametrize("habit", ["hinder", "counter", "dispel", "heal", "summon"])
def test_a_rarer_habit_is_used_when_it_is_called_for_and_never_by_the_careless(habit):
    state = occasions()[habit]
    assert habit in motives(state)
    assert habit not in motives(state, sharp=())


def test_edge_points_and_first_aid_are_used_and_every_reason_is_worded():
    state, seen = fight(TEAMS[0], ("samurai", "trooper", "trooper", "adept", "sniper")), set()
    for before, _, reasons in told(state, 30):
        seen |= {why.motive for why in reasons if motive_sentence(before, why)}
    assert {"focus", "tornado", "edge_to_hit", "edge_to_defend", "first_aid"} <= seen
    assert "weak_spot" in motives(fight(("samurai",), ("sniper",)))
    assert "harass" in motives(fight(("trooper",), ("ganger", "lieutenant", "sniper")))


def test_they_focus_on_the_most_dangerous_for_their_boxes_whatever_the_dice():
    state = fight(("lieutenant",), ("ganger", "sniper", "bruiser"))
    state = replace(state, turn="a0")
    fights = Fights(Plan(state, sharp=("a",)))
    assert {next(fights.told(number))[1][0].about for number in range(15)} == {"b1"}


def test_a_hidden_foe_is_not_picked_while_there_are_others():
    state = fight(("lieutenant",), ("ganger", "sniper"))
    cast = state.combatants | {"b1": replace(state.combatants["b1"], hidden=True)}
    fights = Fights(Plan(replace(state, turn="a0", combatants=cast), sharp=("a",)))
    assert next(fights.told(0))[1][0].about == "b0"


def test_edge_is_sometimes_spent_for_nothing():
    steps = told(fight(("paul",), ("lieutenant",)), 40)
    bought = [roll.extra for _, outcome, _ in steps for roll in outcome.rolls if roll.extra]
    assert {max(extra) >= 5 for extra in bought} == {True, False}


def test_they_never_act_twice_or_with_a_body_that_they_have_left():
    state = fight((*TEAMS[3], STOCK["hacker"]), TEAMS[1])
    for start, sharp in ((state, ("a", "b")), (matrix_demo(1).state, ("runners", "corp"))):
        warned = {said.kind for _, step, _ in told(start, 10, sharp) for said in step.warnings}
        assert not warned & {"action_spent", "out_of_body", "not_astral", "icon_is_off"}


@pytest.mark.long
def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores():
    state = matrix_demo(1).state
    one, three = (rehearse(state, 45, 3, cores=n, sharp=["runners", "corp"]) for n in (1, 3))
    assert one == three


def searched(wanted, chances, start, friends=False):
    search = CountSearch(wanted, "a", start, 1, friends=friends)
    while not search.over:
        wins = chances[min(search.count, len(chances)) - 1]
        search.hear(Results(100, {"a": wins, "b": 100 - wins}), finished=True)
    return search


@pytest.mark.parametrize("start", [1, 3, 9])
def test_the_search_finds_the_count_or_its_neighbors(start):
    chances = 100, 97, 85, 50, 30, 12, 5
    assert (searched("even", chances, start).found, searched("even", chances, start).count) == (
        True,
        4,
    )
    assert searched("even", chances[::-1], start, friends=True).count == 4
    assert searched("massacre", chances, start).count == max(7, start)
    assert searched("easy", chances, start).count == min(2, start)
    missed = searched("hard", chances, start)
    assert (missed.found, missed.nearest()) == (False, {3: "fair", 4: "even"})
    assert searched("massacre", (100,), start).nearest() == {30: "easy"}


def test_a_summoned_spirit_is_not_taken_for_the_one_whose_id_was_free():
    table = Table().add("mage", side="a", spells=[], armor=4).add("bo", "paul", "b", armor=6)
    table.spirit(id=None, force=1, services=1)
    plan = Plan(table.state, 1, 5, ("a",))
    forwards, backwards = Fights(plan), Fights(plan)
    endings = [backwards.ending(number) for number in reversed(range(6))]
    assert [forwards.ending(number) for number in range(6)] == endings[::-1]


def test_of_two_hostile_camps_they_go_for_the_stronger():
    table = Table().add("hero", "gunner", "a", weapons=["heavy_pistol"], passes=0, reaction=9)
    for id, side in (("cop", "cops"), ("thug", "gang"), ("goon", "gang")):
        table.add(id, "paul", side)
    assert next(Fights(Plan(table.state, sharp=("a",))).told(0))[1][0].about == "thug"


def test_nobody_harasses_what_they_cannot_reach():
    fights = Fights(Plan(fight(("bruiser",), ("sniper",)), 1, 200, ("a",)))
    assert "harass" not in {why.motive for _, reasons in fights.told(0) for why in reasons}
