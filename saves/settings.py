"""The GM's settings file."""

from pathlib import Path
from typing import Literal

import msgspec

from core.limits import Value
from saves import disk, folder
from saves.disk import FileProblem


class Settings(Value, frozen=True):
    """`keys` maps an action's id to its key."""

    lang: Literal["en", "fr"] | None = None
    ascii: bool = False
    keys: dict[str, str] = {}


def path() -> Path:
    return folder.home() / "settings.toml"


def load() -> Settings:
    if not path().exists():
        return Settings()
    try:
        return msgspec.toml.decode(disk.text_of(disk.read(path()), path()), type=Settings)
    except msgspec.DecodeError as error:
        raise FileProblem("bad_settings", path(), str(error)) from None
