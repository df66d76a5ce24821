"""What the players may see. Their view reads nothing else, but `core.secrecy.players_log`."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.fight.initiative import able, order, still_to_play
from core.magic.auras import auras, wound_modifier
from core.model.encounter import Combatant, Condition, Encounter, Spirit
from core.model.facts import Term, Who
from core.model.links import relink, relink_casting, relink_icon
from core.model.matrix import Ic, Persona, Place
from core.model.monitors import is_crashed, is_standing, physical_max, stun_max
from core.model.sheet import Sheet
from core.rolls.pools import Part, Purpose, build_pool
from core.rolls.usual_pools import usual_pools
from core.secrecy.masks import Masks
from core.secrecy.matrix import BLANK_RATING, blank_working, known_icons, own_persona

Rough = Literal["unhurt", "hurt", "badly_hurt", "down", "dead"]

UNKNOWN = Term("part", "unknown")


class Seen(NamedTuple):
    who: Who
    rough: Rough
    own: Combatant | None


class Dice(NamedTuple):
    """What one of their characters rolls. `outside` is what others put on them, as far as known.

    `modifier` is all that bears on every test, of which `wounds` is the wound modifier.
    """

    pools: dict[Purpose, int]
    modifier: int
    outside: list[Part]
    wounds: int = 0


class PlayersView(NamedTuple):
    """`own_side` is the encounter as if it held nobody but the players' side.

    `magic` is the same, with a blank sheet for each of the others in sight, for spells to reach,
    and with the icons that are not hidden.
    It keeps a spell of theirs that reaches nobody in sight: they know that they sustain it.
    """

    round: int
    clock: int
    turn: str | None
    order: list[Seen]
    own_side: Encounter
    next: str | None = None
    dice: Mapping[str, Dice] = {}
    magic: Encounter = Encounter()


def players_sides(encounter: Encounter) -> set[str]:
    side = encounter.players_side()
    return set() if side is None else {side}


def _rough(c: Combatant) -> Rough:
    if not is_standing(c):
        return "dead" if c.dead else "down"
    if c.ic:  # how badly would tell its rating
        return "hurt" if c.persona.working.boxes else "unhurt"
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


def _shown_next(encounter: Encounter, turn: str | None) -> str | None:
    coming = (*still_to_play(encounter), *able(encounter, encounter.round + 1))
    return next((c.id for c in coming if not c.hidden and c.id != turn), None)


def is_known(encounter: Encounter, held: Condition) -> bool:
    """The GM's own words may name anyone, and so would the fire of someone hidden."""
    if held.kind in ("suppressed", "harassed") and held.until:
        return not encounter.combatants[held.until].hidden
    return held.known or held.kind != "custom"


def _dice(encounter: Encounter, c: Combatant, sides: Collection[str]) -> Dice:
    """The pools are the true ones. Only the reasons are held back."""
    reasons = {held.term: UNKNOWN for held in c.in_force if not is_known(encounter, held)}
    for aura in auras(encounter, c.id):
        caster = encounter.combatants[aura.casting.caster]
        if caster.who.hidden:
            reasons[aura.spell.term] = UNKNOWN
        elif caster.side not in sides:
            reasons[aura.spell.term] = aura.spell.term
    pools, any_test = usual_pools(encounter, c), build_pool(encounter, c, "test", ())
    parts = (p for pool in (any_test, *pools.values()) for p in pool.base + pool.modifiers)
    outside = [
        Part(reasons[p.source], p.value) for p in dict.fromkeys(parts) if p.source in reasons
    ]
    modifier = sum(p.value for p in any_test.modifiers) - any_test.capped
    sizes = {purpose: pool.size for purpose, pool in pools.items()}
    return Dice(sizes, modifier, outside, wound_modifier(encounter, c))


def players_view(
    encounter: Encounter, sides: Collection[str], masks: Masks | None = None
) -> PlayersView:
    """Without `masks` made from the log, numbers take no account of those who have left."""
    masks = masks or Masks(encounter, sides)
    visible = [c for c in order(encounter) if not c.hidden]
    in_sight = {c.id: masks.seen(c.who) for c in visible}
    ids = {c.id: c.id for c in visible if c.side in sides and not c.ic}
    icons = known_icons(encounter, masks, in_sight, ids)
    known_ids = {id: id for id in (*in_sight, *icons)}

    def public(c: Combatant) -> Combatant:
        """Without the GM's free text, which may name anyone."""
        known = (held for held in c.conditions if is_known(encounter, held))
        conditions = tuple(replace(held, until=None, round=0, through=0) for held in known)
        who = in_sight[c.id]
        c = relink(replace(c, conditions=()), known_ids.get)
        if c.machine is None and encounter.combatants[c.id].machine:  # the machine is hidden
            c = replace(c, place=Place("vr"))
        c = replace(c, sheet=replace(c.sheet, name=who.name), number=who.number, alias="")
        spirit = c.spirit and replace(c.spirit, task=None, master=ids.get(c.spirit.master, "?"))
        matrix = c.matrix and own_persona(c.matrix)
        return replace(c, note="", conditions=conditions, spirit=spirit, matrix=matrix)

    def blank(who: Who) -> Combatant:
        nature = Spirit("?", who.type, 0, 0, 0) if who.type else None
        # Anyone may have a commlink, and a player may try it.
        sheet = Sheet(who.name, 1, 1, 1, 1, commlink=0 if nature else BLANK_RATING)
        blank = Combatant(who.id, who.side, sheet, 0, who.number, spirit=nature)
        c = encounter.combatants[who.id]
        if c.ic is None:
            return blank
        persona = Persona(blank_working(c.persona.working, crashed=is_crashed(c)))
        return replace(blank, joined=c.joined, ic=Ic(BLANK_RATING, c.ic.on), matrix=persona)

    def only(cast: dict[str, Combatant], *, every_spell: bool = False) -> Encounter:
        kept = {id: i for id, i in icons.items() if every_spell or (i.side in sides and not i.fuse)}
        kept = {id: icon for id, icon in kept.items() if not icon.weapon or icon.owner in cast}
        to = {id: id for id in (*cast, *kept)}.get
        spells = (relink_casting(s, to) for s in encounter.sustained() if s.caster in ids)
        return Encounter(
            round=encounter.round,
            clock=encounter.clock,
            house=encounter.house,
            lore=encounter.lore,
            combatants={id: relink(c, to) for id, c in cast.items()},
            spells={casting.id: casting for casting in spells if casting.reaches or every_spell},
            icons={id: relink_icon(icon, to) for id, icon in kept.items()},
        )

    own = {id: public(encounter.combatants[id]) for id in ids}
    own_side, turn = only(own), _shown_turn(encounter)
    return PlayersView(
        encounter.round,
        encounter.clock,
        turn,
        [Seen(in_sight[c.id], _rough(c), own_side.combatants.get(c.id)) for c in visible],
        own_side,
        _shown_next(encounter, turn) if encounter.round else None,
        {id: _dice(encounter, encounter.combatants[id], sides) for id in ids},
        only({id: blank(who) for id, who in in_sight.items()} | own, every_spell=True),
    )
