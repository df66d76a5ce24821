"""Reading, locking and replacing files, with every failure turned into a `FileProblem`."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar

import msgspec

from core.facts import Event

MOST_MEGABYTES = 64
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
LOCK_SECONDS = 10

ProblemKind = Literal[
    "missing", "exists", "folder", "unreadable", "too_big", "empty", "not_utf8", "cut_short",
    "not_json", "not_a_save", "not_a_sheet", "newer", "bad_field", "flawed", "disk_full",
    "read_only", "unwritable", "locked", "changed", "bad_settings", "no_copy",
]  # fmt: skip
DAMAGE: tuple[ProblemKind, ...] = (
    "missing", "empty", "not_utf8", "cut_short", "not_json", "not_a_save", "bad_field", "flawed",
)  # fmt: skip
T = TypeVar("T")


class FileProblem(Exception):
    """Why a file cannot be used. `detail` is a library's own words, or a flaw found by the core."""

    def __init__(self, kind: ProblemKind, path: Path, detail: str | Event = "") -> None:
        super().__init__(kind, path, detail)
        self.kind, self.path, self.detail = kind, path, detail


def read_stream(stream: BinaryIO, path: Path) -> bytes:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise FileProblem("too_big", path)
    return data


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > MOST_BYTES:
                raise FileProblem("too_big", path)
            return stream.read() if size else read_stream(stream, path)  # a pipe has no size
    except FileNotFoundError:
        raise FileProblem("missing", path) from None
    except IsADirectoryError:
        raise FileProblem("folder", path) from None
    except OSError as error:
        raise FileProblem("unreadable", path, error.strerror or "") from None


def text_of(data: bytes, path: Path) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise FileProblem("not_utf8", path) from None


def decode(
    text: str, type: type[T], path: Path, misfit: ProblemKind = "bad_field", *, strict: bool = True
) -> T:
    """JSON as `type`. `misfit` is the problem to report for JSON of another shape."""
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
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise FileProblem("disk_full", path) from None
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise FileProblem("read_only", path) from None
        raise FileProblem("unwritable", path, error.strerror or "") from None


def beside(path: Path, suffix: str) -> Path:
    """A hidden companion of the real file, so that every link to it shares one."""
    real = Path(os.path.realpath(path))
    return real.with_name(f".{real.name}.{suffix}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Held for one change only, so a frozen connection never blocks the next one."""
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    lock = FileLock(beside(path, "lock"), timeout=LOCK_SECONDS)
    with writing(path):
        try:
            lock.acquire(poll_interval=0.005)
        except Timeout:
            raise FileProblem("locked", path) from None
    try:
        yield
    finally:
        lock.release()


def replace(path: Path, data: bytes, like: Path | None = None) -> None:
    """Put `data` in place whole or not at all, with the permissions of `like` or the old file.

    The caller holds the lock.
    """
    if len(data) > MOST_BYTES:
        raise FileProblem("too_big", path)
    real, draft = Path(os.path.realpath(path)), beside(path, "tmp")
    with writing(path):
        try:
            with draft.open("wb") as stream:
                with suppress(FileNotFoundError):
                    shutil.copymode(like or real, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(real)
        except OSError:
            draft.unlink(missing_ok=True)
            raise
    with suppress(OSError):  # not every system can sync a folder, and the file is in place
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
