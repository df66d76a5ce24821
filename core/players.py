"""What the players may see. The players' view and their recap read nothing else."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.encounter import Combatant, Encounter
from core.facts import Event, Several, Who
from core.initiative import order, still_to_play
from core.journal import Entry
from core.kinds import EventKind
from core.links import relink, relink_casting
from core.monitors import physical_max, state, stun_max
from core.play import event

Rough = Literal["unhurt", "hurt", "badly_hurt", "down", "dead"]

# Lists of what may be told, so that a new kind of event is private until it is put here.
_WOUNDS: set[EventKind] = {"struck", "marked", "drained"}
_FALLS: set[EventKind] = {"passed_out", "dying", "stable"}
_PLAIN: set[EventKind] = {"came_to", "died", "waited", "fight_ended"}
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
    "learned",
}  # fmt: skip
# The decision for all the rest. A new kind of event fails a test until it is in one of these.
_PRIVATE: set[EventKind] = {
    "hides", "revealed", "group_test", "reminder", "reminder_set", "reminder_dropped", "wall_hit",
    "wall_broken", "condition_cover", "light_back", "lasts_rounds", "lasts_next_turn",
    "more_damage", "old_school",
    "acts_first", "amended", "armed", "barrier_hit", "brought", "clock_set", "condition",
    "condition_ended", "condition_modifier", "controls", "declared_spell", "defends_nobody",
    "designed", "designed_cantrip", "down", "drain_to_come", "edge_refreshed", "edited",
    "edited_spell", "founded", "given_turn", "holds", "holds_antitoxin", "holds_barrier",
    "holds_concealment", "holds_control", "holds_detection", "holds_hands", "holds_levitation",
    "holds_mana_barrier", "holds_modifier", "holds_probe", "holds_relief", "holds_situational",
    "holds_skill", "holds_storm", "holds_weakening", "in_sight", "initiative", "joined",
    "keeps_footing", "left", "maneuver", "missed", "new_master", "no_drain", "nobody_can_act",
    "noted", "object_damaged", "on_call", "opposes", "ordered", "ordered_remote", "out_of_sight",
    "overcasts", "pelts", "poisoned", "removed", "rerolled", "research_failed", "researched",
    "round", "services_won", "setting", "spell_weakened", "spent_away", "still_owes", "turn",
    "under_threshold", "unpoisoned", "unreadable_line", "wounded",
}  # fmt: skip
# These do not name who they answer, so they are told only after what they answer.
_ANSWERS: dict[str, set[EventKind]] = {
    "dodges": _OPENINGS, "resists": _OPENINGS, "strikes_back": _OPENINGS, "spell_gone": {"dispels"},
}  # fmt: skip


class Seen(NamedTuple):
    who: Who
    rough: Rough
    own: Combatant | None


class PlayersView(NamedTuple):
    """`own_side` is the encounter as if it held nobody but the players' side."""

    round: int
    clock: int
    turn: str | None
    order: list[Seen]
    own_side: Encounter


def players_sides(encounter: Encounter) -> set[str]:
    """The sides of those who roll their own dice."""
    return {c.side for c in encounter.combatants.values() if c.sheet.player}


def _rough(c: Combatant) -> Rough:
    if state(c) != "ok":
        return "dead" if c.dead else "down"
    if c.sheet.monitors == "single":
        share = (c.physical + c.stun) / physical_max(c.sheet)
    else:
        share = max(c.physical / physical_max(c.sheet), c.stun / stun_max(c.sheet))
    return "unhurt" if not share else "hurt" if share < 0.5 else "badly_hurt"


def _shown_turn(encounter: Encounter) -> str | None:
    """A missing marker would give a hidden turn away, so it stays on the last seen to play."""
    if encounter.turn is None or not encounter.combatants[encounter.turn].hidden:
        return encounter.turn
    played = [c for c in reversed(order(encounter)) if c.turn_round == encounter.round]
    return next((c.id for c in played + still_to_play(encounter) if not c.hidden), None)


def players_view(encounter: Encounter, sides: Collection[str]) -> PlayersView:
    visible = [c for c in order(encounter) if not c.hidden]
    ids = {c.id: c.id for c in visible if c.side in sides}

    def public(c: Combatant) -> Combatant:
        """Without the GM's free text, which may name anyone."""
        c = relink(replace(c, conditions=()), ids.get)
        conditions = tuple(
            replace(held, until=None)
            for held in encounter.combatants[c.id].conditions
            if held.kind != "custom"
            and not (held.until and encounter.combatants[held.until].hidden)
        )
        spirit = c.spirit and replace(c.spirit, task=None, master=ids.get(c.spirit.master, "?"))
        return replace(c, note="", conditions=conditions, spirit=spirit)

    own = {id: public(encounter.combatants[id]) for id in ids}
    spells = (relink_casting(s, ids.get) for s in encounter.sustained() if s.caster in ids)
    own_side = Encounter(
        round=encounter.round, clock=encounter.clock, house=encounter.house, combatants=own,
        spells={casting.id: casting for casting in spells if casting.reaches}, lore=encounter.lore,
    )  # fmt: skip
    seen = [Seen(c.who, _rough(c), own.get(c.id)) for c in visible]
    return PlayersView(encounter.round, encounter.clock, _shown_turn(encounter), seen, own_side)


def players_entry(encounter: Encounter, sides: Collection[str], entry: Entry) -> Entry:
    """A log line with no rolls, and nothing of those hidden then or now."""

    def secret(who: Who) -> bool:
        now = encounter.combatants.get(who.id)
        return who.hidden or (now is not None and now.who.hidden)

    def censored(told: Event) -> Event:
        """Without its hidden targets."""
        targets = told.facts.get("targets")
        if not isinstance(targets, Several):
            return told
        seen = tuple(t for t in targets.items if not (isinstance(t, Who) and secret(t)))
        if seen:
            return Event(told.kind, told.facts | {"targets": Several(seen)})
        rest = {key: fact for key, fact in told.facts.items() if key != "targets"}
        return Event("casts", rest) if told.kind == "casts_at" else told

    events: list[Event] = []
    for told in map(censored, entry.events):
        people = told.people()
        if any(map(secret, people)):
            continue
        ours = all(who.side in sides for who in people)
        if told.kind in _WOUNDS and ours:
            events.append(Event("marked", {k: told.facts[k] for k in ("who", "boxes", "kind")}))
        elif told.kind in _WOUNDS:
            if told.facts["boxes"] and told.kind != "drained":
                events.append(event("wounded", who=people[0]))
        elif told.kind in _FALLS:
            events.append(told if ours else event("down", who=people[0]))
        elif (
            told.kind in _PLAIN | _DEEDS
            or (ours and told.kind in _OWN_DEEDS)
            or any(earlier.kind in _ANSWERS.get(told.kind, ()) for earlier in events)
        ):
            events.append(told)
    own = {who.id for told in events for who in told.people() if who.side in sides}
    gauges = tuple(gauge for gauge in entry.gauges if gauge.id in own)
    return Entry(entry.round, entry.clock, tuple(events), (), gauges)
