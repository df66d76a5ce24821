"""The odds, against icepool and against playing out every possible roll."""

from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest

from core.dice.odds import Obstacle, Stakes, odds
from tests.core.table import CONJURING, SORCERY, Table

HIT = icepool.Die([0, 0, 0, 0, 1, 1])


def hits(dice):
    return dice @ HIT


def chance(die):
    return die.probability(True)


@pytest.mark.parametrize(("dice", "threshold"), [(1, 0), (0, 1), (1, 1), (9, 3), (60, 20)])
def test_a_simple_test(dice, threshold):
    assert odds(Stakes(dice, (Obstacle(None, threshold),))).works == chance(hits(dice) >= threshold)


@pytest.mark.parametrize(
    ("dice", "against", "bonus"), [(9, 4, 0), (3, 0, 0), (1, 5, 2), (20, 18, 1)]
)
def test_an_opposed_test(dice, against, bonus):
    found = odds(Stakes(dice, (Obstacle(against, gain=-2),), "damage", bonus, dv=4, drops_at=3))
    net = (hits(dice) + bonus - hits(against)).clip(0, None)
    least = (4 - net).clip(0, None)
    assert (found.works, found.gain) == (chance(net > 0), (net - 2).clip(0, None).mean())
    assert (found.drain, found.drops) == (4, 1)
    assert (found.least_drain, found.least_drops) == (least.mean(), chance(least >= 3))


@pytest.mark.parametrize("obstacle", [Obstacle(None, 0), Obstacle(0)])
def test_a_pool_of_no_dice_fails(obstacle):
    assert odds(Stakes(0, (obstacle,), bonus=2)).works == 0


def test_several_targets_share_one_roll():
    pools = (4, 4, 7, 2)
    found = odds(Stakes(9, tuple(map(Obstacle, pools)), "successes", dv=4))
    best = (hits(9) - icepool.lowest(*map(hits, pools))).clip(0, None)
    assert (found.works, found.least_drain) == (chance(best > 0), (4 - best).clip(0, None).mean())
    assert found.gain == sum((hits(9) - hits(pool)).clip(0, None).mean() for pool in pools)


def test_a_spirits_hits_set_the_drain():
    found = odds(Stakes(7, (Obstacle(12),), "services", dv="opposed", drops_at=5))
    least = icepool.map(lambda own, its: max(0, max(1, its) - max(0, own - its)), hits(7), hits(12))
    assert (found.drain, found.drops) == (hits(12).clip(1, None).mean(), chance(hits(12) >= 5))
    assert (found.least_drain, found.least_drops) == (least.mean(), chance(least >= 5))


@pytest.fixture
def table():
    """Small pools, so that every roll can be played; Mage drops at 3 boxes of either kind."""
    skills = dict.fromkeys((*SORCERY, *CONJURING, "pistols", "unarmed"), 2)
    table = Table().add("mage", agility=6, magic=3, skills=skills).add("rival", "mage", magic=1)
    table.add("ork", agility=2, reaction=2, charisma=2, body=1, armor=3, skills={})
    table.add("elf", agility=1, reaction=1, charisma=3, body=0, skills={"dodge": 1})
    table.do("edit", target="mage", physical=7, stun=8)
    table.do("declare_spell", id="storm", caster="rival", spell="chaotic_world", successes={"": 3})
    table.spirit("ash", master="rival", force=3, services=2)
    table.spirit("own", master="mage", force=2, services=1)
    return table


def every_roll(table, do, fields):
    """Each way that the dice can fall: its chance, and the command with those hits typed."""
    rolls = table.preview(do, **fields).outcome.rolls
    dice = [hits(roll.size) for roll in rolls]
    for fall in product(*(die.outcomes() for die in dice)):
        typed = {roll.key: {"hits": n} for roll, n in zip(rolls, fall, strict=True)}
        weight = prod(die.probability(n) for die, n in zip(dice, fall, strict=True))
        yield weight, fields | {"rolls": typed}


def played_out(table, do, fields):
    """What happens once any long work has landed, as (budget, events, Drain, Mage is down)."""
    before = table.history
    played = table.do(do, **fields)
    events = list(played.outcome.events)
    if table.state.combatants["mage"].work:
        events += table.do("finish", worker="mage").outcome.events
    dropped = table["mage"].state != "ok"
    table.history = before
    return played.budget, events, total(events, "drained", "boxes"), dropped


def total(events, kind, fact):
    return sum(event.facts[fact] for event in events if event.kind.startswith(kind))


def any_of(kind):
    return lambda events: any(event.kind.startswith(kind) for event in events)


def damage(events):
    blows = (event.facts for event in events if event.kind == "struck")
    return sum(blow["boxes"] for blow in blows if blow["who"].id != "mage")


def hurts(events):
    return any(event.kind == "struck" and event.facts["who"].id != "mage" for event in events)


def services_canceled(events):
    return 2 - total(events, "still_owes", "services")


def cast(spell, *targets, **fields):
    aims = [{"id": target} if isinstance(target, str) else target for target in targets]
    return "cast", {"caster": "mage", "spell": spell, "targets": aims, **fields}


def attack(weapon, *targets):
    return "attack", {"attacker": "mage", "weapon": weapon, "targets": targets}


DAMAGE = hurts, damage
HOLDS = any_of("holds"), lambda events: total(events, "holds", "successes")
SUMMONS = any_of("spirit_arrived"), lambda events: total(events, "spirit_arrived", "services")
ACTIONS = {
    "direct": (cast("manabolt", "ork"), DAMAGE),
    "area": (cast("fireball", "ork", "elf"), DAMAGE),
    "overcast": (cast("acid_stream", "elf", overcast=2), DAMAGE),
    "willing and not": (cast("chaotic_world", "ork", {"id": "elf", "willing": True}), HOLDS),
    "object": (cast("decrease_agility", {"object": 3}, overcast=1), HOLDS),
    "no target": (cast("physical_barrier"), HOLDS),
    "weight": (cast("levitate", "ork", weight=500, overcast=1), HOLDS),
    "signatures": (cast("detect_enemies", "ork", {"id": "elf", "threshold": 3}), (HOLDS[0], None)),
    "summon": (("summon", {"caster": "mage", "type": "air", "force": 3}), SUMMONS),
    "summon above Magic": (("summon", {"caster": "mage", "type": "air", "force": 5}), SUMMONS),
    "bind": (
        ("bind", {"caster": "mage", "spirit": "own"}),
        (any_of("bound"), lambda events: total(events, "bound", "services")),
    ),
    "banish": (("banish", {"caster": "mage", "spirit": "ash"}), (services_canceled,) * 2),
    "dispel": (("dispel", {"caster": "mage", "spell": "storm"}), (any_of("spell_gone"), None)),
    "shot": (attack("light_pistol", {"id": "ork"}), DAMAGE),
    "melee": (attack("bare_hands", {"id": "elf"}), DAMAGE),
    "grenade": (attack("grenade", {"id": "ork", "distance": 11}, {"id": "elf"}), DAMAGE),
}


@pytest.mark.parametrize("capped", [False, True])
@pytest.mark.parametrize("action", ACTIONS)
def test_the_odds_are_those_of_playing_every_roll(table, action, capped):
    (do, fields), (works, gain) = ACTIONS[action]
    if capped:
        table.house(cap_net_hits=True)
    found = odds(table.preview(do, **fields).outcome.stakes)._asdict()
    wanted = dict.fromkeys(found, Fraction(0))
    for weight, typed in every_roll(table, do, fields):
        budget, events, drain, drops = played_out(table, do, typed)
        wanted["works"] += weight if works(events) else 0
        wanted["gain"] += weight * gain(events) if gain else 0
        if budget:
            spend = {"drain": min(budget.net, drain)}
            *_, least, least_drops = played_out(table, do, typed | {"spend": spend})
            wanted["drain"] += weight * drain
            wanted["drops"] += weight * drops
            wanted["least_drain"] += weight * least
            wanted["least_drops"] += weight * least_drops
    assert found | ({} if gain else {"gain": 0}) == wanted


def test_no_odds_are_given_for_a_roll_with_edge():
    choice = {"test:elsa": {"edge": "dice"}}
    played = Table("elsa").do("roll", who="elsa", attribute="agility", rolls=choice)
    assert played.outcome.stakes is None
