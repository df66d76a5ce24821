"""The GM's last word on any number."""

import pytest

from tests.core.table import SHEETS, Table, at


@pytest.fixture
def table():
    return Table("mage", "dummy", "paul")


def test_boxes_are_set_directly_and_all_that_follows_does(table):
    table.cast("mask", hits=2)
    table.do("edit", target="mage", physical=4, drain=3, stun=11)
    mage = table["mage"]
    assert (mage.physical, mage.drain, mage.state, table.spells) == (4, 3, "unconscious", {})


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"physical": 11}, "boxes_do_not_fit"),
        ({"stun": 11}, "boxes_do_not_fit"),
        ({"physical": 1, "drain": 2}, "boxes_do_not_fit"),
        ({"overflow": 1}, "boxes_do_not_fit"),
        ({"stable": True}, "boxes_do_not_fit"),
        ({"edge": 8}, "over_the_most"),
        ({"rounds": {"heavy_pistol": 13}}, "over_the_most"),
        ({"physical": 0}, "nothing_changed"),
        ({"sheet": SHEETS["paul"] | {"spells": ["wish"]}}, "unknown_spell"),
    ],
)
def test_what_cannot_be_is_refused(table, fields, refusal):
    assert table.refusal("edit", target="paul", **fields) == refusal


def test_the_gm_kills_and_takes_a_death_back(table):
    table.do("edit", target="paul", dead=True)
    table.hurt("dummy", 20)
    table.do("edit", target="dummy", dead=False, stable=True)
    assert (table["paul"].state, table["dummy"].state) == ("dead", "stable")


def test_a_new_sheet_keeps_the_wounds(table):
    table.hurt("dummy", 5)
    table.do("edit", target="dummy", sheet=SHEETS["dummy"] | {"body": 2, "reaction": 9})
    dummy = table["dummy"]
    assert (dummy.physical, dummy.physical_max, dummy.wound_modifier) == (5, 12, -1)
    assert table.order[0] == "dummy"


def test_a_mistyped_body_is_typed_again_with_no_box_lost(table):
    table.hurt("dummy", 11)
    table.do("edit", target="dummy", sheet=SHEETS["dummy"] | {"body": 2})
    assert (table["dummy"].state, table["dummy"].physical, table["dummy"].overflow) == ("ok", 11, 0)
    table.do("edit", target="dummy", sheet=SHEETS["dummy"])
    assert (table["dummy"].state, table["dummy"].overflow) == ("dying", 1)


def test_edge_ammunition_and_the_action_can_be_set(table):
    table.until(1, "paul")
    shot = {"attacker": "paul", "targets": [at("dummy")], "hits": 0}
    table.do("attack", **shot)
    table.do("edit", target="paul", edge=2, acted=False, rounds={"heavy_pistol": 3})
    assert (table.do("attack", **shot).warnings, table["paul"].edge) == ([], 2)
    assert table.refusal("attack", **shot) == "out_of_ammunition"


def test_a_reserve_takes_no_turn_until_brought_in(table):
    table.do("start")
    table.do("edit", target="paul", reserve=True)
    assert table.turns(1) == ["dummy"]
    table.do("edit", target="paul", reserve=False)
    assert (table.turns(1), table.round) == (["paul"], 1)


def test_a_spell_is_declared_without_drain_and_then_edited(table):
    table.do("declare_spell", caster="mage", spell="chaos", successes={"paul": 1})
    assert (table.pool("paul", "agility"), table["mage"].stun) == (3, 0)
    table.do("edit_spell", spell="chaos", successes={"dummy": 3}, dv=6)
    assert (table.pool("paul", "agility"), table.pool("dummy", "agility")) == (4, 1)
    table.do("dispel", caster="mage", spell="chaos", hits=0)
    assert table["mage"].stun == 3


def test_only_a_sustained_spell_can_be_declared(table):
    bolt = {"caster": "mage", "spell": "manabolt", "successes": {"paul": 1}}
    assert table.refusal("declare_spell", **bolt) == "not_sustained"


def test_a_spirits_sheet_and_ties_can_be_edited(table):
    table.spirit()
    table.do("edit", target="ash", sheet=SHEETS["paul"] | {"name": "Cinder"})
    table.do("edit_spirit", spirit="ash", services=5, bound=True, master="paul")
    table.do("wait", minutes=3000)
    ash = table["ash"]
    assert (ash.edge, ash.spirit["services"], ash.spirit["master"]) == (7, 5, "paul")
    table.do("edit_spirit", spirit="ash", services=0)
    assert "ash" not in table


def test_services_bring_a_banished_spirit_back(table):
    table.spirit()
    table.do("banish", caster="mage", spirit="ash", hits=2, spirit_hits=0)
    table.do("edit_spirit", spirit="ash", services=1)
    table.do("wait", minutes=5)
    assert table["ash"].spirit["banished"] is False


def test_setting_the_clock_lets_no_time_pass(table):
    table.hurt("dummy", 10)
    table.do("ritual", caster="mage", spell="mask", hits=1)
    table.do("settings", clock=40 * 3600)
    table.do("wait", minutes=1)
    assert (table["dummy"].overflow, table["mage"].working) == (1, True)
    table.do("wait", minutes=359)
    assert list(table.spells) == ["mask"]


def test_moving_the_sunrise_moves_a_spirits_expiry(table):
    table.spirit()
    table.do("settings", sunrise=23 * 3600)
    assert "spirit_expired" in table.do("wait", minutes=60).events


def test_a_note_only_goes_in_the_log(table):
    before = table.shown
    assert table.do("note", text="It rains.").fact("noted", "text") == "It rains."
    assert (table.shown, table.refusal("note", text=" ")) == (before, "nothing_changed")
