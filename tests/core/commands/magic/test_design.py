"""Section 9: new spells, and the GM's library."""

import pytest

from core.model.encounter import Lore
from tests.core.table import Table, at

HARM = {"effect": {"kind": "damage", "damage": 3}}


def design(table, **picks):
    return table.do("design", formula={"name": "Zap", "category": "combat"} | picks)


@pytest.mark.parametrize(
    ("picks", "dv", "price"),
    [
        ({}, 2, 5000),
        ({"range": "touch"}, 1, 2500),
        ({"range": "area"}, 4, 10_000),
        ({"range": "extended"}, 5, 12_500),
        ({"limited": True}, 1, 2500),
        (HARM, 1, 2500),
        (HARM | {"harm": "elemental"}, 3, 7500),
        ({"complexity": 1}, 3, 7500),
        ({"complexity": 3, "range": "area"}, 7, 17_500),
        (HARM | {"range": "touch", "limited": True}, 0, 2500),
    ],
)
def test_a_new_spells_dv_and_price(picks, dv, price):
    table = Table("mage")
    made = design(table, **picks)
    facts = [made.fact("designed", name) for name in ("dv", "price", "tests")]
    table.cast("zap", hits=1)
    assert (facts, table["mage"].stun) == ([dv, price, price // 2500], dv)


@pytest.mark.parametrize(("net", "days"), list(enumerate((30, 21, 14, 7, 3, 1, 1), 1)))
def test_each_test_to_write_a_formula_lasts_by_its_net_hits(net, days):
    table = Table().add("sage", intelligence=5, skills={"arcana": 4})
    written = table.do("research", who="sage", spell="chaos", hits=net + 1)
    assert (written.pools, written.fact("researched", "days")) == ({"sage": 9}, days)


def test_a_failed_test_writes_nothing():
    assert Table("ni").do("research", who="ni", spell="chaos", hits=0).events == ["research_failed"]


@pytest.mark.parametrize(("harm", "dice"), [("direct", 4), ("elemental", 7)])
def test_a_new_damage_spell_is_resisted_or_dodged(harm, dice):
    table = Table("mage", "paul")
    design(table, **HARM, harm=harm)
    assert table.cast("zap", at("paul", 1), hits=3).pools["paul"] == dice
    assert table["paul"].physical == 3 + 2 - 2


def test_a_new_sustained_spell_works_like_the_books():
    table = Table("mage", "paul")
    design(table, effect={"kind": "modifier", "each": -2, "skill": "pistols"}, sustained=True)
    table.cast("zap", at("paul"), hits=2)
    assert table.pool("paul", "agility", "pistols") == 4
    table.do("dispel", caster="mage", spell="zap", hits=1)
    assert table.pool("paul", "agility", "pistols") == 6


def test_the_gm_adds_cantrips():
    table = Table("mage")
    design(table, cantrip=True)
    assert (table.cast("zap").rolls, table["mage"].stun) == ({}, 0)


def test_the_books_spells_cannot_be_replaced_but_the_gms_can():
    table = Table()
    formula = {"name": "Fireball", "category": "combat"}
    assert table.refusal("design", formula=formula) == "in_the_book"
    assert [design(table).warnings, design(table).warnings] == [[], ["replaces"]]


@pytest.mark.parametrize("by_sheet", [False, True])
def test_a_library_spell_travels_into_the_encounter(by_sheet):
    workshop = Table()
    design(workshop, **HARM)
    design(workshop, name="Unused")
    table = Table("mage", "dummy")
    assert table.refusal("cast", caster="mage", spell="zap") == "unknown_spell"
    table.library = workshop.state.lore
    if by_sheet:
        table.add("pupil", spells=["zap"])
    else:
        table.cast("zap", hits=0)
    table.library = Lore()
    table.cast("zap", at("dummy"), hits=1)
    assert (table["dummy"].physical, list(table.state.lore.spells)) == (4, ["zap"])


def test_a_later_change_to_the_library_leaves_the_encounter_alone():
    table, workshop = Table("mage"), Table()
    design(table)
    design(workshop, complexity=5)
    table.library = workshop.state.lore
    table.cast("zap", hits=0)
    assert table["mage"].stun == 2
