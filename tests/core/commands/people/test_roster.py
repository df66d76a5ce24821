"""Joining and leaving, numbers, and the limits on what can be typed."""

import pytest

from core.commands.fight.wounds import DealDamage
from core.engine.resolving import resolve
from tests.core.table import SHEETS, Table, at

GANGER = SHEETS["dummy"] | {"name": "Ganger"}


def names(table):
    return [table[id].name for id in table.order]


def test_numbers_are_never_reused():
    table = Table()
    table.do("add", sheet=GANGER, count=3)
    table.do("remove", target=table.order[-1])
    table.do("clone", target=table.order[0])
    assert names(table) == ["Ganger 1", "Ganger 2", "Ganger 4"]
    table.do("end", stay=[])
    table.do("add", sheet=GANGER)
    assert names(table) == ["Ganger 5"]


def test_a_clone_is_unhurt_and_numbered_and_the_original_keeps_its_name():
    table = Table().add("dummy", side="gang")
    table.hurt("dummy", 4)
    table.do("clone", target="dummy")
    copy = table[table.order[1]]
    assert (names(table), copy.physical, copy.side) == (["Dummy", "Dummy 2"], 0, "gang")


def test_a_spirits_number_is_not_reused_either():
    table, seen = Table("mage"), set()
    for _ in range(3):
        table.spirit()
        seen.add(table["ash"].name)
        table.do("release", spirit="ash")
    assert len(seen) == 3


def test_an_extra_is_made_from_one_pool():
    table = Table("paul")
    table.do("extra", id="guard", name="Guard", pool=7, initiative=6, armor=2)
    assert table.attack(None, at("paul"), attacker="guard", hits=0).pools["guard"] == 7
    assert table.attack(None, at("guard"), attacker="paul", hits=1).pools["guard"] == 7
    assert (table["guard"].initiative, table["guard"].physical) == (6, 3)


def test_an_encounter_holds_500_combatants():
    table = Table("mage")
    assert table.refusal("add", sheet=GANGER, count=500) == "too_many_combatants"
    table.do("summon", caster="mage", type="air", force=1, hits=3, spirit_hits=0)
    table.do("add", sheet=GANGER, count=499)
    table.do("finish", worker="mage")
    assert len(table.state.combatants) == 500
    for do, fields in [
        ("add", {"sheet": GANGER}),
        ("clone", {"target": "mage"}),
        ("summon", {"caster": "mage", "type": "air", "force": 1}),
        ("declare_spirit", {"master": "mage", "type": "air", "force": 1}),
    ]:
        assert table.refusal(do, **fields) == "too_many_combatants"


def test_a_roll_has_at_most_200_dice():
    table = Table().add("god", agility=99, skills={"pistols": 99}, edge=3)
    table.house(uncapped_bonuses=True)
    shot = {"who": "god", "attribute": "agility", "skill": "pistols"}
    assert len(table.do("roll", **shot, modifier=2).rolls["god"].faces) == 200
    assert table.refusal("roll", **shot, modifier=3) == "too_many_dice"
    assert table.refusal("roll", **shot, rolls={"test:god": {"edge": "dice"}}) == "too_many_dice"
    assert table.refusal("roll", pool=201) == "invalid_line"


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"name": "é" * 80}, None),
        ({"name": "é" * 81}, "invalid_line"),
        ({"name": " "}, "no_name"),
        ({"name": "two\nlines"}, "invalid_line"),
        ({"magic": 99, "skills": {"dodge": 99}}, None),
        ({"magic": 100}, "invalid_line"),
        ({"skills": {"dodge": 100}}, "invalid_line"),
        ({"agility": 0}, "invalid_line"),
        ({"armor": -1}, "invalid_line"),
        ({"passes": 4}, "invalid_line"),
        ({"extra_stun": 4}, "invalid_line"),
        ({"strength": 3}, "invalid_line"),
        ({"tradition": "jedi"}, "unknown_tradition"),
        ({"weapons": ["laser"]}, "unknown_weapon"),
    ],
)
def test_what_a_sheet_may_hold(changes, refusal):
    assert Table().refusal("add", sheet=GANGER | changes, count=2) == refusal


@pytest.mark.parametrize(
    ("do", "fields", "refusal"),
    [
        ("add", {"id": "mage", "sheet": GANGER}, "duplicate_id"),
        ("summon", {"id": "mage", "caster": "mage", "type": "air", "force": 1}, "duplicate_id"),
        ("cast", {"id": "mask", "caster": "mage", "spell": "mask"}, "duplicate_id"),
        (
            "cast",
            {"caster": "mage", "spell": "fireball", "targets": [at("mage")] * 2},
            "named_twice",
        ),
        ("cast", {"caster": "mage", "spell": "mask", "targets": [{}]}, "target_unclear"),
        ("remove", {"target": "nobody"}, "unknown_combatant"),
        ("damage", {"target": "mage", "boxes": -1}, "invalid_line"),
        ("wait", {"minutes": -1}, "invalid_line"),
        ("dance", {}, "invalid_line"),
        ("redo", {}, "nothing_to_redo"),
    ],
)
def test_a_refused_command_changes_nothing(do, fields, refusal):
    table = Table("mage")
    table.cast("mask", hits=1)
    before = table.history
    assert (table.refusal(do, **fields), table.history) == (refusal, before)


def test_the_limits_hold_for_a_command_built_in_python():
    assert (
        resolve(Table("mage").state, DealDamage(target="mage", boxes=-1)).reason.kind == "invalid"
    )
