"""The roster: one row a combatant, or one for a folded group, or one for the fallen."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import groupby

from core.mechanics.fight.initiative import initiative, order_with_reserves
from core.mechanics.magic.defense import defense_dice, protectors
from core.model.auras import active_auras, wound_modifier
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Who
from core.model.monitors import health_state, is_standing, matrix_boxes, physical_max, stun_max
from core.model.nodes import persona_node
from sr54.words import status
from sr54.words.i18n import _, pgettext
from sr54.words.lines import (
    CAUTION,
    CURSOR,
    DANGER,
    MAGIC,
    PHYSICAL,
    PLAIN,
    QUIET,
    SELECTED_ROW,
    STRONG,
    STUN,
    TURN,
    TURN_ROW,
    Line,
    joined,
    line,
    styled,
)
from sr54.words.tags import status_tags
from sr54.words.terms import name, signed, word
from tui.kit.text import clickable, fit, fitted_name, shorten_label, tinted, width
from tui.parts.columns import columns_within, party_columns
from tui.parts.monitors import (
    PHYSICAL_BOX,
    STUN_BOX,
    bar_cells,
    modifier_style,
    physical_bar,
    stun_bar,
)
from tui.parts.sides import badge, side_marks, sides_of

RosterRow = tuple[Combatant, ...]
HAS_TURN, HAD_TURN, HOLDS_TURN = "►", "√", "…"
TICKED = "+", f"reverse bold {CAUTION}"
MARKS_CELLS = 8  # before a name: the cursor, the turn, the initiative and the side
LEAST_STATUS = 18
_LEAST_AT_HOME = 9  # of the status in the party's place, for which long names give way
_LONGEST_CUT, _SHORTEST_CUT = 20, 10  # the cells of a tag that is cut
_MORE = ", …"


def name_column_width(people: Iterable[Who | Combatant], most: int) -> int:
    """Return the width of the name column: the longest name up to `most`, and at least 10."""
    return max(10, min(max((width(line(name(one))) for one in people), default=0), most))


def group_label(row: RosterRow, *, fallen: bool) -> str:
    """Return a folded row's label, such as "Guard ×4" or "Fallen ×2"."""
    return f"{_('Fallen') if fallen else row[0].sheet.name} ×{len(row)}"


def _shorten_tag(tag: Line, cells: int) -> Line:
    """Shorten a status tag to its start and its figure, without a unit, unless it is urgent."""
    [(text, style)] = tag
    if style == DANGER or width(tag) <= cells + 1:
        return tag
    return line((shorten_label(re.sub(r"(\w \d+) \w{5,}$", r"\1", text), cells), style))


def _count_fitting(tags: list[Line], cells: int) -> int:
    """Return how many of the first tags fit in `cells`, with room for an ellipsis if any remain."""
    for count in range(len(tags), 0, -1):
        if width(joined(tags[:count], ", ")) + len(_MORE) * (count < len(tags)) <= cells:
            return count
    return 0


def _fit_tags(tags: list[Line], cells: int, minor: Collection[Line]) -> Line:
    """Return the tags that fit in `cells`, with an ellipsis for the rest.

    Tags are shortened if that shows more of those that are not `minor`.
    """
    shown, count = tags, _count_fitting(tags, cells)
    wanted = max((at for at, tag in enumerate(tags, 1) if tag not in minor), default=0)
    first_fits = bool(tags) and width(tags[0]) < cells  # then it is cut only to show another
    for most in range(_LONGEST_CUT, _SHORTEST_CUT - 1, -1):
        if count >= wanted:
            break
        cut = [_shorten_tag(tag, most) for tag in tags[:wanted]]
        if _count_fitting(cut, cells) > max(count, first_fits):
            shown, count = cut, _count_fitting(cut, cells)
    if not count:
        return joined(tags[:1]) + line(("…" if tags[1:] else "", QUIET))
    return joined(shown[:count], ", ") + line((_MORE if shown[count:] else "", QUIET))


class Roster:
    """The rows of one encounter. A name gets at most `names` cells, and a row `cells`."""

    def __init__(self, encounter: Encounter, names: int, cells: int = 0) -> None:
        self.encounter = encounter
        self.people = order_with_reserves(encounter)
        sheets = [c.sheet for c in self.people if not c.ic]
        two = [sheet for sheet in sheets if sheet.monitors == "two"]
        # A folded group's “ ×4” is one cell longer than its members' “ 4”.
        groups = (width(line(name(c))) + 1 for c in self.people if c.number)
        self.names = max(name_column_width(self.people, names), min(max(groups, default=0), names))
        ic_boxes = (matrix_boxes(c.ic.rating) for c in self.people if c.ic)
        self.physical = bar_cells(max((*map(physical_max, sheets), *ic_boxes), default=10))
        self.stun = bar_cells(max(map(stun_max, two), default=8))
        used = MARKS_CELLS + self.names + width(self.monitors_heading()) + 3
        self.columns = columns_within(self.people, cells - used - LEAST_STATUS)
        if encounter.place_of:
            self.columns = party_columns(self.people, cells - used - LEAST_STATUS)
            spare = cells - used - sum(column.cells for column in self.columns) - _LEAST_AT_HOME
            if spare < 0 and any(map(self.tags, self.people)):
                self.names = max(10, self.names + spare)
        self._cached_row_ends: dict[str, Line] = {}

    @cached_property
    def sides(self) -> dict[str, tuple[str, str]]:
        """Each side's letter and color."""
        return side_marks(sides_of(self.people))

    @cached_property
    def _fallen(self) -> set[str]:
        """The ids of those who are down, except the players' dying and whoever has the turn."""
        ours, turn = self.encounter.players_sides(), self.encounter.turn
        down = (c for c in self.people if not is_standing(c) and c.id != turn)
        return {c.id for c in down if not (c.side in ours and health_state(c) == "dying")}

    def is_fallen(self, row: RosterRow) -> bool:
        return row[0].id in self._fallen

    def rows(self, room: int, *, fold_dead: bool) -> list[RosterRow]:
        """Return the rows, folding groups from the largest down until they fit in `room`."""

        def group(c: Combatant) -> object:
            grouped = not (c.spirit or c.sheet.player or c.place) and is_standing(c)
            return (c.side, c.sheet.name, c.reserve, initiative(c)) if grouped else c.id

        fallen = [c for c in self.people if fold_dead and c.id in self._fallen]
        fallen.sort(key=lambda c: (health_state(c) != "dying", c.dead))
        standing = [c for c in self.people if not (fold_dead and c.id in self._fallen)]
        groups = [tuple(run) for _key, run in groupby(standing, group)]
        excess, folded = len(standing) + bool(fallen) - room, set()
        for members in sorted(groups, key=len, reverse=True):
            if excess > 0:
                folded.add(members[0].id)
                excess -= len(members) - 1
        rows: list[RosterRow] = []
        for members in groups:
            rows += [members] if members[0].id in folded else [(c,) for c in members]
        return rows + ([tuple(fallen)] if fallen else [])

    def monitors_heading(self) -> Line:
        return line(
            fit(line(word("field", "physical").center(self.physical)), self.physical + 2),
            fit(line(pgettext("column", "Stun").center(self.stun)), self.stun),
            fit(line(pgettext("column", "Mod")), 4, right=True),
            fit(line(pgettext("column", "Def")), 4, right=True),
        )

    def heading(self) -> Line:
        """Return the dimmed row of column titles."""
        heading = line(
            fit(
                line("" if self.encounter.place_of else pgettext("column", "Ini")),
                MARKS_CELLS - 3,
                right=True,
            ),
            "   ",
            fit(line(word("field", "name")), self.names + 1),
            self.monitors_heading(),
            *(fit(line(column.heading), column.cells, right=True) for column in self.columns),
            f"  {_('Status')}",
        )
        return styled(heading, QUIET)

    def _turn_mark(self, c: Combatant) -> str:
        """Return the mark for having the turn, holding it or having had it, or else a space."""
        if c.id == self.encounter.turn:
            return HAS_TURN
        if c.delayed or c.id in self.encounter.interrupted:
            return HOLDS_TURN
        return HAD_TURN if self.encounter.round and c.turn_round == self.encounter.round else " "

    def _row_turn_mark(self, row: RosterRow) -> str:
        """Return a row's turn mark: any member's that has or holds it, or "had" if they all have.

        The fallen get a space, as does any other row.
        """
        marks = set() if self.is_fallen(row) else set(map(self._turn_mark, row))
        if marks == {HAD_TURN}:
            return HAD_TURN
        return next((mark for mark in (HAS_TURN, HOLDS_TURN) if mark in marks), " ")

    def _head(self, row: RosterRow, label: str, selected: bool, *, ticked: bool) -> Line:
        """Return the start of a row: its cursor, turn mark, initiative, side, tick and name."""
        first, mark = row[0], self._row_turn_mark(row)
        out = first.reserve or self.is_fallen(row)
        side = self.sides[first.side] if len({c.side for c in row}) == 1 else None
        if mark == HAS_TURN:
            style = TURN
        elif selected:
            style = CURSOR
        else:
            style = side[1] if side and not out else QUIET
        score = "" if out or self.encounter.place_of else str(initiative(first))
        return line(
            ("›" if selected else " ", STRONG),
            (f"{mark}{score:>3} ", TURN if mark == HAS_TURN else QUIET if mark != " " else PLAIN),
            badge(side) if side else " ",
            TICKED if ticked else (" ", TURN if mark == HAS_TURN else PLAIN),
            styled(fit(line(shorten_label(label, self.names)), self.names), style),
            " ",
        )

    def tags(self, c: Combatant) -> list[Line]:
        """Return someone's status tags, less the light, which the header shows for everyone."""
        light = self.encounter.light and status.condition_with_modifiers(self.encounter.light)
        return [line(tag) for tag in status_tags(self.encounter, c) if tag[0] != light]

    def monitors(self, c: Combatant, modifier: int | None = None) -> Line:
        """Return the middle of a row: the monitors, wound modifier, defense and other columns.

        Someone past their last box gets only the physical monitor, which leaves room for their
        status.
        """
        encounter, physical = self.encounter, fit(physical_bar(c), self.physical, right=True)
        if health_state(c) not in ("ok", "unconscious") or (c.ic and not is_standing(c)):
            return physical + line("  ")
        if c.ic:
            modifier = persona_node(c).wound_modifier
        modifier = wound_modifier(encounter, c) if modifier is None else modifier
        dice = defense_dice(encounter, c)
        wounds = line((signed(modifier), modifier_style(modifier))) if modifier else ()
        covered = dice or protectors(encounter, c.id)
        defense = line((str(dice), MAGIC if dice else QUIET)) if covered else ()
        return line(
            physical,
            fit(stun_bar(c), self.stun + 2, right=True),
            fit(wounds, 4, right=True),
            fit(defense, 4, right=True),
            *(column.cell(encounter, c) for column in self.columns),
            "  ",
        )

    def _fallen_chip(self, c: Combatant, selected: bool) -> Line:
        """Return a fallen member's name and state for a folded row, with any rounds to live."""
        left = status.rounds_to_live_text(self.encounter, c)
        now = status.body_state_text(c) if c.ic else word("state", health_state(c))
        now += f" ({left})" if left else ""
        label = name(c), CURSOR if selected else self.sides[c.side][1]
        return line(label, " ", (now, DANGER if left else QUIET))

    def _chip(self, c: Combatant, selected: bool) -> Line:
        """Return the short label of one member of a folded row."""
        if not is_standing(c):
            return self._fallen_chip(c, selected)
        boxes = c.persona.working.boxes if c.ic else c.physical
        style = CURSOR if selected else TURN if c.id == self.encounter.turn else STRONG
        own = any(held != self.encounter.light for held in c.conditions)
        marked = c.hidden or own or c.work or active_auras(self.encounter, c.id)
        return line(
            (f"{self._turn_mark(c).strip()}#{c.number or 1}", style),
            (f" {boxes}{PHYSICAL_BOX}" if boxes else "", PHYSICAL),
            (f" {c.stun}{STUN_BOX}" if c.stun else "", STUN),
            ("*" if marked else "", CAUTION),
        )

    def _chips(
        self, row: RosterRow, selected: str | None, room: int, ticked: Collection[str]
    ) -> Line:
        """Return the labels of a folded row's members, scrolled to show the one in focus."""
        ids = [member.id for member in row]
        focus = next((ids.index(id) for id in (selected, self.encounter.turn) if id in ids), 0)
        start = max(0, focus - room // 3)
        chips = [
            (line(TICKED) if member.id in ticked else ())
            + clickable(self._chip(member, member.id == selected), f"row:{member.id}")
            for member in row[start : focus + max(1, room // 3)]
        ]
        while start < focus and width(joined(chips[: focus - start + 1])) > room - 4:
            start, chips = start + 1, chips[1:]
        return line(("… " if start else "", QUIET)) + joined(chips)

    def _status_cells(self, monitors: Line, cells: int) -> int:
        return cells - MARKS_CELLS - self.names - 1 - width(monitors)

    def status_if_cut(self, c: Combatant, cells: int) -> Line:
        """Return someone's whole status if their row has no room for it, or else nothing."""
        whole = joined(self.tags(c), ", ")
        return whole if width(whole) > self._status_cells(self.monitors(c), cells) else ()

    def draw(
        self, row: RosterRow, selected: str | None, cells: int, ticked: Collection[str] = ()
    ) -> Line:
        """Return the line for one row, whether a combatant or a folded group."""
        here, c = any(member.id == selected for member in row), row[0]
        whole = all(member.id in ticked for member in row)
        if len(row) > 1:
            head = self._head(row, group_label(row, fallen=self.is_fallen(row)), here, ticked=whole)
            return head + self._chips(row, selected, cells - width(head), ticked)
        if c.id not in self._cached_row_ends:
            monitors = self.monitors(c)
            room = self._status_cells(monitors, cells)
            tags = self.tags(c)
            minor = [tag for tag in tags if tag[0][1] == QUIET]
            self._cached_row_ends[c.id] = monitors + _fit_tags(tags, room, minor)
        return (
            self._head(row, fitted_name(c, self.names), here, ticked=whole)
            + self._cached_row_ends[c.id]
        )

    def draw_highlighted(
        self, row: RosterRow, selected: str | None, cells: int, ticked: Collection[str] = ()
    ) -> Line:
        """Return a row at full width, clickable, and tinted if it has the turn or the cursor."""
        ids, drawn = [c.id for c in row], fit(self.draw(row, selected, cells, ticked), cells)
        if self.encounter.turn in ids:
            drawn = tinted(drawn, TURN_ROW)
        elif selected in ids:
            drawn = tinted(drawn, SELECTED_ROW)
        return clickable(drawn, f"row:{ids[0]}")
