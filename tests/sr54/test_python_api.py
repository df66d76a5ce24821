"""The Python API, and its page of the manual."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import sr54
from saves.campaign import folder, library
from tests.tui.gm import GM
from tests.tui.scenes import SCENES

PAGE = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, PAGE.read_text("utf-8").count(">>> "))


def test_the_page_lists_every_name_and_no_other():
    listed = PAGE.read_text("utf-8").partition("## Every name")[2]
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", listed, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)[^`]*`", first_column)) == sorted(sr54.__all__)


def test_a_script_needs_no_screen():
    script = "import sr54, sys; print('textual' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_script_and_an_open_tracker_share_a_save():
    save = sr54.demo_save(seed=1)
    GM(sr54.open_save(save.path)).type("d3⏎")
    blow = sr54.command("damage", target="brick", boxes=2)
    assert sr54.preview(save, blow).encounter.combatants["brick"].physical == 5
    assert sr54.open_save(save.path).history.state.combatants["brick"].physical == 3
    assert sr54.play(save, blow).step == 2
    assert folder.fight_being_played() == save.path


def test_a_script_casts_the_spells_of_the_library():
    scene = SCENES["design"]
    scene.gm().type(scene.opening + scene.closing)
    [spell] = library.load().lore.spells
    cast = sr54.command("cast", caster="elsa", spell=spell, targets=[{"id": "hex"}])
    save = sr54.demo_save(seed=1)
    assert sr54.resolve(save.history.state, cast).reason.kind == "unknown_spell"
    assert sr54.preview(save, cast).events == sr54.play(save, cast).events


def test_a_new_save_overwrites_nothing(tmp_path):
    assert sr54.new_save(tmp_path / "lab.json", seed=4).history.state.seed == 4
    with pytest.raises(sr54.FileProblem) as raised:
        sr54.new_save(str(tmp_path / "lab.json"))
    assert raised.value.kind == "exists"


@pytest.mark.parametrize(
    "wrong",
    [
        lambda: sr54.command("dance"),
        lambda: sr54.command("next", who="ni"),
        lambda: sr54.command("note", text="\udc80"),
        lambda: sr54.command("note", text=b"abc"),
        lambda: sr54.command("rest", targets=[bytearray(b"ni")]),
        lambda: sr54.command("note", text=object()),
        lambda: sr54.play(sr54.demo_save(), {"do": "next"}),
        lambda: sr54.play_all(sr54.demo_save(), ["next"]),
        lambda: sr54.preview(sr54.demo_save(), None),
        lambda: sr54.resolve(sr54.demo_save().history.state, {"do": "next"}),
        lambda: sr54.set_language("de"),
        lambda: sr54.demo_save(seed="1"),
        lambda: sr54.new_save(folder.home().with_name("lab.json"), seed=1.5),
        lambda: sr54.rehearse(sr54.demo_save().history.state, 2).verdict("runner"),
    ],
)
def test_a_wrong_argument_is_a_value_error(wrong):
    with pytest.raises(ValueError, match=r"\w"):
        wrong()


def test_a_save_that_would_not_open_is_not_written(tmp_path):
    with pytest.raises(sr54.FileProblem, match=r"lab\.json: bad_field .*seed"):
        sr54.EncounterFile.create(tmp_path / "lab.json", folder.blank_history("Lab", "abc"))
    assert not list(tmp_path.glob("*lab*"))


def test_resolve_says_why_it_cannot_undo():
    with pytest.raises(NotImplementedError, match="Undo is played on a history"):
        sr54.resolve(sr54.demo_save().history.state, sr54.command("undo"))


@pytest.mark.parametrize("start", ["    ", " " * 9, "    - ", "\u00a0   "])
def test_a_name_that_starts_with_spaces_makes_no_code_block(start):
    save = sr54.demo_save(seed=1)
    sr54.play(save, sr54.command("extra", id="rat", name=f"{start}Rat", pool=2, initiative=1))
    tokens = MarkdownIt().parse(sr54.recap(save))
    assert [token.type for token in tokens if "code" in token.type] == []
    assert sum(token.type == "list_item_open" for token in tokens) == 1
