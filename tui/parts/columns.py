"""The roster's columns that appear as room allows, the most useful first."""

from collections.abc import Callable
from typing import NamedTuple

from core.mechanics.usual_pools import dodge_pool
from core.mechanics.weapons.action_points import action_points_left
from core.mechanics.weapons.wielding import choose_weapon, rounds_left
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_conscious
from sr54.words.amounts import amount
from sr54.words.i18n import pgettext
from sr54.words.lines import CAUTION, PLAIN, QUIET, Line, line
from sr54.words.terms import word
from tui.kit.text import fit


class Column(NamedTuple):
    """An optional column of the roster. `needed` tells whether it applies to a combatant."""

    heading: str
    least: int  # the width of its figures
    needed: Callable[[Combatant], object]
    figure: Callable[[Encounter, Combatant], Line]

    @property
    def cells(self) -> int:
        return 1 + max(len(self.heading), self.least)

    def cell(self, encounter: Encounter, c: Combatant) -> Line:
        """Return a combatant's figure, right-aligned. It is blank unless needed and conscious."""
        shown = self.figure(encounter, c) if is_conscious(c) and self.needed(c) else ()
        return fit(shown, self.cells, right=True)


def _left_out_of_total(left: int, total: int) -> Line:
    """Return "left/total", as a caution if none is left."""
    return line((f"{left}/{total}", PLAIN if left else CAUTION))


def _dodge(encounter: Encounter, c: Combatant) -> Line:
    """Return the size of a combatant's dodge pool, dimmed if it is zero."""
    dice = dodge_pool(encounter, c).size
    return line((str(dice), PLAIN if dice else QUIET))


def _ammunition(_encounter: Encounter, c: Combatant) -> Line:
    """Return the rounds left in the weapon in hand, out of its capacity."""
    weapon = choose_weapon(c, None)
    return _left_out_of_total(rounds_left(c, weapon), weapon.rounds)


def columns_within(people: list[Combatant], cells: int) -> list[Column]:
    """Return the optional columns that apply to someone, as many as fit in `cells`."""
    armor = Column(
        pgettext("column", "Arm"),
        2,
        lambda c: c.sheet.best_armor,
        lambda _e, c: line(str(c.sheet.best_armor)),
    )
    dodge = Column(pgettext("column", "Dodge"), 3, lambda c: not c.ic, _dodge)
    edge = Column(
        pgettext("column", "Edge"),
        5,
        lambda c: c.sheet.edge,
        lambda _e, c: _left_out_of_total(c.edge_left, c.sheet.edge),
    )
    ammunition = Column(
        pgettext("column", "Ammo"), 7, lambda c: choose_weapon(c, None).rounds, _ammunition
    )
    points = Column(
        pgettext("column", "Pts"),
        3,
        lambda c: c.passes,
        lambda encounter, c: _left_out_of_total(action_points_left(encounter, c), c.passes),
    )
    shown = []
    for column in (armor, dodge, edge, ammunition, points):
        if column.cells > cells:
            break
        if any(map(column.needed, people)):
            shown.append(column)
            cells -= column.cells
    return shown


def _balance(value: int) -> Line:
    return line((amount(value), CAUTION if value < 0 else PLAIN if value else QUIET))


def party_columns(people: list[Combatant], cells: int) -> list[Column]:
    """Return the columns of the party's place: karma and nuyen, then the others that fit."""
    widest = max((len(amount(c.nuyen)) for c in people), default=0)
    karma = Column(
        word("field", "karma"), 3, lambda c: not c.spirit, lambda _e, c: _balance(c.karma or 0)
    )
    nuyen = Column(
        word("field", "nuyen"), widest, lambda c: not c.spirit, lambda _e, c: _balance(c.nuyen)
    )
    return [karma, nuyen, *columns_within(people, cells - karma.cells - nuyen.cells)]
