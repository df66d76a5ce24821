"""A combatant's card: a summary of their sheet beside the roster."""

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from sr54.words.lines import Line
from sr54.words.matrix import shows_matrix_monitor
from tui.kit.text import flow
from tui.parts import sheet


def card(encounter: Encounter, c: Combatant, cells: int, rows: int) -> list[Line]:
    """Return as much of a sheet as fits in `rows`, starting with what a turn needs."""
    monitors = sheet.monitor_lines(c, in_the_matrix=shows_matrix_monitor(encounter, c))
    rest = sheet.current_effect_lines(encounter, c, cells)
    rest += flow(sheet.resources(encounter, c), cells, 2)
    rest += sheet.weapon_lines(c, cells)
    pools = sheet.pool_lines(encounter, c, cells)
    if len(monitors) + len(pools) + len(rest) > rows:
        pools = flow(sheet.pool_figures(encounter, c), cells, 2)
    lines = monitors + pools + rest
    for section in (
        [] if encounter.place_of else sheet.item_lines(c, cells),
        sheet.spell_lines(encounter, c, cells),
        sheet.skill_lines(c, cells),
        flow(sheet.attributes(c), cells, 2),
    ):
        if len(lines) + len(section) <= rows:
            lines += section
    return lines[:rows]
