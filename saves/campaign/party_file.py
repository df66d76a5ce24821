"""A party's file in the data folder: its shape, and reading and writing it as safely as a save."""

import os
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, unquote_to_bytes

from msgspec import Meta

from core.engine.integrity import find_integrity_error
from core.model.encounter import Encounter
from core.model.limits import Tally, Value
from core.people.party import reunited
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import DAMAGE, FileProblem
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import FORMAT, check_format, indented


class FightMark(Value, frozen=True):
    """Which save a fight is. `place` is its path, from the data folder if it is inside."""

    place: str
    seed: int
    name: str

    @classmethod
    def of(cls, file: EncounterFile) -> "FightMark":
        return cls.at(file.path, file.history.state)

    @classmethod
    def at(cls, path: Path, state: Encounter) -> "FightMark":
        path, home = Path(os.path.realpath(path)), os.path.realpath(folder.home())
        place = path.relative_to(home) if path.is_relative_to(home) else path
        # Quoted, since a path need not be text that JSON can hold
        return cls(quote(os.fsencode(place)), state.seed, state.name)

    @property
    def path(self) -> Path:
        return folder.home() / os.fsdecode(unquote_to_bytes(self.place).replace(b"\0", b""))

    def opened(self) -> EncounterFile | None:
        """Open its save, if that is still where it was."""
        try:
            file = EncounterFile(self.path)
        except FileProblem:
            return None
        return file if file.history.state.seed == self.seed else None

    def is_copy(self, other: "FightMark") -> bool:
        return (self.seed, self.name) == (other.seed, other.name)

    def is_fight(self, other: "FightMark") -> bool:
        """Tell whether `other` is this fight, even once its file is moved."""
        if (self.seed, self.place) == (other.seed, other.place):
            return True
        return self.is_copy(other) and not os.path.lexists(self.path)


class Stay(Value, frozen=True):
    """The party as it stands in one fight, and when it last `fought` there, in Unix seconds.

    A stay is not `begun` while the fight's start is undone, unless the GM `asked` for it. Those who
    were `away` from the fight are kept as they last stood.
    """

    fight: FightMark
    fought: Annotated[float, Meta(ge=0, le=10**10)]
    standing: Encounter
    begun: bool = True
    asked: bool = False
    away: Encounter | None = None

    @property
    def whole(self) -> Encounter:
        return reunited(self.standing, self.away)


class Party(Value, frozen=True):
    """`stays` has its latest fight, and the one before. What happens in `older` never counts."""

    format: Tally
    stays: Annotated[tuple[Stay, ...], Meta(min_length=1)]
    older: tuple[FightMark, ...] = ()

    @property
    def now(self) -> Stay:
        return next((stay for stay in self.stays if stay.begun), self.stays[0])


def _read(path: Path) -> Party:
    return _parse(disk.read(path), path)


def _parse(data: bytes, path: Path) -> Party:
    text = disk.utf8_of(data, path)
    check_format(text, path, FORMAT)
    party = disk.decode(text, Party, path)
    for state in (one for stay in party.stays for one in (stay.standing, stay.away) if one):
        if fault := find_integrity_error(state):
            raise FileProblem("flawed", path, fault)
    return party


def read(path: Path) -> Party:
    """Read a party, from its good copy if the file is damaged."""
    try:
        return _read(path)
    except FileProblem as fault:
        if fault.kind not in DAMAGE:
            raise
        try:
            return _read(disk.beside(path, "good"))
        except FileProblem:
            raise fault from None


def write(path: Path, party: Party) -> None:
    """Write a party and its good copy. A damaged file is set aside. The caller holds the lock."""
    data = indented(party)
    _parse(data, path)  # what would not open again must not replace what does
    if os.path.lexists(path):
        try:
            _read(path)
        except FileProblem:
            disk.set_aside(path)
    disk.replace(path, data)
    disk.replace(disk.beside(path, "good"), data, like=path)
