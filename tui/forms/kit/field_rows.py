"""A form's fields, laid out in rows."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.cells import cell_len

from sr54.words.lines import PLAIN, QUIET, STRONG, Line, line
from tui.forms.kit.fields import Field
from tui.kit.text import clickable, fit, wrap

NARROW_VALUE = 9  # the cells that a number or a tick-box takes, with the gap after it
MOST_WRAPPED = 3


def _label(field: Field[Any], focused: bool, cells: int) -> Line:
    label = fit(line((field.label, STRONG if focused else PLAIN if field.stop else QUIET)), cells)
    return line("›" if focused else " ", label, " ")


def field_rows(
    fields: Sequence[Field[Any]], focused: Field[Any] | None, cells: int
) -> tuple[list[Line], int]:
    """A long run of narrow fields shares rows. Also returns the row in focus."""
    runs = [(narrow, list(run)) for narrow, run in groupby(fields, lambda field: field.narrow)]
    runs = [(narrow and len(run) > 3, run) for narrow, run in runs]
    lone = [cell_len(field.label) for packed, run in runs if not packed for field in run]
    rows: list[Line] = []
    at = 0

    def drawn(field: Field[Any], labels: int, room: int) -> Line:
        here = field is focused
        row = _label(field, here, labels) + field.show(here, room - labels - 2)
        return clickable(row, f"field:{fields.index(field)}")

    for packed, run in runs:
        labels = min(max(cell_len(f.label) for f in run) if packed else max(lone), cells // 2)
        columns = max(1, cells // (labels + NARROW_VALUE + 1)) if packed else 1
        height = -(-len(run) // columns)
        for start in range(height):
            group = run[start::height]  # down each column, the way the arrow goes
            if focused in group:
                at = len(rows)
            if packed or focused in group:
                room = cells // columns
                rows.append(line(*(fit(drawn(field, labels, room), room) for field in group)))
            else:
                rows += wrap(drawn(group[0], labels, cells), cells, labels + 4)[:MOST_WRAPPED]
    return rows, at
