"""Two weapons at once, and melee weapons that have charges."""

import pytest

from sr54.api.headless import one_page_summary
from tests.core.table import Table, at

KNUCKLES = {"id": "knuckles", "skill": "unarmed", "damage": 1, "muscle": True}
BATON = {"id": "baton", "skill": "melee_weapons", "damage": 1, "kind": "stun", "rounds": 2}


def armed(*weapons):
    return Table("dummy").add("gunner", weapons=weapons)


def both(table, weapon, **fields):
    return table.attack(weapon, at("dummy", 1), hits=1, two_weapons=True, **fields)


def fired(table):
    return table.state.combatants["gunner"].fired


def test_each_of_two_like_pistols_spends_its_own_rounds():
    table = armed("heavy_pistol")
    table.attack("heavy_pistol", at("dummy", 1), hits=0)
    both(table, "heavy_pistol")
    assert fired(table) == {"heavy_pistol": 4, "heavy_pistol #2": 2}
    assert "rounds fired 6" in one_page_summary(table.history, None)
    table.do("reload", who="gunner")
    assert fired(table) == {}


def test_the_second_is_another_that_is_carried_unless_it_is_named():
    table = armed("heavy_pistol", "light_melee", "submachine_gun")
    both(table, "heavy_pistol")
    both(table, "heavy_pistol", second="light_pistol")
    assert fired(table) == {"heavy_pistol": 4, "submachine_gun": 3, "light_pistol": 2}
    wrong = {"attacker": "gunner", "targets": [at("dummy")], "two_weapons": True}
    assert table.refusal("attack", second="hunting_rifle", **wrong) == "not_for_two_weapons"


def test_an_empty_second_weapon_is_refused_until_both_are_reloaded():
    table = armed("heavy_pistol", "light_pistol")
    table.do("edit", target="gunner", rounds={"light_pistol": 1})
    attack = {"attacker": "gunner", "targets": [at("dummy")], "two_weapons": True}
    assert table.refusal("attack", **attack) == "out_of_ammunition"
    both(table, "heavy_pistol", reload=True)
    assert fired(table) == {"heavy_pistol": 2, "light_pistol": 2}


@pytest.mark.parametrize(
    ("weapon", "refusal"), [("knuckles", None), ("bare_hands", "not_for_two_weapons")]
)
def test_two_knuckles_are_a_pair(weapon, refusal):
    attack = {"attacker": "gunner", "targets": [at("dummy")], "two_weapons": True}
    assert armed(KNUCKLES).refusal("attack", weapon=weapon, **attack) == refusal


def test_a_blow_spends_a_charge_and_an_empty_weapon_is_not_parried_with():
    table = armed(BATON)
    for _ in range(2):
        table.attack("baton", at("dummy", 1), hits=1)
    assert table.refusal("attack", attacker="gunner", targets=[at("dummy")]) == "out_of_ammunition"
    answered = table.attack("bare_hands", at("gunner", 3), attacker="dummy", hits=0)
    assert answered.fact("strikes_back", "weapon") == "bare_hands"
    table.attack("baton", at("dummy", 1), hits=1, reload=True)
    assert fired(table) == {"baton": 1}
