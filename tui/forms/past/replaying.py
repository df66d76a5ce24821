"""The progress dialog shown while a long amendment is replayed."""

from collections.abc import Callable
from time import monotonic

from saves.timeline.amending import Amending
from sr54.words.i18n import _
from sr54.words.lines import GOOD, line
from tui.desk import Desk
from tui.kit.panes import Dialog, Pane
from tui.kit.text import bar, wrap
from tui.kit.view import Hint, View, key_name

SLICE_SECONDS = 0.06  # of replay between two looks at the keyboard
_BAR_CELLS = 40


class Replaying(View):
    """A progress bar that replays an amendment in slices, then closes and calls `review`."""

    modal = busy = True

    def __init__(
        self, desk: Desk, title: str, amending: Amending, review: Callable[[], None]
    ) -> None:
        self.desk, self.title, self.amending, self.review = desk, title, amending, review
        self._log_changed = desk.make_log_change_check()

    def open(self, begun: float) -> None:
        """Replay for one time slice from `begun`, then review if done, or else show progress."""
        if self._play_until(begun + SLICE_SECONDS):
            self.review()
        else:
            self.desk.push(self)

    def _play_until(self, deadline: float) -> bool:
        """Replay steps until the deadline, and return whether they finished before it."""
        while monotonic() < deadline:
            if self.amending.finished:
                return True
            self.amending.play_next()
        return False

    def poll(self) -> bool:
        """Replay one more slice, or close and review once done; always return True to redraw.

        If the log has changed meanwhile, drop the amendment and say so.
        """
        if self._log_changed():
            self.desk.come_back()
            self.desk.say_amendment_dropped()
        elif self.amending.finished:
            self.desk.pop()
            self.review()
        else:
            deadline = monotonic() + SLICE_SECONDS
            self.amending.play_next()  # one at least, however slow the machine
            self._play_until(deadline)
        return True

    def key(self, key: str) -> None:
        """Abandon the replay on Escape, and ignore other keys."""
        if key == "escape":
            self.desk.pop()

    def hints(self) -> list[Hint]:
        """Return the hint for Escape, or none while typed keys are kept for the review."""
        return [] if self.desk.typed_ahead else [(key_name("escape"), _("back"))]

    def panes(self, cells: int, rows: int) -> Dialog:
        """Lay out the progress bar, with a note if typed keys are kept for the review."""
        inner, played, steps = max(1, cells - 4), self.amending.played, self.amending.steps
        lines = wrap(line(_("Playing the later steps again. Nothing is saved yet.")), inner)
        lines.append(line(bar(played / steps, min(_BAR_CELLS, inner), GOOD), f" {played}/{steps}"))
        if self.desk.typed_ahead:
            lines += wrap(line(_("Your keys, Esc included, are kept for the review.")), inner)
        return Dialog.of(self.title, Pane("fields", lines, cells - 2, min(len(lines), rows - 2)))
