"""The line editor behind every text field, filter and search."""

import re

from rich.cells import cell_len

from sr54.words.i18n import _
from sr54.words.lines import CURSOR, STRONG, Line, clean, line
from tui.kit.view import Hint

# Terminals disagree on what a word jump sends.
_KEY_ALIASES = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
}


class LineEditor:
    """One line of editable text. `at` is the cursor, as an index into `text`."""

    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        """Insert text at the cursor and move past it. Control characters become spaces."""
        self.text = self.text[: self.at] + clean(text) + self.text[self.at :]
        self.at += len(text)

    def _index_before(self, pattern: str) -> int:
        """Return the index reached by going back over `pattern`, matched right to left."""
        return self.at - len(re.findall(pattern, self.text[: self.at][::-1])[0])

    def _move_target(self, key: str) -> int | None:
        """Return the index that a movement key leads to, or None for any other key."""
        match key:
            case "left":
                return max(0, self.at - 1)
            case "right":
                return min(len(self.text), self.at + 1)
            case "home":
                return 0
            case "end":
                return len(self.text)
            case "ctrl+left":
                return self._index_before(r"^\W*\w*")
            case "ctrl+right":
                return self.at + len(re.findall(r"^\W*\w*", self.text[self.at :])[0])
        return None

    def _erase_target(self, key: str) -> int | None:
        """Return the index up to which an erasing key deletes, or None for any other key."""
        if key == "ctrl+w":  # as in a shell: back to a space, so a whole path goes
            return self._index_before(r"^\s*\S*")
        moves = {
            "backspace": "left",
            "delete": "right",
            "ctrl+u": "home",
            "ctrl+k": "end",
            "alt+backspace": "ctrl+left",
        }
        return self._move_target(moves[key]) if key in moves else None

    def key(self, key: str) -> bool:
        """Apply a key, and return whether it was an editing key."""
        key = _KEY_ALIASES.get(key, key)
        if len(key) == 1:
            self.insert(key)
        elif (to := self._move_target(key)) is not None:
            self.at = to
        elif (to := self._erase_target(key)) is not None:
            start, end = sorted((self.at, to))
            self.text, self.at = self.text[:start] + self.text[end:], start
        else:
            return False
        return True

    def show(self, cells: int) -> Line:
        """Return the text with its cursor, scrolled to keep the cursor within `cells`."""
        before, after = self.text[: self.at][-max(1, cells) :], self.text[self.at :]
        while before and cell_len(before) > cells - 4:
            before = before[1:]
        return line((before, STRONG), (after[:1] or " ", CURSOR), (after[1:], STRONG))


def editing_hints() -> list[Hint]:
    """Return the editing keys, for the help screen."""
    return [
        ("ctrl+←→", _("a word back, a word on")),
        ("ctrl+a e", _("start, end of the line")),
        ("ctrl+w", _("erase a word")),
        ("ctrl+u k", _("erase to the start, to the end")),
    ]
