"""Notes in the tracker and on the command line: reading them again, the scene, and the loot."""

import os

import pytest

from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from sr54.words.terms import name
from tests.sr54.notes.reading import SAMPLE, prepared, written
from tests.tui.cli.test_cli import sr54
from tests.tui.gm import GM, apply, demo_file, keys, watching


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return written(tmp_path)


def rewrite(notes, old, new):
    """Change the file, at a time that differs even on a coarse clock."""
    later = notes.stat().st_mtime_ns + 2 * 10**9
    notes.write_text(notes.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    os.utime(notes, ns=(later, later))


def names(state):
    return sorted(map(name, state.everyone()))


def flat(screen):
    return " ".join(screen.replace("│", " ").split())


def at_the_pier(notes):
    """A party that has fought, and is now in the notes' first encounter."""
    gm = GM(demo_file()).type("d1⏎ Fe⏎ ⎋")
    prepared(notes)
    return gm.type("n ⏎")


def test_the_list_reads_a_file_within_ten_keys_and_keeps_its_order(notes):
    script = "N r⇥ ⏎"
    gm = GM().type(script)
    rows = [row for row in gm.screen.splitlines() if "run.md" in row]
    assert len(keys(script)) <= 10
    assert "›Pier 9" in rows[0] and "The customs house" in rows[1]
    gm.type("↓⏎ Fo")
    rows = [row for row in gm.screen.splitlines() if "run.md" in row]
    assert "Pier 9" in rows[0] and "›The customs house" in rows[1]


def test_slips_are_shown_on_a_page_and_the_path_is_kept(notes):
    rewrite(notes, "Agility", "Agilty")
    gm = GM().type("N r⇥ ⏎")
    assert "line 13: “Agilty” is not known." in gm.screen
    assert not folder.encounter_listing(folder.encounters())
    rewrite(notes, "Agilty", "Agility")
    assert "“Pier 9” is new." in gm.type("⎋ ⏎").screen


def test_reading_again_keeps_the_party_and_is_one_undo(notes):
    gm = at_the_pier(notes)
    before = gm.saved.state
    assert {"Ni", "Gull", "Ganger 4"} <= set(names(before))
    rewrite(notes, "4 Ganger", "2 Ganger")
    assert gm.tracker.poll() and "The notes have changed: N reads them again." in gm.screen
    assert not gm.tracker.poll()
    after = gm.type("N").saved.state
    assert set(names(before)) - set(names(after)) == {"Ganger 3", "Ganger 4"}
    assert after.party == before.party and after.combatants["ni"].has("dim_light")
    assert gm.type("u").saved.state == before


def test_a_change_to_the_scene_alone_keeps_the_gms_changes(notes):
    gm = at_the_pier(notes)
    apply(gm.tracker.file, {"do": "damage", "target": "gull", "boxes": 2})
    rewrite(notes, "Fog.", "Rain.")
    state = gm.type("N").saved.state
    assert state.scene.text.startswith("Rain.") and state.combatants["gull"].physical == 2


def test_it_asks_before_dropping_what_the_gm_did(notes):
    gm = at_the_pier(notes).type("I Rat:pool3⏎")
    rewrite(notes, "4 Ganger", "2 Ganger")
    assert "- Rat joins." in gm.type("N").screen
    assert "Rat" in names(gm.type("⎋").saved.state)
    said = sr54("prepare", notes, status=1) + sr54("show", gm.tracker.file.path)
    assert "Rat" in said and "Ganger 4" in said
    assert "Rat" not in names(gm.type("N⏎").saved.state)


def test_a_fight_that_has_begun_is_never_touched(notes):
    gm = at_the_pier(notes).type("n")
    saved = gm.tracker.file.path.read_bytes()
    rewrite(notes, "4 Ganger", "2 Ganger")
    assert "“Pier 9” has begun, and is left as it is." in sr54("prepare", notes, "--force")
    assert gm.tracker.file.path.read_bytes() == saved


def test_the_scene_is_one_key_away_and_never_reaches_the_players(notes):
    gm = at_the_pier(notes).type("n")
    assert "Gull runs once he is badly hurt." in flat(gm.type("S").screen)
    seen = repr(watching(gm.tracker.file).draw(200, 60)) + gm.type("⎋ V").screen
    assert not any(secret in seen for secret in ("Fog", "Boat key", "run.md", "Docker"))


def test_ending_one_offers_its_loot_and_the_next(notes):
    gm = at_the_pier(notes).type("n Fe⏎")
    assert gm.tracker.state.place_of, "reinforcements that never came do not stay with the party"
    assert "1,200 nuyen" in gm.screen and "The customs house" in gm.screen
    people = gm.type("o ni⏎ paul⏎").saved.state.combatants
    assert (people["ni"].items, people["paul"].items) == ({"Boat key": 1}, {"Medkit": 2})
    assert sum(c.nuyen for c in people.values()) == 1200
    assert "It has been handed out." in gm.screen
    assert "handed out already" in gm.type("o").screen
    state = gm.type("⎋ n").saved.state
    assert state.name == "The customs house" and state.combatants["ni"].items == {"Boat key": 1}


def test_reinforcements_are_announced_and_come_in_with_one_key(notes):
    gm = at_the_pier(notes).type("n")
    assert "No reinforcements are due." in gm.type("B").screen
    while gm.saved.state.round < 2:
        gm.type("n")
    assert "Reinforcements are due: Docker 1, Docker 2." in flat(gm.screen)
    assert gm.type("pb⏎").last_line == "Due in round 3: Docker 1, Docker 2."
    assert gm.type("u B").last_line == "Docker 1, Docker 2 arrive."
    assert not any(c.reserve or c.hidden for c in gm.saved.state.everyone())


def test_one_who_lurks_is_revealed_by_their_first_action():
    gm = GM(demo_file()).type("ph")
    assert gm.saved.state.combatants["brick"].hidden
    gm.type("a ni⏎ 1⏎")
    assert "Brick attacks" in gm.last_line and not gm.saved.state.combatants["brick"].hidden


def test_a_typed_line_shows_its_result_or_its_slip_as_it_is_typed():
    gm = GM(demo_file()).type("I 2␣Biker:␣pool␣7,␣armr␣1")
    assert "“armr” is not known. The nearest is “Armor”." in flat(gm.screen)
    assert "Biker 1, Biker 2 join." in gm.type("⌫⌫⌫or␣1").screen
    assert "Loot is written in a file" in flat(gm.type(";loot:Key ⏎").screen)


def test_a_stat_block_pasted_on_the_fight_is_shown_and_then_added_as_one_step():
    gm = GM(demo_file())
    before = gm.saved.state
    gm.tracker.paste(SAMPLE[SAMPLE.rindex("```sr54") :].replace("\n", "\r"))
    assert gm.saved.state == before
    after = gm.type("⏎").saved.state
    assert {"Dr. Marsh", "Security guard 3", "Watchdog"} <= set(names(after))
    assert gm.type("u").saved.state == before


def test_prepare_prints_each_path_and_with_rehearse_each_verdict(notes):
    paths = sr54("prepare", notes).splitlines()
    assert [EncounterFile(path).history.state.name for path in map(type(notes), paths)] == [
        "Pier 9",
        "The customs house",
    ]
    assert "There is no party" in sr54("prepare", notes, "--rehearse", "--fights", 2)
    GM(demo_file()).type("d1⏎ Fe⏎")
    assert sr54("prepare", notes, "--rehearse", "--fights", 2).count("%") >= 4


def test_notes_prints_a_sheet_or_an_encounter(notes):
    [pier, _customs] = sr54("prepare", notes).splitlines()
    assert sr54("notes", "ganger").startswith("Ganger: Agility ")
    assert "2 Docker: pool 7, Initiative 4" in sr54("notes", pier)
    assert sr54("notes", "pier 9") == sr54("notes", pier)
