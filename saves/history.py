"""An encounter with its log, and undo that restores instead of replaying."""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from core.commands import resolve
from core.encounter import Encounter, Lore
from core.facts import Event
from core.integrity import flaw
from core.journal import Entry, entry_of
from core.play import Command, Outcome, Refusal, event, reason
from saves import patches
from saves.patches import Patch

UNDO_STEPS = 500


class Undo(Command, frozen=True, kw_only=True, tag="undo"):
    """Take back the last step, or several."""

    steps: Annotated[int, Meta(ge=1, le=UNDO_STEPS)] = 1


class Redo(Command, frozen=True, kw_only=True, tag="redo"):
    """Bring back the last step undone."""


class Undone(Struct, frozen=True):
    patch: Patch
    entry: Raw


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def _changed_part(state: Encounter, other: Encounter) -> dict[str, Any]:
    """As plain JSON, without the combatants that both share: most of a large fight."""
    changed = {id: c for id, c in state.combatants.items() if other.combatants.get(id) is not c}
    plain: dict[str, Any] = msgspec.to_builtins(replace(state, combatants=changed))
    return plain


def read_entry(line: Raw | bytes) -> Entry:
    """A line damaged by hand must not keep the rest from being read."""
    try:
        return msgspec.json.decode(line, type=Entry)
    except msgspec.DecodeError:
        return Entry(0, 0, (event("unreadable_line"),))


class Step(NamedTuple):
    """An accepted command. For undo and redo, `outcome.events` are those of the step moved."""

    history: "History"
    outcome: Outcome


class History(Struct, frozen=True):
    """Entries stay encoded until looked at. The last of `undo` takes back the last of `log`."""

    state: Encounter
    log: tuple[Raw, ...] = ()
    undo: tuple[Raw, ...] = ()
    redo: tuple[Raw, ...] = ()

    @property
    def undoable(self) -> int:
        return min(len(self.undo), len(self.log))

    def play(self, command: Command, library: Lore | None = None) -> Step | Refusal:
        if isinstance(command, Undo | Redo):
            return self._travel(command)
        outcome = resolve(self.state, command, library)
        return outcome if isinstance(outcome, Refusal) else Step(self.after(outcome), outcome)

    def after(self, outcome: Outcome) -> "History":
        new = outcome.encounter
        back = patches.diff(_changed_part(new, self.state), _changed_part(self.state, new))
        undo = (*self.undo, _raw(back))[-UNDO_STEPS:]
        return History(new, (*self.log, _raw(entry_of(outcome))), undo)

    def _travel(self, command: Undo | Redo) -> Step | Refusal:
        if isinstance(command, Undo) and command.steps > self.undoable:
            return Refusal(reason("nothing_to_undo"))
        if isinstance(command, Redo) and not self.redo:
            return Refusal(reason("nothing_to_redo"))
        plain = msgspec.to_builtins(self.state)
        log, undo, redo = list(self.log), list(self.undo), list(self.redo)
        try:
            if isinstance(command, Undo):
                for _ in range(command.steps):
                    entry = log.pop()
                    forward = patches.apply(msgspec.json.decode(undo.pop(), type=Patch), plain)
                    redo.append(_raw(Undone(forward, entry)))
            else:
                undone = msgspec.json.decode(redo.pop(), type=Undone)
                entry = undone.entry
                undo.append(_raw(patches.apply(undone.patch, plain)))
                log.append(entry)
            state = msgspec.convert(plain, Encounter)
        except (msgspec.DecodeError, LookupError, TypeError, ValueError):
            return Refusal(reason("history_misfit"))
        if flaw(state):
            return Refusal(reason("history_misfit"))
        events: tuple[Event, ...] = read_entry(entry).events
        return Step(History(state, tuple(log), tuple(undo), tuple(redo)), Outcome(state, events))
