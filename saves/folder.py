"""The GM's data folder, and the encounters in it."""

import os
import re
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from platformdirs import user_data_path

from core.encounter import Encounter
from core.limits import LONGEST_NAME
from saves import disk
from saves.disk import FileProblem
from saves.encounter_file import EncounterFile, good_copy
from saves.history import History
from saves.save_format import Outline


def home() -> Path:
    return Path(os.environ.get("SR54_HOME") or user_data_path("sr54-tracker", appauthor=False))


def encounters() -> Path:
    return home() / "encounters"


def trash() -> Path:
    return home() / "trash"


def find(path: Path) -> Path:
    """A bare word that is no file here may name an encounter of the data folder."""
    listed = encounters() / f"{path}.json"
    bare = str(path) == path.stem and not os.path.lexists(path)
    return listed if bare and os.path.lexists(listed) else path


def as_name(text: str) -> str:
    """Outside text, such as a file's name, made fit to be a name."""
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return " ".join(printable.split())[:LONGEST_NAME]


def blank(name: str, seed: int | None = None) -> History:
    return History(Encounter(as_name(name), secrets.randbits(48) if seed is None else seed))


def _free_path(folder: Path, name: str) -> Path:
    """Only letters and digits reach the file's name, so no name can lead out of the folder."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:50] or "encounter"
    paths = (folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    # A good copy whose save is gone may be all that is left of an encounter.
    return next(p for p in paths if not any(map(os.path.lexists, (p, disk.beside(p, "good")))))


def create(history: History) -> EncounterFile:
    with disk.writing(encounters()):
        encounters().mkdir(parents=True, exist_ok=True)
    return EncounterFile.create(_free_path(encounters(), history.state.name), history)


def copy(history: History, name: str) -> EncounterFile:
    """A copy has dice of its own, or a fight played twice would roll the same."""
    fresh = blank(name).state
    return create(replace(history, state=replace(history.state, name=fresh.name, seed=fresh.seed)))


def recover(path: Path) -> EncounterFile:
    """Open the good copy as a new file beside the damaged one, which is left as it is."""
    history = good_copy(path)
    if history is None:
        raise FileProblem("no_copy", path)
    return EncounterFile.create(_free_path(path.parent, f"{path.stem} recovered"), history)


def move(path: Path, folder: Path) -> Path:
    """Into the trash, or back out of it."""
    with disk.locked(path), disk.writing(path):
        folder.mkdir(parents=True, exist_ok=True)
        new = path.rename(_free_path(folder, path.stem))
        for companion in ("good", "format-1"):
            with suppress(FileNotFoundError):
                disk.beside(path, companion).rename(disk.beside(new, companion))
    return new


def remember(path: Path) -> None:
    """Note which encounter was opened last. It only preselects a row, so it may fail."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / "last").write_bytes(os.fsencode(path.absolute()))


def last_opened() -> Path | None:
    with suppress(OSError):
        path = Path(os.fsdecode((home() / "last").read_bytes()))
        return path if path.is_file() else None
    return None


class Listed(NamedTuple):
    path: Path
    name: str
    round: int = 0
    combatants: int = 0
    damaged: bool = False


def _glance(path: Path) -> Listed:
    try:
        state = disk.decode(disk.text_of(disk.read(path), path), Outline, path).state
    except FileProblem:
        return Listed(path, as_name(path.stem), damaged=True)
    return Listed(path, as_name(state.name or path.stem), state.round, len(state.combatants))


def listing(folder: Path, first: Path | None = None) -> list[Listed]:
    """`first`, wherever it is, then the folder's encounters, the latest saved first."""
    paths = sorted(folder.absolute().glob("*.json"), key=lambda p: (-p.lstat().st_mtime_ns, p))
    return [_glance(path) for path in dict.fromkeys([first, *paths]) if path]
