"""Sections 5 and 6: the roll, resistance, the split, Drain, and sustaining."""

import pytest

from tests.core.table import Table, at, willing


@pytest.fixture
def table():
    return Table("mage", "dummy", "paul", "ni")


def refusal(table, spell, *targets, **fields):
    return table.refusal("cast", caster="mage", spell=spell, targets=targets, **fields)


def test_intelligence_and_spellcasting_against_charisma():
    table = Table("elsa", "paul")
    assert table.cast("manabolt", {"id": "paul"}, caster="elsa").pools == {"elsa": 9, "paul": 4}


@pytest.mark.parametrize("hits", [0, 5])
def test_drain_is_stun_succeed_or_fail_whatever_the_armor(hits):
    table = Table("dummy").add("mage", body=2, armor=4)
    table.cast("fireball", at("dummy", 1), hits=hits)
    assert table.boxes("mage") == (0, 4)


def test_each_net_hit_goes_to_drain_or_to_the_margin(table):
    table.cast("fireball", at("dummy", 1), hits=6, spend={"drain": 3})
    assert (table["mage"].stun, table["dummy"].physical) == (1, 4 + 2)


@pytest.mark.parametrize(
    ("hits", "spend", "why"),
    [
        (2, {"drain": 2}, "overspent"),
        (1, {"drain": 1}, "overspent"),
        (6, {"drain": 3}, "drain_overspent"),
        (6, {"time": 1}, "time_overspent"),
    ],
)
def test_spending_more_than_there_is_or_than_can_be_used_is_refused(table, hits, spend, why):
    before = table.state
    assert refusal(table, "chaos", at("dummy", 1), hits=hits, spend=spend) == why
    assert table.state == before


@pytest.mark.parametrize(
    ("target", "hits", "successes"),
    [
        (at("dummy", 2), 2, None),
        (at("dummy", 2), 3, {"dummy": 1}),
        (willing("dummy"), 0, None),
        (willing("dummy"), 1, {"dummy": 1}),
        (willing("dummy"), 3, {"dummy": 3}),
        ({"id": "mage"}, 2, {"mage": 2}),
        (at("mage", 1, willing=False), 2, {"mage": 1}),
        ({"object": 3}, 2, None),
        ({"object": 3}, 3, {"": 1}),
        ({"object": 1}, 3, {"": 3}),
    ],
)
def test_who_is_reached_and_with_how_many_successes(table, target, hits, successes):
    table.cast("mask", target, hits=hits)
    assert table.spells.get("mask") == successes


def test_with_no_target_the_threshold_is_one(table):
    table.cast("mask", hits=0)
    assert table.spells == {}
    table.cast("mask", hits=3, spend={"drain": 1})
    assert table.spells == {"mask": {"": 2}}


def test_the_surprised_and_the_unconscious_resist_but_do_not_dodge(table):
    table.do("condition", targets=["paul"], name="surprised")
    table.add("sleeper", charisma=6).hurt("sleeper", 11, "stun")
    both = {"id": "paul"}, {"id": "sleeper"}
    assert table.cast("phantasm", *both, hits=0).pools == {"mage": 12, "paul": 4, "sleeper": 2}
    table.cast("fireball", at("paul", 5), at("sleeper", 5), hits=1)
    assert (table["paul"].physical, table["sleeper"].physical) == (3, 5)


def test_overcasting_adds_a_hit_for_two_drain(table):
    table.cast("manabolt", at("dummy", 1), hits=1, overcast=3, spend={"drain": 1})
    assert (table["dummy"].physical, table.boxes("mage")) == (2 + 2, (0, 1 + 6 - 1))


def test_overcasting_is_at_most_magic(table):
    assert refusal(table, "mask", overcast=7) == "overcast_too_high"
    assert refusal(table, "mask", overcast=6) is None


def test_the_dv_stops_at_zero_before_overcasting(table):
    table.cast("heal", willing("dummy"), hits=1, overcast=1)
    assert table["mage"].stun == 2


def test_the_split_is_paid_from_the_best_target_and_can_lose_the_others(table):
    table.add("twin")
    targets = at("dummy", 0), at("twin", 2), at("paul", 3)
    table.cast("fireball", *targets, hits=5, spend={"drain": 3})
    assert [table[id].physical for id in ("dummy", "twin", "paul")] == [6, 4, 0]
    assert table["mage"].stun == 1


def test_a_spell_with_no_successes_still_holds(table):
    table.cast("chaos", at("dummy", 1), hits=3, spend={"drain": 2})
    assert table.spells == {"chaos": {"dummy": 0}}


@pytest.mark.parametrize(
    ("spell", "most", "with_radius"),
    [
        ("fireball", 2, None),
        ("mindlink", 2, "too_many_targets"),
        ("detect_enemies", 2, "too_many_targets"),
        ("manabolt", 1, "too_many_targets"),
    ],
)
def test_how_many_targets_a_spell_takes(spell, most, with_radius):
    table = Table("dummy", "paul", "ni").add("mage", magic=2)
    targets = [at("dummy"), at("paul"), at("ni")]
    assert refusal(table, spell, *targets[: most + 1]) == "too_many_targets"
    assert refusal(table, spell, *targets[:most], hits=0) is None
    assert refusal(table, spell, *targets, radius=True) == with_radius


def test_against_an_object_the_higher_threshold_counts(table):
    table.cast("levitate", {"object": 2}, id="heavy", weight=600, hits=4)
    table.cast("levitate", {"object": 4}, id="complex", weight=600, hits=4)
    assert table.spells == {"heavy": {"": 2}, "complex": {"": 1}}


@pytest.mark.parametrize(
    ("hits", "spent", "successes"), [(2, 0, None), (3, 0, 2), (4, 1, 2), (4, 2, None)]
)
def test_an_unwilling_target_needs_the_spells_own_threshold_too(table, hits, spent, successes):
    table.cast("levitate", at("dummy", 1), weight=600, hits=hits, spend={"drain": spent})
    assert table.spells.get("levitate", {}).get("dummy") == successes


def test_sustaining_costs_nothing_and_lasts_until_dropped(table):
    table.cast("chaos", at("dummy"), hits=4, spend={"drain": 2})
    table.do("wait", minutes=5000)
    assert (table.pool("mage", "charisma"), table.pool("dummy", "charisma")) == (6, 2)
    table.do("drop", spell="chaos")
    assert (table.spells, table.pool("dummy", "charisma")) == ({}, 4)


@pytest.mark.parametrize(
    "command", [{"do": "remove"}, {"do": "damage", "boxes": 11, "kind": "stun"}]
)
def test_a_spell_ends_when_its_caster_leaves_or_passes_out(table, command):
    table.cast("chaos", at("dummy"), hits=2)
    table.send(command | {"target": "mage"})
    assert table.spells == {}


def test_the_effect_comes_before_a_drain_that_drops_the_caster(table):
    table.hurt("mage", 10, "stun")
    table.cast("manabolt", at("dummy"), hits=1)
    assert (table["dummy"].physical, table["mage"].state) == (3, "unconscious")


def test_a_target_who_leaves_drops_out_of_the_spell(table):
    table.cast("chaotic_world", at("dummy"), at("paul", 1), hits=3)
    table.do("remove", target="dummy")
    assert table.spells == {"chaotic_world": {"paul": 2}}
    table.do("remove", target="paul")
    assert table.spells == {}


def test_of_two_castings_only_the_stronger_counts_but_two_spells_add_up(table):
    table.cast("chaos", at("paul"), id="strong", hits=3)
    table.cast("chaos", at("paul"), id="weak", hits=2)
    assert table.pool("paul", "agility", "pistols") == 5
    table.do("drop", spell="strong")
    table.cast("chaotic_world", at("paul"), hits=1)
    assert table.pool("paul", "agility", "pistols") == 8 - 2 - 1


def test_a_stray_toxin_rating_does_not_make_two_castings_add_up(table):
    table.cast("chaos", at("paul"), hits=3)
    table.do("declare_spell", caster="mage", spell="chaos", successes={"paul": 2}, rating=4)
    assert table.pool("paul", "agility", "pistols") == 5
