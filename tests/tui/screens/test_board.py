import asyncio
import re
from typing import get_args

import pytest
from textual import events

from saves.campaign import library
from saves.campaign.settings import Settings
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from sr54.words import i18n
from sr54.words.lines import plain_text
from sr54.words.refusals import PROBLEMS
from tests.saves.campaign.web_sheets import WITCH
from tests.tui.gm import GM, apply, demo_file, watching, words
from tests.tui.scenes import DYING, ELSA, SUMMONING
from tui.display.tracker_app import TrackerApp

BLOODY = (
    *DYING, *SUMMONING,
    {"do": "damage", "target": "ganger-1", "boxes": 3},
    {"do": "damage", "target": "ganger-1", "boxes": 2, "kind": "stun"},
    {"do": "summon", "caster": "elsa", "type": "air", "force": 6, "prepared": True, "hits": 0,
     "spirit_hits": 2},
    {"do": "finish", "worker": "elsa"},
    {"do": "condition", "targets": ["brick"], "name": "prone"},
    {"do": "edit", "target": "ganger-3", "hidden": True},
)  # fmt: skip


def extras(name, count, initiative=1):
    return {
        "do": "extra",
        "name": name,
        "pool": 4,
        "initiative": initiative,
        "count": count,
        "side": "gang",
    }


def sixteen():
    kill = [{"do": "damage", "target": f"guard-{n}", "boxes": 30} for n in (1, 2)]
    return demo_file(extras("Guard", 7), *kill, *BLOODY)


@pytest.mark.parametrize(
    ("size", "language", "theme"),
    [
        ((80, 24), "en", "sr54-dark"),
        ((120, 40), "fr", "sr54-light"),
        ((160, 48), "en", "sr54-dark"),
    ],
    ids=["80x24", "120x40", "160x48"],
)
def test_main_screen(snap_compare, size, language, theme):
    i18n.set_language(language)
    gm = GM(demo_file(*BLOODY), size, Settings(theme=theme))
    assert snap_compare(TrackerApp(gm.tracker), terminal_size=size)


def test_sixteen_combatants_at_80_by_23(snap_compare):
    gm = GM(sixteen(), (80, 23))
    for seen in ("Ganger 3", "Guard ×5", "Fallen ×2", "DYING 2/4", "Hex → Hex 2/2", "─ Log"):
        assert seen in gm.screen
    assert "more" not in gm.screen
    assert snap_compare(TrackerApp(gm.tracker), terminal_size=(80, 23))


def test_arrows_reach_each_member_of_a_folded_row():
    gm = GM(sixteen(), (80, 23))
    gm.press("↓↓→ d4⏎")
    assert gm.last_line == "Guard 4 takes 4 physical."
    assert "#4 4■" in gm.screen


def test_the_current_and_next_turns_stay_in_view_in_a_crowd():
    gm = GM(demo_file(*(extras(f"Mob {chr(65 + n)}", 1) for n in range(26))), (80, 23))
    gm.press("↑")
    assert re.search("► +5 G Brick.*\n.* Ni ", gm.screen)
    assert re.search("› +1 G Mob Z", gm.screen)


@pytest.mark.parametrize(
    "name", ["[bold]x[/]", "[/]", "{who} {0} %s", "漢字の名前です漢字の名前です", "e\u0301\u202e🐉"]
)
@pytest.mark.sampled(one_in=4)
def test_names_and_notes_stay_text(name):
    gm = GM(demo_file({**extras(name, 1, 99), "id": "odd", "note": "a\x1b[2Jb\nc"}, *ELSA))
    for script in ("↓↓↓↓↓ d2⏎", "⏎", "⎋l", "⎋ c m⏎", "⏎"):
        gm.press(script)
        assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", gm.screen)
        assert words(gm.painted) == words(gm.screen)
        assert name.replace("\u202e", " ")[:6] in gm.screen


def test_every_problem_with_a_file_has_its_sentence():
    assert set(get_args(disk.ProblemKind)) == set(PROBLEMS)


def test_a_refusal_stays_in_the_modal_and_loses_nothing():
    gm = GM(demo_file(*ELSA))
    gm.press("f 5⏎")
    assert "× Elsamilie has 4 dice to share, not 8." in gm.screen
    gm.press("⌫1⏎")
    assert (
        gm.last_line
        == "Elsamilie protects Ni with 1 die. Elsamilie protects Paul Miller with 3 dice."
    )


def test_going_back_from_the_dice_keeps_hits_and_split():
    gm = GM(demo_file(*ELSA))
    gm.press("c f⏎ h⏎ 6↓0 →→ ⎋ ⏎")
    assert "6 net hits:  on Drain ◄ 2 ►  margin 4" in gm.screen


def test_the_odds_follow_overcasting():
    gm = GM(demo_file(*ELSA))
    gm.press("c f⏎ h")
    assert "Drain 4, reducible to 2.0" in gm.screen
    gm.press("→→→")
    assert "Drain 10, reducible to 5.0" in gm.screen
    assert "Drain: 100%, reducible to <1%" in gm.screen


def test_a_stale_commit_applies_nothing_and_drops_the_keys_behind_it():
    gm = GM(demo_file())
    apply(EncounterFile(gm.tracker.file.path), {"do": "note", "text": "outside"})
    app = TrackerApp(gm.tracker)
    gm.tracker.poll = lambda: False  # the keys get there first

    async def burst():
        async with app.run_test() as pilot:
            for key in [events.Key("n", "n") for _ in range(3)]:
                app.post_message(key)
            await pilot.pause()

    asyncio.run(burst())
    assert "changed from outside" in gm.screen
    assert gm.last_line == "Note: outside"


def test_a_failed_save_keeps_the_draft_and_says_so():
    gm = GM(demo_file())
    gm.tracker.file.path.chmod(0o444)
    gm.press("d5⏎")
    assert "NOT SAVED" in gm.screen
    assert "read-only" in gm.screen
    gm.tracker.file.path.chmod(0o644)
    gm.press("⏎")
    assert gm.last_line == "Brick takes 5 physical."
    assert "NOT SAVED" not in gm.screen


def test_the_list_offers_the_good_copy_of_a_damaged_save(snapshot):
    path = demo_file(*DYING).path
    path.write_bytes(path.read_bytes()[:500])
    gm = GM()
    gm.press("⏎")
    assert "dockside-ambush.json: the file is cut short." in gm.screen
    assert gm.top_view == snapshot
    gm.press("⏎")
    assert gm.row("paul")["state"] == "dying"
    assert len(path.read_bytes()) == 500


def test_the_very_first_screen(snap_compare):
    assert snap_compare(TrackerApp(GM().tracker))


def test_importing_a_magician_asks_for_their_magic(tmp_path, monkeypatch, snapshot):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "y.json").write_text(WITCH, "utf-8")
    gm = GM(demo_file())
    gm.press("pw y.json⏎ ⏎")
    assert "Magic: type a number" in gm.screen
    assert gm.top_view == snapshot
    gm.press("5⏎ 1⏎")
    assert (
        gm.saved.state.combatants["ysolde"].sheet.magic
        == library.load().sheets["Ysolde"].magic
        == 5
    )


def test_a_designed_spell_is_kept_castable_elsewhere_and_travels():
    GM(demo_file()).press("mw Frost⏎⏎⏎⏎⏎")
    gm = GM(demo_file(*ELSA))
    gm.press("c fro⏎ h⏎ 3↓0⏎")
    library.path().unlink()
    assert "Hex takes 4 physical" in gm.last_line
    gm = GM(EncounterFile(gm.tracker.file.path))
    gm.press("c⏎⏎")
    assert "casts Frost at Hex" in gm.last_line


def test_keys_can_be_remapped():
    gm = GM(demo_file(), settings=Settings(keys={"next": "j", "spirits_menu": "y", "release": "R"}))
    gm.press("n j yc⏎ R⏎")
    assert [len(gm.saved.log), gm.last_line] == [3, "Fire spirit 4 is released."]
    assert "j next" in gm.screen
    assert "Nothing has been rolled yet." in gm.type(": recent⏎").screen  # it gave up its R


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"next": "u", "damage": "u"}, "both have"),
        ({"nxet": "j"}, "nxet"),
        ({"next": "ctrl+m"}, "no key"),
        ({"next": "a n"}, "no key"),
        ({"next": ""}, "no key"),
    ],
)
def test_bad_remapping_is_refused(keys, cause):
    with pytest.raises(FileProblem, match=cause):
        GM(settings=Settings(keys=keys))


def test_a_users_key_overrides_any_default_one():
    gm = GM(demo_file(), settings=Settings(keys={"next": "u", "hide": "s"})).type("u")
    assert (gm.last_line, "undo" in gm.screen) == ("Ni has the turn.", False)
    assert gm.type(": undo⏎").saved.log == ()
    assert "Summon a spirit" in gm.type(": summon␣a").top_view


def test_an_action_that_lost_its_key_is_reached_on_any_screen_by_the_key_that_is_shown():
    gm = GM(settings=Settings(keys={"rename": "n", "next": ":"}))
    assert "ctrl+p  New encounter" in gm.screen
    gm.tracker.key("ctrl+p")
    gm.type("new⏎ Lab⏎")
    assert gm.tracker.state.name == "Lab"
    gm.tracker.key("ctrl+p")
    assert "Command palette" in gm.top_view


def test_the_palette_reaches_every_action():
    gm = GM(demo_file()).type(":")
    offered = {option.value for option in gm.tracker.views[-1].focused.options()}
    assert offered == {action.id for action in gm.tracker.keymap.actions if action.run}


def test_players_view(snap_compare):
    i18n.set_language("fr")
    assert snap_compare(TrackerApp(watching(demo_file(*BLOODY))))


def test_players_view_shows_nothing_of_a_hidden_magician():
    file = demo_file(
        {"do": "edit", "target": "hex", "hidden": True},
        {"do": "turn", "target": "hex"},
        {"do": "declare_spirit", "master": "hex", "type": "water", "force": 3},
        {
            "do": "cast",
            "caster": "hex",
            "spell": "manabolt",
            "targets": [{"id": "ni", "hits": 0}],
            "hits": 3,
        },
        {"do": "condition", "targets": ["ni"], "name": "marked by Hex"},
        {"do": "edit", "target": "ni", "note": "Hex wants her"},
    )
    screen = "\n".join(map(plain_text, watching(file).draw(80, 24)))
    assert not re.search("Hex|Chaos|Manabolt|Water", screen)
    assert "►" in screen
    assert re.search("Ni +4 physical +■■ ■■· ··· ··", screen)


def test_players_view_waits_out_a_damaged_save():
    file = demo_file()
    watch, whole = watching(EncounterFile(file.path)), file.path.read_bytes()
    for data, title in ((b"{", "Waiting for the GM's save"), (whole, "Players' view")):
        file.path.write_bytes(data)
        assert watch.poll()
        assert title in plain_text(watch.draw(80, 24)[0])


def test_a_minus_is_not_taken_for_azertys_6():
    gm = GM(demo_file())
    gm.press("d-3⏎")
    assert "Boxes: type a number from 1 to 999." in gm.screen
    gm.press("⌫⌫ -⏎")
    assert gm.last_line.startswith("Brick takes 6 physical.")


def test_one_escape_does_not_throw_a_sheet_away():
    gm = GM(demo_file())
    gm.press("pn Zed ⎋ ⏎⏎⏎⏎⏎")
    assert gm.last_line == "Zed joins."
    gm.press("pn Yan ⎋⎋")
    assert not gm.in_modal


def test_tab_does_not_leave_a_filter_that_matches_nothing():
    gm = GM(demo_file())
    gm.press("i gang6⇥")
    assert "× Sheet: nothing matches “gang6”." in gm.screen


def test_enter_moves_on_from_another_caster():
    gm = GM(demo_file(*ELSA))
    gm.press("c ⇤hex⏎ m⏎ ni⏎ ⏎")
    assert gm.last_line.startswith("Hex casts Manabolt at Ni.")


def test_the_first_target_offered_is_seen_and_the_first_patient_is_the_worst_hurt():
    gm = GM(demo_file({"do": "edit", "target": "brick", "hidden": True}, *DYING, *ELSA))
    gm.press("d1s⏎ c m⏎⏎")
    assert "casts Manabolt at Hex" in gm.screen
    gm.press("⎋⎋ c hea⏎⏎")
    assert "casts Heal at Paul Miller" in gm.screen


def test_a_log_line_that_is_cut_shows_the_deaths():
    targets = [{"id": f"ganger-{n}", "hits": 0} for n in (1, 2, 3)]
    grenade = {"do": "attack", "attacker": "ni", "weapon": "grenade", "targets": targets, "hits": 3}
    gm = GM(demo_file(*(extras(name, 1) for name in "ABCDEFG"), grenade))
    assert re.findall(r"(Ganger \d) +\d+ physical.*DEAD", gm.screen) == [
        f"Ganger {number}" for number in (1, 2, 3)
    ]


def test_tab_completes_the_path_of_a_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets/ysolde.json").write_text(WITCH, "utf-8")
    gm = GM(demo_file())
    gm.press("pw s⇥⇥⏎ 4⏎⏎")
    assert gm.last_line == "Ysolde joins."


def test_the_players_keep_their_own_deed_when_it_touches_someone_hidden():
    targets = [{"id": "brick", "hits": 9}, {"id": "hex", "hits": 9}]
    file = demo_file(
        {"do": "edit", "target": "hex", "hidden": True},
        {"do": "cast", "caster": "elsa", "spell": "fireball", "targets": targets, "hits": 1},
        {"do": "ritual", "caster": "elsa", "spell": "mask", "hits": 1},
    )
    screen = "\n".join(map(plain_text, watching(file).draw(80, 34)))
    assert re.search(r"Elsamilie casts Fireball at Brick\.\s+Brick +untouched", screen)
    assert "ritual (Mask), done in 8 h" in screen
    assert "Hex" not in screen


def test_the_pools_at_a_glance_are_those_that_would_be_rolled():
    gm = GM(demo_file({"do": "damage", "target": "brick", "boxes": 10}))
    # Wounds −4: reach 3 offsets three on the attack, and Charisma 1 + defense 3 is all lost.
    assert "Attack 6  Dodge 0  Resist 0" in gm.screen
    gm.press("a⏎")
    assert "− wounds 4 + reach 3" in gm.screen
