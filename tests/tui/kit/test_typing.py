"""The line editor, wherever text is typed; and a sheet, typed as it reads."""

import pytest

from sr54.words import i18n
from tests.platforms import needs_posix
from tests.saves.campaign.web_sheets import TROLL
from tests.tui.gm import GM, demo_file
from tests.tui.scenes import ELSA

# How to get to each kind of field, and how to read its text
PLACES = {
    "text": ("o", lambda view: view.focused.value),
    "filter": (":", lambda view: view.focused.query),
    "search": ("l", lambda view: view.query),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("left left X", "one two-thrXee"),
        ("home X end Y", "Xone two-threeY"),
        ("ctrl+a right X ctrl+e Y", "oXne two-threeY"),
        ("ctrl+left X", "one two-Xthree"),
        ("alt+b alt+left X", "one Xtwo-three"),
        ("home ctrl+right alt+f X alt+right Y", "one twoX-threeY"),
        ("ctrl+w", "one "),
        ("alt+backspace", "one two-"),
        ("ctrl+left ctrl+u", "three"),
        ("ctrl+left ctrl+k", "one two-"),
        ("home delete end backspace", "ne two-thre"),
    ],
)
def test_editing(place, keys, expected):
    opening, text = PLACES[place]
    gm = GM(demo_file()).type(opening)
    gm.tracker.paste("one\ntwo-three")
    for key in keys.split():
        gm.tracker.key(key)
    assert text(gm.tracker.views[-1]) == expected
    assert expected.strip() in gm.screen


def test_outside_a_field_a_word_jump_is_escape_and_a_letter():
    gm = GM(demo_file()).type("d5")
    gm.tracker.key("alt+f")
    assert "Magical defense" in gm.screen
    assert len(gm.tracker.views) == 2


def test_arrows_move_in_a_filter_until_they_have_turned_the_dial():
    gm = GM(demo_file(*ELSA)).type("c m⏎ hx ←e→ →→←⏎⏎")
    assert "casts Manabolt at Hex. Overcast: +1 hit" in gm.last_line


def newcomer(script):
    gm = GM(demo_file()).type(script)
    assert not gm.in_modal, gm.screen
    return gm.saved.state.everyone()[-1]


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("heavy␣pistol", ("heavy_pistol",)),
        ("heavy␣pistol␣light␣melee␣weapon", ("heavy_pistol", "light_melee")),
        ("pistolet␣lourd,␣bow", ("heavy_pistol", "bow")),
        ("sniper␣bow", ("sniper_rifle", "bow")),
        ("hp␣gre", ("heavy_pistol", "grenade")),
    ],
)
def test_a_space_in_a_name_ticks_nothing(typed, weapons):
    assert newcomer(f"pn Bob⏎⏎⏎⏎ {typed}⏎").sheet.weapons == weapons


def test_what_matches_nothing_stays_as_it_was_typed():
    assert "“knife, light pistol”" in GM(demo_file()).type("pn B⏎⏎⏎⏎ knife,␣light␣pistol").screen


def test_spells_by_their_whole_names():
    sheet = newcomer("pn Bob⏎⏎ 333305⏎⏎⏎ mana␣barrier␣heal⏎⏎").sheet
    assert sheet.spells == ("mana_barrier", "heal")


def test_a_new_name_in_a_list_can_have_spaces():
    gm = GM(demo_file()).type("mt Voodoo⏎ Great␣Loa, man⏎⏎")
    assert gm.last_line == "New tradition Voodoo: Great Loa, Man."


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("pistols␣4", {"pistols": 4}),
        ("Arcana␣4,␣first␣aid:␣2", {"arcana": 4, "first_aid": 2}),
        ("Street␣cooking␣3 dod12", {"Street cooking": 3, "dodge": 12}),
        ("ste2 fa1", {"ste": 2, "first_aid": 1}),  # not Registering
        ("pis4 rif2 pis0 rif3→", {"rifles": 4}),
    ],
)
def test_a_skill_is_its_name_and_its_rating(typed, skills):
    assert newcomer(f"pn Bob⏎⏎⏎ {typed}⏎⏎").sheet.skills == skills


def test_a_skill_with_no_rating_is_asked_for_one():
    gm = GM(demo_file()).type("pn Bob⏎⏎⏎ pis⏎")
    assert "× Pistols: type its rating." in gm.screen


def test_skills_and_weapons_can_be_pasted():
    i18n.set_language("fr")
    gm = GM(demo_file()).type("pn Bob⏎⏎⏎")
    for text in ("Armes de poing 4, Armes de mêlée 2", "Pistolet lourd, Arc"):
        gm.tracker.paste(text)
        gm.type("⏎")
    sheet = gm.saved.state.combatants["bob"].sheet
    assert sheet.skills == {"pistols": 4, "melee_weapons": 2}
    assert sheet.weapons == ("heavy_pistol", "bow")


def test_a_digit_moves_on_and_plus_takes_two():
    sheet = newcomer("pn Bob⏎⏎ 4 +12 é 5 ⏎⏎⏎").sheet
    assert (sheet.agility, sheet.reaction, sheet.intelligence, sheet.charisma) == (4, 12, 2, 5)


def test_a_rating_that_is_refused_keeps_the_cursor():
    assert newcomer("pn Bob⏎⏎ 0 4 5 ⏎⏎⏎").sheet.agility == 4


def test_the_side_is_remembered():
    assert newcomer("pn Ann⇥ cops⇥⏎⏎⏎⏎ pn Bob⏎⏎⏎⏎⏎").side == "cops"
    assert newcomer("pn Ann⇥ cops⇥⏎⏎⏎⏎ pn Bob⏎␣⏎⏎⏎").side == "runners"


@pytest.mark.parametrize(
    "dragged",
    [
        pytest.param(r"character\ \(1\).json", marks=needs_posix("backslash escapes")),
        "'character (1).json'",
        "character (1).json",
    ],
)
def test_a_file_dragged_into_the_terminal(dragged, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "character (1).json").write_text(TROLL, "utf-8")
    gm = GM(demo_file()).type("pw")
    gm.tracker.paste(dragged + " ")
    assert gm.type("⏎⏎").last_line == "Gros Noël joins."
