"""The GM's library: sheets, icons, spells and traditions kept from one encounter to the next."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from core.mechanics.integrity import find_integrity_error
from core.model.encounter import Encounter, Lore
from core.model.limits import Name, Value
from core.model.matrix import Blueprint
from core.model.names import normalize_accents
from core.model.sheet import Sheet
from saves.campaign import folder
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.save_format import check_format, indented_json, keep_old_format

FORMAT = 4


class Library(Value, frozen=True):
    """The contents of the library's file."""

    format: int = FORMAT
    sheets: dict[Name, Sheet] = {}
    lore: Lore = Lore()
    networks: dict[Name, Annotated[tuple[Blueprint, ...], Meta(min_length=1)]] = {}


def path() -> Path:
    return folder.home() / "library.json"


def _with_composed_names(sheets: dict[str, Sheet]) -> dict[str, Sheet]:
    """Return the sheets with Unicode-composed names. If two would collide, both are kept."""
    tidy = {}
    for name, sheet in sheets.items():
        if normalize_accents(name) not in sheets and normalize_accents(name) not in tidy:
            name, sheet = (
                normalize_accents(name),
                replace(sheet, name=normalize_accents(sheet.name)),
            )
        tidy[name] = sheet
    return tidy


def load() -> Library:
    """Read the library, or return an empty one if there is no file."""
    if not os.path.lexists(path()):
        return Library()
    text = disk.text_of(disk.read(path()), path())
    check_format(text, path(), FORMAT)
    library = disk.decode(text, Library, path())
    # Invalid lore would be copied into a save, and make that invalid too.
    if fault := find_integrity_error(Encounter(lore=library.lore)):
        raise FileProblem("flawed", path(), fault)
    return replace(library, sheets=_with_composed_names(library.sheets))


def _update(change: Callable[[Library], Library]) -> Library:
    """Apply a change to the library's file, and return the new library.

    The version before each change stays beside it, as library.previous.json.
    """
    with disk.writing(path()):
        folder.home().mkdir(parents=True, exist_ok=True)
    with disk.locked(path()):
        old, previous = load(), path().with_suffix(".previous.json")
        new = replace(change(old), format=FORMAT)
        data = indented_json(new)
        disk.decode(data, Library, path())  # never write one that would not open
        if old.format < FORMAT:
            keep_old_format(disk.read(path()), path(), FORMAT)
        if os.path.lexists(previous) and not os.path.lexists(path()):
            disk.set_aside(previous)  # it is all that is left of a library that was deleted
        disk.replace(previous, indented_json(old), like=path())
        disk.replace(path(), data)
    return new


def store_lore(lore: Lore) -> Library:
    """Add or replace spells and traditions in the library, and return it."""
    return _update(lambda old: replace(old, lore=old.lore | lore))


def store_sheet(sheet: Sheet, encounter: Encounter | None = None) -> Library:
    """Save a sheet with the encounter's custom spells and tradition that it uses."""
    sheet = replace(sheet, name=normalize_accents(sheet.name))
    known = encounter.lore if encounter else Lore()
    needed = Lore(
        {id: spell for id, spell in known.spells.items() if id in sheet.spells},
        {id: tradition for id, tradition in known.traditions.items() if id == sheet.tradition},
    )
    return _update(
        lambda old: replace(old, sheets=old.sheets | {sheet.name: sheet}, lore=needed | old.lore)
    )


def delete_sheet(name: str) -> Library:
    return _update(
        lambda old: replace(old, sheets={k: v for k, v in old.sheets.items() if k != name})
    )


def store_network(plans: tuple[Blueprint, ...]) -> Library:
    """Save an icon and all the icons under it, by the name of the first."""
    return _update(lambda old: replace(old, networks=old.networks | {plans[0].name: plans}))


def delete_network(name: str) -> Library:
    return _update(
        lambda old: replace(old, networks={k: v for k, v in old.networks.items() if k != name})
    )
