"""Deciding whether to spend Edge on a roll already seen, without seeing the dice that it adds."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from core.dice.odds import Obstacle
from core.dice.rolls import EdgeUse, Roll
from core.mechanics.fight.damage import damage_soaked
from core.mechanics.weapons.wielding import best_melee_weapon, weapon_damage
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import matrix_boxes
from core.rehearsal.sharp.danger import boxes_to_fall

KNOCKOUT_BONUS = 3  # the extra boxes that taking someone out counts for
_HIT, _HIT_WITH_EDGE = 1 / 3, 0.4  # Edge dice roll their sixes again


class Exchange(NamedTuple):
    """One attack on one target, as it was rolled.

    `gain` and `riposte` are the damage of the attack and of the riposte, if any, before net hits.
    `left` and `own_left` are the boxes that would take out the target and the attacker.
    """

    net: int
    gain: int
    left: int
    riposte: int | None
    own_left: int

    def swing(self, more: int) -> int:
        """Return the boxes that the attacker deals with `more` net hits; negative if taken."""
        net = self.net + more
        if net > 0:
            return _damage_value(self.gain + net, self.left)
        if net < 0 and self.riposte is not None:
            return -_damage_value(self.riposte - net, self.own_left)
        return 0


def _damage_value(boxes: int, left: int) -> int:
    """Return what damage counts for: capped at the boxes `left`, plus a bonus for a knockout."""
    return left + KNOCKOUT_BONUS if boxes >= left else max(0, boxes)


def build_exchange(encounter: Encounter, made: Roll, answer: Roll, obstacle: Obstacle) -> Exchange:
    """Build the `Exchange` for an attack roll, `made`, and one target's defense, `answer`."""
    c, foe = encounter.combatants[made.who.id], encounter.combatants.get(answer.who.id)
    net, fights_back = made.hits - answer.hits, foe is not None and answer.purpose == "parry"
    if made.purpose == "cybercombat":
        riposte = foe.matrix_rating if foe and fights_back else None
        own_left = matrix_boxes(c.matrix_rating) - c.persona.working.boxes
        return Exchange(net, obstacle.gain, obstacle.most_gain, riposte, own_left)
    riposte = None
    if foe and fights_back:
        guard = best_melee_weapon(foe)
        riposte = weapon_damage(foe, guard) - damage_soaked(c, guard.piercing)
    return Exchange(net, obstacle.gain, boxes_to_fall(foe or c), riposte, boxes_to_fall(c))


@lru_cache(maxsize=512)
def _hit_distribution(dice: int, each: float) -> tuple[float, ...]:
    """Return the chance of each number of hits, when a die hits with probability `each`."""
    return tuple([comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)])


@lru_cache(maxsize=4096)
def _mean_swing(exchanges: tuple[Exchange, ...], dice: int, each: float, sign: int) -> float:
    """Return the mean boxes won by adding dice. `sign` is 1 to attack, and -1 to defend."""
    return sum(
        chance * sign * (one.swing(sign * more) - one.swing(0))
        for more, chance in enumerate(_hit_distribution(dice, each))
        for one in exchanges
    )


def best_edge_use(
    c: Combatant, roll: Roll, exchanges: tuple[Exchange, ...], *, attacks: bool
) -> tuple[EdgeUse, float] | None:
    """Return the best use of an Edge point and its mean gain in boxes, or None if too small.

    The fewer points are left, the more each must win.
    """
    misses = roll.size - roll.hits
    use: EdgeUse = "reroll" if misses * _HIT >= c.sheet.edge * _HIT_WITH_EDGE else "dice"
    dice, each = (misses, _HIT) if use == "reroll" else (c.sheet.edge, _HIT_WITH_EDGE)
    boxes = _mean_swing(exchanges, dice, each, 1 if attacks else -1)
    return (use, boxes) if boxes >= 1 + 2 / c.edge_left else None
