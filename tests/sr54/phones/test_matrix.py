"""The hacker, the rigger and the astral mage play from their phones."""

import re

import pytest

from sr54.players.handout import Rejected
from tests.sr54.phones.at_table import AtTable
from tests.sr54.phones.test_secrecy import every_byte
from tests.tui.gm import lab_file
from tests.tui.scenes import ELSA, JUMPED_IN, PROJECTING, TAPPING, turn


def seated(name, *setup):
    gm = AtTable(file=lab_file(*setup))
    return gm, gm.sit(name)


def target(phone, do, label):
    return phone.filled(do, label)["target"]


def test_a_hack_is_proposed_asked_and_applied_in_three_keys():
    gm, ni = seated("Ni")
    ni.propose("hack", action="access", target=target(ni, "hack", "Maglock"), level="admin")
    gm.type("y⏎")
    [asked] = ni.page.asked
    assert (asked.pool, asked.about) == (10, "Ni tries a Matrix action on Maglock: Access.")
    ni.answer(hits=9)
    assert "Ni has admin access to Maglock." in gm.type("⏎").last_line
    assert [(one.label, one.why) for one in ni.page.sheet.matrix] == [("Access", "Maglock (admin)")]


def test_a_foes_weapon_is_hacked_without_knowing_what_it_is():
    gm, ni = seated("Ni")
    ni.propose("hack", action="reboot", target=target(ni, "hack", "Warden's weapon"))
    assert ni.page.proposal.text == "Reboot: Warden's weapon"
    gm.type("y⏎")
    ni.answer(hits=9)
    assert "Warden's Light pistol reboots" in gm.type("⏎").last_line


def test_a_cybercombat_is_proposed():
    gm, ni = seated("Ni")
    ni.propose("cybercombat", target=target(ni, "cybercombat", "Patrol IC"))
    assert "Ni attacks Patrol IC (Cybercombat)" in gm.type("y⏎").top_view


def test_an_ics_attack_is_asked():
    gm, ni = seated("Ni", turn("patrol_ic"))
    gm.type("a⏎ ↑4")
    assert ni.page.asked[0].purpose == "Fight back against Patrol IC"
    ni.answer(hits=3)
    gm.type("⏎")
    assert [(m.label, m.physical, m.size) for m in ni.page.sheet.monitors][-1] == ("Matrix", 4, 10)


def test_a_rigger_jumps_in_and_fires_the_machine():
    gm, dash = seated("Dash", turn("dash"))
    drone = dash.filled("plane", "Gun drone")["machine"]
    dash.propose("plane", to="vr", machine=drone)
    assert gm.type("y⏎").last_line == "Dash jumps into Gun drone."
    dash.propose("attack", weapon="assault_rifle", targets=dash.aims("Warden"))
    gm.type("y⏎")
    dash.answer(hits=2)
    assert "Gun drone attacks Warden (Assault rifle)" in gm.type("⏎").last_line


def test_a_projecting_mage_attacks_in_astral_space():
    gm, elsa = seated("Elsamilie", *PROJECTING)
    assert elsa.labels("attack", "Weapon") == ["Astral combat"]
    elsa.propose("attack", weapon="astral_combat", targets=elsa.aims("Air spirit"))
    gm.type("y⏎")
    elsa.answer(hits=8)
    assert "Elsamilie attacks Air spirit 3 (Astral combat)" in gm.type("⏎").last_line


@pytest.mark.parametrize(
    ("name", "do", "fields"),
    [
        ("Paul Miller", "hack", {"action": "silence"}),
        ("Ni", "plane", {"to": "projecting"}),
        ("Ni", "hack", {"action": "tap", "target": "records"}),
        ("Ni", "hack", {"action": "tap"}),
        ("Ni", "untap", {"target": "camera"}),
    ],
)
def test_what_they_cannot_do_is_refused(name, do, fields):
    with pytest.raises(Rejected):
        seated(name)[1].propose(do, **fields)


def test_an_ic_is_no_target_for_a_bullet():
    _gm, paul = seated("Paul Miller", *ELSA)
    assert {"Patrol IC", "Warden"} & {*paul.labels("attack", "Target")} == {"Warden"}


def test_no_byte_tells_a_rating_an_overwatch_an_id_or_a_hidden_icon():
    gm, ni = seated("Ni", *JUMPED_IN, *TAPPING)
    before = every_byte(ni)
    assert not re.search("Records|small_host|patrol_ic|gun_drone", before)
    assert "Ni taps" in before
    ratings = ({"do": "edit_icon", "target": id, "rating": 9} for id in ("camera", "small_host"))
    gm.outside(*ratings, {"do": "edit_icon", "target": "ni", "overwatch": 40})
    assert every_byte(ni) == before
