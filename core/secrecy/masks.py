"""People as the players know them: who is secret, and the name and number of the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.engine.journal import Entry
from core.model.encounter import Encounter
from core.model.facts import Event, Fact, Several, Who
from core.model.telling import kinds_with

_INTO_SIGHT = kinds_with("arrives") | {"revealed"}
_Key = tuple[str, str]


def _key(who: Who) -> _Key:
    """A spirit's id is its type, which another side's spirit may have had before."""
    return who.id, who.side if who.type else ""


class Sightings:
    """How each person stood when the log last named them, and since when they are in sight."""

    def __init__(self, log: Iterable[Entry] = ()) -> None:
        self.latest: dict[_Key, Who] = {}
        self.seen_since: dict[_Key, int] = {}
        self._step = 0
        for entry in log:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self._step += 1
        for said in entry.events:
            for who in said.people():
                self.latest[_key(who)] = who
                if who.hidden or said.kind in _INTO_SIGHT:
                    self.seen_since[_key(who)] = self._step


class Masks:
    """Someone goes by how they stand now, or how they stood when the log last named them."""

    def __init__(
        self, encounter: Encounter, sides: Collection[str], log: Iterable[Entry] | Sightings = ()
    ) -> None:
        self.sides = sides
        sightings = log if isinstance(log, Sightings) else Sightings(log)
        self._seen_since = sightings.seen_since
        self._latest = sightings.latest | {_key(c.who): c.who for c in encounter.everyone()}
        self._numbers = self._renumbered()

    def _renumbered(self) -> dict[_Key, int]:
        """In the order in which they came into sight, so that a newcomer moves no number."""
        groups: dict[Who, list[_Key]] = defaultdict(list)
        for key, who in self._latest.items():
            if not who.hidden:
                groups[replace(self._named(who), id="", number=0, side="")].append(key)
        numbers: dict[_Key, int] = {}
        for keys in groups.values():
            keys.sort(key=lambda key: (self._seen_since.get(key, 0), self._latest[key].number))
            # A lone “Ganger 1” would tell of a second.
            numbers |= {key: n if len(keys) > 1 else 0 for n, key in enumerate(keys, 1)}
        return numbers

    def _named(self, who: Who) -> Who:
        if alias := self._latest.get(_key(who), who).alias:
            return Who(who.id, alias, side=who.side)
        # A spirit's Force is every number on its sheet.
        return replace(who, force=who.force if who.side in self.sides else 0, alias="")

    def is_secret(self, who: Who) -> bool:
        return who.hidden or self._latest.get(_key(who), who).hidden

    def seen(self, who: Who) -> Who:
        return replace(self._named(who), number=self._numbers.get(_key(who), who.number))

    def _fact(self, fact: Fact) -> Fact:
        if isinstance(fact, Several):
            return Several(tuple(self.seen(i) if isinstance(i, Who) else i for i in fact.items))
        return self.seen(fact) if isinstance(fact, Who) else fact

    def told(self, said: Event) -> Event:
        return Event(said.kind, {name: self._fact(fact) for name, fact in said.facts.items()})
