"""Opening and copying from the list of encounters."""

import pytest

from saves.campaign import folder, parties
from saves.files.disk import companion_path
from saves.files.encounter_file import good_copy
from saves.files.save_format import FORMAT
from tests.tui.gm import GM, demo_file
from tests.tui.parts.test_results import flat
from tests.tui.scenes import SHOOTOUT
from tui.screens import players


@pytest.fixture
def gm():
    return GM(demo_file(*SHOOTOUT))


def test_a_save_that_is_refused_says_why(gm):
    path = gm.tracker.file.path
    gm.type("Fo")
    path.write_bytes(path.read_bytes().replace(b'"format": %d' % FORMAT, b'"format": 9'))
    assert "newer" in gm.type("⏎").screen
    assert not gm.in_modal


def test_a_damaged_save_is_offered_its_good_copy(gm):
    path, before = gm.tracker.file.path, gm.saved
    gm.type("Fo")
    path.write_bytes(cut := path.read_bytes()[:-50])
    assert "A good copy is kept" in gm.type("⏎").screen
    assert gm.type("⏎").saved == before
    assert path.read_bytes() == cut
    assert len(folder.encounter_listing(folder.encounters())) == 2


@pytest.mark.parametrize("kept", [True, False], ids=["with a good copy", "without"])
def test_keys_meant_for_a_fight_that_does_not_open_are_dropped(gm, kept):
    path = gm.tracker.file.path
    gm.type("Fo")
    path.write_bytes(path.read_bytes()[:-50])
    if not kept:
        companion_path(path, "good").unlink()
    assert "cut short" in gm.type("⏎").screen
    assert gm.in_modal == kept
    assert gm.tracker.stale_keys  # so the app drops those that were typed ahead
    assert [row.path for row in folder.encounter_listing(folder.encounters())] == [path]


@pytest.mark.parametrize("script", ["Fo c ⌧Pier⏎", "Fc ⌧Pier⏎"])
def test_a_copy_gets_a_good_copy_of_its_own(gm, script):
    gm.type(script).tracker.poll()
    assert good_copy(folder.encounters() / "pier.json").state.name == "Pier"


@pytest.mark.parametrize("key", [":", "?", "F", "P"])
def test_a_save_that_is_moved_away_can_still_be_rescued(key):
    GM(demo_file()).type("n")
    gm = GM(demo_file())
    gm.tracker.file.path.rename(folder.home() / "away.json")
    assert "no such file" in flat(gm.type("n").screen)
    gm.type(f"{key}⎋ Fc⏎ n")
    assert len(gm.saved.log) == 1


@pytest.mark.parametrize("keys", [":", "?", "V"])
def test_no_file_error_escapes_from_drawing(gm, keys, monkeypatch):
    def fail(*_, **__):
        raise PermissionError(13, "Permission denied", "somewhere")

    monkeypatch.setattr(parties, "load", fail)
    monkeypatch.setattr(players.PlayersPage, "panes", fail)
    gm.size = 120, 200
    assert "Permission denied" in gm.type(keys + "party" * (keys == ":")).screen
