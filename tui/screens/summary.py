"""The page that a fight ends on, where karma is awarded."""

from collections.abc import Collection

from core.karma import Award
from core.players import players_sides
from saves.history import History
from tui.desk import Desk
from tui.i18n import _
from tui.modals import choices
from tui.modals.fields import Number
from tui.modals.form import ask, same
from tui.modals.pickers import PickMany
from tui.modals.several import ticked
from tui.screens.pager import Pager
from tui.text import STRONG, Line, line, wrap
from tui.view import Hint
from tui.words.summary import sections
from tui.words.terms import word

__all__ = ["award", "show", "summary_lines"]


def summary_lines(history: History, sides: Collection[str] | None, cells: int) -> list[Line]:
    lines: list[Line] = []
    for title, texts in sections(history, sides).items():
        lines.append(line((title, STRONG)))
        lines += [line("  ") + row for text in texts for row in wrap(line(text), cells - 2, 2)]
    return lines


def award(desk: Desk) -> None:
    ours, on_the_page = players_sides(desk.state), isinstance(desk.views[-1], _Summary)
    party = choices.everyone(desk, lambda c: c.side in ours and not (c.spirit or c.dead))
    usual = ticked(desk) or tuple(c.id for c in party)
    who = PickMany(_("Who"), lambda: choices.people(desk) + choices.sides(desk), usual)
    karma = Number(word("field", "karma"), None, 1, stop=True)
    ask(
        desk, _("Award karma"), [who, karma], lambda: Award(targets=who.value, karma=karma.number),
        "aftermath", refill=same(targets=who, karma=karma),
        done=(lambda: show(desk)) if on_the_page else None,
    )  # fmt: skip


class _Summary(Pager):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("The fight on one page"), self._lines)
        self._kept: tuple[History, int, list[Line]] | None = None

    def _lines(self, cells: int) -> list[Line]:
        history = self.desk.history
        if not (self._kept and self._kept[0] is history and self._kept[1] == cells):
            self._kept = history, cells, summary_lines(history, None, cells)
        return self._kept[2]

    def key(self, key: str) -> None:
        if key == "k" and self.desk.state.combatants:
            award(self.desk)
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        return [("k", _("award karma")), *super().hints()]


def show(desk: Desk) -> None:
    desk.push(_Summary(desk))
