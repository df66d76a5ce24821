"""What the players may be told of the log."""

from collections.abc import Collection

from core.engine.journal import Entry
from core.engine.play import event
from core.model.encounter import Encounter
from core.model.facts import Event, Several, Who
from core.model.kinds import EventKind
from core.model.telling import VAGUER, audience, kinds_with
from core.secrecy.masks import Masks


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


def _as_told(told: Event, earlier: list[Event], *, ours: bool) -> Event | None:
    match audience(told.kind):
        case "roughly":
            return _roughly(told, ours=ours)
        case "own side" if ours and told.kind in ("tests", "opposes"):
            # What it was rolled against is the GM's, such as the Signature of someone hidden.
            return _cut(told, "rolled", "who", "what", "hits")
        case "own side" | "actor's side" if ours:
            return told
        case "after its action" if any(said.kind in kinds_with("opens") for said in earlier):
            return told
        case "after its dispel" if any(said.kind == "dispels" for said in earlier):
            return told
        case "all":
            return told
    return None


def is_rolled_in_secret(entry: Entry) -> bool:
    return any(said.kind == "in_secret" for said in entry.events)


def players_entry(
    encounter: Encounter, sides: Collection[str], entry: Entry, masks: Masks | None = None
) -> Entry:
    """A log line with no rolls, and nothing of those hidden then or now.

    Without `masks` made from the log, someone who left while hidden counts as they did then.
    """
    masks = masks or Masks(encounter, sides)
    events: list[Event] = []
    in_secret = is_rolled_in_secret(entry)
    for told in (_censored(said, masks) for said in entry.events):
        people = told.people()
        is_a_hack = audience(told.kind) == "actor's side"
        if any(map(masks.is_secret, people)) or (in_secret and (is_a_hack or "hits" in told.facts)):
            continue
        actor = told.facts.get("who")
        concerned = [actor] if is_a_hack and isinstance(actor, Who) else people
        ours = all(who.side in sides for who in concerned)
        if known := _as_told(told, events, ours=ours):
            events.append(
                masks.told(_cut(known, *VAGUER[known.kind]) if known.kind in VAGUER else known)
            )
    own = {who.id for told in events for who in told.people() if who.side in sides}
    gauges = tuple(gauge for gauge in entry.gauges if gauge.id in own)
    fired = {id: rounds for id, rounds in entry.fired.items() if id in own}
    return Entry(entry.round, entry.clock, tuple(events), (), gauges, fired=fired)
