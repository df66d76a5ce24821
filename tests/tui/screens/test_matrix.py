"""The Matrix on the GM's screen and the players', and what the pickers leave out."""

import pytest

from saves.campaign import library
from saves.campaign.settings import Settings
from sr54.words import i18n
from tests.tui.gm import GM, apply, demo_file, lab_file
from tests.tui.scenes import JUMPED_IN, PROJECTING, TAPPING, turn


def row(gm, start):
    return next(" ".join(one.split()) for one in gm.screen.splitlines() if start in one)


def test_a_fight_with_no_icons_has_no_pane_and_no_hint():
    screen = GM(demo_file(), (160, 48)).type("i ni⏎ pt").screen
    assert "► Ni 2" in screen
    assert not any(word in screen for word in ("Matrix", "hack", "Overwatch", "Deck"))


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_at_80_by_24_the_whole_order_and_every_icon_show(language):
    i18n.set_language(language)
    gm = GM(lab_file())
    state = gm.tracker.state
    layout = gm.tracker.views[0].layout
    assert len(layout.in_view("ni")) == len(layout.rows) >= 8
    assert [icon.name for icon in state.icons.values() if icon.name not in gm.screen] == []


def test_the_pane_says_who_has_what():
    gm = GM(lab_file(*TAPPING, *JUMPED_IN), (120, 40))
    assert "Ni 5 0/10 Overwatch 1" in row(gm, "Overwatch 1,")
    assert "└Camera 2 0/4 Ni taps" in row(gm, "└Camera")
    assert "in Gun drone" in row(gm, "R Dash")


def test_in_a_crowd_the_icons_in_play_keep_their_line():
    plans = [
        {"id": f"c{n}", "name": f"Lamp {n}x", "kind": "device", "rating": 1} for n in range(40)
    ]
    tap = TAPPING[0] | {"target": "lamp-39x"}
    gm = GM(lab_file({"do": "network", "icons": plans, "on": "small_host"}, tap))
    assert "Ni taps" in row(gm, "└Lamp 39x")
    assert "more lines: M m" in gm.screen


def test_the_players_see_no_rating_no_overwatch_and_nothing_hidden():
    screen = GM(lab_file(*TAPPING), (120, 40)).type("V").screen
    assert "Ni taps" in screen
    assert "Matrix 0/10" in screen
    assert not any(secret in screen for secret in ("Overwatch", "Records", "0/4", "0/6", "IC 3"))


@pytest.mark.parametrize("keys", ["a", "c ⏎", "d ⇤␣", "Fk ⇥␣", "bs", "r ⇤␣"])
def test_an_ic_is_not_offered_where_a_body_is_needed(keys):
    gm = GM(lab_file(turn("warden")), (120, 60)).type(keys + "pa")
    assert "Paul Miller" in gm.top_view
    assert "Patrol IC" not in gm.top_view


def test_shooting_a_projecting_mage_meets_no_dodge():
    gm = GM(lab_file(*PROJECTING, turn("guard-1"))).type("a el⏎")
    assert "cannot defend" in gm.top_view


def test_a_network_goes_to_the_library_and_comes_back_as_new():
    gm = GM(lab_file({"do": "edit_icon", "target": "camera", "boxes": 2})).type("Ms small⇥Lab⏎")
    assert [plan.name for plan in library.load().networks["Lab"]][:3] == [
        "Lab",
        "Patrol IC",
        "Camera",
    ]
    state = GM(demo_file()).type("Ml lab⏎").saved.state
    assert (state.icons["camera"].on, state.icons["camera"].working.boxes) == ("lab", 0)
    assert state.combatants["patrol-ic"].ic.on == "lab"
    assert gm.type("Md ⏎␣⏎").tracker.library.networks == {}


def test_a_drone_from_the_library_goes_to_the_rigger():
    drone = GM(lab_file()).type("Ml spy⏎").saved.state.icons["spy-drone"]
    assert (drone.owner, drone.on, drone.side) == ("dash", "dash", "runners")


def test_gear_is_typed_on_the_sheet():
    gm = GM(demo_file()).type("E")
    fields = {field.label: field for field in gm.tracker.views[-1].fields()}
    fields["Deck"].set(3)
    fields["Resistances"].set(("fire",))
    sheet = gm.type("⏎").saved.state.combatants["brick"].sheet
    assert (sheet.deck, sheet.resistances) == (3, {"fire": 1})


def test_the_review_of_an_amendment_shows_what_changes_in_the_matrix():
    gm = GM(lab_file(*TAPPING, {"do": "next"})).type("R cam⏎ 5⏎")
    assert "Overwatch 5" in gm.top_view


def test_a_form_closes_when_its_icon_is_removed_from_outside():
    gm = GM(lab_file()).type("Me gun⏎")
    apply(type(gm.tracker.file)(gm.tracker.file.path), {"do": "remove", "target": "gun_drone"})
    gm.tracker.poll()
    assert not gm.in_modal


def test_a_gm_who_had_taken_the_new_keys_keeps_them():
    gm = GM(lab_file(), settings=Settings(keys={"next": "M", "undo": "j"}))
    assert gm.type("M").last_line == "Dash has the turn."
    assert "IC joins" in gm.type(": add␣an␣ic⏎ ⏎").last_line


def test_on_a_crashed_hackers_turn_the_form_is_hers_and_says_why_not():
    gm = GM(lab_file({"do": "edit_icon", "target": "ni", "boxes": 10}))
    assert all("Ni is offline (crashed)" in gm.type(f"⎋{key}").top_view for key in "jJ")


def test_a_hidden_ic_is_revealed_only_if_the_gm_says_so():
    gm = GM(lab_file(turn("patrol_ic"), {"do": "edit", "target": "patrol_ic", "hidden": True}))
    assert "Reveal Patrol IC?" in gm.type("a⏎⏎").top_view
    assert gm.type("n").saved.state.combatants["patrol_ic"].hidden


def test_a_hacked_gun_warns_before_the_roll():
    gm = GM(lab_file()).type("J ward␣l⏎ 5↓0⏎ nnnnn a")
    assert "! Warden's Light pistol: crashed." in gm.top_view


def test_firing_a_machine_never_starts_on_the_riggers_own_pistol():
    gm = GM(lab_file(turn("dash"))).type("Ml spy⏎ G spy⏎ Mf")
    assert "Gun drone" in gm.top_view


BUSY = (
    {"do": "enter", "who": "ni", "network": "small_host"},
    {"do": "plane", "who": "dash", "to": "vr", "machine": "gun_drone"},
    {"do": "damage", "target": "gun_drone", "boxes": 2},
    {"do": "edit_icon", "target": "ni", "access": {"camera": "priority", "maglock": "admin"}},
    {"do": "hack", "who": "ni", "action": "tap", "target": "camera", "hits": 4, "defense_hits": 1},
)


@pytest.mark.parametrize("extras", [0, 3])
def test_the_cards_stay_beside_a_host_at_120_by_36(extras):
    rats = ({"do": "extra", "name": f"Rat{n}", "pool": 2, "initiative": 1} for n in range(extras))
    screen = GM(lab_file(*BUSY, *rats), (120, 36)).screen
    assert [text for text in ("has the turn", "Records", "─ Log") if text not in screen] == []


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (160, 48)])
def test_the_pane_cuts_no_tag(size):
    pane = GM(lab_file(*BUSY), size).screen.partition("─ Matrix")[2]
    tags = "in Small host", "Structure 2/8", "Dash is in it", "Ni priority", "Ni taps", "Records"
    assert [tag for tag in tags if tag not in pane] == []


def test_an_ic_whose_host_is_down_says_so():
    gm = GM(lab_file({"do": "edit_icon", "target": "small_host", "boxes": 6}))
    assert "host down" in next(row for row in gm.screen.splitlines() if "Patrol IC" in row)
