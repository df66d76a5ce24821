"""Traditions: which spirits a conjurer may call, and on what terms."""

from typing import Literal

from core.model.limits import Label, Name, Value

TraditionTrait = Literal["domain_bound", "summoner_bound", "long_summoning", "offerings"]

SPIRIT_TYPES = ("fire", "air", "water", "earth", "man")


class Tradition(Value, frozen=True):
    id: Name
    types: tuple[Name, ...]
    traits: tuple[TraditionTrait, ...] = ()
    name: Label = ""


TRADITIONS = {
    "shamanic": Tradition(
        "shamanic", ("water", "earth", "air", "man"), ("domain_bound", "long_summoning")
    ),
    "hermetic": Tradition(
        "hermetic", ("fire", "air", "water", "earth"), ("summoner_bound", "offerings")
    ),
}
