"""The whole log: searched as you type, with every roll, and undo back to a line."""

from functools import lru_cache

from core.limits import LONGEST_NOTE
from saves.history import Undo, read_entry
from tui.desk import Desk
from tui.editing import LineEditor, editing_hints
from tui.i18n import _, language, ngettext
from tui.modals.form import ask
from tui.text import CURSOR, QUIET, TITLE, Line, fit, folded, line, plain, spread, wrap
from tui.view import Hint, View, moved
from tui.words import sentences
from tui.words.terms import time_of_day

MARGIN = 14


@lru_cache(maxsize=20_000)
def _searchable(raw: bytes, _language: str) -> str:
    return folded(plain(sentences.story(read_entry(raw).events)))


class Log(View):
    rule = "undo"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.search = desk, LineEditor()
        self._back = 0  # the cursor, counted from the last match

    @property
    def query(self) -> str:
        return self.search.text

    @property
    def editing(self) -> bool:
        return True

    def _matches(self) -> list[int]:
        log, words = self.desk.history.log, folded(self.query).removeprefix("/").split()
        return [
            index
            for index, raw in enumerate(log)
            if all(word in _searchable(bytes(raw), language()) for word in words)
        ]

    def key(self, key: str) -> None:
        matches = self._matches()
        at = max(0, len(matches) - 1 - self._back)
        typed, to = self.query, moved(key, at, len(matches))
        if key == "escape":
            self.desk.pop()
        elif key == "enter" and matches:
            self._undo_to(matches[at])
        elif to is not None and not (typed and key in ("home", "end")):
            self._back = max(0, len(matches) - 1 - to)
        elif self.search.key(key) and self.query != typed:
            self._back = 0

    def paste(self, text: str) -> None:
        self.search.insert(text[:LONGEST_NOTE])
        self._back = 0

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
            ("⏎", _("undo back to here")),
            (_("esc"), _("back")),
        ]

    def more_hints(self) -> list[Hint]:
        return editing_hints()

    def _entry(self, index: int, here: bool, cells: int) -> list[Line]:
        entry = read_entry(self.desk.history.log[index])
        room = max(10, cells - MARGIN - 1)
        rows = wrap(sentences.story(entry.events), room)
        for roll in entry.rolls if here else ():
            rows += wrap(line(("· ", QUIET), sentences.roll_line(roll)), room, 2)
        stamp = f"{time_of_day(entry.clock, seconds=True)} {entry.round or '':>3}"
        head = fit(line("›" if here else " ", (stamp, CURSOR if here else QUIET)), MARGIN)
        return [(head if not i else line(" " * MARGIN)) + row for i, row in enumerate(rows)]

    def draw(self, cells: int, rows: int) -> list[Line]:
        matches, room = self._matches(), rows - 1
        at = max(0, len(matches) - 1 - self._back)
        search = line("  ", (_("Search"), QUIET), " ", self.search.show(cells // 2))
        count = f"{at + 1 if matches else 0}/{len(matches)} "
        header = spread(line(" ", (_("Log"), TITLE), search), line((count, QUIET)), cells)
        if not matches:
            return [
                header,
                line(
                    "  ",
                    (_("nothing matches") if self.query else _("Nothing has happened yet."), QUIET),
                ),
            ]
        chosen = self._entry(matches[at], True, cells)[:room]
        before = [
            row for i in matches[max(0, at - room) : at] for row in self._entry(i, False, cells)
        ]
        after = [row for i in matches[at + 1 : at + room] for row in self._entry(i, False, cells)]
        above = min(len(before), max((room - len(chosen)) // 2, room - len(chosen) - len(after)))
        return [header, *before[len(before) - above :], *chosen, *after][:rows]
