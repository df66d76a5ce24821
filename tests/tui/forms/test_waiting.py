"""Reading a long save, or going far back in one, pauses for the screen and changes no result."""

import asyncio
import re

import pytest

from saves.campaign import folder
from saves.files.disk import beside
from saves.files.encounter_file import EncounterFile, good_copy
from sr54.words import i18n
from tests.tui.forms.test_replaying import caught_up
from tests.tui.gm import GM, apply, demo_file, keys
from tests.tui.scenes import SHOOTOUT
from tui.display import tracker_app as app
from tui.forms.past import replaying, waiting

WAITING = "Reading the log…"
SCRIPTS = {
    "opening": "Fo ⏎ n",
    "opening, then Esc": "Fo ⏎ ⎋ n",
    "renaming": "Fo r ⌧Pier⏎ ⏎",
    "copying": "Fo c ⌧Pier⏎ ⏎",
    "a line's menu": "l ↑↑ ⇥ ⎋ ⇥ s ⏎",
    "striking": "l ↑↑↑ ⌦ ⏎",
    "giving up a strike": "l ↑↑↑ ⌦ ⎋",
    "reopening": "R⏎ 2⏎ ⏎",
    "inserting": "l ↑↑ ⇥i d2⏎ ⏎",
    "undoing back": "l ↑↑↑ ⇥u ⏎",
    "a step over undone ones": "uuuu d2⏎ ⏎ ⏎",
    "a sheet from the start": "↓ E ↓␣ ↓↓↓↓↓↓↓↓↓ 3⏎ ⏎",
}


@pytest.fixture
def gm(monkeypatch):
    monkeypatch.setattr(waiting, "SLICE_SECONDS", 0)
    return GM(demo_file(*SHOOTOUT))


def seen(gm):
    """A copy has dice of its own, so the saves are compared by their names and logs."""
    return gm.screen, gm.saved.state.name, gm.saved.state.combatants, gm.saved.log


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_burst_of_keys_does_what_it_would_with_no_wait(script, monkeypatch, tmp_path):
    at_once = seen(GM(demo_file(*SHOOTOUT)).type(script))
    monkeypatch.setenv("SR54_HOME", str(tmp_path / "other"))
    monkeypatch.setattr(waiting, "SLICE_SECONDS", 0)
    gm, waited = GM(demo_file(*SHOOTOUT)).type(script), False
    while gm.tracker.busy:
        waited |= WAITING in gm.screen
        gm.tracker.poll()
    assert waited
    assert seen(gm) == at_once


def test_escape_typed_during_the_wait_does_not_wait_for_the_replay_as_well(gm, monkeypatch):
    monkeypatch.setattr(replaying, "SLICE_SECONDS", 0)
    gm.type("l ↑↑↑ ⌦ ⎋")
    while WAITING in gm.screen:
        gm.tracker.poll()
    assert " 1/4" in gm.top_view
    gm.tracker.poll()
    assert not gm.tracker.busy


def test_quitting_comes_after_the_wait(gm):
    gm.type("Fo ⏎").tracker.key("ctrl+q")
    assert not gm.tracker.done
    assert caught_up(gm).tracker.done


@pytest.mark.parametrize("name", ["striking", "reopening", "undoing back", "a line's menu"])
def test_a_change_from_outside_ends_the_wait_and_is_not_overwritten(gm, name):
    gm.type(SCRIPTS[name])
    assert WAITING in gm.screen
    other = EncounterFile(gm.tracker.file.path)
    apply(other, {"do": "note", "text": "from a bot"})
    assert "changed from outside" in caught_up(gm).screen
    assert gm.saved == other.history


def test_a_reload_does_not_leave_wrong_from_the_start_ticked_without_its_reach(gm):
    gm.type("↓ E ↓␣")
    apply(EncounterFile(gm.tracker.file.path), {"do": "note", "text": "from a bot"})
    assert re.search(r"Wrong from the start +\[ \]", caught_up(gm).screen)
    assert "is played again with this sheet" in caught_up(gm.type("␣")).screen


def test_a_save_that_is_refused_says_why_once_it_is_read(gm):
    path = gm.tracker.file.path
    gm.type("Fo")
    path.write_bytes(path.read_bytes().replace(b'"format": 2', b'"format": 9'))
    assert "newer" in caught_up(gm.type("⏎")).screen
    assert not gm.in_modal


def test_a_damaged_save_is_offered_its_good_copy_once_both_are_read(gm):
    path, before = gm.tracker.file.path, gm.saved
    gm.type("Fo")
    path.write_bytes(cut := path.read_bytes()[:-50])
    assert "A good copy is kept" in caught_up(gm.type("⏎")).screen
    assert gm.type("⏎").saved == before
    assert path.read_bytes() == cut
    assert len(folder.listing(folder.encounters())) == 2


@pytest.mark.parametrize("kept", [True, False], ids=["with a good copy", "without"])
def test_keys_meant_for_a_fight_that_does_not_open_are_dropped(gm, kept):
    path = gm.tracker.file.path
    gm.type("Fo")
    path.write_bytes(path.read_bytes()[:-50])
    if not kept:
        beside(path, "good").unlink()
    assert "cut short" in caught_up(gm.type("⏎ d4s⏎ n")).screen
    assert gm.in_modal == kept
    assert gm.tracker.stale_keys  # for those that the terminal has not handed over yet
    assert [row.path for row in folder.listing(folder.encounters())] == [path]


@pytest.mark.parametrize("script", ["Fo c ⌧Pier⏎", "Fc ⌧Pier⏎"])
def test_a_copy_gets_a_good_copy_of_its_own(gm, script):
    caught_up(gm.type(script)).tracker.poll()
    assert good_copy(folder.encounters() / "pier.json").state.name == "Pier"


def test_the_app_goes_on_without_waiting_for_its_regular_poll(gm, monkeypatch):
    monkeypatch.setattr(app, "POLL_SECONDS", 3600)

    async def play(pilot):
        await pilot.press(*keys("Fo ⏎ n"))
        async with asyncio.timeout(60):
            while gm.tracker.busy:
                await pilot.pause()

    gm.drive(play)
    assert len(gm.saved.log) == len(SHOOTOUT) + 1


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("size", [(1, 1), (20, 5), (40, 12), (80, 24), (160, 48)])
def test_the_wait_fits_any_screen(gm, size, language):
    i18n.set_language(language)
    gm.type("Fo ⏎").size = size
    assert len(gm.screen.split("\n")) == size[1]
    assert size[0] < 40 or i18n._(WAITING) in gm.screen
