"""The GM's library: sheets, spells and traditions kept from one encounter to the next."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from core.encounter import Encounter, Lore
from core.limits import Name, Value
from core.sheet import Sheet
from saves import disk, folder
from saves.save_format import check_format, indented, keep_old_format

FORMAT = 2


class Library(Value, frozen=True):
    format: int = FORMAT
    sheets: dict[Name, Sheet] = {}
    lore: Lore = Lore()


def path() -> Path:
    return folder.home() / "library.json"


def load() -> Library:
    if not path().exists():
        return Library()
    text = disk.text_of(disk.read(path()), path())
    check_format(text, path(), FORMAT)
    return disk.decode(text, Library, path())


def _update(change: Callable[[Library], Library]) -> Library:
    """The version before each change stays beside it, as library.previous.json."""
    with disk.writing(path()):
        folder.home().mkdir(parents=True, exist_ok=True)
    with disk.locked(path()):
        old = load()
        new = replace(change(old), format=FORMAT)
        if old.format < FORMAT:
            keep_old_format(disk.read(path()), path(), FORMAT)
        disk.replace(path().with_suffix(".previous.json"), indented(old))
        disk.replace(path(), indented(new))
    return new


def keep_lore(lore: Lore) -> Library:
    return _update(lambda old: replace(old, lore=old.lore | lore))


def keep_sheet(sheet: Sheet, encounter: Encounter | None = None) -> Library:
    """Save a sheet, with whatever of the encounter's own lore it needs."""
    known = encounter.lore if encounter else Lore()
    needed = Lore(
        {id: spell for id, spell in known.spells.items() if id in sheet.spells},
        {id: tradition for id, tradition in known.traditions.items() if id == sheet.tradition},
    )
    return _update(
        lambda old: replace(old, sheets=old.sheets | {sheet.name: sheet}, lore=needed | old.lore)
    )


def forget_sheet(name: str) -> Library:
    return _update(
        lambda old: replace(old, sheets={k: v for k, v in old.sheets.items() if k != name})
    )
