"""Each common task, from the main screen, within its count of keys."""

import pytest
from msgspec import to_builtins

from saves.campaign.examples import stock_sheets
from tests.tui.gm import GM, demo_file, keys, lab_file
from tests.tui.scenes import ELSA, HEX, PROJECTING, turn

SHOT = {"do": "attack", "attacker": "ni", "targets": [{"id": "brick"}], "range": 50, "hits": 0}
BOLT = {"do": "cast", "caster": "elsa", "spell": "manabolt", "targets": [{"id": "hex"}], "hits": 0}
STRONG = (
    {"do": "settings", "house": {"uncapped_bonuses": True}},
    {"do": "condition", "targets": ["elsa"], "name": "inspired", "modifier": 12},
)


@pytest.mark.parametrize(
    ("setup", "script", "most", "expected"),
    [
        ((), "n", 1, "Ni has the turn."),
        (({"do": "next"}, {"do": "next"}), "u", 1, "Ni has the turn."),
        ((), "d5⏎", 3, "Brick takes 5 physical."),
        ((), "d5s⏎", 4, "Brick takes 5 stun."),
        (ELSA, "c m⏎ h⏎ ⏎", 6, "Elsamilie casts Manabolt at Hex."),
        ((*STRONG, *ELSA), "c f⏎ b␣ h␣ 3⏎ →→ ⏎", 12, "Drain: Elsamilie takes 2 stun."),
        ((BOLT, *ELSA), "c⏎⏎", 3, "Elsamilie casts Manabolt at Hex."),
        (HEX, "c m⏎ n⏎ x⏎ ⏎", 6 + 3, "Elsamilie counters Hex's Manabolt"),
        ((SHOT, turn("ni")), "a h⏎ ⏎", 4, "Ni attacks Hex (Heavy pistol)."),
        (HEX, "c m⏎ p⏎ 9 ⏎", 6 + 2, "Paul Miller resists (9 against"),
        ((), "+ r⏎ ⏎", 6, "Perception, for 5 people."),
        ((), "i g⏎ 4⏎", 8, "Ganger 4, Ganger 5, Ganger 6, Ganger 7 join."),
        ((), "I Rat:pool7⏎", 10 + len("Rat"), "Rat joins."),
    ],
)
def test_key_count(setup, script, most, expected):
    gm = GM(demo_file(*setup))
    assert gm.press(script) <= most
    assert expected in gm.last_line
    assert not gm.in_modal


def test_a_player_character_from_a_paper_sheet():
    gm = GM(demo_file())
    script = "pn Zed⏎ ␣ 4 3 5 2 3 0 1 2 pis4 rif2 una2 dod3 sne3 per4 fir1 con2⏎ hp⏎"
    assert gm.press(script) <= 50 + len("Zed")
    zed = gm.saved.state.combatants["zed"]
    assert (zed.side, zed.sheet.player, zed.sheet.weapons) == ("runners", True, ("heavy_pistol",))
    assert (zed.sheet.agility, zed.sheet.edge, zed.sheet.body, zed.sheet.armor) == (4, 3, 1, 2)
    assert zed.sheet.skills == {
        "pistols": 4,
        "rifles": 2,
        "unarmed": 2,
        "dodge": 3,
        "sneaking": 3,
        "perception": 4,
        "first_aid": 1,
        "con": 2,
    }


def test_other_hits_for_a_roll_made_a_round_ago():
    gm = GM(demo_file()).type("a p⏎ 1↑2⏎ n a h⏎⏎ n a b⏎⏎ n n c m⏎ h⏎⏎ n c m⏎ n⏎⏎ n a n⏎⏎ nnn")
    before = gm.saved
    assert (before.state.round, gm.row("paul")["physical"]) == (2, 6)
    assert gm.press("R paul⏎ 0⏎ ⏎") <= 10
    assert not gm.in_modal
    assert gm.row("paul")["physical"] == 7
    assert gm.saved.log[1:] == before.log[1:]


def test_a_shot_keeps_the_last_mode_and_range():
    gm = GM(demo_file(SHOT, turn("ni")))
    gm.press("a h⏎")
    assert "Pistols 2 − range 2 + semi-auto 1" in gm.screen


def test_each_further_roll_at_the_table_costs_two_keys():
    stock = stock_sheets()
    players = [
        {"do": "edit", "target": id, "sheet": to_builtins(stock[key])}
        for id, key in (("ni", "ni"), ("elsa", "elsamilie"))
    ]
    gm = GM(demo_file(*players, *HEX))
    machine, table = "c chaot⏎ p␣ n␣ e⏎ ⏎", "c chaot⏎ p␣ n␣ e⏎ 7⏎ 8⏎ 9 ⏎"
    assert gm.press(table) <= len(keys(machine)) + 3 * 2
    for said in ("Paul Miller resists (7", "Ni resists (8", "Elsamilie resists (9"):
        assert said in gm.last_line


def test_a_players_roll_shows_no_dice_and_enter_accepts_nothing():
    gm = GM(demo_file(*HEX))
    logged = gm.saved.log
    gm.press("c m⏎ p⏎ ⏎⏎⏎ r b →")
    [row] = [row for row in gm.screen.splitlines() if "›Paul Miller" in row]
    assert " ".join(row.split()[1:8]) == "›Paul Miller [ ] 5 dice to"
    assert "physical" not in gm.top_view
    assert gm.saved.log == logged


ACCESS = {"do": "hack", "who": "ni", "action": "access", "target": "maglock", "distance": 900}


@pytest.mark.parametrize(
    ("setup", "script", "most", "expected"),
    [
        ((), "j t⏎ m⏎ ⏎", 6, "Ni tries a Matrix action on Maglock: Tap."),
        ((ACCESS,), "j ⏎ ⏎", 3, "Ni tries a Matrix action on Maglock: Access."),
        (
            (),
            "j r⏎ 2h⏎ ⏎",
            10,
            "Ni tries a Matrix action on Security guard 2's Heavy pistol: Reboot.",
        ),
        ((), "J p⏎ ⏎", 4, "Ni attacks Patrol IC (Cybercombat)."),
        ((), "Mi 5⏎", 6, "IC joins."),
        ((), "Ml la⏎", 8, "Hunter IC"),
        ((), "G⏎", 3, "Ni is now in VR."),
        ((turn("dash"),), "G⏎", 3, "Dash jumps into Gun drone."),
        (ELSA, "G⏎", 3, "Elsamilie is now projecting."),
        (PROJECTING, "G⏎", 3, "Elsamilie is back in their body."),
    ],
)
def test_key_count_in_the_other_worlds(setup, script, most, expected):
    gm = GM(lab_file(*setup))
    assert gm.press(script) <= most
    assert expected in gm.last_line
    assert not gm.in_modal


def test_a_hack_keeps_the_last_target_distance_and_zone():
    gm = GM(lab_file(ACCESS | {"zone": 2})).type("j t⏎ ⏎")
    assert "Ni tries a Matrix action on Maglock: Tap" in gm.top_view
    assert "zone 2" in gm.top_view
    assert "noise 4" in gm.top_view
