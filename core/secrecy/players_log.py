"""What the players may be told of the log."""

from collections.abc import Collection

from core.engine.journal import Entry
from core.engine.play import event
from core.model.encounter import Encounter
from core.model.facts import Event, Several, Who
from core.model.kinds import EventKind
from core.secrecy.masks import Masks

__all__ = ["players_entry"]

# Lists of what may be told, so that a new kind of event is private until it is put here.
_WOUNDS: set[EventKind] = {"struck", "marked", "drained"}
_FALLS: set[EventKind] = {"passed_out", "dying", "stable"}
_PLAIN: set[EventKind] = {"came_to", "died", "waited", "fight_ended", "unreadable_line"}
_OPENINGS: set[EventKind] = {
    "casts",
    "casts_at",
    "performs",
    "attacks",
    "suppresses",
    "suppresses_zone",
}
_DEEDS: set[EventKind] = _OPENINGS | {
    "summons", "banishes", "binds", "delayed", "stepped_in", "disrupted", "released",
    "spirit_faded", "spirit_done", "spirit_expired", "banished", "dispels",
}  # fmt: skip
_OWN_DEEDS: set[EventKind] = {
    "healed", "bled", "defends", "defense_ended", "defense_broken", "edge_spent", "edge_burned",
    "first_aid", "reloaded", "spirit_arrived", "completed", "tests", "bound", "spilled",
    "spell_ended", "work_rounds", "work_hours", "work_failed", "work_abandoned", "ritual_lands",
    "learned", "awarded", "karma_spent",
}  # fmt: skip
# These do not name who they answer, so they are told only after what they answer.
_ANSWERS: dict[str, set[EventKind]] = {
    "dodges": _OPENINGS, "resists": _OPENINGS, "strikes_back": _OPENINGS, "spell_gone": {"dispels"},
}  # fmt: skip


def _cut(told: Event, kind: EventKind, *facts: str) -> Event:
    """As another kind, with these facts alone."""
    if not told.facts.keys() >= set(facts):  # a line edited by hand
        return event("unreadable_line")
    return Event(kind, {name: told.facts[name] for name in facts})


def _censored(told: Event, masks: Masks) -> Event:
    """Without its hidden targets, or the hidden caster of a spell that is countered."""
    caster, targets = told.facts.get("caster"), told.facts.get("targets")
    if told.kind == "dispels" and isinstance(caster, Who) and masks.is_secret(caster):
        return _cut(told, "dispels_unknown", "who", "hits")
    if not isinstance(targets, Several):
        return told
    seen = tuple(t for t in targets.items if not (isinstance(t, Who) and masks.is_secret(t)))
    if seen:
        return Event(told.kind, told.facts | {"targets": Several(seen)})
    return _cut(told, "casts", "who", "spell") if told.kind == "casts_at" else told


def _as_told(told: Event, earlier: list[Event], *, ours: bool) -> Event | None:
    if told.kind in _WOUNDS and ours:
        return _cut(told, "drained" if told.kind == "drained" else "marked", "who", "boxes", "kind")
    if told.kind in _WOUNDS:
        shows = told.facts.get("boxes") and told.kind != "drained"
        return _cut(told, "wounded", "who") if shows else None
    if told.kind in _FALLS:
        return told if ours else _cut(told, "down", "who")
    if told.kind == "tests" and ours:  # a threshold may be the Signature of someone hidden
        return _cut(told, "rolled", "who", "what", "hits")
    answers = any(said.kind in _ANSWERS.get(told.kind, ()) for said in earlier)
    plain = told.kind in _PLAIN or told.kind in _DEEDS or told.kind == "dispels_unknown"
    return told if plain or answers or (ours and told.kind in _OWN_DEEDS) else None


def players_entry(
    encounter: Encounter, sides: Collection[str], entry: Entry, masks: Masks | None = None
) -> Entry:
    """A log line with no rolls, and nothing of those hidden then or now.

    Without `masks` made from the log, someone who left while hidden counts as they did then.
    """
    masks = masks or Masks(encounter, sides)
    events: list[Event] = []
    for told in (_censored(said, masks) for said in entry.events):
        people = told.people()
        if any(map(masks.is_secret, people)):
            continue
        if known := _as_told(told, events, ours=all(who.side in sides for who in people)):
            events.append(masks.told(known))
    own = {who.id for told in events for who in told.people() if who.side in sides}
    gauges = tuple(gauge for gauge in entry.gauges if gauge.id in own)
    fired = {id: rounds for id, rounds in entry.fired.items() if id in own}
    return Entry(entry.round, entry.clock, tuple(events), (), gauges, fired=fired)
