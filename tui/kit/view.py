"""The base classes of views and consoles, which take keys and return panes without Textual.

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
    takes_lines = False  # whether pasted text keeps its line breaks
    remark: Line = ()  # a line that stands above the notice for as long as this view is open
    busy = False  # if set, it is polled without a pause, and keys are queued until it is done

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
        """Return the view's panes as plain lines, at most `rows` of them."""
        from tui.kit.flat import render_stack  # the app never needs it, and starts faster without

        return render_stack(self.panes(cells, rows))[:rows]

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the panes to show at this size. A modal view returns a `Dialog`."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """Return the keys that work now, the most useful first."""
        return []

    def more_hints(self) -> list[Hint]:
        """Return the keys that only the help lists."""
        return []

    def paste(self, text: str) -> None:
        """Handle pasted text. It goes into a field or nowhere, and must never run as keys."""

    def click(self, kind: str, which: str) -> None:
        """Handle a click on a span whose target is `kind:which`."""

    def wheel(self, step: int) -> None:
        """Handle a turn of the wheel over a pane that has nothing to scroll."""

    def poll(self) -> bool:
        """Do background work, and return whether the view has changed.

        It is called a few times a second, even under other views.
        """
        return False

    def painted(self) -> None:
        """Note that the last drawing is on the terminal. Called only while the table is open."""

    def leave(self) -> None:
        """Clean up when the view is closed or the tracker ends."""


class Console:
    """What the app displays and sends input to: the GM's tracker or the players' view."""

    ascii = False
    done = False
    stale_keys = False  # set when keys already typed were meant for a state that is gone
    themes: Sequence[str] = OWN_THEMES  # the app adds Textual's
    key_age = 0.0  # how many seconds ago the current key was pressed
    colorless = False
    on_wake: Callable[[], object] | None = None  # set by the app; requests a repaint

    @property
    def wants_paint_callback(self) -> bool:
        """Whether the app should call `painted` after each paint."""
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
        """Return the whole screen as plain lines."""
        from tui.kit.flat import render_frame

        return render_frame(self.frame(cells, rows), rows)

    def warm_up(self) -> None:
        """Do, once the first paint is out, the slow work that later keys would wait for."""

    def frame(self, cells: int, rows: int) -> Frame:
        """Return everything to show on a terminal of this size."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Handle pasted text."""

    def click(self, target: str) -> None:
        """Handle a click on a span that has a target."""

    def wheel(self, step: int) -> None:
        """Handle a turn of the wheel that scrolled nothing."""

    def poll(self) -> bool:
        """Do background work, and return whether to redraw. Called a few times a second."""
        return False

    def painted(self) -> None:
        """Note that a frame is on the terminal. Called on the event loop."""

    def stop(self) -> None:
        """Stop background work as the app ends. Called on the event loop."""

    def close(self) -> None:
        """Clean up after the terminal is restored."""


def _key_names() -> dict[str, str]:
    """Return the displayed name of each key that has a special one, in the user's language."""
    arrows = {"up": "↑", "down": "↓", "left": "←", "right": "→", "f1": "F1"}
    return arrows | {" ": _("space"), "escape": _("esc"), "enter": _("enter"), "delete": _("del")}


def key_name(key: str) -> str:
    """Return a key's name as it is displayed, in the user's language."""
    return _key_names().get(key, key)


def keys_in_hint(shown: str) -> list[str]:
    """Return the key presses that a hint stands for, or none for a choice such as `0-9`."""
    named = {name: key for key, name in _key_names().items()}
    keys = [named.get(name, name) for name in shown.split()]
    return keys if all(re.fullmatch(r".|[a-z][a-z+]*\d*", key) for key in keys) else []


def hint_line(hints: Iterable[Hint], last: Hint, cells: int) -> Line:
    """Return a line with as many hints as fit, always ending with `last`."""

    def shown(hint: Hint) -> Line:
        return clickable(line((hint[0], KEY), f" {hint[1]}"), f"keys:{hint[0]}")

    kept, room = [], cells - width(shown(last)) - 1
    for hint in map(shown, hints):
        if width(hint) + 2 <= room:
            kept.append(hint)
            room -= width(hint) + 2
    return joined([*kept, shown(last)])


def index_after_key(key: str, at: int, count: int, page: int = 8) -> int | None:
    """Return the list index that a navigation key leads to, or None for any other key.

    Up and down wrap around the list, and the page keys stop at its ends.
    """
    if key in ("up", "down"):
        return (at + (1 if key == "down" else -1)) % max(1, count)
    jumps = {"pageup": at - page, "pagedown": at + page, "home": 0, "end": count - 1}
    return max(0, min(jumps[key], count - 1)) if key in jumps else None
