"""Encoding and parsing a save: its state as indented JSON, then its history, one entry a line."""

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
    """Only the format number of a file."""

    format: int


class SideOutline(Struct):
    """Only the side of a saved combatant."""

    side: str = ""


class NotesOutline(Struct, frozen=True):
    """Where an encounter stands in the GM's notes: their `file`, its heading and its rank."""

    file: str = ""
    heading: str = ""
    rank: int = 0


class StateOutline(Struct):
    """The part of a saved state that the list of encounters needs."""

    name: str = ""
    round: int = 0
    combatants: dict[str, Raw] = {}
    ended: bool | None = None
    place_of: str = ""
    scene: NotesOutline | None = None


class Outline(Struct):
    """The part of a save that the list of encounters needs."""

    state: StateOutline
    log: Raw = Raw(b"[]")


class Save(Struct, forbid_unknown_fields=True):
    """The whole contents of a save file."""

    format: int
    state: Encounter
    log: tuple[Raw, ...] = ()
    undo: tuple[Raw, ...] = ()
    redo: tuple[Raw, ...] = ()


def check_format(text: str | bytes, path: Path, newest: int) -> None:
    """Raise `FileProblem` if a file's format number is invalid or above `newest`.

    Only the number is read, since a newer file may have any shape.
    """
    _check_number(decode(text, Header, path, "not_a_save").format, path, newest)


def _check_number(number: int, path: Path, newest: int) -> None:
    """Raise `FileProblem` if a format number is below 1 or above `newest`."""
    if number > newest:
        raise FileProblem("newer", path, str(number))
    if number < 1:
        raise FileProblem("not_a_save", path, f"format {number}")


def keep_old_format(data: bytes, path: Path, newest: int) -> None:
    """Back up a file's `data` beside it, if it is in a format older than `newest`.

    Call it before first writing the file in the newest format. The caller holds the lock.
    """
    number = decode(utf8_of(data, path), Header, path).format
    if number < newest:
        names = (f"format-{number}" + (f"-{n}" if n > 1 else "") for n in count(1))
        copies = (disk.companion_path(path, name) for name in names)
        copy = next(one for one in copies if not one.exists() or disk.read(one) == data)
        disk.replace(copy, data, like=path)


def indented_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def encode(history: History) -> bytes:
    """Return a history as the bytes of a save file, in the newest format."""
    parts = [b'{\n"format": %d,\n"state": ' % FORMAT, indented_json(history.state)]
    for name, lines in ((b"log", history.log), (b"undo", history.undo), (b"redo", history.redo)):
        parts += [b',\n"%s": [\n' % name, b",\n".join(lines), b"\n]"]
    return b"".join([*parts, b"\n}\n"])


def _raise_for_invalid_combatant(text: bytes, path: Path) -> None:
    """Raise a `FileProblem` that names the first invalid combatant, if there is one.

    msgspec does not say under which key of a dict a field is wrong, so try each.
    """
    for id, raw in decode(text, Outline, path).state.combatants.items():
        try:
            msgspec.json.decode(raw, type=Combatant)
        except msgspec.ValidationError as error:
            raise FileProblem("bad_field", path, f"{id}: {error}") from None


def parse(data: bytes, path: Path) -> History:
    """Parse and check a save of any format, or raise `FileProblem`.

    Each format only added to the one before, so one decoder reads them all.
    """
    text = utf8_of(data, path)
    try:
        save = decode(text, Save, path)
    except FileProblem as problem:
        if problem.kind == "bad_field":
            check_format(text, path, FORMAT)
            _raise_for_invalid_combatant(text, path)
        raise
    _check_number(save.format, path, FORMAT)
    if fault := find_integrity_error(save.state):
        raise FileProblem("flawed", path, fault)
    return History(save.state, save.log, save.undo, save.redo)
