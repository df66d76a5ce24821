"""Gathers the traits of one line, hands each out once, and reports those that nothing took."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from core.model.armory import Weapon
from core.model.limits import MOST_COUNT, MOST_MINUTES, MOST_NUYEN, MOST_OF_AN_ITEM, MOST_RATING
from core.model.sheet import Sheet
from sr54.notes.lines import Entry, Part
from sr54.notes.parts import PartReader, Trait
from sr54.notes.slips import Slips, Unclear, out_of_bounds, quoted
from sr54.words.i18n import _

_BOUNDS = {
    "skill": (0, MOST_RATING),
    "resistance": (0, 3),
    "icon": (1, MOST_RATING),
    "item": (1, MOST_OF_AN_ITEM),
    "condition": (-MOST_RATING, MOST_RATING),
    **dict.fromkeys(("pool", "force", "services"), (1, MOST_RATING)),
    "structure": (0, MOST_RATING),
    "arrives": (1, MOST_COUNT),
    **dict.fromkeys(("physical", "stun"), (0, MOST_COUNT)),
    "karma": (-MOST_MINUTES, MOST_MINUTES),
    "nuyen": (-MOST_NUYEN, MOST_NUYEN),
}
_ONE_OF_ITS_KIND = "icon", "metatype", "tradition", "spirit"


@cache
def _field_bounds(struct: type) -> dict[str, tuple[int, int]]:
    """Return the least and the greatest value of each whole number of a struct, by field."""
    described = inspect.type_info(struct)
    assert isinstance(described, inspect.StructType)
    kinds = ((f.name, one) for f in described.fields for one in getattr(f.type, "types", [f.type]))
    return {name: (one.ge or 0, one.le or 0) for name, one in kinds if type(one) is inspect.IntType}


def _figures(trait: Trait) -> Iterator[tuple[int, tuple[int, int]]]:
    """Yield each figure of a trait with its bounds."""
    if isinstance(trait.value, Weapon):
        yield from ((getattr(trait.value, name), b) for name, b in _field_bounds(Weapon).items())
    elif trait.kind == "sheet":
        yield trait.value, _field_bounds(Sheet)[trait.id]
    elif isinstance(trait.value, int):
        yield trait.value, _BOUNDS[trait.id if trait.kind == "state" else trait.kind]


def _identity(trait: Trait) -> tuple[object, ...]:
    """Return what two traits of one line must not share."""
    if trait.kind in _ONE_OF_ITS_KIND:
        return (trait.kind,)
    may_repeat = trait.kind in ("without", "sustains") or trait.id == "knowledge"
    return trait if may_repeat else trait[:2]


class _Written(NamedTuple):
    trait: Trait
    part: Part


class Traits:
    """The traits of one entry. It is `flawed` if one of its parts could not be read."""

    def __init__(self, entry: Entry, reader: PartReader, slips: Slips) -> None:
        self._slips, self._left, known = slips, dict[object, _Written](), len(slips.found)
        for part in entry.parts(slips):
            with slips.on_line(part.line):
                self._add(reader.read(part.text), part)
        self.flawed = len(slips.found) > known

    def _add(self, trait: Trait, part: Part) -> None:
        """Keep a trait, or raise `Unclear` if a figure is out of bounds or it is said twice."""
        for figure, (least, most) in _figures(trait):
            if not least <= figure <= most:
                raise out_of_bounds(part.text, least, most)
        if earlier := self._left.get(_identity(trait)):
            twice = _("{word} repeats or contradicts {other}.")
            raise Unclear(twice.format(word=quoted(part.text), other=quoted(earlier.part.text)))
        self._left[_identity(trait)] = _Written(trait, part)

    def peek(self, kind: str, id: str = "") -> list[Trait]:
        """List the traits of a kind, or the one with this id, that have not been taken."""
        traits = (one.trait for one in self._left.values())
        return [trait for trait in traits if trait.kind == kind and id in ("", trait.id)]

    def take(self, kind: str, id: str = "") -> list[Trait]:
        """Take and list the traits of a kind, or the one with this id."""
        found = self.peek(kind, id)
        for trait in found:
            del self._left[_identity(trait)]
        return found

    def value(self, kind: str, id: str, default: Any = None) -> Any:
        """Take one trait, and return its value or else the default."""
        return next((trait.value for trait in self.take(kind, id)), default)

    def switch(self, id: str) -> bool:
        return bool(self.take("switch", id))

    def report_the_rest(self, message: str) -> None:
        """Record a slip for each trait that was not taken. The message has a {word}."""
        for one in self._left.values():
            self._slips.add(one.part.line, message.format(word=quoted(one.part.text)))
