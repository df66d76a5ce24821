"""The party is data of its own, which only its latest fight changes."""

import os
import re
import shutil

import pytest

import sr54
from saves.campaign import folder, parties
from saves.files import disk
from saves.files.encounter_file import EncounterFile
from sr54.words import i18n
from tests.core.table import SHEETS
from tests.saves.files.test_formats import FORMATS
from tests.tui.gm import GM, apply, demo_file
from tests.tui.parts.test_results import flat


def play(file, *commands):
    results = sr54.play_all(file, [sr54.command(**command) for command in commands])
    assert not isinstance(results[-1], sr54.Refusal), results[-1]
    return file


def hurt(boxes, id="paul"):
    return {"do": "damage", "target": id, "boxes": boxes}


def first_fight(name="Docks", ids=("paul", "ni"), boxes=5):
    sheets = {id: SHEETS["paul"] | {"name": id.title(), "player": True} for id in ids}
    adds = ({"do": "add", "id": id, "side": "runners", "sheet": sheets[id]} for id in ids)
    file = folder.create(folder.blank(name))
    return play(file, *adds, {"do": "start"}, hurt(boxes, ids[0]), {"do": "end"})


def brought(keys="P⏎", name="Next"):
    return GM(folder.create(folder.blank(name))).type(keys)


def boxes_brought():
    return brought().row("paul")["physical"]


@pytest.fixture
def fights():
    """Paul ends the first with 5 boxes, and the second with 8."""
    first = first_fight()
    return first, play(brought(name="Lab").tracker.file, {"do": "start"}, hurt(3), {"do": "end"})


@pytest.mark.parametrize("keys", ["", "u U", "uu", "uuu n", "n", "n u", "d1⏎", "l 5␣phys⏎ 1⏎⏎"])
def test_an_older_fight_never_takes_the_party_back(fights, keys):
    gm = GM(fights[0])
    assert "The party has fought since, in Lab." in flat(gm.screen)
    gm.type(keys)
    assert (boxes_brought(), len(parties.load().kept)) == (8, 1)


@pytest.mark.parametrize("how", ["moved", "copied"])
def test_nor_does_one_that_is_moved_or_copied(fights, how):
    if how == "moved":
        gm = GM(EncounterFile(fights[0].path.rename(folder.home() / "old.json")))
    else:
        gm = GM(fights[0]).type("Fc⏎")
    assert gm.type("n n").saved.state.round == 1
    assert boxes_brought() == 8


def test_unless_the_gm_asks(fights):
    gm = GM(fights[0]).type("FP")
    assert "This replaces how it stood after Lab" in flat(gm.screen)
    assert "Physical 8 → 5" in flat(gm.screen)
    gm.type("⏎")
    play(fights[1], hurt(1))
    assert (boxes_brought(), len(parties.load().kept)) == (5, 1)


def test_an_old_file_can_be_used_again_once_the_party_is_brought_there(fights):
    play(GM(fights[0]).type("P⏎").tracker.file, {"do": "start"}, hurt(1))
    fights[0].path.unlink()
    assert boxes_brought() == 9


@pytest.mark.parametrize(
    ("commands", "boxes", "karma"),
    [
        ([{"do": "rest", "targets": ["paul"], "physical": 2}], 6, 0),
        ([{"do": "award", "targets": ["paul"], "karma": 4}], 8, 4),
        ([{"do": "undo", "steps": 2}], 5, 0),
        ([{"do": "amend", "step": 3, "command": hurt(1)}], 6, 0),
        ([{"do": "undo", "steps": 4}, *[{"do": "redo"}] * 4], 8, 0),
        ([{"do": "end", "stay": []}], 8, 0),
    ],
)
def test_what_happens_in_its_latest_fight_counts_and_outlives_the_file(
    fights, commands, boxes, karma
):
    for command in commands:
        play(fights[1], command)
    shutil.rmtree(folder.encounters())
    paul = brought().row("paul")
    assert (paul["physical"], paul["karma"]) == (boxes, karma)


def test_a_step_that_only_the_save_was_told_of_counts(fights):
    apply(fights[1], hurt(1))
    assert boxes_brought() == 9


@pytest.mark.parametrize("how", ["renamed", "recovered", "trashed and restored", "copied"])
def test_its_latest_fight_still_counts_under_another_path(fights, how):
    path = fights[1].path
    if how == "renamed":
        file = EncounterFile(path.rename(path.with_name("other.json")))
    elif how == "recovered":
        path.write_bytes(b"{")
        file = folder.recover(path)
    elif how == "copied":
        file = GM(fights[1]).type("u Fc⏎ n").tracker.file
    else:
        file = EncounterFile(folder.move(folder.move(path, folder.trash()), folder.encounters()))
    play(file, hurt(1)).path.unlink()
    assert (boxes_brought(), len(parties.load().kept)) == (9, 1)


def test_a_fight_that_was_started_by_mistake_gives_the_party_back():
    first_fight()
    prepared, second = brought(name="Later"), brought(name="Lab").tracker.file
    play(second, {"do": "start"}, hurt(3), {"do": "end"})
    prepared.type("n ↓⏎ u")
    assert boxes_brought() == 8
    play(second, hurt(1))
    assert boxes_brought() == 9


def test_the_gm_picks_among_several_and_sees_where_and_when_each_fought():
    first_fight()
    first_fight("Heist", ("zed", "kim"), 2)
    gm = brought("P")
    assert re.search(r"Zed, Kim Heist · 2\d{3}-.*Paul, Ni Docks · 2\d{3}-", flat(gm.screen))
    assert gm.type("docks⏎").saved.state.combatants.keys() == {"paul", "ni"}
    assert brought().saved.state.combatants.keys() == {"zed", "kim"}


def test_a_one_off_with_the_same_sheets_is_another_party():
    first_fight()
    first_fight("Again", boxes=2)
    kept = [party.now.standing for party in parties.load().kept.values()]
    assert [one.combatants["paul"].physical for one in kept] == [2, 5]


def test_an_absent_member_stays_in_the_party_as_they_were():
    play(first_fight(), hurt(2, "ni"))
    for _ in range(2):
        solo = play(
            brought().tracker.file, {"do": "remove", "target": "ni"}, {"do": "start"}, hurt(1)
        )
    gm = brought()
    assert (gm.row("paul")["physical"], gm.row("ni")["physical"], len(parties.load().kept)) == (
        7,
        2,
        1,
    )
    GM(solo).type("FP⏎")
    assert brought().saved.state.combatants.keys() == {"paul"}


def test_someone_who_leaves_its_latest_fight_leaves_the_party(fights):
    play(fights[1], {"do": "remove", "target": "ni"})
    assert brought().saved.state.combatants.keys() == {"paul"}


def test_a_guest_among_strangers_does_not_take_their_party_along():
    first_fight()
    extras = {
        "do": "extra",
        "name": "Rat",
        "pool": 2,
        "initiative": 1,
        "side": "runners",
        "count": 3,
    }
    play(brought().tracker.file, {"do": "remove", "target": "ni"}, extras, {"do": "start"})
    assert [len(one.now.whole.combatants) for one in parties.load().kept.values()] == [4, 2]


def test_two_parties_that_fight_together_merge():
    older = first_fight(), first_fight("Heist", ("zed", "kim"), 2)
    brought("P⏎ P docks⏎ n")
    for file in older:
        GM(file).type("n")
    assert [len(one.now.whole.combatants) for one in parties.load().kept.values()] == [4]


@pytest.mark.parametrize(("keys", "boxes"), [("n ⏎ ⏎ n", 6), ("n ↓⏎", 5), ("n ⎋", 6)])
def test_a_fight_prepared_ahead_asks_before_it_takes_the_party_back(keys, boxes):
    first = first_fight()
    prepared = brought().tracker.file
    assert "has changed" not in GM(prepared).screen
    play(first, hurt(1))
    gm = GM(prepared)
    assert "The party has changed since it was brought here." in gm.screen
    assert gm.type(keys).saved.state.round == (keys != "n ⎋")
    assert boxes_brought() == boxes


def test_an_award_in_a_prepared_fight_says_when_it_counts():
    first_fight()
    gm = brought("P⏎ Fk3⏎")
    assert "once the fight starts, or after F P." in gm.screen
    gm.type("FP⏎")
    assert brought().row("paul")["karma"] == 3


def test_the_demos_runners_displace_nobody_and_make_one_party(fights):
    for _ in range(2):
        GM(sr54.demo_save()).type("n d1⏎")
    assert (boxes_brought(), len(parties.load().kept)) == (8, 2)


def test_a_party_can_be_forgotten_into_the_trash(fights):
    gm = GM(fights[0]).type("FD⏎⏎")
    assert parties.load().kept
    gm.type("␣⏎")
    assert (parties.load().kept, len(list(folder.trash().glob("parties/*.json")))) == ({}, 1)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_timed_condition_that_ends_on_the_way_is_told(language):
    daze = {"do": "condition", "targets": ["ni"], "name": "dazed", "modifier": -2, "rounds": 2}
    play(demo_file(), daze)
    i18n.set_language(language)
    gm = brought("P")
    assert re.search("! Ni ?: .{0,8}dazed", flat(gm.screen))
    assert gm.type("⏎").row("ni")["conditions"] == []


def test_a_damaged_party_is_read_from_its_good_copy_and_never_overwritten(fights):
    [path] = parties.load().kept
    path.write_bytes(b"{ mine")
    fights[0].path.unlink()
    play(fights[1], hurt(1)).path.unlink()
    assert boxes_brought() == 9
    assert path.with_name(f"{path.name}.1").read_bytes() == b"{ mine"


@pytest.mark.parametrize(("data", "said"), [(b"{", "cut short"), (b'{"format": 9}', "newer")])
def test_a_party_that_cannot_be_read_is_named_and_left_alone(fights, data, said):
    [path] = parties.load().kept
    path.write_bytes(data)
    disk.beside(path, "good").unlink()
    assert said in flat(brought("P").screen)
    play(fights[1], {"do": "start"})
    assert path.read_bytes() == data


def test_a_party_that_cannot_be_written_is_said_and_the_step_is_saved():
    gm = GM(demo_file())
    parties.directory().write_text("in the way")
    assert "the party's own file is not up to date" in flat(gm.type("n").screen)
    assert len(gm.saved.log) == 1


def test_a_turn_that_changes_nothing_of_theirs_writes_no_party(monkeypatch):
    gm, written = GM(demo_file()).type("n"), []
    real = disk.replace
    monkeypatch.setattr(
        disk, "replace", lambda path, *more: written.append(path) or real(path, *more)
    )
    gm.type("nn")
    assert written == [gm.tracker.file.path] * 2


@pytest.fixture
def release_2():
    """A data folder as release 2 left it: Paul had 5 boxes in the first fight, and 8 after."""
    folder.encounters().mkdir(parents=True)
    paths = [folder.encounters() / f"{name}.json" for name in ("warehouse", "rooftop")]
    for path in paths:
        shutil.copy(FORMATS / f"{path.stem}-2.json", path)
        shutil.copy(path, disk.beside(path, "good"))
    (folder.home() / "party").write_text(str(paths[1]))
    return paths


@pytest.mark.parametrize(
    "first", ["nothing", "deleting", "trashing", "the older fight", "the demo"]
)
def test_a_data_folder_of_release_2_keeps_its_party(release_2, first):
    if first == "deleting":
        release_2[1].unlink()
    elif first == "trashing":
        folder.move(release_2[1], folder.trash())
    elif first == "the older fight":
        play(EncounterFile(release_2[0]), {"do": "undo"}, {"do": "next"})
    elif first == "the demo":
        GM(sr54.demo_save()).type("n")
    paul = brought().row("paul")
    assert (paul["physical"], paul["karma"]) == (8, 4)
    assert len(parties.load().kept) == 1 + (first == "the demo")


def test_that_party_goes_on_in_its_last_fight_and_the_next(release_2):
    play(EncounterFile(release_2[1]), hurt(1))
    play(brought().tracker.file, {"do": "start"}, {"do": "heal", "target": "paul", "boxes": 5})
    assert (boxes_brought(), len(parties.load().kept)) == (4, 1)


def test_amending_that_fight_does_not_make_a_second_party(release_2):
    prepared = brought().tracker.file
    first = {"do": "amend", "step": 1, "insert": True, "command": {"do": "note", "text": "hi"}}
    play(EncounterFile(release_2[1]), first)
    play(prepared, {"do": "start"})
    assert len(parties.load().kept) == 1


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_copy_made_before_the_party_moved_on_does_not_take_it_back(by_hand):
    first = play(first_fight(), {"do": "undo"})
    if by_hand:
        path = shutil.copy(first.path, folder.encounters() / "backup.json")
    else:
        GM(first).type("Fo c ⌧Backup⏎")
        path = folder.encounters() / "backup.json"
    play(brought(name="Lab").tracker.file, {"do": "start"}, hurt(3))
    gm = GM(EncounterFile(path))
    assert "The party has fought since" in gm.screen
    gm.type("n")
    assert (boxes_brought(), len(parties.load().kept)) == (8, 1)


def test_a_data_folder_that_cannot_be_entered_does_not_hide_a_saved_step(monkeypatch):
    def refuse():
        raise PermissionError(13, "Permission denied", "home")

    file = demo_file()
    monkeypatch.setattr(parties, "directory", refuse)
    assert sr54.play(file, sr54.command("next")).step == 1


def test_a_party_of_release_2_is_kept_though_the_bookmark_was_on_another(release_2):
    for age, path in enumerate(release_2):
        os.utime(path, (age, age))
    other = (FORMATS / "encounter-2.json").read_bytes().replace(b'"Ni"', b'"Nu"')
    (path := folder.encounters() / "demo.json").write_bytes(other)
    (folder.home() / "party").write_text(str(path))
    play(EncounterFile(release_2[0]), {"do": "undo"}, {"do": "next"})
    assert brought("P rooftop⏎").row("paul")["physical"] == 8
    assert "elsa" in brought().saved.state.combatants
