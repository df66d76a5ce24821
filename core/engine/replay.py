"""Replaying steps after an earlier one has changed, each as close as possible to the original."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.commands.fight.settings import ChangeSettings
from core.commands.fight.turns import Delay, GiveTurn, Next, Start, StepIn
from core.commands.people.corrections import Edit
from core.engine.resolving import resolve
from core.mechanics.fight.initiative import turn_taker
from core.mechanics.people.joining import taken_ids
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.model.links import with_casting_renamed, with_id_renamed
from core.play.command import Command
from core.play.given import Assigned, ReplayConstraints
from core.play.outcomes import Outcome, Refusal
from core.play.play import fresh_id
from core.play.reporting import refusal_reason, warning
from core.play.splits import play_shrinking_splits, spend_for

S = TypeVar("S", bound=Struct)
_ONLY_PASS_THE_TURN = Next | Start | GiveTurn | StepIn


class RecordedStep(NamedTuple):
    """A step to replay: its command, its dice, what it assigned, and the turn that it led to."""

    command: Command
    seed: int
    dice: int
    given: Assigned = Assigned()
    round: int = 0
    turn: str | None = None  # None if the turn did not pass


class Replayed(NamedTuple):
    """A step that a replay accepted, with warnings in `reports` of what it had to adjust.

    `command` is the one that was played, whose splits may have shrunk.
    """

    command: Command
    before: Encounter
    outcome: Outcome
    reports: tuple[Event, ...] = ()


def turn_passed_to(before: Encounter, after: Encounter) -> str | None:
    """Return the id of the combatant that a step passed the turn to, or None if it did not pass."""
    return after.turn if (before.round, before.turn) != (after.round, after.turn) else None


def rebase_changes(edited: S, original: S, base: S) -> S:
    """Return `base` with the changes from `original` to `edited` applied to it.

    Dict fields are merged key by key.
    """
    changes: dict[str, Any] = {}
    for name, new in asdict(edited).items():
        old = getattr(original, name)
        if isinstance(new, dict) and new != old:
            kept = {id: n for id, n in getattr(base, name).items() if id in new or id not in old}
            changes[name] = kept | {id: n for id, n in new.items() if old.get(id) != n}
        elif new != old:
            changes[name] = new
    return replace(base, **changes)


def _rebase_command(command: Command, then: Encounter, now: Encounter) -> Command:
    """Return the command with only its own changes to a sheet or house rules, applied to `now`.

    An edit holds a whole sheet, which would undo any correction made before it.
    """
    if isinstance(command, Edit) and command.sheet:
        old, new = (state.combatants.get(command.target) for state in (then, now))
        if old and new and old.sheet != new.sheet:
            return replace(command, sheet=rebase_changes(command.sheet, old.sheet, new.sheet))
    if isinstance(command, ChangeSettings) and command.house and then.house != now.house:
        return replace(command, house=rebase_changes(command.house, then.house, now.house))
    return command


def _shrunk_split_warnings(
    original: Command, played: Command, outcome: Outcome
) -> tuple[Event, ...]:
    """Return a warning for each split of net hits that the replay had to shrink."""
    rollers = {roll.key: roll.who for roll in outcome.rolls}
    totals = (
        (b, spend_for(original, b).total, spend_for(played, b).total) for b in outcome.budgets
    )
    return tuple(
        warning("split_shrunk", who=rollers[budget.key], old=old, new=new)
        for budget, old, new in totals
        if old != new
    )


class Replay:
    """Replays steps one after another, without reusing the ids that `later` steps need.

    `state` is the encounter after the last step played.
    """

    def __init__(self, state: Encounter, library: Lore, later: ReplayConstraints) -> None:
        self.state, self._library, self._later = state, library, later
        self._settled = False  # until `state` has come out of `resolve`

    def _free_ids(self, take: RecordedStep) -> tuple[Encounter, dict[str, str]]:
        """Return the state with this step's ids freed, and the new ids of what held them.

        Later steps refer to this step's spell or spirit by its id. So an earlier one with that id,
        which used to be gone by now and no longer is, gets another.
        """
        state, moves = self.state, dict[str, str]()
        named = getattr(take.command, "id", None)  # a script's own id is refused if it is taken
        for role, id in take.given.ids.items():
            # Not those of a side that is brought in, which replaces who is here under its ids.
            if role not in ("casting", "spirit") and not role.startswith("combatant:"):
                continue
            is_spell = role == "casting"
            rituals = (ritual.id for ritual in state.rituals())
            taken = {*state.spells, *rituals} if is_spell else taken_ids(state)
            if id in taken and id != named:
                kept = take.given.ids.get(f"moved:{role}")
                new = kept or id
                if new in taken:
                    new = fresh_id(None, id, taken | self._later.reserved)
                state = (with_casting_renamed if is_spell else with_id_renamed)(state, id, new)
                moves[f"moved:{role}"] = new
        return state, moves

    def _resolve(
        self, take: RecordedStep, command: Command, *, follow: bool = False, new: bool = False
    ) -> Outcome | Refusal:
        """Resolve a command with a step's original dice and ids, without advancing `state`.

        With `follow`, the turn passes to where it first did. A `new` command is checked in full.
        """
        state, moves = self._free_ids(take)
        again = replace(self._later, given=take.given)
        if follow:
            again = replace(again, round=take.round, turn=take.turn)
        library = self._library | take.given.lore if take.given.lore else self._library
        state_then = replace(state, seed=take.seed, step=take.dice)
        trusted = self._settled and not new
        result = resolve(state_then, command, library, again, trusted=trusted)
        if isinstance(result, Refusal):
            return result
        if take.seed != state.seed:  # a copy of an encounter has a seed of its own
            result = replace(result, encounter=replace(result.encounter, seed=state.seed))
        if moves:
            result = replace(result, given=replace(result.given, ids=result.given.ids | moves))
        return result

    def _is_at_same_turn(self, state: Encounter, take: RecordedStep) -> bool:
        """Return whether `state` is at the round and turn that the step first led to."""
        return (state.round, state.turn) == (take.round, take.turn)

    def _needs_no_pass(self, take: RecordedStep) -> bool:
        """Return whether the turn is already where the step passed it, or cannot go there."""
        opens_round = take.round > self.state.round
        can_pass = opens_round or turn_taker(self.state, take.turn)
        return self._is_at_same_turn(self.state, take) or not can_pass

    def play_new(self, take: RecordedStep) -> Replayed | Refusal:
        """Play a step that the GM has just made, without adjusting it."""
        return self._accept(take.command, self._resolve(take, take.command, new=True))

    def again(self, take: RecordedStep, then: Encounter | None = None) -> Replayed | Refusal | None:
        """Replay a step, adjusting its splits and where it passes the turn if needed.

        `then` is the state that it was first played on. Return None if the step only passed the
        turn and is no longer needed.
        """
        wanted = _rebase_command(take.command, then, self.state) if then else take.command
        if isinstance(wanted, Delay) and then and then.turn != self.state.turn and then.turn:
            return Refusal(refusal_reason("not_their_turn", who=then.combatants[then.turn]))
        command, result = play_shrinking_splits(wanted, lambda one: self._resolve(take, one))
        as_before = isinstance(result, Outcome) and self._is_at_same_turn(result.encounter, take)
        if take.turn and not as_before:
            if isinstance(command, _ONLY_PASS_THE_TURN) and self._needs_no_pass(take):
                return None
            if isinstance(result, Outcome) and self.state.round <= take.round:
                result = self._resolve(take, command, follow=True)
        if command is wanted or isinstance(result, Refusal):
            return self._accept(command, result)
        return self._accept(command, result, _shrunk_split_warnings(wanted, command, result))

    def pass_turn_in_place_of(self, take: RecordedStep) -> Replayed | None:
        """Pass the turn in place of a step that also passed it, but is gone or no longer does.

        Return None if that is not needed or not possible.
        """
        if not take.turn or isinstance(take.command, _ONLY_PASS_THE_TURN):
            return None
        if self.state.round > take.round or self._needs_no_pass(take):
            return None
        result = self.again(take._replace(command=Next(), given=Assigned()))
        return result if isinstance(result, Replayed) else None

    def _accept(
        self, command: Command, result: Outcome | Refusal, reports: Sequence[Event] = ()
    ) -> Replayed | Refusal:
        """Advance `state` to an outcome and return it as `Replayed`, or return the refusal."""
        if isinstance(result, Refusal):
            return result
        missed = (event for event in result.warnings if event.kind == "turn_missed")
        before, self.state, self._settled = self.state, result.encounter, True
        return Replayed(command, before, result, (*reports, *missed))
