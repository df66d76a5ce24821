"""Divides the fight screen's rows among its panes. The roster has priority."""

from functools import cached_property

from core.mechanics.fight.initiative import up_next
from core.model.combatant import Combatant
from core.model.encounter import Encounter, Reminder
from core.model.limits import MOST_COMBATANTS
from sr54.words.lines import Line
from sr54.words.matrix import tree_in_play
from tui.kit.panes import (
    CARD_CELLS,
    SIDE_CELLS,
    Border,
    LazyLines,
    Pane,
    ScreenShape,
    Scroll,
    inner_cells,
)
from tui.parts import panels
from tui.parts.cards import card
from tui.parts.matrix import rows_needed
from tui.parts.reminders import interleave_reminders, reminder_line
from tui.parts.roster import Roster
from tui.parts.sides import sides_of

LEAST_PANEL_ROWS = 4  # kept for the log, however long the roster is
USUAL_LOG_ROWS = 5
LEAST_CARD_ROWS, BAND_ROWS, TALLEST_CARD = 7, 12, 17
BESIDE_NAMES = 62  # the roster's other columns, and the start of a status


class Layout:
    """The fight screen's geometry for one encounter and size, reused while the cursor moves.

    `rows` is the terminal's height less the hint line.
    """

    def __init__(self, encounter: Encounter, cells: int, rows: int, folded: bool | None) -> None:
        self.key = cells, rows, folded
        self.encounter, self.shape = encounter, ScreenShape.of(cells, rows + 1)
        self.wide = self.shape is not ScreenShape.STACKED
        self.cells, self.room = self.shape.main_cells(cells), max(0, rows - 1)
        self.border: Border = "box" if self.wide else "rule"
        self.inner = inner_cells(self.cells, self.border)
        self.roster = Roster(encounter, min(24, self.inner - BESIDE_NAMES), self.inner)
        self.sides = sides_of(encounter.combatants.values())
        self.next = None if encounter.place_of else up_next(encounter)
        self._cards: dict[tuple[str, int], list[Line]] = {}
        self._drawn_rows: dict[tuple[int, str | None, frozenset[str]], Line] = {}

        # Around the roster's rows: its heading, and its box if it has one
        trim = 3 if self.wide else 1
        self.branches = tree_in_play(encounter, for_the_gm=True)
        self.matrix_rows = self._rows_for_the_matrix()
        room = self.room - self.matrix_rows
        usual, least = self._rows_reserved_below()
        free = room - trim - usual - len(encounter.reminders)
        wanted = {None: free, True: 0, False: MOST_COMBATANTS}
        self.rows = self.roster.rows(wanted[folded], fold_dead=folded is not False)
        groups = (row for row in self.rows if not self.roster.is_fallen(row))
        self.folded = folded or any(len(row) > 1 for row in groups)
        least = least if room > 3 * least else 0
        self.lines = interleave_reminders(self.rows, encounter.reminders, self.roster)
        self.roster_rows = min(len(self.lines), max(0, room - trim - least))
        self.order_rows = min(room, self.roster_rows + trim)

    def _rows_for_the_matrix(self) -> int:
        """Return the Matrix pane's height: at most a third of the screen, less beside cards."""
        border, wished = 2 if self.wide else 1, None
        if self.branches and self.shape is ScreenShape.BANDED:
            roster = len(self.roster.rows(MOST_COMBATANTS, fold_dead=True)) + 3
            wished = self.room - roster - self._rows_reserved_below()[0] - border
        lines = rows_needed(self.branches, self.inner, self.room // 3 - border, wished=wished)
        return lines + border if lines > 0 else 0

    def _rows_reserved_below(self) -> tuple[int, int]:
        """Return the usual and the least number of rows to leave under the roster.

        Groups fold to leave the first, and the roster scrolls to leave the second.
        """
        if self.shape is ScreenShape.STACKED:
            magic = min(len(self.magic), 5) + 1 if self.magic else 0
            return USUAL_LOG_ROWS + magic, LEAST_PANEL_ROWS
        if self.shape is ScreenShape.BANDED:
            return USUAL_LOG_ROWS + 3 + BAND_ROWS, USUAL_LOG_ROWS + 3
        return USUAL_LOG_ROWS + 5, USUAL_LOG_ROWS + 1

    @property
    def magic_cells(self) -> int:
        """Return the magic pane's width: the rest of the band, the side column, or the screen."""
        widths = {ScreenShape.BANDED: self.cells - 2 * CARD_CELLS, ScreenShape.COLUMNS: SIDE_CELLS}
        return widths.get(self.shape, self.cells)

    @cached_property
    def magic(self) -> list[Line]:
        """Return the lines for the magic in play, drawn as a column on a wide screen."""
        draw = panels.magic_column if self.wide else panels.magic_lines
        return draw(self.encounter, inner_cells(self.magic_cells, self.border))

    def heights(self, result: int, covered: int = 0) -> dict[str, int]:
        """Return each pane's height by id, when the last result takes `result` lines.

        With a form over the last `covered` rows, the panes end above it, so that they scroll to
        what matters. A pane that would show little but its title is hidden.
        """
        heights = {"order": self.order_rows, "matrix": self.matrix_rows}
        heights |= self._heights_below_roster(result)
        levels = {
            ScreenShape.STACKED: [["order"], ["matrix"], ["selected"], ["magic"], ["log"]],
            ScreenShape.BANDED: [["order"], ["matrix"], ["turn", "selected", "magic"], ["log"]],
            ScreenShape.COLUMNS: [["order"], ["matrix"], ["log"]],
        }
        left = self.room - covered
        for level in levels[self.shape] if covered else ():
            rows = min(heights[level[0]], left) if left >= (4 if self.wide else 2) else 0
            heights |= dict.fromkeys(level, rows)
            left -= rows
        return heights

    def _heights_below_roster(self, result: int) -> dict[str, int]:
        """Return the heights by id of the cards, magic and log, for a result of `result` lines."""
        spare = self.room - self.order_rows - self.matrix_rows
        if self.shape is ScreenShape.COLUMNS:
            magic = min(len(self.magic) + 2, self.room // 3)
            cards = min(TALLEST_CARD, (self.room - max(magic, 3)) // 2)
            return {"turn": cards, "selected": cards, "magic": self.room - 2 * cards, "log": spare}
        if self.shape is ScreenShape.BANDED:
            # The log gives up rows before the cards go.
            band = max(LEAST_CARD_ROWS, min(BAND_ROWS, spare - USUAL_LOG_ROWS - 3))
            band = band if spare - band >= LEAST_PANEL_ROWS + 1 else 0
            return {"turn": band, "selected": band, "magic": band, "log": spare - band}
        # What just happened, then the magic, then the selected row; the log has what is left.
        magic = len(self.magic) + 1 if self.magic else 0
        log = min(max(2, result + 1), max(USUAL_LOG_ROWS + 2, spare - magic), spare)
        magic = min(magic, spare - log) if spare - log >= 2 else 0
        free = spare - log - magic
        glance = 0 if free < 2 else 3 if free >= 5 else 2
        return {"selected": glance, "magic": magic, "log": spare - magic - glance}

    def index(self, id: str | None) -> int | None:
        """Return the index in `rows` of the row that holds this combatant, or None."""
        return next((i for i, row in enumerate(self.rows) if any(c.id == id for c in row)), None)

    def _line_of(self, id: str | None) -> int | None:
        """Return the index of the combatant's row in `lines`, which includes the reminders."""
        index = self.index(id)
        if index is None or not self.encounter.reminders:
            return index
        return self.lines.index(self.rows[index])

    def order(
        self, selected: str, scroll: Scroll, rows: int, ticked: frozenset[str] = frozenset()
    ) -> Pane:
        """Return the roster's pane. The current and next turns stay in view as it scrolls."""
        at, pinned = self._line_of(selected) or 0, set()
        room = self.roster_rows - (self.order_rows - rows)
        if self.encounter.round and room > 4:
            turns = self.encounter.turn, self.next.id if self.next else None
            pinned = {index for index in map(self._line_of, turns) if index is not None}
        scroll.follow(range(at - len(pinned), at + len(pinned) + 1), room)

        def draw(index: int) -> Line:
            row = self.lines[index]
            if isinstance(row, Reminder):
                return reminder_line(row, self.encounter, self.inner)
            key = index, selected if index == at else None, ticked.intersection(c.id for c in row)
            if key not in self._drawn_rows:
                self._drawn_rows[key] = self.roster.draw_highlighted(
                    row, key[1], self.inner, key[2]
                )
            return self._drawn_rows[key]

        return Pane(
            "order",
            LazyLines(len(self.lines), draw),
            self.cells,
            rows,
            "box" if self.wide else "none",
            head=[self.roster.heading()],
            pinned=pinned,
            scroll=scroll,
        )

    def in_view(self, selected: str) -> list[int]:
        """Return the indexes of the roster's lines that are visible with this selection."""
        return self.order(selected, Scroll(), self.order_rows).in_view()

    def card(self, c: Combatant, cells: int, rows: int) -> list[Line]:
        """Return the lines inside a combatant's card, cached by combatant and height, not width."""
        if (c.id, rows) not in self._cards:
            self._cards[c.id, rows] = card(
                self.encounter, c, inner_cells(cells, "box"), max(0, rows - 2)
            )
        return self._cards[c.id, rows]
