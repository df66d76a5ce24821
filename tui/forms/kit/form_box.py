"""Laying out a form's box: its fields, an open list, and the preview under them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sr54.words.i18n import _
from sr54.words.lines import Line
from tui.forms.kit import preview
from tui.forms.kit.field_rows import field_rows
from tui.forms.kit.fields import Field
from tui.forms.kit.picker import Picker
from tui.kit.panes import Dialog, Pane, Scroll

LEAST_LIST_ROWS = 3


class FormContent(NamedTuple):
    """What a form shows. `preview` gives the lines under its fields, for so many cells and rows."""

    title: str
    fields: Sequence[Field[Any]]
    focused: Field[Any] | None
    open_list: Picker | None
    preview: Callable[[int, int], list[Line]]


class FormBox:
    """The layout of one form. It keeps its height and scroll, so typing does not move it."""

    def __init__(self, list_rows: int, *, has_a_result: bool) -> None:
        self._list_rows, self._has_a_result = list_rows, has_a_result
        self._height, self._had_list = 0, False
        self._fields_scroll, self.result = Scroll(), Pane("result", (), 0, 0)

    def lay_out(self, content: FormContent, cells: int, rows: int) -> Dialog:
        """Return the form's dialog, fitted to `cells` columns and `rows` rows."""
        inner, room = max(20, cells - 4), max(3, rows - 2)
        fields, focused_row = field_rows(content.fields, content.focused, inner)
        picker = content.open_list
        least_list = LEAST_LIST_ROWS if picker else 0
        spare = max(4, room - len(fields) - least_list)
        below = content.preview(inner, spare - 1)
        gap: list[Line] = [()] if below and fields else []
        result_rows = min(spare, room - bool(fields), len(gap + below))
        focus = range(focused_row, focused_row + 1)
        if picker:
            wanted = max(self._list_rows, room // 4)
            height = min(wanted, room - len(fields) - max(result_rows, 4))
            listing = picker.listing(inner, max(height, min(wanted, room // 4), least_list))
            fields[focused_row + 1 : focused_row + 1] = listing
            focus = range(focused_row, focused_row + 1 + len(listing))
        fields_rows = min(len(fields), room - result_rows)
        self._fields_scroll.follow(range(focus.start - 1, focus.stop + 1), fields_rows)

        # It shrinks only when a list closes, so that the field being typed in stays still.
        if self._had_list and not picker:
            self._height = 0
        self._had_list = picker is not None
        least = fields_rows + max(result_rows, 3 if self._has_a_result else 0)
        self._height = min(room, max(self._height, least))
        fields_pane = Pane("fields", fields, cells - 2, fields_rows, scroll=self._fields_scroll)
        self.result = Pane(
            "result",
            below,
            cells - 2,
            self._height - fields_rows,
            head=gap,
            scroll=self.result.scroll,
        )
        more = _("↓ more fields") if fields_pane.overflow > fields_pane.scroll.top else ""
        return Dialog(
            content.title, fields_pane, self.result, preview.paging_hint(self.result) or more
        )
