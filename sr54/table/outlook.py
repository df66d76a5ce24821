"""What the players know of one moment of one fight, and the handles that they know people by."""

from collections import deque
from copy import copy
from functools import cached_property
from hashlib import blake2b

from core.engine.journal import Entry
from core.model.encounter import Combatant
from core.model.telling import kinds_with
from core.people.identity import person_of
from core.secrecy.masks import Masks, Sightings
from core.secrecy.players import players_sides, players_view
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry
from saves.timeline.stages import entries
from sr54.table.page import Stage

LINES_KEPT = 600
_RENAMES_THE_PAST = kinds_with("leaves") | {"brought"}


class LogReader:
    """Reads a log as it grows, since decoding a long one at each step would slow the GM's keys."""

    def __init__(self) -> None:
        self.sightings, self.latest = Sightings(), deque[Entry](maxlen=LINES_KEPT)
        self._read: tuple[object, ...] = ()

    def read(self, history: History) -> None:
        count = len(self._read)
        grown = bool(count) and history.log[:count] == self._read
        added = list(map(read_entry, history.log[count:])) if grown else []
        if not grown or any(e.kind in _RENAMES_THE_PAST for one in added for e in one.events):
            self.sightings, added = Sightings(), list(entries(history))
            self.latest.clear()
        for entry in added:
            self.sightings.add(entry)
        self.latest.extend(added)
        self._read = history.log


class Outlook:
    """It holds the true state too, so no part of it is sent as it is: see `sr54.table.page`."""

    def __init__(self, history: History, stage: Stage, salt: str, log: LogReader) -> None:
        log.read(history)
        self.history, self.state, self.stage, self._salt = history, history.state, stage, salt
        self.log = log.latest
        self.sides = players_sides(self.state)
        self.masks = Masks(self.state, self.sides, log.sightings)
        self.view = players_view(self.state, self.sides, self.masks)
        self.named = self.view.magic  # whose names a move is worded with
        self.handles = {
            seen.who.id: self._handle_of(self.state.combatants[seen.who.id])
            for seen in self.view.order
        }
        icons = self.view.magic.icons.values()
        self.handles |= {icon.id: self.handle(icon.id, icon.person) for icon in icons}

    def for_the_gm(self) -> "Outlook":
        """Return a copy that words moves with the true names and numbers."""
        other = copy(self)
        other.named = self.state
        return other

    def handle(self, *thing: str) -> str:
        """Make a name that tells nothing of `thing`, and that holds for this encounter alone."""
        text = repr((self.state.seed, *thing)).encode()
        return "x" + blake2b(text, key=self._salt.encode(), digest_size=4).hexdigest()

    def _handle_of(self, c: Combatant) -> str:
        # Someone who comes back under another alias must not be recognized.
        return self.handle(c.id, c.person, c.alias)

    @cached_property
    def ids(self) -> dict[str, str]:
        """The id behind the handle of each person and icon."""
        return {handle: id for id, handle in self.handles.items()}

    @cached_property
    def characters(self) -> dict[str, Combatant]:
        """Those who can have a seat, as their players know them, in the order of joining."""
        own = self.view.magic.everyone()
        return {c.id: c for c in own if c.id in self.view.dice and not c.spirit}

    def person(self, id: str) -> str:
        return person_of(self.state, self.state.combatants[id])
