"""The table's address and secrets, in a file that only the GM can read."""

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
    """A phone's hold on a character, who is found again by `person`, or else by `name`."""

    secret: Secret
    person: str
    name: str


class TableFile(Value, frozen=True):
    """`secret` is in the table's link. `salt` makes the handles, and never leaves the server."""

    host: str
    port: Port
    secret: Secret = field(default_factory=new_secret)
    salt: Secret = field(default_factory=new_secret)
    seats: tuple[Seat, ...] = ()


def path() -> Path:
    return folder.home() / "phones.json"


def load() -> TableFile | None:
    """Give nothing if the table was never opened."""
    if not os.path.lexists(path()):
        return None
    try:
        return disk.decode(disk.utf8_of(disk.read(path()), path()), TableFile, path())
    except FileProblem as fault:
        if fault.kind in disk.DAMAGE:
            raise FileProblem("bad_table", path()) from None
        raise


def save(table: TableFile) -> None:
    """Replace the file whole. It is private from its first byte, whatever the old one allowed."""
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


def _owner_note() -> Path:
    return disk.beside(path(), "owner")


def claim() -> "BaseFileLock":
    """Take the data folder's one table until the lock is released, or the process ends.

    Two open tables would write over each other's seats. If another tracker has it, raise
    `FileProblem` with what that tracker has noted of itself.
    """
    from filelock import FileLock, Timeout  # slow to import

    with disk.writing(path()):
        folder.home().mkdir(parents=True, exist_ok=True)
        lock = FileLock(disk.beside(path(), "lock"), thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            owner = "?"
            with suppress(OSError):
                owner = _owner_note().read_text("utf-8", "replace")
            raise FileProblem("table_taken", path(), owner) from None
    return lock


def note_owner(address: str) -> None:
    """Say which tracker has claimed the table, for any other that tries."""
    user = os.environ.get("USER") or os.environ.get("USERNAME")
    about = user, f"PID {os.getpid()}", address, time.strftime("%Y-%m-%d %H:%M")
    with disk.writing(path()):
        _owner_note().write_text(", ".join(filter(None, about)), "utf-8", "replace")


def check_unclaimed() -> None:
    """Raise `FileProblem` if another tracker has the table open."""
    if folder.home().is_dir():
        claim().release()
