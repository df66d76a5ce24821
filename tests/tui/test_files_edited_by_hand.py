"""With any one value changed, a file is refused by name, or it opens and can be played."""

import json
import random
from contextlib import suppress

import pytest

from core.play.reporting import Refused
from core.rehearsal.fights import Fights, Plan
from saves.campaign import library
from saves.campaign.examples import stock_sheets
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from sr54.api import headless
from tests.tui.gm import GM, demo_file, watching
from tests.tui.scenes import PRONE, SHOOTOUT, SUMMONING, running
from tui.parts.table import encounter_table_lines

NUMBERS = (10**400, 10**14, -(10**14), 0, -1, 1000)
OTHERS = ("", "katana", "\x1b[2J", None, [], {}, 1.5, True)
TOUR = "↓⏎⎋ mm⎋ V⎋ Fs⎋ l a↑↑↑⏎⎋⎋⎋⎋ R⏎⎋⎋⎋⎋ x↓⏎⎋⎋⎋ c⏎⏎⎋⎋⎋ a⏎⎋⎋⎋ e⎋ me⏎⎋⎋ H l⎋⎋⎋ t9h⏎⏎⎋⎋ n u u U"
SETUP = (
    *SHOOTOUT,
    *SUMMONING,
    *PRONE,
    running("physical_barrier"),
    {"do": "design", "formula": {"name": "Zap", "category": "combat", "sustained": True}},
    {"do": "remind", "text": "van", "round": 2},
    {"do": "damage", "target": "paul", "boxes": 11},
    {"do": "amend", "step": 1, "command": {"do": "note", "text": "hi"}},
)


def places(value):
    """Each container, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoiled(data, dice, part):
    plain = json.loads(data)
    numbers = dice.random() < 0.6
    spots = [
        (held, key) for held, key in places(plain[part]) if type(held[key]) is int or not numbers
    ]
    holder, key = dice.choice(spots)
    holder[key] = dice.choice(NUMBERS if numbers else OTHERS)
    return json.dumps(plain).encode()


def read_in_every_way(file):
    history = file.history
    for sides in (None, {"runners"}):
        headless.recap(history, sides)
        headless.one_page_summary(history, sides)
    json.dumps([headless.summary(history.state), *headless.steps(history)])
    encounter_table_lines(history.state)
    watching(file).draw(80, 24)
    with suppress(Refused):
        Fights(Plan(history.state)).ending(0)


@pytest.mark.parametrize("part", ["state", "log", "undo"])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.sampled(one_in=7)
def test_a_save(seed, part):
    path, dice, opened = demo_file(*SETUP).path, random.Random(seed), 0
    whole = path.read_bytes()
    while opened < 4:
        path.write_bytes(spoiled(whole, dice, part))
        try:
            file = EncounterFile(path)
        except FileProblem:
            continue
        opened += 1
        read_in_every_way(file)
        gm = GM(file).type(TOUR)
        assert gm.saved == gm.tracker.today


@pytest.mark.parametrize("part", ["sheets", "lore"])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.sampled(one_in=7)
def test_the_library(seed, part):
    dice, gm = random.Random(seed), GM(demo_file()).type("mw Zap⏎⏎⏎⏎⏎ mt Voodoo⏎ man⏎⏎")
    library.store_sheet(stock_sheets()["mage"])
    whole = library.path().read_bytes()
    for _ in range(6):
        library.path().write_bytes(spoiled(whole, dice, part))
        gm = GM(demo_file()).type("i⏎⏎⎋⎋ c zap⏎⏎⏎⎋⎋⎋ g zap⎋ pu⎋ E⎋ sn⏎⎋⎋")
        assert gm.saved == gm.tracker.today


def test_a_weapon_that_the_library_makes_up_is_named():
    library.store_sheet(stock_sheets()["mage"])
    library.path().write_text(library.path().read_text().replace("light_pistol", "katana"))
    assert "There is no weapon “katana”." in GM(demo_file()).type("i").screen


def test_a_save_that_is_put_back_is_saved_again():
    gm = GM(demo_file())
    path = gm.tracker.file.path
    whole = path.read_bytes()
    for spoil in (lambda: path.write_text("{"), path.unlink):
        spoil()
        assert gm.tracker.poll() and "NOT SAVED" in gm.screen
        path.write_bytes(whole)
        assert gm.tracker.poll() and "NOT SAVED" not in gm.screen
