"""A view takes keys one at a time and draws lines. It knows nothing of Textual.

A key is one printable character, or a name such as `enter`, `up` or `ctrl+p`.
"""

from collections.abc import Iterable

from tui.i18n import _
from tui.text import KEY, QUIET, TITLE, Line, fit, joined, line, width

Hint = tuple[str, str]  # keys as shown, and what they do


class View:
    modal = False
    rule = ""  # the topic of `tui.words.rules` behind this view
    typing = False  # whether `?` is text here

    @property
    def editing(self) -> bool:
        """Whether keys go to a line editor."""
        return self.typing

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, cells: int, rows: int) -> list[Line]:
        """At most `rows` lines."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """The keys that work now, the most useful first."""
        return []

    def more_hints(self) -> list[Hint]:
        """Keys that only the help lists."""
        return []

    def paste(self, text: str) -> None:
        """Pasted text goes into a field or nowhere: it must never run as commands."""


class Console:
    """What the terminal shows and sends keys to."""

    ascii = False
    done = False
    stale_keys = False  # set when keys already typed were meant for a state that is gone

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, cells: int, rows: int) -> list[Line]:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Take pasted text."""

    def poll(self) -> bool:
        """Called a few times a second. Says whether there is something new to draw."""
        return False

    def close(self) -> None:
        """Called once the terminal is given back."""


def key_name(key: str) -> str:
    arrows = {"up": "↑", "down": "↓", "left": "←", "right": "→", "enter": "⏎"}
    return (arrows | {" ": _("space"), "escape": _("esc")}).get(key, key)


def hint_line(hints: Iterable[Hint], last: Hint, cells: int) -> Line:
    """As many hints as fit, and always the last."""

    def shown(hint: Hint) -> Line:
        return line((hint[0], KEY), f" {hint[1]}")

    kept: list[Line] = []
    for hint in hints:
        if width(joined([*kept, shown(hint), shown(last)])) < cells:
            kept.append(shown(hint))
    return line(" ", joined([*kept, shown(last)]))


def framed(title: str, body: list[Line], cells: int) -> list[Line]:
    """A modal's box. The body is `cells` − 4 wide."""
    tail = line(("─╮", QUIET))
    head = line(("╭─ ", QUIET), (title, TITLE), " ")
    room = cells - width(tail)
    top = fit(head + line(("─" * (room - width(head)), QUIET)), room) + tail
    sides = [line(("│ ", QUIET)) + fit(row, cells - 4) + line((" │", QUIET)) for row in body]
    return [top, *sides, line(("╰" + "─" * (cells - 2) + "╯", QUIET))]


def moved(key: str, at: int, count: int, page: int = 8) -> int | None:
    """Where a navigation key leads in a list, or None for any other key."""
    if key in ("up", "down"):
        return (at + (1 if key == "down" else -1)) % max(1, count)
    jumps = {"pageup": at - page, "pagedown": at + page, "home": 0, "end": count - 1}
    return max(0, min(jumps[key], count - 1)) if key in jumps else None
