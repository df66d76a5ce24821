"""A fight in figures, counted from its log."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.dice import Roll
from core.facts import Event, Who
from core.journal import Entry

__all__ = ["Score", "Tally", "last_fight"]

_STRIKERS = (
    "casts",
    "casts_at",
    "attacks",
    "suppresses",
    "suppresses_zone",
    "pelts",
    "ritual_lands",
    "strikes_back",
)
_FALLS = "passed_out", "dying", "died", "down", "disrupted"


def last_fight(log: Sequence[Entry]) -> range:
    """The lines of the fight under way, or else of the last that ended, with its set-up."""
    ends = [at + 1 for at, e in enumerate(log) if any(s.kind == "fight_ended" for s in e.events)]
    if not ends or log[-1].round:
        return range(ends[-1] if ends else 0, len(log))
    return range(ends[-2] if len(ends) > 1 else 0, ends[-1])


@dataclass
class Score:
    """`fate` is the kind of the event that left them down, if they stayed so."""

    who: Who
    dealt: int = 0
    taken: int = 0
    drain: int = 0
    edge: int = 0
    fired: int = 0
    fate: str = ""


@dataclass
class Tally:
    rounds: int = 0
    scores: dict[str, Score] = field(default_factory=dict)
    rolls: list[Roll] = field(default_factory=list)

    def _of(self, who: Who) -> Score:
        score = self.scores.setdefault(who.id, Score(who))
        score.who = who
        return score

    def _count(self, said: Event, who: Who, striker: Who | None) -> None:
        boxes = said.facts.get("boxes")
        boxes = boxes if isinstance(boxes, int) else 0
        if said.kind in ("struck", "marked"):
            self._of(who).taken += boxes
            if striker and striker.id != who.id:
                self._of(striker).dealt += boxes
        elif said.kind == "drained":
            self._of(who).drain += boxes
        elif said.kind in ("edge_spent", "edge_burned"):
            self._of(who).edge += 1
        elif said.kind in _FALLS or said.kind == "stable":
            self._of(who).fate = said.kind
        elif said.kind == "came_to":
            self._of(who).fate = ""

    def add(self, entry: Entry) -> None:
        self.rounds = max(self.rounds, entry.round)
        self.rolls += [roll for roll in entry.rolls if roll.size and roll.who.id]
        opener = striker = None
        for said in entry.events:
            who = said.facts.get("who") or said.facts.get("spirit")
            if not isinstance(who, Who):
                continue
            if said.kind in _STRIKERS:
                striker = who
                opener = opener or who
                self._of(who).fired += entry.fired.get(who.id, 0)
            self._count(said, who, striker)
            if said.kind in ("struck", "marked"):
                striker = opener  # a riposte is one blow

    def luck(self) -> tuple[Roll, Roll] | None:
        """The rolls furthest above and below a third of their dice."""
        by_luck = sorted(self.rolls, key=lambda roll: 3 * (roll.hits - roll.bought) - roll.size)
        return (by_luck[-1], by_luck[0]) if len(by_luck) > 1 else None
