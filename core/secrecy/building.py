"""Building the players' view from the true fight."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from core.mechanics.fight.between_fights import without_fight_state
from core.mechanics.fight.initiative import (
    initiative_order,
    still_to_play,
    turn_in_sight,
    turn_takers,
)
from core.model.auras import active_auras
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event, Term
from core.model.magic import Casting
from core.model.monitors import is_standing, physical_max, stun_max
from core.model.nodes import uses_a_deck
from core.play.journal import Entry
from core.secrecy.known_encounter import known_encounter
from core.secrecy.masks import Masks
from core.secrecy.players_log import players_entry
from core.secrecy.reasons import PoolExplainer
from core.secrecy.sightings import Sightings
from core.secrecy.view import (
    CharacterPools,
    FoeSpell,
    LastAction,
    PlayersView,
    RoughHealth,
    SeenCombatant,
    Stage,
)


def _rough_health(c: Combatant) -> RoughHealth:
    """Return how hurt a combatant looks to the players, without figures."""
    if not is_standing(c):
        return "dead" if c.dead else "down"
    if c.ic:  # saying how badly it is hurt would reveal its rating
        return "hurt" if c.persona.working.boxes else "unhurt"
    if c.sheet.monitors == "single":
        share = (c.physical + c.stun) / physical_max(c.sheet)
    else:
        share = max(c.physical / physical_max(c.sheet), c.stun / stun_max(c.sheet))
    return "unhurt" if not share else "hurt" if share < 0.5 else "badly_hurt"


def _shown_next(encounter: Encounter, shown: Collection[str], turn: str | None) -> str | None:
    """Return the id of the next combatant in sight to play after `turn`, if any."""
    coming = (*still_to_play(encounter), *turn_takers(encounter, encounter.round + 1))
    return next((c.id for c in coming if c.id in shown and c.id != turn), None)


def _own_side_ids(encounter: Encounter, masks: Masks) -> set[str]:
    """Return the ids of the players' people who are in sight, and of the icons that those own."""
    people = (c for c in encounter.combatants.values() if c.side in masks.sides and not c.ic)
    ids = {c.id for c in people if c.id in masks.handles}
    owned = (icon for icon in encounter.icons.values() if icon.owner in ids and not icon.fuse)
    return ids | {icon.id for icon in owned if icon.id in masks.handles}


def felt_foe_spells(
    encounter: Encounter, masks: Masks, dice: Mapping[str, CharacterPools]
) -> Iterator[tuple[str, FoeSpell, Casting]]:
    """Yield (handle, spell, true casting) for each foe's spell that the players' pools name."""
    for id, handle in masks.handles.items():
        named = {one.source for one in dice[handle].outside} if handle in dice else ()
        for aura in active_auras(encounter, id) if named else ():
            if aura.spell.term in named:
                spell = FoeSpell(aura.spell.term, handle)
                yield masks.make_handle("on", handle, aura.spell.id), spell, aura.casting


def _masked_log(sightings: Sightings, masks: Masks, most: int | None) -> tuple[Entry, ...]:
    """Return the last `most` log entries that tell the players something, masked, oldest first."""
    latest_first = (players_entry(entry, masks) for entry in reversed(sightings.public_entries))
    return tuple(islice((entry for entry in latest_first if entry.events), most))[::-1]


def _last_action(c: Combatant, event: Event, handles: Mapping[str, str]) -> LastAction:
    """Return what the event that opened someone's last action says of it, under handles."""
    actor, *aimed = event.people()
    targets = tuple(handles[who.id] for who in aimed if who.id in handles)
    if event.kind.startswith(("cast", "hack")):
        return LastAction("cast" if event.kind.startswith("cast") else "hack", targets)
    if event.facts.get("weapon") == Term("skill", "cybercombat"):
        return LastAction("cybercombat", targets)
    if event.facts.get("weapon") == Term("skill", "astral_combat"):
        return LastAction("astral", targets)
    machine = None if actor.id == c.id else handles.get(actor.id, "")
    return LastAction("attack" if event.kind == "attacks" else "suppress", targets, machine)


def without_preparations(encounter: Encounter) -> Encounter:
    """Return a fight that has not started without what the GM has set up against the players.

    Surprise, the light and foes' spells would otherwise show on their sheets before the start.
    """
    sides = encounter.players_sides()
    ours = {c.id: c for c in encounter.combatants.values() if c.side in sides}
    cleared = {id: without_fight_state(c, 0) for id, c in ours.items() if c.conditions}
    return replace(
        encounter,
        combatants=encounter.combatants | cleared,
        spells={id: one for id, one in encounter.spells.items() if one.caster in ours},
    )


def build_view(
    encounter: Encounter,
    stage: Stage,
    sightings: Sightings,
    masks: Masks,
    *,
    lines: int | None = None,
    own_side_only: bool = False,
) -> PlayersView:
    """Return what the players know, with the last `lines` entries of their log, or all of it."""
    handles = masks.handles
    shown = _own_side_ids(encounter, masks) if own_side_only else handles.keys()
    known = known_encounter(encounter, masks, shown)
    people = [c for c in initiative_order(encounter) if c.id in shown]
    dice = {
        handles[c.id]: PoolExplainer(encounter, c, masks).known_pools(
            with_the_matrix=uses_a_deck(known, known.combatants[handles[c.id]])
        )
        for c in people
        if c.side in masks.sides and not c.ic
    }

    def seen(c: Combatant) -> SeenCombatant:
        who = masks.masked(c.who)
        return SeenCombatant(
            who, _rough_health(c), known.combatants[who.id] if who.id in dice else None
        )

    turn = turn_in_sight(encounter, shown)
    up_next = _shown_next(encounter, shown, turn) if encounter.round else None
    return PlayersView(
        stage,
        frozenset(masks.sides),
        known,
        tuple(map(seen, people)),
        turn=handles.get(turn or ""),
        next=handles.get(up_next or ""),
        dice=dice,
        foe_spells={handle: spell for handle, spell, _ in felt_foe_spells(encounter, masks, dice)},
        log=_masked_log(sightings, masks, lines),
        rounds=encounter.round or sightings.last_round,
        last_actions={
            handles[c.id]: _last_action(c, event, handles)
            for c in people
            if handles[c.id] in dice and (event := sightings.last_actions.get(c.who.identity))
        },
    )
