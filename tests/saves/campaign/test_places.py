"""The party's place, and the way from it to a fight and back."""

import sr54
from saves.campaign import folder, parties, places
from saves.files.encounter_file import EncounterFile
from sr54.words.amounts import ledger_line_texts
from tests.tui.gm import GM, demo_file

NEW_PARTY = "P Night␣shift⏎ i paul⏎ i ni⏎"


def standing():
    [party] = parties.load().kept.values()
    return {c.sheet.name: c for c in party.whole.everyone()}


def test_a_new_party_needs_no_fight_and_each_step_there_is_the_partys():
    gm = GM().type(f"{NEW_PARTY} $p 8,000⏎⏎")
    assert [c.nuyen for c in standing().values()] == [8000, 8000]
    gm.type("u")
    assert [c.nuyen for c in standing().values()] == [0, 0]
    assert "Night shift party" in " ".join(gm.type("Fo").screen.split())
    assert len(gm.tracker.views[0].listed) == 1


def test_the_place_has_no_turn_order():
    gm = GM().type(NEW_PARTY)
    assert sr54.play(gm.tracker.file, sr54.command("start")).reason.kind == "no_turns_here"
    assert ("Between fights" in gm.screen, "Ini" in gm.screen) == (True, False)


def test_the_party_goes_to_a_fight_and_comes_back_with_what_happened_there():
    gm = GM().type(f"{NEW_PARTY} $i Clip⏎ 3⏎⏎")
    place = gm.tracker.file.path
    gm.type("n Docks⏎ i ganger⏎⏎ n")
    gm.type("$i clip⏎⏎⏎⏎")
    gm.tracker.play(sr54.command("damage", target="paul-miller", boxes=30))
    gm.type("n Fe⏎ k 5⏎ 900⏎ ⎋")
    assert gm.tracker.file.path == place
    assert list(gm.saved.state.combatants) == ["ni"]  # Paul has died
    ni = standing()["Ni"]
    assert (ni.karma, ni.nuyen, ni.items) == (5, 900, {"Clip": 2})
    gm.type("n Lab⏎")
    assert gm.row("ni")["nuyen"] == 900
    assert "Round 1" in gm.type("n").screen  # and nothing is asked


def test_an_end_by_mistake_is_undone_from_the_place():
    gm = GM(demo_file()).type("↓ d2⏎ Fe⏎ ⎋ u")
    assert "You are back in “Dockside ambush”" in gm.screen
    gm.type("u ⎋↓ d1⏎")
    assert (gm.saved.state.round, standing()["Ni"].physical) == (1, 3)
    assert gm.type("Fe⏎ ⎋").row("ni")["physical"] == 3


def test_undo_does_not_take_the_party_back_to_before_its_last_fight():
    gm = GM(demo_file()).type("↓ d2⏎ Fe⏎ k5⏎⏎ ⎋ u u")
    assert "Undo stops where the party came back" in gm.screen
    assert (standing()["Ni"].physical, standing()["Ni"].karma) == (2, None)


def test_opening_a_party_in_mid_fight_offers_the_fight():
    gm = GM(demo_file()).type("↓ d2⏎ Fo ↓⏎")
    assert "The party is still in “Dockside ambush”" in gm.screen
    gm.type("⏎ ↓ d1⏎")
    assert standing()["Ni"].physical == 3


def test_a_script_in_the_place_finds_the_party_as_its_last_fight_left_it():
    gm = GM().type(NEW_PARTY)
    place = gm.tracker.file.path
    gm.type("n Docks⏎ n d3⏎")
    sr54.play(sr54.open_save(place), sr54.command("pay", targets=["ni"], nuyen=5))
    assert (standing()["Ni"].physical, standing()["Ni"].nuyen) == (3, 5)


def test_whoever_stays_in_the_scene_keeps_the_gm_there():
    gm = GM(demo_file()).type("n Fe brick␣⏎")
    assert (gm.saved.state.name, places.listed_places()) == ("Dockside ambush", {})


def test_a_party_whose_members_are_all_replaced_is_still_one_party():
    GM().type(f"{NEW_PARTY} + X i elsa⏎")
    assert list(standing()) == ["Elsamilie"]


def test_a_party_goes_to_the_trash_and_comes_back_whole():
    gm = GM().type(f"{NEW_PARTY} $p 70⏎⏎ Fo d")
    assert (parties.load().kept, gm.tracker.views[0].listed) == ({}, [])
    gm.type("u⏎ ⏎ $p 5⏎⏎")
    assert standing()["Ni"].nuyen == 75


def test_a_place_that_is_lost_is_made_again_from_the_partys_file():
    gm = GM().type(f"{NEW_PARTY} $p 70⏎⏎ Fo")
    [place] = folder.encounters().glob("*.json")
    place.unlink()
    gm = GM().type("⏎")
    assert EncounterFile(gm.tracker.file.path).history.state.combatants["ni"].nuyen == 70


def test_a_rest_reloads_everyone():
    shot = {"do": "attack", "attacker": "paul", "targets": [{"id": "hex", "hits": 5}], "hits": 0}
    gm = GM(demo_file(shot)).type("Fe⏎ ⎋")
    assert gm.saved.state.combatants["paul"].fired
    assert gm.type("Fr⏎⏎⏎⏎").saved.state.combatants["paul"].fired == {}


def test_the_gm_advances_someone_within_ten_keys():
    gm = GM().type(f"{NEW_PARTY} Fk 20⏎⏎")
    assert gm.press("$a perc⏎") <= 10
    assert "Ni, Perception" in gm.last_line


def test_what_is_bought_while_a_fight_is_being_prepared_is_the_partys():
    gm = GM().type(f"{NEW_PARTY} n Lab⏎ $i Katana⏎⏎⏎")
    [owner] = (name for name, c in standing().items() if c.items == {"Katana": 1})
    gm.type("↓X")
    assert len(standing()) == 2, "one who sits this fight out stays in the party"
    gm.type("Fo /night⏎ $p 100⏎⏎ n lab⏎")
    assert not gm.in_modal
    here = {c.sheet.name: c for c in gm.saved.state.everyone()}
    assert (here[owner].items, here[owner].nuyen) == ({"Katana": 1}, 100)


def test_a_sheet_changed_in_a_prepared_fight_is_not_replaced_unasked():
    gm = GM().type(f"{NEW_PARTY} n Lab⏎ E↓↓↓6⏎ Fo /night⏎ $p 100⏎⏎ n lab⏎")
    assert gm.in_modal and "Agility: 6 → 4" in gm.screen
    assert 6 in [c.sheet.agility for c in gm.saved.state.everyone()]


def test_a_ledger_names_the_other_side_of_a_deal():
    gm = GM().type(NEW_PARTY)
    sr54.play(gm.tracker.file, sr54.command("pay", targets=["ni"], nuyen=5, payer="paul-miller"))
    lines = [ledger_line_texts(c.ledger["1"])[0] for c in standing().values()]
    assert sorted(lines) == ["from Paul Miller", "to Ni"]
