"""The turn timer: when the present turn's time is up. It never passes the turn."""

from math import ceil
from time import time

from core.mechanics.fight.initiative import turn_in_sight
from core.model.encounter import Encounter
from core.model.visibility import in_sight


class TurnTimer:
    """Times each turn of one fight. With 0 `seconds`, it is off.

    During a hidden turn, the players see the turn stay with someone else. That turn is timed too,
    since a clock that stopped or started again would give the hidden one away.
    """

    def __init__(self, seconds: int = 0, state: Encounter | None = None) -> None:
        self.seconds = seconds
        self._starts: dict[tuple[int, str | None], float] = {}  # by round, and whose turn it is
        if state:
            self.follow(state)

    def follow(self, state: Encounter) -> None:
        """Start the clock of any turn that has just begun."""
        if self.seconds:
            shown = turn_in_sight(state, in_sight(state, state.players_sides()))
            turns = (state.round, state.turn), (state.round, shown)
            self._starts = {turn: self._starts.get(turn, time()) for turn in turns}

    def end_of_turn(self, id: str) -> float | None:
        """Return when someone's time is up, in seconds since 1970, or None if it is not running."""
        starts = (start for (_round, holder), start in self._starts.items() if holder == id)
        return next((start + self.seconds for start in starts), None)

    def seconds_left(self, id: str) -> int | None:
        """Return the whole seconds left of someone's turn, down to 0, or None if it is untimed."""
        ends = self.end_of_turn(id)
        return None if ends is None else max(0, ceil(ends - time()))
