"""Section 1: pools, tests, teamwork and Edge."""

import pytest

from tests.core.table import Table, at

SHOOTING = {"who": "paul", "attribute": "agility", "skill": "pistols"}


def hits_in(faces):
    return faces.count(5) + faces.count(6)


def shoot(table, **choice):
    return table.do("roll", **SHOOTING, rolls={"test:paul": choice})


def test_a_pool_is_attribute_plus_skill_and_fives_and_sixes_hit():
    roll = Table("paul").do("roll", **SHOOTING).rolls["paul"]
    assert (len(roll.faces), roll.hits) == (8, hits_in(roll.faces))


def test_the_dice_are_fair():
    table = Table()
    faces = [face for _ in range(30) for face in table.do("roll", pool=200).rolls[""].faces]
    assert all(880 < faces.count(face) < 1120 for face in range(1, 7))


@pytest.mark.parametrize(("modifier", "dice"), [(-1, 5), (1, 7), (2, 8), (5, 8), (-20, 0)])
def test_bonuses_only_cancel_penalties(modifier, dice):
    table = Table("paul")
    table.hurt("paul", 5)
    assert table.pool("paul", "agility", "pistols", modifier=modifier) == dice


def test_an_empty_pool_rolls_nothing():
    roll = Table("paul").do("roll", **SHOOTING, modifier=-9).rolls["paul"]
    assert (roll.faces, roll.hits) == ((), 0)


@pytest.mark.parametrize(
    ("hits", "grade"),
    [(0, "failure"), (1, "crude"), (2, "normal"), (3, "good"), (4, "excellent"), (8, "excellent")],
)
def test_a_simple_test_is_graded_by_its_net_hits(hits, grade):
    table = Table("paul")
    assert table.do("roll", **SHOOTING, hits=hits).fact("tests", "grade") == grade
    assert table.do("roll", **SHOOTING, hits=hits + 2, threshold=3).fact("tests", "grade") == grade


@pytest.mark.parametrize(("hits", "grade"), [(1, "failure"), (2, "failure"), (3, "normal")])
def test_a_tie_achieves_nothing(hits, grade):
    played = Table("paul").do(
        "roll", **SHOOTING, hits=hits, against=6, rolls={"resist:": {"hits": 2}}
    )
    assert played.fact("opposes", "grade") == grade


def test_a_helper_gives_half_their_skill_if_it_reaches_the_size_of_the_team():
    table = Table("paul", "ni", "dummy")
    looking = {"who": "paul", "attribute": "intelligence", "skill": "perception", "modifier": -5}
    assert table.do("roll", **looking, helpers=["dummy"]).pools["paul"] == 3
    three = table.do("roll", **looking, helpers=["ni", "dummy"])
    assert (three.pools["paul"], three.warnings) == (3, ["helper_too_weak"])


def test_teamwork_is_capped_like_any_bonus():
    assert Table("paul", "ni").pool("paul", "agility", "pistols", helpers=["ni"]) == 8


def test_an_untrained_skill_counts_nothing_and_any_skill_can_be_rolled():
    table = Table().add("cook", skills={"cooking": 5})
    assert table.pool("cook", "agility", "rifles") == 4
    assert table.pool("cook", "intelligence", "cooking") == 8


@pytest.mark.parametrize(
    ("changes", "refusal"), [({"skills": {}}, "untrained"), ({"magic": 0}, "no_magic")]
)
@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("cast", {"spell": "mask"}),
        ("ritual", {"spell": "mask"}),
        ("defend", {"dice": {}}),
        ("dispel", {"spell": "mask"}),
        ("summon", {"type": "air", "force": 1}),
        ("banish", {"spirit": "ash"}),
        ("bind", {"spirit": "ash"}),
    ],
)
def test_magic_needs_both_its_skill_and_magic(do, fields, changes, refusal):
    table = Table("mage").add("sham", "mage", **changes)
    table.cast("mask", hits=2)
    table.spirit(master="sham")
    assert table.refusal(do, caster="sham", **fields) == refusal


def test_a_refusal_or_an_undo_leaves_the_dice_as_they_were():
    table = Table("mage")
    refused = table.send({"do": "cast", "caster": "mage", "spell": "mask", "spend": {"drain": 50}})
    assert table.cast("mask").outcome.rolls == refused.rolls
    table.do("undo")
    assert table.cast("mask").outcome.rolls == refused.rolls
    assert table.cast("mask").rolls["mage"].faces != refused.rolls[0].faces


def test_edge_dice_are_outside_the_cap_and_their_sixes_roll_again():
    rolls = [shoot(Table("paul", seed=seed), edge="dice").rolls["paul"] for seed in range(10)]
    for roll in rolls:
        assert roll.size == 8 + 7
        assert len(roll.extra) == 7 + roll.extra.count(6)
        assert roll.hits == hits_in(roll.faces + roll.extra)
    assert any(6 in roll.extra for roll in rolls)


@pytest.mark.parametrize("use", ["dice", "reroll"])
def test_edge_can_be_spent_after_seeing_the_roll(use):
    seen = shoot(Table("paul")).rolls["paul"]
    assert shoot(Table("paul"), edge=use).rolls["paul"].faces == seen.faces


def test_edge_rerolls_the_dice_that_missed():
    roll = shoot(Table("paul"), edge="reroll").rolls["paul"]
    assert len(roll.extra) == 8 - hits_in(roll.faces)
    assert roll.hits == hits_in(roll.faces) + hits_in(roll.extra)


def test_edge_has_as_many_points_as_its_rating():
    table = Table("paul")
    for left in reversed(range(7)):
        assert shoot(table, edge="dice").pools["paul"] == 15
        assert table["paul"].edge == left
    assert table.refusal("edge", who="paul", use="other") == "no_edge"


def test_edge_acts_first_for_one_round():
    table = Table("ni", "paul", "elsa")
    table.do("edge", who="elsa", use="first")
    assert table.turns(6) == ["elsa", "ni", "paul", "ni", "paul", "elsa"]


def test_edge_spent_after_ones_turn_acts_first_in_the_next_round():
    table = Table("ni", "paul", "elsa")
    table.until(1, "elsa")
    table.do("edge", who="paul", use="first")
    assert table.turns(4) == ["paul", "ni", "elsa", "ni"]


def test_burned_edge_never_comes_back():
    table = Table("paul")
    shoot(table, edge="reroll", burn=True)
    shoot(table, edge="reroll")
    table.do("rest", targets=["paul"], edge=True)
    assert table["paul"].edge == 6


def test_burning_edge_gives_four_net_hits_outright():
    table = Table("mage", "dummy")
    table.cast("manabolt", at("dummy", 4), rolls={"cast:mage": {"edge": "outright"}})
    assert (table["dummy"].physical, table["mage"].edge) == (2 + 4, 2)


def test_a_defender_who_burns_edge_wins():
    table = Table("mage", "paul")
    table.cast("manabolt", {"id": "paul"}, hits=12, rolls={"resist:paul": {"edge": "outright"}})
    assert (table["paul"].physical, table["paul"].edge) == (0, 6)


def test_burning_edge_survives_a_death():
    table = Table("elsa")
    table.hurt("elsa", 30)
    table.do("edge", who="elsa", use="survive")
    table.do("wait", minutes=60)
    assert (table["elsa"].state, table["elsa"].edge) == ("stable", 0)
    table.hurt("elsa", 30)
    assert table.refusal("edge", who="elsa", use="survive") == "no_edge"


def test_a_mentor_gives_two_dice_to_one_category_and_to_summon_or_banish_one_type():
    table = Table("dummy").add("mage", mentor={"category": "combat", "type": "fire"})
    table.spirit("ash", type="fire")
    table.spirit("mist", type="air")

    def dice(do, **fields):
        return table.preview(do, caster="mage", modifier=-3, **fields).pools["mage"]

    assert [dice("cast", spell=spell) for spell in ("manabolt", "mask")] == [11, 9]
    assert [dice("summon", type=type, force=1) for type in ("fire", "air")] == [11, 9]
    assert [dice("banish", spirit=spirit) for spirit in ("ash", "mist")] == [5, 3]
    assert dice("bind", spirit="ash") == 9
    assert table.cast("manabolt").pools["mage"] == 12


def test_a_totem_allows_one_category_and_one_type_but_banishes_any():
    table = Table().add("mage", totem={"category": "illusion", "type": "air"})
    table.spirit("ash", type="fire")
    assert table.refusal("cast", caster="mage", spell="manabolt") == "totem_forbids"
    assert table.refusal("ritual", caster="mage", spell="manabolt") == "totem_forbids"
    assert table.refusal("summon", caster="mage", type="fire", force=1) == "totem_forbids"
    assert table.refusal("bind", caster="mage", spirit="ash") == "totem_forbids"
    assert table.refusal("cast", caster="mage", spell="mask") is None
    assert table.refusal("banish", caster="mage", spirit="ash") is None
    assert table.refusal("summon", caster="mage", type="air", force=1) is None
