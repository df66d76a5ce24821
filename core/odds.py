"""Exact odds of an action, from its pools alone."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from math import comb, prod
from typing import Literal, NamedTuple

from msgspec import Struct

from core.limits import MOST_COUNT

Gain = Literal["damage", "services", "successes"]


class Obstacle(Struct, frozen=True):
    """One target. With `dice` the test is opposed; `gain` is what a net of 0 would bring."""

    dice: int | None
    threshold: int = 0
    gain: int = 0
    most_gain: int = MOST_COUNT


class Stakes(Struct, frozen=True):
    """A test before the roll. `dv` is "opposed" where the other side's hits set it."""

    dice: int
    obstacles: tuple[Obstacle, ...]
    gain: Gain | None = None
    bonus: int = 0
    most_net: int = MOST_COUNT
    needed: int = 0  # net hits, for it to count as working
    dv: int | Literal["opposed"] | None = None
    drops_at: int = MOST_COUNT


class Odds(NamedTuple):
    """With no net hit spent; `least_` figures are with every net hit spent on Drain."""

    works: Fraction
    gain: Fraction
    drain: Fraction
    drops: Fraction
    least_drain: Fraction
    least_drops: Fraction


@cache
def _ways(dice: int) -> tuple[int, ...]:
    """Out of 3 ** dice, how many ways give each number of hits."""
    return tuple(comb(dice, hits) * 2 ** (dice - hits) for hits in range(dice + 1))


def _nets(stakes: Stakes, obstacle: Obstacle, hits: int) -> list[tuple[int, int]]:
    """(net hits, ways) for each result of the other side; the net is −1 where the test fails."""
    if obstacle.dice is None:
        return [(max(-1, min(hits - obstacle.threshold, stakes.most_net)), 1)]
    nets = (min(hits - against, stakes.most_net) for against in range(obstacle.dice + 1))
    reached = (net if net >= 1 and hits >= obstacle.threshold else -1 for net in nets)
    return list(zip(reached, _ways(obstacle.dice), strict=True))


def _best_nets(stakes: Stakes, hits: int) -> list[tuple[int, int]]:
    """(best net among the targets, ways) for one result of the roller."""
    targets = Counter(stakes.obstacles)
    ways_to: defaultdict[int, Counter[Obstacle]] = defaultdict(Counter)
    for obstacle in targets:
        for net, ways in _nets(stakes, obstacle, hits):
            ways_to[net][obstacle] += ways
    at_most: Counter[Obstacle] = Counter()
    found, below = [], 0
    for net in sorted(ways_to):
        at_most.update(ways_to[net])
        all_at_most = prod(at_most[obstacle] ** times for obstacle, times in targets.items())
        found.append((net, all_at_most - below))
        below = all_at_most
    return found


def odds(stakes: Stakes) -> Odds:
    against = 3 ** sum(obstacle.dice or 0 for obstacle in stakes.obstacles)
    works = gain = drain = drops = least_drain = least_drops = 0
    for rolled, own in enumerate(_ways(stakes.dice)):
        hits = rolled + stakes.bonus
        for obstacle, times in Counter(stakes.obstacles).items():
            won = ((net, ways) for net, ways in _nets(stakes, obstacle, hits) if net >= 0)
            total = sum(w * max(0, min(net + obstacle.gain, obstacle.most_gain)) for net, w in won)
            gain += own * times * total * (against // 3 ** (obstacle.dice or 0))
        if stakes.dv == "opposed":
            nets = _nets(stakes, stakes.obstacles[0], hits)
            results = [(net, ways, max(1, theirs)) for theirs, (net, ways) in enumerate(nets)]
        else:
            results = [(net, ways, stakes.dv or 0) for net, ways in _best_nets(stakes, hits)]
        for net, ways, dv in results:
            least = max(0, dv - max(0, net))
            works += own * ways * (net >= stakes.needed)
            drain += own * ways * dv
            drops += own * ways * (dv >= stakes.drops_at)
            least_drain += own * ways * least
            least_drops += own * ways * (least >= stakes.drops_at)
    counts = works, gain, drain, drops, least_drain, least_drops
    return Odds(*(Fraction(ways, against * 3**stakes.dice) for ways in counts))
