"""Panes of lines, which views return and Textual frames, places and scrolls."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple, overload

from sr54.words.lines import Line

# The stylesheet's breakpoints and widths, in cells and rows of the terminal
MEDIUM, WIDE, TALL = 116, 150, 32
CARD_CELLS, SIDE_CELLS = 38, 46

Border = Literal["none", "rule", "box"]


class ScreenShape(Enum):
    """An arrangement of the fight screen's panes, chosen by the terminal's size."""

    STACKED = "one pane under another, with a rule between them"
    BANDED = "a band of cards between the order and the log"
    COLUMNS = "a column of cards on the right"

    @classmethod
    def of(cls, cells: int, rows: int) -> "ScreenShape":
        """Return the shape for a terminal of this size, hint line included."""
        if cells >= WIDE:
            return cls.COLUMNS
        return cls.BANDED if cells >= MEDIUM and rows >= TALL else cls.STACKED

    def main_cells(self, cells: int) -> int:
        """Return the width of the order, the log and the forms."""
        return cells - SIDE_CELLS if self is ScreenShape.COLUMNS else cells


def inner_cells(cells: int, border: Border) -> int:
    """Return the width left for text, without the border, left margin and scrollbar."""
    return max(1, cells - (4 if border == "box" else 2))


class Scroll:
    """A pane's scroll position. The view keeps it, as both keys and the wheel move it."""

    def __init__(self) -> None:
        self.top = 0
        self._followed: object = None

    def follow(self, focus: range, room: int, cause: object = None) -> None:
        """Scroll `focus` into view, but only if an argument has changed since the last call.

        That way, a redraw does not undo scrolling with the wheel.
        """
        if self._followed != (focus, room, cause):
            self._followed = focus, room, cause
            self.top = max(0, min(focus.start, max(self.top, focus.stop - room)))


class LazyLines(Sequence[Line]):
    """Lines that are drawn only once they scroll into view."""

    def __init__(self, count: int, draw: Callable[[int], Line]) -> None:
        self._indexes, self._draw = range(count), draw

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, at: int) -> Line: ...
    @overload
    def __getitem__(self, at: slice) -> list[Line]: ...
    def __getitem__(self, at: int | slice) -> Line | list[Line]:
        if isinstance(at, slice):
            return [self._draw(index) for index in self._indexes[at]]
        return self._draw(self._indexes[at])


@dataclass
class Pane:
    """A rectangle of lines that can scroll.

    `cells` and `rows` include the border. `head` and the `pinned` lines never scroll away.
    """

    id: str
    lines: Sequence[Line]
    cells: int
    rows: int
    border: Border = "none"
    title: Line = ()
    head: Sequence[Line] = ()
    pinned: Collection[int] = ()
    scroll: Scroll = field(default_factory=Scroll)

    def __post_init__(self) -> None:
        self.scroll.top = max(0, min(self.scroll.top, self.overflow))

    @property
    def inner(self) -> int:
        """The width available for text."""
        return inner_cells(self.cells, self.border)

    @property
    def room(self) -> int:
        """How many of its lines are in view at once."""
        return max(0, self.rows - {"none": 0, "rule": 1, "box": 2}[self.border] - len(self.head))

    @property
    def overflow(self) -> int:
        """How many of its lines do not fit."""
        return max(0, len(self.lines) - self.room)

    def turn_page(self, key: str) -> None:
        """Scroll a page up for "pageup", and down for any other key, with one line of overlap."""
        page = max(1, self.room - 1) * (-1 if key == "pageup" else 1)
        self.scroll.top = max(0, min(self.scroll.top + page, self.overflow))

    def in_view(self) -> list[int]:
        """Return the indexes of the visible lines, pinned ones included."""
        top = self.scroll.top
        window = range(top, min(top + self.room, len(self.lines)))
        above = [index for index in self.pinned if index < window.start]
        below = [index for index in self.pinned if index >= window.stop]
        # A pinned line takes the place of the nearest one that is not pinned itself.
        loose = [index for index in window if index not in self.pinned]
        kept = loose[len(above) : max(0, len(loose) - len(below))]
        return sorted({*kept, *self.pinned})[: self.room]

    def shown(self) -> list[Line]:
        """Return the head and the visible lines."""
        return [*self.head, *(self.lines[index] for index in self.in_view())]


class VerticalStack(NamedTuple):
    """Panes or groups of panes, stacked from top to bottom."""

    parts: Sequence["Stack"]


class HorizontalStack(NamedTuple):
    """Panes or groups of panes, side by side."""

    parts: Sequence["Stack"]


class Dialog(NamedTuple):
    """A form's box: its fields, and a preview of the result. `note` is on its lower edge."""

    title: str
    fields: Pane
    result: Pane
    note: str = ""

    @property
    def rows(self) -> int:
        return self.fields.rows + self.result.rows + 2

    @classmethod
    def of(cls, title: str, fields: Pane) -> "Dialog":
        """Return a dialog with an empty result pane."""
        return cls(title, fields, Pane("result", (), fields.cells, 0))


Stack = Pane | VerticalStack | HorizontalStack | Dialog


class Frame(NamedTuple):
    """All that is on screen. The notice covers the foot of the body, so that nothing moves."""

    screen: Literal["fight", "encounters", "log", "players", "page"]
    body: Stack
    hints: Line
    notice: Sequence[Line] = ()
    form: Dialog | None = None


def panes_in(stack: Stack) -> Iterator[Pane]:
    """Yield every pane of a stack in order, however deeply nested."""
    if isinstance(stack, Pane):
        yield stack
    elif isinstance(stack, Dialog):
        yield from (stack.fields, stack.result)
    else:
        for part in stack.parts:
            yield from panes_in(part)
