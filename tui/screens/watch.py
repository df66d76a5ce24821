"""The players' terminal. It follows a save, writes nothing, and opens nothing."""

from collections.abc import Collection
from contextlib import suppress

from core.secrecy.players import players_sides
from saves.campaign import folder
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.stages import stage
from sr54.live_fight import LiveFight
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, QUIET, TITLE, Line, line
from tui.kit.panes import Down, Frame, Pane
from tui.kit.view import OWN_THEMES, Console, hint_line
from tui.screens.players import PlayersPage
from tui.screens.summary import summary_lines


class Watch(Console):
    """With no `file`, it follows whichever fight the GM is playing."""

    def __init__(
        self,
        file: EncounterFile | None,
        sides: Collection[str] = (),
        *,
        ascii: bool = False,
        theme: str | None = None,
    ) -> None:
        self.fight = LiveFight(file) if file else None
        self._sides, self.ascii, self._theme = sides, ascii, theme
        self._follows, self._waiting = file is None, False
        self._page: PlayersPage | None = None
        if self._follows:
            self.poll()

    @property
    def file(self) -> EncounterFile | None:
        return self.fight.file if self.fight else None

    @property
    def theme(self) -> str:
        return self._theme or OWN_THEMES[0]

    def key(self, key: str) -> None:
        self.done = key in ("q", "ctrl+c", "ctrl+q")

    def _catch_up(self) -> None:
        path = folder.playing() if self._follows else None
        if path and not (self.file and self.file.path == path):
            self.fight = LiveFight(EncounterFile(path))
        elif self.fight:
            self.fight.follow()

    def poll(self) -> bool:
        history, waited = self.file and self.file.history, self._waiting
        self._waiting = True
        with suppress(FileProblem):  # its cause is the GM's business
            self._catch_up()
            self._waiting = bool(self.file and not self.file.readable)
        return history is not (self.file and self.file.history) or waited != self._waiting

    def _between_fights(self, cells: int) -> list[Line] | None:
        """What stands in for the order, which would show the next fight as it is prepared."""
        now = stage(self.file.history) if self.file else "prepared"
        if not self._follows or now == "under_way":
            return None
        if self.file and now == "ended":
            history = self.file.history
            return summary_lines(history, self._sides or players_sides(history.state), cells - 2)
        return [(), line((_("No fight is under way."), QUIET))]

    def frame(self, cells: int, rows: int) -> Frame:
        title = line((_("Players' view"), TITLE))
        if self._waiting:
            title = line((_("Waiting for the GM's save"), CAUTION))
        hints = hint_line([], ("q", _("quit")), cells)
        if (lines := self._between_fights(cells)) is not None:
            page = Pane("page", lines, cells, max(0, rows - 2))
            return Frame("page", Down([Pane("header", [title], cells, 1), page]), hints)
        assert self.file
        if caution := sentences.empty_sides(self.file.history.state, self._sides):
            title += line("  ", (caution, CAUTION))
        if self._page is None or self._page.history is not self.file.history:
            self._page = PlayersPage(self.file.history, self._sides)
        return Frame("players", self._page.panes(title, cells, rows - 1), hints)
