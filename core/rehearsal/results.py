"""The figures of many rehearsed fights. They are counts, so any split of the work adds up alike."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import Literal, TypeVar

from msgspec import Struct

from core.model.encounter import Combatant, Encounter
from core.model.monitors import conscious, state
from core.rehearsal.fights import Ending

__all__ = ["Results", "Verdict"]

K = TypeVar("K")
Verdict = Literal["easy", "fair", "hard", "even", "deadly", "massacre", "stalemate"]

# Each with the least chance of winning that earns it
_VERDICTS: dict[Verdict, float] = {
    "easy": 0.95,
    "fair": 0.8,
    "hard": 0.6,
    "even": 0.4,
    "deadly": 0.1,
    "massacre": 0,
}
_LOST = "dying", "dead"
_Z = 1.96  # for 95%


def _count(counts: dict[K, int], key: K) -> None:
    counts[key] = counts.get(key, 0) + 1


def _added(parts: Iterable[dict[K, int]]) -> dict[K, int]:
    return dict(sum(map(Counter, parts), Counter()))


def _is_out(c: Combatant | None) -> bool:
    return c is None or not conscious(c) or bool(c.spirit and c.spirit.banished)


class Results(Struct):
    """Numbers of fights: by the side that won, by their rounds, and by who was down or dead.

    `mourned` is by side, for those that left one more of its members dying or dead. If `sides`
    are given, no other has a chance: a misspelled one would read as a massacre.
    """

    fights: int = 0
    wins: dict[str, int] = {}
    lengths: dict[int, int] = {}
    down: dict[str, int] = {}
    dead: dict[str, int] = {}
    mourned: dict[str, int] = {}
    sides: tuple[str, ...] = ()

    def add(self, start: Encounter, ending: Ending) -> None:
        self.fights += 1
        _count(self.lengths, ending.rounds)
        if ending.winner is not None:
            _count(self.wins, ending.winner)
        bereaved = set()
        for id, then in start.combatants.items():
            c = ending.encounter.combatants.get(id)
            if _is_out(c):
                _count(self.down, id)
            if c and c.dead:
                _count(self.dead, id)
            if c and state(c) in _LOST and state(then) not in _LOST:
                bereaved.add(c.side)
        for side in bereaved:
            _count(self.mourned, side)

    @classmethod
    def total(cls, parts: Iterable["Results"]) -> "Results":
        listed = list(parts)
        return cls(
            sum(part.fights for part in listed),
            _added(part.wins for part in listed),
            _added(part.lengths for part in listed),
            _added(part.down for part in listed),
            _added(part.dead for part in listed),
            _added(part.mourned for part in listed),
        )

    def share(self, count: int) -> float:
        return count / max(1, self.fights)

    def chance(self, side: str) -> float:
        if self.sides and side not in self.sides:
            raise ValueError(f"{side!r} is not among the sides: {', '.join(self.sides)}")
        return self.share(self.wins.get(side, 0))

    def margin(self, side: str) -> float:
        """How far the true chance may lie, 19 times in 20: the far end of Wilson's interval."""
        chance, fights = self.chance(side), max(1, self.fights)
        weight = _Z**2 / fights
        center = (chance + weight / 2) / (1 + weight)
        half = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return half + abs(center - chance)

    @property
    def undecided(self) -> float:
        return self.share(self.fights - sum(self.wins.values()))

    @property
    def rounds(self) -> float:
        """The mean."""
        return self.share(sum(rounds * fights for rounds, fights in self.lengths.items()))

    def verdict(self, side: str) -> Verdict:
        """A fight that is undecided is not lost, so it counts for half."""
        chance = self.chance(side) + self.undecided / 2
        if self.undecided > 0.5:
            return "stalemate"
        return next(verdict for verdict, least in _VERDICTS.items() if chance >= least)
