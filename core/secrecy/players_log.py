"""Filtering and masking log entries for the players."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.dice.pools import Pool
from core.dice.rolls import Roll
from core.model.facts import Event, Several, Who
from core.model.kinds import EventKind
from core.model.telling import ALWAYS_REDUCED, WITHOUT_FIGURES, audience, kinds_with_role
from core.play import reporting
from core.play.journal import Entry
from core.secrecy.masks import Masks


def _reduce_to(event: Event, kind: EventKind, *facts: str) -> Event:
    """Return the event as this kind with only these facts; "unreadable_line" if it lacks one."""
    if not event.facts.keys() >= set(facts):  # a line edited by hand
        return reporting.event("unreadable_line")
    return Event(kind, {name: event.facts[name] for name in facts})


def _rough_version(event: Event, *, ours: bool) -> Event | None:
    """Return the players' version of a damage or knockout event, or None if there is none.

    It never has the arithmetic, and has the number of boxes only for their own side.
    """
    if event.kind in kinds_with_role("icon boxes"):
        if ours:
            kind: EventKind = "persona_marked" if event.kind == "icon_struck" else "icon_marked"
            return _reduce_to(event, kind, "who", "boxes")
        return _reduce_to(event, "wounded", "who") if event.facts.get("boxes") else None
    if event.kind not in kinds_with_role("boxes"):
        return event if ours else _reduce_to(event, "down", "who")
    if ours:
        return _reduce_to(
            event, "drained" if event.kind == "drained" else "marked", "who", "boxes", "kind"
        )
    shows = event.facts.get("boxes") and event.kind != "drained"
    return _reduce_to(event, "wounded", "who") if shows else None


class _Telling:
    """Filters and masks the events of one step for the players, in order."""

    def __init__(self, entry: Entry, masks: Masks) -> None:
        self._entry, self._masks, self._unseen = entry, masks, entry.sight.unseen
        self.in_secret = any(event.kind == "in_secret" for event in entry.events)
        self._shown: list[Event] = []  # the events let through so far, unmasked
        self.named: set[str] = set()  # the ids on the players' side that those events name

    def _is_ours(self, who: Who) -> bool:
        return who.side in self._masks.sides

    def _is_secret(self, who: Who) -> bool:
        """Return whether an event that names this person or icon must be left out.

        A foe's unknown weapon may be named only if one of the players' side took the action.
        """
        if self._masks.is_secret(who, self._unseen):
            return True
        if not self._masks.is_unfound_weapon(who, self._unseen):
            return False
        opening = (event for event in self._entry.events if event.kind in kinds_with_role("opens"))
        actors = [actor for event in opening for actor in event.people()[:1]]
        return not any(self._is_ours(actor) and not self._is_secret(actor) for actor in actors)

    def _masked(self, who: Who) -> Who:
        """Return someone as the players know them, or a stand-in for a weapon not yet found."""
        if who.belonging and self._masks.is_unfound_weapon(who, self._unseen):
            return self._masks.some_weapon_of(who.belonging.whose)
        return self._masks.masked(who)

    def _without_the_hidden(self, event: Event) -> Event:
        """Return the event without hidden targets, or the hidden caster of a countered spell."""
        caster, targets = event.facts.get("caster"), event.facts.get("targets")
        if event.kind == "dispels" and isinstance(caster, Who) and self._is_secret(caster):
            return _reduce_to(event, "dispels_unknown", "who", "hits")
        if not isinstance(targets, Several):
            return event
        seen = tuple(t for t in targets.items if not (isinstance(t, Who) and self._is_secret(t)))
        if seen:
            return Event(event.kind, event.facts | {"targets": Several(seen)})
        return _reduce_to(event, "casts", "who", "spell") if event.kind == "casts_at" else event

    def _action_is_shown(self) -> bool:
        """Return whether the players have been shown the action that opens this step."""
        return any(event.kind in kinds_with_role("opens") for event in self._shown)

    def _for_its_audience(self, event: Event) -> Event | None:
        """Return the event as its audience lets the players see it, or None if it does not."""
        people = event.people()
        ours = all(map(self._is_ours, people))
        match audience(event.kind):
            case "all":
                return event
            case "roughly" if event.facts.get("boxes") != 0 or self._action_is_shown():
                return _rough_version(event, ours=ours)
            case "own side" if ours:
                return event
            case "actor's side" if not self.in_secret and all(map(self._is_ours, _actors(event))):
                return event
            case "after its action" if self._action_is_shown():
                return event
            case "after its dispel" if any(s.kind == "dispels" for s in self._shown):
                return event
        return None

    def _without_figures(self, event: Event) -> Event | None:
        """Return the event without a foe's figures or a secret roll's, or None to drop it."""
        if event.kind in ALWAYS_REDUCED:
            event = _reduce_to(event, *ALWAYS_REDUCED[event.kind])
        is_withheld = any(who.id in self._entry.sight.withheld for who in event.people())
        is_a_foes = not all(map(self._is_ours, _actors(event)))
        if event.kind in WITHOUT_FIGURES and (self.in_secret or is_withheld or is_a_foes):
            return _reduce_to(event, *WITHOUT_FIGURES[event.kind])
        return None if self.in_secret and "hits" in event.facts else event

    def _in_the_open(self) -> tuple[Event, ...]:
        """Return the step's events, less those that the GM's preparation should not reveal.

        Outside a fight, a step that names another side keeps only the events that name nobody.
        """
        events = self._entry.events
        is_preparation = not (self._entry.round or self._entry.ends_a_fight)
        if is_preparation and not all(
            self._is_ours(who) for event in events for who in event.people()
        ):
            return tuple(event for event in events if not event.people())
        return events

    def events(self) -> Iterator[Event]:
        """Yield the masked events that the players may see."""
        for event in map(self._without_the_hidden, self._in_the_open()):
            if any(map(self._is_secret, event.people())):
                continue
            allowed = self._for_its_audience(event)
            if shown := allowed and self._without_figures(allowed):
                self._shown.append(event)
                self.named.update(who.id for who in shown.people() if self._is_ours(who))
                yield shown.with_people(self._masked)


def _actors(event: Event) -> list[Who]:
    """Return the event's `who` as a list, or else everyone that it names."""
    who = event.facts.get("who")
    return [who] if isinstance(who, Who) else event.people()


def _mask_roll(roll: Roll, masks: Masks) -> Roll:
    """Return a roll under a handle, with only the skill of its pool: the rest may be secret."""
    pool = Pool((roll.pool.skill,) if roll.pool.skill else ())
    return replace(roll, who=masks.masked(roll.who), pool=pool)


def players_entry(entry: Entry, masks: Masks) -> Entry:
    """Return the players' version of a log entry, without anyone out of sight then or now.

    It has no events if they may see none. Its rolls, gauges and ammunition are their own side's.
    """
    telling = _Telling(entry, masks)
    events = tuple(telling.events())
    named = (who for event in entry.events for who in event.people() if who.id in telling.named)
    handles = {who.id: masks.masked(who).id for who in named}
    open_rolls = () if telling.in_secret else entry.rolls
    return Entry(
        entry.round,
        entry.clock,
        events,
        rolls=tuple(_mask_roll(roll, masks) for roll in open_rolls if roll.who.id in handles),
        gauges=tuple(replace(one, id=handles[one.id]) for one in entry.gauges if one.id in handles),
        fired={handles[id]: rounds for id, rounds in entry.fired.items() if id in handles},
    )
