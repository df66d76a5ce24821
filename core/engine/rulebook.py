"""Finding the commands, so that a rule needs no entry outside its own file."""

from importlib import import_module
from pkgutil import walk_packages

import core.commands
from core.play.command import Command


def _has_own_tag(command: type[Command]) -> bool:
    """Return whether a command class declares a tag, which bases such as `Rolled` do not.

    By default, msgspec tags a class with its name.
    """
    return command.__struct_config__.tag != command.__name__


def all_commands() -> list[type[Command]]:
    """Import and return every command class, by file and then in the order written."""
    commands = []
    for file in walk_packages(core.commands.__path__, "core.commands."):
        for value in vars(import_module(file.name)).values():
            is_command = isinstance(value, type) and issubclass(value, Command)
            if is_command and value.__module__ == file.name and _has_own_tag(value):
                commands.append(value)
    return commands
