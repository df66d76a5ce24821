"""A long replay is played a slice at a time, and keys typed meanwhile wait for its review."""

import asyncio
import random

import pytest

from saves.files.encounter_file import EncounterFile
from sr54.words import i18n
from tests.tui.gm import GM, apply, demo_file, keys
from tests.tui.scenes import SHOOTOUT
from tui.display import tracker_app as app
from tui.forms.past import replaying, review

WAITING = "Playing the later steps again"
STRIKE = "l ↑↑↑ ⌦"  # the first of four steps


@pytest.fixture
def gm(monkeypatch):
    monkeypatch.setattr(replaying, "SLICE_SECONDS", 0)
    return GM(demo_file(*SHOOTOUT))


def caught_up(gm):
    while gm.tracker.busy and not gm.tracker.done:
        assert gm.tracker.poll()
    return gm


def test_the_wait_shows_its_progress_and_ends_on_the_same_review(monkeypatch):
    file = demo_file(*SHOOTOUT)
    at_once = GM(file).type(STRIKE).screen
    assert WAITING not in at_once
    monkeypatch.setattr(replaying, "SLICE_SECONDS", 0)
    gm = GM(file).type(STRIKE)
    for played in (1, 2, 3, 4):
        assert WAITING in gm.screen
        assert gm.screen.endswith("esc back")
        assert f" {played}/4" in gm.top_view
        gm.tracker.poll()
    assert gm.screen == at_once
    assert not gm.tracker.busy


def test_escape_gives_up_at_once_and_saves_nothing(gm):
    before, log = gm.saved, gm.type("l ↑↑↑").screen
    assert gm.type("⌦ ⎋").screen == log
    assert not gm.tracker.busy
    assert gm.saved == before


def test_quitting_does_not_wait(gm):
    gm.type(STRIKE).tracker.key("ctrl+q")
    assert gm.tracker.done


def test_quitting_comes_after_the_keys_before_it_and_ends_those_after(gm):
    gm.type(STRIKE + "⏎").tracker.key("ctrl+q")
    gm.type("u")
    assert "kept for the review" in gm.screen
    assert not gm.tracker.done
    caught_up(gm).tracker.poll()
    assert gm.tracker.done
    assert len(gm.saved.log) == len(SHOOTOUT) - 1


def test_a_paste_waits_among_the_keys(gm):
    gm.type(STRIKE + "⏎ L").tracker.paste("the van\narrives")
    assert "the van arrives" in caught_up(gm.type("⏎")).last_line


def test_a_change_from_outside_says_that_it_closes_a_reopened_step():
    gm = GM(demo_file(*SHOOTOUT)).type("R⏎ 2⏎")
    apply(EncounterFile(gm.tracker.file.path), {"do": "note", "text": "from a bot"})
    gm.tracker.poll()
    assert "this amendment and later keys are dropped" in gm.screen
    assert not gm.in_modal


def test_a_change_from_outside_ends_the_wait_and_drops_the_keys(gm):
    gm.type(STRIKE + "⏎ n")
    other = EncounterFile(gm.tracker.file.path)
    apply(other, {"do": "note", "text": "from a bot"})
    assert "this amendment and later keys are dropped" in caught_up(gm).screen
    assert not gm.in_modal
    assert gm.saved == other.history


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sampled(one_in=4)
def test_keys_do_the_same_however_the_slices_fall_among_them(seed, monkeypatch):
    dice = random.Random(seed)
    moves = ["⏎", "⏎", "⎋", "a⏎", "?", "n", "u", "U", "d2⏎", "l↑⌦", "l↑↑⌦", "E↓␣↓↓3⏎", "R⏎2⏎"]
    script = STRIKE + "".join(dice.choices(moves, k=12))
    slow = GM(demo_file(*SHOOTOUT)).type(script)
    monkeypatch.setattr(replaying, "SLICE_SECONDS", 0)
    hasty = GM(demo_file(*SHOOTOUT))
    for key in keys(script):
        hasty.tracker.key(key)
        hasty.tracker.frame(*hasty.size)
        if dice.random() < 0.3:
            hasty.tracker.poll()
            hasty.tracker.frame(*hasty.size)
    assert caught_up(hasty).screen == slow.screen
    assert hasty.saved == slow.saved


def test_the_app_goes_on_without_waiting_for_its_regular_poll(gm, monkeypatch):
    monkeypatch.setattr(app, "POLL_SECONDS", 3600)

    async def play(pilot):
        await pilot.press(*keys(STRIKE + "⏎"))
        async with asyncio.timeout(60):
            while gm.tracker.busy:
                await pilot.pause()

    gm.drive(play)
    assert "Amended." in gm.painted
    assert len(gm.saved.log) == len(SHOOTOUT) - 1


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("size", [(1, 1), (20, 5), (40, 12), (80, 24), (160, 48)])
def test_the_wait_fits_any_screen(gm, size, language):
    i18n.set_language(language)
    gm.type(STRIKE + "⏎").size = size
    assert len(gm.screen.split("\n")) == size[1]
    assert size[0] < 40 or " 1/4" in gm.screen


def test_a_review_says_where_it_stops_listing_later_steps(monkeypatch):
    blow = {"do": "damage", "targets": ["brick", "ni"], "boxes": 2}
    cures = [{"do": "heal", "target": id, "boxes": 9} for id in ("brick", "ni")]
    gm = GM(demo_file(blow, blow, *cures, {"do": "next"}), (120, 40))
    assert "Step 4 now says" in gm.type(STRIKE).screen
    monkeypatch.setattr(review, "_MOST_EVENTS_TOLD", 1)
    gm.type("⎋⌦")
    assert "Step 3 now says" in gm.screen
    assert "Step 4 now says" not in gm.screen
    assert "From step 4 on, there are too many changes to list." in gm.screen
