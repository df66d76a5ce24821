"""The pages that show one thing whole: a sheet, the magic in play, the Matrix."""

from sr54.words.i18n import _
from sr54.words.lines import Line, line
from sr54.words.matrix import icon_tree
from sr54.words.terms import name
from tui.desk import Desk
from tui.parts import panels
from tui.parts.matrix import page_lines
from tui.parts.sheet import page
from tui.parts.sides import sides_of
from tui.screens.pager import Pager
from tui.who import require_selected


def show_sheet(desk: Desk) -> None:
    """Open a page with the selected combatant's whole sheet."""
    c = require_selected(desk)
    desk.push(
        Pager(
            desk,
            name(c),
            lambda cells: page(desk.state, desk.state.combatants[c.id], cells, explained=True),
        )
    )


def show_magic(desk: Desk) -> None:
    """Open a page that lists all the magic in play, in full."""
    desk.push(
        Pager(
            desk,
            _("Magic in play"),
            lambda cells: (
                panels.magic_column(desk.state, cells, brief=False) or [line(_("No magic is up."))]
            ),
        )
    )


def show_matrix(desk: Desk) -> None:
    """Open a page with the whole tree of Matrix icons, as the GM sees it."""

    def lines(cells: int) -> list[Line]:
        branches, sides = icon_tree(desk.state, for_the_gm=True), sides_of(desk.state.everyone())
        return page_lines(branches, sides, cells) or [line(_("There is no icon."))]

    desk.push(Pager(desk, _("Matrix"), lines))
