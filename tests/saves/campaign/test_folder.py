import pytest
from msgspec import json

from core.commands.fight.settings import WriteNote
from core.commands.magic.design import Formula
from core.model.encounter import Lore
from core.model.sheet import Sheet
from saves.campaign import folder, library
from saves.files.disk import FileProblem
from tests.tui.gm import demo_file


@pytest.mark.parametrize(
    "name", ["../../evil", "/etc/passwd", "..", "a\\b:c", "\0", "漢" * 80, ".hidden"]
)
def test_no_name_leads_out_of_the_folder(name):
    file = folder.create(folder.blank_history(name))
    assert file.path.resolve().parent == folder.encounters().resolve()
    assert [one.path for one in folder.encounter_listing(folder.encounters())] == [file.path]


def test_the_same_name_twice_makes_two_files():
    assert len({folder.create(folder.blank_history("Lab")).path for _ in range(3)}) == 3


def test_a_copy_keeps_the_fight_and_rolls_its_own_dice():
    original = demo_file({"do": "next"}).history
    copy = folder.copy(original, "Again").history
    assert (copy.state.combatants, copy.log) == (original.state.combatants, original.log)
    assert copy.state.seed != original.state.seed


def test_the_trash_keeps_namesakes_apart():
    for _ in range(2):
        folder.move(demo_file().path, folder.trash())
    assert folder.encounter_listing(folder.encounters()) == []
    assert [one.combatants for one in folder.encounter_listing(folder.trash())] == [9, 9]


def test_a_saved_sheet_takes_its_own_spells_to_the_library():
    file = demo_file({"do": "design", "formula": {"name": "Zap", "category": "combat"}})
    shelf = library.store_sheet(Sheet("Zed", 1, 1, 1, 1, spells=("zap",)), file.history.state)
    assert library.load() == shelf
    assert list(shelf.lore.spells) == ["zap"]


def test_a_damaged_library_is_never_overwritten():
    library.store_lore(Lore({"zap": Formula("Zap", "combat").spell()}))
    library.path().write_text('{"format": 1, "sheets": {')
    with pytest.raises(FileProblem, match="cut_short"):
        library.store_sheet(Sheet("Zed", 1, 1, 1, 1))
    assert library.path().read_text() == '{"format": 1, "sheets": {'


@pytest.mark.parametrize("name", ["Con", "NUL", "com1", "lpt²"])
def test_no_name_makes_a_device_of_windows(name):
    assert folder.create(folder.blank_history(name)).path.name == f"{name.lower()}-encounter.json"


def test_the_last_copy_of_a_deleted_library_is_not_overwritten():
    for name in ("Zed", "Bo"):
        library.store_sheet(Sheet(name, 1, 1, 1, 1))
    library.path().unlink()
    for name in ("Al", "Cy"):
        library.store_sheet(Sheet(name, 1, 1, 1, 1))
    assert "Zed" in library.path().with_suffix(".previous.json.1").read_text()


COMPOSED, DECOMPOSED = "B\u00e9b\u00e9", "Be\u0301be\u0301"


@pytest.mark.parametrize(
    ("saved", "kept"),
    [([DECOMPOSED], [COMPOSED]), ([DECOMPOSED, COMPOSED], [DECOMPOSED, COMPOSED])],
)
def test_one_name_is_one_sheet_however_its_accents_are_encoded(home, saved, kept):
    home.mkdir()
    library.path().write_bytes(
        json.encode(library.Library(1, {n: Sheet(n, 1, 1, 1, 1) for n in saved}))
    )
    shelf = library.store_sheet(Sheet(DECOMPOSED, 5, 1, 1, 1))
    assert (list(shelf.sheets), shelf.sheets[COMPOSED].agility) == (kept, 5)


def test_a_spell_filed_under_another_id_is_kept_out_of_the_saves(home):
    home.mkdir()
    lore = Lore({"zip": Formula("Zap", "combat").spell()})
    library.path().write_bytes(json.encode(library.Library(lore=lore)))
    with pytest.raises(FileProblem, match="id_mismatch"):
        library.load()


def test_a_note_does_not_end_a_fight():
    file = folder.create(folder.blank_history("Lab"))
    file.play([WriteNote(text="fight_ended"), WriteNote(text='["fight_ended",{}]')])
    assert [one.stage for one in folder.encounter_listing(folder.encounters())] == ["prepared"]
