"""Exact odds of an action, from its pools alone."""

from bisect import bisect
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import comb, prod
from operator import mul
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.model.limits import MOST_COUNT

Gain = Literal["damage", "services", "successes"]
# Past so many dice among the targets, chances are rounded at the 15th decimal, to stay quick.
_MOST_EXACT_DICE = 2000


class Obstacle(Struct, frozen=True):
    """What a test must beat for one target.

    With `dice` the test is opposed. `gain` is what 0 net hits would bring.
    """

    dice: int | None
    threshold: int = 0
    gain: int = 0
    most_gain: int = MOST_COUNT


class Stakes(Struct, frozen=True):
    """All that decides a test's odds before it is rolled: dice, targets, gain and Drain.

    `dv` is "opposed" where the other side's hits set it.
    """

    dice: int
    obstacles: tuple[Obstacle, ...]
    gain: Gain | None = None
    bonus: int = 0
    most_net: int = MOST_COUNT
    needed: int = 0  # net hits, for it to count as working
    dv: int | Literal["opposed"] | None = None
    drops_at: int = MOST_COUNT


class Odds(NamedTuple):
    """The chances that a test works and that Drain drops the roller, and the mean gain and Drain.

    They assume that no net hit is spent, except the `least_` figures, which spend all on Drain.
    """

    works: Fraction
    gain: Fraction
    drain: Fraction
    drops: Fraction
    least_drain: Fraction
    least_drops: Fraction


@cache
def _ways_exactly(dice: int) -> tuple[int, ...]:
    """Return, for each number of hits, how many of the 3 ** dice outcomes give exactly that."""
    return tuple(comb(dice, hits) * 2 ** (dice - hits) for hits in range(dice + 1))


@cache
def _ways_at_least(dice: int) -> tuple[int, ...]:
    """Return, for each number of hits, how many outcomes give at least that."""
    return tuple(accumulate(reversed(_ways_exactly(dice))))[::-1]


def _unopposed_net(stakes: Stakes, obstacle: Obstacle, hits: int) -> int:
    """Return the net hits of an unopposed test, or −1 if it fails."""
    return max(-1, min(hits - obstacle.threshold, stakes.most_net))


def _gain_for_net(obstacle: Obstacle, net: int) -> int:
    """Return what these net hits gain against one target, within its limit."""
    return max(0, min(net + obstacle.gain, obstacle.most_gain))


@lru_cache(maxsize=256)
def _gains_by_lead(gain: int, most_gain: int, most_net: int, leads: int) -> tuple[int, ...]:
    """Return the gain of an opposed test for each lead in hits, from 0 to `leads` − 1."""
    obstacle, nets = Obstacle(0, 0, gain, most_gain), (min(n, most_net) for n in range(leads))
    return tuple(_gain_for_net(obstacle, net) if net else 0 for net in nets)


def _opposed_gain(stakes: Stakes, threshold: int, obstacles: Counter[Obstacle]) -> Fraction:
    """Return the mean total gain against opposing targets that share one threshold.

    Their dice are taken off the roller's hits one at a time.
    """
    # leads[n] is the ways for the roller to be n hits ahead. Once behind, they stay so.
    leads = [0] * stakes.bonus + list(_ways_exactly(stakes.dice))
    leads[:threshold] = [0] * min(threshold, len(leads))
    taken = total = 0
    for obstacle in sorted(obstacles, key=lambda one: one.dice or 0):
        while taken < (obstacle.dice or 0):
            leads = [2 * miss + hit for miss, hit in pairwise([*leads, 0])]
            taken, total = taken + 1, total * 3
        worth = _gains_by_lead(obstacle.gain, obstacle.most_gain, stakes.most_net, len(leads))
        total += obstacles[obstacle] * sum(map(mul, leads, worth))
    return Fraction(total, 3 ** (stakes.dice + taken))


def _mean_gain(stakes: Stakes) -> Fraction:
    """Return the mean total gain over all the targets."""
    opposed: defaultdict[int, Counter[Obstacle]] = defaultdict(Counter)
    simple = 0
    for obstacle, times in Counter(stakes.obstacles).items():
        if not obstacle.most_gain:
            continue
        if obstacle.dice is not None:
            opposed[obstacle.threshold][obstacle] = times
            continue
        for hits, ways in enumerate(_ways_exactly(stakes.dice), stakes.bonus):
            if (net := _unopposed_net(stakes, obstacle, hits)) >= 0:
                simple += times * ways * _gain_for_net(obstacle, net)
    gains = (_opposed_gain(stakes, *same) for same in opposed.items())
    return sum(gains, Fraction(simple, 3**stakes.dice))


class _Targets:
    """All the targets of a test, whose dice together have `ways` equally likely outcomes."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        simple = (one for one in stakes.obstacles if one.dice is None)
        self._easiest = min(simple, key=lambda one: one.threshold, default=None)
        rolling = (one for one in stakes.obstacles if one.dice is not None)
        self._pools = Counter((one.threshold, one.dice or 0) for one in rolling)
        self._thresholds = sorted({threshold for threshold, _dice in self._pools})
        dice = sum(dice * times for (_threshold, dice), times in self._pools.items())
        self._exact = dice <= _MOST_EXACT_DICE
        self.ways: int = 3**dice if self._exact else 2**64
        self._cache: dict[tuple[int, int], int] = {}

    def _ways_all_reach(self, least: int, hits: int) -> int:
        """Count the outcomes in which every target rolls at least `least` hits.

        A target whose threshold is above the roller's `hits` may roll anything.
        """
        factors = []
        for (threshold, dice), times in self._pools.items():
            if hits >= threshold and least > dice:
                return 0
            factors.append((_ways_at_least(dice)[least if hits >= threshold else 0], dice, times))
        if self._exact:
            return prod([ways**times for ways, _dice, times in factors])
        return round(self.ways * prod([(ways / 3**dice) ** n for ways, dice, n in factors]))

    def at_most(self, net: int, hits: int) -> int:
        """Count the outcomes in which a roll of `hits` nets at most `net` on every target."""
        if self._easiest and _unopposed_net(self.stakes, self._easiest, hits) > net:
            return 0
        net = max(0, net)  # an opposed test fails at 0 too
        if net >= min(hits, self.stakes.most_net):
            return self.ways
        key = hits - net, bisect(self._thresholds, hits)
        if key not in self._cache:
            self._cache[key] = self._ways_all_reach(hits - net, hits)
        return self._cache[key]


def _odds_against_spirit(stakes: Stakes) -> Odds:
    """Return the odds of a test against a spirit, whose hits set the DV."""
    obstacle = stakes.obstacles[0]
    works = drain = drops = least_drain = least_drops = 0
    for hits, own in enumerate(_ways_exactly(stakes.dice), stakes.bonus):
        for theirs, their_ways in enumerate(_ways_exactly(obstacle.dice or 0)):
            net, dv, ways = min(hits - theirs, stakes.most_net), max(1, theirs), own * their_ways
            net = net if net >= 1 and hits >= obstacle.threshold else -1
            least = max(0, dv - max(0, net))
            works += ways if net >= stakes.needed else 0
            drain += ways * dv
            drops += ways if dv >= stakes.drops_at else 0
            least_drain += ways * least
            least_drops += ways if least >= stakes.drops_at else 0
    all_ways = 3 ** (stakes.dice + (obstacle.dice or 0))
    figures = (Fraction(ways, all_ways) for ways in (drain, drops, least_drain, least_drops))
    return Odds(Fraction(works, all_ways), _mean_gain(stakes), *figures)


@lru_cache(maxsize=2048)
def odds(stakes: Stakes) -> Odds:
    """Return the odds of a test with these stakes."""
    if not stakes.dice:  # it fails, even against a threshold of 0
        beyond = tuple(replace(one, threshold=MOST_COUNT) for one in stakes.obstacles)
        stakes = replace(stakes, obstacles=beyond)
    if stakes.dv == "opposed":
        return _odds_against_spirit(stakes)
    targets, dv = _Targets(stakes), stakes.dv or 0
    fails = least_drain = least_drops = 0
    for hits, own in enumerate(_ways_exactly(stakes.dice), stakes.bonus):
        fails += own * targets.at_most(stakes.needed - 1, hits)
        # The first box of Drain stays with 0 net hits, the second with 1 or fewer, and so on.
        within_reach = range(min(dv, hits))
        stays = sum([targets.at_most(net, hits) for net in within_reach])
        least_drain += own * (stays + (dv - len(within_reach)) * targets.ways)
        if stakes.drops_at <= 0:
            least_drops += own * targets.ways
        elif dv >= stakes.drops_at:
            least_drops += own * targets.at_most(dv - stakes.drops_at, hits)
    all_ways = targets.ways * 3**stakes.dice
    return Odds(
        Fraction(all_ways - fails, all_ways),
        _mean_gain(stakes),
        Fraction(dv),
        Fraction(dv >= stakes.drops_at),
        Fraction(least_drain, all_ways),
        Fraction(least_drops, all_ways),
    )
