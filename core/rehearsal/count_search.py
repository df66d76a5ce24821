"""Finding the size of a group that gives a fight the verdict that is wanted."""

from core.rehearsal.results import VERDICTS, Results, Verdict

LEAST_FIGHTS = 40  # before a count is given up
MOST_MEMBERS = 30  # unless the group is larger already


class CountSearch:
    """It takes more foes to be harder, and more `friends` to be easier.

    `count` is the one to rehearse next. Once it is `over`, that one is `found`, or none is. Of the
    counts that give the verdict, it finds the nearest to the first.
    """

    def __init__(
        self, wanted: Verdict, side: str, count: int, least: int, *, friends: bool
    ) -> None:
        self.wanted, self._side, self._friends = wanted, side, friends
        self.count, self.most = max(least, count), max(MOST_MEMBERS, count)
        self._open = range(least, self.most + 1)
        self.tried: dict[int, Verdict] = {}
        self.over = self.found = False
        self._first = self.count

    def _miss(self, results: Results) -> float:
        """Give how far the score is above the wanted verdict's, or below it if negative."""
        floors = sorted(VERDICTS.values())
        low, score = VERDICTS[self.wanted], results.score(self._side)
        high = next((floor for floor in floors if floor > low), 1)
        return score - low if score < low else max(0, score - high)

    def hear(self, results: Results, *, finished: bool) -> None:
        """Take the figures of `count` so far, and move on if they are clear."""
        verdict, miss = results.verdict(self._side), self._miss(results)
        is_far_off = results.fights >= LEAST_FIGHTS and abs(miss) > 2 * results.margin(self._side)
        if not (finished or is_far_off):
            return
        self.tried[self.count] = verdict
        goes_up = (
            self.count < self._first if verdict == self.wanted else (miss < 0) == self._friends
        )
        if goes_up:
            self._open = range(self.count + 1, self._open.stop)
        else:
            self._open = range(self._open.start, self.count)
        if self._open and self.tried[self._first] != self.wanted:
            # Large fights are slow, so it never more than doubles.
            self.count = min(self._open[len(self._open) // 2], max(1, 2 * self.count))
            return
        fitting = [count for count, told in self.tried.items() if told == self.wanted]
        self.over, self.found = True, bool(fitting)
        self.count = min(fitting, key=lambda count: abs(count - self._first), default=self.count)

    def nearest(self) -> dict[int, Verdict]:
        """Give the counts on either side of where the verdict would have been."""
        around = self._open.start - 1, self._open.start
        return {count: self.tried[count] for count in around if count in self.tried}
