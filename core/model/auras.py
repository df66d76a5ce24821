"""The effects that sustained spells have on a combatant right now."""

from operator import attrgetter
from typing import NamedTuple

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.magic import Casting
from core.model.monitors import raw_wound_modifier
from core.model.spell import Antitoxin, Concealment, Effect, Modifier, Relief, Spell

_OLDEST_FIRST = attrgetter("step", "id")


class Aura(NamedTuple):
    """A sustained spell that affects one combatant, with its successes on them."""

    spell: Spell
    successes: int
    casting: Casting


def active_auras(encounter: Encounter, id: str) -> list[Aura]:
    """Return the sustained spells that affect a combatant.

    Of two castings of one spell, only the stronger counts.
    """
    castings = encounter.castings_involving(id)
    if not castings:
        return []
    castings.sort(key=_OLDEST_FIRST)
    strongest: dict[tuple[str, int], Aura] = {}
    for casting in castings:
        spell = encounter.spell(casting.spell)
        on_caster = isinstance(spell.effect, Modifier) and spell.effect.on_caster
        key = spell.id, casting.toxin if isinstance(spell.effect, Antitoxin) else 0
        for reach in casting.reaches:
            bearer = casting.caster if on_caster else reach.target
            if bearer == id and (
                key not in strongest or reach.successes > strongest[key].successes
            ):
                strongest[key] = Aura(spell, reach.successes, casting)
    return list(strongest.values())


def _total_successes(encounter: Encounter, c: Combatant, effect: type[Effect]) -> int:
    """Return the total successes of the spells on `c` that have this type of effect."""
    strength = 0
    for aura in active_auras(encounter, c.id):
        if isinstance(aura.spell.effect, effect):
            strength += aura.successes
    return strength


def wound_modifier(encounter: Encounter, c: Combatant) -> int:
    """Return the wound modifier of `c`, after any spell that relieves pain."""
    raw = raw_wound_modifier(c, encounter.house)
    return min(0, raw + _total_successes(encounter, c, Relief)) if raw else 0


def visual_signature(encounter: Encounter, c: Combatant) -> int:
    """Return the Signature of `c` to the eye, raised by hiding and by concealment spells."""
    hiding = sum(held.modifier for held in c.conditions_in_force if held.kind == "hiding")
    return c.sheet.signature + hiding + 2 * _total_successes(encounter, c, Concealment)


def barrier_structure(casting: Casting) -> int:
    """Return the Structure of a barrier spell."""
    return 2 * casting.successes


def barrier_boxes(casting: Casting) -> int:
    """Return how many boxes of damage break a barrier spell."""
    return max(1, barrier_structure(casting))
