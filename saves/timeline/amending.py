"""Amending the past: one step is replaced, struck or put in, and the later ones played again."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw
from msgspec.structs import replace

from core.engine.replay import Replay, Replayed, Take
from core.engine.resolving import AnyCommand
from core.mechanics.fight.initiative import still_to_play
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.play.command import Command
from core.play.journal import Entry, Mark, Played, entry_of
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import event, reason, warning
from saves.timeline.likeness import same_events, same_state
from saves.timeline.log_lines import encoded, key_order, played, read_entry, undo_patch
from saves.timeline.rewinding import Logged, Past, Record, rewind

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
    """A step that can no longer be played, with what it said and why not."""

    step: int
    said: tuple[Event, ...]
    reason: Event


class Changed(NamedTuple):
    """A later step whose result the amendment changes."""

    step: int
    said: tuple[Event, ...]
    says: tuple[Event, ...]


class Amendment(NamedTuple):
    """`log` and `undo` take the place of all but the first lines and patches, which are kept.

    `unamended` is what the steps give as they stand, if that is not today's state.
    """

    step: int
    outcome: Outcome
    failures: list[Failure]
    changed: list[Changed]
    unamended: Encounter | None
    lines_kept: int
    log: list[Raw]
    patches_kept: int
    undo: list[Raw]


def take_for(past: Past, today: Encounter, command: Command, *, insert: bool) -> Take:
    """A replacement has the dice and ids of the step that it replaces. An insert has new ones."""
    if insert:
        return Take(command, today.seed, today.step)
    return past.steps[0].take._replace(command=command, turn=None)


def _marks(old: Entry, events: tuple[Event, ...], *, replaced: bool) -> tuple[Mark, ...]:
    """However often a line changes, its mark keeps what it said first."""
    own = next((mark for mark in old.marks if not mark.kind.startswith("struck")), None)
    others = tuple(mark for mark in old.marks if mark is not own)
    if own and own.kind == "inserted":
        return old.marks
    was = own.was if own else old.events
    if same_events(was, events):
        return others
    by_hand = replaced or (own and own.kind == "replaced")
    return (Mark("replaced" if by_hand else "replayed", was), *others)


class _Old(NamedTuple):
    """A `Logged` step with its whole line read."""

    step: int
    entry: Entry
    played: Played
    take: Take

    @classmethod
    def of(cls, logged: Logged) -> "_Old":
        return cls(logged.step, read_entry(logged.line), logged.played, logged.take)


class _Timeline:
    """The lines and patches of the fight as it is played again."""

    def __init__(self, past: Past, today: Encounter, library: Lore) -> None:
        self.replay = Replay(past.state, library, past.later)
        self.today, self.serial = today, today.step
        self.lines: list[Raw] = []
        self.undo: list[Raw] = []
        self.reports: list[Event] = []
        self.struck: dict[int, list[Mark]] = {}  # by how many of these lines come before them

    def add(self, done: Replayed, take: Take, old: _Old | None = None) -> None:
        """A step with no `old` line is new, and gets a serial of its own."""
        command: Command | Raw = done.command
        if old and done.command is old.take.command:
            command = old.played.command
        record = played(command, done.before, done.outcome)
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
        marks: tuple[Mark, ...] = (Mark("inserted"),)
        if old:
            marks = _marks(old.entry, done.outcome.events, replaced=take is not old.take)
        self.lines.append(encoded(entry_of(done.before, done.outcome, record, marks)))
        self.undo.append(encoded(undo_patch(done.before, done.outcome.encounter)))
        self.reports += done.reports

    def strike(self, old: Entry) -> None:
        earlier = [mark.was for mark in old.marks if mark.kind == "struck_before"]
        later = [mark.was for mark in old.marks if mark.kind == "struck_after"]
        marks = [Mark("struck_after", was) for was in (*earlier, old.events, *later)]
        self.struck.setdefault(len(self.lines), []).extend(marks)

    def keep_the_turn_passing(self, old: _Old) -> None:
        if done := self.replay.pass_left_by(old.take):
            self.add(done, Take(done.command, self.today.seed, self.serial))

    def check_dice(self, done: Replayed, old: _Old) -> None:
        """A player may now have a roll to make that they did not have then."""
        known = {roll.key for roll in old.entry.rolls if roll.size or roll.source == "typed"}
        for roll in done.outcome.rolls:
            c = done.before.combatants.get(roll.who.id)
            if c and c.sheet.player and roll.faces and roll.key not in known:
                self.reports.append(warning("rolled_for_player", who=c, step=old.step))


def _owed_turns(today: Encounter, amended: Encounter) -> Iterator[Event]:
    if amended.round and (today.round, today.turn) == (amended.round, amended.turn):
        due = {*amended.interrupted, *(c.id for c in still_to_play(today))}
        owed = (c for c in still_to_play(amended) if c.id in today.combatants and c.id not in due)
        yield from (warning("turn_owed", who=c) for c in owed)


def _check(command: Amend, last: int) -> Refusal | None:
    if command.insert and command.command is None:
        return Refusal(reason("nothing_to_insert"))
    first = command.step if command.insert else command.step + 1
    stray = next((step for step in command.skip if not first <= step <= last), None)
    return None if stray is None else Refusal(reason("skip_not_later", step=stray))


def _marked(line: Raw, before: Iterable[Mark] = (), after: Iterable[Mark] = ()) -> Raw:
    entry = read_entry(line)
    return encoded(replace(entry, marks=(*before, *entry.marks, *after)))


def _lines(record: Record, step: int, timeline: _Timeline) -> tuple[int, list[Raw]]:
    """How many lines are kept, and the rest. A struck line leaves its mark on a neighbor."""
    kept, lines, first = step - 1, list(timeline.lines), timeline.struck.get(0)
    for count, marks in timeline.struck.items():
        if count:
            lines[count - 1] = _marked(lines[count - 1], after=marks)
    # A line of format 1, or a damaged one, is left byte for byte.
    if first and kept and read_entry(record.log[kept - 1]).played:
        return kept - 1, [_marked(record.log[kept - 1], after=first), *lines]
    if first and lines:
        lines[0] = _marked(lines[0], before=(Mark("struck_before", mark.was) for mark in first))
    return kept, lines


class Amending:
    """An amendment under way. The steps are played again one at a time, so that a screen can wait.

    Each is played twice: as it stands, to know the state that it was made for, and as amended.
    """

    def __init__(self, record: Record, command: Amend, past: Past, lore: Lore) -> None:
        self.played, self.steps = 0, len(past.steps)
        self._record, self._command, self._past = record, command, past
        self._standing = Replay(past.state, lore, past.later)
        self._timeline = _Timeline(past, record.state, lore)
        self._outcome = Outcome(record.state)  # the new step's, if there is one
        self._failures: list[Failure] = []
        self._changed: list[Changed] = []

    @classmethod
    def start(
        cls, record: Record, command: Amend, library: Lore | None = None, *, dice: int | None = None
    ) -> "Amending | Refusal":
        """Go back and make the change. Whatever refuses it does so here, before any replay.

        `dice` is the count at which an inserted step was rolled, if the GM has seen its dice.
        """
        past = rewind(record, command.step)
        if isinstance(past, Refusal):
            return past
        if refusal := _check(command, len(record.log)):
            return refusal
        amending = cls(record, command, past, (library or Lore()) | record.state.lore)
        return amending._make_the_change(dice) or amending

    def _make_the_change(self, dice: int | None) -> Refusal | None:
        command, timeline, first = self._command, self._timeline, _Old.of(self._past.steps[0])
        if command.command:
            take = take_for(self._past, self._record.state, command.command, insert=command.insert)
            take = take if dice is None else take._replace(dice=dice)
            made = timeline.replay.anew(take)
            if isinstance(made, Refusal):
                return made
            timeline.add(made, take, None if command.insert else first)
            self._outcome = made.outcome
        else:
            timeline.strike(first.entry)
        if not command.insert:
            timeline.keep_the_turn_passing(first)
            self._standing.again(first.take)
            self.played = 1
        return None

    @property
    def finished(self) -> bool:
        return self.played == self.steps

    def play_next(self) -> None:
        old = _Old.of(self._past.steps[self.played])
        timeline, then = self._timeline, self._standing.state
        self._standing.again(old.take)
        done = None if old.step in self._command.skip else timeline.replay.again(old.take, then)
        if isinstance(done, Replayed):
            timeline.add(done, old.take, old)
            timeline.check_dice(done, old)
            if not same_events(done.outcome.events, old.entry.events):
                self._changed.append(Changed(old.step, old.entry.events, done.outcome.events))
        else:
            timeline.strike(old.entry)
        if isinstance(done, Refusal):
            self._failures.append(Failure(old.step, old.entry.events, done.reason))
        timeline.keep_the_turn_passing(old)
        self.played += 1

    def finish(self) -> Amendment:
        """Play the steps that are left, and give the result."""
        while not self.finished:
            self.play_next()
        today, step = self._record.state, self._command.step
        timeline, outcome = self._timeline, self._outcome
        state, unamended = timeline.replay.state, self._standing.state
        # A copy is named outside the log, so its name stands unless the amendment is about it.
        name = today.name if state.name == unamended.name else state.name
        # Likewise the players' side, which a step of format 2 may not have set as it would now.
        players = today.players if state.players == unamended.players else state.players
        state = replace(state, step=timeline.serial, name=name, players=players)
        unamended = replace(unamended, step=today.step, name=today.name)
        drifted = not same_state(unamended, today)
        warnings = [*outcome.warnings, *timeline.reports, *_owed_turns(today, state)]
        if drifted:
            warnings.insert(0, warning("replay_differs"))
        events = event("amended", step=step), *outcome.events
        return Amendment(
            step,
            Outcome(state, events, tuple(warnings), outcome.rolls, step=step),
            self._failures,
            self._changed,
            unamended if drifted else None,
            *_lines(self._record, step, timeline),
            self._past.patches_kept,
            timeline.undo,
        )


def amend(record: Record, command: Amend, library: Lore | None = None) -> Amendment | Refusal:
    """The fight as amended, without the steps that can no longer be played."""
    amending = Amending.start(record, command, library)
    return amending if isinstance(amending, Refusal) else amending.finish()
