"""Weapons by keyboard: a second one, and one that was built for someone else."""

import pytest

from tests.tui.gm import GM, demo_file
from tests.tui.parts.test_results import flat

TASER = {
    "id": "taser",
    "name": "Taser",
    "skill": "pistols",
    "damage": 7,
    "modes": ["single"],
    "range": 9,
}
BUILT = {"do": "weapon", "target": "brick", "weapon": TASER}


@pytest.mark.parametrize(
    ("keys", "id"),
    [('I Rat:pool6,weapon"Taser"⏎', "rat"), ("↓ bw tas⏎ ⏎", "ni")],
)
def test_a_weapon_built_for_one_is_offered_for_the_next(keys, id):
    gm = GM(demo_file(BUILT)).type(keys)
    assert gm.saved.state.combatants[id].sheet.usable_weapons()["taser"].damage == 7


def test_it_is_on_the_list_of_a_sheet_too():
    form = GM(demo_file(BUILT)).type("↓ E").tracker.views[-1]
    [weapons] = (field for field in form.fields() if field.label == "Weapons")
    weapons.set(("taser",))
    assert form.command().sheet.usable_weapons()["taser"].damage == 7


def test_the_second_weapon_is_picked_and_reloaded_with_the_first():
    empty = {"do": "edit", "target": "ni", "rounds": {"light_pistol": 0}}
    gm = GM(demo_file({"do": "turn", "target": "ni"}, empty)).type("a brick⇥ ⇥⇥⇥⇥␣ ⇥ light")
    assert "Reload first [x]" in flat(gm.screen)
    assert gm.type("⏎⏎").saved.state.combatants["ni"].fired == {
        "heavy_pistol": 2,
        "light_pistol": 2,
    }
