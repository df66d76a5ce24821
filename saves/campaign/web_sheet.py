"""Importing a character from the book's web sheet."""

import re
import time
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, ValidationError, convert

from core.commands.people.roster import Add
from core.mechanics.people.newer_sheets import imported_sheet, sheet_from_export
from core.model.encounter import Encounter
from core.model.limits import (
    LONGEST_NOTE,
    MOST_MINUTES,
    MOST_PER_COMBATANT,
    MOST_RATING,
    Attribute,
    Name,
    Positive,
    Rating,
)
from core.model.metatypes import INBORN
from core.model.names import as_name
from core.model.sheet import FULL_ESSENCE, MAGIC_SKILLS, Metatype, Quality, Sheet, WebExport
from saves.files import disk
from saves.files.disk import FileProblem

_AWAKENED = {"adept", "sorcerer", "conjurer", "enchanter", "astral_projection"}
_ASTRAL_SKILLS = ("assensing", "astral_combat")  # the page offers them only with astral sight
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
    """The two fields by which a file is recognized as a web sheet's export."""

    metatype: Raw
    attribute: Raw


class _Attributes(Struct):
    agility: Positive
    reaction: Positive
    intelligence: Positive
    charisma: Positive
    edge: Rating = 0
    magic: Rating = 0
    essence: Annotated[float, Meta(ge=0, le=MOST_RATING)] = FULL_ESSENCE


class _Profile(Struct):
    name: str | None = None
    origin: str | None = None
    description: str | None = None


_Amount = Annotated[float, Meta(ge=-MOST_MINUTES, le=MOST_MINUTES)]


class _Karma(Struct):
    """An export's Karma. An emptied box is null, as is the total after a refused typed skill."""

    good: _Amount | None = None
    total: _Amount | UnsetType | None = UNSET


class _Export(Struct):
    """The fields of a web sheet's export that the tracker reads."""

    metatype: Literal["norm", "elf", "dwarf", "ork", "troll"]
    attribute: _Attributes
    skill: Annotated[dict[Name, Rating], Meta(max_length=MOST_PER_COMBATANT)] = {}
    quality: list[str | None] = []
    profile: _Profile | None = None
    karma: _Karma | None = None


def _parse_rating(box: object) -> object:
    """Convert a box's text to an integer if it is digits or empty; return anything else as is.

    An edited box holds text, which may be empty or start with a zero.
    """
    if isinstance(box, str) and re.fullmatch(r"\s*[0-9]{0,9}\s*", box):
        return int(box.strip() or 0)
    return box


class WebSheet(NamedTuple):
    """A character read from a web sheet's export.

    `awakened` means that they have a quality that needs Magic. For an adept, no skill shows that.
    """

    name: str
    export: WebExport
    awakened: bool

    def onto(self, old: Sheet | None, given: Sheet | None = None) -> Sheet:
        """Return a new sheet, or the `old` one with what has changed on the web sheet."""
        if old is None:
            return sheet_from_export(self.name, self.export)
        return imported_sheet(old, self.export, given)

    def arrival(self, sheet: Sheet, side: str) -> Add:
        """Return the command that adds this character, with `sheet` as it has been completed."""
        return Add(sheet=sheet, side=side)

    @property
    def may_lack_skills(self) -> bool:
        """Whether the page shows that it dropped a skill, or gave attributes and no skill."""
        rated = any(getattr(self.export, name) > 1 for name in get_args(Attribute))
        return self.export.drops_skills or (rated and not self.export.skills)


def _int_or_none(amount: float | UnsetType | None) -> int | None:
    """Return an amount without its fraction, or None if it is null or missing."""
    return None if amount is None or amount is UNSET else int(amount)


def _to_web_export(page: _Export) -> WebExport:
    """Convert the page's fields to the tracker's, adding the traits of the metatype."""
    skills = {id: rating for id, rating in page.skill.items() if rating}
    metatype: Metatype = "human" if page.metatype == "norm" else page.metatype
    inborn, profile = INBORN[metatype], page.profile or _Profile()
    traits = [*inborn.qualities, *map(_QUALITIES.get, page.quality)]
    if any(skill in skills for skill in _ASTRAL_SKILLS):
        traits.append("astral_sight")
    rated, karma = page.attribute, page.karma or _Karma()
    return WebExport(
        rated.agility,
        rated.reaction,
        rated.intelligence,
        rated.charisma,
        rated.edge,
        rated.magic,
        body=inborn.body + ("toughness" in page.quality),
        signature=inborn.signature,
        skills=skills,
        qualities=tuple(dict.fromkeys(filter(None, traits))),
        karma=_int_or_none(karma.good),
        karma_total=_int_or_none(karma.total),
        lists_qualities=any(page.quality),
        drops_skills=karma.total is None,
        imported=time.time_ns() // 1_000_000,
        metatype=metatype,
        essence=int(rated.essence),
        background="\n".join(filter(None, (profile.origin, profile.description)))[:LONGEST_NOTE],
    )


def parse(text: str, path: Path) -> WebSheet:
    """Read the text of a web sheet's export, or raise `FileProblem`."""
    disk.decode(text, _Outline, path, "not_a_sheet")
    page = disk.decode(text, dict[str, Any], path)
    for boxes in (page["attribute"], page.get("skill")):
        if isinstance(boxes, dict):
            boxes |= {id: _parse_rating(value) for id, value in boxes.items()}
    try:
        export = convert(page, _Export, strict=False)
    except ValidationError as error:
        raise FileProblem("bad_field", path, str(error)) from None
    name = as_name((export.profile and export.profile.name) or "") or as_name(path.stem)
    return WebSheet(name or "?", _to_web_export(export), not _AWAKENED.isdisjoint(export.quality))


def is_a_player(encounter: Encounter, side: str, opposition: str) -> bool:
    """Return whether a sheet imported to this side is a player's, and not an enemy's."""
    if ours := encounter.players_sides():
        return side in ours
    return side != opposition and all(c.side != side for c in encounter.combatants.values())


def lacks_magic(sheet: Sheet, awakened: bool = False) -> bool:
    """Return whether a sheet has Magic 0 although it is `awakened` or has a magical skill."""
    return not sheet.magic and (awakened or any(map(sheet.skill, MAGIC_SKILLS)))
