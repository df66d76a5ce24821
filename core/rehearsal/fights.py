"""One rehearsed fight after another, each with dice of its own."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.engine.commands import resolve
from core.engine.play import Command, Outcome, Refusal, Refused, refuse
from core.engine.settle import NEWS
from core.fight.initiative import takes_turns
from core.fight.turns import Next, Start
from core.model.encounter import Combatant, Encounter
from core.model.limits import USUAL_METERS, Measure, Value
from core.people.corrections import WriteNote
from core.rehearsal.prospects import is_too_far
from core.rehearsal.tactics import Tactics, drawn_foe
from core.rolls.dice import pick_index

__all__ = ["MOST_ROUNDS", "Ending", "Fights", "Idleness", "Plan", "standing"]

MOST_ROUNDS = 50
Idleness = Literal["surprised", "summoning", "too_far", "drained", "harmless"]
_NEXT = Next()
_UPSETS = frozenset((*NEWS.values(), "spirit_arrived", "work_abandoned", "work_failed", "bound"))


class Plan(Value, frozen=True):
    """What to rehearse. With no `seed`, it follows from the encounter's, and shares no die."""

    encounter: Encounter
    seed: int | None = None
    meters: Measure = USUAL_METERS


class Ending(NamedTuple):
    """`rounds` counts from the one that the rehearsal starts in."""

    encounter: Encounter
    winner: str | None
    rounds: int


def _is_away(c: Combatant) -> bool:
    return bool(c.spirit and c.spirit.remote)


def _is_summoning(c: Combatant) -> bool:
    return bool(c.work and c.work.unit == "rounds")


def _foes(sides: dict[str, list[str]], c: Combatant) -> list[str]:
    foes: list[str] = []
    for side, members in sides.items():
        if side != c.side:
            foes += members
    return foes


def standing(encounter: Encounter) -> dict[str, list[str]]:
    """The ids of those who can still fight, by side."""
    sides: dict[str, list[str]] = {}
    for c in encounter.everyone():
        if takes_turns(encounter, c) and not _is_away(c):
            sides.setdefault(c.side, []).append(c.id)
    return sides


def _may_change_who_stands(before: Encounter, outcome: Outcome) -> bool:
    for said in outcome.events:
        if said.kind in _UPSETS:
            return True
    return len(outcome.encounter.combatants) != len(before.combatants)


def _accepted(result: Outcome | Refusal) -> Outcome:
    if isinstance(result, Refusal):
        raise Refused(result.reason)
    return result


class Fights:
    """Raises `Refused` if there is no fight to rehearse."""

    def __init__(self, plan: Plan) -> None:
        # Any command settles what a save edited by hand has left hanging.
        opening = WriteNote(text="rehearsal") if plan.encounter.round else Start()
        self.start = _accepted(resolve(plan.encounter, opening)).encounter
        self.sides = standing(self.start)
        if len(self.sides) < 2:
            refuse("too_few_sides")
        self._seed = plan.encounter.seed if plan.seed is None else plan.seed
        self._tactics = Tactics(self.start, plan.meters)

    def _action(
        self, encounter: Encounter, c: Combatant, sides: dict[str, list[str]], shared: set[str]
    ) -> Command | None:
        """`shared` is the magicians who have already spent an action on their defense dice."""
        if _is_summoning(c) or c.has("surprised") or _is_away(c) or not takes_turns(encounter, c):
            return None
        foes = _foes(sides, c)
        if c.sheet.magic and c.id not in shared:
            shared.add(c.id)
            if defense := self._tactics.defense(c, sides[c.side], foes):
                return defense
        return self._tactics.attack(encounter, c, foes)

    def why_idle(self, encounter: Encounter) -> tuple[Idleness, Combatant]:
        """Why the one who has the turn lets it pass, and the foe that they drew."""
        c = encounter.combatants[encounter.turn or ""]
        foe = drawn_foe(encounter, _foes(standing(encounter), c))
        if c.has("surprised"):
            return "surprised", foe
        if _is_summoning(c):
            return "summoning", foe
        if _is_away(c) or is_too_far(encounter, c, self._tactics.meters):
            return "too_far", foe
        return "drained" if self._tactics.is_too_drained(encounter, c, foe) else "harmless", foe

    def steps(self, number: int, *, terse: bool = False) -> Iterator[Outcome]:
        """Each step of one fight, until one side stands alone or the rounds run out."""
        encounter = replace(self.start, seed=pick_index(2**48, f"{self._seed} rehearsal {number}"))
        sides, shared = self.sides, set[str]()
        last_round = encounter.round + MOST_ROUNDS - 1
        while len(sides) > 1:
            assert encounter.turn
            c = encounter.combatants[encounter.turn]
            acted = c.action_round == encounter.round
            action = None if acted else self._action(encounter, c, sides, shared)
            outcome = resolve(encounter, action, trusted=True, terse=terse) if action else None
            if not isinstance(outcome, Outcome):
                outcome = _accepted(resolve(encounter, _NEXT, trusted=True, terse=terse))
                if outcome.encounter.round > last_round:
                    return
            after = outcome.encounter
            yield outcome
            if _may_change_who_stands(encounter, outcome):
                sides = standing(after)
            encounter = after

    def ending(self, number: int) -> Ending:
        before = after = self.start
        for outcome in self.steps(number, terse=True):
            before, after = after, outcome.encounter
        sides = list(standing(after))
        # The last blow may pass the turn, and so open a round that is never fought.
        rounds = min(before.round - self.start.round + 1, MOST_ROUNDS)
        return Ending(after, sides[0] if len(sides) == 1 else None, rounds)
