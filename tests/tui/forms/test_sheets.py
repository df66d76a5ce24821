"""Typing a sheet, naming a weapon, and Enter in a list."""

import pytest

from sr54.words import i18n
from tests.tui.gm import GM, demo_file, lab_file
from tests.tui.parts.test_results import flat
from tests.tui.scenes import JUMPED_IN, SCENES, turn
from tui.forms.kit.form import Form
from tui.forms.kit.picker import Picker

AT_SKILLS = "pn Zed⏎ ␣ 4 3 5 2 3 0 1 2"


def zed(gm):
    return gm.saved.state.combatants["zed"].sheet


@pytest.mark.parametrize(
    ("typed", "listed"),
    [("cyb1", "Cybercombat, Cybertech"), ("pil2", "Pilot aircraft, Pilot ground craft")],
)
def test_letters_that_fit_several_skills_rate_none_even_with_more_typed_ahead(typed, listed):
    gm = GM(demo_file()).type(f"{AT_SKILLS} {typed} dod3 ⏎⏎")
    assert f"fits {listed}" in flat(gm.screen)
    assert gm.tracker.views[-1].command().sheet.skills == {}
    assert gm.saved.log == ()


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("cyb1 ert1 dod3", {"cybertech": 1, "dodge": 3}),
        ("pil↓2", {"pilot_ground_craft": 2}),
        ("pil␣w2", {"pilot_watercraft": 2}),
        ("con2 cooking3", {"con": 2, "cooking": 3}),
        ("cyb1 ⌧ cooking3", {"cooking": 3}),
    ],
)
def test_more_letters_or_an_arrow_say_which(typed, skills):
    assert zed(GM(demo_file()).type(f"{AT_SKILLS} {typed}⏎⏎")).skills == skills


def test_in_french_the_names_on_screen_decide():
    i18n.set_language("fr")
    gm = GM(demo_file()).type(f"{AT_SKILLS} esq3 pis2 armes1")
    assert gm.tracker.views[-1].command().sheet.skills == {"dodge": 3, "pistols": 2}


def test_a_magician_is_asked_for_her_tradition_after_her_spells():
    gm = GM(demo_file()).type("pn Zed⏎ ␣ 4 3 5 2 3 4 1 2 spe4⏎ ⏎ manab⏎")
    assert gm.in_modal
    assert (zed(gm.type("sham⏎")).spells, zed(gm).tradition) == (("manabolt",), "shamanic")


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.sampled(one_in=3)
def test_enter_in_any_list_moves_on_or_submits(name, monkeypatch):
    gm = SCENES[name].gm().type(SCENES[name].opening)
    form, submitted = gm.tracker.views[-1], []
    monkeypatch.setattr(Form, "submit", lambda self: submitted.append(self))
    for field in form.fields() if isinstance(form, Form) else ():
        if isinstance(field, Picker) and not field.problem():
            form.click("field", str(form.fields().index(field)))
            submitted.clear()
            form.key("enter")
            assert submitted or form.focused is not field, field.label
    gm.tracker.close()


def test_enter_in_a_list_of_the_sheet_applies_and_tab_stays():
    gm = GM(demo_file()).type("↓ E ↓↓ q ambi⇥")
    assert gm.in_modal
    assert "Ambidextrous" in gm.type("⇤ point⏎").last_line
    assert "Point blank" in gm.last_line


def name_the_weapon(gm, name):
    form = gm.type("bw⏎").tracker.views[-1]
    [at] = (at for at, field in enumerate(form.fields()) if field.label == "Add as")
    form.click("field", str(at))
    return gm.type(f"{name}⏎").saved.state.combatants["ni"]


def test_naming_a_plain_weapon_replaces_it_and_naming_that_again_adds_a_second():
    shot = {"do": "attack", "attacker": "ni", "targets": [{"id": "hex"}], "hits": 0}
    gm = GM(demo_file(turn("ni"), shot))
    ni = name_the_weapon(gm, "Predator")
    [own] = ni.sheet.weapons
    assert (own.name, ni.fired, ni.last_attack.weapon) == ("Predator", {own.id: 2}, own.id)
    assert "cannot hold" not in gm.type("l⏎").screen
    names = [arm.name for arm in name_the_weapon(gm.type("⎋⎋⎋"), "Spare").sheet.weapons]
    assert names == ["Predator", "Spare"]


def test_the_reload_form_of_a_rigger_fills_the_machine_or_else_his_own_gun():
    gm = GM(lab_file(*JUMPED_IN))
    assert "Gun drone reloads" in gm.type("br⏎").last_line
    assert "Dash reloads" in gm.type("br⇤←⏎⏎").last_line
    assert "cannot hold" not in gm.type("l⏎").screen
