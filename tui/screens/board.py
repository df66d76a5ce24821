"""The main screen: the roster first, and the panels in the room that it leaves."""

from core.encounter import Combatant, Encounter
from core.initiative import up_next
from core.limits import MOST_COMBATANTS
from core.sheet import MAGIC_SKILLS
from tui.desk import Desk
from tui.i18n import _
from tui.keymap import Keymap
from tui.screens import panels, sheet
from tui.screens.keyed import KeyedScreen
from tui.screens.roster import Roster, Row
from tui.text import DANGER, KEY, QUIET, STRONG, TITLE, Line, fit, line, rule, spread, window, wrap
from tui.view import Hint, moved

WIDE = 116  # from here on, the selected sheet stands beside the roster
SHEET_CELLS = 32
LEAST_PANEL_ROWS = 4


class Layout:
    """What depends only on the encounter and the terminal's size, kept while the cursor moves."""

    def __init__(self, encounter: Encounter, cells: int, rows: int, folded: bool | None) -> None:
        self.key = cells, rows, folded
        self.encounter, self.wide = encounter, cells >= WIDE
        self.cells = cells - SHEET_CELLS - 2 if self.wide else cells
        self.roster = Roster(encounter, max(10, self.cells - 64))
        self.magic = panels.magic_lines(encounter, self.cells)
        self.next = up_next(encounter)

        room = rows - 2
        magic = min(len(self.magic), 6) + bool(self.magic)
        wanted = {None: room - magic - (2 if self.wide else 4), True: 0, False: MOST_COMBATANTS}
        self.rows = self.roster.rows(wanted[folded], fold_dead=folded is not False)
        self.folded = folded or any(len(row) > 1 and not row[0].dead for row in self.rows)
        # The roster comes first, then a line of log, the magic, the selected row, and more log.
        least = LEAST_PANEL_ROWS if room > 3 * LEAST_PANEL_ROWS else 0
        self.roster_rows = min(len(self.rows), max(0, room - least))
        spare = room - self.roster_rows
        self.magic_rows = min(len(self.magic) + 1, spare - 2) if self.magic and spare >= 4 else 0
        spare -= self.magic_rows
        self.glance_rows = 0 if self.wide or spare < 4 else 3 if spare >= 8 else 2
        self.log_rows = spare - self.glance_rows

    def index(self, id: str | None) -> int | None:
        return next((i for i, row in enumerate(self.rows) if any(c.id == id for c in row)), None)

    def in_view(self, selected: str) -> list[int]:
        """A window around the cursor, into which the current and next turns are pinned."""
        at = self.index(selected) or 0
        turns = {self.index(self.encounter.turn), self.index(self.next.id if self.next else None)}
        pinned = {index for index in turns if index is not None} if self.encounter.round else set()
        for room in range(self.roster_rows, 0, -1):
            shown = sorted({*window(len(self.rows), at, room), *pinned})
            if len(shown) <= self.roster_rows:
                return shown
        return [at][: self.roster_rows]


class Board(KeyedScreen):
    rule = "initiative"

    def __init__(self, desk: Desk, keymap: Keymap) -> None:
        super().__init__(desk, keymap)
        self._size = 80, 23
        self._layout: Layout | None = None

    @property
    def layout(self) -> Layout:
        key, kept = (*self._size, self.desk.folded), self._layout
        if not (kept and kept.encounter is self.desk.state and kept.key == key):
            kept = self._layout = Layout(self.desk.state, *key)
        return kept

    def navigate(self, key: str) -> None:
        desk, layout = self.desk, self.layout
        if key == "ctrl+p":  # where other Textual apps have it
            self.keymap.by_id["palette"].start(desk)
        if desk.selected is None:
            return
        at = layout.index(desk.selected.id) or 0
        row: Row = layout.rows[at]
        if key == "escape":
            desk.cursor = None
        elif key in ("left", "right"):
            desk.cursor = row[
                (row.index(desk.selected) + (1 if key == "right" else -1)) % len(row)
            ].id
        elif (to := moved(key, at, len(layout.rows))) is not None:
            row = layout.rows[to]
            desk.cursor = (desk.holder if desk.holder in row and desk.holder else row[0]).id

    def hints(self) -> list[Hint]:
        """There is no room for all, so a magician's turn puts magic before weapons."""
        holder = self.desk.holder
        magician = holder and any(map(holder.sheet.trained, MAGIC_SKILLS))
        first = (
            "next",
            "undo",
            *(("cast", "dispel", "defend", "spirits_menu") if magician else ()),
        )
        return self.keymap.hints(self.desk, first if holder else ("add", "next", "undo"))

    def navigation(self) -> list[Hint]:
        return [
            ("↑↓", _("Select a row")),
            ("←→", _("Select within a folded row")),
            (_("esc"), _("Select whoever has the turn")),
        ]

    def _welcome(self) -> list[Line]:
        lines = [(), line("  ", (_("Nobody is here yet."), STRONG)), ()]
        for id in ("add", "improvise", "new_sheet", "import", "bring"):
            action = self.keymap.by_id[id]
            lines.append(line("  ", (f"{action.shown_keys():>4}", KEY), "  ", _(action.label)))
        start = _("Then {key} starts the fight.").format(key=self.keymap.by_id["next"].shown_keys())
        return [*lines, (), line("  ", start)]

    def _roster(self, selected: Combatant) -> list[Line]:
        layout = self.layout
        shown, heading = layout.in_view(selected.id), layout.roster.heading()
        if unseen := len(layout.rows) - len(shown):
            heading = spread(
                heading, line((_("↑↓ {count} more").format(count=unseen), STRONG)), layout.cells
            )
        return [
            heading,
            *(layout.roster.draw(layout.rows[i], selected.id, layout.cells) for i in shown),
        ]

    def draw(self, cells: int, rows: int) -> list[Line]:
        self._size = cells, rows
        desk, state, selected = self.desk, self.desk.state, self.desk.selected
        saved = (_("NOT SAVED"), DANGER) if desk.unsaved else (_("saved"), QUIET)
        header = spread(
            line(" ", (state.name, TITLE)), panels.clock_line(state) + line("  ", saved, " "), cells
        )
        if selected is None:
            return [header, *self._welcome()][:rows]

        layout = self.layout
        lines = self._roster(selected)
        if layout.magic_rows:
            cut = len(layout.magic) - layout.magic_rows + 1
            title = _("Magic") + (
                f" (+{cut}, {self.keymap.by_id['overview'].shown_keys()})" if cut else ""
            )
            lines += [rule(line((title, STRONG)), layout.cells), *layout.magic][: layout.magic_rows]
        if layout.glance_rows:
            glance = [rule(sheet.title(selected), cells), *sheet.glance(state, selected, cells), ()]
            lines += glance[: layout.glance_rows]
        if layout.log_rows > 1 and (
            told := panels.log_lines(desk.history, layout.cells, layout.log_rows - 1)
        ):
            lines.append(rule(line((_("Log"), STRONG)), layout.cells))
            lines += told
        if layout.wide:
            page = [
                *wrap(sheet.title(selected), SHEET_CELLS - 1, 2),
                *sheet.page(state, selected, SHEET_CELLS - 1, explained=False),
            ]
            lines, page = lines + [()] * rows, page + [()] * rows
            lines = [
                fit(lines[y], layout.cells) + line(("│ ", QUIET)) + page[y] for y in range(rows)
            ]
        return [header, *lines][:rows]
