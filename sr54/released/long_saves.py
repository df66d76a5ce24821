"""Release 2's ways to handle a long save in pieces. They give the same results, all at once."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from msgspec import Raw

from core.model.encounter import Encounter
from saves.files import disk
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import Outline, StateOutline, encode, parse
from saves.timeline.history import History
from saves.timeline.stages import Stage

LONG_BYTES, LINES_A_BLOCK = 8 * 1024 * 1024, 128
_LOG = b',\n"log": [\n'
_replace = disk.replace


def replace(path: Path, data: bytes | Iterable[bytes], like: Path | None = None) -> None:
    _replace(path, data if isinstance(data, bytes | bytearray) else b"".join(data), like)


@contextmanager
def reading(path: Path) -> Iterator[tuple[BinaryIO, int]]:
    data = disk.read(path)
    yield BytesIO(data), len(data)


def in_pieces(data: bytes) -> Iterator[bytes]:
    return iter([data] if data else [])


def holds(path: Path, pieces: Iterable[bytes]) -> bool:
    return disk.read(path) == b"".join(pieces)


def may_hold(line: Raw, *words: str) -> bool:
    return any(word.encode() in bytes(line) for word in words)


def stage_of(round: int, log: Iterable[bytes | Raw]) -> Stage:
    ended = (re.search(rb'\[\s*"fight_ended"\s*,\s*\{', part) for part in log)
    return "under_way" if round else "ended" if any(ended) else "prepared"


def state(path: Path) -> Encounter:
    return EncounterFile(path).history.state


def outline(path: Path) -> tuple[StateOutline, Stage]:
    whole = disk.decode(disk.utf8_of(disk.read(path), path), Outline, path)
    return whole.state, stage_of(whole.state.round, [whole.log])


def parse_again(data: bytes, path: Path, log: Sequence[Raw]) -> History:
    return parse(data, path)


def blocks(lines: Sequence[Raw]) -> Iterator[bytes]:
    return in_pieces(b",\n".join(lines))


class Pieces(list[bytes]):
    def __init__(self, head: bytes, history: History) -> None:
        super().__init__([head, _LOG, encode(history).partition(_LOG)[2]])


def pieces(history: History) -> Pieces:
    return Pieces(encode(history).partition(_LOG)[0], history)


class Abridged(NamedTuple):
    data: bytes
    start: int
    shared: int


def abridged(data: bytes, log: Sequence[Raw]) -> Abridged | None:
    """Cut out the first whole blocks of lines that the save shares with `log`, if any."""
    head, _opening, rest = data.partition(_LOG)
    for shared in range(len(log) // LINES_A_BLOCK * LINES_A_BLOCK, 0, -LINES_A_BLOCK):
        if rest.startswith(lines := b",\n".join([*log[:shared], b""])):
            return Abridged(head + _LOG + b"0,\n" + rest[len(lines) :], len(head + _LOG), shared)
    return None


def is_unclosed(stream: BinaryIO) -> bool:
    stream.seek(-256, os.SEEK_END)
    words = stream.read().split()
    return bool(words) and b"\0" not in words[-1] and not words[-1].endswith(b"}")


def head_of(stream: BinaryIO) -> bytes | None:
    """Give the save with no history, and leave `stream` at its log."""
    stream.seek(0)
    head, opening, rest = stream.read().partition(b'\n"log": [')
    stream.seek(len(head + opening))
    return head + opening + b"]}" if rest[-256:].split()[-2:] == [b"]", b"}"] else None


def log_windows(stream: BinaryIO) -> Iterator[bytes]:
    yield stream.read().partition(b'\n"undo": [')[0]
