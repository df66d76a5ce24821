"""What a view hands to the screen: panes of lines. Textual frames, places and scrolls them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple, overload

from sr54.words.lines import Line

# The stylesheet's breakpoints and widths, in cells and rows of the terminal
MEDIUM, WIDE, TALL = 116, 150, 32
CARD_CELLS, SIDE_CELLS = 38, 46

Border = Literal["none", "rule", "box"]


class Shape(Enum):
    STACKED = "one pane under another, with a rule between them"
    BANDED = "a band of cards between the order and the log"
    COLUMNS = "a column of cards on the right"

    @classmethod
    def of(cls, cells: int, rows: int) -> "Shape":
        """For the whole terminal, its hint line included."""
        if cells >= WIDE:
            return cls.COLUMNS
        return cls.BANDED if cells >= MEDIUM and rows >= TALL else cls.STACKED

    def main_cells(self, cells: int) -> int:
        """The width of the order, the log and the forms."""
        return cells - SIDE_CELLS if self is Shape.COLUMNS else cells


def inner_cells(cells: int, border: Border) -> int:
    """A pane keeps a margin on its left, and its scrollbar's place on its right."""
    return max(1, cells - (4 if border == "box" else 2))


class Scroll:
    """A pane's first line in view. The view keeps it, as both keys and the wheel move it."""

    def __init__(self) -> None:
        self.top = 0
        self._followed: object = None

    def follow(self, focus: range, room: int, cause: object = None) -> None:
        """Bring `focus` into view, unless that was done and the wheel has moved on since."""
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
    """`cells` and `rows` include the border. `head` and the `pinned` lines never scroll away."""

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
        return inner_cells(self.cells, self.border)

    @property
    def room(self) -> int:
        """How many of its lines are in view at once."""
        return max(0, self.rows - {"none": 0, "rule": 1, "box": 2}[self.border] - len(self.head))

    @property
    def overflow(self) -> int:
        return max(0, len(self.lines) - self.room)

    def turn_page(self, key: str) -> None:
        page = max(1, self.room - 1) * (-1 if key == "pageup" else 1)
        self.scroll.top = max(0, min(self.scroll.top + page, self.overflow))

    def in_view(self) -> list[int]:
        top = self.scroll.top
        window = range(top, min(top + self.room, len(self.lines)))
        above = [index for index in self.pinned if index < window.start]
        below = [index for index in self.pinned if index >= window.stop]
        # A pinned line takes the place of the nearest one that is not pinned itself.
        loose = [index for index in window if index not in self.pinned]
        kept = loose[len(above) : max(0, len(loose) - len(below))]
        return sorted({*kept, *self.pinned})[: self.room]

    def shown(self) -> list[Line]:
        return [*self.head, *(self.lines[index] for index in self.in_view())]


class Down(NamedTuple):
    parts: Sequence["Stack"]


class Across(NamedTuple):
    parts: Sequence["Stack"]


class Dialog(NamedTuple):
    """A form's box: what is asked, and what would come of it. `note` is on its lower edge."""

    title: str
    fields: Pane
    result: Pane
    note: str = ""

    @property
    def rows(self) -> int:
        return self.fields.rows + self.result.rows + 2

    @classmethod
    def of(cls, title: str, fields: Pane) -> "Dialog":
        return cls(title, fields, Pane("result", (), fields.cells, 0))


Stack = Pane | Down | Across | Dialog


class Frame(NamedTuple):
    """All that is on screen. The notice covers the foot of the body, so that nothing moves."""

    screen: Literal["fight", "encounters", "log", "players", "page"]
    body: Stack
    hints: Line
    notice: Sequence[Line] = ()
    form: Dialog | None = None


def panes_in(stack: Stack) -> Iterator[Pane]:
    if isinstance(stack, Pane):
        yield stack
    elif isinstance(stack, Dialog):
        yield from (stack.fields, stack.result)
    else:
        for part in stack.parts:
            yield from panes_in(part)
