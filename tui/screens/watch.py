"""The players' view. It reads `core.players` alone, writes nothing, and opens nothing."""

from collections.abc import Collection
from contextlib import suppress

from core.players import PlayersView, players_entry, players_sides, players_view
from saves.disk import FileProblem
from saves.encounter_file import EncounterFile
from saves.history import read_entry
from tui.i18n import _
from tui.screens import panels
from tui.screens.roster import Roster, name_column
from tui.text import (
    CAUTION,
    DANGER,
    PLAIN,
    QUIET,
    STRONG,
    TITLE,
    TURN,
    Line,
    fit,
    joined,
    line,
    plain,
    rule,
    spread,
    window,
    wrap,
)
from tui.view import Console, hint_line
from tui.words import sentences
from tui.words.terms import moment, name, word

_ROUGH_STYLES = {
    "unhurt": QUIET,
    "hurt": CAUTION,
    "badly_hurt": DANGER,
    "down": DANGER,
    "dead": QUIET,
}


class Watch(Console):
    def __init__(
        self, file: EncounterFile, sides: Collection[str] = (), *, ascii: bool = False
    ) -> None:
        self.file, self._sides, self.ascii = file, sides, ascii

    def key(self, key: str) -> None:
        self.done = key in ("q", "ctrl+c", "ctrl+q")

    def poll(self) -> bool:
        was_readable, changed = self.file.readable, False
        with suppress(FileProblem):  # its cause is the GM's business
            changed = self.file.refresh()
        return changed or self.file.readable != was_readable

    def _rows(self, view: PlayersView, cells: int) -> list[Line]:
        roster = Roster(view.own_side, 0)
        roster.names = name_column((seen.who for seen in view.order), cells - 60)
        rows = [line((" " * 3 + plain(roster.heading())[8:], QUIET))]
        for who, rough, own in view.order:
            turn = who.id == view.turn
            label = plain(fit(line(name(who)), roster.names))
            head = line(
                (f" {'▸' if turn else ' '} {label}", TURN if turn else STRONG if own else PLAIN),
                " ",
            )
            if own:
                rows.append(head + roster.monitors(own) + joined(roster.tags(own), ", "))
            else:
                rows.append(head + line((word("rough", rough), _ROUGH_STYLES[rough])))
        return rows

    def _log(self, sides: Collection[str], cells: int, rows: int) -> list[Line]:
        history, lines = self.file.history, list[Line]()
        for raw in reversed(history.log):
            if len(lines) >= rows:
                break
            told = sentences.story(players_entry(history.state, sides, read_entry(raw)).events)
            lines[:0] = [line(" ", row) for row in wrap(told, max(10, cells - 2), 2) if row]
        return lines[-rows:]

    def draw(self, cells: int, rows: int) -> list[Line]:
        state = self.file.history.state
        sides = self._sides or players_sides(state)
        view = players_view(state, sides)
        round = _("Round {round}").format(round=view.round) if view.round else _("Out of combat")
        clock = line((round, STRONG), (f" · {moment(view.clock, seconds=True)} ", QUIET))
        title = (
            (_("Waiting for the GM's save"), CAUTION)
            if not self.file.readable
            else (_("Players' view"), TITLE)
        )
        heading, *listed = self._rows(view, cells)
        at = next((i for i, seen in enumerate(view.order) if seen.who.id == view.turn), 0)
        lines = [spread(line(" ", title), clock, cells), heading]
        lines += [listed[i] for i in window(len(listed), at, rows - 3)]
        if magic := panels.magic_lines(view.own_side, cells):
            lines += [rule(line((_("Magic"), STRONG)), cells), *magic]
        if (room := rows - len(lines) - 2) > 0:
            lines += [rule(line((_("Log"), STRONG)), cells), *self._log(sides, cells, room)]
        return [*(lines + [()] * rows)[: rows - 1], hint_line([], ("q", _("quit")), cells)]
