"""One encounter on disk, shared safely between any number of trackers and scripts."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.encounter import Lore
from core.play import Command, Outcome, Refusal
from saves import disk
from saves.disk import FileProblem
from saves.history import History
from saves.save_format import FORMAT, encode, keep_old_format, parse


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def good_copy(path: Path) -> History | None:
    """The copy kept beside a save, if there is one that opens."""
    copy = disk.beside(path, "good")
    try:
        return parse(disk.read(copy), copy)
    except FileProblem:
        return None


class EncounterFile:
    """`history` is always what the file held when it was last read or written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = _stamp(path)
        self._data = disk.read(path)
        self._copied = self.readable = True
        self._written_here = False
        self.history = parse(self._data, path)

    @classmethod
    def create(cls, path: Path, history: History) -> "EncounterFile":
        with disk.locked(path):
            if os.path.lexists(path):
                raise FileProblem("exists", path)
            disk.replace(path, encode(history))
        file = cls(path)
        file._copied = False
        file.keep_copy()
        return file

    def _catch_up(self) -> bool:
        # Bytes are compared, as two quick writes can leave the same size, time and inode.
        self._stamp = _stamp(self.path)
        self.readable = False
        data = disk.read(self.path)
        changed = data != self._data
        if changed:
            self.history, self._data = parse(data, self.path), data
            self._written_here = False
        self.readable = True
        return changed

    def refresh(self) -> bool:
        """Take in changes made from outside, and say whether there were any."""
        return _stamp(self.path) != self._stamp and self._catch_up()

    def _write(self, history: History) -> None:
        with disk.writing(self.path):
            if not self.path.stat().st_mode & 0o222:
                raise FileProblem("read_only", self.path)
        if not self._written_here:
            keep_old_format(self._data, self.path, FORMAT)
        data = encode(history)
        disk.replace(self.path, data)
        self._written_here = True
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
                    disk.replace(disk.beside(self.path, "good"), self._data, like=self.path)
