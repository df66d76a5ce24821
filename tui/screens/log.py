"""The log screen, where the GM searches the steps, reads their rolls and amends them."""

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
from tui.kit.panes import Pane, Stack, VerticalStack
from tui.kit.text import clickable, fit, spread, tinted, wrap
from tui.kit.view import Hint, View, index_after_key, key_name
from tui.parts.log_search import LogSearch
from tui.parts.results import logged_lines, logged_rolls
from tui.parts.sides import sides_of

_ENTRY_ACTIONS = {
    "enter": log_menu.amend,
    "delete": log_menu.strike,
    "insert": log_menu.insert,
    "tab": log_menu.menu,
}
MARGIN = 12
WITH_TIME = 100  # from this width on, the margin has the time as well
ALL_ROWS = 10_000


class Log(View):
    """The screen that lists the fight's steps, filtered by what is typed, to read or amend them."""

    screen = "log"
    rule = "amending"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.search = desk, LineEditor()
        self._from_end = 0  # the cursor, counted from the last match
        self._lines_above = self._lines_below = 0  # hidden lines of an entry too tall to fit
        self._log_search = LogSearch(desk.history.log)

    @property
    def query(self) -> str:
        return self.search.text

    @property
    def editing(self) -> bool:
        return True

    def _matches(self) -> Sequence[int]:
        """Return the log indexes of the entries that match the search."""
        if self._log_search.log is not self.desk.history.log:
            self._log_search = LogSearch(self.desk.history.log)
        self._log_search.look_for(self.query)
        return self._log_search.matches

    def _cursor(self) -> int:
        """Return the cursor, as an index into the matches."""
        return max(0, len(self._matches()) - 1 - self._from_end)

    def _go_to(self, at: int) -> None:
        """Put the cursor on match number `at`, or on the nearest one if that is out of range."""
        last = max(0, len(self._matches()) - 1)
        self._from_end, self._lines_above = last - max(0, min(at, last)), 0

    def _acts_on_entry(self, key: str) -> bool:
        """Return whether the key acts on an entry. Delete does not if it can erase search text."""
        erases = key == "delete" and self.search.at < len(self.query)
        return key in _ENTRY_ACTIONS and not erases

    def key(self, key: str) -> None:
        """Close the log, act on the selected entry, move the cursor, or else edit the search.

        Up and down first scroll an entry too tall to fit. Home and end go to the search if it
        has text. A changed search selects its last match.
        """
        matches, typed = self._matches(), self.query
        to = index_after_key(key, self._cursor(), len(matches))
        if key == "escape":
            self.desk.pop()
        elif matches and self._acts_on_entry(key):
            _ENTRY_ACTIONS[key](self.desk, matches[self._cursor()] + 1)
        elif (key == "down" and self._lines_below) or (key == "up" and self._lines_above):
            self._lines_above += 1 if key == "down" else -1
        elif to is not None and not (typed and key in ("home", "end")):
            self._go_to(to)
        elif self.search.key(key) and self.query != typed:
            self._from_end = self._lines_above = 0

    def paste(self, text: str) -> None:
        """Add the text, cut to the longest note, to the search, and select the last match."""
        self.search.insert(text[:LONGEST_NOTE])
        self._from_end = self._lines_above = 0

    def click(self, kind: str, which: str) -> None:
        """Put the cursor on the clicked step."""
        if kind == "step" and int(which) in self._matches():
            self._go_to(self._matches().index(int(which)))

    def wheel(self, step: int) -> None:
        """Move as the up or down key does, but stop at either end of the log."""
        if 0 <= self._cursor() + step < len(self._matches()) or (
            self._lines_below if step > 0 else self._lines_above
        ):
            self.key("down" if step > 0 else "up")

    def hints(self) -> list[Hint]:
        return [
            (key_name("enter"), _("amend")),
            (key_name("delete"), _("remove")),
            ("tab", _("more")),
            ("a-z", _("search")),
            (key_name("escape"), _("back")),
            ("↑↓", _("choose")),
        ]

    def more_hints(self) -> list[Hint]:
        return [(key_name("insert"), _("Put a step before it")), *editing_hints()]

    def _entry(self, index: int, here: bool, cells: int) -> list[Line]:
        """Return one entry's lines. The one under the cursor (`here`) also shows its rolls."""
        raw = bytes(self.desk.history.log[index])
        entry, sides = read_entry(raw), sides_of(self.desk.state.combatants.values())
        stamp = f"{index + 1:>5} {f'R{entry.round}' if entry.round else '':<4}"
        if cells >= WITH_TIME:
            stamp += f" {time_of_day(entry.clock, seconds=True)}"
        margin = max(MARGIN, len(stamp) + 2)
        room = max(10, cells - margin)
        body = logged_lines(raw, sides, room, ALL_ROWS, turns=True)
        body = body + (logged_rolls(raw, room) if here else [])
        for mark in sentences.marks_shown(entry):
            body += wrap(line("  ", (sentences.amendment_sentence(mark), CAUTION)), room, 4)
        head = fit(line("›" if here else " ", (stamp, CURSOR if here else QUIET)), margin)
        rows = [fit((line(" " * margin) if i else head) + row, cells) for i, row in enumerate(body)]
        return [clickable(tinted(r, SELECTED_ROW) if here else r, f"step:{index}") for r in rows]

    def _lines(self, cells: int, room: int) -> list[Line]:
        """Return the lines of the entries around the cursor. A long log is never drawn whole."""
        matches, at = self._matches(), self._cursor()
        self._lines_below = 0
        if not matches:
            nothing = _("nothing matches") if self.query else _("Nothing has happened yet.")
            return [line((nothing, QUIET))]
        chosen = self._entry(matches[at], True, cells)[self._lines_above :]
        self._lines_below = max(0, len(chosen) - room)
        before: list[Line] = []
        after: list[Line] = []
        spare = max(0, room - len(chosen))
        for index in reversed(matches[max(0, at - room) : at]):
            if len(before) < spare:
                before[:0] = self._entry(index, False, cells)
        for index in matches[at + 1 : at + room]:
            if len(after) < spare:
                after += self._entry(index, False, cells)
        above = 0 if self._lines_above else min(len(before), max(spare // 2, spare - len(after)))
        return [*before[len(before) - above :], *chosen, *after][:room]

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the header, with the search and the cursor's position, and the entries."""
        lines, matches = self._lines(cells - 2, max(1, rows - 1 - self.covered)), self._matches()
        search = line("  ", (_("Search"), QUIET), " ", self.search.show(cells // 2))
        count = f"{self._cursor() + 1 if matches else 0}/{len(matches)}"
        header = spread(line((_("Log"), TITLE), search), line((count, QUIET)), cells - 2)
        return VerticalStack(
            [Pane("header", [header], cells, 1), Pane("steps", lines, cells, rows - 1)]
        )
