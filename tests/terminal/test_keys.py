"""No key is dropped or reordered, and no input or resize crashes the tracker."""

import random
import re

import pytest

from saves.files.encounter_file import EncounterFile
from tests.platforms import SR54
from tests.terminal.screen import encoded
from tests.terminal.terminal import Terminal, tracker
from tests.tui.gm import GM, apply, demo_file
from tests.tui.scenes import ELSA

PHRASES = (
    "n", "u", "U", "↓", "↑", "d3⏎", "d2s⏎", "h1⏎", "d5⎋⏎⎋", "c firx⌫e⏎ b␣h⏎ →⏎", "c m⏎ h⏎⏎", "c⎋n",
    "a⏎⏎", "a⇥⇥→⏎ 2⏎", "x⏎⏎⏎", "ss⏎⏎⏎⏎", "f1⇥1⏎", "o é漢⏎", "I Rat:pool4⏎", "⎋⎋", "k prone⏎",
)  # fmt: skip
END = "⎋" * 6 + "L the␣end⏎"


def burst(seed):
    """Phrases of real play, with stray keys among them."""
    dice = random.Random(seed)
    strays = "acdefhnsux123⏎⏎⎋⇥⌫↑↓←→␣"
    script = "".join(dice.choice(PHRASES if dice.random() < 0.7 else strays) for _ in range(40))
    # With no pause between them, these pairs are the bytes of other keys.
    return re.sub("⎋(?=[bf⇥⌫])", "⎋↓", script) + END


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sampled(one_in=7)
def test_a_burst_in_one_packet_does_what_one_key_at_a_time_does(seed):
    script, file = burst(seed), demo_file()
    expected = GM(demo_file()).type(script)
    with tracker(file) as terminal:
        terminal.send(script)
        terminal.wait_for_step(file, "Note: the end")
    assert EncounterFile(file.path).history == expected.saved
    assert len(expected.saved.log) > 3


@pytest.mark.long
def test_slow_typing_on_the_terminal_gives_the_same_too():
    script, file = "d5⎋ d3s⏎ c firx⌫e⏎ b␣h⏎ →⏎" + END, demo_file(*ELSA)
    with tracker(file) as terminal:
        for key in script.replace(" ", ""):
            terminal.send(key)
            terminal.drain(0.08)
        terminal.wait_for_step(file, "Note: the end")
    assert EncounterFile(file.path).history == GM(demo_file(*ELSA)).type(script).saved


def test_escape_then_enter_cancels():
    file = demo_file()
    with tracker(file) as terminal:
        terminal.send("d5⎋⏎")
        terminal.wait_for("Signature")  # Enter went to the main screen, and opened the sheet
    assert EncounterFile(file.path).history.log == ()


def test_word_keys_and_the_keypad_leave_the_form_open():
    file = demo_file()
    with tracker(file) as terminal:
        terminal.send(b"Lone two six\x1b\x7f\x1bb\x1bOq\x1bOd\x1bf\x1bOy\n")
        terminal.wait_for_step(file, "Note: one 1two9")
    assert len(EncounterFile(file.path).history.log) == 1


def test_the_kitty_keyboard_stays_off():
    with tracker(demo_file()) as terminal:
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert not re.search(rb"\x1b\[[<>]\d*u", terminal.output)


def test_bytes_that_are_not_utf8():
    file = demo_file()
    with tracker(file) as terminal:
        terminal.send(b"ocaf\xe9!\xff\r")
        terminal.wait_for_step(file, "Note")
    assert EncounterFile(file.path).history.state.combatants["brick"].note == "caf\ufffd!\ufffd"


def test_pasted_text_fills_a_field_and_never_runs_as_commands():
    file = demo_file()
    with tracker(file) as terminal:
        terminal.send(b"\x1b[200~nnX\r\x1b[201~L\x1b[200~two\nlines\x1b[201~\r")
        terminal.wait_for_step(file, "Note: two lines")
    assert len(EncounterFile(file.path).history.log) == 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_random_bytes_and_resizes(seed):
    dice = random.Random(seed)
    quits = b"q\x03\x11"
    with tracker(demo_file()) as terminal:
        for size in [(1, 1), (0, 0), (200, 60), (10, 3), (47, 13), (80, 24)]:
            terminal.resize(*size)
            terminal.send(bytes(b for b in dice.randbytes(120) if b not in quits))
            terminal.drain(0.2)
        terminal.send(b"\x03")
        assert terminal.wait_for_exit() == 0
    assert b"Traceback" not in terminal.output


def test_a_resize_redraws_at_the_new_size():
    with tracker(demo_file()) as terminal:
        terminal.resize(130, 40)
        terminal.wait_for("has the turn")  # a card


def test_the_size_is_the_terminals_whatever_the_environment_says():
    with tracker(demo_file(), size=(80, 23), env={"LINES": "50", "COLUMNS": "200"}) as terminal:
        assert "Dockside ambush" in terminal.text.splitlines()[0]


def colors(terminal):
    codes = re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
    return {int(n) for code in codes for n in code.split(b";") if n and int(n) >= 30} - {39, 49}


def test_only_the_16_colors_are_used():
    with tracker(demo_file(), env={"TERM": "xterm"}) as terminal:
        assert colors(terminal)
        assert not colors(terminal) & {38, 48}


def test_with_no_color_turn_cursor_and_boxes_still_read():
    with tracker(demo_file(), env={"NO_COLOR": "1"}) as terminal:
        terminal.send("↑ d2⏎ d3s⏎")
        terminal.wait_until(lambda: re.search("› +2 G Ganger 3 +■■ ●●● ···", terminal.text))
        assert re.search("► +5 G Brick", terminal.text)
        assert colors(terminal) == set()


def test_an_empty_no_color_means_nothing():
    with tracker(demo_file(), env={"NO_COLOR": ""}) as terminal:
        assert colors(terminal)


def test_ascii():
    file = demo_file(*ELSA)
    apply(file, {"do": "extra", "name": "Bébé 漢", "pool": 4, "initiative": 1})
    with tracker(file, "--ascii") as terminal:
        terminal.wait_for("Bebe ??")
        terminal.send("d2⏎ ? ␣␣␣␣␣⎋ c f⏎⏎")
        terminal.wait_for("Elsamilie casts Fireball")  # the dice step's title
        terminal.send("⎋⎋")
        terminal.wait_until(lambda: re.search(r"> +3 R Elsamilie +## \.\.\. ", terminal.text))
    assert terminal.output.isascii()


def test_quitting_and_coming_back_with_undo():
    with Terminal(*SR54, "demo").wait_for("? help") as terminal:
        terminal.send("d4⏎q")
        assert terminal.wait_for_exit() == 0
    with Terminal(*SR54).wait_for("Dockside ambush") as terminal:
        terminal.send(encoded("⏎u"))
        terminal.wait_for("Undone: Brick takes 4 physical.")


@pytest.mark.parametrize("term", ["alacritty", "xterm-ghostty", "foot"])
def test_a_recent_terminal_gets_256_colors_without_colorterm(term):
    with tracker(demo_file(), env={"TERM": term}) as terminal:
        assert b"38;5;" in terminal.output
