"""The save as bytes: state indented for people to read, then history, one entry a line."""

from itertools import count
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from core.encounter import Combatant, Encounter
from core.integrity import flaw
from saves import disk
from saves.disk import FileProblem, decode, text_of
from saves.history import History

FORMAT = 2
_OPENING = b'{\n"format": %d,'


class Header(Struct):
    format: int


class SideOutline(Struct):
    side: str = ""


class StateOutline(Struct):
    name: str = ""
    round: int = 0
    combatants: dict[str, Raw] = {}


class Outline(Struct):
    """As much of a save as a list of them needs."""

    state: StateOutline
    log: Raw = Raw(b"[]")


class Save(Struct, forbid_unknown_fields=True):
    format: int
    state: Encounter
    log: tuple[Raw, ...] = ()
    undo: tuple[Raw, ...] = ()
    redo: tuple[Raw, ...] = ()


def check_format(text: str, path: Path, newest: int) -> None:
    """Read the format number alone, since a newer file may have any shape."""
    _check_number(decode(text, Header, path, "not_a_save").format, path, newest)


def _check_number(number: int, path: Path, newest: int) -> None:
    if number > newest:
        raise FileProblem("newer", path, str(number))
    if number < 1:
        raise FileProblem("not_a_save", path, f"format {number}")


def keep_old_format(data: bytes, path: Path, newest: int) -> None:
    """Before a file is first written in the newest format, keep it as the older release left it.

    The caller holds the lock.
    """
    if data.startswith(_OPENING % newest):  # which spares a long save being read through
        return
    number = decode(text_of(data, path), Header, path).format
    if number < newest:
        names = (f"format-{number}" + (f"-{n}" if n > 1 else "") for n in count(1))
        copies = (disk.beside(path, name) for name in names)
        copy = next(one for one in copies if not one.exists() or disk.read(one) == data)
        disk.replace(copy, data, like=path)


def indented(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def encode(history: History) -> bytes:
    """In one join, so that a long log is copied once."""
    parts: list[bytes | Raw] = [_OPENING % FORMAT, b'\n"state": ', indented(history.state)]
    for name, lines in ((b"log", history.log), (b"undo", history.undo), (b"redo", history.redo)):
        parts.append(b',\n"%s": [\n' % name)
        for line in lines[:-1]:
            parts += line, b",\n"
        parts += *lines[-1:], b"\n]"
    parts.append(b"\n}\n")
    return b"".join(parts)


def _blame_a_combatant(text: str, path: Path) -> None:
    """msgspec does not say under which key of a dict a field is wrong, so try each."""
    for id, raw in decode(text, Outline, path).state.combatants.items():
        try:
            msgspec.json.decode(raw, type=Combatant)
        except msgspec.ValidationError as error:
            raise FileProblem("bad_field", path, f"{id}: {error}") from None


def parse(data: bytes, path: Path) -> History:
    """Format 2 only added to format 1, whose lines have no command: so one reading serves both."""
    text = text_of(data, path)
    try:
        save = decode(text, Save, path)
    except FileProblem:
        check_format(text, path, FORMAT)
        _blame_a_combatant(text, path)
        raise
    _check_number(save.format, path, FORMAT)
    if fault := flaw(save.state):
        raise FileProblem("flawed", path, fault)
    return History(save.state, save.log, save.undo, save.redo)
