"""Printed notes read back to the same thing."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import asdict, replace

from core.model.armory import ARMORY, Weapon
from core.model.encounter import Lore
from core.model.grimoire import GRIMOIRE
from core.model.limits import Attribute
from core.model.sheet import Affinity, Sheet
from saves.campaign.library import Library
from sr54.campaign.stock import matrix_demo, stock_sheets
from sr54.notes.checking import comparable_sheet, names_not_held
from sr54.notes.printed_encounters import EncounterPrinter
from sr54.notes.printed_sheets import SheetPrinter
from sr54.notes.vocabulary import SHEET_FIGURES
from sr54.words import i18n
from sr54.words.terms import TERMS
from tests.sr54.notes.reading import SAMPLE, prepared, state_of, written

AWKWARD = (
    "Gull", "loot", "side", "3 Fingers", "O'Neil, Jr.", 'Say "hi": (now)', "Fire spirit", "Zoé",
    "round 2", "back\\slash", "« Le Chat »", "# 1", "- dash", "x 2", "Ganger", "漢字",
)  # fmt: skip


def random_sheet(dice):
    def some(choices, most=3):
        return tuple(dice.sample(sorted(choices), dice.randint(0, most)))

    own = Weapon("own", dice.choice(("rifles", "Juggling")), 7, name=dice.choice(AWKWARD))
    changed = replace(ARMORY["light_pistol"], damage=9)
    figures = {id: dice.randint(1, 3) for id in (*get_args(Attribute), *some(SHEET_FIGURES, 6))}
    return Sheet(
        name=dice.choice(AWKWARD),
        **figures,
        skills={id: dice.randint(1, 6) for id in (*some(TERMS["skill"], 6), *some(AWKWARD, 1))},
        resistances={id: dice.randint(1, 3) for id in some(TERMS["resistance"], 1)},
        weapons=(*some(ARMORY.keys() - {"light_pistol"}), *dice.sample((own, changed), 1)),
        spells=some(GRIMOIRE, 8),
        qualities=some(TERMS["quality"], 4),
        knowledges=some(AWKWARD),
        skillwires=some(("first_aid", "Juggling"), 1),
        background=dice.choice(("", "Two\nlines, with a comma,")),
        metatype=dice.choice((None, *TERMS["metatype"])),
        tradition=dice.choice((None, *TERMS["tradition"])),
        mentor=Affinity(dice.choice((None, *TERMS["category"])), dice.choice((None, "fire"))),
        monitors=dice.choice(("single", "two")),
        player=dice.random() < 0.3,
        trodes=dice.random() < 0.3,
    )


def read_back(sheet):
    [c] = state_of("\n".join(SheetPrinter(Lore()).sheet_lines(sheet))).everyone()
    return c.sheet


@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_sheet_reads_back_to_itself(language):
    i18n.set_language(language)
    for sheet in (*stock_sheets().values(), *(random_sheet(Random(seed)) for seed in range(120))):
        assert asdict(comparable_sheet(read_back(sheet))) == asdict(comparable_sheet(sheet))


LINES = (
    "side: corp", "side: locals, bystanders", "side: cops, ally of corp", "3 Ganger: prone",
    "2 Biker: pool 7, Submachine gun, arrives round 3, hidden", "Sniper (Ganger): lurking, stun 2",
    'Clerk: pool 2, note "Sweats, a lot", item "Key" 2, nuyen 1,500', "Gun drone", "Small host",
    'Combat mage: sustains Invisibility 3, alias "Her"\nAir spirit: Force 3, master Combat mage',
    "Hub: host 4\nDog: IC 3, on Hub\nPlans: file 2, on Hub, hidden", "light: dark",
    "tactics: playing well", "round 2, initiative 5: Sirens, then smoke",
    'Security guard: condition "Soaked" -1, heavy cover, no Heavy pistol, reserve',
)  # fmt: skip


@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_prepared_encounter_reads_back_to_itself(language):
    i18n.set_language(language)
    for seed in range(30):
        state = state_of("\n".join(("side: corp", "Ganger", *Random(seed).sample(LINES, 8))))
        printed = list(EncounterPrinter(state).block_lines())
        back = state_of("\n".join(printed))
        assert names_not_held(state, Library()) == [], printed
        for field in ("light", "reminders", "foes_play_well"):
            assert getattr(back, field) == getattr(state, field)
        assert list(EncounterPrinter(back).block_lines()) == printed


def test_a_page_keeps_its_heading_its_scene_and_its_loot(tmp_path):
    text = SAMPLE.replace("## The customs", "### If they talk\n\nThey lie.\n\n## The customs")
    states = [file.history.state for file in prepared(written(tmp_path, text))]
    (tmp_path / "again").mkdir()
    pages = "\n\n".join(EncounterPrinter(state).page() for state in states)
    for was, file in zip(states, prepared(written(tmp_path / "again", pages)), strict=True):
        scene = file.history.state.scene
        assert (scene.heading, scene.text, scene.loot) == (was.name, was.scene.text, was.scene.loot)


def test_what_notes_cannot_hold_is_named():
    state = matrix_demo(7).state
    spent = replace(state.combatants["ni"], edge_spent=1)
    state = replace(state, combatants=state.combatants | {"ni": spent})
    assert "Ni" in names_not_held(state, Library())
