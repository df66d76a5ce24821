"""What the log says of who the players have seen, and since when."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.facts import Event, Who
from core.model.telling import audience, kinds_with
from core.play.journal import Entry

_INTO_SIGHT = kinds_with("arrives") | {"revealed"}


class Sightings:
    """Takes in a log line by line. People and icons go by their identity.

    `appearances` has each look that was shown, with its step. Someone who was in sight before the
    log began has none until they go, and neither has anyone in a log of formats 1 to 3: for them,
    `since` has the step at which they came.
    """

    def __init__(self, log: Iterable[Entry] = ()) -> None:
        self.appearances: list[tuple[int, Who]] = []
        self.appeared: set[str] = set()
        self.since: dict[str, int] = {}
        self.last_seen: dict[str, Who] = {}
        self.was_out_of_sight: dict[str, bool] = {}  # when the log last named them
        self.tellable: list[Entry] = []  # the lines that are not for the GM alone
        self.last_round = 0
        self._step = 0
        for entry in log:
            self.add(entry)

    def _appear(self, who: Who, step: int) -> None:
        self.appearances.append((step, who))
        self.appeared.add(who.identity)

    def _take_in(self, said: Event, entry: Entry) -> None:
        for who in said.people():
            unseen = self.was_out_of_sight[who.identity] = (
                who.hidden or who.id in entry.sight.unseen
            )
            if unseen or said.kind in _INTO_SIGHT:
                self.since[who.identity] = self._step
            has_yet_to_come = said.kind == "summons" and bool(who.type)
            if not (unseen or has_yet_to_come) and (entry.round or entry.ends_a_fight):
                self.last_seen[who.identity] = who

    def add(self, entry: Entry) -> None:
        self._step += 1
        self.last_round = entry.round or self.last_round
        for who in entry.sight.gone:
            if who.identity not in self.appeared:
                self._appear(who, self.since.get(who.identity, 0))
            self.last_seen[who.identity] = who
        for said in entry.events:
            self._take_in(said, entry)
        for who in entry.sight.shown:
            self._appear(who, self._step)
            self.last_seen[who.identity] = who
        if any(audience(said.kind) != "gm" for said in entry.events):
            self.tellable.append(replace(entry, played=None, marks=()))
