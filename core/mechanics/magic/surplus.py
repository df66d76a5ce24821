"""Counting the net hits that add nothing to a spell, and so are free to spend on Drain."""

from collections.abc import Iterable

from core.mechanics.fight.damage import damage_soaked
from core.mechanics.magic.effects import armor_ignored
from core.model import spell as fx
from core.model.encounter import Encounter
from core.model.magic import TargetResult
from core.model.spell import Spell


def _useful_successes(
    encounter: Encounter, spell: Spell, reach: TargetResult, countered: int
) -> int:
    """Return how many successes make a difference on one target."""
    successes, target = reach.successes - countered, encounter.combatants.get(reach.target)
    if spell.sustained or target is None:
        return successes  # each one makes a lasting spell harder to dispel
    match spell.effect:
        case fx.Healing():
            return 0 if target.dead else min(successes, target.physical - target.drain)
        case fx.Stabilizing():
            return 0
        case fx.Knockdown():
            return reach.footing + 1 if successes > reach.footing else 0
        case fx.Damage(damage):
            stopped = damage_soaked(target, armor_ignored(encounter, spell), spell.harm)
            return successes if damage + reach.margin - countered > stopped else 0
    return successes


def surplus_hits(
    encounter: Encounter,
    spell: Spell,
    reaches: Iterable[TargetResult],
    countered: int,
    unspent: int,
) -> int:
    """Return how many of the `unspent` net hits can be spent with no change on any target."""
    least = 1 if countered or spell.needs_successes else 0
    idle = unspent
    for reach in reaches:
        if countered and reach.successes <= countered:
            continue  # lost on this target whatever is spent
        kept = max(least, _useful_successes(encounter, spell, reach, countered))
        idle = min(idle, reach.margin, reach.successes - countered - kept)
    return max(0, idle)
