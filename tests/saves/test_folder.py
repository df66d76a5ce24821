import pytest

from core.encounter import Lore
from core.magic.design import Formula
from core.sheet import Sheet
from saves import folder, library
from saves.disk import FileProblem
from tests.tui.gm import demo_file


@pytest.mark.parametrize(
    "name", ["../../evil", "/etc/passwd", "..", "a\\b:c", "\0", "漢" * 80, ".hidden"]
)
def test_no_name_leads_out_of_the_folder(name):
    file = folder.create(folder.blank(name))
    assert file.path.resolve().parent == folder.encounters().resolve()
    assert [one.path for one in folder.listing(folder.encounters())] == [file.path]


def test_the_same_name_twice_makes_two_files():
    assert len({folder.create(folder.blank("Lab")).path for _ in range(3)}) == 3


def test_a_copy_keeps_the_fight_and_rolls_its_own_dice():
    original = demo_file({"do": "next"}).history
    copy = folder.copy(original, "Again").history
    assert (copy.state.combatants, copy.log) == (original.state.combatants, original.log)
    assert copy.state.seed != original.state.seed


def test_the_trash_keeps_namesakes_apart():
    for _ in range(2):
        folder.move(demo_file().path, folder.trash())
    assert folder.listing(folder.encounters()) == []
    assert [one.combatants for one in folder.listing(folder.trash())] == [9, 9]


def test_a_saved_sheet_takes_its_own_spells_to_the_library():
    file = demo_file({"do": "design", "formula": {"name": "Zap", "category": "combat"}})
    shelf = library.keep_sheet(Sheet("Zed", 1, 1, 1, 1, spells=("zap",)), file.history.state)
    assert library.load() == shelf
    assert list(shelf.lore.spells) == ["zap"]


def test_a_damaged_library_is_never_overwritten():
    library.keep_lore(Lore({"zap": Formula("Zap", "combat").spell()}))
    library.path().write_text('{"format": 1, "sheets": {')
    with pytest.raises(FileProblem, match="cut_short"):
        library.keep_sheet(Sheet("Zed", 1, 1, 1, 1))
    assert library.path().read_text() == '{"format": 1, "sheets": {'
