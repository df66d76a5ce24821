"""The figures of many rehearsed fights. They are counts, so any split of the work adds up alike."""

from collections import Counter
from collections.abc import Container, Iterable
from math import sqrt
from typing import Literal, TypeVar

from msgspec import Struct

from core.model.camps import side_key
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_standing, state
from core.rehearsal.fights import Ending

K = TypeVar("K")
Verdict = Literal["easy", "fair", "hard", "even", "deadly", "massacre", "stalemate"]

# Each with the least chance of winning that earns it
VERDICTS: dict[Verdict, float] = {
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
    return c is None or not is_standing(c) or bool(c.spirit and c.spirit.banished)


class Results(Struct):
    """Numbers of fights: by the side that won, by their rounds, and by who was down or dead.

    `mourned` is by side, for those that left one more of its members dying or dead. If `sides`
    are given, no other has a chance: a misspelled one would read as a massacre. Allies each have
    their common wins, of which `shared` counts all but one. `dealt` is boxes, by the side that took
    them and then by who dealt them.
    """

    fights: int = 0
    wins: dict[str, int] = {}
    lengths: dict[int, int] = {}
    down: dict[str, int] = {}
    dead: dict[str, int] = {}
    mourned: dict[str, int] = {}
    sides: tuple[str, ...] = ()
    shared: int = 0
    dealt: dict[str, dict[str, int]] = {}

    def add(self, start: Encounter, ending: Ending) -> None:
        self.fights += 1
        _count(self.lengths, ending.rounds)
        if ending.winner is not None:
            for side in (ending.winner, *ending.allies):
                _count(self.wins, side)
            self.shared += len(ending.allies)
        for (side, id), boxes in ending.dealt.items():
            taken = self.dealt.setdefault(side, {})
            taken[id] = taken.get(id, 0) + boxes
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
            shared=sum(part.shared for part in listed),
            dealt={
                side: _added(part.dealt.get(side, {}) for part in listed)
                for side in sorted({side for part in listed for side in part.dealt})
            },
        )

    def share(self, count: int) -> float:
        return count / max(1, self.fights)

    def chance(self, side: str) -> float:
        if self.sides and side not in self.sides:
            raise ValueError(f"{side!r} is not among the sides: {', '.join(self.sides)}")
        wins = (count for won, count in self.wins.items() if side_key(won) == side_key(side))
        return self.share(next(wins, 0))

    def boxes_dealt(self, id: str, to: str | None = None) -> float:
        """Give the mean boxes a fight that someone dealt, `to` one side or to all."""
        taken = (by for side, by in self.dealt.items() if to in (None, side))
        return self.share(sum(by.get(id, 0) for by in taken))

    def most_feared(self, side: str, among: Container[str] | None = None) -> str | None:
        """Give the id of whoever dealt a side the most boxes, if anyone dealt it any."""
        taken = self.dealt.get(side, {})
        ids = sorted(id for id in taken if among is None or id in among)
        return max(ids, key=taken.__getitem__, default=None)

    def margin(self, side: str) -> float:
        """How far the true chance may lie, 19 times in 20: the far end of Wilson's interval."""
        chance, fights = self.chance(side), max(1, self.fights)
        weight = _Z**2 / fights
        center = (chance + weight / 2) / (1 + weight)
        half = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return half + abs(center - chance)

    @property
    def draws(self) -> int:
        return self.fights - sum(self.wins.values()) + self.shared

    @property
    def undecided(self) -> float:
        return self.share(self.draws)

    @property
    def rounds(self) -> float:
        """The mean."""
        return self.share(sum(rounds * fights for rounds, fights in self.lengths.items()))

    def score(self, side: str) -> float:
        """Give what the verdict goes by. An undecided fight is not lost, so it counts for half."""
        return self.chance(side) + self.undecided / 2

    def verdict(self, side: str) -> Verdict:
        chance = self.score(side)
        if self.undecided > 0.5:
            return "stalemate"
        return next(verdict for verdict, least in VERDICTS.items() if chance >= least)
