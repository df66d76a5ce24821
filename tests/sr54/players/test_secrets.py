"""Secrets that once reached the players, each with what they must be given instead."""

import re

import pytest

from saves.campaign import folder
from sr54.api.headless import one_page_summary, recap
from sr54.players.gate import players_view
from sr54.words.matrix import icon_tree
from tests.core.table import SHEETS
from tests.sr54.phones.at_table import AtTable
from tests.sr54.phones.test_secrecy import every_byte
from tests.tui.gm import GM, apply, demo_file, watching
from tests.tui.scenes import ELSA
from tests.tui.screens.test_players_truth import edit, known, seen

HACKER = SHEETS["dummy"] | {"deck": 3, "weapons": ["heavy_pistol"], "skills": {"computer": 3}}
HACKERS = (
    edit("ni", sheet=HACKER | {"name": "Ni", "player": True}),
    {"do": "add", "id": "boss", "side": "gang", "sheet": HACKER | {"name": "Boss"}},
)
HOST = {
    "do": "icon",
    "id": "host",
    "name": "Mainframe",
    "kind": "host",
    "rating": 4,
    "side": "gang",
}
LOCK = {"do": "icon", "id": "lock", "name": "Maglock", "kind": "device", "rating": 2, "on": "host"}
DRONE = {
    "do": "icon",
    "id": "drone",
    "name": "Drone",
    "kind": "device",
    "rating": 2,
    "structure": 5,
}
WAVE = {"do": "declare_spirit", "id": "wave", "master": "hex", "type": "water", "force": 5}


def hack(who, action, target, hits, **fields):
    dice = {"hits": hits, "defense_hits": 1}
    return {"do": "hack", "who": who, "action": action, "target": target, **dice, **fields}


def icons(file):
    known_fight = players_view(file.history).known
    return [
        (one.depth, one.label) for one in icon_tree(known_fight, for_the_gm=False) if one.node.icon
    ]


def test_a_secret_roll_shows_its_outcome_and_no_figure():
    hide = {"do": "hide", "who": "ni", "hits": 5}
    cast = {"do": "cast", "caster": "elsa", "spell": "invisibility", "hits": 6}
    cast["targets"] = [{"id": "paul", "willing": True}]
    text = known(demo_file(hide | {"secret": True}, cast | {"secret": True}))
    assert ("hiding" in text, "hiding +" in text) == (True, False)
    assert ("Invisibility ? on Paul Miller" in text, "Invisibility 6" in text) == (True, False)
    assert "hiding +5" in known(demo_file(hide | {"secret": True}, hide))


def test_services_won_in_secret_stay_so_when_the_spirit_comes_later():
    summon = {"do": "summon", "caster": "elsa", "type": "water", "force": 2, "prepared": True}
    won = {"hits": 5, "spirit_hits": 0, "secret": True}
    text = known(demo_file(summon | won, {"do": "finish", "worker": "elsa"}))
    assert "Water spirit 2 arrives." in text
    assert "Water spirit 2 (Elsamilie) ? services" in text


def test_a_foes_hits_are_never_told():
    shot = {"do": "attack", "attacker": "ni", "targets": [{"id": "hex", "hits": 4}], "hits": 1}
    text = known(demo_file(shot))
    assert ("Hex is not hit." in text, "against" in text) == (True, False)


def test_a_hidden_host_brings_no_pool_and_no_new_version():
    gm = AtTable(*HACKERS)
    ni = gm.sit("Ni")
    before = every_byte(ni)
    gm.outside(
        HOST | {"hidden": True},
        LOCK,
        {"do": "icon", "kind": "ic", "id": "ice", "rating": 3, "on": "host"},
    )
    assert every_byte(ni) == before
    gm.outside({"do": "edit_icon", "target": "host", "hidden": False})
    assert "Hack" in [pool.label for pool in ni.page.sheet.pools]
    assert icons(gm.tracker.file) == [(0, "Mainframe"), (1, "Maglock")]


def test_spotting_a_slave_shows_it_without_its_hidden_host():
    file = demo_file(*HACKERS, HOST | {"hidden": True}, LOCK, hack("ni", "spot", "lock", 3))
    assert (icons(file), "Mainframe" in known(file)) == ([(0, "Maglock")], False)


def test_removing_a_hidden_host_does_not_show_its_slaves():
    assert icons(demo_file(HOST | {"hidden": True}, LOCK, {"do": "remove", "target": "host"})) == []


def test_a_foes_drone_is_never_shown_under_him_and_follows_him_into_reserve():
    file = demo_file(*HACKERS, DRONE | {"on": "boss", "owner": "boss"})
    assert icons(file) == [(0, "Drone")]
    apply(file, edit("boss", hidden=True))
    assert (icons(file), "Boss" in known(file)) == ([(0, "Drone")], False)
    apply(file, edit("boss", reserve=True))
    assert icons(file) == []
    apply(file, edit("boss", reserve=False))
    assert icons(file) == [(0, "Drone")]


def test_a_spirit_follows_its_master_into_reserve_and_one_on_call_stays_there():
    waiting = WAVE | {"id": "gust", "type": "air"}, {"do": "on_call", "spirit": "gust"}
    file = demo_file(
        WAVE, *waiting, edit("hex", reserve=True), WAVE | {"id": "mud", "type": "earth"}
    )
    assert not re.search("Water|Air|Earth", known(file))
    apply(file, edit("hex", reserve=False))
    assert [file.history.state.combatants[id].reserve for id in ("wave", "gust", "mud")] == [
        False,
        True,
        False,
    ]


def test_their_own_spirit_stays_in_sight_with_no_word_of_a_hidden_master():
    text = known(demo_file(edit("elsa", hidden=True)))
    assert re.search(r"Fire spirit 4 \d services", text)
    assert not re.search("Elsa|no master", text)


@pytest.mark.parametrize("hits", [0, 5])
def test_a_hidden_hacker_brings_no_icon_into_view(hits):
    gm = AtTable(*HACKERS, edit("boss", hidden=True))
    ni = gm.sit("Ni")
    before = every_byte(ni)
    gm.outside(hack("boss", "access", "ni", hits, weapon="heavy_pistol"))
    assert every_byte(ni) == before


def test_but_their_own_gun_shows_once_it_fails():
    reboot = hack("boss", "reboot", "ni", 5, weapon="heavy_pistol")
    file = demo_file(*HACKERS, edit("boss", hidden=True), reboot)
    assert "Heavy pistol REBOOTING" in known(file)


def test_a_foes_weapon_is_named_only_once_it_is_beaten_and_is_offered_once():
    gm = AtTable(*HACKERS)
    ni = gm.sit("Ni")

    def guns():
        targets = ni.form("hack").fields[1].choices
        return [one for one in targets if one.label.startswith("Boss's")]

    def try_it(hits):
        ni.propose("hack", action="tap", target=guns()[0].gives["target"])
        gm.type("y⏎")
        assert ni.page.asked[0].about == "Ni tries a Matrix action on Boss's weapon: Tap."
        ni.answer(hits=hits)
        gm.type("↓0 ⏎")

    try_it(0)
    assert ([gun.label for gun in guns()], ni.page.matrix[1:]) == (["Boss's weapon"], ())
    assert "Ni tries a Matrix action on Boss's weapon: Tap. Ni fails." in known(gm.tracker.file)
    try_it(1)
    assert [gun.label for gun in guns()] == ["Boss's Heavy pistol"]


def prepared(*commands):
    file = folder.create(folder.blank_history("Trap", seed=1))
    apply(file, *commands)
    return file


def test_what_was_tried_while_preparing_is_not_told():
    dragon = SHEETS["dummy"] | {"name": "Dragon in disguise"}
    file = prepared(
        {"do": "add", "id": "paul", "side": "runners", "sheet": SHEETS["paul"]},
        {"do": "add", "id": "dragon", "side": "gang", "sheet": dragon},
        {"do": "damage", "target": "dragon", "boxes": 2},
        {"do": "damage", "target": "paul", "boxes": 1},
        edit("dragon", sheet=dragon | {"name": "Clerk"}),
        {"do": "start"},
    )
    assert not re.search("Dragon|is hit", known(file))
    assert "Paul Miller takes 1 physical." in recap(file.history, ["runners"])


def test_a_number_once_shown_is_kept_for_good():
    shot = {"do": "attack", "attacker": "ganger-2", "targets": [{"id": "paul"}]}
    file = demo_file(shot, edit("ganger-1", hidden=True), {"do": "remove", "target": "ganger-3"})
    assert set(re.findall(r"Ganger ?\d*", known(file))) == {"Ganger 2"}
    apply(file, edit("ganger-1", hidden=False), {"do": "clone", "target": "ganger-2"})
    assert re.findall(r"Ganger \d(?= unhurt)", known(file)) == ["Ganger 1", "Ganger 2", "Ganger 4"]
    apply(
        file,
        {"do": "end", "stay": ["paul"]},
        {"do": "amend", "step": 1, "insert": True, "command": {"do": "next"}},
    )
    assert "Ganger 2 attacks Paul" in recap(file.history, ["runners"])


def test_between_two_sides_with_dice_nobodys_numbers_are_shown_and_the_gm_is_asked():
    def player(name, side):
        return {
            "do": "add",
            "side": side,
            "sheet": SHEETS["dummy"] | {"name": name, "player": True},
        }

    gm = GM(prepared(player("Boss", "gang"), player("Ni", "crew"))).type("n")
    assert "Choose the side that the players are on." in gm.type("⏎").top_view
    assert "Boss unhurt Ni unhurt" in seen(watching(gm.tracker.file))
    assert "until F p sets their side" in gm.type("⎋ V").screen
    gm.type("⎋ Fp crew⏎")
    assert re.search("Boss unhurt Ni [· ]+", seen(watching(gm.tracker.file)))


def test_a_foes_astral_spirit_is_seen_only_while_one_of_theirs_perceives():
    blow = {"do": "attack", "attacker": "wave", "targets": [{"id": "paul", "hits": 3}], "hits": 3}
    file = demo_file(*ELSA, WAVE, edit("wave", astral=True), blow)
    assert "Water" not in known(file)
    apply(file, {"do": "plane", "who": "elsa", "to": "perceiving"})
    assert ("Water spirit unhurt" in known(file), "Water spirit attacks" in known(file)) == (
        True,
        False,
    )


def test_a_failed_spot_on_a_hidden_ic_leaves_no_line():
    ice = {"do": "icon", "id": "ice", "kind": "ic", "rating": 3, "hidden": True, "on": "host"}
    file = demo_file(*HACKERS, HOST, ice, hack("ni", "spot", "ice", 0))
    assert (
        recap(file.history, ["runners"]),
        "hacks" in one_page_summary(file.history, ["runners"]),
    ) == (
        "# Recap",
        False,
    )


def test_a_hidden_character_keeps_their_own_page_and_is_on_no_other():
    gm = AtTable()
    paul, ni = gm.sit("Paul Miller"), gm.sit("Ni")
    gm.outside(edit("paul", hidden=True), {"do": "damage", "target": "paul", "boxes": 2})
    assert (paul.page.sheet.monitors[0].physical, paul.page.results[0].outcomes[0].who) == (
        2,
        "Paul Miller",
    )
    assert ("Paul Miller" in [row.name for row in ni.page.order], ni.page.results) == (False, ())
    paul.propose("attack", targets=paul.aims("Hex"))
    gm.type("y⏎")
    assert paul.page.asked[0].about == "Paul Miller attacks Hex (Heavy pistol)."
