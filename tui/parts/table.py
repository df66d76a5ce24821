"""The whole encounter as plain rows, for `sr54 show`."""

from core.model.encounter import Encounter
from core.model.limits import LONGEST_NAME
from sr54.words.lines import Line, joined, line
from tui.parts import panels
from tui.parts.roster import Roster

CELLS = 100
NO_LIMIT = 10_000


def encounter_table_lines(encounter: Encounter) -> list[Line]:
    """Return the encounter's header, roster and magic in play as lines."""
    roster = Roster(encounter, 2 * LONGEST_NAME)
    rows = [roster.draw((c,), None, NO_LIMIT) for c in roster.people]
    header = joined((line(encounter.name), panels.clock_line(encounter)))
    magic = [line(" ", row) for row in panels.magic_lines(encounter, CELLS)]
    return [header, roster.heading(), *rows, *magic]
