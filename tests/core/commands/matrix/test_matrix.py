"""What the cases leave out: bad input, leaving, weapons, secrets, odds and the summary."""

from fractions import Fraction

import icepool
import msgspec
import pytest

from core.dice.odds import odds
from core.mechanics.integrity import find_integrity_error
from core.mechanics.weapons.wielding import rounds_left
from core.model.armory import ARMORY
from core.model.limits import MOST_ICONS
from core.rehearsal.fronts import fighters_by_side, may_change_who_stands
from saves.timeline.stages import entries
from sr54.api.headless import recap
from sr54.players.gate import players_view
from sr54.words.lines import plain_text
from sr54.words.matrix import icon_tree
from sr54.words.sentences import events_line
from sr54.words.summary import gm_sections
from tests.core.table import SHEETS, Table, at

HACKING = dict.fromkeys(("computer", "cybercombat", "electronic_warfare", "software"), 5)


@pytest.fixture
def table():
    table = Table()
    table.add("ni", side="runners", deck=5, rig=1, skills=HACKING, player=True)
    table.add("paul", side="runners", commlink=3, rig=2)
    table.add("guard", "gunner", side="corp", commlink=2, weapons=["heavy_pistol"])
    icon(table, "host", "host", 4, side="corp")
    icon(table, "ice", "ic", 3, on="host")
    icon(table, "ledger", "file", 1, on="host")
    icon(
        table, "drone", "device", 3, owner="paul", on="paul", structure=6, weapons=["assault_rifle"]
    )
    return table


def icon(table, id, kind, rating, **fields):
    return table.do("icon", id=id, name=id.title(), kind=kind, rating=rating, **fields)


def hack(table, action, target=None, hits=5, **fields):
    return table.do(
        "hack", who="ni", action=action, target=target, hits=hits, **{"defense_hits": 1} | fields
    )


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("icon", {"id": "a", "kind": "device", "rating": 2, "on": "a"}, "icon_in_a_circle"),
        ("icon", {"id": "a", "kind": "device", "rating": 2, "on": "nowhere"}, "unknown_server"),
        ("icon", {"id": "a", "kind": "device", "rating": 2, "on": "ledger"}, "not_a_server"),
        ("icon", {"id": "ni", "kind": "device", "rating": 2}, "duplicate_id"),
        ("icon", {"id": "a", "kind": "host", "rating": 2, "structure": 3}, "machine_unclear"),
        ("edit_icon", {"target": "host", "on": "host"}, "icon_in_a_circle"),
        ("edit_icon", {"target": "host", "boxes": 9}, "over_the_most"),
        ("attack", {"attacker": "paul", "targets": [{"id": "ice"}]}, "no_body"),
        ("attack", {"attacker": "ice", "targets": [{"id": "paul"}]}, "no_body"),
        ("attack", {"attacker": "paul", "targets": [{"id": "host"}]}, "not_a_machine"),
        ("damage", {"target": "ice", "boxes": 3}, "no_body"),
        ("award", {"targets": ["ice"], "karma": 3}, "no_body"),
        ("hack", {"who": "ni", "action": "edit", "target": "host"}, "wrong_icon"),
        (
            "hack",
            {"who": "ni", "action": "tap", "target": "guard", "weapon": "bare_hands"},
            "no_device",
        ),
        ("cybercombat", {"attacker": "paul", "target": "ice"}, "no_deck"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, do, fields, cause):
    assert table.refusal(do, **fields) == cause


@pytest.mark.parametrize("rating", [0, -1, 1000])
def test_a_rating_out_of_bounds_is_refused(table, rating):
    assert table.refusal("icon", name="A", kind="device", rating=rating) is not None


def test_a_longer_circle_is_refused(table):
    icon(table, "hub", "network", 2, on="host")
    assert table.refusal("edit_icon", target="host", on="hub") == "icon_in_a_circle"


def test_a_machine_takes_one_rigger(table):
    table.do("plane", who="paul", to="vr", machine="drone")
    table.do("edit_icon", target="ni", access={"drone": "admin"})
    assert table.refusal("plane", who="ni", to="vr", machine="drone") == "machine_taken"


def test_icons_have_a_limit(table):
    free = MOST_ICONS - len(table.state.icons)
    plans = [{"id": f"c{n}", "name": f"C{n}", "kind": "device", "rating": 1} for n in range(free)]
    table.do("network", icons=plans)
    assert table.refusal("icon", name="One more", kind="file", rating=1) == "too_many_icons"


@pytest.mark.parametrize("gone", ["host", "ledger", "drone", "paul", "guard", "ice", "ni"])
def test_nothing_points_at_what_is_removed(table, gone):
    table.do("plane", who="paul", to="vr", machine="drone")
    table.do("enter", who="ni", network="host")
    table.do("cybercombat", attacker="ni", target="ice", hits=0, defense_hits=0)
    hack(table, "bomb", "ledger")
    hack(table, "access", "guard", weapon="heavy_pistol")
    for target in ("host", "drone", "guard"):
        hack(table, "access", target)
        hack(table, "tap", target)
    table.do("remove", target=gone)
    assert find_integrity_error(table.state) is None
    kept = msgspec.json.encode([table.state.icons, table.state.combatants]).decode()
    assert f'"{gone}"' not in kept.replace(f'"kind":"{gone}"', "").replace('"ledger":{}', "")


def test_hacking_a_gun_makes_its_icon_once_and_a_crashed_one_warns(table):
    hack(table, "access", "guard", weapon="heavy_pistol", rating=3)
    hack(table, "tap", "guard", weapon="heavy_pistol")
    [gun] = (one for one in table.state.icons.values() if one.weapon)
    assert (gun.on, gun.rating) == ("guard", 3)
    assert table.attack(None, at("paul"), attacker="guard").warnings == []
    table.do("cybercombat", attacker="ni", target=gun.id, hits=5, defense_hits=0)
    assert table.attack(None, at("paul"), attacker="guard").warnings == ["icon_is_off"]


def test_a_reboot_ends_at_the_same_turn_of_the_next_round(table):
    table.do("start")
    table.until(1, "ni")
    hack(table, "reboot", "drone")
    table.until(1, "paul")
    assert table.shown["matrix"]["drone"]["state"] == "rebooting"
    table.until(2, "ni")
    assert table.shown["matrix"]["drone"]["state"] == "running"


def test_the_odds_take_both_the_defense_and_the_threshold(table):
    stakes = table.preview(
        "hack", who="ni", action="access", target="host", level="admin"
    ).outcome.stakes
    die = icepool.Die([0, 0, 1])
    works = icepool.map(lambda own, its: own > its and own >= 4, 10 @ die, 4 @ die)
    assert odds(stakes).works == Fraction(works.probability(True))


def test_edge_adds_dice_to_a_hack(table):
    played = table.do(
        "hack", who="ni", action="tap", target="host", rolls={"hack:ni": {"edge": "dice"}}
    )
    assert (played.pools["ni"], table.state.combatants["ni"].edge_left) == (12, 1)


def test_amending_a_defense_moves_the_overwatch_that_follows(table):
    hack(table, "tap", "host")
    step = len(table.history.log)
    hack(table, "access", "host")
    command = {
        "do": "hack",
        "who": "ni",
        "action": "tap",
        "target": "host",
        "hits": 2,
        "defense_hits": 4,
    }
    table.do("amend", step=step, command=command)
    assert (table.shown["matrix"]["ni"]["overwatch"], table.shown["matrix"]["ni"]["taps"]) == (
        5,
        [],
    )


def test_the_players_learn_their_overwatch_only_by_reading_it(table):
    hack(table, "tap", "host", defense_hits=37)
    assert "37" not in recap(table.history, {"runners"})
    assert b"37" not in msgspec.json.encode(
        players_view(table.history, {"runners"}).known.everyone()[0].matrix
    )
    hack(table, "overwatch")
    assert "Overwatch: 37" in recap(table.history, {"runners"})


def test_a_rating_changes_nothing_that_the_players_see(table):
    before = players_view(table.history, {"runners"})
    for target in ("host", "ledger", "drone"):
        table.do("edit_icon", target=target, rating=9)
    assert players_view(table.history, {"runners"}) == before


def test_the_summary_counts_hacks_crashes_and_wrecks(table):
    table.do("start")
    hack(table, "tap", "host")
    table.do("cybercombat", attacker="ni", target="ice", hits=4, defense_hits=1)
    table.do("damage", target="drone", boxes=6)
    sections = gm_sections(table.state, entries(table.history))
    told = "\n".join(line for lines in sections.values() for line in lines)
    assert "Ice (crashed), Drone (destroyed)" in told
    assert "Ni · dealt 8 in the Matrix, hacks 1" in told


def test_a_rebooting_ic_does_not_strike_back(table):
    hack(table, "reboot", "ice")
    played = table.do("cybercombat", attacker="ni", target="ice", hits=0, defense_hits=3)
    assert (played.pools["ice"], table.shown["matrix"]["ni"]["boxes"]) == (3, 0)


def test_hacking_while_projecting_warns(table):
    table.do("plane", who="ni", to="projecting")
    assert "out_of_body" in hack(table, "tap", "host").warnings


def test_the_players_know_a_hacked_weapon_by_its_name(table):
    table.do(
        "weapon",
        target="guard",
        weapon={"id": "johnsons", "name": "Gun", "skill": "pistols", "damage": 3},
    )
    hack(table, "tap", "guard", weapon="johnsons")
    known = players_view(table.history, {"runners"}).known
    weapons = (one for one in icon_tree(known, for_the_gm=False) if one.node.who.belonging)
    assert [one.label for one in weapons] == ["Guard's Gun"]


def test_a_weapon_is_slaved_to_a_commlink_that_comes_later(table):
    table.add("thug", "gunner", "corp", weapons=["heavy_pistol"])
    hack(table, "tap", "thug", weapon="heavy_pistol")
    table.do(
        "edit", target="thug", sheet=SHEETS["gunner"] | {"weapons": ["heavy_pistol"], "commlink": 6}
    )
    assert hack(table, "tap", "thug", weapon="heavy_pistol").outcome.rolls[1].size == 6


def test_a_spell_on_a_machine_ends_when_that_is_removed(table):
    table.add("mage", side="corp").cast("levitate", {"id": "drone"}, hits=6, weight=10)
    assert table.spells
    table.do("remove", target="drone")
    assert not table.spells


def test_bringing_a_side_back_leaves_a_whole_fight_and_one_icon_for_a_gun(table):
    icon(table, "van", "device", 2, owner="ni")
    other = Table()
    other.history = table.history
    other.do("note", text="Their ways part")
    for one in (table, other):
        hack(one, "tap", "paul", weapon="heavy_pistol")
    table.do("edit_icon", target="van", structure=8)
    table.do("plane", who="ni", to="vr", machine="van")
    table.do("bring", source=msgspec.to_builtins(other.state), side="runners")
    assert find_integrity_error(table.state) is None
    assert sum(bool(one.weapon) for one in table.state.icons.values()) == 1


def turns_of_a_round(table):
    table.do("next")
    return set(table.turns(4))


def test_a_crashed_hosts_ic_takes_no_turns_until_it_is_mended(table):
    table.do("edit_icon", target="host", boxes=8)
    assert turns_of_a_round(table) == {"ni", "paul", "guard"}
    assert table.refusal("turn", target="ice") == "takes_no_turns"
    assert "ice" not in fighters_by_side(table.state)["corp"]
    table.do("edit_icon", target="host", boxes=0)
    assert "ice" in turns_of_a_round(table)


def test_a_rebooting_host_shields_nobody_and_runs_no_ic_until_it_is_back(table):
    icon(table, "lock", "device", 2, on="host")
    table.do("turn", target="ni")
    before, rebooted = table.state, hack(table, "reboot", "host", rounds=2)
    assert may_change_who_stands(before, rebooted.outcome)
    tap = hack(table, "tap", "lock")
    assert (tap.pools["lock"], tap.outcome.stakes.obstacles[0].dice) == (2, 2)
    while table.shown["matrix"]["host"]["state"] == "rebooting":
        assert table.turn != "ice"
        before, passed = table.state, table.do("next")
    assert may_change_who_stands(before, passed.outcome)
    assert "ice" in turns_of_a_round(table)
    assert hack(table, "tap", "lock").pools["lock"] == 4


def test_a_crashed_persona_shields_no_slave(table):
    table.do("edit_icon", target="drone", rating=1)
    assert hack(table, "tap", "drone").pools["drone"] == 3
    table.do("untap", who="ni", target="drone")
    table.do("edit_icon", target="paul", boxes=6)
    assert hack(table, "tap", "drone").pools["drone"] == 1


TURRET = {"id": "gun", "name": "Turret", "skill": "rifles", "damage": 5, "modes": ["single"]}


def said(played):
    return plain_text(events_line(played.outcome.events))


def test_a_change_to_a_weapons_figures_is_logged_for_a_machine_and_a_person(table):
    better, told = TURRET | {"damage": 7, "modes": ["burst"]}, "Turret, Damage: 5 → 7."
    table.do("edit_icon", target="drone", weapons=[TURRET])
    assert said(table.do("edit_icon", target="drone", weapons=[better])) == (
        f"Drone, {told} Drone, Turret, Modes: single shot → burst."
    )
    table.do("weapon", target="guard", weapon=TURRET)
    assert told in said(table.preview("weapon", target="guard", weapon=better))
    sheet = msgspec.to_builtins(table.state.combatants["guard"].sheet)
    edited = said(
        table.do("edit", target="guard", sheet=sheet | {"weapons": ["heavy_pistol", better]})
    )
    assert told in edited
    assert "Weapons" not in edited


@pytest.mark.parametrize(
    ("fields", "own", "drones"),
    [
        ({}, 5, 35),
        ({"weapon": "assault_rifle"}, 5, 35),
        ({"weapon": "assault_rifle", "machine": ""}, 35, 33),
        ({"weapon": "heavy_pistol"}, 5, 33),
    ],
)
def test_a_rigger_who_is_jumped_in_reloads_the_machine(table, fields, own, drones):
    rifle = ARMORY["assault_rifle"]
    table.do("weapon", target="paul", weapon=msgspec.to_builtins(rifle))
    table.do("edit", target="paul", rounds={"assault_rifle": 5})
    table.do("plane", who="paul", to="vr", machine="drone")
    table.attack("assault_rifle", at("guard"), attacker="paul", through="drone", hits=0)
    table.do("reload", who="paul", **fields)
    holders = table.state.combatants["paul"], table.state.icons["drone"]
    assert [rounds_left(one, rifle) for one in holders] == [own, drones]
