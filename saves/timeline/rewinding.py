"""Going back to just before a step, to amend it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import msgspec
from msgspec import Raw

from core.engine.replay import RecordedStep
from core.mechanics.integrity import find_integrity_error
from core.model.encounter import Encounter
from core.play.given import ReplayConstraints
from core.play.journal import ReplayRecord
from core.play.outcomes import Refusal
from core.play.reporting import refusal_reason
from saves.timeline import patches
from saves.timeline.log_lines import command_of, read_replay_fields
from saves.timeline.patches import Patch
from saves.timeline.rewrites import is_rewrite


class HistoryLike(Protocol):
    """The part of a `History` that amending reads."""

    @property
    def state(self) -> Encounter: ...
    @property
    def log(self) -> Sequence[Raw]: ...
    @property
    def undo(self) -> Sequence[Raw]: ...


class LoggedStep(NamedTuple):
    """One step of the log: its number, its line, and what is needed to replay it."""

    step: int
    line: Raw
    played: ReplayRecord
    take: RecordedStep


class Past(NamedTuple):
    """The state just before a step, with that step and all later ones.

    `patches_kept` is how many items of the undo stack come before it. `later` holds the ids and
    numbers that a replay must not give out again.
    """

    state: Encounter
    steps: list[LoggedStep]
    patches_kept: int
    later: ReplayConstraints


def _patch_indexes(record: HistoryLike) -> list[int]:
    """List the indexes in the undo stack of the log lines' patches, skipping amendments."""
    places = [at for at, item in enumerate(record.undo) if not is_rewrite(item)]
    return places[max(0, len(places) - len(record.log)) :]


def oldest_amendable(record: HistoryLike) -> int:
    """Return the number of the first step that can be amended; past the log's end if none can."""
    step = len(record.log) + 1
    for _ in _patch_indexes(record):
        if command_of(read_replay_fields(record.log[step - 2])) is None:
            break
        step -= 1
    return step


def _read_step(step: int, line: Raw, seed: int) -> LoggedStep | Refusal:
    """Decode a log line for replay, or return a refusal if it is damaged or has no command."""
    recipe = read_replay_fields(line)
    if recipe is None:
        return Refusal(refusal_reason("step_unreadable", step=step))
    command, played = command_of(recipe), recipe.played
    if played is None:
        return Refusal(refusal_reason("no_command_kept", step=step))
    if command is None:
        return Refusal(refusal_reason("step_unreadable", step=step))
    take = RecordedStep(
        command,
        seed if played.seed is None else played.seed,
        played.serial if played.dice is None else played.dice,
        played.given,
        recipe.round,
        played.turn,
    )
    return LoggedStep(step, line, played, take)


def rewind(record: HistoryLike, step: int) -> Past | Refusal:
    """Return the fight as it was just before a step, or a refusal if that cannot be rebuilt."""
    today, count = record.state, len(record.log) - step + 1
    if step < 1 or count < 1:
        return Refusal(refusal_reason("no_such_step", step=step, last=len(record.log)))
    places = _patch_indexes(record)[-count:]
    if len(places) < count:
        return Refusal(
            refusal_reason("step_too_old", step=step, oldest=len(record.log) - len(places) + 1)
        )
    steps = []
    for number, line in enumerate(record.log[step - 1 :], step):
        logged = _read_step(number, line, today.seed)
        if isinstance(logged, Refusal):
            return logged
        steps.append(logged)
    plain = msgspec.to_builtins(today)
    try:
        for at in reversed(places):
            patches.apply(msgspec.json.decode(record.undo[at], type=Patch), plain)
        state = msgspec.convert(plain, Encounter)
    except patches.PATCH_ERRORS:
        return Refusal(refusal_reason("history_misfit"))
    if find_integrity_error(state):
        return Refusal(refusal_reason("history_misfit"))
    reserved = frozenset(id for one in steps for id in one.played.given.ids.values())
    return Past(
        state, steps, places[0], ReplayConstraints(reserved=reserved, numbers=today.numbers)
    )
