"""The stack of open views, with the notice line, and the frame that shows them."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from sr54.words.i18n import _
from sr54.words.lines import CAUTION, DANGER, Line, line
from tui.kit.panes import Dialog, Frame, ScreenShape, Stack
from tui.kit.text import wrap
from tui.kit.view import Console, Hint, View, hint_line, key_name

_NOTICE_ROWS = 4


class TypedInput(NamedTuple):
    """A key, or a text that was pasted."""

    text: str
    pasted: bool = False


class ViewStack(Console):
    """A console whose keys go to the topmost of its `views`. The first one is a screen."""

    def __init__(self) -> None:
        self.views: list[View] = []
        self.notice: Line = ()
        self.typed_ahead: deque[TypedInput] = deque()  # input queued while a view is busy

    @property
    def busy(self) -> bool:
        """Whether the top view is still working, or input typed ahead is waiting."""
        return bool(self.typed_ahead) or self.views[-1].busy

    def wake(self) -> None:
        """Ask the app to repaint."""
        if self.on_wake:
            self.on_wake()

    def push(self, view: View) -> None:
        self.views.append(view)

    def pop(self) -> None:
        self.views.pop().leave()

    def back_to_screen(self) -> None:
        """Close every view but the bottom one."""
        while len(self.views) > 1:
            self.pop()

    def say(self, text: str, style: str = CAUTION) -> None:
        """Show `text` in the notice line."""
        self.notice = line((text, style))

    def alarm(self, text: str) -> None:
        """Show `text` in the notice line, as an error."""
        self.say(text, DANGER)

    def drop_keys(self) -> None:
        """Discard the keys typed ahead, which were meant for a screen that has changed."""
        self.stale_keys = True
        self.typed_ahead.clear()

    def paste(self, text: str) -> None:
        """Pass pasted text to the top view, as one line unless it takes lines."""
        top = self.views[-1]
        top.paste(text if top.takes_lines else " ".join(text.split()))

    def help_key(self) -> str:
        """Return the key that opens the help: "F1" while text is being typed, or else "?"."""
        return "F1" if self.views[-1].typing else "?"

    def spelled(self, hints: Iterable[Hint]) -> list[Hint]:
        """Return the hints with "⏎" spelled out, since many fonts lack that sign."""
        return [(key_name("enter") if keys == "⏎" else keys, label) for keys, label in hints]

    def frame(self, cells: int, rows: int) -> Frame:
        """Return what to draw: the topmost screen, any dialog over it, the notice and the hints."""
        top = self.views[-1]
        screen = next(view for view in reversed(self.views) if not view.modal)
        notices = self.standing_notice(), self.notice
        notice = [row for one in notices for row in wrap(one, cells - 2)[:_NOTICE_ROWS] if row]
        form = None
        if top.modal:
            box = top.panes(ScreenShape.of(cells, rows).main_cells(cells), rows - len(notice) - 2)
            assert isinstance(box, Dialog)
            form = box
        screen.covered = form.rows + len(notice) if form else 0
        last = ("", "") if top.busy else (self.help_key(), _("help"))
        hints = hint_line(self.spelled(top.hints()), last, cells)
        return Frame(screen.screen, self.screen_panes(screen, cells, rows - 1), hints, notice, form)

    def standing_notice(self) -> Line:
        """Return a line to show above the notice, which no key clears."""
        shown = (view.remark for view in self.views) if self.views[-1].modal else ()
        return next(filter(None, shown), ())

    def screen_panes(self, screen: View, cells: int, rows: int) -> Stack:
        """Return the panes of the screen that is under any dialog."""
        return screen.panes(cells, rows)
