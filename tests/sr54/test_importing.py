"""Importing a web sheet again, by the form and by the command."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from core.commands.people.bringing import Bring
from saves.campaign import character_file, folder, library
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from tests.saves.campaign.web_sheets import export
from tests.tui.cli.test_cli import sr54
from tests.tui.gm import GM, apply, demo_file, dockside
from tests.tui.parts.test_results import flat


@pytest.fixture
def sheet(tmp_path):
    def write(**fields):
        path = tmp_path / "kim.json"
        path.write_text(export("Kim", **{"skill": {"pistols": 5}} | fields), "utf-8")
        return path

    return write


def form(file, path):
    gm = GM(file).type("pw")
    gm.tracker.paste(str(path))
    return gm.type("⏎")


def kims(file):
    cast = EncounterFile(file.path).history.state.everyone()
    return [(c.sheet.reaction, c.physical) for c in cast if c.sheet.name == "Kim"]


@pytest.fixture
def file(sheet):
    file = demo_file()
    form(file, sheet()).type("⏎")
    apply(file, {"do": "damage", "target": "kim", "boxes": 3})
    return file


def test_the_form_updates_the_row_by_default(file, sheet):
    form(file, sheet(reaction=4)).type("⏎")
    assert (kims(file), library.load().sheets["Kim"].reaction) == ([(4, 3)], 4)


def test_the_form_can_add_a_second_instead(file, sheet):
    form(file, sheet(reaction=4)).type("⇤⇤→⏎⏎")
    assert kims(file) == [(1, 3), (4, 0)]


def test_the_command_adds_as_released_and_updates_if_asked(file, sheet):
    sr54("import", sheet(reaction=4), "--to", file.path, "--update")
    assert "up to date" in sr54("import", sheet(reaction=4), "--to", file.path, "--update")
    sr54("import", sheet(reaction=5), "--to", file.path)
    sr54("import", sheet(reaction=6), "--to", file.path, "--update", status=1)
    assert kims(file) == [(4, 3), (5, 0)]


@pytest.mark.parametrize("quality", [[], [None]])
def test_an_empty_list_of_qualities_removes_nothing(sheet, quality):
    imported = character_file.read(sheet(quality=quality))
    old = character_file.read(sheet(quality=["ambidextry", "toughness"])).onto(None)
    new = imported.onto(old)
    assert (new.qualities, new.body) == (("ambidextrous",), 1)


def test_both_say_what_is_lowered_and_removed(sheet):
    file = demo_file()
    form(file, sheet(quality=["ambidextry", "toughness"])).type("⏎")
    again = sheet(quality=["point_blank"], skill={"pistols": 1})
    for said in (flat(form(file, again).screen), sr54("import", again)):
        assert "It lowers Body 1 → 0, Pistols 5 → 1." in said
        assert "It removes ambidextrous." in said.replace("Ambi", "ambi")


@pytest.mark.parametrize(("side", "player"), [("", True), ("team", True), ("cops", False)])
def test_both_decide_alike_who_rolls_their_own_dice(sheet, side, player):
    files = [folder.create(folder.blank_history("Lab")) for _ in range(2)]
    for file in files:
        apply(file, {"do": "extra", "name": "Cop", "pool": 4, "initiative": 1, "side": "cops"})
    form(files[0], sheet()).type(f"⇥{side}⏎" if side else "⏎")
    sr54("import", sheet(), "--to", files[1].path, *(["--side", side] if side else []))
    kims = [EncounterFile(file.path).history.state.combatants["kim"] for file in files]
    assert [(c.side, c.sheet.player) for c in kims] == [(side or "runners", player)] * 2


@pytest.mark.parametrize(("skills", "kind"), [(300_000, "sheet_too_big"), (201, "bad_field")])
def test_a_web_sheet_has_a_size_of_its_own(sheet, skills, kind):
    with pytest.raises(FileProblem, match=kind):
        character_file.read(sheet(skill={f"s{number}": 1 for number in range(skills)}))


def kim(file):
    return EncounterFile(file.path).history.state.combatants["kim"]


def by_form(file, path):
    form(file, path).type("⏎")


def by_command(file, path):
    sr54("import", path, "--to", file.path, "--update")


def by_the_library(file, path):
    sr54("import", path)
    GM(EncounterFile(file.path)).type("pu⏎")


def by_every_way(file, path):
    for way in (by_command, by_the_library, by_form, by_the_library):
        way(EncounterFile(file.path), path)


BURN = {
    "do": "roll",
    "who": "kim",
    "attribute": "agility",
    "rolls": {"test:kim": {"edge": "outright"}},
}
WAYS = [by_form, by_command, by_the_library, by_every_way]


@pytest.mark.parametrize("way", WAYS)
def test_a_newer_export_brings_only_what_changed_to_someone_who_came_with_the_party(sheet, way):
    first = demo_file()
    by_form(first, sheet(edge=3, karma=(10, 10)))
    assert kim(first).karma == 10
    trained = to_builtins(replace(kim(first).sheet, skills={"pistols": 6}, spells=("light",)))
    award = {"do": "award", "targets": ["kim"], "karma": 5}
    apply(first, {"do": "edit", "target": "kim", "sheet": trained}, BURN, award)
    second = folder.create(folder.blank_history("Lab"))
    second.play([Bring(source=first.history.state, side="runners", party=True)])

    way(second, sheet(edge=3, reaction=4, karma=(10, 10)))
    now = kim(second).sheet
    assert (now.reaction, now.edge, now.skills, now.spells) == (4, 2, {"pistols": 6}, ("light",))
    assert kim(second).karma == 15

    way(EncounterFile(second.path), sheet(edge=4, reaction=4, karma=(18, 18)))
    assert (kim(second).sheet.edge, kim(second).karma) == (3, 18)


def test_the_librarys_own_copy_keeps_what_was_saved_to_it(sheet):
    sr54("import", sheet(edge=3))
    library.store_sheet(replace(library.load().sheets["Kim"], edge=2, skills={"pistols": 6}))
    said = sr54("import", sheet(edge=3, reaction=4))
    kept = library.load().sheets["Kim"]
    assert (kept.reaction, kept.edge, kept.skills) == (4, 2, {"pistols": 6})
    assert "It keeps Edge 2 (the file has 3), Pistols 6 (the file has 5)." in said


def test_updating_a_row_leaves_the_librarys_armor_alone(file, sheet):
    library.store_sheet(replace(library.load().sheets["Kim"], armor=4))
    by_form(file, sheet(reaction=4))
    assert library.load().sheets["Kim"].armor == 4


def test_an_older_export_in_the_library_does_not_undo_a_newer_one_on_the_row(file, sheet):
    by_command(file, sheet(reaction=4))
    assert "No sheet here has changed" in GM(EncounterFile(file.path)).type("pu").screen


def test_unspent_karma_comes_through_the_library(sheet):
    sr54("import", sheet(karma=(7, 120)))
    assert GM(demo_file()).type("i kim⏎").row("kim")["karma"] == 7


def test_both_say_that_a_typed_skill_is_missing_and_the_form_takes_it(sheet):
    file, typed = demo_file(), sheet(karma=(0, None))
    gm = form(file, typed)
    assert "lacks skills" in flat(gm.screen)
    assert "lacks skills" in sr54("import", typed)
    gm.type("⇥⇥⇥⇥ dod3⏎")
    by_command(file, sheet(karma=(0, None), reaction=2))
    assert kim(file).sheet.skills == {"pistols": 5, "dodge": 3}


def test_an_import_that_is_reopened_from_the_log_still_brings_its_karma(file, sheet):
    by_form(file, sheet(reaction=4, karma=(6, 6)))
    gm = GM(EncounterFile(file.path)).type("l⏎")
    assert "cannot hold" not in gm.screen
    assert "Karma: none → 6" in flat(gm.screen)


def test_a_nameless_character_is_refused_and_the_library_stays_readable(tmp_path):
    ni = dockside().state.combatants["ni"]
    nameless = replace(ni, sheet=replace(ni.sheet, name=""))
    (tmp_path / "ni.json").write_bytes(character_file.encode(nameless))
    assert "A name is needed." in sr54("import", tmp_path / "ni.json", status=2)
    with pytest.raises(FileProblem):
        library.store_sheet(nameless.sheet)
    assert library.load().sheets == {}
