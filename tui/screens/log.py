"""The whole log: searched as you type, with every roll, and each line open to amendment."""

from collections.abc import Sequence

from core.model.limits import LONGEST_NOTE
from saves.timeline.log_lines import read_entry
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, CURSOR, QUIET, SELECTED_ROW, TITLE, Line, line
from sr54.words.terms import time_of_day
from tui.desk import Desk
from tui.forms.past import log_menu
from tui.kit.editing import LineEditor, editing_hints
from tui.kit.panes import Down, Pane, Stack
from tui.kit.text import clickable, fit, spread, tinted, wrap
from tui.kit.view import Hint, View, key_name, moved
from tui.parts.log_search import LogSearch
from tui.parts.results import logged_lines, logged_rolls
from tui.parts.sides import sides_of

_ON_A_LINE = {
    "enter": log_menu.amend,
    "delete": log_menu.strike,
    "insert": log_menu.insert,
    "tab": log_menu.menu,
}
MARGIN = 12
WITH_TIME = 100  # from this width on, the margin has the time as well
ALL_ROWS = 10_000


class Log(View):
    screen = "log"
    rule = "amending"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.search = desk, LineEditor()
        self._back = 0  # the cursor, counted from the last match
        self._within = self._cut = 0  # of an entry taller than the screen: lines above, and below
        self._found = LogSearch(desk.history.log)

    @property
    def query(self) -> str:
        return self.search.text

    @property
    def editing(self) -> bool:
        return True

    def _matches(self) -> Sequence[int]:
        if self._found.log is not self.desk.history.log:
            self._found = LogSearch(self.desk.history.log)
        self._found.look_for(self.query)
        return self._found.matches

    def _at(self) -> int:
        return max(0, len(self._matches()) - 1 - self._back)

    def _go_to(self, at: int) -> None:
        last = max(0, len(self._matches()) - 1)
        self._back, self._within = last - max(0, min(at, last)), 0

    def _acts_on_a_line(self, key: str) -> bool:
        erases = key == "delete" and self.search.at < len(self.query)
        return key in _ON_A_LINE and not erases

    def key(self, key: str) -> None:
        matches, typed = self._matches(), self.query
        to = moved(key, self._at(), len(matches))
        if key == "escape":
            self.desk.pop()
        elif matches and self._acts_on_a_line(key):
            _ON_A_LINE[key](self.desk, matches[self._at()] + 1)
        elif (key == "down" and self._cut) or (key == "up" and self._within):
            self._within += 1 if key == "down" else -1
        elif to is not None and not (typed and key in ("home", "end")):
            self._go_to(to)
        elif self.search.key(key) and self.query != typed:
            self._back = self._within = 0

    def paste(self, text: str) -> None:
        self.search.insert(text[:LONGEST_NOTE])
        self._back = self._within = 0

    def click(self, kind: str, which: str) -> None:
        if kind == "step" and int(which) in self._matches():
            self._go_to(self._matches().index(int(which)))

    def wheel(self, step: int) -> None:
        if 0 <= self._at() + step < len(self._matches()) or (
            self._cut if step > 0 else self._within
        ):
            self.key("down" if step > 0 else "up")

    def hints(self) -> list[Hint]:
        return [
            (key_name("enter"), _("amend")),
            (key_name("delete"), _("strike")),
            ("tab", _("more")),
            ("a-z", _("search")),
            (key_name("escape"), _("back")),
            ("↑↓", _("choose")),
        ]

    def more_hints(self) -> list[Hint]:
        return [(key_name("insert"), _("Put a step before it")), *editing_hints()]

    def _entry(self, index: int, here: bool, cells: int) -> list[Line]:
        """Under the cursor, with all of its arithmetic and its rolls."""
        raw = bytes(self.desk.history.log[index])
        entry, sides = read_entry(raw), sides_of(self.desk.state.combatants.values())
        stamp = f"{index + 1:>5} {f'R{entry.round}' if entry.round else '':<4}"
        if cells >= WITH_TIME:
            stamp += f" {time_of_day(entry.clock, seconds=True)}"
        margin = max(MARGIN, len(stamp) + 2)
        room = max(10, cells - margin)
        told = logged_lines(raw, sides, room, ALL_ROWS, turns=True)
        told = told + (logged_rolls(raw, room) if here else [])
        for mark in sentences.marks_shown(entry):
            told += wrap(line("  ", (sentences.amended(mark), CAUTION)), room, 4)
        head = fit(line("›" if here else " ", (stamp, CURSOR if here else QUIET)), margin)
        rows = [fit((line(" " * margin) if i else head) + row, cells) for i, row in enumerate(told)]
        return [clickable(tinted(r, SELECTED_ROW) if here else r, f"step:{index}") for r in rows]

    def _lines(self, cells: int, room: int) -> list[Line]:
        """The entries around the cursor: a log of thousands is never drawn whole."""
        matches, at = self._matches(), self._at()
        self._cut = 0
        if not matches:
            nothing = _("nothing matches") if self.query else _("Nothing has happened yet.")
            return [line((nothing, QUIET))]
        chosen = self._entry(matches[at], True, cells)[self._within :]
        self._cut = max(0, len(chosen) - room)
        before: list[Line] = []
        after: list[Line] = []
        spare = max(0, room - len(chosen))
        for index in reversed(matches[max(0, at - room) : at]):
            if len(before) < spare:
                before[:0] = self._entry(index, False, cells)
        for index in matches[at + 1 : at + room]:
            if len(after) < spare:
                after += self._entry(index, False, cells)
        above = 0 if self._within else min(len(before), max(spare // 2, spare - len(after)))
        return [*before[len(before) - above :], *chosen, *after][:room]

    def panes(self, cells: int, rows: int) -> Stack:
        lines, matches = self._lines(cells - 2, max(1, rows - 1 - self.covered)), self._matches()
        search = line("  ", (_("Search"), QUIET), " ", self.search.show(cells // 2))
        count = f"{self._at() + 1 if matches else 0}/{len(matches)}"
        header = spread(line((_("Log"), TITLE), search), line((count, QUIET)), cells - 2)
        return Down([Pane("header", [header], cells, 1), Pane("steps", lines, cells, rows - 1)])
