"""Section 4: monitors, wounds, dying, first aid and healing."""

import pytest

from tests.core.table import Table, at, willing


def test_monitor_sizes():
    table = Table().add("troll", body=2, charisma=5)
    table.add("cyborg", charisma=1, extra_physical=3, extra_stun=2)
    table.add("extra", body=1, charisma=3, monitors="single")
    sizes = [(table[id].physical_max, table[id].stun_max) for id in ("troll", "cyborg", "extra")]
    assert sizes == [(12, 10), (13, 10), (11, 11)]


@pytest.mark.parametrize(("body", "armor", "boxes"), [(0, 0, 5), (2, 0, 3), (1, 2, 2), (2, 4, 0)])
def test_body_and_armor_stop_damage_but_not_the_gms_boxes(body, armor, boxes):
    table = Table("mage").add("dummy", body=body, armor=armor)
    table.cast("manabolt", at("dummy"), hits=3)
    table.hurt("dummy", 3, "stun")
    assert table.boxes("dummy") == (boxes, 3)


@pytest.mark.parametrize("kind", ["physical", "stun"])
def test_the_wound_modifier_goes_by_boxes_left(kind):
    table, modifiers = Table("dummy"), []
    for _ in range(9):
        table.hurt("dummy", 1, kind)
        modifiers.append(table["dummy"].wound_modifier)
    assert modifiers == [0, -1, -1, -1, -2, -2, -2, -4, -4]


def test_an_unmarked_monitor_gives_no_modifier_however_small():
    table = Table().add("dummy", charisma=1)
    table.hurt("dummy", 1)
    assert table["dummy"].wound_modifier == 0
    table.hurt("dummy", 1, "stun")
    assert table["dummy"].wound_modifier == -1


def test_the_worse_monitor_counts_on_every_test_resistance_included():
    table = Table("mage", "dummy")
    table.hurt("dummy", 2)
    table.hurt("dummy", 5, "stun")
    assert table.pool("dummy", "agility", "sneaking") == 4
    assert table.cast("chaos", at("dummy")).pools["dummy"] == 2


@pytest.mark.parametrize(
    ("boxes", "kind", "marked", "overflow", "state"),
    [
        (9, "stun", (0, 9), 0, "ok"),
        (10, "stun", (0, 10), 0, "unconscious"),
        (13, "stun", (3, 10), 0, "unconscious"),
        (21, "stun", (10, 10), 1, "dying"),
        (9, "physical", (9, 0), 0, "ok"),
        (10, "physical", (10, 0), 0, "dying"),
        (13, "physical", (10, 0), 3, "dying"),
        (14, "physical", (10, 0), 4, "dead"),
    ],
)
def test_two_monitors(boxes, kind, marked, overflow, state):
    table = Table("dummy")
    table.hurt("dummy", boxes, kind)
    dummy = table["dummy"]
    assert (table.boxes("dummy"), dummy.overflow, dummy.state) == (marked, overflow, state)


@pytest.mark.parametrize(
    ("boxes", "kind", "marked", "overflow", "state"),
    [
        (2, "stun", (3, 7), 0, "unconscious"),
        (2, "physical", (5, 5), 0, "unconscious"),
        (5, "stun", (6, 4), 0, "unconscious"),
        (4, "physical", (7, 3), 0, "unconscious"),
        (7, "physical", (10, 0), 0, "dying"),
        (9, "stun", (10, 0), 0, "dying"),
        (10, "stun", (10, 0), 1, "dying"),
    ],
)
def test_the_books_example_on_a_single_monitor(boxes, kind, marked, overflow, state):
    table, modifiers = Table().add("dummy", charisma=2, monitors="single"), []
    for blow in ((1, "physical"), (1, "stun"), (2, "physical"), (4, "stun")):
        table.hurt("dummy", *blow)
        modifiers.append(table["dummy"].wound_modifier)
    assert (modifiers, table.boxes("dummy")) == ([0, -1, -1, -4], (3, 5))
    table.hurt("dummy", boxes, kind)
    dummy = table["dummy"]
    assert (table.boxes("dummy"), dummy.overflow, dummy.state) == (marked, overflow, state)


def test_the_dying_bleed_each_minute_until_body_plus_charisma():
    table = Table().add("ork", body=1)
    table.hurt("ork", 12)
    table.do("wait", minutes=3)
    assert (table["ork"].overflow, table["ork"].state) == (4, "dying")
    table.do("wait", minutes=1)
    assert table["ork"].state == "dead"


def test_the_minute_counts_from_when_they_began_dying():
    table = Table("dummy", "paul")
    table.until(6, "paul")
    table.hurt("dummy", 10)
    table.until(15, "paul")
    table.hurt("dummy", 1)
    table.until(25, "paul")
    assert table["dummy"].overflow == 1
    table.do("next")
    assert table["dummy"].overflow == 2


def test_first_aid_adds_up_hits_until_they_reach_the_overflow():
    table = Table("dummy").add("doc", skills={"first_aid": 4})
    table.hurt("dummy", 13)
    assert table.do("first_aid", medic="doc", target="dummy", hits=2).pools == {"doc": 7}
    assert table["dummy"].state == "dying"
    table.do("first_aid", medic="doc", target="dummy", hits=1)
    table.do("wait", minutes=600)
    assert (table["dummy"].state, table["dummy"].overflow) == ("stable", 3)
    assert table.refusal("attack", attacker="dummy", targets=[at("doc")]) == "not_conscious"


def test_first_aid_needs_one_hit_and_someone_dying():
    table = Table("dummy", "ni")
    assert table.refusal("first_aid", medic="ni", target="dummy") == "not_dying"
    table.hurt("dummy", 10)
    assert table.refusal("first_aid", medic="dummy", target="dummy") == "not_conscious"
    for hits, state in ((0, "dying"), (1, "stable")):
        table.do("first_aid", medic="ni", target="dummy", hits=hits)
        assert table["dummy"].state == state


@pytest.mark.parametrize(("kind", "overflow"), [("physical", 2), ("stun", 1)])
def test_any_new_box_ends_stable(kind, overflow):
    table = Table("dummy", "ni")
    table.hurt("dummy", 10)
    table.do("first_aid", medic="ni", target="dummy", hits=5)
    table.hurt("dummy", 0, kind)
    assert table["dummy"].state == "stable"
    table.hurt("dummy", 1, kind)
    table.do("first_aid", medic="ni", target="dummy", hits=0)
    table.do("wait", minutes=1)
    assert (table["dummy"].state, table["dummy"].overflow) == ("dying", overflow)


def test_healing_one_physical_box_ends_dying_and_clears_overflow():
    table = Table("dummy")
    table.hurt("dummy", 13)
    table.do("heal", target="dummy", boxes=5, kind="stun")
    assert table["dummy"].state == "dying"
    table.do("heal", target="dummy", boxes=1, kind="physical")
    table.do("wait", minutes=10)
    assert (table["dummy"].state, table["dummy"].physical, table["dummy"].overflow) == ("ok", 9, 0)


def test_nothing_heals_the_dead():
    table = Table("mage", "dummy")
    table.hurt("dummy", 14)
    assert table.refusal("heal", target="dummy", boxes=5, kind="physical") == "dead"
    table.refusal("rest", targets=["dummy"], physical=5)
    table.cast("stabilize", willing("dummy"), hits=5, spend={"drain": 4})
    table.cast("heal", willing("dummy"), hits=5)
    assert (table["dummy"].state, table["dummy"].physical) == ("dead", 10)


def test_the_gm_heals_ordinary_boxes_before_those_from_drain():
    table = Table("mage")
    table.hurt("mage", 3)
    table.hurt("mage", 9, "stun")
    table.cast("fireball", hits=0)
    assert (table.boxes("mage"), table["mage"].drain) == ((5, 11), 2)
    for boxes, left in ((3, (2, 2)), (1, (1, 1))):
        table.do("heal", target="mage", boxes=boxes, kind="physical")
        assert (table["mage"].physical, table["mage"].drain) == left


@pytest.mark.parametrize(("body", "dice"), [(0, 6), (2, 4), (7, 0)])
def test_a_toxin_rolls_its_rating_less_body(body, dice):
    table = Table().add("dummy", body=body, armor=4)
    assert table.do("toxin", target="dummy", rating=6).pools == {"": dice}


def test_a_toxins_grade_is_how_bad_the_symptoms_are():
    table = Table("dummy")
    assert table.do("toxin", target="dummy", rating=6, hits=0).events == ["unpoisoned"]
    assert table.do("toxin", target="dummy", rating=6, hits=3).fact("poisoned", "grade") == "good"
