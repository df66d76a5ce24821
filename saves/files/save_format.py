"""The save as bytes: state indented for people to read, then history, one entry a line."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from core.engine.integrity import flaw
from core.model.encounter import Combatant, Encounter
from saves.files import disk, layout
from saves.files.disk import FileProblem, decode, utf8_of
from saves.files.pauses import Pausing, at_once
from saves.timeline.history import History

FORMAT = 2
_FORMAT_FIRST = re.compile(rb'[^"]*"format"\s*:\s*(\d{1,9})\s*,')
_PLACE = re.compile(r"(.*)\(byte (\d+)\)")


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
    first = _FORMAT_FIRST.match(data)  # which spares a long save being read through
    number = int(first[1]) if first else decode(utf8_of(data, path), Header, path).format
    if number < newest:
        names = (f"format-{number}" + (f"-{n}" if n > 1 else "") for n in count(1))
        copies = (disk.beside(path, name) for name in names)
        copy = next(
            one for one in copies if not one.exists() or disk.holds(one, disk.in_pieces(data))
        )
        disk.replace(copy, data, like=path)


def indented(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def pieces(history: History) -> layout.Pieces:
    head = b'{\n"format": %d,\n"state": %s' % (FORMAT, indented(history.state))
    return layout.Pieces(head, history)


def encode(history: History) -> bytes:
    return b"".join(pieces(history))


def _blame_a_combatant(text: bytes, path: Path) -> None:
    """msgspec does not say under which key of a dict a field is wrong, so try each."""
    for id, raw in decode(text, Outline, path).state.combatants.items():
        try:
            msgspec.json.decode(raw, type=Combatant)
        except msgspec.ValidationError as error:
            raise FileProblem("bad_field", path, f"{id}: {error}") from None


def parsing(data: bytes, path: Path) -> Pausing[History]:
    """Format 2 only added to format 1, whose lines have no command: so one reading serves both."""
    text = utf8_of(data, path)
    yield
    try:
        save = decode(text, Save, path)
    except FileProblem as problem:
        if problem.kind != "bad_field":  # it is not JSON, and looking again would say no more
            raise
        yield
        check_format(text, path, FORMAT)
        yield
        _blame_a_combatant(text, path)
        raise
    _check_number(save.format, path, FORMAT)
    if fault := flaw(save.state):
        raise FileProblem("flawed", path, fault)
    return History(save.state, save.log, save.undo, save.redo)


def parse(data: bytes, path: Path) -> History:
    return at_once(parsing(data, path))


def _further(fault: FileProblem, start: int, length: int) -> FileProblem:
    """The same fault, once `length` bytes are put back at `start`."""
    place = _PLACE.fullmatch(str(fault.detail)) if fault.kind == "not_json" else None
    if not place or int(place[2]) < start:
        return fault
    return FileProblem(fault.kind, fault.path, f"{place[1]}(byte {int(place[2]) + length})")


def parse_again(data: bytes, path: Path, log: Sequence[Raw]) -> History:
    """A later version of the save that had this `log`. Lines that it still has are not read."""
    short = layout.abridged(data, log)
    if short is None:
        return parse(data, path)
    try:
        later = parse(short.data, path)
    except FileProblem as fault:
        raise _further(fault, short.start, len(data) - len(short.data)) from None
    own = (line.copy() for line in later.log[1:])  # so as not to keep `short` in memory
    return replace(later, log=(*log[: short.shared], *own))
