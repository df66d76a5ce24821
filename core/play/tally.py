"""A fight in figures, counted from its log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.dice.rolls import Roll
from core.model.facts import Event, Who
from core.model.telling import kinds_with
from core.play.journal import Entry

_MATRIX_BLOWS = "icon_struck", "persona_marked"
_BLOWS = "struck", "marked", "machine_struck", "icon_marked", *_MATRIX_BLOWS


def _luck(roll: Roll) -> int:
    return 3 * (roll.hits - roll.bought) - roll.size


def _is_chance(roll: Roll) -> bool:
    """Hits that were bought are no luck, and neither are more hits typed than there were dice."""
    thrown = roll.source == "rolled" or (
        roll.source == "typed" and roll.hits - roll.bought <= roll.size
    )
    return thrown and roll.size > 0 and bool(roll.who.id)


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
    hacks: int = 0
    matrix_dealt: int = 0
    matrix_taken: int = 0


@dataclass
class Tally:
    """`scores` go by id, and by identity for a later bearer of one."""

    rounds: int = 0
    scores: dict[str, Score] = field(default_factory=dict)
    _extremes: list[Roll] = field(default_factory=list)  # the worst roll, and the best

    def _of(self, who: Who) -> Score:
        first = self.scores.get(who.id)
        is_first = first is None or first.who.identity == who.identity
        score = self.scores.setdefault(who.id if is_first else f"\t{who.identity}", Score(who))
        score.who = who
        return score

    def _count(self, said: Event, who: Who, striker: Who | None) -> None:
        boxes = said.facts.get("boxes")
        boxes = boxes if isinstance(boxes, int) else 0
        if said.kind in _MATRIX_BLOWS:
            self._of(who).matrix_taken += boxes
            if striker and striker.id != who.id:
                self._of(striker).matrix_dealt += boxes
        elif said.kind in _BLOWS:
            self._of(who).taken += boxes
            if striker and striker.id != who.id:
                self._of(striker).dealt += boxes
        elif said.kind in ("hacks", "hacks_alone"):
            self._of(who).hacks += 1
        elif said.kind == "drained":
            self._of(who).drain += boxes
        elif said.kind in ("edge_spent", "edge_burned"):
            self._of(who).edge += 1
        elif said.kind in kinds_with("fate"):
            self._of(who).fate = said.kind
        elif said.kind == "came_to":
            self._of(who).fate = ""

    def add(self, entry: Entry) -> None:
        self.rounds = max(self.rounds, entry.round)
        if rolls := [roll for roll in entry.rolls if _is_chance(roll)]:
            ranked = sorted(self._extremes + rolls, key=_luck)
            self._extremes = [ranked[0], ranked[-1]] if len(ranked) > 1 else ranked
        opener = striker = None
        for said in entry.events:
            who = said.facts.get("who") or said.facts.get("spirit")
            if not isinstance(who, Who):
                continue
            if said.kind in kinds_with("strikes"):
                striker = who
                opener = opener or who
                self._of(who).fired += entry.fired.get(who.id, 0)
            self._count(said, who, striker)
            if said.kind in _BLOWS:
                striker = opener  # a riposte is one blow

    def luck(self) -> tuple[Roll, Roll] | None:
        """The rolls furthest above and below a third of their dice."""
        return (self._extremes[1], self._extremes[0]) if len(self._extremes) > 1 else None


def tally_of(entries: Iterable[Entry]) -> Tally:
    tally = Tally()
    for entry in entries:
        tally.add(entry)
    return tally


def last_fight(log: Sequence[Entry], *, under_way: bool) -> Sequence[Entry]:
    """Return the lines of the fight under way, or else of the last that ended, with its set-up."""
    ends = [0, *(step for step, entry in enumerate(log, 1) if entry.ends_a_fight)]
    return log[ends[-1] :] if under_way or len(ends) == 1 else log[ends[-2] : ends[-1]]
