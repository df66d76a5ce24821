"""An encounter with its log, and undo and redo, which apply patches instead of replaying."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from core.engine.resolving import resolve
from core.mechanics.integrity import find_integrity_error
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.play.command import Command
from core.play.journal import make_entry
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import event, refusal_reason
from saves.timeline import patches
from saves.timeline.amending import Amend, Amendment, amend
from saves.timeline.log_lines import encode_raw, read_entry, record_step, serial_of_line, undo_patch
from saves.timeline.patches import Patch
from saves.timeline.rewrites import Rewrite, apply_rewrite, is_rewrite, tail_change

UNDO_STEPS = 500


class Undo(Command, frozen=True, kw_only=True, tag="undo"):
    """Take back the last step, or several."""

    steps: Annotated[int, Meta(ge=1, le=UNDO_STEPS)] = 1


class Redo(Command, frozen=True, kw_only=True, tag="redo"):
    """Bring back the last step undone."""


class Undone(Struct, frozen=True, omit_defaults=True):
    """An item of the redo stack: the patch that redoes a step, and its log line.

    For an `amendment`, `entry` is its `Rewrite` instead.
    """

    patch: Patch
    entry: Raw
    amendment: bool = False


class Step(NamedTuple):
    """The result of an accepted command: the new history, and the outcome.

    For undo and redo, `outcome.events` are those of the step undone or redone.
    """

    history: "History"
    outcome: Outcome


class UndoPlan(NamedTuple):
    """An undo of several steps, its result, and the steps whose amendments it also undoes."""

    command: Undo
    step: Step | Refusal
    amendments: list[int]


class History(Struct, frozen=True):
    """An encounter's state with its log and its undo and redo stacks, all kept encoded.

    The last item of `undo` takes back the last line of `log`, or else an amendment, which has no
    line.
    """

    state: Encounter
    log: tuple[Raw, ...] = ()
    undo: tuple[Raw, ...] = ()
    redo: tuple[Raw, ...] = ()

    @property
    def undoable(self) -> int:
        """The number of steps and amendments that can be undone."""
        if len(self.undo) <= len(self.log):
            return len(self.undo)
        return min(len(self.undo), len(self.log) + sum(map(is_rewrite, self.undo)))

    def play(self, command: Command, library: Lore | None = None) -> Step | Refusal:
        """Return the step that any command leads to, undo, redo and amend included."""
        if isinstance(command, Undo):
            return self._undo_or_redo(back=command.steps)
        if isinstance(command, Redo):
            return self._undo_or_redo(forth=1)
        if isinstance(command, Amend):
            return self._amend(command, library)
        outcome = resolve(self.state, command, library)
        if isinstance(outcome, Refusal):
            return outcome
        return Step(self.after(outcome, command), replace(outcome, step=len(self.log) + 1))

    def after(self, outcome: Outcome, command: Command | None = None) -> "History":
        """Return this history with one more step, and nothing to redo.

        Without its `command`, the step can be undone but not amended.
        """
        record = record_step(command, self.state, outcome) if command else None
        entry = make_entry(self.state, outcome, record)
        undo = (*self.undo, encode_raw(undo_patch(self.state, outcome.encounter)))[-UNDO_STEPS:]
        return History(outcome.encounter, (*self.log, encode_raw(entry)), undo)

    def _amend(self, command: Amend, library: Lore | None) -> Step | Refusal:
        """Return the step of an amendment, or a refusal if any later step fails to replay."""
        made = amend(self, command, library)
        if isinstance(made, Refusal):
            return made
        if steps := tuple(failure.step for failure in made.failures):
            listed = ", ".join(map(str, steps))
            return Refusal(
                refusal_reason("replay_fails", steps=listed, count=len(steps)), steps=steps
            )
        return self.amended(made)

    def amended(self, made: Amendment) -> Step:
        """Apply an amendment as one undoable step, without the steps that failed to replay."""
        log, undo = self.log[: made.lines_kept], self.undo[: made.patches_kept]
        rewrite = Rewrite(
            made.step,
            undo_patch(self.state, made.outcome.encounter),
            tail_change(self.log[len(log) :], made.log),
            tail_change(self.undo[len(undo) :], made.undo),
        )
        undo = (*undo, *made.undo, encode_raw(rewrite))[-UNDO_STEPS:]
        return Step(History(made.outcome.encounter, (*log, *made.log), undo), made.outcome)

    def way_back(self, index: int) -> "UndoPlan | None":
        """Return the undo that takes back log line `index` and all since, or None if too old."""
        wanted, cursor, count, amendments = serial_of_line(self.log[index]), _Cursor(self), 0, []
        try:
            while len(cursor.log) > index:
                amendment = cursor.undo and is_rewrite(cursor.undo[-1])
                if count == UNDO_STEPS or not cursor.undo_one():
                    return None
                count += 1
                if amendment:
                    amendments.append(cursor.step)
                if amendment and wanted is not None:  # the amendment may have moved the line
                    lines = range(max(0, len(cursor.log) - UNDO_STEPS), len(cursor.log))
                    places = (at for at in lines if serial_of_line(cursor.log[at]) == wanted)
                    index = next(places, len(cursor.log))
        except patches.PATCH_ERRORS:
            return None
        return UndoPlan(Undo(steps=count), cursor.end(), amendments)

    def redone(self) -> "History":
        """Return a copy with all possible steps redone."""
        # Redo all at once, as each call converts the whole state. If that fails, try fewer.
        history, count = self, len(self.redo)
        while count:
            step = history._undo_or_redo(forth=count)
            if isinstance(step, Step):
                history = step.history
                count = min(count, len(history.redo))
            else:
                count //= 2
        return history

    def _undo_or_redo(self, *, back: int = 0, forth: int = 0) -> Step | Refusal:
        """Undo `back` steps or redo `forth` steps, and return the result."""
        if forth > len(self.redo):
            return Refusal(refusal_reason("nothing_to_redo"))
        cursor = _Cursor(self)
        try:
            for _ in range(forth):
                cursor.redo_one()
            for _ in range(back):
                if not cursor.undo_one():
                    return Refusal(refusal_reason("nothing_to_undo"))
        except patches.PATCH_ERRORS:
            return Refusal(refusal_reason("history_misfit"))
        return cursor.end()


class _Cursor:
    """A mutable copy of a history that is being undone or redone, with its state as plain JSON."""

    def __init__(self, history: History) -> None:
        self.plain = msgspec.to_builtins(history.state)
        self.log, self.undo, self.redo = list(history.log), list(history.undo), list(history.redo)
        self.step = 0
        self._entry: Raw | None = None  # the line moved last, unless that was an amendment

    def end(self) -> Step | Refusal:
        """Return the history reached, or a refusal if its state is invalid."""
        try:
            state = msgspec.convert(self.plain, Encounter)
        except patches.PATCH_ERRORS:
            return Refusal(refusal_reason("history_misfit"))
        if find_integrity_error(state):
            return Refusal(refusal_reason("history_misfit"))
        history = History(state, tuple(self.log), tuple(self.undo), tuple(self.redo))
        return Step(history, Outcome(state, self._events(), step=self.step))

    def _events(self) -> tuple[Event, ...]:
        """Return the events of the step that was last undone or redone."""
        if self._entry is None:
            return (event("amended", step=self.step),)
        return read_entry(self._entry).events

    def _apply_rewrite(self, item: Raw) -> Raw:
        """Undo or redo an amendment, and return the encoded rewrite that reverses that."""
        inverse = apply_rewrite(item, self.plain, self.log, self.undo)
        self.step, self._entry = inverse.step, None
        return encode_raw(inverse)

    def undo_one(self) -> bool:
        """Undo one step or amendment, and return whether there was one."""
        if self.undo and is_rewrite(self.undo[-1]):
            self.redo.append(
                encode_raw(Undone([], self._apply_rewrite(self.undo.pop()), amendment=True))
            )
        elif self.undo and self.log:
            self.step, self._entry = len(self.log), self.log.pop()
            forward = patches.apply(msgspec.json.decode(self.undo.pop(), type=Patch), self.plain)
            self.redo.append(encode_raw(Undone(forward, self._entry)))
        else:
            return False
        return True

    def redo_one(self) -> None:
        """Redo the last step or amendment undone. The redo stack must not be empty."""
        undone = msgspec.json.decode(self.redo.pop(), type=Undone)
        if undone.amendment:
            inverse = self._apply_rewrite(undone.entry)
            self.undo.append(inverse)
        else:
            self.undo.append(encode_raw(patches.apply(undone.patch, self.plain)))
            self.log.append(undone.entry)
            self.step, self._entry = len(self.log), undone.entry
