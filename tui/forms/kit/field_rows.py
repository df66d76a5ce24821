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
    """Return a field's label fitted to `cells`: marked if focused, or else dim unless a stop."""
    label = fit(line((field.label, STRONG if focused else PLAIN if field.stop else QUIET)), cells)
    return line("›" if focused else " ", label, " ")


def field_rows(
    fields: Sequence[Field[Any]], focused: Field[Any] | None, cells: int
) -> tuple[list[Line], int]:
    """Lay out the fields as lines, and return them with the index of the focused line.

    A run of more than three narrow fields is packed into columns.
    """
    runs = [(narrow, list(run)) for narrow, run in groupby(fields, lambda field: field.narrow)]
    runs = [(narrow and len(run) > 3, run) for narrow, run in runs]
    unpacked_widths = [cell_len(field.label) for packed, run in runs if not packed for field in run]
    rows: list[Line] = []
    focused_row = 0

    def draw_field(field: Field[Any], labels: int, room: int) -> Line:
        here = field is focused
        row = _label(field, here, labels) + field.show(here, room - labels - 2)
        return clickable(row, f"field:{fields.index(field)}")

    for packed, run in runs:
        labels = min(
            max(cell_len(f.label) for f in run) if packed else max(unpacked_widths), cells // 2
        )
        columns = max(1, cells // (labels + NARROW_VALUE + 1)) if packed else 1
        height = -(-len(run) // columns)
        for start in range(height):
            group = run[start::height]  # down each column, in the order of the Down key
            if focused in group:
                focused_row = len(rows)
            if packed or focused in group:
                room = cells // columns
                rows.append(line(*(fit(draw_field(field, labels, room), room) for field in group)))
            else:
                rows += wrap(draw_field(group[0], labels, cells), cells, labels + 4)[:MOST_WRAPPED]
    return rows, focused_row
