"""Splits terminal input into key, mouse and paste events.

Textual's parser knows the sequences, but it takes Esc and the key behind it for one key, and types
out a sequence that it does not know. So it is handed one whole sequence at a time.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message

ESCAPE = "\x1b"
ESCAPE_SECONDS = 0.05  # of silence, after which an Esc starts no sequence
_KEY_NAME_OVERRIDES = {
    ESCAPE: "escape",
    "\x1b\x7f": "alt+backspace",
    "\x1b\x08": "alt+backspace",
    "\x1b\t": "shift+tab",  # the Linux console
    "\x1bb": "alt+b",  # Option+← on macOS
    "\x1bf": "alt+f",
    "\n": "enter",  # the keypad's, through tmux
}
_KEY = re.compile(
    r"""
      \x1b \[ (?: \[[A-E]                  # F1 to F5 on the Linux console
                | M[\x20-\uffff]{3}         # a click, in the oldest encoding
                | \d+\$                     # Shift with a key on rxvt
                | [0-?]* [ -/]* [@-~] )
    | \x1b O [A-Za-z]
    | \x1b [\x7f\x08\tbf]
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(?:O|\[(?:\[|M.{0,2}|(?!\d+\$)[0-?]*[ -/]*))?\Z")


def _parse_sequence(sequence: str) -> list[Message]:
    """Return the events of one whole input sequence, or none if it encodes no valid character."""
    if sequence in _KEY_NAME_OVERRIDES:
        return [events.Key(_KEY_NAME_OVERRIDES[sequence], None)]
    with suppress(ValueError, OverflowError):  # a number that is no character
        return list(XTermParser().feed(sequence))
    return []


class InputParser:
    """An incremental parser of terminal input."""

    def __init__(self) -> None:
        self._buffer = ""
        self._pasting = False
        self._after_return = False

    @property
    def waiting(self) -> bool:
        """Whether what came last may be the start of a sequence."""
        return bool(self._buffer) and not self._pasting

    def feed(self, text: str) -> Iterator[Message]:
        """Add input, and yield the events that are now complete."""
        self._buffer += text
        while self._buffer:
            if self._pasting:
                pasted, ended, rest = self._buffer.partition(BRACKETED_PASTE_END)
                if not ended:
                    return
                self._buffer, self._pasting = rest, False
                yield events.Paste(pasted)
            elif _UNFINISHED.match(self._buffer):
                return
            else:
                yield from self._next_key()

    def pause(self) -> Iterator[Message]:
        """Yield the buffered input as keys after a silence, so that a lone Esc is a key."""
        self._after_return = False
        while self.waiting:
            yield from self._next_key()

    def _next_key(self) -> list[Message]:
        """Remove one sequence from the buffer, and return its events. CR LF is one Enter."""
        found = _KEY.match(self._buffer)
        assert found
        sequence, self._buffer = found[0], self._buffer[found.end() :]
        same_enter = sequence == "\n" and self._after_return
        self._after_return = sequence == "\r"
        self._pasting = sequence == BRACKETED_PASTE_START
        return [] if same_enter else _parse_sequence(sequence)


class TimedParser:
    """An `InputParser` for a caller that polls it with `tick`, and does not time silences."""

    def __init__(self) -> None:
        self._parser, self._last_input = InputParser(), 0.0

    def feed(self, text: str) -> Iterator[Message]:
        """Add input, and yield its events. Windows reports a lone Shift or Ctrl as a NUL."""
        self._last_input = monotonic()
        return self._parser.feed(text.replace("\0", ""))

    def tick(self) -> Iterator[Message]:
        """Yield any buffered input as keys, once there has been a silence."""
        if monotonic() - self._last_input >= ESCAPE_SECONDS:
            yield from self._parser.pause()
