"""People as the players know them: who is secret, and the name and number of the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.engine.journal import Entry
from core.model.encounter import Encounter
from core.model.facts import Event, Who
from core.model.nodes import icon_who
from core.model.telling import kinds_with

_INTO_SIGHT = kinds_with("arrives") | {"revealed"}


def _slot(who: Who) -> tuple[str, str]:
    """One who takes the place of a look-alike who left has their number, as on the GM's screen."""
    return who.id, who.side if who.type else ""


class Sightings:
    """How each person stood when the log last named them, and since when they are in sight."""

    def __init__(self, log: Iterable[Entry] = ()) -> None:
        self.latest: dict[str, Who] = {}
        self.seen_since: dict[str, int] = {}
        self._step = 0
        for entry in log:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self._step += 1
        for said in entry.events:
            for who in said.people():
                self.latest[who.identity] = who
                if who.hidden or said.kind in _INTO_SIGHT:
                    self.seen_since[who.identity] = self._step


class Masks:
    """Someone goes by how they stand now, or how they stood when the log last named them."""

    def __init__(
        self, encounter: Encounter, sides: Collection[str], log: Iterable[Entry] | Sightings = ()
    ) -> None:
        self.sides = sides
        sightings = log if isinstance(log, Sightings) else Sightings(log)
        self._seen_since = sightings.seen_since
        here = [c.who for c in encounter.everyone()]
        here += [icon_who(encounter, icon) for icon in encounter.all_icons()]
        self._latest = sightings.latest | {who.identity: who for who in here}
        self._numbers = self._renumbered()

    def _renumbered(self) -> dict[str, int]:
        """Number look-alikes as they came into sight, so that a newcomer moves no number."""
        groups: dict[Who, list[Who]] = defaultdict(list)
        for who in self._latest.values():
            if not (who.hidden or who.belonging):
                groups[replace(self._named(who), id="", number=0, side="", person="")].append(who)
        numbers: dict[str, int] = {}
        for group in groups.values():
            group.sort(key=lambda who: (self._seen_since.get(who.identity, 0), who.number))
            slots = {slot: n for n, slot in enumerate(dict.fromkeys(map(_slot, group)), 1)}
            # A lone “Ganger 1” would tell of a second.
            numbers |= {who.identity: slots[_slot(who)] if len(slots) > 1 else 0 for who in group}
        return numbers

    def _named(self, who: Who) -> Who:
        if alias := self._latest.get(who.identity, who).alias:
            return Who(who.id, alias, side=who.side, person=who.person)
        # A spirit's Force is every number on its sheet.
        return replace(who, force=who.force if who.side in self.sides else 0, alias="")

    def is_secret(self, who: Who) -> bool:
        if who.belonging and self.is_secret(who.belonging.whose):
            return True
        return who.hidden or self._latest.get(who.identity, who).hidden

    def seen(self, who: Who) -> Who:
        if belonging := who.belonging:
            return replace(who, belonging=replace(belonging, whose=self.seen(belonging.whose)))
        return replace(self._named(who), number=self._numbers.get(who.identity, who.number))

    def told(self, said: Event) -> Event:
        return said.with_people(self.seen)
