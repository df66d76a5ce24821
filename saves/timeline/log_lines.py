"""A step as it is saved: its line of the log, with its command, and the patch that undoes it."""

from functools import cache
from itertools import compress
from operator import is_not
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from core.commands.people.corrections import Refresh
from core.engine.replay import passed_to
from core.engine.resolving import AnyCommand
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.play.command import Command
from core.play.given import Given
from core.play.journal import Entry, Played
from core.play.outcomes import Outcome
from core.play.reporting import event
from saves.timeline import patches


class Recipe(Struct, frozen=True):
    """As much of a line as it takes to play its step again."""

    round: int
    played: Played | None = None


_ENTRIES, _RECIPES = msgspec.json.Decoder(Entry), msgspec.json.Decoder(Recipe)
_NOTHING_GIVEN = Played(Raw(), 0).given  # the default itself, which is left out of the line


def encoded(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def read_entry(line: Raw | bytes) -> Entry:
    """A line damaged by hand must not keep the rest from being read."""
    try:
        return _ENTRIES.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return Entry(0, 0, (event("unreadable_line"),))


def read_recipe(line: Raw) -> Recipe | None:
    """Far quicker than `read_entry` for a step with many targets. None for a damaged line."""
    try:
        return _RECIPES.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None


def serial(line: Raw) -> int | None:
    """What names a step, wherever amendments move it. Format 1 has none."""
    recipe = read_recipe(line)
    record = recipe.played if recipe else None
    return record.serial if record else None


@cache
def _defaults(kind: type[Struct]) -> tuple[tuple[str, object], ...]:
    return tuple(
        (field.name, field.default if field.default_factory is msgspec.NODEFAULT else {})
        for field in msgspec.structs.fields(kind)
    )


def _sparse(value: object) -> object:
    """As a script would write it: without the fields that are at their default."""
    if isinstance(value, tuple):
        return [_sparse(item) for item in value]
    if isinstance(value, dict):
        return {key: _sparse(item) for key, item in value.items()}
    if not isinstance(value, Struct):
        return value
    config = value.__struct_config__
    fields: dict[Any, object] = {config.tag_field: config.tag} if config.tag else {}
    for name, default in _defaults(type(value)):
        if (item := getattr(value, name)) != default:
            fields[name] = _sparse(item)
    if isinstance(value, Refresh):
        fields["whole"] = value.whole  # see `command_of`
    return fields


def key_order(command: Command) -> dict[str, tuple[str, ...]]:
    """List the keys of each map whose order sorting would change. That of `rolls` means nothing."""
    maps = ((name, value) for name, value in asdict(command).items() if isinstance(value, dict))
    return {name: tuple(keys) for name, keys in maps if name != "rolls" and [*keys] != sorted(keys)}


def _in_order(command: Command, order: dict[str, tuple[str, ...]]) -> Command:
    for name, keys in order.items():
        found = getattr(command, name, None)
        if isinstance(found, dict) and found.keys() == set(keys):
            command = replace(command, **{name: {key: found[key] for key in keys}})
    return command


def played(command: Command | Raw, before: Encounter, outcome: Outcome) -> Played:
    """The record of a step that was rolled with the seed and count of `before`."""
    return Played(
        command if isinstance(command, Raw) else encoded(_sparse(command)),
        before.step,
        before.seed if outcome.rolls else None,
        given=_NOTHING_GIVEN if outcome.given == Given() else outcome.given,
        turn=passed_to(before, outcome.encounter),
        order={} if isinstance(command, Raw) else key_order(command),
    )


@cache
def _commands() -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(AnyCommand)


def command_of(entry: Entry | Recipe | None) -> Command | None:
    """None for a step saved in format 1, or damaged by hand."""
    if not (entry and entry.played):
        return None
    try:
        saved = entry.played.command
        command = _commands().decode(saved)
        if isinstance(command, Refresh) and "whole" not in msgspec.json.decode(saved):
            command = replace(command, whole=True)  # as every refresh was, before format 4
        return _in_order(command, entry.played.order)
    except (msgspec.DecodeError, RecursionError):
        return None


def _changed_ids(old: dict[str, Combatant], new: dict[str, Combatant]) -> list[str]:
    if list(old) == list(new):  # nobody came or left, so the two can be read side by side
        return list(compress(old, map(is_not, old.values(), new.values())))
    return [id for id in old | new if old.get(id) is not new.get(id)]


def _plain(state: Encounter, ids: list[str]) -> dict[str, Any]:
    combatants = {id: state.combatants[id] for id in ids if id in state.combatants}
    plain: dict[str, Any] = msgspec.to_builtins(replace(state, combatants=combatants))
    return plain


def undo_patch(before: Encounter, after: Encounter) -> patches.Patch:
    """The combatants that both share, most of a large fight, are not turned into JSON."""
    ids = _changed_ids(before.combatants, after.combatants)
    return patches.diff(_plain(after, ids), _plain(before, ids))
