"""The line editor behind every text field, filter and search."""

import re

from rich.cells import cell_len

from sr54.words.i18n import _
from sr54.words.lines import CURSOR, STRONG, Line, clean, line
from tui.kit.view import Hint

# Terminals disagree on what a word jump sends.
_SAME_AS = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
}


class LineEditor:
    """`at` is the cursor, as an index into `text`."""

    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        self.text = self.text[: self.at] + clean(text) + self.text[self.at :]
        self.at += len(text)

    def _back(self, pattern: str) -> int:
        """Where the cursor gets by going back over `pattern`, which is read right to left."""
        return self.at - len(re.findall(pattern, self.text[: self.at][::-1])[0])

    def _moved(self, key: str) -> int | None:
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
                return self._back(r"^\W*\w*")
            case "ctrl+right":
                return self.at + len(re.findall(r"^\W*\w*", self.text[self.at :])[0])
        return None

    def _erased_to(self, key: str) -> int | None:
        if key == "ctrl+w":  # as in a shell: back to a space, so a whole path goes
            return self._back(r"^\s*\S*")
        moves = {
            "backspace": "left",
            "delete": "right",
            "ctrl+u": "home",
            "ctrl+k": "end",
            "alt+backspace": "ctrl+left",
        }
        return self._moved(moves[key]) if key in moves else None

    def key(self, key: str) -> bool:
        """Whether the editor had a use for the key."""
        key = _SAME_AS.get(key, key)
        if len(key) == 1:
            self.insert(key)
        elif (to := self._moved(key)) is not None:
            self.at = to
        elif (to := self._erased_to(key)) is not None:
            start, end = sorted((self.at, to))
            self.text, self.at = self.text[:start] + self.text[end:], start
        else:
            return False
        return True

    def show(self, cells: int) -> Line:
        """The text with its cursor, which stays within `cells`."""
        before, after = self.text[: self.at][-max(1, cells) :], self.text[self.at :]
        while before and cell_len(before) > cells - 4:
            before = before[1:]
        return line((before, STRONG), (after[:1] or " ", CURSOR), (after[1:], STRONG))


def editing_hints() -> list[Hint]:
    """For the help."""
    return [
        ("ctrl+←→", _("a word back, a word on")),
        ("ctrl+a e", _("start, end of the line")),
        ("ctrl+w", _("erase a word")),
        ("ctrl+u k", _("erase to the start, to the end")),
    ]
