"""Simulating fights from one starting encounter, each with its own dice."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.commands.fight.settings import WriteNote
from core.commands.fight.turns import Next, Start
from core.commands.people.reinforcements import Arrive
from core.dice.rolls import pick_index
from core.engine.resolving import resolve
from core.mechanics.fight.initiative import takes_turns
from core.mechanics.fight.reinforcements import due_reinforcements
from core.model.camps import Camps, merge_side_spellings, side_key
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import USUAL_METERS, Measure, Value
from core.play.command import Rolled
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import Refused, refuse
from core.rehearsal.choices import ChosenMove, Front, MoveReason
from core.rehearsal.dealt import DamageDealt, tally_damage
from core.rehearsal.fronts import (
    any_side_has_foes,
    fronts_of,
    is_remote_spirit,
    may_change_who_stands,
    present_fighters,
    with_reinforcements,
)
from core.rehearsal.prospects import is_too_far
from core.rehearsal.sharp.tactics import HABITS, SharpTactics
from core.rehearsal.sharp.turn import Habit
from core.rehearsal.tactics import Tactics, random_foe
from core.rehearsal.worlds import careless_otherworld_move

MOST_ROUNDS = 50
Idleness = Literal[
    "surprised", "summoning", "too_far", "drained", "harmless", "standing_by", "out_of_reach",
    "outmatched",
]  # fmt: skip
ExplainedStep = tuple[Outcome, tuple[MoveReason, ...]]
_NEXT = Next()
_ARRIVAL = ChosenMove(Arrive(), ())


class Plan(Value, frozen=True):
    """What to rehearse: an encounter, the distance between its sides, and their tactics.

    With no `seed`, one is derived from the encounter's, so no die of the real fight is revealed.
    The `sharp` sides play well. Leave out one of their `habits` to measure what it adds.
    """

    encounter: Encounter
    seed: int | None = None
    meters: Measure = USUAL_METERS
    sharp: tuple[str, ...] = ()
    habits: tuple[Habit, ...] = HABITS


class Ending(NamedTuple):
    """How one simulated fight ended.

    `rounds` counts from the round that the rehearsal starts in. `allies` are the other sides that
    won.
    """

    encounter: Encounter
    winner: str | None
    rounds: int
    allies: tuple[str, ...] = ()
    dealt: Mapping[tuple[str, str], int] = {}


def _is_summoning(c: Combatant) -> bool:
    """Return whether someone is busy with a work counted in rounds, which only a summoning is."""
    return bool(c.work and c.work.unit == "rounds")


def _outcome_or_raise(result: Outcome | Refusal) -> Outcome:
    """Return an outcome as it is, or raise `Refused` with a refusal's reason."""
    if isinstance(result, Refusal):
        raise Refused(result.reason)
    return result


def foes_of_the_players(encounter: Encounter, sides: Iterable[str]) -> frozenset[str]:
    """Return those of these sides that are the players' foes."""
    camps, ours = Camps(encounter), encounter.players_side() or ""
    return frozenset(side for side in sides if camps.stance(ours, side) == "foe")


class Fights:
    """A simulator of numbered fights from one plan. The same number gives the same fight.

    Creating one raises `Refused` if there is no fight to rehearse.
    """

    def __init__(self, plan: Plan) -> None:
        # Resolving any command also settles a state that was edited by hand.
        opening = WriteNote(text="rehearsal") if plan.encounter.round else Start()
        self.start = merge_side_spellings(
            _outcome_or_raise(resolve(plan.encounter, opening)).encounter
        )
        whole = with_reinforcements(self.start)
        self._awaits_reinforcements = whole is not self.start
        self.sides, self.camps = present_fighters(whole), Camps(self.start)
        if len(self.sides) < 2:
            refuse("too_few_sides")
        if len({*map(self.camps.of, self.sides)} - {None}) < 2:
            refuse("no_foes")
        self._seed = plan.encounter.seed if plan.seed is None else plan.seed
        self._fronts = fronts_of(self.start, self.camps)
        self._tactics = Tactics(self.start, plan.meters)
        sharp = frozenset(map(self._side_named, plan.sharp))
        if self.start.foes_play_well:
            sharp |= foes_of_the_players(self.start, self.sides)
        fronts = fronts_of(whole, self.camps) if self._awaits_reinforcements else self._fronts
        self._sharp = SharpTactics(whole, fronts, self._tactics, sharp, plan.habits)

    def _side_named(self, name: str) -> str:
        """Return the encounter's spelling of a side's name. Raise `Refused` if it is unknown."""
        side = next((side for side in self.sides if side_key(side) == side_key(name)), None)
        return (
            refuse("unknown_side", side=name, sides=", ".join(self.sides)) if side is None else side
        )

    def _choose_action(
        self, encounter: Encounter, c: Combatant, front: Front, done: set[object]
    ) -> ChosenMove | None:
        """Choose how `c` spends their action, or return None to pass.

        `done` holds the magicians who have already spent an action on their defense dice.
        """
        if c.sheet.magic and c.id not in done:
            done.add(c.id)
            if defense := self._tactics.defense(c, front.allies, front.foes):
                return ChosenMove(defense, (MoveReason("share_defense", c.id),))
        if c.side in self._sharp.sides:
            return self._sharp.action(encounter, c, front)
        is_wired = c.ic or c.place or c.sheet.deck
        elsewhere = careless_otherworld_move(encounter, c, front) if is_wired else None
        return elsewhere if elsewhere or c.ic else self._tactics.move(encounter, c, front.foes)

    def _choose_move(
        self, encounter: Encounter, fronts: dict[str, Front], done: set[object]
    ) -> ChosenMove | None:
        """Choose the next move of whoever has the turn, or return None to end the turn."""
        c = encounter.combatants[encounter.turn or ""]
        front, acted = fronts.get(c.side), c.action_round == encounter.round
        if front is None or not front.foes or (acted and c.side not in self._sharp.sides):
            return None
        if (
            _is_summoning(c)
            or c.has("surprised")
            or is_remote_spirit(c)
            or not takes_turns(encounter, c)
        ):
            return None
        move = None if acted else self._choose_action(encounter, c, front, done)
        if move is None and c.side in self._sharp.sides:
            return self._sharp.free_move(encounter, c, front, done)
        return move

    def _goes_on(self, encounter: Encounter, fronts: dict[str, Front]) -> bool:
        """Return whether anyone has a foe, or will have once the reinforcements have come."""
        if any_side_has_foes(fronts):
            return True
        if not (fronts and self._awaits_reinforcements):
            return False
        return any_side_has_foes(fronts_of(with_reinforcements(encounter), self.camps))

    def first_move(self) -> ChosenMove | None:
        """Return the move of whoever has the turn as the fight stands. No die is looked at."""
        return self._choose_move(self.start, self._fronts, set())

    def _apply_reactions(
        self,
        encounter: Encounter,
        move: ChosenMove,
        outcome: Outcome,
        fronts: dict[str, Front],
        terse: bool,
    ) -> ExplainedStep:
        """Let sharp sides react to the dice, as with Edge, and return the final step."""
        command, reasons, asked = move.command, move.reasons, set[str]()
        while isinstance(command, Rolled):
            answer = self._sharp.answer(encounter, command, outcome, fronts, asked)
            if answer is None:
                break
            retried = resolve(encounter, answer[0], trusted=True, terse=terse)
            if isinstance(retried, Outcome):
                command, outcome = answer[0], retried
                reasons += (answer[1],) if answer[1] else ()
        return outcome, reasons

    def why_idle(self, encounter: Encounter) -> tuple[Idleness, Combatant]:
        """Return why whoever has the turn does nothing, and the foe drawn for them.

        If their side is not fighting, they are returned in place of a foe.
        """
        c = encounter.combatants[encounter.turn or ""]
        front = fronts_of(encounter, self.camps).get(c.side)
        if front is None or not front.foes:
            return "standing_by", c
        foe = random_foe(encounter, front.foes)
        if c.has("surprised"):
            return "surprised", foe
        if c.ic:
            return "out_of_reach", foe
        if _is_summoning(c):
            return "summoning", foe
        if is_remote_spirit(c) or is_too_far(encounter, c, self._tactics.meters):
            return "too_far", foe
        if self._tactics.is_too_drained(encounter, c, foe):
            return "drained", foe
        return "outmatched" if c.side in self._sharp.sides else "harmless", foe

    def told(self, number: int, *, terse: bool = False) -> Iterator[ExplainedStep]:
        """Yield each step of a fight with its reasons, until one camp is left or time runs out."""
        seed = pick_index(2**48, f"{self._seed} rehearsal {number}")
        # Setting the players' side saves computing it at every step.
        encounter = replace(self.start, seed=seed, players=self.start.players_side() or "")
        fronts, done = self._fronts, set[object]()
        last_round, goes_on = encounter.round + MOST_ROUNDS - 1, self._goes_on(encounter, fronts)
        while goes_on:
            is_due = self._awaits_reinforcements and due_reinforcements(encounter)
            move = _ARRIVAL if is_due else self._choose_move(encounter, fronts, done)
            outcome = resolve(encounter, move.command, trusted=True, terse=terse) if move else None
            reasons = move.reasons if move else ()
            if not (move and isinstance(outcome, Outcome)):
                outcome = _outcome_or_raise(resolve(encounter, _NEXT, trusted=True, terse=terse))
                reasons = ()
                if outcome.encounter.round > last_round:
                    return
            elif self._sharp.sides and outcome.rolls:
                outcome, reasons = self._apply_reactions(encounter, move, outcome, fronts, terse)
            yield outcome, reasons
            if may_change_who_stands(encounter, outcome):
                fronts = fronts_of(outcome.encounter, self.camps)
                goes_on = self._goes_on(outcome.encounter, fronts)
            encounter = outcome.encounter

    def steps(self, number: int, *, terse: bool = False) -> Iterator[Outcome]:
        """Yield the outcome of each step of a fight."""
        return (outcome for outcome, _reasons in self.told(number, terse=terse))

    def winners(self, encounter: Encounter) -> list[str]:
        """List all sides of the only camp left, even fallen ones. Empty if no single camp is."""
        left = {self.camps.of(side) for side in fronts_of(encounter, self.camps)}
        return [side for side in self.sides if len(left) == 1 and self.camps.of(side) in left]

    def ending(self, number: int) -> Ending:
        """Simulate a whole fight, and return how it ended."""
        before = after = self.start
        dealt: DamageDealt = {}
        for outcome, _reasons in self.told(number, terse=True):
            before, after = after, outcome.encounter
            if outcome.rolls:
                tally_damage(before, outcome, dealt)
        # The last blow may pass the turn, and so open a round that is never fought.
        rounds = min(before.round - self.start.round + 1, MOST_ROUNDS)
        won = self.winners(after)
        return Ending(after, won[0] if won else None, rounds, tuple(won[1:]), dealt)
