"""Every list and map has a bound."""

import pytest
from msgspec.structs import replace

from core.model.limits import MOST_LISTED, MOST_PER_COMBATANT
from tests.core.table import SHEETS, Table


def skills(count):
    return {f"skill-{number}": 1 for number in range(count)}


def knives(count):
    return [{"id": f"knife-{n}", "skill": "melee_weapons", "damage": 1} for n in range(count)]


@pytest.mark.parametrize(
    "sheet",
    [
        {"skills": skills(300_000)},
        {"skills": skills(MOST_PER_COMBATANT + 1)},
        {"weapons": knives(MOST_PER_COMBATANT + 1)},
        {"spells": ["heal"] * (MOST_PER_COMBATANT + 1)},
        {"qualities": ["reach"] * (MOST_PER_COMBATANT + 1)},
    ],
    ids=lambda sheet: next(iter(sheet)),
)
def test_a_sheet_with_too_long_a_list_is_refused(sheet):
    assert Table().refusal("add", sheet=SHEETS["dummy"] | sheet, count=99) == "list_too_long"


def test_a_commands_own_list_is_bounded():
    rolls = {f"test:{number}": {} for number in range(MOST_LISTED + 1)}
    assert Table("mage").refusal("roll", pool=3, rolls=rolls) == "list_too_long"


def test_a_list_cannot_be_grown_past_its_bound_one_by_one():
    table = Table().add("mage", weapons=knives(MOST_PER_COMBATANT))
    assert (
        table.refusal("weapon", target="mage", weapon=knives(MOST_PER_COMBATANT + 1)[-1])
        == "list_too_long"
    )
    for number in range(MOST_PER_COMBATANT):
        table.do("condition", targets=["mage"], name=f"curse {number}")
    assert table.refusal("condition", targets=["mage"], name="one more") == "list_too_long"


def test_someone_saved_with_more_still_plays():
    table = Table("mage")
    mage = table.state.combatants["mage"]
    mage = replace(mage, sheet=replace(mage.sheet, skills=skills(MOST_PER_COMBATANT + 50)))
    table.history = replace(table.history, state=replace(table.state, combatants={"mage": mage}))
    table.do("initiative", target="mage", score=9)
    table.do("condition", targets=["mage"], name="prone")
    assert len(table.state.combatants["mage"].sheet.skills) == MOST_PER_COMBATANT + 50
