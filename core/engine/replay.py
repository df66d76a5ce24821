"""Playing steps again on a past that has changed, each as close as it can be to the first time."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.commands.fight.settings import Settings
from core.commands.fight.turns import Delay, GiveTurn, Next, Start, StepIn
from core.commands.people.corrections import Edit
from core.engine.resolving import resolve
from core.mechanics.fight.initiative import turn_taker
from core.mechanics.people.joining import taken_ids
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.model.links import casting_renamed, renamed
from core.play.command import Command
from core.play.given import Again, Given
from core.play.outcomes import Outcome, Refusal
from core.play.play import fresh_id
from core.play.reporting import reason, warning
from core.play.splits import shrunk_to_fit, spend_for

S = TypeVar("S", bound=Struct)
_ONLY_PASS_THE_TURN = Next | Start | GiveTurn | StepIn


class Take(NamedTuple):
    """A step as it was played: its dice, what it gave out, and the round and turn it led to."""

    command: Command
    seed: int
    dice: int
    given: Given = Given()
    round: int = 0
    turn: str | None = None  # None if the turn did not pass


class Replayed(NamedTuple):
    """`command` is the one that was played, whose splits may have shrunk."""

    command: Command
    before: Encounter
    outcome: Outcome
    reports: tuple[Event, ...] = ()


def passed_to(before: Encounter, after: Encounter) -> str | None:
    return after.turn if (before.round, before.turn) != (after.round, after.turn) else None


def rebased(edited: S, original: S, base: S) -> S:
    """`base` with just the fields in which `edited` differs from `original`."""
    changes: dict[str, Any] = {}
    for name, new in asdict(edited).items():
        old = getattr(original, name)
        if isinstance(new, dict) and new != old:
            kept = {id: n for id, n in getattr(base, name).items() if id in new or id not in old}
            changes[name] = kept | {id: n for id, n in new.items() if old.get(id) != n}
        elif new != old:
            changes[name] = new
    return replace(base, **changes)


def _as_a_change(command: Command, then: Encounter, now: Encounter) -> Command:
    """An edit holds a whole sheet, which would bring back what was corrected before it."""
    if isinstance(command, Edit) and command.sheet:
        old, new = (state.combatants.get(command.target) for state in (then, now))
        if old and new and old.sheet != new.sheet:
            return replace(command, sheet=rebased(command.sheet, old.sheet, new.sheet))
    if isinstance(command, Settings) and command.house and then.house != now.house:
        return replace(command, house=rebased(command.house, then.house, now.house))
    return command


def _shrunk(original: Command, played: Command, outcome: Outcome) -> tuple[Event, ...]:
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
    """`state` moves on with each step played. `later` binds what any of them may give out."""

    def __init__(self, state: Encounter, library: Lore, later: Again) -> None:
        self.state, self._library, self._later = state, library, later
        self._settled = False  # until `state` has come out of `resolve`

    def _with_ids_free(self, take: Take) -> tuple[Encounter, dict[str, str]]:
        """The steps that follow mean this step's spell or spirit by its id.

        So an earlier one that used to be gone by now, and no longer is, takes another.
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
                state = (casting_renamed if is_spell else renamed)(state, id, new)
                moves[f"moved:{role}"] = new
        return state, moves

    def _resolve(
        self, take: Take, command: Command, *, follow: bool = False, new: bool = False
    ) -> Outcome | Refusal:
        state, moves = self._with_ids_free(take)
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

    def _is_at(self, state: Encounter, take: Take) -> bool:
        return (state.round, state.turn) == (take.round, take.turn)

    def _needs_no_pass(self, take: Take) -> bool:
        """The turn is there already, or it went to someone who is now down."""
        opens_round = take.round > self.state.round
        can_pass = opens_round or turn_taker(self.state, take.turn)
        return self._is_at(self.state, take) or not can_pass

    def anew(self, take: Take) -> Replayed | Refusal:
        """Play a step that the GM has just made. Nothing is adjusted for it."""
        return self._accept(take.command, self._resolve(take, take.command, new=True))

    def again(self, take: Take, then: Encounter | None = None) -> Replayed | Refusal | None:
        """Play a step again. `then` is the state that it was first played on.

        None is for a turn that is dropped.
        """
        wanted = _as_a_change(take.command, then, self.state) if then else take.command
        if isinstance(wanted, Delay) and then and then.turn != self.state.turn and then.turn:
            return Refusal(reason("not_their_turn", who=then.combatants[then.turn]))
        command, result = shrunk_to_fit(wanted, lambda one: self._resolve(take, one))
        as_before = isinstance(result, Outcome) and self._is_at(result.encounter, take)
        if take.turn and not as_before:
            if isinstance(command, _ONLY_PASS_THE_TURN) and self._needs_no_pass(take):
                return None
            if isinstance(result, Outcome) and self.state.round <= take.round:
                result = self._resolve(take, command, follow=True)
        if command is wanted or isinstance(result, Refusal):
            return self._accept(command, result)
        return self._accept(command, result, _shrunk(wanted, command, result))

    def pass_left_by(self, take: Take) -> Replayed | None:
        """A turn for a step that passed one on the way, and is now gone or no longer does."""
        if not take.turn or isinstance(take.command, _ONLY_PASS_THE_TURN):
            return None
        if self.state.round > take.round or self._needs_no_pass(take):
            return None
        result = self.again(take._replace(command=Next(), given=Given()))
        return result if isinstance(result, Replayed) else None

    def _accept(
        self, command: Command, result: Outcome | Refusal, reports: Sequence[Event] = ()
    ) -> Replayed | Refusal:
        if isinstance(result, Refusal):
            return result
        missed = (said for said in result.warnings if said.kind == "turn_missed")
        before, self.state, self._settled = self.state, result.encounter, True
        return Replayed(command, before, result, (*reports, *missed))
