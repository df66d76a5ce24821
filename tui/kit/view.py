"""A view takes keys one at a time and gives panes of lines. It knows nothing of Textual.

A key is one printable character, or a name such as `enter`, `up` or `ctrl+p`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from sr54.words.i18n import _
from sr54.words.lines import KEY, Line, joined, line
from tui.kit.panes import Frame, Stack
from tui.kit.text import clickable, width

if TYPE_CHECKING:
    from sr54.fight.dice_draft import DiceDraft

Hint = tuple[str, str]  # keys as shown, and what they do
OWN_THEMES = ("sr54-dark", "sr54-light")


class View:
    """A screen, or a `modal` box over one."""

    modal = False
    screen: Literal["fight", "encounters", "log", "page", "players"] = "page"
    covered = 0  # how many of its last rows are under a form
    rule = ""  # the topic of `sr54.words.rules` behind this view
    is_help = False
    typing = False  # whether `?` is text here
    busy = False  # it is polled without a pause, and keys wait for the view that follows it

    @property
    def editing(self) -> bool:
        """Whether keys go to a line editor."""
        return self.typing

    @property
    def theme(self) -> str | None:
        """A theme to try on while this view is open."""
        return None

    @property
    def open_dice(self) -> "DiceDraft | None":
        """The dice that this view is still deciding, which the phones may be asked."""
        return None

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, cells: int, rows: int) -> list[Line]:
        """Give its panes as plain lines, at most `rows` of them."""
        from tui.kit.flat import flat_stack  # the app never needs it, and starts faster without

        return flat_stack(self.panes(cells, rows))[:rows]

    def panes(self, cells: int, rows: int) -> Stack:
        """Lay out what it shows. A modal view gives a `Dialog`."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """The keys that work now, the most useful first."""
        return []

    def more_hints(self) -> list[Hint]:
        """Keys that only the help lists."""
        return []

    def paste(self, text: str) -> None:
        """Pasted text goes into a field or nowhere: it must never run as commands."""

    def click(self, kind: str, which: str) -> None:
        """A span was clicked, whose target is `kind:which`."""

    def wheel(self, step: int) -> None:
        """The wheel turned over a pane that has nothing to scroll."""

    def poll(self) -> bool:
        """Called a few times a second, even under other views. Says whether it has changed."""
        return False

    def painted(self) -> None:
        """What it drew last is on the terminal. Called only while the table is open."""

    def leave(self) -> None:
        """It is taken off the stack, or the tracker ends."""


class Console:
    """What the terminal shows and sends keys to."""

    ascii = False
    done = False
    stale_keys = False  # set when keys already typed were meant for a state that is gone
    themes: Sequence[str] = OWN_THEMES  # the app adds Textual's
    key_age = 0.0  # how many seconds the key in hand has waited
    colorless = False
    on_wake: Callable[[], object] | None = None  # the app's way to be asked for a paint

    @property
    def follows_paints(self) -> bool:
        """Whether `painted` is wanted."""
        return False

    @property
    def theme(self) -> str:
        return OWN_THEMES[0]

    @property
    def mouse(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        """Whether the user is waiting for `poll`, which is then called without a pause."""
        return False

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, cells: int, rows: int) -> list[Line]:
        """Give the same panes as on screen, as plain lines."""
        from tui.kit.flat import flat_frame

        return flat_frame(self.frame(cells, rows), rows)

    def frame(self, cells: int, rows: int) -> Frame:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Take pasted text."""

    def click(self, target: str) -> None:
        """Take a click on a span that has a target."""

    def wheel(self, step: int) -> None:
        """Take a turn of the wheel that scrolled nothing."""

    def poll(self) -> bool:
        """Called a few times a second. Says whether there is something new to draw."""
        return False

    def painted(self) -> None:
        """Called on the event loop once a frame is on the terminal."""

    def stop(self) -> None:
        """Called on the event loop as the app ends."""

    def close(self) -> None:
        """Called once the terminal is given back."""


def _key_names() -> dict[str, str]:
    arrows = {"up": "↑", "down": "↓", "left": "←", "right": "→", "f1": "F1"}
    return arrows | {" ": _("space"), "escape": _("esc"), "enter": _("enter"), "delete": _("del")}


def key_name(key: str) -> str:
    return _key_names().get(key, key)


def keys_of(shown: str) -> list[str]:
    """The keys that a hint stands for, or none if it names a choice of them, such as `0-9`."""
    named = {name: key for key, name in _key_names().items()}
    keys = [named.get(name, name) for name in shown.split()]
    return keys if all(re.fullmatch(r".|[a-z][a-z+]*\d*", key) for key in keys) else []


def hint_line(hints: Iterable[Hint], last: Hint, cells: int) -> Line:
    """As many hints as fit, and always the last."""

    def shown(hint: Hint) -> Line:
        return clickable(line((hint[0], KEY), f" {hint[1]}"), f"keys:{hint[0]}")

    kept, room = [], cells - width(shown(last)) - 1
    for hint in map(shown, hints):
        if width(hint) + 2 <= room:
            kept.append(hint)
            room -= width(hint) + 2
    return joined([*kept, shown(last)])


def moved(key: str, at: int, count: int, page: int = 8) -> int | None:
    """Where a navigation key leads in a list, or None for any other key."""
    if key in ("up", "down"):
        return (at + (1 if key == "down" else -1)) % max(1, count)
    jumps = {"pageup": at - page, "pagedown": at + page, "home": 0, "end": count - 1}
    return max(0, min(jumps[key], count - 1)) if key in jumps else None
