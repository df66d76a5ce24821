"""No run of keys, at any size, in either language, crashes the tracker or spoils the save."""

import random

import pytest

from sr54.words import i18n
from tests.tui.gm import GM, NAMED, apply, demo_file, lab_file
from tests.tui.scenes import SCENES
from tui.kit.panes import panes_in
from tui.kit.styles import click_target_of

NAMED_KEYS = [*NAMED.values(), "pageup", "pagedown", "home", "end", "insert", "f1", "ctrl+x"]
NAMED_KEYS += ["alt+b", "alt+f", "alt+backspace", "ctrl+w", "ctrl+a", "ctrl+k", "ctrl+left"]
KEYS = [*"abcdefghijklmnoprstuvwxzAEFGIJKLMRUWX0123456789=-+?:é[{漢", *NAMED_KEYS]
KEYS += ["enter"] * 16 + ["tab", "down", " ", "right", "escape"] * 3
SIZES = [(80, 24)] * 4 + [(120, 40), (80, 23), (40, 12), (20, 5), (3, 2), (1, 1), (300, 90)]
OTHER_WORLDS = (
    "n",
    "j",
    "j⏎⏎⏎",
    "J⏎⏎",
    "G⏎",
    "a",
    "ba",
    "Mf",
    "Ma",
    "Ml",
    "Me⏎",
    "Mx",
    "Mn⏎",
    "R⏎",
)
OUTSIDE = ({"do": "undo"}, {"do": "next"}, {"do": "end", "stay": []})


def shown(frame):
    return panes_in(frame.form or frame.body)


def thrash(gm, dice, count):
    tracker = gm.tracker
    for _ in range(count):
        tracker.key(dice.choice(KEYS))
        if dice.random() < 0.03:
            gm.size = dice.choice(SIZES)
        frame = tracker.frame(*gm.size)
        spans = [span for pane in shown(frame) for row in pane.shown() for span in row]
        if dice.random() < 0.1 and (
            targets := [*filter(None, (click_target_of(s) for _, s in spans))]
        ):
            tracker.click(dice.choice(targets))
            tracker.wheel(dice.choice((-1, 1)))
    assert len(tracker.draw(*gm.size)) == gm.size[1]
    assert tracker.file is None or gm.saved == tracker.today


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.long
def test_from_the_main_screen(seed):
    i18n.set_language(i18n.LANGUAGES[seed % 2])
    thrash(GM(demo_file()), random.Random(seed), 600)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(one_in=4)
def test_in_all_three_worlds(seed):
    i18n.set_language(i18n.LANGUAGES[seed % 2])
    gm, dice = GM(lab_file()), random.Random(seed)
    for _ in range(40):
        if gm.tracker.file:
            thrash(gm.type("⎋⎋⎋" + dice.choice(OTHER_WORLDS)), dice, 12)


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.sampled(one_in=8)
def test_from_each_modal(name):
    thrash(SCENES[name].gm().type(SCENES[name].opening), random.Random(name), 40)


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.sampled(one_in=8)
def test_any_modal_survives_a_change_from_outside(name):
    gm = SCENES[name].gm().type(SCENES[name].opening)
    for command in OUTSIDE if gm.tracker.file else ():
        other = type(gm.tracker.file)(gm.tracker.file.path)
        has_no_turns = other.history.state.place_of
        if other.history.undo if command["do"] == "undo" else not has_no_turns:
            apply(other, command)
            assert gm.tracker.poll()
            assert "changed from outside" in gm.screen
    thrash(gm, random.Random(name), 10)
