"""Section 11: weapons and action points."""

import pytest

from core.model.armory import ARMORY
from tests.core.table import SHEETS, Table, at

MUSCLE = 1 + 4 // 2  # the gunner's Body and half their skill
# Skill, damage in the gunner's hands, modes, range (a throw gains 30 m for Body) and rounds.
RANGED = {
    "bow": ("throwing_weapons", 2 + MUSCLE, "single", 120 + 30, 1),
    "throwing_blade": ("throwing_weapons", 1 + MUSCLE, "single", 30 + 30, 1),
    "grenade": ("throwing_weapons", 14, "single", 30 + 30, 1),
    "hand_crossbow": ("pistols", 2, "single burst", 20, 3),
    "light_pistol": ("pistols", 2, "semi single", 50, 12),
    "heavy_pistol": ("pistols", 4, "semi single", 50, 12),
    "submachine_gun": ("pistols", 4, "burst", 120, 24),
    "heavy_crossbow": ("rifles", 4, "single", 120, 1),
    "hunting_rifle": ("rifles", 6, "single", 500, 8),
    "assault_rifle": ("rifles", 8, "semi burst full single", 500, 35),
    "sniper_rifle": ("rifles", 6, "single", 1500, 12),
    "grenade_launcher": ("heavy_weapons", 14, "single", 500, 8),
    "machine_gun": ("heavy_weapons", 14, "full", 1000, 50),
    "assault_cannon": ("heavy_weapons", 16, "single", 1000, 20),
}
# Skill, damage, kind and reach.
MELEE = {
    "bare_hands": ("unarmed", 0, "stun", 0),
    "improvised": ("melee_weapons", 1, "stun", 0),
    "light_melee": ("melee_weapons", 2, "physical", 0),
    "normal_melee": ("melee_weapons", 2, "physical", 1),
    "heavy_melee": ("melee_weapons", 3, "physical", 2),
}
FIRED = {"single": 1, "semi": 2, "burst": 3, "full": 15}


@pytest.fixture
def table():
    return Table("gunner", "dummy", "paul", "ni")


def refusal(table, weapon, *targets, attacker="gunner", hits=0, **fields):
    targets = targets or [at("dummy")]
    return table.refusal(
        "attack", attacker=attacker, weapon=weapon, targets=targets, hits=hits, **fields
    )


def test_the_armory_is_the_books():
    assert set(ARMORY) == {*RANGED, *MELEE}


@pytest.mark.parametrize("id", RANGED)
def test_a_ranged_weapon(id):
    skill, damage, modes, meters, rounds = RANGED[id]
    table = Table().add("dummy", body=9).add("gunner", skills={skill: 4})
    shot = table.attack(id, at("dummy", 1), hits=2)
    assert shot.pools == {"gunner": 10, "dummy": 3}
    assert [shot.fact("struck", fact) for fact in ("damage", "net", "kind")] == [
        damage,
        1,
        "physical",
    ]
    assert refusal(table, id, range=meters + 1, reload=True) == "out_of_range"
    for mode, fired in FIRED.items():
        table.do("reload", who="gunner", weapon=id)
        shots = rounds // fired if mode in modes else 0
        answers = [refusal(table, id, mode=mode, range=meters) for _ in range(shots + 1)]
        assert answers == [None] * shots + ["out_of_ammunition" if shots else "no_such_mode"]


@pytest.mark.parametrize("id", MELEE)
def test_a_melee_weapon(id):
    skill, damage, kind, reach = MELEE[id]
    table = Table("dummy").add("gunner", skills={skill: 4})
    blow = table.attack(id, at("dummy", 1), hits=3, modifier=-3)
    assert blow.pools == {"gunner": 7 + reach, "dummy": 6}
    assert getattr(table["dummy"], kind) == sum(table.boxes("dummy")) == damage + MUSCLE + 2


@pytest.mark.parametrize(("dodged", "boxes"), [(1, 4 + 2 - 2), (3, 0), (6, 0)])
def test_a_shot_needs_a_net_hit_and_never_comes_back(table, dodged, boxes):
    table.attack("heavy_pistol", at("paul", dodged), hits=3)
    assert (table["paul"].physical, table.boxes("gunner")) == (boxes, (0, 0))


@pytest.mark.parametrize(
    ("meters", "dice"), [(25, 10), (26, 8), (50, 8), (51, 6), (250, 6), (251, 2), (1000, 2)]
)
def test_range(table, meters, dice):
    assert table.attack("sniper_rifle", at("dummy"), range=meters).pools["gunner"] == dice


@pytest.mark.parametrize(
    ("mode", "recoil", "dice"),
    [
        ("single", 1, 6),
        ("semi", 1, 7),
        ("burst", 1, 8),
        ("full", 0, 6),
        ("full", 1, 9),
        ("full", 2, 10),
    ],
)
def test_a_modes_bonus_cancels_penalties(table, mode, recoil, dice):
    gun = {"id": "gun", "skill": "rifles", "damage": 1, "modes": list(FIRED), "range": 500}
    table.do("weapon", target="gunner", weapon=gun | {"recoil": recoil})
    assert table.attack("gun", at("dummy"), mode=mode, range=100).pools["gunner"] == dice


@pytest.mark.parametrize(("piercing", "boxes"), [(0, 2), (3, 5), (9, 6)])
def test_an_edited_weapon_pierces_armor_but_not_body(table, piercing, boxes):
    taser = {"id": "taser", "skill": "pistols", "damage": 7, "modes": ["single"], "kind": "stun"}
    table.add("troll", body=2, armor=4)
    table.do("weapon", target="gunner", weapon=taser | {"piercing": piercing})
    table.attack("taser", at("troll"), hits=1)
    assert table.boxes("troll") == (0, boxes)


def test_a_shot_repeats_the_last_weapon_mode_and_range(table):
    first = table.attack("assault_rifle", at("dummy"), mode="burst", range=200, hits=0)
    assert table.attack(None, at("dummy"), hits=0).pools == first.pools == {"gunner": 8, "dummy": 3}


def test_in_melee_the_loser_takes_the_damage(table):
    table.add("thug", skills={"melee_weapons": 5}, body=2, weapons=["heavy_melee"])
    table.attack("light_melee", at("thug", 2), hits=2)
    assert table.boxes("gunner") == table.boxes("thug") == (0, 0)
    assert table.attack("light_melee", at("thug", 3, modifier=-3), hits=1).pools["thug"] == 9 - 1
    assert (table.boxes("gunner"), table.boxes("thug")) == ((3 + 2 + 2 + 2 - 1, 0), (0, 0))


def test_the_surprised_neither_attack_nor_dodge_until_the_round_ends(table):
    table.do("condition", targets=["paul"], name="surprised")
    table.until(1, "dummy")
    assert refusal(table, "heavy_pistol", attacker="paul") == "surprised"
    assert table.attack("bare_hands", at("paul"), hits=0).pools["paul"] == 3
    table.attack("light_pistol", at("paul", 5), hits=1)
    assert table["paul"].physical == 1
    table.do("next")
    assert refusal(table, "heavy_pistol", attacker="paul") is None


def test_someone_unconscious_does_not_defend(table):
    table.hurt("paul", 10, "stun")
    table.attack("light_pistol", at("paul", 5), hits=1)
    table.attack("light_melee", at("paul", 5), hits=1)
    assert (table["paul"].physical, table.boxes("gunner")) == (1 + 4, (0, 0))


def test_a_grenade_loses_one_per_meter(table):
    targets = at("dummy", 1, distance=7), at("paul", 0, distance=30), at("ni", 2, distance=0)
    table.attack("grenade", *targets, hits=2)
    assert [table[id].physical for id in ("dummy", "paul", "ni")] == [14 - 7 + 1, 0, 0]


def test_suppressive_fire_hinders_until_the_shooters_next_turn(table):
    table.do("start")
    fire = table.attack("assault_rifle", at("dummy", 1), at("paul", 6), suppress=True, hits=4)
    assert fire.pools == {"gunner": 10, "dummy": 3, "paul": 6}
    assert (table["dummy"].physical, table["paul"].physical) == (7, 0)
    table.until(1, "dummy")
    assert table.pool("paul", "agility", "pistols") == 8 - 3
    table.do("next")
    assert table.pool("paul", "agility", "pistols") == 8


def test_weaker_suppression_does_not_lift_heavier(table):
    for hits in (4, 2):
        table.attack("assault_rifle", at("paul", 9), suppress=True, hits=hits)
    assert [held.modifier for held in table.state.combatants["paul"].conditions] == [-3]


def test_suppressive_fire_needs_full_auto_and_a_hit(table):
    assert refusal(table, "submachine_gun", suppress=True) == "no_such_mode"
    assert refusal(table, "assault_rifle", suppress=True, mode="burst") == "no_such_mode"
    table.attack("assault_rifle", at("dummy"), suppress=True, hits=0)
    assert (table.boxes("dummy"), table["dummy"].conditions) == ((0, 0), [])


def test_one_action_point_per_extra_pass_each_round(table):
    for round in (1, 2):
        table.until(round, "gunner")
        answers = [table.refusal("point", who="gunner", use="quick") for _ in range(3)]
        assert answers == [None, None, "no_points"]
    assert table.attack("bow", at("dummy"), hits=0).warnings == []
    assert table.refusal("point", who="paul", use="quick") == "no_points"


def test_anticipation_hinders_ranged_attacks_until_the_spenders_next_turn(table):
    def dice(weapon):
        return table.attack(weapon, at("gunner"), attacker="paul", hits=0).pools

    table.do("start")
    table.do("point", who="gunner", use="anticipation")
    table.until(1, "dummy")
    assert dice("hunting_rifle") == {"paul": 6 - 4, "gunner": 5}
    assert dice("bare_hands")["paul"] == 6
    table.do("next")
    assert dice("hunting_rifle")["paul"] == 6


def test_harassment_hinders_one_targets_actions_until_the_spenders_next_turn(table):
    table.do("start")
    table.do("point", who="gunner", use="harassment", target="paul")
    table.until(1, "dummy")
    assert [table.pool(id, "agility", "pistols") for id in ("paul", "ni")] == [8 - 4, 5]
    assert table.attack("bow", at("paul"), hits=0).pools["paul"] == 6
    table.do("next")
    assert table.pool("paul", "agility", "pistols") == 8


def test_zen_helps_combat_tests_until_the_spenders_next_turn(table):
    table.do("start")
    table.do("point", who="gunner", use="zen")
    assert table.attack("bow", at("dummy"), modifier=-5, hits=0).pools["gunner"] == 9
    assert table.pool("gunner", "agility", "sneaking", modifier=-5) == 1
    table.until(2, "gunner")
    assert table.pool("gunner", "agility", "pistols", modifier=-5) == 5


def test_weak_spot_adds_two_damage_for_one_point(table):
    table.do("start")
    table.attack("light_pistol", at("dummy"), hits=1, weak_spot=True)
    assert table["dummy"].physical == 2 + 2 + 1
    assert refusal(table, "light_pistol", tornado=True) == "no_points"
    assert refusal(table, "light_pistol", weak_spot=True) is None


@pytest.mark.parametrize(
    ("weapon", "most", "boxes"), [("light_pistol", 3, 3), ("light_melee", 4, 6)]
)
def test_tornado_is_one_roll_against_several_for_two_points(table, weapon, most, boxes):
    table.do("add", id="mob", count=5, sheet=SHEETS["dummy"] | {"name": "Mob"})
    table.do("start")
    mob = [at(f"mob-{number}") for number in range(1, 6)]
    assert refusal(table, weapon, *mob[:2]) == "too_many_targets"
    assert refusal(table, weapon, *mob[: most + 1], tornado=True) == "too_many_targets"
    table.attack(weapon, *mob[:most], tornado=True, hits=1)
    assert [table[one["id"]].physical for one in mob[:most]] == [boxes] * most
    assert table.refusal("point", who="gunner", use="quick") == "no_points"


@pytest.mark.parametrize("maneuver", [{}, {"weak_spot": True}, {"tornado": True}])
def test_nobody_shoots_themselves(table, maneuver):
    assert refusal(table, "light_pistol", at("gunner"), **maneuver) == "attacks_self"


@pytest.mark.parametrize("maneuver", [{}, {"tornado": True}])
def test_an_empty_weapon_cannot_shoot_at_a_barrier(table, maneuver):
    table.add("mage").cast("physical_barrier", id="wall", hits=5)
    table.attack("bow", at("dummy"), hits=0)
    assert table.refusal("attack", attacker="gunner", weapon="bow", barrier="wall", **maneuver)


def test_a_barrier_has_at_least_one_box(table):
    table.add("mage").do(
        "declare_spell", caster="mage", spell="physical_barrier", successes={"": 0}
    )
    assert table.spells == {"physical_barrier": {"": 0}}
    table.attack("bare_hands", barrier="physical_barrier", attacker="dummy", hits=0)
    assert table.spells == {}
