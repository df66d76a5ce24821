"""What an encounter keeps of the GM's notes: where they are, the scene's text, and the loot."""

from typing import Annotated

from msgspec import Meta

from core.model.limits import ItemCount, Label, Name, Price, Rating, Tally, Value

LONGEST_SCENE = 20_000
LONGEST_TYPED = 5000
TypedLines = Annotated[str, Meta(max_length=LONGEST_TYPED)]


class Loot(Value, frozen=True):
    """What the summary offers to hand out: `nuyen` to share, `karma` for each, and `items`."""

    nuyen: Price = 0
    karma: Rating = 0
    items: dict[Name, ItemCount] = {}


class Scene(Value, frozen=True):
    """One encounter of a file of notes. The players are never shown any of it.

    It is the one at `rank` in the `file`, under `heading`. `digest` tells whether its part of the
    file has changed since it was read, and `block_digest` whether what it sets up has.
    """

    file: str = ""
    heading: Label = ""
    rank: Tally = 0
    text: Annotated[str, Meta(max_length=LONGEST_SCENE)] = ""
    loot: Loot = Loot()
    digest: Label = ""
    block_digest: Label = ""
