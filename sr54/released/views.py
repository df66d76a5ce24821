"""What views had in an earlier release, and the tracker no longer uses."""

from saves.timeline.history import History
from sr54.words.lines import TITLE, Line, line
from tui.kit.flat import boxed
from tui.kit.panes import Dialog, Pane, Stack
from tui.kit.view import Console, View
from tui.parts.panels import faded, last_result
from tui.parts.sides import sides_of

dice = None  # of a form that has none


def panes(self: View, cells: int, rows: int) -> Stack:
    """Put the lines of a view that only has `draw` into one pane."""
    if not self.modal:
        return Pane("page", self.draw(cells - 2, rows), cells, rows)
    lines = self.draw(cells - 4, rows - 2)
    return Dialog.of("", Pane("fields", lines, cells - 2, len(lines)))


def frame(self: Console, cells: int, rows: int) -> None:
    """Give no frame, as a console that only has `draw` does."""


def framed(title: str, body: list[Line], cells: int) -> list[Line]:
    return boxed(line((title, TITLE)), body, cells)


def log_lines(history: History, cells: int, rows: int) -> list[Line]:
    """The last `rows` lines, or the first ones of a result that is longer."""
    before, last = last_result(history, cells, rows)
    earlier = faded(before, sides_of(history.state.combatants.values()), cells)
    return (earlier + last[:rows])[-rows:]
