"""What the log says of who the players have seen, and since when."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.facts import Event, Who
from core.model.telling import audience, kinds_with_role
from core.play.journal import Entry

_INTO_SIGHT = kinds_with_role("arrives") | {"revealed"}
_REPEATABLE = (
    "attacks",
    "suppresses",
    "suppresses_zone",
    "casts",
    "casts_at",
    "hacks",
    "hacks_alone",
)


class Sightings:
    """Who the players have seen and when, built from the log one entry at a time.

    People and icons are keyed by identity. `appearances` has each look that was shown, with its
    step. Someone who was in sight before the log began has none until they go, and neither has
    anyone in a log of formats 1 to 3: for them, `since` has the step at which they came.
    """

    def __init__(self, log: Iterable[Entry] = ()) -> None:
        self.appearances: list[tuple[int, Who]] = []
        self.appeared: set[str] = set()
        self.since: dict[str, int] = {}
        self.last_seen: dict[str, Who] = {}
        self.was_out_of_sight: dict[str, bool] = {}  # when the log last named them
        self.public_entries: list[Entry] = []  # the lines that are not for the GM alone
        self.last_actions: dict[str, Event] = {}  # by actor, of the kinds that can be repeated
        self.last_round = 0
        self._step = 0
        for entry in log:
            self.add(entry)

    def _record_appearance(self, who: Who, step: int) -> None:
        """Record that the players saw someone with this look at this step."""
        self.appearances.append((step, who))
        self.appeared.add(who.identity)

    def _record_event(self, event: Event, entry: Entry) -> None:
        """Record whether each person or icon that an event names was in sight."""
        for who in event.people():
            unseen = self.was_out_of_sight[who.identity] = (
                who.hidden or who.id in entry.sight.unseen
            )
            if unseen or event.kind in _INTO_SIGHT:
                self.since[who.identity] = self._step
            has_yet_to_come = event.kind == "summons" and bool(who.type)
            if not (unseen or has_yet_to_come) and (entry.round or entry.ends_a_fight):
                self.last_seen[who.identity] = who

    def _record_action(self, entry: Entry) -> None:
        """Record an attack, a spell or a hack as the last of its actor, or of its operator."""
        operator = None
        for event in entry.events:
            if event.kind == "operates":
                operator = event.facts.get("who")
            elif event.kind in _REPEATABLE and isinstance(
                actor := operator or event.facts.get("who"), Who
            ):
                self.last_actions[actor.identity] = event

    def add(self, entry: Entry) -> None:
        """Update the sightings with the log's next entry."""
        self._step += 1
        self.last_round = entry.round or self.last_round
        for who in entry.sight.gone:
            if who.identity not in self.appeared:
                self._record_appearance(who, self.since.get(who.identity, 0))
            self.last_seen[who.identity] = who
        for event in entry.events:
            self._record_event(event, entry)
        if entry.round:
            self._record_action(entry)
        for who in entry.sight.shown:
            self._record_appearance(who, self._step)
            self.last_seen[who.identity] = who
        if any(audience(event.kind) != "gm" for event in entry.events):
            self.public_entries.append(replace(entry, played=None, marks=()))
