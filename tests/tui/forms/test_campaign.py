"""After a fight: its summary, karma, and the party's way into the next."""

import pytest
from msgspec.structs import replace

from saves.campaign import folder, library
from saves.campaign.web_sheet import is_a_player
from sr54.api.headless import one_page_summary
from tests.core.table import Table
from tests.tui.gm import GM, apply, demo_file, lab_file
from tests.tui.parts.test_results import flat, hurt
from tests.tui.scenes import SHOOTOUT

RIPOSTE = {"do": "attack", "attacker": "ganger-1", "weapon": "light_melee", "hits": 0}


def test_the_summary_counts_each_blow_for_whoever_dealt_it():
    riposte = RIPOSTE | {"targets": [{"id": "paul", "hits": 2}]}
    file = demo_file(*SHOOTOUT, riposte, hurt("ganger-2", 30), {"do": "end"})
    page = one_page_summary(file.history, None)
    assert "- Ni · dealt 4, took 3, rounds fired 2" in page
    assert "- Paul Miller · dealt 2" in page
    assert "- Ganger ×2 · took 32" in page
    assert "- Fell: Ganger 2 (dead)" in page
    assert "- Chaos 2 on Paul Miller (by Hex)" in page
    assert len(page.splitlines()) <= 40
    theirs = one_page_summary(file.history, ["runners"])
    assert "- Ni · took 3, rounds fired 2" in theirs
    assert [word for word in ("dealt", "Chaos", "Hex ·") if word in theirs] == []


def test_the_summary_is_of_the_last_fight_alone():
    file = demo_file(hurt("ni", 1), {"do": "end"}, {"do": "start"}, hurt("ni", 2), {"do": "end"})
    apply(file, hurt("ni", 4))
    assert "Ni · took 2" in one_page_summary(file.history, None)


def test_ending_shows_the_page_where_karma_is_awarded():
    gm = GM(demo_file(*SHOOTOUT)).type("Fe⏎")
    assert "Summary of the fight" in gm.screen
    assert "Elsamilie 4, Paul Miller 4, Ni 4" in gm.type("k4⏎⏎").screen
    assert gm.row("fire")["karma"] == 0


def test_karma_is_spent_and_too_little_warns_only_those_awarded_any():
    table = Table("mage")
    table.spirit()
    bind = {"caster": "mage", "spirit": "ash", "hits": 3, "spirit_hits": 0}
    assert "too_little_karma" not in table.preview("bind", **bind).warnings
    table.do("award", targets=["mage"], karma=3)
    assert "too_little_karma" in table.preview("bind", **bind).warnings
    table.do("award", targets=["mage"], karma=2)
    assert "too_little_karma" not in table.do("bind", **bind).warnings
    table.do("finish", worker="mage")
    assert (table["mage"].karma, table["mage"].karma_spent) == (1, 4)


def test_karma_spent_by_hand_can_leave_a_debt():
    table = Table("mage")
    table.do("award", targets=["mage"], karma=5)
    assert not table.do("spend_karma", who="mage", karma=3).warnings
    assert "too_little_karma" in table.do("spend_karma", who="mage", karma=3).warnings
    assert (table["mage"].karma, table["mage"].karma_spent) == (-1, 6)


def test_the_party_comes_in_as_it_last_stood_even_after_an_amendment():
    gm = GM(demo_file()).type("↓ d3⏎ Fe⏎ ⎋ u l 3␣phys⏎ 4⏎⏎ Fk5⏎⏎ Fo n Lab⏎")
    assert "P brings the party as it last stood." in gm.screen
    assert gm.press("P⏎") <= 3
    assert (gm.row("ni")["physical"], gm.row("ni")["karma"]) == (4, 5)
    assert (gm.row("fire")["spirit"]["master"], len(gm.saved.state.spells)) == ("elsa", 1)


def test_what_differs_is_shown_before_anyone_is_replaced():
    gm = GM(demo_file()).type("↓ d3⏎ Fo n Lab⏎ P⏎ t1h⏎⏎ d2⇤ni⏎⏎ P")
    assert "Physical 5 → 3" in flat(gm.screen)
    assert "those here may be the newer" in flat(gm.screen)


@pytest.mark.parametrize(("boxes", "said"), [(2, "2/10"), (10, "crashed")])
def test_a_damaged_persona_is_told_on_the_way_in_and_mended_by_a_rest(boxes, said):
    gm = GM(lab_file({"do": "edit_icon", "target": "ni", "boxes": boxes})).type("n Fo n Lab⏎ P")
    assert f"! Matrix damage: Ni {said}. F r clears it." in gm.screen
    assert f"Ni · runners · persona {said}" in gm.screen
    assert "Clear Matrix boxes" in gm.type("⏎ Fr run⏎").screen
    assert gm.type("⏎⏎⏎⏎").saved.state.combatants["ni"].persona.working.boxes == 0


def test_the_party_is_still_found_once_its_fight_is_in_the_trash():
    gm = GM(demo_file()).type("↓ d3⏎ Fo d n Lab⏎ P⏎")
    assert gm.row("ni")["physical"] == 3


def test_a_prepared_fight_offers_a_changed_sheet_and_keeps_the_wounds():
    gm = GM(demo_file()).type("ps⏎ Fo n Lab⏎ i brick⏎⏎ d2⏎ E↓↓↓6⏎")
    assert "Changed in the library" not in GM(gm.tracker.file).screen
    library.store_sheet(replace(library.load().sheets["Brick"], armor=5))
    gm = GM(gm.tracker.file)
    assert "Changed in the library: Brick." in flat(gm.screen)
    brick = gm.type("pu⏎").saved.state.combatants["brick"]
    assert (brick.sheet.armor, brick.physical) == (5, 2)
    assert "Changed in the library" not in GM(gm.tracker.file).screen


@pytest.mark.parametrize(("side", "player"), [("runners", True), ("gang", False), ("cops", False)])
def test_a_sheet_imported_to_another_side_is_no_players(side, player):
    assert is_a_player(demo_file().history.state, side, "opposition") == player


def test_the_list_gives_state_and_sides_and_filters_as_you_type():
    demo_file({"do": "settings", "name": "Docks"}, {"do": "end"})
    gm = GM(demo_file()).type("Fo n Lab⏎ Fo")
    rows = flat(gm.screen)
    assert [text in rows for text in ("Lab prepared", "Docks ended", "round 1")] == [True] * 3
    assert "runners 4, gang 5" in rows
    assert "Lab" not in gm.type("/ended").screen
    assert gm.type("⏎").saved.state.name == "Docks"


def test_the_filter_finds_namesakes_by_their_files_and_says_when_none_matches():
    first, second = demo_file(), demo_file()
    gm = GM(first).type("Fo /zz⏎")
    assert "No encounter matches." in gm.screen
    assert gm.type("⌫⌫-2.json⏎").tracker.file.path == second.path


def test_the_list_reads_only_the_saves_that_changed(monkeypatch):
    first, _second = demo_file(), demo_file()
    folder.encounter_listing(folder.encounters())
    apply(first, {"do": "end"})
    read, real = [], folder.disk.read
    monkeypatch.setattr(folder.disk, "read", lambda path: read.append(path) or real(path))
    assert {one.stage for one in folder.encounter_listing(folder.encounters())} == {
        "ended",
        "under_way",
    }
    assert read == [first.path]


def test_the_side_stays_the_players_when_their_last_roller_leaves():
    file = demo_file(hurt("ni", 2), hurt("paul", 30), {"do": "end", "stay": ["ni"]})
    assert file.history.state.players_side() == "runners"


def test_the_party_is_the_players_side_though_an_enemy_with_dice_came_first():
    gm = GM(demo_file({"do": "settings", "players": "gang"})).type("d1⏎ Fo n Lab⏎ i paul⇥cops⏎")
    assert gm.saved.state.players_side() == "cops"
    assert gm.type("P⏎").saved.state.players_side() == "gang"


def test_a_second_party_takes_away_the_spirit_that_left_and_tells_no_old_fall():
    first = GM(demo_file(hurt("ni", 30))).type("n")
    second = GM(first.tracker.file).type("Fo n Lab⏎ P⏎")
    assert "dies" not in second.last_line
    first.type("sr⏎")
    assert "fire" not in second.type("P⏎").saved.state.combatants
