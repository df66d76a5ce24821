"""Reminders, shown as lines in the initiative order."""

from collections.abc import Sequence

from core.mechanics.fight.initiative import initiative
from core.model.encounter import Encounter, Reminder
from sr54.words import status
from sr54.words.lines import CAUTION, QUIET, Line, line
from tui.kit.text import fit
from tui.parts.roster import Roster, RosterRow


def interleave_reminders(
    rows: Sequence[RosterRow], reminders: Sequence[Reminder], roster: Roster
) -> list[RosterRow | Reminder]:
    """Return the rows with each reminder before the first row at whose turn it is announced."""

    def comes_first(reminder: Reminder, row: RosterRow) -> bool:
        if 0 < roster.encounter.round == row[0].first_round:
            return False  # Edge has lifted this row above its initiative
        out = row[0].reserve or roster.is_fallen(row)
        return out or reminder.score is None or reminder.score >= initiative(row[0])

    waiting = sorted(
        reminders, key=lambda one: (one.score is not None, -(one.score or 0), one.round)
    )
    lines: list[RosterRow | Reminder] = []
    for row in rows:
        while waiting and comes_first(waiting[0], row):
            lines.append(waiting.pop(0))
        lines.append(row)
    return [*lines, *waiting]


def reminder_line(reminder: Reminder, encounter: Encounter, cells: int) -> Line:
    """Return a reminder's row in the order: its initiative if any, when it is due, and its text."""
    score = "" if reminder.score is None else str(reminder.score)
    soon = reminder.round <= encounter.round
    when = f"{status.reminder_due(encounter, reminder)} · ", CAUTION if soon else QUIET
    return fit(
        line((f"{score:>5} ", QUIET), ("! ", CAUTION), when, (reminder.text, CAUTION)), cells
    )
