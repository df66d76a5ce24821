"""The pages that show one thing whole: a sheet, the scene, the magic in play, the Matrix."""

from core.model.combatant import Combatant
from core.model.scene import Scene
from sr54.notes.printed_encounters import EncounterPrinter
from sr54.words.i18n import _
from sr54.words.lines import STRONG, Line, line
from sr54.words.matrix import icon_tree
from sr54.words.summary import loot_section
from sr54.words.terms import name
from tui.desk import Desk
from tui.kit.text import wrap
from tui.parts import panels
from tui.parts.matrix import page_lines
from tui.parts.scene_text import scene_lines
from tui.parts.sheet import page
from tui.parts.sides import sides_of
from tui.parts.summary_lines import summary_lines
from tui.screens.pager import Pager
from tui.who import require_selected


def _as_notes(desk: Desk, c: Combatant, cells: int) -> list[Line]:
    """Return someone as an entry of notes, to copy."""
    rows = EncounterPrinter(desk.state).lines_of(c, cells)
    return [(), line((_("As notes"), STRONG)), *(r for row in rows for r in wrap(line(row), cells))]


def show_sheet(desk: Desk) -> None:
    """Open a page with the selected combatant's whole sheet."""
    id = require_selected(desk).id

    def lines(cells: int) -> list[Line]:
        c = desk.state.combatants[id]
        return page(desk.state, c, cells, explained=True) + _as_notes(desk, c, cells)

    desk.push(Pager(desk, name(desk.state.combatants[id]), lines))


def show_scene(desk: Desk) -> None:
    """Open a page with the scene's text, and its loot."""

    def lines(cells: int) -> list[Line]:
        scene = desk.state.scene or Scene()
        text, loot = scene_lines(scene.text, cells), summary_lines(loot_section(scene), cells)
        return [*text, (), *loot] if text and loot else text + loot

    desk.push(Pager(desk, desk.state.name, lines))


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
