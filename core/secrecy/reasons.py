"""Why one of the players' characters has so many dice, as far as they may know."""

from collections.abc import Collection

from core.magic.auras import auras
from core.model.encounter import Combatant, Encounter
from core.model.facts import Term
from core.rolls.pools import Part, Pool, part
from core.secrecy.players import UNKNOWN, is_known

# Like the log's, this is an allow-list: any other reason is told as unknown.
_OWN_KINDS = ("attribute", "skill", "mode", "quality")
_OWN_PARTS = (
    "wounds", "gm", "adept", "mentor", "sustaining", "range", "reach", "sights", "pool",
    "two_weapons", "in_melee", "gun_in_melee", "unseen_target", "remote_hands", "teamwork",
    "deck", "commlink", "trodes", "taps", "zone", "noise", "matrix_wounds", "rig", "skillwire",
    "tools", "clubbing",
)  # fmt: skip
THE_TARGET = Term("part", "target")


def _known_sources(encounter: Encounter, c: Combatant, sides: Collection[str]) -> set[Term]:
    """List what bears on someone and that they can name. What a hidden one shares in is not."""
    known = {Term("part", id) for id in _OWN_PARTS}
    secret = set[Term]()
    for held in c.in_force:
        (known if is_known(encounter, held) else secret).add(held.term)
    for aura in auras(encounter, c.id):
        caster = encounter.combatants[aura.casting.caster]
        (secret if caster.who.hidden else known).add(aura.spell.term)
    protectors = (other for other in encounter.combatants.values() if c.id in other.defense)
    if all(one.side in sides and not one.who.hidden for one in protectors):
        known.add(Term("part", "defense"))
    return known - secret


def known_reasons(
    encounter: Encounter, c: Combatant, pool: Pool, sides: Collection[str]
) -> list[Part]:
    """Give parts that add up to the pool, with all that is not theirs to know in one sum."""
    known, borne = _known_sources(encounter, c, sides), {held.term for held in c.conditions}
    reasons, vague = [], {THE_TARGET: 0, UNKNOWN: 0}
    for one in pool.base + pool.modifiers:
        if one.source.kind in _OWN_KINDS or one.source in known:
            reasons.append(one)
        elif one.source.kind == "condition" and one.source not in borne:
            vague[THE_TARGET] += one.value
        else:
            vague[UNKNOWN] += one.value
    last = [*(Part(source, value) for source, value in vague.items()), part("cap", -pool.capped)]
    return reasons + [one for one in last if one.value]
