"""One encounter on disk, shared safely between any number of trackers and scripts."""

import glob
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.play import Command, Outcome, Refusal
from core.model.encounter import Lore
from saves.files import access, disk
from saves.files.disk import FileProblem
from saves.files.layout import Pieces
from saves.files.pauses import Pausing, at_once
from saves.files.save_format import (
    FORMAT,
    encode,
    keep_old_format,
    parse,
    parse_again,
    parsing,
    pieces,
)
from saves.timeline.history import History


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size


class _Held(NamedTuple):
    """`data` is what was read, or the pieces that were written."""

    stamp: tuple[int, ...] | None
    data: bytes | Pieces
    history: History


def _reading(path: Path) -> Pausing[_Held]:
    stamp, data = _stamp(path), disk.read(path)
    yield
    history = yield from parsing(data, path)
    return _Held(stamp, data, history)


def _opened(copy: Path) -> History | None:
    try:
        return at_once(_reading(copy)).history
    except FileProblem:
        return None


def good_copy(path: Path) -> History | None:
    """The copy kept beside a save, if there is one that opens."""
    return _opened(disk.beside(path, "good"))


def earlier_copies(path: Path) -> list[Path]:
    """The good copies of deleted saves whose name a new one has taken, the latest last."""
    good = disk.beside(path, "good")
    numbered = good.parent.glob(f"{glob.escape(good.name)}.[0-9]*")
    return sorted(numbered, key=lambda copy: (len(copy.name), copy.name))


def _spare_the_last_copy(path: Path) -> None:
    good = disk.beside(path, "good")
    if os.path.lexists(good):
        kept = _opened(good)
        if kept is None or kept.state.combatants or kept.log or kept.redo:
            disk.set_aside(good)


class EncounterFile:
    """`history` is always what the file held when it was last read or written."""

    def __init__(self, path: Path, *, _holding: _Held | None = None) -> None:
        self.path = path
        self._stamp, self._data, self.history = _holding or at_once(_reading(path))
        self._copied = self.readable = True

    @classmethod
    def opening(cls, path: Path) -> Pausing["EncounterFile"]:
        held = yield from _reading(path)
        return cls(path, _holding=held)

    @classmethod
    def create(cls, path: Path, history: History, like: Path | None = None) -> "EncounterFile":
        """`like` is a file whose access it takes."""
        # A history built in Python might never open again.
        file = cls.branch(path, parse(encode(history), path), like)
        file.keep_copy()
        return file

    @classmethod
    def branch(cls, path: Path, history: History, like: Path | None = None) -> "EncounterFile":
        """As `create`, for a log that comes from a save. Its good copy waits for `keep_copy`."""
        if os.path.lexists(path):
            raise FileProblem("folder" if os.path.isdir(path) else "exists", path)  # noqa: PTH112
        history = replace(history, state=parse(encode(History(history.state)), path).state)
        data = pieces(history)
        with disk.locked(path):
            if os.path.lexists(path):
                raise FileProblem("exists", path)
            _spare_the_last_copy(path)
            disk.replace(path, data, like)
            file = cls(path, _holding=_Held(_stamp(path), data, history))
        file._copied = False
        return file

    def _pieces(self) -> Iterable[bytes]:
        return disk.in_pieces(self._data) if isinstance(self._data, bytes) else self._data

    def _catch_up(self) -> bool:
        # Bytes are compared, as two quick writes can leave the same size, time and inode.
        self._stamp = _stamp(self.path)
        self.readable = False
        changed = not disk.holds(self.path, self._pieces())
        if changed:
            data = disk.read(self.path)
            self.history, self._data = parse_again(data, self.path, self.history.log), data
        self.readable = True
        return changed

    def refresh(self) -> bool:
        """Take in changes made from outside, and say whether there were any."""
        return _stamp(self.path) != self._stamp and self._catch_up()

    def _write(self, history: History) -> None:
        with disk.writing(self.path):
            if not access.may_change(self.path):
                raise FileProblem("read_only", self.path)
        if isinstance(self._data, bytes):
            keep_old_format(self._data, self.path, FORMAT)
        data = pieces(history)
        disk.replace(self.path, data)
        self.history, self._data, self._stamp = history, data, _stamp(self.path)
        self._copied = False

    def commit(self, history: History) -> None:
        """Save a history that follows from the one last read. If the file moved on, reload it."""
        with disk.locked(self.path):
            if self._catch_up():
                raise FileProblem("changed", self.path)
            self._write(history)

    def play(
        self, commands: Iterable[Command | Refusal], library: Lore | None = None
    ) -> list[Outcome | Refusal]:
        """Play on whatever the file holds now, up to the first refusal, and save once."""
        results: list[Outcome | Refusal] = []
        with disk.locked(self.path):
            self._catch_up()
            history = self.history
            for command in commands:
                step = command if isinstance(command, Refusal) else history.play(command, library)
                if isinstance(step, Refusal):
                    results.append(step)
                    break
                history = step.history
                results.append(step.outcome)
            if history is not self.history:
                self._write(history)
        self.keep_copy()
        return results

    def keep_copy(self) -> None:
        """Renew the good copy. It is apart from the commit so that no key waits for it."""
        if not self._copied:
            self._copied = True
            with suppress(FileProblem), disk.locked(self.path):  # the save itself is safe
                if _stamp(self.path) == self._stamp:
                    disk.replace(disk.beside(self.path, "good"), self._pieces(), like=self.path)
