"""Reading, locking and replacing files, with every failure turned into a `FileProblem`."""

import codecs
import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar

import msgspec

from core.model.facts import Event
from saves.files import access

MOST_MEGABYTES = 64
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
LOCK_SECONDS = 10
_LOCK_POLL_SECONDS = 0.005
_WINDOWS_TRIES = 50
_TORN = b"~"  # the first byte of a file while it is overwritten, so that it reads as no JSON

ProblemKind = Literal[
    "missing",
    "exists",
    "folder",
    "no_folder",
    "unreadable",
    "too_big",
    "empty",
    "not_utf8",
    "cut_short",
    "not_json",
    "not_a_save",
    "not_a_sheet",
    "sheet_too_big",
    "notes_too_big",
    "newer",
    "bad_field",
    "flawed",
    "disk_full",
    "read_only",
    "unwritable",
    "locked",
    "changed",
    "bad_settings",
    "bad_table",
    "bad_waiting",
    "table_taken",
    "no_copy",
    "no_input",
    "no_output",
    "system",
]
DAMAGED_FILE_KINDS: tuple[ProblemKind, ...] = (
    "missing",
    "empty",
    "not_utf8",
    "cut_short",
    "not_json",
    "not_a_save",
    "bad_field",
    "flawed",
)

T = TypeVar("T")


class FileProblem(Exception):
    """Why a file cannot be used. `detail` is a library's own words, or a flaw found by the core."""

    def __init__(self, kind: ProblemKind, path: Path, detail: str | Event = "") -> None:
        super().__init__(kind, path, detail)
        self.kind, self.path, self.detail = kind, path, detail

    def __str__(self) -> str:
        return f"{self.path}: {self.kind}" + (f" ({self.detail})" if self.detail else "")


def system_problem(error: OSError) -> FileProblem:
    """Wrap an `OSError` that has no more specific kind in a `FileProblem`."""
    return FileProblem("system", Path(error.filename or "."), error.strerror or str(error))


def as_problem(error: FileProblem | OSError) -> FileProblem:
    """Return a `FileProblem` unchanged, or wrap an `OSError` in one."""
    return error if isinstance(error, FileProblem) else system_problem(error)


def is_a_broken_pipe(error: OSError) -> bool:
    """Return whether a write failed because the reader has gone, which Windows calls EINVAL."""
    is_the_windows_kind = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or is_the_windows_kind


def read_stream(stream: BinaryIO, path: Path) -> bytes:
    """Read a stream to its end, up to the size limit. `path` names it in any `FileProblem`."""
    try:
        data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise FileProblem("unreadable", path, error.strerror or "") from None
    if len(data) > MOST_BYTES:
        raise FileProblem("too_big", path)
    return data


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    """Return a file's times and size, which change when it is written."""
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _read_whole(stream: BinaryIO, path: Path) -> bytes:
    """Read a consistent copy of a file, trying again if it changes meanwhile.

    If the file is marked as torn by an unfinished overwrite, its draft is read instead.
    """
    while True:
        before = os.fstat(stream.fileno())
        if before.st_size > MOST_BYTES:
            raise FileProblem("too_big", path)
        if not before.st_size:  # a pipe has no size
            return read_stream(stream, path)
        stream.seek(0)
        data = stream.read()
        if data.startswith(_TORN):
            with suppress(OSError):
                data = companion_path(path, "tmp").read_bytes()
        if _stamp(os.fstat(stream.fileno())) == _stamp(before):
            return data


def read(path: Path) -> bytes:
    """Return a file's bytes, or raise `FileProblem`."""
    try:
        if path.is_dir():  # Windows would call it a lack of permission
            raise FileProblem("folder", path)
        with _retry_on_windows(lambda: path.open("rb")) as stream:
            return _read_whole(stream, path)
    except FileNotFoundError:
        raise FileProblem("missing", path) from None
    except OSError as error:
        raise FileProblem("unreadable", path, error.strerror or "") from None


def utf8_of(data: bytes, path: Path) -> bytes:
    """Check that bytes are UTF-8, and return them without a byte-order mark.

    They stay bytes because a single “œ” would double the memory that a `str` takes.
    """
    text_of(data, path)
    return data.removeprefix(codecs.BOM_UTF8)


def text_of(data: bytes, path: Path) -> str:
    """Decode a file's bytes as UTF-8, or raise `FileProblem`."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise FileProblem("not_utf8", path) from None


def decode(
    text: str | bytes,
    type: type[T],
    path: Path,
    misfit: ProblemKind = "bad_field",
    *,
    strict: bool = True,
) -> T:
    """Decode JSON as `type`, or raise `FileProblem`: of kind `misfit` if its shape is wrong."""
    if not text or text.isspace():
        raise FileProblem("empty", path)
    try:
        return msgspec.json.decode(text, type=type, strict=strict)
    except msgspec.ValidationError as error:
        raise FileProblem(misfit, path, str(error)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        kind: ProblemKind = "cut_short" if "truncated" in str(error) else "not_json"
        raise FileProblem(kind, path, str(error)) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn any `OSError` in the block into a `FileProblem` about writing `path`."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise FileProblem("disk_full", path) from None
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise FileProblem("read_only", path) from None
        raise FileProblem("unwritable", path, error.strerror or "") from None


def companion_path(path: Path, suffix: str) -> Path:
    """Return the path of a file's hidden companion, `.NAME.suffix`.

    Symbolic links are resolved first, so that all links to a file share its companions.
    """
    real = Path(os.path.realpath(path))
    return real.parent / f".{real.name}.{suffix}"


def _retry_on_windows(attempt: Callable[[], T]) -> T:
    """Return `attempt()`, retrying briefly on Windows while it raises `PermissionError`.

    Windows refuses to replace a file while `watch` reads it, or to read one being replaced.
    """
    for _ in range(_WINDOWS_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return attempt()
        time.sleep(0.01)
    return attempt()


def rename_over(draft: Path, path: Path) -> None:
    """Put a file in the place of another, waiting a moment for any reader on Windows."""
    _retry_on_windows(lambda: draft.replace(path))


@contextmanager
def _read_only_lock(lock: Path, path: Path) -> Iterator[None]:
    """Lock another account's lock file by opening it read-only, which filelock cannot do."""
    if sys.platform == "win32" or not lock.exists():
        raise FileProblem("read_only", path)
    import fcntl

    deadline = time.monotonic() + LOCK_SECONDS
    with lock.open("rb") as stream:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() > deadline:
                raise FileProblem("locked", path)
            time.sleep(_LOCK_POLL_SECONDS)
        yield


def _share_lock(lock: Path, path: Path) -> None:
    """Give a lock file the same access as its save, and let anyone read it.

    Being readable keeps it usable if the save is shared more widely later.
    """
    with suppress(OSError):
        file = os.open(lock, os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0))
        try:
            if os.fstat(file).st_nlink == 1:
                access.copy_access(path, file, 0o644)
        finally:
            os.close(file)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a file's lock during the block. Raise `FileProblem` if it cannot be had in time.

    Hold it for one change only, so that a frozen connection never blocks the next one.
    """
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    lock = companion_path(path, "lock")
    with ExitStack() as held:
        with writing(path):
            if not lock.parent.is_dir():  # filelock would make it
                raise FileProblem("no_folder", path)
            try:
                held.enter_context(FileLock(lock).acquire(LOCK_SECONDS, _LOCK_POLL_SECONDS))
            except Timeout:
                raise FileProblem("locked", path) from None
            except PermissionError:
                held.enter_context(_read_only_lock(lock, path))
        yield
        _share_lock(lock, path)


def _sync(file: int) -> None:
    """Flush a file to the disk. On macOS, `fsync` alone leaves it in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file)


def _write_through(stream: BinaryIO, data: bytes) -> None:
    """Write data and wait until it is on the disk."""
    stream.write(data)
    stream.flush()
    _sync(stream.fileno())


def _overwrite(path: Path, data: bytes) -> None:
    """Overwrite a file in place. Until the last write, it is the old one or marked as torn."""
    with path.open("r+b") as stream:
        # Reserve the room with spaces first, so a full disk leaves the old JSON readable.
        _write_through(stream, b" " * (len(data) - stream.seek(0, os.SEEK_END)))
        stream.seek(0)
        _write_through(stream, _TORN)
        stream.truncate(len(data))
        _write_through(stream, data[1:])
        stream.seek(0)
        _write_through(stream, data[:1])


def _is_torn(path: Path) -> bool:
    """Return whether a file is marked as partly overwritten."""
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(1) == _TORN
    return False


def _clear_draft(real: Path, draft: Path) -> None:
    """Remove a draft, unless the real file is torn and the draft is its only complete copy."""
    if os.path.lexists(draft) and not _is_torn(real):
        draft.unlink()


def _finish_torn(real: Path, draft: Path) -> None:
    """Complete an interrupted overwrite, if any, by copying or else renaming its draft."""
    if os.path.lexists(draft) and _is_torn(real):
        if os.access(real, os.W_OK):
            _overwrite(real, draft.read_bytes())
        else:
            rename_over(draft, real)


def replace(path: Path, data: bytes, like: Path | None = None) -> None:
    """Replace a file's contents atomically, with the access of `like` or of the old file.

    If renaming would change the file's owner or group, it is overwritten in place instead, and
    `read` uses the complete draft beside it meanwhile. The caller holds the lock.
    """
    if len(data) > MOST_BYTES:
        raise FileProblem("too_big", path)
    real, draft = Path(os.path.realpath(path)), companion_path(path, "tmp")
    with writing(path):
        _finish_torn(real, draft)
        try:
            _clear_draft(real, draft)  # left by a crash, and perhaps another account's
            with draft.open("xb") as stream:
                same_owners = access.copy_access(like or real, stream.fileno())
                _write_through(stream, data)
            if same_owners or not os.access(real, os.W_OK):
                rename_over(draft, real)
            else:
                _overwrite(real, data)
        finally:
            _clear_draft(real, draft)
    with suppress(OSError):  # not every system can sync a folder, and the file is in place
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def set_aside(copy: Path) -> Path:
    """Rename a file with the first free numeric suffix, and return its new path."""
    names = (copy.with_name(f"{copy.name}.{number}") for number in count(1))
    with writing(copy):
        return copy.rename(next(name for name in names if not os.path.lexists(name)))
