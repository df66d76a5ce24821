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
from core.model.names import as_name
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, earlier_copies, good_copy
from saves.files.save_format import FORMAT, NotesOutline, Outline, SideOutline
from saves.timeline.history import History
from saves.timeline.stages import Stage, stage_from


def home() -> Path:
    """Return the data folder: $SR54_HOME, or else the platform's usual place."""
    return Path(os.environ.get("SR54_HOME") or user_data_path("sr54-tracker", appauthor=False))


def encounters() -> Path:
    return home() / "encounters"


def trash() -> Path:
    return home() / "trash"


def find(path: Path) -> Path:
    """Return the save that a path or a bare name refers to.

    A bare name that is no file here means the data folder's encounter of that name, if it or its
    backup exists. Anything else is returned unchanged.
    """
    listed = encounters() / f"{path}.json"
    bare = str(path) == path.stem and not os.path.lexists(path)
    known = os.path.lexists(listed) or os.path.lexists(disk.companion_path(listed, "good"))
    return listed if bare and known else path


def bare_name_of(path: Path) -> str | None:
    """Return "NAME" if `path` is just "NAME.json" and the data folder has that encounter.

    `find` accepts only the bare name: a script that runs in the wrong folder must not change
    another fight than the one it names.
    """
    is_listed = str(path) == f"{path.stem}.json" and os.path.lexists(encounters() / path)
    return path.stem if is_listed else None


def blank_history(name: str, seed: int | None = None) -> History:
    """Return the history of an empty encounter, with a random seed unless one is given."""
    seed = secrets.randbits(48) if seed is None else seed
    return History(Encounter(as_name(name), seed, ended=False))


def free_path(folder: Path, name: str) -> Path:
    """Return an unused .json path in a folder, based on `name`.

    Only its letters and digits are used, so no name can lead out of the folder.
    """
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:50] or "encounter"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", stem):  # devices, on Windows
        stem += "-encounter"
    paths = (folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    # A backup whose save is gone may be all that is left of an encounter.
    return next(
        p for p in paths if not any(map(os.path.lexists, (p, disk.companion_path(p, "good"))))
    )


def _make_folder_and_pick_path(name: str) -> Path:
    """Create the encounters folder if needed, and return an unused path in it based on `name`."""
    with disk.writing(encounters()):
        encounters().mkdir(parents=True, exist_ok=True)
    return free_path(encounters(), name)


def create(history: History) -> EncounterFile:
    """Save a history as a new file in the encounters folder."""
    return EncounterFile.create(_make_folder_and_pick_path(history.state.name), history)


def copy(history: History, name: str) -> EncounterFile:
    """Save a copy under a new name, with a new seed so that it rolls different dice.

    It keeps any scene, but reading the notes again does not update it.
    """
    fresh, scene = blank_history(name).state, history.state.scene
    scene = scene and replace(scene, file="")
    return create(
        replace(
            history, state=replace(history.state, name=fresh.name, seed=fresh.seed, scene=scene)
        )
    )


def _can_be_opened(path: Path) -> bool:
    """Return whether the save at `path` loads without a `FileProblem`."""
    try:
        EncounterFile(path)
    except FileProblem:
        return False
    return True


def save_recovered(path: Path, history: History, source: Path) -> EncounterFile:
    """Save a history, read from the backup at `source`, as a new file beside `path`."""
    return EncounterFile.create(free_path(path.parent, f"{path.stem} recovered"), history, source)


def recover(path: Path) -> EncounterFile:
    """Restore a save's backup as a new file beside it, leaving the damaged save as it is.

    If the save is intact and took the name of a deleted one, restore the deleted one's backup,
    and remove that backup. Raise `FileProblem` if there is nothing to restore.
    """
    earlier = earlier_copies(path)
    if earlier and _can_be_opened(path):
        file = save_recovered(path, EncounterFile(earlier[-1]).history, earlier[-1])
        with disk.writing(earlier[-1]):
            earlier[-1].unlink()
        return file
    history = good_copy(path)
    if history is None:
        if path.is_dir():
            raise FileProblem("folder", path)
        raise FileProblem("no_copy" if path.parent.is_dir() else "no_folder", path)
    return save_recovered(path, history, disk.companion_path(path, "good"))


def move_with_companions(path: Path, folder: Path) -> Path:
    """Move a file and its hidden copies to a free name in a folder. The caller holds the lock."""
    new = Path(shutil.move(path, free_path(folder, path.stem)))
    for companion in ("good", "tmp", *(f"format-{number}" for number in range(1, FORMAT))):
        with suppress(FileNotFoundError):
            shutil.move(disk.companion_path(path, companion), disk.companion_path(new, companion))
    return new


def move(path: Path, folder: Path) -> Path:
    """Move a save into the trash or back out of it, creating `folder`, and return its new path."""
    with disk.locked(path), disk.writing(path):
        folder.mkdir(parents=True, exist_ok=True)
        new = move_with_companions(path, folder)
    if (
        read_bookmark("party") == path.absolute()
    ):  # release 2's bookmark, needed until it is migrated
        _write_bookmark("party", new)
    return new


def read_bookmark(bookmark: str) -> Path | None:
    """Return the path that a bookmark file points to, or None if there is no such bookmark."""
    with suppress(OSError):
        return Path(os.fsdecode((home() / bookmark).read_bytes()))
    return None


def _write_bookmark(bookmark: str, path: Path) -> None:
    """Point a bookmark at a save. Failure is ignored, since no data is lost by it."""
    if read_bookmark(bookmark) != path.absolute():
        with suppress(OSError, FileProblem):
            home().mkdir(parents=True, exist_ok=True)
            disk.replace(home() / bookmark, os.fsencode(path.absolute()))


def _bookmarked_file(bookmark: str) -> Path | None:
    """Return the path that a bookmark points to, if that file still exists."""
    path = read_bookmark(bookmark)
    return path if path and os.path.isfile(path) else None  # noqa: PTH113


def note_last_opened(path: Path) -> None:
    """Note which encounter was opened last, to preselect its row."""
    _write_bookmark("last", path)


def last_opened() -> Path | None:
    return _bookmarked_file("last")


def note_opened(file: EncounterFile) -> None:
    """Bookmark a save as the last opened, and as the one being played if it is under way."""
    note_last_opened(file.path)
    if file.history.state.round:
        note_playing(file.path)


def note_playing(path: Path) -> None:
    """Note which fight the players' view is to follow."""
    _write_bookmark("playing", path)


def fight_being_played() -> Path | None:
    """Return the path of the fight that the players' view is to follow, or None."""
    return _bookmarked_file("playing")


class ListedEncounter(NamedTuple):
    """One row of the list of encounters. `saved` is the file's time, in nanoseconds."""

    path: Path
    name: str
    round: int = 0
    combatants: int = 0
    damaged: bool = False
    stage: Stage = "prepared"
    sides: tuple[tuple[str, int], ...] = ()
    saved: int = 0
    place_of: str = ""
    notes: NotesOutline | None = None

    @property
    def sides_text(self) -> str:
        return ", ".join(f"{side} {count}".strip() for side, count in self.sides)


class _CachedRow(Struct, array_like=True):
    """A cached row of the list, valid while the file's time, size and inode match `stamp`."""

    stamp: tuple[int, ...]
    name: str
    round: int
    stage: Stage
    sides: tuple[tuple[str, int], ...]
    place_of: str
    notes: NotesOutline | None


def _read_row(path: Path, stamp: tuple[int, ...]) -> _CachedRow:
    """Read a save's name, round, stage and side sizes for the list, or raise `FileProblem`.

    A save with no name goes by that of its file.
    """
    whole = disk.decode(disk.utf8_of(disk.read(path), path), Outline, path)
    state, log = whole.state, disk.decode(bytes(whole.log), list[Raw], path)
    now = stage_from(state, log)
    try:
        sides = Counter(json.decode(c, type=SideOutline).side for c in state.combatants.values())
    except DecodeError:
        raise FileProblem("bad_field", path) from None
    return _CachedRow(
        stamp,
        as_name(state.name or path.stem),
        state.round,
        now,
        tuple(sides.items()),
        state.place_of,
        state.scene if state.scene and state.scene.file else None,
    )


def _listed_row(path: Path, known: dict[str, _CachedRow]) -> ListedEncounter:
    """Return a save's row, reading the file and updating `known` only if it has changed.

    A file that cannot be read gives a row marked `damaged`.
    """
    key = ascii(str(path))
    try:
        status = path.stat()
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if key not in known or known[key].stamp != stamp:
            known[key] = _read_row(path, stamp)
    except (OSError, FileProblem):
        return ListedEncounter(path, as_name(path.stem), damaged=True)
    row = known[key]
    count = sum(members for _side, members in row.sides)
    return ListedEncounter(
        path,
        row.name,
        row.round,
        count,
        False,
        row.stage,
        row.sides,
        stamp[0],
        row.place_of,
        row.notes,
    )


def _saved_at(path: Path) -> int:
    """Return a file's modification time in nanoseconds, or 0 if that cannot be read."""
    try:
        return path.lstat().st_mtime_ns
    except OSError:  # it has just been moved
        return 0


def encounter_listing(folder: Path, first: Path | None = None) -> list[ListedEncounter]:
    """List `first`, wherever it is, then the folder's encounters, the latest saved first.

    Rewrite the cache of rows in the data folder if any has changed.
    """
    paths = sorted(folder.absolute().glob("*.json"), key=lambda path: (-_saved_at(path), path))
    cache, known = home() / ".listing", dict[str, _CachedRow]()
    with suppress(OSError, DecodeError, RecursionError):
        known = json.decode(cache.read_bytes(), type=dict[str, _CachedRow])
    before = dict(known)
    listed = [_listed_row(path, known) for path in dict.fromkeys([first, *paths]) if path]
    if known != before:
        with suppress(OSError):  # it is only a cache
            cache.write_bytes(json.encode(known))
    return listed


def in_order_of_notes(rows: list[ListedEncounter]) -> list[ListedEncounter]:
    """Return the rows with those of each file of notes together where the first was, in order."""
    groups: dict[object, list[ListedEncounter]] = {}
    for row in rows:
        groups.setdefault(row.notes.file if row.notes else row.path, []).append(row)
    for group in groups.values():
        group.sort(key=lambda one: one.notes.rank if one.notes else 0)
    return [row for group in groups.values() for row in group]
