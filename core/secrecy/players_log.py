"""What the players are told of a line of the log."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.dice.pools import Pool
from core.dice.rolls import Roll
from core.model.facts import Event, Several, Who
from core.model.kinds import EventKind
from core.model.telling import VAGUER, WITHOUT_FIGURES, audience, kinds_with
from core.play.journal import Entry
from core.play.reporting import event
from core.secrecy.masks import Masks


def _cut(told: Event, kind: EventKind, *facts: str) -> Event:
    """Return the event as another kind, with these facts alone."""
    if not told.facts.keys() >= set(facts):  # a line edited by hand
        return event("unreadable_line")
    return Event(kind, {name: told.facts[name] for name in facts})


def _roughly(told: Event, *, ours: bool) -> Event | None:
    """Tell a wound or a fall: with no arithmetic, and with its figure only to its own side."""
    if told.kind in kinds_with("icon boxes"):
        if ours:
            kind: EventKind = "persona_marked" if told.kind == "icon_struck" else "icon_marked"
            return _cut(told, kind, "who", "boxes")
        return _cut(told, "wounded", "who") if told.facts.get("boxes") else None
    if told.kind not in kinds_with("boxes"):
        return told if ours else _cut(told, "down", "who")
    if ours:
        return _cut(told, "drained" if told.kind == "drained" else "marked", "who", "boxes", "kind")
    shows = told.facts.get("boxes") and told.kind != "drained"
    return _cut(told, "wounded", "who") if shows else None


class _Telling:
    """Goes through the events of one step, in their order."""

    def __init__(self, entry: Entry, masks: Masks) -> None:
        self._entry, self._masks, self._unseen = entry, masks, entry.sight.unseen
        self.in_secret = any(said.kind == "in_secret" for said in entry.events)
        self._told: list[Event] = []  # as the GM has them
        self.named: set[str] = set()  # the ids of the players' own whom they name

    def _is_ours(self, who: Who) -> bool:
        return who.side in self._masks.sides

    def _is_secret(self, who: Who) -> bool:
        if self._masks.is_secret(who, self._unseen):
            return True
        if not self._masks.is_unfound_weapon(who, self._unseen):
            return False
        opening = (said for said in self._entry.events if said.kind in kinds_with("opens"))
        actors = [actor for said in opening for actor in said.people()[:1]]
        return not any(self._is_ours(actor) and not self._is_secret(actor) for actor in actors)

    def _masked(self, who: Who) -> Who:
        if who.belonging and self._masks.is_unfound_weapon(who, self._unseen):
            return self._masks.some_weapon_of(who.belonging.whose)
        return self._masks.masked(who)

    def _without_the_hidden(self, said: Event) -> Event:
        """Leave out hidden targets, or the hidden caster of a spell that is countered."""
        caster, targets = said.facts.get("caster"), said.facts.get("targets")
        if said.kind == "dispels" and isinstance(caster, Who) and self._is_secret(caster):
            return _cut(said, "dispels_unknown", "who", "hits")
        if not isinstance(targets, Several):
            return said
        seen = tuple(t for t in targets.items if not (isinstance(t, Who) and self._is_secret(t)))
        if seen:
            return Event(said.kind, said.facts | {"targets": Several(seen)})
        return _cut(said, "casts", "who", "spell") if said.kind == "casts_at" else said

    def _action_is_told(self) -> bool:
        return any(said.kind in kinds_with("opens") for said in self._told)

    def _for_its_audience(self, said: Event) -> Event | None:
        people = said.people()
        ours = all(map(self._is_ours, people))
        match audience(said.kind):
            case "all":
                return said
            case "roughly" if said.facts.get("boxes") != 0 or self._action_is_told():
                return _roughly(said, ours=ours)
            case "own side" if ours:
                return said
            case "actor's side" if not self.in_secret and all(map(self._is_ours, _actor(said))):
                return said
            case "after its action" if self._action_is_told():
                return said
            case "after its dispel" if any(s.kind == "dispels" for s in self._told):
                return said
        return None

    def _without_figures(self, said: Event) -> Event | None:
        """Leave out the figures that are a foe's, or that would give a secret roll away."""
        if said.kind in VAGUER:
            said = _cut(said, *VAGUER[said.kind])
        is_withheld = any(who.id in self._entry.sight.withheld for who in said.people())
        is_a_foes = not all(map(self._is_ours, _actor(said)))
        if said.kind in WITHOUT_FIGURES and (self.in_secret or is_withheld or is_a_foes):
            return _cut(said, *WITHOUT_FIGURES[said.kind])
        return None if self.in_secret and "hits" in said.facts else said

    def _in_the_open(self) -> tuple[Event, ...]:
        """Return its events, less those of a step that the GM tried out while preparing."""
        events = self._entry.events
        is_prepared = not (self._entry.round or self._entry.ends_a_fight)
        if is_prepared and not all(self._is_ours(who) for said in events for who in said.people()):
            return tuple(said for said in events if not said.people())
        return events

    def events(self) -> Iterator[Event]:
        for said in map(self._without_the_hidden, self._in_the_open()):
            if any(map(self._is_secret, said.people())):
                continue
            allowed = self._for_its_audience(said)
            if told := allowed and self._without_figures(allowed):
                self._told.append(said)
                self.named.update(who.id for who in told.people() if self._is_ours(who))
                yield told.with_people(self._masked)


def _actor(said: Event) -> list[Who]:
    who = said.facts.get("who")
    return [who] if isinstance(who, Who) else said.people()


def _bare_roll(roll: Roll, masks: Masks) -> Roll:
    """Keep how a roll went, without its pool's reasons, which may be secret."""
    pool = Pool((roll.pool.skill,) if roll.pool.skill else ())
    return replace(roll, who=masks.masked(roll.who), pool=pool)


def players_entry(entry: Entry, masks: Masks) -> Entry:
    """Return a line of the log with nothing of those out of sight then or now.

    It has no events if nothing is told. Its rolls, gauges and ammunition are their own side's.
    """
    telling = _Telling(entry, masks)
    events = tuple(telling.events())
    named = (who for said in entry.events for who in said.people() if who.id in telling.named)
    handles = {who.id: masks.masked(who).id for who in named}
    open_rolls = () if telling.in_secret else entry.rolls
    return Entry(
        entry.round,
        entry.clock,
        events,
        rolls=tuple(_bare_roll(roll, masks) for roll in open_rolls if roll.who.id in handles),
        gauges=tuple(replace(one, id=handles[one.id]) for one in entry.gauges if one.id in handles),
        fired={handles[id]: rounds for id, rounds in entry.fired.items() if id in handles},
    )
