"""Importing a character from the book's web sheet."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import Meta, Raw, Struct, ValidationError, convert
from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.limits import MOST_OWN, Attribute, Name, Positive, Rating
from core.model.sheet import HUMAN_SIGNATURE, MAGIC_SKILLS, Quality, Sheet
from saves.campaign.folder import as_name
from saves.files import disk
from saves.files.disk import FileProblem

MOST_BYTES = 1024 * 1024
_BODY = {"ork": 1, "troll": 2}
_TROLL_SIGNATURE = 1
_AWAKENED = {"adept", "sorcerer", "conjurer", "enchanter", "astral_projection"}
_INBORN: dict[str, tuple[Quality, ...]] = {
    "elf": ("low_light",),
    "ork": ("low_light",),
    "dwarf": ("toxin_resistant", "thermographic"),
    "troll": ("reach", "thermographic"),
}
_QUALITIES: dict[str | None, Quality] = {
    "vision_low-light": "low_light",
    "vision_thermographic": "thermographic",
    "vision_astral": "astral_sight",
    "astral_projection": "projection",
    "ambidextry": "ambidextrous",
    "point_blank": "point_blank",
    "pathogens_toxins_resistance": "toxin_resistant",
    "pathogens_toxins_weakness": "toxin_sensitive",
}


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
    skill: Annotated[dict[Name, Rating], Meta(max_length=MOST_OWN)] = {}
    quality: list[str | None] = []
    profile: _Profile | None = None


def _rating(box: object) -> object:
    """An edited box holds text, which may be empty or start with a zero."""
    if isinstance(box, str) and re.fullmatch(r"\s*[0-9]{0,9}\s*", box):
        return int(box.strip() or 0)
    return box


class WebSheet(NamedTuple):
    """Someone `awakened` has a quality that goes with Magic. An adept has no skill to show it.

    The page lists qualities only when it is opened in full.
    """

    sheet: Sheet
    awakened: bool
    lists_qualities: bool

    def onto(self, old: Sheet | None) -> Sheet:
        return updated(old, self.sheet, lists_qualities=self.lists_qualities)


def read(path: Path) -> WebSheet:
    data = disk.read(path)
    if len(data) > MOST_BYTES:
        raise FileProblem("sheet_too_big", path)
    text = disk.text_of(data, path)
    disk.decode(text, _Outline, path, "not_a_sheet")
    page = disk.decode(text, dict[str, Any], path)
    for boxes in (page["attribute"], page.get("skill")):
        if isinstance(boxes, dict):
            boxes |= {id: _rating(value) for id, value in boxes.items()}
    try:
        export = convert(page, _Export, strict=False)
    except ValidationError as error:
        raise FileProblem("bad_field", path, str(error)) from None
    traits = *_INBORN.get(export.metatype, ()), *map(_QUALITIES.get, export.quality)
    given = export.attribute
    name = as_name((export.profile and export.profile.name) or "") or as_name(path.stem)
    sheet = Sheet(
        name or "?",
        given.agility,
        given.reaction,
        given.intelligence,
        given.charisma,
        given.edge,
        given.magic,
        body=_BODY.get(export.metatype, 0) + ("toughness" in export.quality),
        skills={id: rating for id, rating in export.skill.items() if rating},
        signature=_TROLL_SIGNATURE if export.metatype == "troll" else HUMAN_SIGNATURE,
        player=True,
        qualities=tuple(dict.fromkeys(filter(None, traits))),
    )
    return WebSheet(sheet, not _AWAKENED.isdisjoint(export.quality), any(export.quality))


def updated(old: Sheet | None, imported: Sheet, *, lists_qualities: bool = False) -> Sheet:
    """Change the ratings to those of a new export, and keep all that it cannot hold.

    That includes a skill that it lacks, since the page stores none whose rating was typed. Unless
    it `lists_qualities`, no quality is lost, and no Body, which one of them gives.
    """
    if old is None:
        return imported
    fields = *get_args(Attribute), "edge", "body", "signature", "qualities"
    new = {field: getattr(imported, field) for field in fields}
    if not lists_qualities:
        new["qualities"] = tuple(dict.fromkeys((*old.qualities, *imported.qualities)))
        new["body"] = max(old.body, imported.body)
    skills = old.skills | imported.skills
    return replace(old, magic=imported.magic or old.magic, skills=skills, **new)


def may_lack_skills(sheet: Sheet) -> bool:
    """Attributes were filled in and no skill came, so their ratings were probably typed."""
    return not sheet.skills and any(getattr(sheet, name) > 1 for name in get_args(Attribute))


def is_a_player(encounter: Encounter, side: str, opposition: str) -> bool:
    """Whether a sheet imported to this side is a player's. The web sheet makes enemies too."""
    if ours := encounter.players_sides():
        return side in ours
    return side != opposition and all(c.side != side for c in encounter.combatants.values())


def lacks_magic(sheet: Sheet, awakened: bool = False) -> bool:
    return not sheet.magic and (awakened or any(map(sheet.skill, MAGIC_SKILLS)))
