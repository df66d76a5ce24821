"""Cover, light, the unseen, timed conditions and reminders."""

import pytest

from tests.core.table import Table, at


@pytest.fixture
def table():
    return Table("gunner", "mage", "dummy", "ni")


def give(table, name, *targets, **fields):
    return table.do("condition", name=name, targets=targets, **fields)


def shot(table, weapon="sniper_rifle", **fields):
    fields = {"attacker": "gunner", "weapon": weapon, "targets": [at("dummy")], "hits": 0} | fields
    return table.preview("attack", **fields)


def spell(table, id):
    return table.preview("cast", caster="mage", spell=id, targets=[at("dummy")]).pools["mage"]


def test_cover_counts_against_ranged_attacks_only_and_replaces_another(table):
    give(table, "heavy_cover", "dummy")
    assert (shot(table).pools["gunner"], shot(table, "light_melee").pools["gunner"]) == (6, 10)
    assert (spell(table, "fireball"), spell(table, "manabolt")) == (8, 12)
    assert shot(table).pools["dummy"] == 3
    give(table, "light_cover", "dummy")
    assert (shot(table).pools["gunner"], table["dummy"].conditions) == (8, ["light_cover"])


def test_light_for_everyone_weighs_on_attacks_and_on_newcomers_until_it_is_back(table):
    give(table, "darkness", everyone=True)
    table.add("late")
    assert (shot(table).pools, table["late"].conditions) == (
        {"gunner": 6, "dummy": 3},
        ["darkness"],
    )
    give(table, "good_light", everyone=True)
    table.add("later")
    assert (shot(table).pools["gunner"], table["later"].conditions) == (10, [])


def test_an_unseen_target_is_offered_and_counts_once_ticked(table):
    ticked = {"attack:gunner": {"ticked": ["unseen_target"]}}
    assert shot(table, rolls=ticked).pools["gunner"] == 10
    table.do("hide", who="dummy", hits=3)
    assert (shot(table).pools["gunner"], shot(table, rolls=ticked).pools["gunner"]) == (10, 6)


def test_a_condition_of_two_rounds_ends_at_the_same_point_of_the_order(table):
    table.until(1, "ni")
    give(table, "dazed", "dummy", rounds=2)
    table.until(3, "mage")
    assert table["dummy"].conditions == ["dazed"]
    assert "condition_ended" in table.do("next").events
    assert (table.turn, table["dummy"].conditions) == ("ni", [])


def test_the_next_turn_is_not_the_one_under_way(table):
    table.until(1, "mage")
    give(table, "dazed", "mage", "dummy", next_turn=True)
    table.until(2, "mage")
    assert (table["mage"].conditions, table["dummy"].conditions) == (["dazed"], [])
    table.do("next")
    assert table["mage"].conditions == []


def test_a_condition_has_one_end(table):
    fields = {"name": "dazed", "targets": ["ni"], "rounds": 2, "next_turn": True}
    assert table.refusal("condition", **fields) == "two_ends"


@pytest.mark.parametrize(("score", "turn"), [(None, "gunner"), (4, "ni"), (3, "dummy")])
def test_a_reminder_is_announced_once_at_its_place(table, score, turn):
    table.do("start")
    table.do("remind", text="police", round=2, score=score)
    announced = [
        (table.round, table.turn) for _ in range(12) if "reminder" in table.do("next").events
    ]
    assert announced == [(2, turn)]


def test_a_reminder_cannot_be_past_or_dropped_twice(table):
    table.until(2, "gunner")
    assert table.refusal("remind", text="van", round=1) == "round_is_past"
    table.do("remind", text="van", round=3)
    table.do("drop_reminder", text="van")
    assert table.refusal("drop_reminder", text="van") == "no_such_reminder"


def test_a_group_rolls_in_one_step_and_those_who_fail_are_surprised(table):
    hits = {"test:ni": {"hits": 2}, "test:dummy": {"hits": 1}}
    fields = {"attribute": "intelligence", "skill": "perception", "threshold": 2, "rolls": hits}
    assert table.do("roll", group=["ni", "dummy"], surprise=True, **fields).pools == {
        "ni": 8,
        "dummy": 5,
    }
    assert (table["ni"].conditions, table["dummy"].conditions) == ([], ["surprised"])


def test_one_blow_on_several_is_less_each_ones_body_and_armor(table):
    table.do("damage", targets=["gunner", "ni", "dummy"], boxes=5, soak=True)
    assert [table[id].physical for id in ("gunner", "ni", "dummy")] == [4, 4, 5]
    table.do("heal", targets=["gunner", "dummy"], boxes=4)
    assert [table[id].physical for id in ("gunner", "ni", "dummy")] == [0, 4, 1]


def test_some_hits_are_bought_and_the_dice_left_are_rolled(table):
    table.house(buy_hits=True)
    roll = shot(table, rolls={"attack:gunner": {"bought": 2, "hits": 1}}).rolls["gunner"]
    assert (roll.size, roll.hits) == (2, 3)
    too_many = {
        "attacker": "gunner",
        "targets": [at("ni")],
        "rolls": {"attack:gunner": {"bought": 3}},
    }
    assert table.refusal("attack", **too_many) == "too_few_to_buy"
