"""The baseline for rehearsing: the demo with everyone attacking at random, on one core.

`rehearsing.py` runs it. It prints the fights played in a second.
"""

import random
import sys
import time

from msgspec.structs import replace

from core.commands.fight.turns import Next
from core.commands.magic.casting import Cast
from core.commands.weapons.attacks import Attack
from core.engine.resolving import resolve
from core.mechanics.magic.targeting import Target
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import choose_weapon, rounds_left
from core.model.monitors import is_conscious
from core.play.outcomes import Refusal
from saves.campaign.examples import demo


def attack(c, foe):
    if c.sheet.spells:
        return Cast(caster=c.id, spell="manabolt", targets=(Target(foe.id),))
    weapon = choose_weapon(c, None)
    dry = weapon.rounds > 0 and rounds_left(c, weapon) < 3
    return Attack(attacker=c.id, targets=(Defender(foe.id),), reload=dry)


def fight(state, dice):
    while True:
        standing = [c for c in state.combatants.values() if is_conscious(c)]
        if len({c.side for c in standing}) < 2:
            return
        c = state.combatants[state.turn]
        foe = dice.choice([other for other in standing if other.side != c.side])
        outcome = resolve(state, attack(c, foe))
        if not isinstance(outcome, Refusal):
            state = outcome.encounter
        if state.turn == c.id:
            state = resolve(state, Next()).encounter


if __name__ == "__main__":
    start, fights = demo("Baseline", "hold the door", 1).state, int(sys.argv[1])
    since = time.perf_counter()
    for seed in range(fights):
        fight(replace(start, seed=seed), random.Random(seed))
    print(fights / (time.perf_counter() - since))
