"""What each metatype is born with, and a sheet's change of metatype."""

from typing import NamedTuple

from msgspec.structs import replace

from core.model.limits import MOST_RATING
from core.model.sheet import HUMAN_SIGNATURE, Metatype, Quality, Sheet


class InbornTraits(NamedTuple):
    body: int = 0
    qualities: tuple[Quality, ...] = ()
    signature: int = HUMAN_SIGNATURE


INBORN: dict[Metatype, InbornTraits] = {
    "human": InbornTraits(),
    "elf": InbornTraits(0, ("low_light",)),
    "dwarf": InbornTraits(0, ("toxin_resistant", "thermographic")),
    "ork": InbornTraits(1, ("low_light",)),
    "troll": InbornTraits(2, ("reach", "thermographic"), signature=1),
}


def with_metatype(sheet: Sheet, metatype: Metatype | None) -> Sheet:
    """Return a sheet with this metatype's Body, qualities and Signature in place of the old one's.

    A sheet that named no metatype may already count the new one's Body, so it is not added twice.
    """
    if metatype is None or metatype == sheet.metatype:
        return replace(sheet, metatype=metatype)
    old, new = INBORN[sheet.metatype or "human"], INBORN[metatype]
    gained_otherwise = sheet.body - (old if sheet.metatype else new).body
    kept = (one for one in sheet.qualities if one not in old.qualities)
    return replace(
        sheet,
        metatype=metatype,
        body=min(MOST_RATING, new.body + max(0, gained_otherwise)),
        qualities=tuple(dict.fromkeys((*kept, *new.qualities))),
        signature=new.signature if sheet.signature == old.signature else sheet.signature,
    )
