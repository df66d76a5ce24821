"""Sections 3 and 13: the clock, and long works."""

import pytest

from tests.core.table import Table, willing

HOUR = 3600


def summon(table, hits=3, **fields):
    """Six rounds for the mage, with a Drain of 1."""
    ash = {"id": "ash", "type": "fire", "force": 4}
    return table.do("summon", caster="mage", **ash, hits=hits, spirit_hits=1, **fields)


@pytest.fixture
def table():
    table = Table("mage", "gunner", "dummy")
    table.until(1, "mage")
    return table


def test_the_night_starts_at_ten_and_a_round_lasts_three_seconds(table):
    assert (table.state.sunrise, table.state.sunset) == (6 * HOUR, 18 * HOUR)
    assert table.shown["clock"] == 22 * HOUR
    table.until(3, "dummy")
    assert table.shown["clock"] == 22 * HOUR + 6


def test_letting_time_pass_changes_neither_round_nor_turn(table):
    table.do("wait", minutes=90)
    assert (table.shown["clock"], table.round, table.turn) == (23.5 * HOUR, 1, "mage")


def test_a_work_of_six_rounds_lands_on_its_workers_turn_five_rounds_later(table):
    summon(table)
    table.until(6, "gunner")
    assert ("ash" in table, table["mage"].stun, table["mage"].working) == (False, 0, True)
    table.do("next")
    assert ("ash" in table, table["mage"].stun, table["mage"].working) == (True, 1, False)


def test_a_work_cut_to_one_round_lands_at_once(table):
    summon(table, hits=7, spend={"time": 5})
    assert (table["ash"].spirit["services"], table["mage"].stun) == (1, 1)


def test_a_work_of_rounds_lands_when_a_minute_passes(table):
    summon(table)
    table.do("wait", minutes=0)
    assert "ash" not in table
    table.do("wait", minutes=1)
    assert "ash" in table


def test_the_gm_finishes_a_work_and_leaves_the_clock_alone(table):
    summon(table)
    table.do("finish", worker="mage")
    assert ("ash" in table, table["mage"].stun, table.shown["clock"]) == (True, 1, 22 * HOUR)
    assert table.refusal("finish", worker="mage") == "not_working"


def test_an_abandoned_work_only_drains(table):
    summon(table)
    table.do("abandon", worker="mage")
    assert table["mage"].stun == 1
    table.do("wait", minutes=1)
    assert ("ash" in table, table["mage"].stun) == (False, 1)


def test_a_worker_who_passes_out_takes_the_drain_then(table):
    summon(table)
    table.hurt("mage", 11, "stun")
    assert (table.boxes("mage"), table["mage"].working, "ash" in table) == ((1, 11), False, False)


def test_a_failed_work_takes_its_full_time_and_drain(table):
    summon(table, hits=0)
    table.until(6, "gunner")
    assert (table["mage"].working, table["mage"].stun) == (True, 0)
    table.do("next")
    assert (table["mage"].working, table["mage"].stun, "ash" in table) == (False, 1, False)


def test_a_worker_may_act_but_not_begin_a_second_work(table):
    summon(table)
    table.until(2, "mage")
    assert table.cast("flame").warnings == ["acts_while_working"]
    assert table.refusal("ritual", caster="mage", spell="mask") == "already_working"
    assert table.refusal("summon", caster="mage", type="air", force=1) == "already_working"


def test_a_work_of_hours_lands_as_the_rounds_reach_its_end(table):
    table.do("ritual", caster="mage", spell="mask", hits=2)
    table.do("wait", minutes=6 * 60 - 1)
    table.until(20, "dummy")
    assert table.spells == {}
    table.do("next")
    assert table.spells == {"mask": {"": 2}}


def test_works_of_rounds_land_before_the_time_passes(table):
    summon(table)
    events = table.do("wait", minutes=8 * 60).events
    assert events.index("spirit_arrived") < events.index("spirit_expired")


@pytest.mark.parametrize(("charisma", "state"), [(60, "dead"), (61, "stable")])
def test_at_one_moment_bleeding_comes_before_works(charisma, state):
    table = Table().add("mage", magic=11).add("dummy", charisma=charisma)
    table.hurt("dummy", 10)
    table.do("ritual", caster="mage", spell="stabilize", targets=[willing("dummy")], hits=1)
    table.do("wait", minutes=600)
    assert (table["dummy"].state, table["dummy"].overflow) == (state, 60)


def test_at_one_moment_works_come_before_expiry():
    table = Table("elsa")
    table.spirit(master="elsa")
    table.do("ritual", caster="elsa", spell="manabolt", targets=[willing("ash")], hits=1)
    events = table.do("wait", minutes=24 * 60).events
    assert events.index("struck") < events.index("spirit_expired")
