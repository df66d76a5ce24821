"""Finding the size of a group that gives a fight the verdict that is wanted."""

from core.rehearsal.results import VERDICTS, Results, Verdict

LEAST_FIGHTS = 40  # before a count can be ruled out
MOST_MEMBERS = 30  # unless the group is larger already


class CountSearch:
    """A binary search for the size of a group that gives `side` the `wanted` verdict.

    A larger group makes the fight harder, or easier if they are `friends`. `count` is the size to
    rehearse next. Once the search is `over`, `found` says whether `count` gives the verdict. Of the
    sizes that do, it finds the nearest to the starting one.
    """

    def __init__(
        self, wanted: Verdict, side: str, count: int, least: int, *, friends: bool
    ) -> None:
        self.wanted, self._side, self._friends = wanted, side, friends
        self.count, self.most = max(least, count), max(MOST_MEMBERS, count)
        self._candidates = range(least, self.most + 1)
        self.tried: dict[int, Verdict] = {}
        self.over = self.found = False
        self._first = self.count

    def _score_gap(self, results: Results) -> float:
        """Return how far the score is above the wanted verdict's range; negative if below it."""
        floors = sorted(VERDICTS.values())
        low, score = VERDICTS[self.wanted], results.score(self._side)
        high = next((floor for floor in floors if floor > low), 1)
        return score - low if score < low else max(0, score - high)

    def hear(self, results: Results, *, finished: bool) -> None:
        """Take the results so far for `count`, and pick the next count if they are conclusive."""
        verdict, miss = results.verdict(self._side), self._score_gap(results)
        is_far_off = results.fights >= LEAST_FIGHTS and abs(miss) > 2 * results.margin(self._side)
        if not (finished or is_far_off):
            return
        self.tried[self.count] = verdict
        goes_up = (
            self.count < self._first if verdict == self.wanted else (miss < 0) == self._friends
        )
        if goes_up:
            self._candidates = range(self.count + 1, self._candidates.stop)
        else:
            self._candidates = range(self._candidates.start, self.count)
        if self._candidates and self.tried[self._first] != self.wanted:
            # Large fights are slow, so the count at most doubles.
            self.count = min(self._candidates[len(self._candidates) // 2], max(1, 2 * self.count))
            return
        fitting = [count for count, got in self.tried.items() if got == self.wanted]
        self.over, self.found = True, bool(fitting)
        self.count = min(fitting, key=lambda count: abs(count - self._first), default=self.count)

    def nearest(self) -> dict[int, Verdict]:
        """Return the verdicts of the counts tried just below and above where the search ended."""
        around = self._candidates.start - 1, self._candidates.start
        return {count: self.tried[count] for count in around if count in self.tried}
