"""What reaches the terminal: the whole screen, in few bytes, and no mode left on."""

import os
import random
import re
import shlex
import signal

import pytest

from saves.files.encounter_file import EncounterFile
from tests.platforms import SR54
from tests.terminal.terminal import Terminal, tracker
from tests.terminal.test_keys import PHRASES
from tests.tui.gm import GM, demo_file, words

MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled(one_in=4)
def test_after_many_partial_paints_the_terminal_shows_the_whole_screen(seed):
    dice, file = random.Random(seed), demo_file()
    phrases = [phrase for phrase in PHRASES if "漢" not in phrase]  # pyte splits wide glyphs
    with tracker(file) as terminal:
        for index, size in enumerate([(160, 48), (80, 23), (120, 40)]):
            terminal.resize(*size)
            for phrase in dice.sample(phrases, 8):
                terminal.send(phrase)
                terminal.drain(0.03)
            terminal.send("⎋" * 5 + f"L n{index}⏎ ⎋")
            terminal.wait_for_step(file, f"Note: n{index}")
            wanted = words(GM(EncounterFile(file.path), size).screen)
            terminal.wait_until(lambda wanted=wanted: words(terminal.text) == wanted)


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
@pytest.mark.sampled(one_in=2)
def test_each_screen_and_notice_is_painted_with_no_further_key(size, tmp_path):
    gm = GM(demo_file(), size)
    own_party = {"SR54_HOME": str(tmp_path / "other")}
    with tracker(demo_file(), size=size, env=own_party) as terminal:
        for key in "?⎋l⎋⏎⎋c?⎋⎋d1⏎l⏎?⎋⎋⎋?⎋uUu↓nunzzcf⏎⏎→⏎uUW↓":
            terminal.send(key)
            gm.type(key)
            terminal.wait_until(lambda: words(terminal.text) == words(gm.screen))


def test_the_screen_comes_back_after_a_suspend():
    with tracker(demo_file()) as terminal:
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.wait_until(lambda: b"\x1b[?1049l" in terminal.output)
        terminal.wait_for("Ganger 3").screen.reset()
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("Ganger 3")


def test_a_real_click_selects_a_row():
    file = demo_file()
    with tracker(file) as terminal:
        assert MOUSE_ON in terminal.output
        terminal.wait_for("Ganger 3").send(b"\x1b[<0;12;4M\x1b[<0;12;4m")
        terminal.wait_until(lambda: re.search("› +4 R Ni", terminal.text))


def test_over_ssh_the_mouse_is_off_until_it_is_asked_for():
    with tracker(demo_file(), env={"SSH_TTY": "/dev/pts/0"}) as terminal:
        assert MOUSE_ON not in terminal.output
        terminal.send("Ft ⇥→⏎")
        terminal.wait_until(lambda: MOUSE_ON in terminal.output)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert terminal.output.rindex(MOUSE_OFF) > terminal.output.rindex(MOUSE_ON)


def test_it_draws_though_standard_error_goes_to_a_file(tmp_path):
    script = f"exec {shlex.join(SR54)} demo 2>{tmp_path / 'log'}"
    with Terminal("sh", "-c", script).wait_for("Ganger 3") as terminal:
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert (tmp_path / "log").read_bytes() == b""
    with Terminal("sh", "-c", f"{script} >&2") as terminal:
        assert terminal.wait_for_exit() == 2
    assert "needs a terminal" in (tmp_path / "log").read_text()


@pytest.mark.parametrize("keys", ["c", "d", "?"])
@pytest.mark.sampled(one_in=4)
def test_narrowing_the_terminal_leaves_no_broken_border(keys):
    gm = GM(demo_file(), (120, 40)).type(keys)
    with tracker(demo_file(), size=gm.size) as terminal:
        terminal.send(keys)
        terminal.wait_until(lambda: words(terminal.text) == words(gm.screen))
        gm.size = 80, 24
        terminal.resize(*gm.size)

        def edges(screen):
            return [row.ljust(80)[79] in "│┐┘" for row in screen.splitlines()]

        wanted = words(gm.screen), edges(gm.screen)
        terminal.wait_until(lambda: (words(terminal.text), edges(terminal.text)) == wanted)


@pytest.mark.parametrize("emoji", ["⚔️", "👍🏽", "👩‍💻"])
def test_an_emoji_that_the_terminal_measures_otherwise_moves_no_box(emoji):
    """pyte, as tmux, counts these character by character."""
    file = demo_file({"do": "extra", "name": f"{emoji}Rat", "pool": 4, "initiative": 9})
    with tracker(file) as terminal:

        def boxes():
            row = terminal.text and terminal.screen.buffer[2]
            return [x for x in range(80) if row[x].data in ("·", "■")]

        before = terminal.wait_until(boxes) and boxes()
        terminal.send("↑ d3⏎")
        terminal.wait_for("3 physical").wait_for_step(file, "takes 3").send("u")
        terminal.wait_for("Undone").wait_until(lambda: boxes() == before)
