"""Spending Edge on a roll that has been seen. The dice that it brings are yet to come."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from core.dice.odds import Obstacle
from core.dice.rolls import EdgeUse, Roll
from core.mechanics.fight.damage import soak
from core.mechanics.weapons.wielding import guard_weapon, weapon_damage
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import matrix_boxes
from core.rehearsal.sharp.danger import boxes_to_fall

FALL = 3  # what someone's falling counts for, in boxes beyond those that they had left
_HIT, _HIT_WITH_EDGE = 1 / 3, 0.4  # its sixes roll again


class Exchange(NamedTuple):
    """One attack on one target as it was rolled. `riposte` is its boxes for a net of 0, if any."""

    net: int
    gain: int
    left: int
    riposte: int | None
    own_left: int

    def swing(self, more: int) -> int:
        """Give the boxes that the attacker is ahead by, with so many `more` net hits."""
        net = self.net + more
        if net > 0:
            return _counted(self.gain + net, self.left)
        if net < 0 and self.riposte is not None:
            return -_counted(self.riposte - net, self.own_left)
        return 0


def _counted(boxes: int, left: int) -> int:
    return left + FALL if boxes >= left else max(0, boxes)


def exchange(encounter: Encounter, made: Roll, answer: Roll, obstacle: Obstacle) -> Exchange:
    c, foe = encounter.combatants[made.who.id], encounter.combatants.get(answer.who.id)
    net, fights_back = made.hits - answer.hits, foe is not None and answer.purpose == "parry"
    if made.purpose == "cybercombat":
        back = foe.matrix_rating if foe and fights_back else None
        own_left = matrix_boxes(c.matrix_rating) - c.persona.working.boxes
        return Exchange(net, obstacle.gain, obstacle.most_gain, back, own_left)
    back = None
    if foe and fights_back:
        guard = guard_weapon(foe)
        back = weapon_damage(foe, guard) - soak(c, guard.piercing)
    return Exchange(net, obstacle.gain, boxes_to_fall(foe or c), back, boxes_to_fall(c))


@lru_cache(maxsize=512)
def _chances(dice: int, each: float) -> tuple[float, ...]:
    return tuple([comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)])


@lru_cache(maxsize=4096)
def _mean_swing(exchanges: tuple[Exchange, ...], dice: int, each: float, sign: int) -> float:
    return sum(
        chance * sign * (one.swing(sign * more) - one.swing(0))
        for more, chance in enumerate(_chances(dice, each))
        for one in exchanges
    )


def best_use(
    c: Combatant, roll: Roll, exchanges: tuple[Exchange, ...], *, attacks: bool
) -> tuple[EdgeUse, float] | None:
    """Choose a use of a point, with the boxes that it should win, if they are enough.

    The fewer points are left, the more each must win.
    """
    misses = roll.size - roll.hits
    use: EdgeUse = "reroll" if misses * _HIT >= c.sheet.edge * _HIT_WITH_EDGE else "dice"
    dice, each = (misses, _HIT) if use == "reroll" else (c.sheet.edge, _HIT_WITH_EDGE)
    boxes = _mean_swing(exchanges, dice, each, 1 if attacks else -1)
    return (use, boxes) if boxes >= 1 + 2 / c.edge_left else None
