"""Programs written against a release keep working. Each runs in a process of its own."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

HERE = Path(__file__).parent


def printed(program):
    command = [sys.executable, "-c", dedent(program)]
    return subprocess.check_output(command, text=True, cwd=HERE.parents[2]).splitlines()


def test_every_released_name_is_where_it_was():
    """names.txt has a line for each module of releases 1 and 2, with the names that it defined."""
    program = f"""
        from importlib import import_module
        from operator import attrgetter
        for module, *names in map(str.split, open({str(HERE / "names.txt")!r})):
            module = import_module(module)
            for name in names:
                attrgetter(name)(module)
        print("all there")
    """
    assert printed(program) == ["all there"]


def test_a_program_of_release_2_prints_what_it_did():
    assert printed((HERE / "old_program.py").read_text("utf-8")) == [
        "ni None True",
        "Ni has the turn.",
        "6",
        "True",
        "1 under_way",
        "True",
        "True",
        "130 False",
        "128 3",
    ]


@pytest.mark.parametrize(
    "program",
    [
        "from tui.cli import SEED; print(SEED.min == 0)",
        "from tui.screens.board import WIDE; print(WIDE == 116)",
        "from tui.display.widgets import *; print('PaneWidget' in dir())",
        "import core.dice, core.rolls.dice; print(core.dice is core.rolls.dice)",
        "import sr54; print(hasattr(sr54.demo_save().history, 'redoing'))",
        "from sr54 import *; import sr54; print(play is sr54.play and 'play' in dir(sr54))",
    ],
)
def test_a_name_is_there_whatever_is_imported_first(program):
    assert printed(program) == ["True"]


def test_work_that_paused_is_still_a_generator_with_the_same_result():
    program = """
        from saves.amending import Amend, Amending
        from saves.encounter_file import EncounterFile
        from saves.pauses import at_once
        from tests.tui.gm import demo_file
        file = at_once(EncounterFile.opening(demo_file(*[{"do": "next"}] * 3).path))
        made = at_once(Amending.begin(file.history, Amend(step=1))).finish()
        print(at_once(file.history.taking_in(made)) == file.history.play(Amend(step=1)))
        back = at_once(file.history.undoing(1))
        print(back.command.steps, at_once(back.step.history.redoing()).state == file.history.state)
    """
    assert printed(program) == ["True", "2 True"]


def test_a_console_and_a_view_that_only_draw_lines_still_run():
    program = """
        from tests.tui.gm import GM, demo_file
        from tui.text import line
        from tui.view import Console, View

        class Counter(Console):
            count = 0

            def key(self, key):
                self.count += 1

            def draw(self, cells, rows):
                return [line((f"[b]{self.count}", "bold red"), f" in {cells}x{rows}")]

        class Hello(View):
            def draw(self, cells, rows):
                return [line("hello")]

        import tui.app
        gm = GM(demo_file())
        gm.tracker.push(Hello())
        gm.press("")
        print(gm.painted.split()[0])
        gm.tracker = Counter()
        gm.press("xx")
        print(gm.painted.splitlines()[0].rstrip())
    """
    assert printed(program) == ["hello", "[b]2 in 80x24"]


def test_the_tracker_loads_nothing_that_is_kept_for_programs():
    program = """
        import sys
        import tui.cli, tui.screens.watch
        from tests.tui.gm import GM, demo_file
        GM(demo_file()).press("d3⏎ l⎋ Fs")
        print(*sorted(name for name in sys.modules if name.startswith(("sr54.rel", "sr54.api"))))
    """
    assert printed(program) == ["sr54.released sr54.released.moves"]
