"""Rolling dice. Each die is a hash of a key, or `place`, so the same roll always comes back."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import count, islice
from typing import Literal

from msgspec import Struct

from core.dice.pools import Pool, Purpose
from core.model.facts import Term, Who
from core.model.limits import Count, Hits, Label, Name, Signed, Value

EdgeUse = Literal["dice", "reroll", "outright"]
OUTRIGHT_NET = 4
DICE_FOR_A_HIT = 4


class Choice(Value, frozen=True):
    """What the GM decides about one roll. `take` counts rerolls; `ticked` names offers.

    `buy` trades the whole pool for hits, and `bought` is so many hits, with the rest rolled.
    `kept` is the hits rolled at the table before Edge, so that only Edge's dice are left to roll.
    `throw` names dice that were thrown earlier, in place of those of this step.
    """

    hits: Hits | None = None
    modifier: Signed = 0
    take: Count = 0
    edge: EdgeUse | None = None
    burn: bool = False
    buy: bool = False
    ticked: tuple[Name, ...] = ()
    bought: Hits = 0
    kept: Hits | None = None
    throw: Label = ""


class Roll(Struct, frozen=True, array_like=True):
    """One roll. `size` includes Edge dice, and `extra` holds the faces that Edge brought.

    `hits` includes those `bought`, whose dice are not in `size`, and those `kept` from the table.
    """

    purpose: Purpose
    who: Who
    pool: Pool
    size: int
    hits: int
    source: Literal["rolled", "typed", "bought", "outright", "helpless"]
    faces: tuple[int, ...] = ()
    extra: tuple[int, ...] = ()
    bought: int = 0
    kept: int = 0

    @property
    def key(self) -> str:
        return roll_key(self.purpose, self.who.id)


def roll_key(purpose: Purpose, who: str) -> str:
    """Return the key that names a roll within its step, such as "dodge:hex"."""
    return f"{purpose}:{who}"


@lru_cache(maxsize=512)
def _indexes(first: int, number: int) -> tuple[bytes, ...]:
    """Return `number` consecutive indexes from `first`, as bytes to hash."""
    return tuple(b"%d" % index for index in range(first, first + number))


def throw_dice(number: int, place: str, first: int = 0) -> tuple[int, ...]:
    """Return `number` dice from the sequence that `place` seeds, starting at index `first`.

    The parts of `place` are separated by null characters.
    """
    start = blake2b(f"{place}\0".encode(), digest_size=8)
    faces, as_number = [], int.from_bytes
    for index in _indexes(first, number):
        die = start.copy()
        die.update(index)
        faces.append(as_number(die.digest()) % 6 + 1)
    return tuple(faces)


def dice_stream(*place: object) -> Iterator[int]:
    """Yield the endless sequence of dice that `place` seeds."""
    for index in count():
        yield from throw_dice(1, "\0".join(map(str, place)), index)


def pick_index(among: int, place: str) -> int:
    """Return a pseudo-random index below `among`, always the same for one `place`."""
    digest = blake2b(place.encode(), digest_size=8).digest()
    return int.from_bytes(digest) % among


def draw_dice(dice: Iterator[int], number: int) -> tuple[int, ...]:
    """Take the next `number` dice from a stream."""
    return tuple(islice(dice, number))


def draw_exploding(dice: Iterator[int], number: int) -> tuple[int, ...]:
    """Take `number` dice from a stream, and one more for each 6, until no new 6 comes."""
    faces: tuple[int, ...] = ()
    while number:
        wave = draw_dice(dice, number)
        faces += wave
        number = wave.count(6)
    return faces


def count_hits(faces: tuple[int, ...]) -> int:
    return faces.count(5) + faces.count(6)


def grade_of_net(net: int) -> Term:
    """Return the term for how well a test went with these net hits, from failure to excellent."""
    names = ("crude", "normal", "good", "excellent")
    return Term("grade", "failure" if net < 0 else names[min(net, 3)])
