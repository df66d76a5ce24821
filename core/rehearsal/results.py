"""The statistics of many rehearsed fights. They are counts, so batches can be added up."""

from collections import Counter
from collections.abc import Container, Iterable
from math import sqrt
from typing import Literal, TypeVar

from msgspec import Struct

from core.model.camps import side_key
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import health_state, is_standing
from core.rehearsal.fights import Ending

K = TypeVar("K")
Verdict = Literal["easy", "fair", "hard", "even", "deadly", "massacre", "stalemate"]

# The lowest score that earns each verdict
VERDICTS: dict[Verdict, float] = {
    "easy": 0.95,
    "fair": 0.8,
    "hard": 0.6,
    "even": 0.4,
    "deadly": 0.1,
    "massacre": 0,
}
_CASUALTY_STATES = "dying", "dead"
_Z = 1.96  # for 95%


def _increment(counts: dict[K, int], key: K) -> None:
    counts[key] = counts.get(key, 0) + 1


def _sum_counts(parts: Iterable[dict[K, int]]) -> dict[K, int]:
    return dict(sum(map(Counter, parts), Counter()))


def _is_out(c: Combatant | None) -> bool:
    """Return whether a combatant is gone, down or banished."""
    return c is None or not is_standing(c) or bool(c.spirit and c.spirit.banished)


class Results(Struct):
    """The counts from a set of rehearsed fights.

    `wins` counts fights by winning side, `lengths` by number of rounds, and `down` and `dead` by
    combatant id. `mourned` counts, by side, the fights that left a member newly dying or dead.

    Allied sides each count a common win, and `shared` counts those duplicates. `dealt` holds boxes
    of damage, by the side that took them and then by the id that dealt them.

    If `sides` is set, asking about another side is an error: a misspelled name would otherwise read
    as a massacre.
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
        """Count one more fight, which began at `start`."""
        self.fights += 1
        _increment(self.lengths, ending.rounds)
        if ending.winner is not None:
            for side in (ending.winner, *ending.allies):
                _increment(self.wins, side)
            self.shared += len(ending.allies)
        for (side, id), boxes in ending.dealt.items():
            taken = self.dealt.setdefault(side, {})
            taken[id] = taken.get(id, 0) + boxes
        sides_with_losses = set()
        for id, at_start in start.combatants.items():
            c = ending.encounter.combatants.get(id)
            if _is_out(c):
                _increment(self.down, id)
            if c and c.dead:
                _increment(self.dead, id)
            if (
                c
                and health_state(c) in _CASUALTY_STATES
                and health_state(at_start) not in _CASUALTY_STATES
            ):
                sides_with_losses.add(c.side)
        for side in sides_with_losses:
            _increment(self.mourned, side)

    @classmethod
    def total(cls, parts: Iterable["Results"]) -> "Results":
        """Return the sum of several batches of results."""
        listed = list(parts)
        return cls(
            sum(part.fights for part in listed),
            _sum_counts(part.wins for part in listed),
            _sum_counts(part.lengths for part in listed),
            _sum_counts(part.down for part in listed),
            _sum_counts(part.dead for part in listed),
            _sum_counts(part.mourned for part in listed),
            shared=sum(part.shared for part in listed),
            dealt={
                side: _sum_counts(part.dealt.get(side, {}) for part in listed)
                for side in sorted({side for part in listed for side in part.dealt})
            },
        )

    def share(self, count: int) -> float:
        """Return `count` divided by the number of fights."""
        return count / max(1, self.fights)

    def chance(self, side: str) -> float:
        """Return the share of fights that a side won. Raise `ValueError` for an unknown side."""
        if self.sides and side not in self.sides:
            raise ValueError(f"{side!r} is not among the sides: {', '.join(self.sides)}")
        wins = (count for won, count in self.wins.items() if side_key(won) == side_key(side))
        return self.share(next(wins, 0))

    def boxes_dealt(self, id: str, to: str | None = None) -> float:
        """Return the mean boxes per fight that someone dealt, `to` one side or to all."""
        taken = (by for side, by in self.dealt.items() if to in (None, side))
        return self.share(sum(by.get(id, 0) for by in taken))

    def most_feared(self, side: str, among: Container[str] | None = None) -> str | None:
        """Return the id of whoever dealt a side the most boxes, or None if nobody dealt any."""
        taken = self.dealt.get(side, {})
        ids = sorted(id for id in taken if among is None or id in among)
        return max(ids, key=taken.__getitem__, default=None)

    def margin(self, side: str) -> float:
        """Return the 95% margin of error of `chance`: the far end of Wilson's interval."""
        chance, fights = self.chance(side), max(1, self.fights)
        weight = _Z**2 / fights
        center = (chance + weight / 2) / (1 + weight)
        half = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return half + abs(center - chance)

    @property
    def draws(self) -> int:
        """The number of fights that nobody won."""
        return self.fights - sum(self.wins.values()) + self.shared

    @property
    def undecided(self) -> float:
        """The share of fights that nobody won."""
        return self.share(self.draws)

    @property
    def rounds(self) -> float:
        """The mean length of a fight, in rounds."""
        return self.share(sum(rounds * fights for rounds, fights in self.lengths.items()))

    def score(self, side: str) -> float:
        """Return a side's chance of winning, with each undecided fight counted as half a win."""
        return self.chance(side) + self.undecided / 2

    def verdict(self, side: str) -> Verdict:
        """Return how hard the fight is for a side, or "stalemate" if most are undecided."""
        chance = self.score(side)
        if self.undecided > 0.5:
            return "stalemate"
        return next(verdict for verdict, least in VERDICTS.items() if chance >= least)
