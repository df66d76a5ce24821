"""Importing a web sheet again, by the form and by the command."""

import pytest
from msgspec.structs import replace

from saves.campaign import folder, library, web_sheet
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from tests.saves.campaign.web_sheets import export
from tests.tui.cli.test_cli import sr54
from tests.tui.gm import GM, apply, demo_file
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
    imported = web_sheet.read(sheet(quality=quality))
    old = replace(imported.sheet, qualities=("ambidextrous",), body=1)
    assert imported.onto(old) == old


def test_both_say_what_is_lowered_and_removed(sheet):
    file = demo_file()
    form(file, sheet(quality=["ambidextry", "toughness"])).type("⏎")
    again = sheet(quality=["point_blank"], skill={"pistols": 1})
    for said in (flat(form(file, again).screen), sr54("import", again)):
        assert "It lowers Body 1 → 0, Pistols 5 → 1." in said
        assert "It removes ambidextrous." in said.replace("Ambi", "ambi")


@pytest.mark.parametrize(("side", "player"), [("", True), ("team", True), ("cops", False)])
def test_both_decide_alike_who_rolls_their_own_dice(sheet, side, player):
    files = [folder.create(folder.blank("Lab")) for _ in range(2)]
    for file in files:
        apply(file, {"do": "extra", "name": "Cop", "pool": 4, "initiative": 1, "side": "cops"})
    form(files[0], sheet()).type(f"⇥{side}⏎⏎" if side else "⏎")
    sr54("import", sheet(), "--to", files[1].path, *(["--side", side] if side else []))
    kims = [EncounterFile(file.path).history.state.combatants["kim"] for file in files]
    assert [(c.side, c.sheet.player) for c in kims] == [(side or "runners", player)] * 2


@pytest.mark.parametrize(("skills", "kind"), [(300_000, "sheet_too_big"), (201, "bad_field")])
def test_a_web_sheet_has_a_size_of_its_own(sheet, skills, kind):
    with pytest.raises(FileProblem, match=kind):
        web_sheet.read(sheet(skill={f"s{number}": 1 for number in range(skills)}))
