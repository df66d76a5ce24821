"""One rehearsed fight, to be read as a log."""

from collections.abc import Iterator
from itertools import islice

from core.model.monitors import is_standing
from core.play.journal import Entry, gauges_of
from core.play.outcomes import Outcome
from core.rehearsal.fights import Fights
from sr54.words.i18n import _
from sr54.words.lines import QUIET, STRONG, TITLE, Line, line
from sr54.words.rehearsal import idleness_sentence, motive_sentence, side_name
from tui.desk import Desk
from tui.kit.text import wrap
from tui.kit.view import Hint
from tui.parts.results import entry_lines, roll_lines
from tui.parts.sides import sides_of
from tui.screens.pager import Pager

_LINES_AHEAD = 300  # played before they are in view, since a large fight is too long for one key
_ALL_ROWS = 10_000


def _round_heading(number: int) -> Line:
    return line((_("Round {round}").format(round=number), TITLE))


def _step_lines(outcome: Outcome, sides: tuple[str, ...], cells: int) -> list[Line]:
    """Return the lines for a step's events and rolls, leaving out changes of turn and round."""
    events = tuple(said for said in outcome.events if said.kind not in ("turn", "round"))
    after = outcome.encounter
    entry = Entry(after.round, after.clock, events, outcome.rolls, gauges_of(outcome))
    return entry_lines(entry, sides, cells, _ALL_ROWS) + roll_lines(entry, cells)


def sample_lines(fights: Fights, number: int, cells: int) -> Iterator[Line]:
    """Play rehearsal fight `number`, and yield its log with the reasons for each move."""
    last, sides = fights.start, sides_of(fights.start.combatants.values())
    shown = 0
    for outcome, reasons in fights.told(number):
        lines = [
            row
            for why in reasons
            for row in wrap(line((motive_sentence(last, why), QUIET)), cells, 2)
        ]
        lines += _step_lines(outcome, sides, cells)
        holder = last.combatants[last.turn or ""]
        passes = any(said.kind == "turn" for said in outcome.events) and not outcome.rolls
        if passes and holder.action_round < last.round and is_standing(holder):
            lines[:0] = wrap(
                line((idleness_sentence(holder, *fights.why_idle(last)), QUIET)), cells
            )
        if lines and shown != last.round:
            shown = last.round
            yield _round_heading(shown)
        yield from lines
        last = outcome.encounter
    won = " + ".join(map(side_name, fights.winners(last)))
    ending = _("Win: {side}").format(side=won) if won else _("Undecided")
    yield line((ending, STRONG))


class SampleFightPage(Pager):
    """A page that shows the log of one rehearsed fight at a time."""

    rule = "rehearsing"

    def __init__(self, desk: Desk, fights: Fights, well: Fights | None = None) -> None:
        """Show the first of the fights played `well` if given, or else the first of `fights`."""
        super().__init__(desk, "", self._lines)
        self._careless, self._well, self._fights = fights, well, well or fights
        self._start_fight(0, 78)

    def _start_fight(self, number: int, cells: int) -> None:
        """Set the title and start over with fight `number`, which is played as it is read."""
        manner = _("playing well") if self._fights is self._well else _("careless")
        self.title = f"{_('Sample fight {number}').format(number=number + 1)} · {manner}"
        self._number, self._cells, self._lines_so_far = number, cells, list[Line]()
        self._rest = sample_lines(self._fights, number, cells)

    def _lines(self, cells: int) -> list[Line]:
        """Play a little past the scroll position, and return the log so far.

        A new width plays the fight again from its start.
        """
        if cells != self._cells:
            self._start_fight(self._number, cells)
            self._scroll.top = min(self._scroll.top, _LINES_AHEAD)
        missing = self._scroll.top + _LINES_AHEAD - len(self._lines_so_far)
        self._lines_so_far += islice(self._rest, max(0, missing))
        return self._lines_so_far

    def key(self, key: str) -> None:
        """Show the next fight on n, switch the players' tactics on w, or else act as a pager."""
        if key == "n":
            self._start_fight(self._number + 1, self._cells)
            self._scroll.top = 0
        elif key == "w" and self._well:
            self._fights = self._careless if self._fights is self._well else self._well
            self._start_fight(self._number, self._cells)
            self._scroll.top = 0
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        """Return the pager's keys, after those for another fight and any other tactics."""
        other = _("careless") if self._fights is self._well else _("playing well")
        return [("n", _("another fight")), *[("w", other)] * bool(self._well), *super().hints()]
