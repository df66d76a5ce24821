"""The GM's data folder, and the encounters in it."""

import os
import re
import secrets
import shutil
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace
from platformdirs import user_data_path

from core.model.encounter import Encounter
from core.model.limits import LONGEST_NAME
from core.model.names import composed
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, earlier_copies, good_copy
from saves.files.save_format import FORMAT, Outline, SideOutline
from saves.timeline.history import History
from saves.timeline.stages import Stage, stage_from


def home() -> Path:
    return Path(os.environ.get("SR54_HOME") or user_data_path("sr54-tracker", appauthor=False))


def encounters() -> Path:
    return home() / "encounters"


def trash() -> Path:
    return home() / "trash"


def find(path: Path) -> Path:
    """A bare word that is no file here may name an encounter of the data folder, even deleted."""
    listed = encounters() / f"{path}.json"
    bare = str(path) == path.stem and not os.path.lexists(path)
    known = os.path.lexists(listed) or os.path.lexists(disk.beside(listed, "good"))
    return listed if bare and known else path


def listed_as(path: Path) -> str | None:
    """The bare name of the encounter whose file has this name. `find` takes only that.

    A script that runs in the wrong folder must not change another fight than the one it names.
    """
    is_listed = str(path) == f"{path.stem}.json" and os.path.lexists(encounters() / path)
    return path.stem if is_listed else None


def as_name(text: str) -> str:
    """Outside text, such as a file's name, made fit to be a name."""
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return composed(" ".join(printable.split()))[:LONGEST_NAME]


def blank(name: str, seed: int | None = None) -> History:
    seed = secrets.randbits(48) if seed is None else seed
    return History(Encounter(as_name(name), seed, ended=False))


def free_path(folder: Path, name: str) -> Path:
    """Only letters and digits reach the file's name, so no name can lead out of the folder."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:50] or "encounter"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", stem):  # devices, on Windows
        stem += "-encounter"
    paths = (folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    # A good copy whose save is gone may be all that is left of an encounter.
    return next(p for p in paths if not any(map(os.path.lexists, (p, disk.beside(p, "good")))))


def _new_path(name: str) -> Path:
    with disk.writing(encounters()):
        encounters().mkdir(parents=True, exist_ok=True)
    return free_path(encounters(), name)


def create(history: History) -> EncounterFile:
    return EncounterFile.create(_new_path(history.state.name), history)


def copy(history: History, name: str) -> EncounterFile:
    """Save a copy with dice of its own, or a fight played twice would roll the same."""
    fresh = blank(name).state
    return create(replace(history, state=replace(history.state, name=fresh.name, seed=fresh.seed)))


def _opens(path: Path) -> bool:
    try:
        EncounterFile(path)
    except FileProblem:
        return False
    return True


def recovered(path: Path, history: History, source: Path) -> EncounterFile:
    """A new file beside `path`, for the history that was read from its copy at `source`."""
    return EncounterFile.create(free_path(path.parent, f"{path.stem} recovered"), history, source)


def recover(path: Path) -> EncounterFile:
    """Open the good copy as a new file beside the damaged one, which is left as it is.

    For a save that is whole, it is the copy of the deleted save whose name it took, if any.
    """
    earlier = earlier_copies(path)
    if earlier and _opens(path):
        file = recovered(path, EncounterFile(earlier[-1]).history, earlier[-1])
        with disk.writing(earlier[-1]):
            earlier[-1].unlink()
        return file
    history = good_copy(path)
    if history is None:
        if path.is_dir():
            raise FileProblem("folder", path)
        raise FileProblem("no_copy" if path.parent.is_dir() else "no_folder", path)
    return recovered(path, history, disk.beside(path, "good"))


def move_with_companions(path: Path, folder: Path) -> Path:
    """Move a file and its hidden copies to a free name in a folder. The caller holds the lock."""
    new = Path(shutil.move(path, free_path(folder, path.stem)))
    for companion in ("good", "tmp", *(f"format-{number}" for number in range(1, FORMAT))):
        with suppress(FileNotFoundError):
            shutil.move(disk.beside(path, companion), disk.beside(new, companion))
    return new


def move(path: Path, folder: Path) -> Path:
    """Into the trash, or back out of it."""
    with disk.locked(path), disk.writing(path):
        folder.mkdir(parents=True, exist_ok=True)
        new = move_with_companions(path, folder)
    if marked("party") == path.absolute():  # release 2's, until `parties` has kept its party
        _mark("party", new)
    return new


def marked(bookmark: str) -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode((home() / bookmark).read_bytes()))
    return None


def _mark(bookmark: str, path: Path) -> None:
    """A bookmark only points at a save, so nothing is lost if it cannot be written."""
    if marked(bookmark) != path.absolute():
        with suppress(OSError, FileProblem):
            home().mkdir(parents=True, exist_ok=True)
            disk.replace(home() / bookmark, os.fsencode(path.absolute()))


def _existing(bookmark: str) -> Path | None:
    path = marked(bookmark)
    return path if path and os.path.isfile(path) else None  # noqa: PTH113


def remember(path: Path) -> None:
    """Note which encounter was opened last, to preselect its row."""
    _mark("last", path)


def last_opened() -> Path | None:
    return _existing("last")


def note_opened(file: EncounterFile) -> None:
    remember(file.path)
    if file.history.state.round:
        note_playing(file.path)


def note_playing(path: Path) -> None:
    """Note which fight the players' view is to follow."""
    _mark("playing", path)


def playing() -> Path | None:
    return _existing("playing")


class Listed(NamedTuple):
    """`saved` is when, in nanoseconds."""

    path: Path
    name: str
    round: int = 0
    combatants: int = 0
    damaged: bool = False
    stage: Stage = "prepared"
    sides: tuple[tuple[str, int], ...] = ()
    saved: int = 0


class _Known(Struct, array_like=True):
    """A row of the list, good while the file has this time, size and inode."""

    stamp: tuple[int, ...]
    name: str
    round: int
    stage: Stage
    sides: tuple[tuple[str, int], ...]


def _read_row(path: Path, stamp: tuple[int, ...]) -> _Known:
    whole = disk.decode(disk.utf8_of(disk.read(path), path), Outline, path)
    state, log = whole.state, disk.decode(bytes(whole.log), list[Raw], path)
    now = stage_from(state.round, state.ended, log)
    try:
        sides = Counter(json.decode(c, type=SideOutline).side for c in state.combatants.values())
    except DecodeError:
        raise FileProblem("bad_field", path) from None
    return _Known(stamp, as_name(state.name or path.stem), state.round, now, tuple(sides.items()))


def _glance(path: Path, known: dict[str, _Known]) -> Listed:
    key = ascii(str(path))
    try:
        status = path.stat()
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if key not in known or known[key].stamp != stamp:
            known[key] = _read_row(path, stamp)
    except (OSError, FileProblem):
        return Listed(path, as_name(path.stem), damaged=True)
    row = known[key]
    count = sum(members for _side, members in row.sides)
    return Listed(path, row.name, row.round, count, False, row.stage, row.sides, stamp[0])


def _saved_at(path: Path) -> int:
    try:
        return path.lstat().st_mtime_ns
    except OSError:  # it has just been moved
        return 0


def listing(folder: Path, first: Path | None = None) -> list[Listed]:
    """`first`, wherever it is, then the folder's encounters, the latest saved first."""
    paths = sorted(folder.absolute().glob("*.json"), key=lambda path: (-_saved_at(path), path))
    cache, known = home() / ".listing", dict[str, _Known]()
    with suppress(OSError, DecodeError, RecursionError):
        known = json.decode(cache.read_bytes(), type=dict[str, _Known])
    before = dict(known)
    listed = [_glance(path, known) for path in dict.fromkeys([first, *paths]) if path]
    if known != before:
        with suppress(OSError):  # it only spares the reading of every save
            cache.write_bytes(json.encode(known))
    return listed
