"""The file with the phone table's address, secrets and seats, which only the GM can read."""

import getpass
import os
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from msgspec import Meta, field, json

from core.model.limits import Value
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import FileProblem

if TYPE_CHECKING:
    from filelock import BaseFileLock

_T = TypeVar("_T")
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
    never leaves the server. It stays `open` through a restart, until the GM closes it. Two seats
    with one secret are on one phone.
    """

    host: str
    port: Port
    secret: Secret = field(default_factory=new_secret)
    salt: Secret = field(default_factory=new_secret)
    seats: tuple[Seat, ...] = ()
    open: bool = False


def path() -> Path:
    return folder.home() / "phones.json"


def waiting_path() -> Path:
    """Return where the proposals and answers that wait for the GM are kept."""
    return folder.home() / "phones-waiting.json"


def sheets_path() -> Path:
    """Return where the sheets that players have written wait for the GM."""
    return folder.home() / "phones-sheets.json"


def load_private(file: Path, shape: type[_T]) -> _T | None:
    """Read one of the table's files, or return None if it is not there."""
    if not os.path.lexists(file):
        return None
    try:
        return disk.decode(disk.utf8_of(disk.read(file), file), shape, file)
    except FileProblem as fault:
        if fault.kind in disk.DAMAGED_FILE_KINDS:
            raise FileProblem("bad_table" if file == path() else "bad_waiting", file) from None
        raise


def save_private(file: Path, value: object) -> None:
    """Replace one of the table's files atomically with one that only its owner can ever read."""
    with disk.writing(file):
        folder.home().mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(prefix=".phones.", dir=folder.home())
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(json.encode(value, enc_hook=str))  # French names are a kind of `str`
                stream.flush()
                os.fsync(descriptor)
            disk.rename_over(Path(draft), file)
        finally:
            Path(draft).unlink(missing_ok=True)


def load() -> TableFile | None:
    """Read the table's file, or return None if the table was never opened."""
    return load_private(path(), TableFile)


def save(table: TableFile) -> None:
    save_private(path(), table)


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
