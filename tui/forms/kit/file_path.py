"""Asking for the path of a file, which Tab completes."""

import glob
import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.model.limits import LONGEST_NOTE
from sr54.words.i18n import _
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Text
from tui.forms.kit.hotkey import Hotkey

MOST_LISTED = 8


def _unquoted(path: str) -> str:
    """Return a path without the quotes or backslashes that dragging it into a terminal adds."""
    if os.name == "nt":
        return path.strip("'\"")
    with suppress(ValueError):  # such as a lone apostrophe, which is then part of the name
        [word] = shlex.split(path)
        return path if os.path.lexists(path) else word
    return path


class FilePath(Text):
    """A field for the path of a file whose name ends in one of `suffixes`."""

    def __init__(self, *suffixes: str, default: str = "") -> None:
        super().__init__(_("File"), default, LONGEST_NOTE, needed=True, stop=True)
        self._suffixes = suffixes

    def _typed(self) -> str:
        return os.path.expanduser(_unquoted(self.value.strip()))  # noqa: PTH111

    @property
    def path(self) -> Path:
        return Path(self._typed())

    def _candidates(self) -> list[str]:
        """List the folders and the suitable files whose paths start with what is typed."""
        found = sorted(glob.glob(glob.escape(self._typed()) + "*"))  # noqa: PTH207
        named = (one + os.sep if os.path.isdir(one) else one for one in found)  # noqa: PTH112
        return [one for one in named if one.lower().endswith((os.sep, *self._suffixes))]

    def nearby_names(self) -> str:
        """Return the first few names that Tab could complete to."""
        return "  ".join(Path(one).name for one in self._candidates()[:MOST_LISTED])

    def completion_key(self) -> Hotkey:
        def complete() -> None:
            self.set(os.path.commonprefix(self._candidates()) or self.text)  # noqa: RUF071

        return Hotkey("tab", _("complete"), complete)


def ask_for_a_file(
    desk: Desk, title: str, file: FilePath, *, about: str, rule: str, read: Callable[[Path], None]
) -> None:
    """Open a form with one path and the names near it. Enter calls `read` with that path."""
    ask(
        desk,
        title,
        [file],
        rule=rule,
        done=lambda: read(file.path),
        info=lambda: [about, file.nearby_names()],
        verb=_("read"),
        hotkeys=[file.completion_key()],
    )
