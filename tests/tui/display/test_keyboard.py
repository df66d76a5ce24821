"""The bytes that terminals send, as keys."""

import pytest
from textual import events

from tui.display.keyboard import InputParser


def read(*packets):
    """None stands for a pause."""
    keyboard, messages = InputParser(), []
    for packet in (*packets, None):
        messages += keyboard.feed(packet) if packet else keyboard.pause()
    return [f"«{m.text}»" if isinstance(m, events.Paste) else m.key for m in messages]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\x1b\x7f", "alt+backspace"),
        ("\x1bb\x1bf", "alt+b alt+f"),
        ("\x1b[1;3D\x1b[1;5C", "alt+left ctrl+right"),
        ("\x1b\t\x1b[Z", "shift+tab shift+tab"),
        ("\x1bOd\x1bOc", "ctrl+left ctrl+right"),
        ("\x1bOp\x1bOq\x1bOy\x1bOM", "0 1 9 enter"),
        ("\n\r\n\r\r\n\n", "enter enter enter enter enter"),
        ("\x1bn\x1b\r\x1b\x1b[A\x1b", "escape n escape enter escape up escape"),
        ("\x1b[[A\x1b[7~\x1bOF", "f1 home end"),
        ("\x1b[99999999un", "n"),
        ("\x1b[12;34zn\x1bOzn\x1b[M nnn", "n n n"),
        ("\x1b[200~a\x1b[Ann\x1bq\x1b[201~n", "«a\x1b[Ann\x1bq» n"),
    ],
)
def test_keys_whole_or_in_pieces(sent, keys):
    assert read(sent) == keys.split()
    assert read(*sent) == keys.split()


def test_a_pause_ends_an_escape_and_a_line_but_not_a_paste():
    assert read("\x1b", None, "b") == ["escape", "b"]
    assert read("\r", None, "\n") == ["enter", "enter"]
    assert read("\x1b[200~a\x1b[2", None, "01~n") == ["«a»", "n"]
