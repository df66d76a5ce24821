"""The players' view. It reads `core.players` alone, writes nothing, and opens nothing."""

from collections.abc import Collection
from contextlib import suppress

from core.players import PlayersView, players_entry, players_sides, players_view
from saves.disk import FileProblem
from saves.encounter_file import EncounterFile
from saves.history import read_entry
from tui.i18n import _
from tui.panes import Down, Frame, Pane, Scroll
from tui.screens import panels
from tui.screens.results import entry_lines
from tui.screens.roster import HAS_TURN, Roster, name_column
from tui.screens.sides import Sides, side_style
from tui.styles import TURN_ROW
from tui.text import (
    CAUTION,
    DANGER,
    QUIET,
    STRONG,
    TITLE,
    TURN,
    Line,
    fit,
    joined,
    line,
    spread,
    styled,
    tinted,
)
from tui.view import OWN_THEMES, FramedConsole, hint_line
from tui.words.terms import fitted_name, moment, word

_ROUGH_STYLES = {
    "unhurt": QUIET,
    "hurt": CAUTION,
    "badly_hurt": DANGER,
    "down": DANGER,
    "dead": QUIET,
}


class Watch(FramedConsole):
    def __init__(
        self,
        file: EncounterFile,
        sides: Collection[str] = (),
        *,
        ascii: bool = False,
        theme: str | None = None,
    ) -> None:
        self.file, self._sides, self.ascii, self._theme = file, sides, ascii, theme

    @property
    def theme(self) -> str:
        return self._theme or OWN_THEMES[0]

    def key(self, key: str) -> None:
        self.done = key in ("q", "ctrl+c", "ctrl+q")

    def poll(self) -> bool:
        was_readable, changed = self.file.readable, False
        with suppress(FileProblem):  # its cause is the GM's business
            changed = self.file.refresh()
        return changed or self.file.readable != was_readable

    def _order(self, view: PlayersView, colors: Sides, cells: int, rows: int) -> Pane:
        roster, inner = Roster(view.own_side, 0), cells - 2
        names = name_column((seen.who for seen in view.order), inner - 60)
        heading = line(
            fit(line("  ", word("field", "name")), names + 3),
            roster.monitors_heading(),
            f"  {_('Status')}",
        )
        lines, scroll = list[Line](), Scroll()
        for who, rough, own in view.order:
            turn = who.id == view.turn
            label = line(f"{HAS_TURN if turn else ' '} {fitted_name(who, names)}")
            row = styled(fit(label, names + 2), TURN if turn else side_style(colors, who.side))
            if own:
                row += line(" ", roster.monitors(own), joined(roster.tags(own), ", "))
            else:
                state = line((word("rough", rough), _ROUGH_STYLES[rough]))
                row += line(" ", state)
            if turn:
                scroll.follow(range(len(lines), len(lines) + 2), rows - 1)
            lines.append(tinted(fit(row, inner), TURN_ROW) if turn else fit(row, inner))
        rows = min(rows, len(lines) + 1)
        return Pane("order", lines, cells, rows, head=[styled(heading, QUIET)], scroll=scroll)

    def _log(self, sides: Collection[str], colors: Sides, cells: int, rows: int) -> Pane:
        history, lines = self.file.history, list[Line]()
        for raw in reversed(history.log):
            if len(lines) >= rows - 1:
                break
            entry = players_entry(history.state, sides, read_entry(raw))
            # With no heading, a wound from someone hidden would read as part of the step above.
            told = entry_lines(entry, colors, max(10, cells - 2), rows - 1, headed=True)
            lines[:0] = [styled(row, QUIET) for row in told] if lines else told[: rows - 1]
        shown = lines[max(0, len(lines) - rows + 1) :]
        return Pane("log", shown, cells, rows, "rule", line((_("Log"), STRONG)))

    def _header(self, view: PlayersView, cells: int) -> Pane:
        round = _("Round {round}").format(round=view.round) if view.round else _("Out of combat")
        clock = line((round, STRONG), (f" · {moment(view.clock, seconds=True)}", QUIET))
        title = _("Players' view"), TITLE
        if not self.file.readable:
            title = _("Waiting for the GM's save"), CAUTION
        return Pane("header", [spread(line(title), clock, cells - 2)], cells, 1)

    def frame(self, cells: int, rows: int) -> Frame:
        state = self.file.history.state
        sides = self._sides or players_sides(state)
        view = players_view(state, sides)
        # From those in sight alone: a color that is skipped would give a hidden side away.
        seen = sorted({(one.own is None, one.who.side) for one in view.order})
        colors = tuple(side for _theirs, side in seen)
        order = self._order(view, colors, cells, max(0, rows - 2))
        spare = rows - 2 - order.rows
        spells = panels.magic_lines(view.own_side, cells - 2)
        height = min(len(spells) + 1, spare) if spells and spare > 1 else 0
        magic = Pane("magic", spells, cells, height, "rule", line((_("Magic"), STRONG)))
        log = self._log(sides, colors, cells, max(0, spare - height))
        body = Down([self._header(view, cells), order, magic, log])
        return Frame("players", body, hint_line([], ("q", _("quit")), cells))
