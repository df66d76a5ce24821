"""One encounter on disk, shared safely between any number of trackers and scripts."""

import glob
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from core.model.encounter import Encounter, Lore
from core.play.command import Command
from core.play.outcomes import Outcome, Refusal
from saves.files import access, disk
from saves.files.disk import FileProblem
from saves.files.save_format import FORMAT, encode, keep_old_format, parse
from saves.timeline.history import History

# Wraps a write, under the lock. It gets the histories before and after, and each step's state.
AroundWrite = Callable[[History, History, Sequence[Encounter]], AbstractContextManager[object]]


def _no_wrapper(*_: object) -> AbstractContextManager[object]:
    return nullcontext()


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Return a file's inode, times and size, to detect changes, or None if it cannot be found."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size


class _Snapshot(NamedTuple):
    """A save as it was read or written: its stamp, its bytes and the history in them."""

    stamp: tuple[int, ...] | None
    data: bytes
    history: History


def _read(path: Path) -> _Snapshot:
    """Read and parse a save into a snapshot, or raise `FileProblem`."""
    stamp, data = _stamp(path), disk.read(path)
    return _Snapshot(stamp, data, parse(data, path))


def _read_or_none(copy: Path) -> History | None:
    """Return the history in a backup, or None if it is missing or does not open."""
    try:
        return _read(copy).history
    except FileProblem:
        return None


def good_copy(path: Path) -> History | None:
    """Return the history in a save's backup (its "good copy"), or None if that does not open."""
    return _read_or_none(disk.companion_path(path, "good"))


def earlier_copies(path: Path) -> list[Path]:
    """List the backups of deleted saves that had this save's name, oldest first."""
    good = disk.companion_path(path, "good")
    numbered = good.parent.glob(f"{glob.escape(good.name)}.[0-9]*")
    return sorted(numbered, key=lambda copy: (len(copy.name), copy.name))


def _set_aside_old_backup(path: Path) -> None:
    """Set aside the backup of a deleted save at this path, unless it is an empty encounter."""
    good = disk.companion_path(path, "good")
    if os.path.lexists(good):
        kept = _read_or_none(good)
        if kept is None or kept.state.combatants or kept.log or kept.redo:
            disk.set_aside(good)


class EncounterFile:
    """An open save. `history` is what the file held when it was last read or written."""

    def __init__(self, path: Path, *, _snapshot: _Snapshot | None = None) -> None:
        self.path = path
        self._stamp, self._data, self.history = _snapshot or _read(path)
        self._copied = self.readable = True
        self._written_here = False  # until then, the file may be in an older format

    @classmethod
    def create(cls, path: Path, history: History, like: Path | None = None) -> "EncounterFile":
        """Write and return a new save and its backup, with the access of the file `like`.

        Raise `FileProblem` if the path is taken. A deleted save's backup there is set aside.
        """
        data = encode(history)
        history = parse(data, path)  # check it: one built in Python may be invalid
        if os.path.lexists(path):
            raise FileProblem("folder" if os.path.isdir(path) else "exists", path)  # noqa: PTH112
        with disk.locked(path):
            if os.path.lexists(path):
                raise FileProblem("exists", path)
            _set_aside_old_backup(path)
            disk.replace(path, data, like)
            file = cls(path, _snapshot=_Snapshot(_stamp(path), data, history))
        file._copied = False
        file.update_backup()
        return file

    def _reload(self) -> bool:
        """Read the file again, and return whether its contents changed."""
        # Bytes are compared, as two quick writes can leave the same size, time and inode.
        self._stamp = _stamp(self.path)
        self.readable = False
        data = disk.read(self.path)
        changed = data != self._data
        if changed:
            self.history, self._data, self._written_here = parse(data, self.path), data, False
        self.readable = True
        return changed

    def refresh(self) -> bool:
        """Load any changes made by another program, and return whether there were some."""
        return _stamp(self.path) != self._stamp and self._reload()

    def _write(self, history: History) -> None:
        """Write a history to the file, first keeping a copy if the file is in an older format.

        Raise `FileProblem` if it cannot be written. The caller holds the lock.
        """
        with disk.writing(self.path):
            if not access.may_change(self.path):
                raise FileProblem("read_only", self.path)
        if not self._written_here:
            keep_old_format(self._data, self.path, FORMAT)
        data = encode(history)
        disk.replace(self.path, data)
        self.history, self._data, self._stamp = history, data, _stamp(self.path)
        self._copied, self._written_here = False, True

    def commit(self, history: History, around: AroundWrite = _no_wrapper) -> None:
        """Save a history that follows from the one last read.

        If the file has changed since, reload it and raise `FileProblem` instead.
        """
        with disk.locked(self.path):
            if self._reload():
                raise FileProblem("changed", self.path)
            with around(self.history, history, [history.state]):
                self._write(history)

    def play(
        self,
        commands: Iterable[Command | Refusal],
        library: Lore | None = None,
        around: AroundWrite = _no_wrapper,
    ) -> list[Outcome | Refusal]:
        """Play commands on the latest save up to the first refusal, save, and return results."""
        results: list[Outcome | Refusal] = []
        with disk.locked(self.path):
            self._reload()
            history = self.history
            for command in commands:
                step = command if isinstance(command, Refusal) else history.play(command, library)
                if isinstance(step, Refusal):
                    results.append(step)
                    break
                history = step.history
                results.append(step.outcome)
            if history is not self.history:
                states = [one.encounter for one in results if isinstance(one, Outcome)]
                with around(self.history, history, states):
                    self._write(history)
        self.update_backup()
        return results

    def update_backup(self) -> None:
        """Update the backup if this object has written the save since the last update.

        It is skipped if the save has changed from outside, and a failure is ignored. It is
        separate from `commit` so that no key press waits for it.
        """
        if not self._copied:
            self._copied = True
            with suppress(FileProblem), disk.locked(self.path):  # the save itself is safe
                if _stamp(self.path) == self._stamp:
                    disk.replace(disk.companion_path(self.path, "good"), self._data, like=self.path)
