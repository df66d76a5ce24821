"""Watches a save for the players' terminal, which is given only the players' view."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.secrecy.view import PlayersView
from saves.campaign import folder, parties
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from sr54.players.gate import Gate, LogReader

LINES_SHOWN = 100  # more than any terminal has room for


def _karma_of_the_party(fight: Encounter) -> dict[str, int | None]:
    """Return each member's karma now, by their id in a fight. It is awarded after that fight."""
    kept = reversed(parties.read_all(parties.directory()).kept.values())
    karma = {c.person: c.karma for party in kept for c in party.standing.combatants.values()}
    return {c.id: karma[c.person] for c in fight.combatants.values() if c.person in karma}


class WatchedSave:
    """A save that is polled, and never written, to keep the players' `view` up to date.

    With no `file`, it `follows` whichever fight the GM is playing. It is `waiting` while the save
    cannot be read; the players are not told why.
    """

    def __init__(self, file: EncounterFile | None, sides: Collection[str] = ()) -> None:
        self._file, self.sides = file, sides
        self.follows, self.waiting = file is None, False
        self.view = PlayersView()
        self._log = LogReader()
        self._shown: History | None = None
        self._karma_shown: dict[str, int | None] = {}
        if self.follows:
            self._reload_file()
        self._rebuild_view()

    def _reload_file(self) -> None:
        """Reread the save, or the fight now played if it `follows`. Set `waiting` on failure."""
        self.waiting = True
        with suppress(FileProblem):
            path = folder.fight_being_played() if self.follows else None
            if path and not (self._file and self._file.path == path):
                self._file = EncounterFile(path)
            elif self._file:
                self._file.refresh()
            self.waiting = bool(self._file and not self._file.readable)

    def _rebuild_view(self) -> None:
        """Rebuild `view` if the history changed. Following between fights, it hides other sides."""
        if self._file is None:
            return
        history = self._file.history
        between_fights = self.follows and not history.state.round
        karma = _karma_of_the_party(history.state) if between_fights else {}
        if history is self._shown and karma == self._karma_shown:
            return
        self._shown, self._karma_shown = history, karma
        awarded = {id: replace(history.state.combatants[id], karma=n) for id, n in karma.items()}
        state = replace(history.state, combatants=history.state.combatants | awarded)
        history = replace(history, state=state)
        lines = None if between_fights else LINES_SHOWN  # a summary counts every line
        gate = Gate(history, self.sides, log=self._log, lines=lines, own_side_only=between_fights)
        self.view = gate.view

    def poll(self) -> bool:
        """Read the save again, and return whether there is something new to draw."""
        before = self.view, self.waiting
        self._reload_file()
        self._rebuild_view()
        return (self.view, self.waiting) != before
