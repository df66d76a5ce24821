"""What the players see, drawn from their view alone."""

from collections.abc import Iterator

from core.dice.pools import Part
from core.mechanics.weapons.wielding import rounds_left
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_conscious, matrix_boxes
from core.secrecy.view import UNKNOWN, CharacterPools, PlayersView
from sr54.words.i18n import _
from sr54.words.lines import (
    CAUTION,
    DANGER,
    QUIET,
    STRONG,
    TURN,
    TURN_ROW,
    Line,
    joined,
    line,
    styled,
)
from sr54.words.matrix import shows_matrix_monitor, tree_in_play
from sr54.words.sentences import pool_label
from sr54.words.terms import day_and_time, name, signed, term, word
from tui.kit.panes import Pane, Scroll, Stack, VerticalStack
from tui.kit.text import fit, fitted_name, flow, spread, tinted, width
from tui.parts import panels
from tui.parts.matrix import pane_lines, rows_needed
from tui.parts.results import entry_lines
from tui.parts.roster import HAS_TURN, Roster, name_column_width
from tui.parts.sides import side_style

_ROUGH_STYLES = {"unhurt": QUIET, "hurt": CAUTION, "badly_hurt": DANGER, "down": DANGER}
_TALL = 30  # from this many rows, the turn's banner takes three
_LEAST_LOG_ROWS, _MOST_MATRIX_ROWS = 3, 8
_INDENT = 4


def _outside_modifier(part: Part) -> Line:
    """Return the tag for a dice modifier from an outside source, which may be unknown."""
    if part.source == UNKNOWN:
        return line(
            (f"{signed(part.value)} ({term(UNKNOWN)})", DANGER if part.value < 0 else CAUTION)
        )
    return line((f"{term(part.source)} {signed(part.value)}", CAUTION))


def _figures(known: Encounter, c: Combatant, dice: CharacterPools) -> list[Line]:
    """Return a player character's labeled pools, Edge, Matrix boxes and ammunition."""
    figures = {_("All tests"): signed(dice.modifier)} if dice.modifier != dice.wounds else {}
    figures |= {pool_label(purpose): str(pool.size) for purpose, pool in dice.pools.items()}
    if c.sheet.edge:
        figures[word("field", "edge")] = f"{c.edge_left}/{c.sheet.edge}"
    if (
        shows_matrix_monitor(known, c) and not c.persona.working.boxes
    ):  # else it is among their tags
        figures[_("Matrix")] = f"0/{matrix_boxes(c.matrix_rating)}"
    for arm in c.sheet.usable_weapons().values():
        if arm.rounds:
            figures[term(arm.term)] = f"{rounds_left(c, arm)}/{arm.rounds}"
    return [line((f"{label} ", QUIET), (value, STRONG)) for label, value in figures.items()]


class PlayersPage:
    """The players' screen for one state of a fight."""

    def __init__(self, view: PlayersView) -> None:
        self.view = view
        # From those in sight alone: a color that is skipped would give a hidden side away.
        seen = sorted({(one.own is None, one.who.side) for one in view.order})
        self.colors = tuple(side for _theirs, side in seen)

    def _own_rows(self, head: Line, c: Combatant, roster: Roster, cells: int) -> list[Line]:
        """Return a player character's rows. What does not fit wraps, and is never cut."""
        dice = self.view.dice[c.id]
        row = head + line(" ", roster.monitors(c, dice.wounds))
        tags, outside = roster.tags(c), list(map(_outside_modifier, dice.outside))
        tags = outside + tags if is_conscious(c) else tags + outside
        fitting = len(tags)
        while fitting and width(row + joined(tags[:fitting], ", ")) > cells:
            fitting -= 1
        row += joined(tags[:fitting], ", ")
        rest = [*tags[fitting:], *([] if c.dead else _figures(self.view.known, c, dice))]
        if width(row + line("   ") + joined(rest)) <= cells:
            return [spread(row, joined(rest), cells)]
        return [row, *(line(" " * _INDENT) + more for more in flow(rest, cells - _INDENT, 2))]

    def _order(self, cells: int, rows: int) -> Pane:
        """Return the turn order in at most `rows`, scrolled to whoever has the turn.

        Player characters show their numbers, and the others only roughly how hurt they are.
        """
        view, inner = self.view, cells - 2
        roster = Roster(view.known, 0)
        names = name_column_width((seen.who for seen in view.order), inner - 60)
        heading = line(
            fit(line("  ", word("field", "name")), names + 3),
            roster.monitors_heading(),
            f"  {_('Status')}",
        )
        lines, focus, scroll = list[Line](), range(0), Scroll()
        for who, rough, own in view.order:
            turn = who.id == view.turn
            label = line(f"{HAS_TURN if turn else ' '} {fitted_name(who, names)}")
            head = styled(
                fit(label, names + 2), TURN if turn else side_style(self.colors, who.side)
            )
            state = word("rough", rough), _ROUGH_STYLES.get(rough, QUIET)
            drawn = self._own_rows(head, own, roster, inner) if own else [head + line(" ", state)]
            if turn:
                focus = range(len(lines), len(lines) + len(drawn) + 1)
            lines += [tinted(fit(r, inner), TURN_ROW) if turn else fit(r, inner) for r in drawn]
        rows = min(rows, len(lines) + 1)
        scroll.follow(focus, rows - 1)
        return Pane("order", lines, cells, rows, head=[styled(heading, QUIET)], scroll=scroll)

    def _results(self, cells: int, room: int) -> Iterator[list[Line]]:
        """Yield the lines of each result in the log, newest first."""
        for entry in reversed(self.view.log):
            # With no heading, a wound from someone hidden would read as part of the step above.
            if result_lines := entry_lines(
                entry, self.colors, max(10, cells - 2), room, headed=True
            ):
                yield result_lines

    def _log(self, cells: int, rows: int) -> Pane:
        """Return the pane of the latest results that fit, with all but the newest dimmed."""
        lines = list[Line]()
        for result_lines in self._results(cells, rows - 1):
            lines[:0] = (
                [styled(row, QUIET) for row in result_lines] if lines else result_lines[: rows - 1]
            )
            if len(lines) >= rows - 1:
                break
        shown = lines[max(0, len(lines) - rows + 1) :]
        return Pane("log", shown, cells, rows, "rule", line((_("Log"), STRONG)))

    def _matrix(self, cells: int, most: int) -> Pane:
        """Return the pane of the icons the players know, in at most `most` rows, or 0 if empty."""
        branches = tree_in_play(self.view.known, for_the_gm=False)
        rows = rows_needed(branches, cells - 2, min(most - 1, _MOST_MATRIX_ROWS), rated=False)
        lines, cut = pane_lines(branches, self.colors, cells - 2, rows, rated=False)
        more = f" · {_('{count} not shown').format(count=cut)}" if cut else ""
        title = line((_("Matrix"), STRONG), (more, QUIET))
        return Pane("matrix", lines, cells, len(lines) + bool(lines), "rule", title)

    def _banner(self, cells: int, *, tall: bool) -> list[Line]:
        """Return a full-width band that says whose turn it is, to be read across a room.

        It is empty if nobody in sight has the turn.
        """
        names = {seen.who.id: name(seen.who).upper() for seen in self.view.order}
        if self.view.turn not in names:
            return []
        text = f"{HAS_TURN} {names[self.view.turn]}"
        if self.view.next in names:
            text += f"      {_('next:')} {names[self.view.next]}"
        rows = ["", text, ""] if tall else [text]
        return [styled(fit(line(row.center(cells)), cells), TURN) for row in rows]

    def _header(self, title: Line, cells: int, rows: int) -> Pane:
        """Return the pane with the title, round and clock, above the banner of whose turn it is."""
        view = self.view
        round = (
            _("Round {round}").format(round=view.known.round)
            if view.known.round
            else _("Out of combat")
        )
        clock = line((round, STRONG), (f" · {day_and_time(view.known.clock, seconds=True)}", QUIET))
        lines = [spread(title, clock, cells - 2), *self._banner(cells - 2, tall=rows >= _TALL)]
        return Pane("header", lines, cells, len(lines))

    def panes(self, title: Line, cells: int, rows: int) -> Stack:
        """Return the whole page. Rows go to the order, then the last result, Matrix and magic."""
        header = self._header(title, cells, rows)
        room = max(0, rows - header.rows)
        order = self._order(cells, room - _LEAST_LOG_ROWS if room > 4 * _LEAST_LOG_ROWS else room)
        spare = room - order.rows
        spells = panels.magic_lines(self.view.known, cells - 2)
        last = next(self._results(cells, spare - 1), [])  # it gets its rows before the magic does
        icons = self._matrix(cells, spare - len(last) - 1)
        spare -= icons.rows
        height = min(len(spells) + 1, spare - len(last) - 1) if spells else 0
        height = height if height > 1 else 0
        magic = Pane("magic", spells, cells, height, "rule", line((_("Magic"), STRONG)))
        return VerticalStack([header, order, icons, magic, self._log(cells, spare - height)])
