"""The turn timer counts a player's turn down, and never passes it."""

import pytest

from saves.campaign import settings
from sr54.fight import turn_timer
from tests.sr54.phones.at_table import AtTable
from tests.tui.scenes import turn


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(turn_timer, "time", lambda: now[0])
    return now


def header(gm):
    return gm.screen.splitlines()[0]


def test_it_is_off_by_default_and_an_idle_screen_is_not_drawn_again(clock):
    gm = AtTable(turn("paul"))
    paul = gm.sit("Paul Miller")
    clock[0] += 100
    assert (gm.tracker.poll(), paul.page.timer) == (False, None)


def test_the_header_and_the_phones_count_down_and_the_turn_stays(clock):
    gm = AtTable(turn("paul"))
    paul = gm.sit("Paul Miller")
    gm.type("FT 90⏎")
    assert ("1:30" in header(gm), paul.page.timer.ends) == (True, 1_090_000)
    assert settings.load().turn_seconds == 90
    version = paul.page.version
    clock[0] += 31
    assert (gm.tracker.poll(), "0:59" in header(gm), gm.tracker.poll()) == (True, True, False)
    gm.type("d1⏎u")
    clock[0] += 100
    assert ("time is up" in header(gm), gm.saved.state.turn) == (True, "paul")
    clock[0] += 5
    assert not gm.tracker.poll()
    assert (paul.page.timer.ends, paul.page.version) == (1_090_000, version)


def test_only_a_players_turn_is_timed_and_each_from_its_start(clock):
    gm = AtTable(turn("hex"), settings=settings.Settings(turn_seconds=30))
    paul = gm.sit("Paul Miller")
    assert (paul.page.timer, "0:30" in header(gm)) == (None, False)
    clock[0] += 10
    gm.outside(turn("paul"))
    assert paul.page.timer.ends == gm.table.page(None).timer.ends == 1_040_000


def test_a_hidden_turn_neither_stops_the_phones_clock_nor_starts_it_again(clock):
    hidden = {"do": "edit", "target": "fire", "hidden": True}
    gm = AtTable(hidden, {"do": "next"}, settings=settings.Settings(turn_seconds=30))
    ni = gm.sit("Ni")
    before = ni.page
    clock[0] += 10
    assert gm.type("n").saved.state.turn == "fire"
    assert (before.timer.ends, ni.page) == (1_030_000, before)
