"""Encoding and decoding a saved step: its log line, its command, and its undo patch."""

from functools import cache
from itertools import compress
from operator import is_not
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from core.commands.people.corrections import Refresh
from core.engine.replay import turn_passed_to
from core.engine.resolving import AnyCommand
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.play.command import Command
from core.play.given import Assigned
from core.play.journal import Entry, ReplayRecord
from core.play.outcomes import Outcome
from core.play.reporting import event
from saves.timeline import patches


class ReplayFields(Struct, frozen=True):
    """The fields of a log line that are needed to replay its step."""

    round: int
    played: ReplayRecord | None = None


_ENTRIES, _RECIPES = msgspec.json.Decoder(Entry), msgspec.json.Decoder(ReplayFields)
_NOTHING_GIVEN = ReplayRecord(Raw(), 0).given  # the default itself, which is left out of the line


def encode_raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def read_entry(line: Raw | bytes) -> Entry:
    """Decode a log line. A damaged one gives a placeholder, so that the rest can be read."""
    try:
        return _ENTRIES.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return Entry(0, 0, (event("unreadable_line"),))


def read_replay_fields(line: Raw) -> ReplayFields | None:
    """Decode only what a replay needs of a log line, or return None if it is damaged.

    It is far quicker than `read_entry` for a step with many targets.
    """
    try:
        return _RECIPES.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None


def serial_of_line(line: Raw) -> int | None:
    """Return a step's serial number, which amendments never change. Format 1 has none."""
    recipe = read_replay_fields(line)
    record = recipe.played if recipe else None
    return record.serial if record else None


@cache
def _defaults(kind: type[Struct]) -> tuple[tuple[str, object], ...]:
    """Return the name and default of each field of a struct, with {} for any default factory."""
    return tuple(
        (field.name, field.default if field.default_factory is msgspec.NODEFAULT else {})
        for field in msgspec.structs.fields(kind)
    )


def _without_defaults(value: object) -> object:
    """Convert structs to plain values without their default fields, as a script would write."""
    if isinstance(value, tuple):
        return [_without_defaults(item) for item in value]
    if isinstance(value, dict):
        return {key: _without_defaults(item) for key, item in value.items()}
    if not isinstance(value, Struct) or value.__struct_config__.array_like:
        return value
    config = value.__struct_config__
    fields: dict[Any, object] = {config.tag_field: config.tag} if config.tag else {}
    for name, default in _defaults(type(value)):
        if (item := getattr(value, name)) != default:
            fields[name] = _without_defaults(item)
    if isinstance(value, Refresh):
        fields["whole"] = value.whole  # see `command_of`
    return fields


def key_order(command: Command) -> dict[str, tuple[str, ...]]:
    """Return the keys of each dict field of a command that is not in sorted order.

    They are saved in case a tool sorts the file's keys. `rolls` is left out, as its order means
    nothing.
    """
    maps = ((name, value) for name, value in asdict(command).items() if isinstance(value, dict))
    return {name: tuple(keys) for name, keys in maps if name != "rolls" and [*keys] != sorted(keys)}


def _restore_key_order(command: Command, order: dict[str, tuple[str, ...]]) -> Command:
    """Return the command with its dict fields in the order that `key_order` recorded."""
    for name, keys in order.items():
        found = getattr(command, name, None)
        if isinstance(found, dict) and found.keys() == set(keys):
            command = replace(command, **{name: {key: found[key] for key in keys}})
    return command


def record_step(command: Command | Raw, before: Encounter, outcome: Outcome) -> ReplayRecord:
    """Return the record from which a step can be replayed, with the seed and count of `before`."""
    return ReplayRecord(
        command if isinstance(command, Raw) else encode_raw(_without_defaults(command)),
        before.step,
        before.seed if outcome.rolls else None,
        given=_NOTHING_GIVEN if outcome.given == Assigned() else outcome.given,
        turn=turn_passed_to(before, outcome.encounter),
        order={} if isinstance(command, Raw) else key_order(command),
    )


@cache
def _command_decoder() -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(AnyCommand)


def command_of(entry: Entry | ReplayFields | None) -> Command | None:
    """Return a log entry's command, or None if it was saved in format 1 or is damaged."""
    if not (entry and entry.played):
        return None
    try:
        saved = entry.played.command
        command = _command_decoder().decode(saved)
        if isinstance(command, Refresh) and "whole" not in msgspec.json.decode(saved):
            command = replace(command, whole=True)  # as every refresh was, before format 4
        return _restore_key_order(command, entry.played.order)
    except (msgspec.DecodeError, RecursionError):
        return None


def _changed_ids(old: dict[str, Combatant], new: dict[str, Combatant]) -> list[str]:
    """List the ids of the combatants that were added, removed or replaced by another object."""
    if list(old) == list(new):  # nobody came or left, so the two can be read side by side
        return list(compress(old, map(is_not, old.values(), new.values())))
    return [id for id in old | new if old.get(id) is not new.get(id)]


def _to_builtins_with(state: Encounter, ids: list[str]) -> dict[str, Any]:
    """Convert a state to plain JSON values, with only the combatants of these ids."""
    combatants = {id: state.combatants[id] for id in ids if id in state.combatants}
    plain: dict[str, Any] = msgspec.to_builtins(replace(state, combatants=combatants))
    return plain


def undo_patch(before: Encounter, after: Encounter) -> patches.Patch:
    """Return the patch that turns `after` back into `before`.

    Unchanged combatants, most of a large fight, are not converted to JSON.
    """
    ids = _changed_ids(before.combatants, after.combatants)
    return patches.diff(_to_builtins_with(after, ids), _to_builtins_with(before, ids))
