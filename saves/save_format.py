"""The save as bytes: state indented for people to read, then history, one entry a line."""

from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from core.encounter import Encounter
from core.integrity import flaw
from saves.disk import FileProblem, decode, text_of
from saves.history import History

FORMAT = 1


class Header(Struct):
    format: int


class Save(Struct, forbid_unknown_fields=True):
    format: int
    state: Encounter
    log: tuple[Raw, ...] = ()
    undo: tuple[Raw, ...] = ()
    redo: tuple[Raw, ...] = ()


def check_format(text: str, path: Path, newest: int) -> None:
    """Read the format number alone, since a newer file may have any shape."""
    number = decode(text, Header, path, "not_a_save").format
    if number > newest:
        raise FileProblem("newer", path, str(number))
    if number < 1:
        raise FileProblem("not_a_save", path)


def indented(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def encode(history: History) -> bytes:
    parts = [b'{\n"format": %d,\n"state": ' % FORMAT, indented(history.state)]
    for name, lines in ((b"log", history.log), (b"undo", history.undo), (b"redo", history.redo)):
        parts += [b',\n"%s": [\n' % name, b",\n".join(lines), b"\n]"]
    return b"".join([*parts, b"\n}\n"])


def parse(data: bytes, path: Path) -> History:
    text = text_of(data, path)
    check_format(text, path, FORMAT)
    save = decode(text, Save, path)
    if fault := flaw(save.state):
        raise FileProblem("flawed", path, fault)
    return History(save.state, save.log, save.undo, save.redo)
