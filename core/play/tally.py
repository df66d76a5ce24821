"""Statistics of a fight, counted from its log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.dice.rolls import Roll
from core.model.facts import Event, Who
from core.model.telling import kinds_with_role
from core.play.journal import Entry

_MATRIX_BLOWS = "icon_struck", "persona_marked"
_BLOWS = "struck", "marked", "machine_struck", "icon_marked", *_MATRIX_BLOWS


def _luck(roll: Roll) -> int:
    """Return how far a roll's hits are above the average, in thirds of a hit."""
    return 3 * (roll.hits - roll.bought) - roll.size


def _counts_for_luck(roll: Roll) -> bool:
    """Return whether a roll counts toward the best and the worst luck.

    Bought hits do not, and neither do more hits typed in than there were dice.
    """
    thrown = roll.source == "rolled" or (
        roll.source == "typed" and roll.hits - roll.bought <= roll.size
    )
    return thrown and roll.size > 0 and bool(roll.who.id)


@dataclass
class Score:
    """One combatant's or icon's totals for a fight.

    `fate` is the kind of the event that left them down, if they stayed so.
    """

    who: Who
    dealt: int = 0
    taken: int = 0
    drain: int = 0
    edge: int = 0
    fired: int = 0
    fate: str = ""
    hacks: int = 0
    matrix_dealt: int = 0
    matrix_taken: int = 0


@dataclass
class FightStats:
    """The running totals of a fight, fed one log entry at a time.

    `scores` are keyed by id, or by identity for someone who took over an earlier one's id.
    """

    rounds: int = 0
    scores: dict[str, Score] = field(default_factory=dict)
    _extremes: list[Roll] = field(default_factory=list)  # the worst roll, and the best

    def _score_for(self, who: Who) -> Score:
        """Return someone's score, creating it if needed."""
        first = self.scores.get(who.id)
        is_first = first is None or first.who.identity == who.identity
        score = self.scores.setdefault(who.id if is_first else f"\t{who.identity}", Score(who))
        score.who = who
        return score

    def _count_event(self, event: Event, who: Who, striker: Who | None) -> None:
        """Add one event about `who` to the scores, crediting any damage to `striker`."""
        boxes = event.facts.get("boxes")
        boxes = boxes if isinstance(boxes, int) else 0
        if event.kind in _MATRIX_BLOWS:
            self._score_for(who).matrix_taken += boxes
            if striker and striker.id != who.id:
                self._score_for(striker).matrix_dealt += boxes
        elif event.kind in _BLOWS:
            self._score_for(who).taken += boxes
            if striker and striker.id != who.id:
                self._score_for(striker).dealt += boxes
        elif event.kind in ("hacks", "hacks_alone"):
            self._score_for(who).hacks += 1
        elif event.kind == "drained":
            self._score_for(who).drain += boxes
        elif event.kind in ("edge_spent", "edge_burned"):
            self._score_for(who).edge += 1
        elif event.kind in kinds_with_role("fate"):
            self._score_for(who).fate = event.kind
        elif event.kind == "came_to":
            self._score_for(who).fate = ""

    def add(self, entry: Entry) -> None:
        """Count one log entry into the rounds, the scores, and the best and worst rolls."""
        self.rounds = max(self.rounds, entry.round)
        if rolls := [roll for roll in entry.rolls if _counts_for_luck(roll)]:
            ranked = sorted(self._extremes + rolls, key=_luck)
            self._extremes = [ranked[0], ranked[-1]] if len(ranked) > 1 else ranked
        opener = striker = None
        for event in entry.events:
            who = event.facts.get("who") or event.facts.get("spirit")
            if not isinstance(who, Who):
                continue
            if event.kind in kinds_with_role("strikes"):
                striker = who
                opener = opener or who
                self._score_for(who).fired += entry.fired.get(who.id, 0)
            self._count_event(event, who, striker)
            if event.kind in _BLOWS:
                striker = opener  # a riposte is one blow

    def luckiest_and_unluckiest(self) -> tuple[Roll, Roll] | None:
        """Return the luckiest and the unluckiest roll, or None if there were fewer than two."""
        return (self._extremes[1], self._extremes[0]) if len(self._extremes) > 1 else None


def fight_stats(entries: Iterable[Entry]) -> FightStats:
    """Return the totals of these log entries."""
    tally = FightStats()
    for entry in entries:
        tally.add(entry)
    return tally


def last_fight_entries(log: Sequence[Entry], *, under_way: bool) -> Sequence[Entry]:
    """Return the entries of the fight under way, or else of the last one, with its set-up."""
    ends = [0, *(step for step, entry in enumerate(log, 1) if entry.ends_a_fight)]
    return log[ends[-1] :] if under_way or len(ends) == 1 else log[ends[-2] : ends[-1]]
