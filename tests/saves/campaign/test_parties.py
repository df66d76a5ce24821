"""The party is data of its own, which only the fight that holds it changes."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

import sr54
from core.commands.fight.settings import WriteNote
from saves.campaign import folder, parties, party_file
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.amending import Amend
from sr54.words import i18n
from tests.core.table import SHEETS
from tests.saves.files.test_formats import FORMATS
from tests.tui.cli.forking import run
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
    file = folder.create(folder.blank_history(name))
    return play(file, *adds, {"do": "start"}, hurt(boxes, ids[0]), {"do": "end"})


def brought(keys="P⏎", name="Next"):
    return GM(folder.create(folder.blank_history(name))).type(keys)


def boxes_brought():
    return brought().row("paul")["physical"]


@pytest.fixture
def fights():
    """Paul ends the first with 5 boxes, and the second with 8."""
    first = first_fight()
    return first, play(brought(name="Lab").tracker.file, {"do": "start"}, hurt(3), {"do": "end"})


@pytest.mark.parametrize(
    "keys",
    ["", "u U", "uu", "uuu n", "uuu n ↓↓⏎ d1⏎", "n", "n ↓↓⏎ u", "Fn␣II⏎", "d1⏎", "l 5␣phys⏎ 1⏎⏎"],
)
def test_an_older_fight_never_takes_the_party_back(fights, keys):
    gm = GM(fights[0])
    assert "The party is now in “Lab”, so nothing here changes it unless you press F P." in flat(
        gm.screen
    )
    gm.type(keys)
    assert (boxes_brought(), len(parties.load().kept)) == (8, 1)


@pytest.mark.parametrize("how", ["moved", "copied"])
def test_nor_does_one_that_is_moved_or_copied(fights, how):
    if how == "moved":
        gm = GM(EncounterFile(fights[0].path.rename(folder.home() / "old.json")))
    else:
        gm = GM(fights[0]).type("Fc⏎")
    assert gm.type("n ↓↓⏎ n").saved.state.round == 1
    assert (boxes_brought(), len(parties.load().kept)) == (8, 1)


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
        ([{"do": "undo", "steps": 4}], 5, 0),
        ([{"do": "amend", "step": 1, "skip": [3]}], 5, 0),
        ([{"do": "end", "stay": []}], 8, 0),
        ([{"do": "end", "stay": []}, {"do": "undo", "steps": 3}], 5, 0),
        ([{"do": "settings", "players": "gang"}, {"do": "undo"}, hurt(1)], 9, 0),
    ],
)
def test_what_happens_in_its_holder_counts_and_outlives_the_file(fights, commands, boxes, karma):
    for command in commands:
        play(fights[1], command)
    shutil.rmtree(folder.encounters())
    paul = brought().row("paul")
    assert (paul["physical"], paul["karma"]) == (boxes, karma)


def test_a_holder_that_was_changed_behind_the_partys_back_says_so_there_and_at_p(fights):
    apply(fights[1], hurt(1))
    assert (
        "The file of “Lab” has it otherwise. To keep that, press F P there." in brought("P").screen
    )
    gm = GM(fights[1])
    assert "This file differs from the party's own" in gm.screen
    assert boxes_brought() == 8
    gm.type("FP⏎")
    assert boxes_brought() == 9


def test_an_old_copy_put_over_the_holder_changes_nothing(fights):
    path, old = fights[1].path, fights[1].path.read_bytes()
    gm = GM(fights[1]).type("d1⇤paul⏎⏎")
    path.write_bytes(old)
    gm.tracker.poll()
    assert "no longer counts for the party" in gm.type("Fk3⏎⏎").screen
    assert (brought().row("paul")["karma"], boxes_brought()) == (0, 9)


@pytest.mark.parametrize("how", [shutil.copy, shutil.move])
def test_renaming_a_fight_that_was_left_in_mid_round_wipes_nothing(how):
    first = play(first_fight(), {"do": "undo"})
    award = {"do": "award", "targets": ["paul"], "karma": 4}
    play(brought(name="Lab").tracker.file, {"do": "start"}, hurt(3), award)
    GM(EncounterFile(how(first.path, folder.encounters() / "old.json"))).type("Fn␣II⏎ n n")
    paul = brought().row("paul")
    assert (paul["physical"], paul["karma"], len(parties.load().kept)) == (8, 4, 1)


def test_a_twin_of_the_holder_counts_for_nothing_while_the_holder_is_there(fights):
    twin = EncounterFile(shutil.copy(fights[1].path, folder.encounters() / "twin.json"))
    assert "The party is now in “lab.json”" in GM(play(twin, hurt(1))).screen
    assert boxes_brought() == 8


def test_renaming_the_holder_moves_no_revision(fights):
    prepared = brought().tracker.file
    GM(fights[1]).type("Fn␣II⏎ Fo r ⌧Vault⏎")
    assert "As they stood in Vault" in brought("P").screen
    assert GM(prepared).type("n").saved.state.round == 1


@pytest.mark.parametrize("how", ["renamed", "recovered", "trashed and restored", "copied"])
def test_its_holder_still_counts_under_another_path(fights, how):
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


def test_undoing_past_a_second_bringing_never_gives_the_first(fights):
    prepared = brought().tracker.file
    play(fights[1], hurt(1))
    gm = GM(prepared).type("P⏎ n d1⇤ni⏎⏎ uuu")
    assert (gm.row("paul")["physical"], boxes_brought()) == (8, 9)
    assert brought().row("ni")["physical"] == 0
    gm.type("UUU")
    assert brought().row("ni")["physical"] == 1


def test_a_party_brought_by_mistake_into_a_fight_under_way_is_given_back(fights):
    gm = GM(play(first_fight("Heist", ("zed", "kim"), 2), {"do": "undo"})).type("P")
    assert "not of this party, which they join: Zed, Kim." in gm.screen
    assert "The party that was here stays in the list" in gm.screen
    gm.type("⏎")
    assert sorted(len(one.whole.combatants) for one in parties.load().kept.values()) == [2, 4]
    play(gm.type("u").tracker.file, hurt(1, "zed"))
    wholes = [one.whole.combatants for one in parties.load().kept.values()]
    assert {id: c.physical for one in wholes for id, c in one.items()} == {
        "paul": 8, "ni": 0, "zed": 3, "kim": 0,
    }  # fmt: skip
    assert list(map(len, wholes)) == [2, 2]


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
    kept = [party.standing for party in parties.load().kept.values()]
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


def test_someone_who_leaves_its_holder_leaves_the_party(fights):
    play(fights[1], {"do": "remove", "target": "ni"})
    assert brought().saved.state.combatants.keys() == {"paul"}


@pytest.fixture
def behind():
    """A fight prepared when Paul had 5 boxes. He has 6 now."""
    first = first_fight()
    prepared = brought().tracker.file
    assert "has changed" not in GM(prepared).screen
    play(first, hurt(1))
    return prepared


@pytest.mark.parametrize("start", ["n", "pt"])
@pytest.mark.parametrize(
    ("answer", "round", "here", "party"),
    [("⏎ ⏎ n", 1, 8, 8), ("↓⏎", 1, 7, 7), ("↓↓⏎", 1, 7, 6), ("⎋", 0, 7, 6)],
)
def test_a_fight_prepared_ahead_asks_before_it_starts(behind, start, answer, round, here, party):
    gm = GM(behind)
    assert "The party has changed since it was brought here." in gm.screen
    assert "Physical 6 → 5" in flat(gm.type(start).screen)
    assert gm.type(answer).saved.state.round == round
    play(behind, hurt(2))
    assert (gm.row("paul")["physical"], boxes_brought()) == (here, party)


def test_a_script_that_starts_it_is_told_and_takes_no_hold(behind):
    said = "This fight no longer counts for the party, which stays as in “Docks”."
    assert list(map(sr54.explain, sr54.play(behind, sr54.command("start")).warnings)) == [said]
    done = run(["apply", str(behind.path)], json.dumps(hurt(3)))
    assert (done.stderr.strip(), boxes_brought()) == (said, 6)


def test_a_script_that_starts_an_up_to_date_fight_takes_hold():
    first_fight()
    commands = "\n".join(map(json.dumps, [{"do": "start"}, hurt(3), {"do": "end"}]))
    assert run(["apply", str(brought().tracker.file.path)], commands).stderr == ""
    assert boxes_brought() == 8


@pytest.mark.parametrize(("source", "asks", "boxes"), [("lab", False, 9), ("docks", True, 8)])
def test_its_side_brought_from_the_holder_is_the_party_and_from_elsewhere_is_not(
    fights, source, asks, boxes
):
    gm = brought(f"Fb {source}⏎⏎ n")
    assert gm.in_modal == asks
    play(gm.tracker.file, hurt(1))
    assert (boxes_brought(), len(parties.load().kept)) == (boxes, 1)


def test_bringing_it_up_to_date_names_whoever_has_left_it_since(fights):
    prepared = brought().tracker.file
    play(fights[1], {"do": "remove", "target": "ni"})
    assert "not of this party, which they join: Ni." in GM(prepared).type("n⏎").screen


def test_what_the_gm_has_not_seen_is_not_replaced(fights):
    gm = GM(fights[0]).type("FP")
    play(fights[1], hurt(1))
    gm.type("⏎")
    assert boxes_brought() == 9


def test_an_award_in_a_prepared_fight_counts_at_once():
    first_fight()
    brought("P⏎ Fk3⏎⏎")
    assert brought().row("paul")["karma"] == 3


def test_an_award_to_an_outdated_party_says_when_it_counts():
    first_fight()
    gm = brought()
    brought("P⏎ n")
    assert "once the fight starts, or after F P." in gm.type("Fk3⏎⏎").screen


def test_the_demos_runners_displace_nobody_and_make_one_party(fights):
    for _ in range(2):
        GM(sr54.demo_save()).type("n d1⏎")
    assert (boxes_brought(), len(parties.load().kept)) == (8, 2)


def test_a_new_demo_leaves_alone_the_demos_runners_who_went_on_to_other_fights():
    GM(sr54.demo_save()).type("n")
    play(brought().tracker.file, {"do": "start"}, hurt(3))
    GM(sr54.demo_save()).type("n")
    assert brought("P next⏎").row("paul")["physical"] == 3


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
    disk.companion_path(path, "good").unlink()
    assert said in flat(brought("P").screen)
    for command in (hurt(1), {"do": "start"}):
        assert said in sr54.explain(sr54.play(fights[1], sr54.command(**command)).warnings[-1])
    assert (path.read_bytes(), parties.load().kept) == (data, {})


def test_a_party_that_cannot_be_written_is_said_and_the_step_is_saved():
    gm = GM(demo_file())
    parties.directory().write_text("in the way")
    assert "the party's own file is not up to date" in flat(gm.type("n").screen)
    assert len(gm.saved.log) == 1
    assert "the party's own file is not up to date" in flat(gm.type("uU").screen)


class Crash(BaseException):
    """Stands for the end of the process."""


def failing(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("command", [hurt(1), {"do": "undo", "steps": 2}])
@pytest.mark.parametrize("first", ["the holder", "another fight"])
@pytest.mark.parametrize("where", [(party_file, "confirm_pending"), (EncounterFile, "_write")])
def test_after_a_crash_the_party_is_as_its_holder_was_saved(fights, command, first, where):
    with patch.object(*where, failing(Crash)), pytest.raises(Crash):
        play(fights[1], command)
    saved = EncounterFile(fights[1].path)
    boxes = saved.history.state.combatants["paul"].physical
    assert (boxes != 8) == (where[0] is party_file)
    if first == "another fight":
        assert boxes_brought() == boxes
    play(saved, hurt(1))
    assert boxes_brought() == boxes + 1


def test_a_step_that_is_not_saved_does_not_reach_the_party(fights):
    with patch.object(EncounterFile, "_write", failing(FileProblem("disk_full", fights[1].path))):
        assert "NOT SAVED" in GM(fights[1]).type("d1⇤paul⏎⏎").screen
    assert (party_file.paths_with_pending_write(parties.directory()), boxes_brought()) == ([], 8)


@pytest.mark.parametrize("write", ["write_pending", "confirm_pending"])
def test_the_next_step_makes_up_for_writes_that_failed(fights, write):
    gm = GM(fights[1])
    with patch.object(party_file, write, failing(FileProblem("disk_full", parties.directory()))):
        for _ in range(2):
            assert "not up to date" in flat(gm.type("d1⇤paul⏎⏎").screen)
    assert "not up to date" not in flat(gm.type("L hi⏎").screen)
    assert boxes_brought() == 10


def test_two_writers_of_the_holder_lose_no_step(fights):
    def award():
        for _ in range(10):
            play(EncounterFile(fights[1].path), {"do": "award", "targets": ["ni"], "karma": 1})

    with ThreadPoolExecutor() as pool:
        for done in [pool.submit(award) for _ in range(2)]:
            done.result()
    assert brought().row("ni")["karma"] == 20


def test_a_turn_that_changes_nothing_of_theirs_writes_no_party(monkeypatch):
    gm, written = GM(demo_file()).type("n"), []
    real = disk.replace
    monkeypatch.setattr(
        disk,
        "replace",
        lambda path, *more, **like: written.append(path) or real(path, *more, **like),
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
        shutil.copy(path, disk.companion_path(path, "good"))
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


@pytest.fixture
def release_3():
    """Paul left the docks with 5 boxes and Ni with 2. Alone at the lab, he got 3, and 4 karma."""
    folder.encounters().mkdir(parents=True)
    parties.directory().mkdir()
    shutil.copy(FORMATS / "party-3.json", parties.directory() / "crew.json")
    return {
        name: EncounterFile(
            shutil.copy(FORMATS / f"{name}-3.json", folder.encounters() / f"{name}.json")
        )
        for name in ("docks", "lab", "vault")
    }


def test_a_party_of_release_3_opens_whole_and_reading_writes_nothing(release_3):
    gm = brought()
    paul, drone = gm.row("paul"), gm.saved.state.icons["drone"]
    assert (paul["physical"], paul["karma"], gm.row("ni")["physical"]) == (8, 4, 2)
    assert (drone.owner, drone.fired) == (
        "paul",
        release_3["lab"].history.state.icons["drone"].fired,
    )
    assert [path.name for path in parties.directory().iterdir()] == ["crew.json"]
    play(gm.tracker.file, {"do": "start"}, hurt(1))
    assert (boxes_brought(), len(parties.load().kept)) == (9, 1)


def test_its_latest_fight_goes_on_holding_it_and_the_old_file_is_kept(release_3):
    assert "party" not in GM(release_3["lab"]).screen
    play(release_3["lab"], hurt(1))
    play(release_3["docks"], {"do": "start"}, hurt(1))
    assert (boxes_brought(), brought().row("ni")["physical"], len(parties.load().kept)) == (9, 2, 1)
    [path] = parties.load().kept
    assert (
        disk.companion_path(path, "format-3").read_bytes()
        == (FORMATS / "party-3.json").read_bytes()
    )


def test_a_fight_that_release_3_prepared_asks_once(release_3):
    gm = GM(release_3["vault"]).type("n")
    assert "Nothing differs." in gm.screen
    play(gm.type("↓⏎").tracker.file, hurt(1))
    assert (boxes_brought(), len(parties.load().kept)) == (9, 1)


def test_in_format_3_a_fight_whose_start_was_undone_does_not_hold_it(release_3):
    path = parties.directory() / "crew.json"
    path.write_text(path.read_text().replace('"begun": true', '"begun": false', 1))
    play(release_3["docks"], hurt(1))
    assert boxes_brought() == 6


@pytest.mark.parametrize("name", ["docks", "lab", "vault"])
def test_the_steps_of_format_3_replay_with_no_drift(release_3, name):
    saved = release_3[name].history
    for number in range(1, len(saved.log) + 1):
        step = saved.play(Amend(step=number, insert=True, command=WriteNote(text="first")))
        assert step.outcome.warnings == ()
        assert sr54.summary(step.history.state) == sr54.summary(saved.state)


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
    assert "The party is now in “Lab”" in gm.screen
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
