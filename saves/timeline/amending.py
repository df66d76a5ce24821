"""Amending the past: one step is replaced, struck or put in, and the later ones played again."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw
from msgspec.structs import replace

from core.engine.replay import RecordedStep, Replay, Replayed
from core.engine.resolving import AnyCommand
from core.mechanics.fight.initiative import still_to_play
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.play.command import Command
from core.play.journal import AmendmentMark, Entry, ReplayRecord, make_entry
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import event, refusal_reason, warning
from saves.timeline.likeness import same_events, same_state
from saves.timeline.log_lines import encode_raw, key_order, read_entry, record_step, undo_patch
from saves.timeline.rewinding import HistoryLike, LoggedStep, Past, rewind

StepNumber = Annotated[int, Meta(ge=1)]


class Amend(Command, frozen=True, kw_only=True, tag="amend"):
    """Put `command` in the place of a step, or before it with `insert`; with none, strike the step.

    The later steps are played again, except those in `skip`.
    """

    step: StepNumber
    command: AnyCommand | None = None
    insert: bool = False
    skip: tuple[StepNumber, ...] = ()


class Failure(NamedTuple):
    """A step that can no longer be played, with its original events and the refusal's reason."""

    step: int
    said: tuple[Event, ...]
    reason: Event


class ChangedStep(NamedTuple):
    """A later step whose events an amendment changes, from `said` to `says`."""

    step: int
    said: tuple[Event, ...]
    says: tuple[Event, ...]


class Amendment(NamedTuple):
    """The result of amending a step and replaying the later ones.

    `log` replaces all but the first `lines_kept` lines, and `undo` all but the first `patches_kept`
    patches. `unamended` is the state that a replay without the amendment gives, if that differs
    from the current state.
    """

    step: int
    outcome: Outcome
    failures: list[Failure]
    changed: list[ChangedStep]
    unamended: Encounter | None
    lines_kept: int
    log: list[Raw]
    patches_kept: int
    undo: list[Raw]


def replay_input_for(
    past: Past, today: Encounter, command: Command, *, insert: bool
) -> RecordedStep:
    """Return a new command with the dice and ids that it is to be played with.

    A replacement has the dice and ids of the step that it replaces. An insert has new ones.
    """
    if insert:
        return RecordedStep(command, today.seed, today.step)
    return past.steps[0].take._replace(command=command, turn=None)


def _updated_marks(
    old: Entry, events: tuple[Event, ...], *, replaced: bool
) -> tuple[AmendmentMark, ...]:
    """Return the amendment marks of a line whose step now gives `events`.

    However often a line changes, its mark keeps the events that it had first.
    """
    own = next((mark for mark in old.marks if not mark.kind.startswith("struck")), None)
    others = tuple(mark for mark in old.marks if mark is not own)
    if own and own.kind == "inserted":
        return old.marks
    was = own.was if own else old.events
    if same_events(was, events):
        return others
    by_hand = replaced or (own and own.kind == "replaced")
    return (AmendmentMark("replaced" if by_hand else "replayed", was), *others)


class _OldStep(NamedTuple):
    """A step from before the amendment, with its whole log line decoded."""

    step: int
    entry: Entry
    played: ReplayRecord
    take: RecordedStep

    @classmethod
    def of(cls, logged: LoggedStep) -> "_OldStep":
        return cls(logged.step, read_entry(logged.line), logged.played, logged.take)


class _Timeline:
    """The new log lines, undo patches and warnings that build up as a fight is replayed."""

    def __init__(self, past: Past, today: Encounter, library: Lore) -> None:
        self.replay = Replay(past.state, library, past.later)
        self.today, self.serial = today, today.step
        self.lines: list[Raw] = []
        self.undo: list[Raw] = []
        self.reports: list[Event] = []
        self.struck: dict[
            int, list[AmendmentMark]
        ] = {}  # by how many of these lines come before them

    def add(self, done: Replayed, take: RecordedStep, old: _OldStep | None = None) -> None:
        """Append a replayed step. With no `old` line it is new, and gets a new serial number."""
        command: Command | Raw = done.command
        if old and done.command is old.take.command:
            command = old.played.command
        record = record_step(command, done.before, done.outcome)
        serial = old.played.serial if old else self.serial
        self.serial += old is None
        rolled = bool(done.outcome.rolls)
        record = replace(
            record,
            serial=serial,
            order=key_order(done.command),
            seed=take.seed if rolled else None,
            dice=None if take.dice == serial else take.dice,
        )
        marks: tuple[AmendmentMark, ...] = (AmendmentMark("inserted"),)
        if old:
            marks = _updated_marks(old.entry, done.outcome.events, replaced=take is not old.take)
        self.lines.append(encode_raw(make_entry(done.before, done.outcome, record, marks)))
        self.undo.append(encode_raw(undo_patch(done.before, done.outcome.encounter)))
        self.reports += done.reports

    def strike(self, old: Entry) -> None:
        """Record that a line is dropped here, so that a neighboring line can be marked."""
        earlier = [mark.was for mark in old.marks if mark.kind == "struck_before"]
        later = [mark.was for mark in old.marks if mark.kind == "struck_after"]
        marks = [AmendmentMark("struck_after", was) for was in (*earlier, old.events, *later)]
        self.struck.setdefault(len(self.lines), []).extend(marks)

    def keep_the_turn_passing(self, old: _OldStep) -> None:
        """Add a step that passes the turn, if the old step passed it and the replay has not."""
        if done := self.replay.pass_turn_in_place_of(old.take):
            self.add(done, RecordedStep(done.command, self.today.seed, self.serial))

    def check_dice(self, done: Replayed, old: _OldStep) -> None:
        """Warn of each roll that the replay made for a player and the old step did not have."""
        known = {roll.key for roll in old.entry.rolls if roll.size or roll.source == "typed"}
        for roll in done.outcome.rolls:
            c = done.before.combatants.get(roll.who.id)
            if c and c.sheet.player and roll.faces and roll.key not in known:
                self.reports.append(warning("rolled_for_player", who=c, step=old.step))


def _owed_turn_warnings(today: Encounter, amended: Encounter) -> Iterator[Event]:
    """Yield a warning for each combatant to whom the amendment gives back a turn this round."""
    if amended.round and (today.round, today.turn) == (amended.round, amended.turn):
        due = {*amended.interrupted, *(c.id for c in still_to_play(today))}
        owed = (c for c in still_to_play(amended) if c.id in today.combatants and c.id not in due)
        yield from (warning("turn_owed", who=c) for c in owed)


def _check_amend(command: Amend, last: int) -> Refusal | None:
    """Return a refusal if there is nothing to insert, or a skipped step is not a later one."""
    if command.insert and command.command is None:
        return Refusal(refusal_reason("nothing_to_insert"))
    first = command.step if command.insert else command.step + 1
    stray = next((step for step in command.skip if not first <= step <= last), None)
    return None if stray is None else Refusal(refusal_reason("skip_not_later", step=stray))


def _with_marks(
    line: Raw, before: Iterable[AmendmentMark] = (), after: Iterable[AmendmentMark] = ()
) -> Raw:
    """Return a log line with more marks before and after its own."""
    entry = read_entry(line)
    return encode_raw(replace(entry, marks=(*before, *entry.marks, *after)))


def _new_log_tail(record: HistoryLike, step: int, timeline: _Timeline) -> tuple[int, list[Raw]]:
    """Return how many old lines are kept, and the lines that follow them.

    A struck line leaves its mark on a neighbor.
    """
    kept, lines, first = step - 1, list(timeline.lines), timeline.struck.get(0)
    for count, marks in timeline.struck.items():
        if count:
            lines[count - 1] = _with_marks(lines[count - 1], after=marks)
    # A line of format 1, or a damaged one, is left byte for byte.
    if first and kept and read_entry(record.log[kept - 1]).played:
        return kept - 1, [_with_marks(record.log[kept - 1], after=first), *lines]
    if first and lines:
        lines[0] = _with_marks(
            lines[0], before=(AmendmentMark("struck_before", mark.was) for mark in first)
        )
    return kept, lines


class Amending:
    """An amendment under way, which replays one step at a time so that progress can be shown.

    Each step is played twice: unamended, to know the state that it was made for, and as amended.
    """

    def __init__(self, record: HistoryLike, command: Amend, past: Past, lore: Lore) -> None:
        self.played, self.steps = 0, len(past.steps)
        self._record, self._command, self._past = record, command, past
        self._unamended = Replay(past.state, lore, past.later)
        self._timeline = _Timeline(past, record.state, lore)
        self._outcome = Outcome(record.state)  # the new step's, if there is one
        self._failures: list[Failure] = []
        self._changed: list[ChangedStep] = []

    @classmethod
    def start(
        cls,
        record: HistoryLike,
        command: Amend,
        library: Lore | None = None,
        *,
        dice: int | None = None,
    ) -> "Amending | Refusal":
        """Rewind to the step and make the change, or return a refusal. Nothing is replayed yet.

        `dice` is the count at which an inserted step was rolled, if the GM has seen its dice.
        """
        past = rewind(record, command.step)
        if isinstance(past, Refusal):
            return past
        if refusal := _check_amend(command, len(record.log)):
            return refusal
        amending = cls(record, command, past, (library or Lore()) | record.state.lore)
        return amending._make_the_change(dice) or amending

    def _make_the_change(self, dice: int | None) -> Refusal | None:
        """Replace, insert or strike the step. Return a refusal if the new command is refused."""
        command, timeline, first = self._command, self._timeline, _OldStep.of(self._past.steps[0])
        if command.command:
            take = replay_input_for(
                self._past, self._record.state, command.command, insert=command.insert
            )
            take = take if dice is None else take._replace(dice=dice)
            made = timeline.replay.play_new(take)
            if isinstance(made, Refusal):
                return made
            timeline.add(made, take, None if command.insert else first)
            self._outcome = made.outcome
        else:
            timeline.strike(first.entry)
        if not command.insert:
            timeline.keep_the_turn_passing(first)
            self._unamended.again(first.take)
            self.played = 1
        return None

    @property
    def finished(self) -> bool:
        return self.played == self.steps

    def play_next(self) -> None:
        """Replay the next step, striking it if it is skipped or refused."""
        old = _OldStep.of(self._past.steps[self.played])
        timeline, then = self._timeline, self._unamended.state
        self._unamended.again(old.take)
        done = None if old.step in self._command.skip else timeline.replay.again(old.take, then)
        if isinstance(done, Replayed):
            timeline.add(done, old.take, old)
            timeline.check_dice(done, old)
            if not same_events(done.outcome.events, old.entry.events):
                self._changed.append(ChangedStep(old.step, old.entry.events, done.outcome.events))
        else:
            timeline.strike(old.entry)
        if isinstance(done, Refusal):
            self._failures.append(Failure(old.step, old.entry.events, done.reason))
        timeline.keep_the_turn_passing(old)
        self.played += 1

    def finish(self) -> Amendment:
        """Replay the steps that are left, and return the result."""
        while not self.finished:
            self.play_next()
        today, step = self._record.state, self._command.step
        timeline, outcome = self._timeline, self._outcome
        state, unamended = timeline.replay.state, self._unamended.state
        # A copy gets its name outside the log, so keep the name unless the amendment changes it.
        name = today.name if state.name == unamended.name else state.name
        # Likewise the players' side, which a step of format 2 may not have set as it would now.
        players = today.players if state.players == unamended.players else state.players
        state = replace(state, step=timeline.serial, name=name, players=players)
        unamended = replace(unamended, step=today.step, name=today.name)
        drifted = not same_state(unamended, today)
        warnings = [*outcome.warnings, *timeline.reports, *_owed_turn_warnings(today, state)]
        if drifted:
            warnings.insert(0, warning("replay_differs"))
        events = event("amended", step=step), *outcome.events
        return Amendment(
            step,
            Outcome(state, events, tuple(warnings), outcome.rolls, step=step),
            self._failures,
            self._changed,
            unamended if drifted else None,
            *_new_log_tail(self._record, step, timeline),
            self._past.patches_kept,
            timeline.undo,
        )


def amend(record: HistoryLike, command: Amend, library: Lore | None = None) -> Amendment | Refusal:
    """Amend a step and replay all later ones, leaving out those that can no longer be played."""
    amending = Amending.start(record, command, library)
    return amending if isinstance(amending, Refusal) else amending.finish()
