"""The GM's settings file."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from core.model.limits import Value
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import FileProblem

LONGEST_ADDRESS = 200
MOST_TURN_SECONDS = 3600
_WEB_ADDRESS = r"\Ahttps?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.~-]+)*/?\Z"
WebAddress = Annotated[str, msgspec.Meta(pattern="(?a)" + _WEB_ADDRESS, max_length=LONGEST_ADDRESS)]


class Settings(Value, frozen=True):
    """The contents of settings.toml.

    `keys` maps an action's id to its key. If `mouse` is unset, it is on except over SSH.

    `phones_url` is the address at which the phones reach the table, if not the one it listens on.
    `turn_seconds` is the time that a player has for a turn; with 0, turns are not timed.
    """

    lang: Literal["en", "fr"] | None = None
    ascii: bool = False
    keys: dict[str, str] = {}
    theme: str | None = None
    mouse: bool | None = None
    phones_url: WebAddress | None = None
    turn_seconds: Annotated[int, msgspec.Meta(ge=0, le=MOST_TURN_SECONDS)] = 0


def path() -> Path:
    return folder.home() / "settings.toml"


def load() -> Settings:
    """Read the settings, or return the defaults if there is no file."""
    if not os.path.lexists(path()):
        return Settings()
    try:
        return msgspec.toml.decode(disk.text_of(disk.read(path()), path()), type=Settings)
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise FileProblem("bad_settings", path(), str(error)) from None


def save_settings(**choices: str | int | None) -> None:
    """Write some settings, keeping the GM's others and their comments. None removes one."""
    import tomlkit  # slow to import, and only this needs it

    with disk.writing(path()):
        folder.home().mkdir(parents=True, exist_ok=True)
    with disk.locked(path()):
        load()  # a file that is wrong is reported, and left for the GM to mend
        text = disk.text_of(disk.read(path()), path()) if path().exists() else ""
        document = tomlkit.parse(text)
        for name, value in choices.items():
            if value is None:
                document.pop(name, None)
            else:
                document[name] = value
        disk.replace(path(), tomlkit.dumps(document).encode())
