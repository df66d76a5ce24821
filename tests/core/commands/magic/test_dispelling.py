"""Section 8: dispelling, and counters to a spell being cast."""

import pytest

from tests.core.table import Table, at


@pytest.fixture
def table():
    return Table("mage", "elsa", "dummy", "paul")


def dispel(table, spell, hits, drain=0):
    return table.do("dispel", caster="elsa", spell=spell, hits=hits, spend={"drain": drain})


def counter(hits, drain=0, caster="elsa"):
    return {"caster": caster, "hits": hits, "spend": {"drain": drain}}


def test_the_dv_is_half_the_spells_with_overcasting_before_any_was_bought_off(table):
    table.cast("decrease_agility", at("dummy"), hits=6, overcast=2, spend={"drain": 5})
    assert dispel(table, "decrease_agility", 0).pools == {"elsa": 9}
    assert (table["elsa"].stun, table.spells["decrease_agility"]) == (7 // 2, {"dummy": 3})


def test_all_hits_but_the_first_may_go_to_drain(table):
    table.cast("chaotic_world", at("dummy"), hits=5)
    spending = {"caster": "elsa", "spell": "chaotic_world", "spend": {"drain": 2}}
    assert table.refusal("dispel", **spending, hits=2) == "overspent"
    table.do("dispel", **spending, hits=3)
    assert (table["elsa"].stun, table.spells["chaotic_world"]) == (0, {"dummy": 4})


def test_dispels_add_up_on_every_target_until_none_is_left(table):
    table.cast("chaotic_world", at("dummy"), at("paul", 2), hits=4)
    dispel(table, "chaotic_world", 1)
    assert (table.pool("dummy", "agility"), table.pool("paul", "agility")) == (1, 3)
    dispel(table, "chaotic_world", 1)
    assert table.spells == {"chaotic_world": {"dummy": 2}}
    dispel(table, "chaotic_world", 2)
    assert table.spells == {}


def test_it_takes_a_hit_to_end_a_spell_with_no_successes(table):
    table.cast("chaos", at("dummy"), hits=2, spend={"drain": 2})
    dispel(table, "chaos", 0)
    assert table.spells == {"chaos": {"dummy": 0}}
    dispel(table, "chaos", 1)
    assert table.spells == {}


def test_a_spell_that_is_over_cannot_be_dispelled(table):
    table.cast("manabolt", at("dummy"), id="bolt", hits=2)
    assert table.refusal("dispel", caster="elsa", spell="bolt") == "unknown_casting"


@pytest.mark.parametrize(("hits", "boxes"), [(0, 7), (2, 5), (3, 0), (9, 0)])
def test_a_counter_takes_from_the_margin_and_the_caster_drains_all_the_same(table, hits, boxes):
    table.cast("fireball", at("dummy", 1), hits=5, spend={"drain": 1}, counters=[counter(hits)])
    assert (table["dummy"].physical, table["mage"].stun, table["elsa"].stun) == (boxes, 3, 2)


def test_counters_resolve_in_order_each_with_its_drain_before_the_effect(table):
    table.add("twin", "elsa")
    counters = [counter(2, drain=1, caster="twin"), counter(2)]
    played = table.cast("fireball", at("dummy"), hits=5, counters=counters)
    told = [
        (event.kind, event.facts["who"].id, event.facts["boxes"])
        for event in played.outcome.events
        if event.kind in ("drained", "struck")
    ]
    assert told == [
        ("drained", "twin", 1),
        ("drained", "elsa", 2),
        ("struck", "dummy", 6),
        ("drained", "mage", 4),
    ]


def test_a_counter_uses_the_action(table):
    table.do("start")
    assert table.cast("mask", hits=3, counters=[counter(1)]).warnings == ["out_of_turn"]
    table.until(1, "elsa")
    assert "action_spent" in table.cast("flame", caster="elsa").warnings


def test_a_counter_weakens_the_ice_before_anyone_falls(table):
    table.cast("ice_sheet", at("dummy", 1), at("paul", 2), hits=4, counters=[counter(2)])
    assert (table["dummy"].conditions, table["paul"].conditions) == (["prone"], [])


@pytest.mark.parametrize(("hits", "boxes"), [(1, 4), (3, 0)])
def test_a_dispelled_ritual_still_runs_its_time_and_drains(table, hits, boxes):
    table.do("ritual", id="rite", caster="mage", spell="manabolt", targets=[at("dummy")], hits=3)
    dispel(table, "rite", hits)
    table.do("wait", minutes=359)
    assert (table["mage"].working, table["mage"].stun) == (True, 0)
    table.do("wait", minutes=1)
    assert (table["dummy"].physical, table["mage"].stun) == (boxes, 1)
