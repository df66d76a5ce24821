"""A party's file in the data folder: its shape, and reading and writing it as safely as a save."""

import os
from hashlib import blake2b
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, unquote_to_bytes

from msgspec import Meta

from core.mechanics.integrity import find_integrity_error
from core.model.encounter import Encounter, PartyMark
from core.model.limits import Label, Name, Tally, Value
from core.model.names import as_name
from core.party import with_absent_members
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import DAMAGED_FILE_KINDS, FileProblem
from saves.files.save_format import FORMAT, Header, check_format, indented_json, keep_old_format

UnixTime = Annotated[float, Meta(ge=0, le=10**10)]


def encode_save_path(path: Path) -> str:
    """Encode a save's path for a party's file, relative to the data folder if it is inside."""
    path, home = Path(os.path.realpath(path)), os.path.realpath(folder.home())
    # Quoted, since a path need not be text that JSON can hold
    place = path.relative_to(home) if path.is_relative_to(home) else path
    return quote(os.fsencode(place.as_posix()))


def decode_save_path(place: str) -> Path:
    return folder.home() / os.fsdecode(unquote_to_bytes(place).replace(b"\0", b""))


class Holder(Value, frozen=True):
    """The one save whose steps change a party.

    `place` is its encoded path. `brought` is the party's id and revision that the save had recorded
    when it became the holder. It is `vacant` while it has none of the party's members, as after
    their arrival is undone.
    """

    place: str
    seed: int
    name: Label
    brought: PartyMark | None = None
    vacant: bool = False

    @classmethod
    def at(cls, path: Path, state: Encounter) -> "Holder":
        """Return the holder that describes the save at `path`, in this state."""
        return cls(encode_save_path(path), state.seed, state.name, state.party)

    @property
    def path(self) -> Path:
        return decode_save_path(self.place)

    def is_at(self, path: Path) -> bool:
        """Return whether a path is the holder's. On Windows, either kind of slash may be stored."""
        return self.path == decode_save_path(encode_save_path(path))

    @property
    def title(self) -> str:
        """The fight's name, or else the name of its file."""
        return self.name or as_name(self.path.stem)


class Party(Value, frozen=True):
    """The contents of a party's file.

    `standing` is the party as it is in its holder, and `fought` is when it last fought. `away`
    keeps the members who are absent from that fight, as they last were.
    """

    format: Tally
    id: Name
    revision: Tally
    holder: Holder
    fought: UnixTime
    standing: Encounter
    away: Encounter | None = None

    @property
    def mark(self) -> PartyMark:
        return PartyMark(self.id, self.revision)

    @property
    def whole(self) -> Encounter:
        """The party with its absent members included."""
        return with_absent_members(self.standing, self.away)


class _Stay3(Value, frozen=True):
    """One fight of a party, in format 3."""

    fight: Holder
    fought: UnixTime
    standing: Encounter
    begun: bool = True
    asked: bool = False
    away: Encounter | None = None


class _Party3(Value, frozen=True):
    """A party's file in format 3, which kept its last two fights.

    The later one counted, unless its start was undone.
    """

    format: Tally
    stays: Annotated[tuple[_Stay3, ...], Meta(min_length=1)]
    older: tuple[Holder, ...] = ()

    def migrated(self) -> Party:
        """Return the party in the current format, from its first listed stay that has begun.

        If none has, use the first.
        """
        now = next((stay for stay in self.stays if stay.begun), self.stays[0])
        # Reading never writes, so every reading must give the same id.
        id = blake2b(repr((now.fight.place, now.fought)).encode(), digest_size=8).hexdigest()
        return Party(FORMAT, id, 1, now.fight, now.fought, now.standing, now.away)


def _parse(data: bytes, path: Path) -> Party:
    """Decode a party's file, migrating format 3; raise `FileProblem` if it is not valid."""
    text = disk.utf8_of(data, path)
    check_format(text, path, FORMAT)
    if disk.decode(text, Header, path).format <= 3:
        party = disk.decode(text, _Party3, path).migrated()
    else:
        party = disk.decode(text, Party, path)
    for state in filter(None, (party.standing, party.away)):
        if fault := find_integrity_error(state):
            raise FileProblem("flawed", path, fault)
    return party


def _read(path: Path) -> Party:
    return _parse(disk.read(path), path)


def read(path: Path) -> Party:
    """Read a party, from its backup if the file is damaged."""
    try:
        return _read(path)
    except FileProblem as fault:
        if fault.kind not in DAMAGED_FILE_KINDS:
            raise
        try:
            return _read(disk.companion_path(path, "good"))
        except FileProblem:
            raise fault from None


def pending_path(path: Path) -> Path:
    """Return the path where a party's next version waits until its step is saved."""
    return disk.companion_path(path, "next")


def paths_with_pending_write(directory: Path) -> list[Path]:
    """List the paths of the parties that have a next version waiting, new parties included."""
    found = directory.glob(".*.json.next")
    return [directory / one.name[1:].removesuffix(".next") for one in found]


def write_pending(path: Path, party: Party) -> None:
    """Write a party's next version beside it. The caller holds the lock."""
    data = indented_json(party)
    _parse(data, path)  # never replace a valid file with an invalid one
    disk.replace(pending_path(path), data, like=path)


def confirm_pending(path: Path) -> None:
    """Make the pending version the party's file and its backup. The caller holds the lock.

    A damaged old file is set aside, and one in an older format is backed up.
    """
    if os.path.lexists(path):
        old = disk.read(path)
        try:
            _parse(old, path)
        except FileProblem:
            disk.set_aside(path)
        else:
            keep_old_format(old, path, FORMAT)
    disk.replace(path, disk.read(pending_path(path)))
    with disk.writing(path):
        disk.rename_over(pending_path(path), disk.companion_path(path, "good"))


def write(path: Path, party: Party) -> None:
    """Write a party and its backup. The caller holds the lock."""
    write_pending(path, party)
    confirm_pending(path)
