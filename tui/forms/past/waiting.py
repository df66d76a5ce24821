"""The wait while a long save is read, or gone back through."""

from time import monotonic

from saves.files.pauses import Pausing
from sr54.words.i18n import _
from sr54.words.lines import line
from tui.desk import Desk
from tui.kit.panes import Dialog, Pane
from tui.kit.text import wrap
from tui.kit.view import Hint, View, key_name

__all__ = ["SLICE_SECONDS", "wait_for"]

SLICE_SECONDS = 0.03  # after which the work stops at its next pause, for a paint


class _Waiting(View):
    """Unless it `can_be_left`, even Esc waits: a burst of keys then does what slow typing would."""

    modal = busy = True

    def __init__(self, desk: Desk, title: str, work: Pausing[None], can_be_left: bool) -> None:
        self.desk, self.title, self._work, self.can_be_left = desk, title, work, can_be_left
        self._moved_on = desk.log_guard()

    def key(self, key: str) -> None:
        if key == "escape":
            self.desk.pop()

    def hints(self) -> list[Hint]:
        leaves = self.can_be_left and not self.desk.typed_ahead
        return [(key_name("escape"), _("back"))] if leaves else []

    def poll(self) -> bool:
        self.desk.pop()  # first, as the work may open a view, or fail
        if not self._moved_on():  # or else the desk has said that it reloaded the save
            self.go_on()
        return True

    def go_on(self) -> None:
        deadline = monotonic() + SLICE_SECONDS
        for _pause in self._work:
            if monotonic() >= deadline:
                self.desk.push(self)
                return

    def panes(self, cells: int, rows: int) -> Dialog:
        lines = wrap(line(_("Reading the log…")), max(1, cells - 4))
        return Dialog.of(self.title, Pane("fields", lines, cells - 2, min(len(lines), rows - 2)))


def wait_for(desk: Desk, title: str, work: Pausing[None], *, can_be_left: bool = False) -> None:
    """Do `work`, which may end after this returns. In a usual fight it is done at once."""
    _Waiting(desk, title, work, can_be_left).go_on()
