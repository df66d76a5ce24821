"""The page that a fight ends on, where karma is awarded."""

from collections.abc import Collection

from core.fight.tally import Tally
from core.people.karma import Award
from core.secrecy.players import players_sides
from saves.files import glancing
from saves.files.pauses import Pausing
from saves.timeline.history import History
from saves.timeline.stages import last_fight
from sr54.words.i18n import _
from sr54.words.lines import QUIET, STRONG, Line, line
from sr54.words.summary import sections
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.fields import Number
from tui.forms.kit.form import ask, same
from tui.forms.kit.pickers import PickMany
from tui.forms.kit.several import ticked
from tui.kit.reading import Reading
from tui.kit.text import wrap
from tui.kit.view import Hint
from tui.screens.pager import Pager

__all__ = ["award", "show", "summary_lines"]


def summary_lines(
    history: History, sides: Collection[str] | None, cells: int, tally: Tally | None = None
) -> list[Line]:
    lines: list[Line] = []
    for title, texts in sections(history, sides, tally).items():
        lines.append(line((title, STRONG)))
        lines += [line("  ") + row for text in texts for row in wrap(line(text), cells - 2, 2)]
    return lines


def award(desk: Desk) -> None:
    ours, on_the_page = players_sides(desk.state), isinstance(desk.views[-1], _Summary)
    party = choices.everyone(desk, lambda c: c.side in ours and not (c.spirit or c.dead))
    usual = ticked(desk) or tuple(c.id for c in party)
    who = PickMany(_("Who"), lambda: choices.people(desk) + choices.sides(desk), usual)
    karma = Number(word("field", "karma"), None, 1, stop=True)

    def command() -> Award:
        return Award(targets=who.value, karma=karma.number)

    refill = same(targets=who, karma=karma)
    done = (lambda: show(desk)) if on_the_page else None
    ask(desk, _("Award karma"), [who, karma], command, "aftermath", refill=refill, done=done)


class _Summary(Pager):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("The fight on one page"), self._lines)
        self._count()

    def _count(self) -> None:
        self._history, self._tally = self.desk.history, Tally()
        self._counting, self._counted = self._slices(), False
        self._kept: dict[int, list[Line]] = {}
        self.poll()

    def _slices(self) -> Pausing[None]:
        long = sum(map(len, self._history.log)) > glancing.LONG_BYTES
        if long:
            yield  # the key that ends a fight writes the whole save,
            yield  # and the next poll its good copy
        fight = last_fight(self._history)
        if long:
            yield
        reading = Reading(fight, self._tally.add)
        while not reading.finished:
            yield
            reading.go_on()
        self._counted = True

    def poll(self) -> bool:
        if self._counted:
            return False
        next(self._counting, None)
        return True

    def _lines(self, cells: int) -> list[Line]:
        if self._history is not self.desk.history:
            self._count()
        if not self._counted:
            return [line((_("Reading the log…"), QUIET))]
        if cells not in self._kept:
            self._kept = {cells: summary_lines(self._history, None, cells, self._tally)}
        return self._kept[cells]

    def key(self, key: str) -> None:
        if key == "k" and self.desk.state.combatants:
            award(self.desk)
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        return [("k", _("award karma")), *super().hints()]


def show(desk: Desk) -> None:
    desk.push(_Summary(desk))
