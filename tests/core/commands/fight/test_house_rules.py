"""Section 12: each house rule is off by default, and can be switched on in mid-fight."""

import pytest

from tests.core.table import Table, at


@pytest.fixture
def table():
    table = Table("mage", "paul", "dummy")
    table.do("start")
    return table


def test_uncapped_bonuses(table):
    assert table.pool("paul", "agility", modifier=3) == 4
    table.house(uncapped_bonuses=True)
    assert table.pool("paul", "agility", modifier=3) == 7
    table.house()
    assert table.pool("paul", "agility", modifier=3) == 4


def test_direct_spells_ignore_armor_but_not_body(table):
    def boxes(spell):
        shot = table.preview("cast", caster="mage", spell=spell, targets=[at("ork")], hits=4)
        return shot.fact("struck", "boxes")

    table.add("ork", body=1, armor=4)
    assert (boxes("manabolt"), boxes("acid_stream")) == (1, 3)
    table.house(direct_ignores_armor=True)
    assert (boxes("manabolt"), boxes("acid_stream")) == (5, 3)


def test_wound_modifiers_add_up(table):
    table.add("extra", monitors="single")
    for id in ("dummy", "extra"):
        table.hurt(id, 5)
        table.hurt(id, 2, "stun")
    assert table["dummy"].wound_modifier == -2
    table.house(wounds_add_up=True)
    assert (table["dummy"].wound_modifier, table["extra"].wound_modifier) == (-3, -2)


def test_a_penalty_per_sustained_spell_which_a_cantrip_is_not(table):
    table.cast("clairvoyance", hits=1)
    table.cast("mindlink", at("paul"), at("dummy"), hits=1)
    table.cast("light", sustain=True)
    assert table.pool("mage", "charisma") == 6
    table.house(sustain_penalty=2)
    assert (table.pool("mage", "charisma"), table.pool("paul", "charisma")) == (2, 4)


def test_defense_dice_join_the_dodge_of_an_indirect_spell(table):
    table.do("defend", caster="mage", dice={"paul": 3})
    assert table.cast("acid_stream", at("paul"), hits=0).pools["paul"] == 7
    table.house(defense_joins_dodge=True)
    assert table.attack("bow", at("paul"), attacker="dummy", hits=0).pools["paul"] == 6
    assert table.cast("acid_stream", at("paul"), hits=0).pools["paul"] == 10
    assert table["paul"].defense_dice == 0


def test_the_length_of_a_round(table):
    table.hurt("dummy", 10)
    table.house(round_seconds=30)
    table.until(3, "mage")
    assert (table.shown["clock"], table["dummy"].overflow) == (22 * 3600 + 60, 1)


def test_buying_a_hit_for_four_dice(table):
    buying = {"pool": 11, "rolls": {"test:": {"buy": True}}}
    assert table.refusal("roll", **buying) == "buying_is_off"
    table.house(buy_hits=True)
    assert table.do("roll", **buying).rolls[""].hits == 2


def test_net_hits_capped_at_the_skill(table):
    shot = {"attacker": "paul", "weapon": "hunting_rifle", "targets": [at("dummy", 1)], "hits": 6}
    assert table.preview("attack", **shot).fact("struck", "net") == 5
    table.house(cap_net_hits=True)
    assert table.preview("attack", **shot).fact("struck", "net") == 2
    table.cast("mask", hits=12)
    assert table.spells == {"mask": {"": 6 + 1}}
