"""The file with the phone table's address, secrets and seats, which only the GM can read."""

import getpass
import os
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, field, json

from core.model.limits import Value
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import FileProblem

if TYPE_CHECKING:
    from filelock import BaseFileLock

SECRET_BYTES = 16
Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22}\Z")]
Port = Annotated[int, Meta(ge=0, le=65535)]


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


class Seat(Value, frozen=True):
    """One phone's claim on a character, who is identified by `person`, or else by `name`."""

    secret: Secret
    person: str
    name: str


class TableFile(Value, frozen=True):
    """The saved state of the phone table.

    `secret` is part of the table's link. `salt` is used to derive the handles that replace ids, and
    never leaves the server.
    """

    host: str
    port: Port
    secret: Secret = field(default_factory=new_secret)
    salt: Secret = field(default_factory=new_secret)
    seats: tuple[Seat, ...] = ()


def path() -> Path:
    return folder.home() / "phones.json"


def load() -> TableFile | None:
    """Read the table's file, or return None if the table was never opened."""
    if not os.path.lexists(path()):
        return None
    try:
        return disk.decode(disk.utf8_of(disk.read(path()), path()), TableFile, path())
    except FileProblem as fault:
        if fault.kind in disk.DAMAGED_FILE_KINDS:
            raise FileProblem("bad_table", path()) from None
        raise


def save(table: TableFile) -> None:
    """Replace the table's file atomically with one that only its owner can ever read."""
    with disk.writing(path()):
        folder.home().mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(prefix=".phones.", dir=folder.home())
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(json.encode(table))
                stream.flush()
                os.fsync(descriptor)
            Path(draft).replace(path())
        finally:
            Path(draft).unlink(missing_ok=True)


def _owner_note_path() -> Path:
    return disk.companion_path(path(), "owner")


def claim() -> "BaseFileLock":
    """Take and return the lock that lets only one tracker open this data folder's table.

    Two open tables would write over each other's seats. If another tracker has the lock, raise
    `FileProblem` with what it wrote in `note_owner`.
    """
    from filelock import FileLock, Timeout  # slow to import

    with disk.writing(path()):
        folder.home().mkdir(parents=True, exist_ok=True)
        lock = FileLock(disk.companion_path(path(), "lock"), thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            owner = "?"
            with suppress(OSError):
                owner = _owner_note_path().read_text("utf-8", "replace")
            raise FileProblem("table_taken", path(), owner) from None
    return lock


def note_owner(address: str) -> None:
    """Record which tracker has claimed the table, to be shown to any other that tries."""
    user = ""
    with suppress(KeyError, OSError):  # an account may have no name
        user = getpass.getuser()
    about = user, f"PID {os.getpid()}", address, time.strftime("%Y-%m-%d %H:%M")
    with disk.writing(path()):
        _owner_note_path().write_text(", ".join(filter(None, about)), "utf-8", "replace")


def check_unclaimed() -> None:
    """Raise `FileProblem` if another tracker has the table open."""
    if folder.home().is_dir():
        claim().release()
