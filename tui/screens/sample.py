"""One rehearsed fight, to be read as a log."""

from collections.abc import Iterator
from itertools import islice

from core.engine.journal import entry_of
from core.engine.play import Outcome
from core.model.monitors import conscious
from core.rehearsal.fights import Fights, standing
from sr54.words.i18n import _
from sr54.words.lines import QUIET, STRONG, TITLE, Line, line
from sr54.words.rehearsal import idle, side_name
from tui.desk import Desk
from tui.kit.text import wrap
from tui.kit.view import Hint
from tui.parts.results import entry_lines, roll_lines
from tui.parts.sides import sides_of
from tui.screens.pager import Pager

__all__ = ["Sample", "sample_lines"]

_LINES_AHEAD = 300  # played before they are in view, since a large fight is too long for one key
_ALL_ROWS = 10_000


def _round(number: int) -> Line:
    return line((_("Round {round}").format(round=number), TITLE))


def _step_lines(outcome: Outcome, sides: tuple[str, ...], cells: int) -> list[Line]:
    events = tuple(said for said in outcome.events if said.kind not in ("turn", "round"))
    entry = entry_of(Outcome(outcome.encounter, events, rolls=outcome.rolls))
    return entry_lines(entry, sides, cells, _ALL_ROWS) + roll_lines(entry, cells)


def sample_lines(fights: Fights, number: int, cells: int) -> Iterator[Line]:
    last, sides = fights.start, sides_of(fights.start.combatants.values())
    shown = 0
    for outcome in fights.steps(number):
        lines = _step_lines(outcome, sides, cells)
        holder = last.combatants[last.turn or ""]
        passes = any(said.kind == "turn" for said in outcome.events) and not outcome.rolls
        if passes and holder.action_round < last.round and conscious(holder):
            lines[:0] = wrap(line((idle(holder, *fights.why_idle(last)), QUIET)), cells)
        if lines and shown != last.round:
            shown = last.round
            yield _round(shown)
        yield from lines
        last = outcome.encounter
    left = list(standing(last))
    ending = _("Win: {side}").format(side=side_name(left[0])) if len(left) == 1 else _("Undecided")
    yield line((ending, STRONG))


class Sample(Pager):
    rule = "rehearsing"

    def __init__(self, desk: Desk, fights: Fights) -> None:
        super().__init__(desk, "", self._lines)
        self._fights = fights
        self._play(0, 78)

    def _play(self, number: int, cells: int) -> None:
        self.title = _("Sample fight {number}").format(number=number + 1)
        self._number, self._cells, self._told = number, cells, list[Line]()
        self._rest = sample_lines(self._fights, number, cells)

    def _lines(self, cells: int) -> list[Line]:
        if cells != self._cells:
            self._play(self._number, cells)
            self._scroll.top = min(self._scroll.top, _LINES_AHEAD)
        missing = self._scroll.top + _LINES_AHEAD - len(self._told)
        self._told += islice(self._rest, max(0, missing))
        return self._told

    def key(self, key: str) -> None:
        if key == "n":
            self._play(self._number + 1, self._cells)
            self._scroll.top = 0
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        return [("n", _("another fight")), *super().hints()]
