"""Where the parts of a save lie among its bytes, so that a long log is never handled whole."""

import os
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

from msgspec import Raw

from saves.timeline.history import History

__all__ = [
    "LINES_A_BLOCK",
    "Abridged",
    "Pieces",
    "abridged",
    "blocks",
    "head_of",
    "is_unclosed",
    "log_windows",
]

LINES_A_BLOCK = 128
_LIST = b',\n"%s": [\n'
_BETWEEN = b",\n"
_END = b"\n}\n"
_WINDOW_BYTES, _OVERLAP_BYTES = 64 * 1024, 256


def blocks(lines: Sequence[Raw]) -> Iterator[bytes]:
    """The inside of a list, a few lines at a time."""
    for start in range(0, len(lines), LINES_A_BLOCK):
        if start:
            yield _BETWEEN
        yield _BETWEEN.join(lines[start : start + LINES_A_BLOCK])


class Pieces:
    """A save's bytes, made anew each time they are gone through. `head` ends with the state."""

    def __init__(self, head: bytes, history: History) -> None:
        self._head = head
        self._lists = {b"log": history.log, b"undo": history.undo, b"redo": history.redo}

    def __iter__(self) -> Iterator[bytes]:
        yield self._head
        for name, lines in self._lists.items():
            yield _LIST % name
            yield from blocks(lines)
            yield b"\n]"
        yield _END


class Abridged(NamedTuple):
    """In `data`, from byte `start`, one short line stands for the first `shared` of the log."""

    data: bytes
    start: int
    shared: int


def abridged(data: bytes, log: Sequence[Raw]) -> Abridged | None:
    """A save without the first lines that it shares with `log`. None if there are too few."""
    opening = data.find(_LIST % b"log")
    if opening < 0:
        return None
    start = end = opening + len(_LIST % b"log")
    shared = 0
    while shared + LINES_A_BLOCK <= len(log):
        block = _BETWEEN.join([*log[shared : shared + LINES_A_BLOCK], b""])
        if not data.startswith(block, end):
            break
        shared, end = shared + LINES_A_BLOCK, end + len(block)
    if not shared:
        return None
    return Abridged(b"".join([data[:start], b"0", _BETWEEN, memoryview(data)[end:]]), start, shared)


def _last_words(stream: BinaryIO) -> list[bytes]:
    stream.seek(-_OVERLAP_BYTES, os.SEEK_END)
    return stream.read().split()


def is_unclosed(stream: BinaryIO) -> bool:
    """Whether its last bytes are enough to tell that it is no save."""
    words = _last_words(stream)
    if not words or b"\0" in words[-1]:  # UTF-16 has such bytes, and a message of its own
        return False
    return not words[-1].endswith(b"}")


def head_of(stream: BinaryIO) -> bytes | None:
    """The save with no history, leaving `stream` at its log. None if it is laid out otherwise."""
    if _last_words(stream)[-2:] != [b"]", b"}"]:  # it may have been cut short
        return None
    stream.seek(0)
    lines: list[bytes] = []
    for line in stream:
        if line.startswith(b'"log": ['):
            return b"".join([*lines, b'"log": []}'])
        lines.append(line)
    return None


def log_windows(stream: BinaryIO) -> Iterator[bytes]:
    """The log that follows `head_of`, in parts that overlap, so that no word is missed."""
    window, end = b"\n", b""
    while not end and (more := stream.read(_WINDOW_BYTES)):
        window, end, _rest = (window[-_OVERLAP_BYTES:] + more).partition(b'\n"undo": [')
        yield window
