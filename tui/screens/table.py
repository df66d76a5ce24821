"""The whole encounter as plain rows, for `sr54 show`."""

from core.encounter import Encounter
from core.limits import LONGEST_NAME
from tui.screens import panels
from tui.screens.roster import Roster
from tui.text import Line, joined, line

CELLS = 100
NO_LIMIT = 10_000


def table(encounter: Encounter) -> list[Line]:
    roster = Roster(encounter, 2 * LONGEST_NAME)
    rows = [roster.draw((c,), None, NO_LIMIT) for c in roster.cast]
    header = joined((line(encounter.name), panels.clock_line(encounter)))
    magic = [line(" ", row) for row in panels.magic_lines(encounter, CELLS)]
    return [header, roster.heading(), *rows, *magic]
