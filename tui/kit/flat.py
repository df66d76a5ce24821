"""Renders panes as plain lines with Rich, for scripts and tests that run no Textual app."""

from itertools import zip_longest

from rich import box
from rich.console import Group
from rich.panel import Panel

from sr54.words.lines import QUIET, TITLE, Line, line
from tui.kit.panes import Dialog, Frame, HorizontalStack, Pane, Stack, panes_in
from tui.kit.styles import to_rich_style
from tui.kit.text import fit, render_rich, rule, to_rich, width, with_rich_styles


def boxed(title: Line, body: list[Line], cells: int, note: str = "") -> list[Line]:
    """Return `body` drawn in a box, with `title` on its top edge and `note` on its bottom."""
    panel = Panel(
        Group(*(to_rich(with_rich_styles(row)) for row in body)),
        box.SQUARE,
        title=to_rich(with_rich_styles(title)),
        title_align="left",
        subtitle=to_rich(line(note)),
        subtitle_align="right",
        border_style=to_rich_style(QUIET),
    )
    return render_rich(panel, cells)


def _padded_lines(pane: Pane) -> list[Line]:
    """Return the pane's visible lines, padded with blank ones to its height."""
    shown = pane.shown()
    return shown + [()] * (len(pane.head) + pane.room - len(shown))


def _flat_pane(pane: Pane) -> list[Line]:
    """Render one pane as lines, in its box or under its rule if it has one."""
    if pane.border == "box":
        return boxed(pane.title, _padded_lines(pane), pane.cells)[: pane.rows]
    top = [rule(pane.title, pane.cells)] if pane.border == "rule" else []
    body = [fit(with_rich_styles(line(" ") + row), pane.cells) for row in _padded_lines(pane)]
    return (top + body)[: pane.rows]


def render_stack(stack: Stack) -> list[Line]:
    """Render a pane, a dialog or a group of panes as lines."""
    if isinstance(stack, Pane):
        return _flat_pane(stack)
    if isinstance(stack, Dialog):
        body = _padded_lines(stack.fields) + _padded_lines(stack.result)
        return boxed(line((stack.title, TITLE)), body, stack.fields.cells + 2, stack.note)
    parts = [render_stack(part) for part in stack.parts]
    if isinstance(stack, HorizontalStack):
        blanks = [line(" " * max(pane.cells for pane in panes_in(part))) for part in stack.parts]
        rows = (zip(row, blanks, strict=True) for row in zip_longest(*parts))
        return [line(*(piece or blank for piece, blank in row)) for row in rows]
    return [row for part in parts for row in part]


def _spans_from_cell(row: Line, start: int) -> Line:
    """Return the spans of `row` from cell `start` on. No span crosses the edge of a pane."""
    return tuple(span for index, span in enumerate(row) if width(row[:index]) >= start)


def render_frame(frame: Frame, rows: int) -> list[Line]:
    """Render a whole frame as exactly `rows` lines."""
    foot = [with_rich_styles(line(" ") + row) for row in (*frame.notice, frame.hints)]
    lines = (render_stack(frame.body) + [()] * rows)[: max(0, rows - len(foot))]
    form = render_stack(frame.form) if frame.form else []
    for back, row in enumerate(reversed(form[-len(lines) :] if lines else []), 1):
        lines[-back] = row + _spans_from_cell(lines[-back], width(row))
    return (lines + foot)[-rows:]
