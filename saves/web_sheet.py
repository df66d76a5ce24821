"""Importing a character from the book's web sheet."""

from pathlib import Path
from typing import Literal

from msgspec import Raw, Struct
from msgspec.structs import replace

from core.limits import Name, Positive, Rating
from core.sheet import HUMAN_SIGNATURE, MAGIC_SKILLS, Sheet
from saves import disk
from saves.folder import as_name

_BODY = {"ork": 1, "troll": 2}
_TROLL_SIGNATURE = 1


class _Outline(Struct):
    metatype: Raw
    attribute: Raw


class _Attributes(Struct):
    agility: Positive
    reaction: Positive
    intelligence: Positive
    charisma: Positive
    edge: Rating = 0
    magic: Rating = 0


class _Profile(Struct):
    name: str | None = None


class _Export(Struct):
    metatype: Literal["norm", "elf", "dwarf", "ork", "troll"]
    attribute: _Attributes
    skill: dict[Name, Rating] = {}
    quality: list[str | None] = []
    profile: _Profile | None = None


def read_sheet(path: Path) -> Sheet:
    text = disk.text_of(disk.read(path), path)
    disk.decode(text, _Outline, path, "not_a_sheet")
    export = disk.decode(text, _Export, path, strict=False)  # an edited rating is a string
    given = export.attribute
    name = as_name((export.profile and export.profile.name) or "") or as_name(path.stem)
    return Sheet(
        name or "?", given.agility, given.reaction, given.intelligence, given.charisma, given.edge,
        given.magic,
        body=_BODY.get(export.metatype, 0) + ("toughness" in export.quality),
        skills={id: rating for id, rating in export.skill.items() if rating},
        signature=_TROLL_SIGNATURE if export.metatype == "troll" else HUMAN_SIGNATURE,
        player=True,
    )  # fmt: skip


def updated(old: Sheet | None, imported: Sheet) -> Sheet:
    """A new export changes the ratings, and keeps all that the web sheet cannot hold."""
    if old is None:
        return imported
    fields = "agility", "reaction", "intelligence", "charisma", "edge", "body", "skills"
    new = {field: getattr(imported, field) for field in fields}
    return replace(old, magic=imported.magic or old.magic, **new)


def lacks_magic(sheet: Sheet) -> bool:
    return not sheet.magic and any(map(sheet.skill, MAGIC_SKILLS))
