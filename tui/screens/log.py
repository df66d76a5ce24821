"""The whole log: searched as you type, with every roll, and undo back to a line."""

from functools import lru_cache

from core.limits import LONGEST_NOTE
from saves.history import History, Undo, read_entry
from tui.desk import Desk
from tui.editing import LineEditor, editing_hints
from tui.i18n import _, language, ngettext
from tui.modals.form import ask
from tui.panes import Down, Pane, Stack
from tui.screens.results import logged_lines, roll_lines
from tui.screens.sides import sides_of
from tui.styles import SELECTED_ROW
from tui.text import CURSOR, QUIET, TITLE, Line, clickable, fit, folded, line, plain, spread, tinted
from tui.view import Hint, PanedView, key_name, moved
from tui.words import sentences
from tui.words.results import result_words
from tui.words.terms import time_of_day

MARGIN = 14
ALL_ROWS = 10_000


@lru_cache(maxsize=20_000)
def _searchable(raw: bytes, _language: str) -> str:
    """Its words as this screen shows them, and as a recap does."""
    events = read_entry(raw).events
    return folded(f"{plain(sentences.story(events))} {result_words(events)}")


class Log(PanedView):
    screen = "log"
    rule = "undo"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.search = desk, LineEditor()
        self._back = 0  # the cursor, counted from the last match
        self._within = self._cut = 0  # of an entry taller than the screen: lines above, and below
        self._found: tuple[History, str, list[int]] | None = None

    @property
    def query(self) -> str:
        return self.search.text

    @property
    def editing(self) -> bool:
        return True

    def _matches(self) -> list[int]:
        history, query = self.desk.history, self.query
        if self._found is None or self._found[0] is not history or self._found[1] != query:
            words = folded(query).removeprefix("/").split()
            matches = [
                index
                for index, raw in enumerate(history.log)
                if all(word in _searchable(bytes(raw), language()) for word in words)
            ]
            self._found = history, query, matches
        return self._found[2]

    def _at(self) -> int:
        return max(0, len(self._matches()) - 1 - self._back)

    def _go_to(self, at: int) -> None:
        last = max(0, len(self._matches()) - 1)
        self._back, self._within = last - max(0, min(at, last)), 0

    def key(self, key: str) -> None:
        matches, typed = self._matches(), self.query
        to = moved(key, self._at(), len(matches))
        if key == "escape":
            self.desk.pop()
        elif key == "enter" and matches:
            self._undo_to(matches[self._at()])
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

    def _undo_to(self, index: int) -> None:
        desk, history = self.desk, self.desk.history
        steps = len(history.log) - index
        if steps > history.undoable:
            desk.say(_("That line is too far back to undo."))
            return
        question = ngettext(
            "This undoes {count} step, which redo can bring back.",
            "This undoes {count} steps, which redo can bring back.",
            steps,
        ).format(count=steps)

        def moved_on() -> str | None:
            return (
                None if desk.history is history else _("The log has changed: pick the line again.")
            )

        ask(
            desk,
            _("Undo back to before this line"),
            [],
            lambda: Undo(steps=steps),
            "undo",
            info=lambda: [question],
            check=moved_on,
            done=lambda: desk.say(_("Steps undone: {count}.").format(count=steps)),
        )

    def hints(self) -> list[Hint]:
        return [
            ("a-z", _("search")),
            ("↑↓", _("choose")),
            (key_name("enter"), _("undo back to here")),
            (key_name("escape"), _("back")),
        ]

    def more_hints(self) -> list[Hint]:
        return editing_hints()

    def _entry(self, index: int, here: bool, cells: int) -> list[Line]:
        """Under the cursor, with all of its arithmetic and its rolls."""
        raw, room = bytes(self.desk.history.log[index]), max(10, cells - MARGIN)
        entry, sides = read_entry(raw), sides_of(self.desk.state.combatants.values())
        told = logged_lines(raw, sides, room, ALL_ROWS, turns=True)
        stamp = f"{time_of_day(entry.clock, seconds=True)} {entry.round or '':>3}"
        head = fit(line("›" if here else " ", (stamp, CURSOR if here else QUIET)), MARGIN)
        rows = [
            fit((line(" " * MARGIN) if i else head) + row, cells)
            for i, row in enumerate(told + roll_lines(entry, room) if here else told)
        ]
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
        for index in reversed(matches[max(0, at - room) : at]):
            if len(before) < room:
                before[:0] = self._entry(index, False, cells)
        for index in matches[at + 1 : at + room]:
            if len(after) < room:
                after += self._entry(index, False, cells)
        spare = max(0, room - len(chosen))
        above = 0 if self._within else min(len(before), max(spare // 2, spare - len(after)))
        return [*before[len(before) - above :], *chosen, *after][:room]

    def panes(self, cells: int, rows: int) -> Stack:
        lines, matches = self._lines(cells - 2, rows - 1), self._matches()
        search = line("  ", (_("Search"), QUIET), " ", self.search.show(cells // 2))
        count = f"{self._at() + 1 if matches else 0}/{len(matches)}"
        header = spread(line((_("Log"), TITLE), search), line((count, QUIET)), cells - 2)
        return Down([Pane("header", [header], cells, 1), Pane("steps", lines, cells, rows - 1)])
