"""The save as bytes: state indented for people to read, then history, one entry a line."""

from itertools import count
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from core.mechanics.integrity import find_integrity_error
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from saves.files import disk
from saves.files.disk import FileProblem, decode, utf8_of
from saves.timeline.history import History

FORMAT = 4


class Header(Struct):
    format: int


class SideOutline(Struct):
    side: str = ""


class StateOutline(Struct):
    name: str = ""
    round: int = 0
    combatants: dict[str, Raw] = {}
    ended: bool | None = None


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


def check_format(text: str | bytes, path: Path, newest: int) -> None:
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
    number = decode(utf8_of(data, path), Header, path).format
    if number < newest:
        names = (f"format-{number}" + (f"-{n}" if n > 1 else "") for n in count(1))
        copies = (disk.beside(path, name) for name in names)
        copy = next(one for one in copies if not one.exists() or disk.read(one) == data)
        disk.replace(copy, data, like=path)


def indented(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def encode(history: History) -> bytes:
    parts = [b'{\n"format": %d,\n"state": ' % FORMAT, indented(history.state)]
    for name, lines in ((b"log", history.log), (b"undo", history.undo), (b"redo", history.redo)):
        parts += [b',\n"%s": [\n' % name, b",\n".join(lines), b"\n]"]
    return b"".join([*parts, b"\n}\n"])


def _blame_a_combatant(text: bytes, path: Path) -> None:
    """msgspec does not say under which key of a dict a field is wrong, so try each."""
    for id, raw in decode(text, Outline, path).state.combatants.items():
        try:
            msgspec.json.decode(raw, type=Combatant)
        except msgspec.ValidationError as error:
            raise FileProblem("bad_field", path, f"{id}: {error}") from None


def parse(data: bytes, path: Path) -> History:
    """Read a save of any format. Each only added to the one before, so one reading serves all."""
    text = utf8_of(data, path)
    try:
        save = decode(text, Save, path)
    except FileProblem as problem:
        if problem.kind == "bad_field":
            check_format(text, path, FORMAT)
            _blame_a_combatant(text, path)
        raise
    _check_number(save.format, path, FORMAT)
    if fault := find_integrity_error(save.state):
        raise FileProblem("flawed", path, fault)
    return History(save.state, save.log, save.undo, save.redo)
