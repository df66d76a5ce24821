"""A long log is read a slice at a time, and gives what reading it at once would."""

import pytest

from saves.timeline import history
from tests.tui.gm import GM, demo_file
from tests.tui.scenes import ELSA, SHOOTOUT
from tui.forms.past import waiting
from tui.parts import log_search

NOTES = [{"do": "note", "text": f"{'even' if n % 2 == 0 else 'odd'} bell {n}"} for n in range(11)]


def caught_up(gm):
    while gm.tracker.poll():
        pass
    return gm


@pytest.mark.parametrize("size", [1, 300, 1000, 10_000])
def test_the_search_finds_the_same_in_slices(size, monkeypatch):
    file = demo_file(*NOTES)
    at_once = GM(file).type("l even␣bell").screen
    assert [f"bell {n}" in at_once for n in (0, 3, 9, 10)] == [True, False, False, True]
    monkeypatch.setattr(log_search, "_BYTES_AT_A_TIME", size)
    assert caught_up(GM(file).type("l even␣bell")).screen == at_once


def test_a_key_of_the_search_reads_one_slice(monkeypatch):
    file = demo_file(*NOTES)
    monkeypatch.setattr(log_search, "_BYTES_AT_A_TIME", sum(map(len, file.history.log[-3:])))
    gm = GM(file).type("l b")
    assert [f"bell {n}" in gm.screen for n in (7, 8, 10)] == [False, True, True]
    assert "bell 0" in caught_up(gm).screen


@pytest.mark.parametrize("key", ["enter", "delete", "insert", "tab", "up", "pageup", "down"])
@pytest.mark.parametrize("search", ["even", "bell␣0", "bell↑", "gong"])
def test_a_key_that_outruns_the_search_lands_where_a_slow_one_does(search, key, monkeypatch):
    file = demo_file(*NOTES, *[{"do": "note", "text": "a lull"}] * 12)

    def pressed():
        gm = GM(file).type(f"l {search}")
        gm.tracker.key(key)
        return caught_up(gm).screen

    slow = pressed()
    monkeypatch.setattr(log_search, "_BYTES_AT_A_TIME", 1)
    monkeypatch.setattr(waiting, "SLICE_SECONDS", 0)
    assert pressed() == slow


def test_a_key_waits_only_for_the_matches_that_it_needs(monkeypatch):
    monkeypatch.setattr(log_search, "_BYTES_AT_A_TIME", 1)
    assert "searching… 18%  1/2" in GM(demo_file(*NOTES)).type("l b ↑").screen


def test_escape_gives_up_a_key_that_waits_for_the_search(monkeypatch):
    monkeypatch.setattr(log_search, "_BYTES_AT_A_TIME", 1)
    monkeypatch.setattr(waiting, "SLICE_SECONDS", 0)
    gm = GM(demo_file(*NOTES)).type("l 2 ⌦")
    assert "Reading the log" in gm.screen
    assert not gm.type("⎋").tracker.busy
    assert caught_up(gm).screen == caught_up(GM(gm.tracker.file).type("l 2")).screen


def test_a_long_line_is_a_slice_by_itself(monkeypatch):
    monkeypatch.setattr(log_search, "_BYTES_AT_A_TIME", 1000)
    gm = GM(demo_file(*NOTES, {"do": "note", "text": "bell " * 200})).type("l b")
    assert "searching… 8%  1/1" in gm.screen


@pytest.mark.parametrize("limit", ["tui.reading._SIZE_AT_A_TIME", "saves.glancing.LONG_BYTES"])
def test_the_summary_waits_for_the_whole_log(limit, monkeypatch):
    file = demo_file(*SHOOTOUT)
    at_once = GM(file).type("Fs").screen
    monkeypatch.setattr(limit, 1)
    gm = GM(file).type("Fs")
    assert "Reading the log" in gm.screen
    assert caught_up(gm).screen == at_once


def test_a_form_and_its_dice_resolve_one_command_once(monkeypatch):
    gm, played = GM(demo_file(*ELSA)).type("c m⏎ h"), []
    real = history.resolve
    monkeypatch.setattr(history, "resolve", lambda *a: played.append(a[1]) or real(*a))
    gm.type("⏎ 4")
    assert "Hex" in gm.screen
    assert played
    assert [one for at, one in enumerate(played) if one in played[at + 1 : at + 2]] == []
