"""Section 7: magical defense."""

import pytest

from tests.core.table import Table, at, willing


@pytest.fixture
def table():
    table = Table("mage", "elsa", "paul", "ni")
    table.do("defend", caster="elsa", dice={"paul": 3, "ni": 1})
    return table


def dice(table):
    return table["paul"].defense_dice, table["ni"].defense_dice


def resistance(table, target="paul", spell="mask", **more):
    return table.cast(spell, at(target, **more), hits=0).pools[target]


@pytest.mark.parametrize(
    ("shares", "refusal"),
    [
        ({"paul": 2, "weak": 1}, None),
        ({"paul": 2, "ni": 2}, "defense_over_skill"),
        ({"paul": 3}, "defense_too_deep"),
        ({"paul": 1, "ni": 1, "weak": 1}, "defense_too_wide"),
    ],
)
def test_counterspelling_dice_among_magic_people_at_most_magic_each(table, shares, refusal):
    table.add("weak", magic=2, skills={"counterspelling": 3})
    assert table.refusal("defend", caster="weak", dice=shares) == refusal


def test_a_new_sharing_replaces_the_old(table):
    table.do("defend", caster="elsa", dice={"ni": 4})
    assert dice(table) == (0, 4)


def test_the_dice_are_pool_and_only_that_targets_share_is_used(table):
    assert resistance(table) == 4 + 3
    assert (dice(table), resistance(table)) == ((0, 1), 4)


def test_the_target_may_hold_them_back(table):
    assert (resistance(table, use_defense=False), dice(table)) == (4, (3, 1))


def test_the_dice_only_join_resistance_to_spells(table):
    assert resistance(table, spell="acid_stream") == 7
    table.cast("mask", willing("paul"))
    assert table.attack("heavy_pistol", at("paul"), attacker="ni", hits=0).pools["paul"] == 6
    assert (table.pool("paul", "charisma"), dice(table)) == (4, (3, 1))


def test_used_dice_come_back_at_the_start_of_the_protectors_turn(table):
    table.until(1, "elsa")
    resistance(table)
    table.until(2, "paul")
    assert dice(table) == (0, 1)
    table.do("next")
    assert dice(table) == (3, 1)


def test_sharing_anew_does_not_bring_back_used_dice(table):
    resistance(table)
    assert table.do("defend", caster="elsa", dice={"paul": 4}).warnings == ["defense_still_used"]
    assert dice(table) == (1, 0)


def test_stepping_in_does_not_bring_them_back_a_second_time(table):
    table.add("dummy").until(1, "elsa")
    resistance(table)
    table.do("delay")
    table.do("step_in", who="elsa")
    assert dice(table) == (0, 1)


def test_more_boxes_than_charisma_at_one_go_end_the_defense(table):
    table.hurt("elsa", 4)
    table.hurt("elsa", 4, "stun")
    table.cast("manabolt", at("elsa"), hits=3)  # damage 5, but 4 boxes
    assert dice(table) == (3, 1)
    table.hurt("elsa", 5, "stun")
    assert dice(table) == (0, 0)


def test_drain_can_end_the_defense(table):
    assert "drain_breaks_defense" in table.cast("chaos", caster="elsa", overcast=2).warnings
    assert dice(table) == (0, 0)


def test_the_defense_ends_for_good_when_the_protector_passes_out(table):
    for boxes in (4, 4, 2):
        table.hurt("elsa", boxes, "stun")
    table.do("heal", target="elsa", boxes=10, kind="stun")
    assert dice(table) == (0, 0)


def test_the_defense_ends_when_the_protector_leaves(table):
    table.do("remove", target="elsa")
    assert dice(table) == (0, 0)


def test_only_those_in_sight_are_protected(table):
    table.do("sight", caster="elsa", target="paul", visible=False)
    assert (dice(table), resistance(table)) == ((0, 1), 4)
    table.do("sight", caster="elsa", target="paul", visible=True)
    assert dice(table) == (3, 1)


def test_sources_add_up_and_an_adepts_is_never_used_up(table):
    table.add("adept", adept_defense=2)
    table.do("defend", caster="elsa", dice={"adept": 3})
    table.do("defend", caster="mage", dice={"adept": 1})
    assert table["adept"].defense_dice == 6
    assert [resistance(table, "adept") for _ in range(3)] == [10, 6, 6]


def test_sharing_nothing_ends_a_defense_only_if_there_was_one():
    table = Table("elsa", "paul")
    assert table.do("defend", caster="elsa", dice={}).events == ["defends_nobody"]
    table.do("defend", caster="elsa", dice={"paul": 1})
    assert table.do("defend", caster="elsa", dice={}).events == ["defense_ended"]
