"""Which sides are friends, foes or bystanders to each other.

A camp is a side with its allies. Sides whose names differ only by case are the same side.
"""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.names import normalize_accents

Stance = Literal["friend", "foe", "bystander"]


@lru_cache(maxsize=256)
def side_key(side: str) -> str:
    """Return a side's name in a form that ignores case and how accents are encoded."""
    return normalize_accents(side).casefold()


class Camps:
    """The sides of one encounter, grouped by alliance."""

    def __init__(self, encounter: Encounter) -> None:
        self._bystanders = set(map(side_key, encounter.bystanders))
        self._leaders: dict[str, str] = {}
        for side, ally in sorted(encounter.allies.items()):
            follower, leader = self._leader(side), self._leader(ally)
            if follower != leader:
                self._leaders[follower] = leader

    def _leader(self, side: str) -> str:
        """Return the key of the side that stands for this side's whole camp."""
        key = side_key(side)
        while key in self._leaders:
            key = self._leaders[key]
        return key

    def of(self, side: str) -> str | None:
        """Return a key that all the sides of one camp share, or None for bystanders."""
        return None if side_key(side) in self._bystanders else self._leader(side)

    def stance(self, own: str, other: str) -> Stance:
        """Return whether the `other` side is a friend, a foe or a bystander to one's `own`."""
        if side_key(own) == side_key(other):
            return "friend"
        if self.of(other) is None:
            return "bystander"
        return "friend" if self.of(own) == self.of(other) else "foe"


def side_spellings(encounter: Encounter) -> dict[str, str]:
    """Map each side's key to its spelling: that of the players' side, or of its first member."""
    sides = [encounter.players_side(), *(c.side for c in encounter.everyone())]
    present = {c.side for c in encounter.combatants.values()}
    return {side_key(side): side for side in reversed(sides) if side in present}


def merge_side_spellings(encounter: Encounter) -> Encounter:
    """Return a copy of the encounter in which sides that differ only by case are merged."""
    usual = side_spellings(encounter)
    combatants = {
        id: c if (side := usual[side_key(c.side)]) == c.side else replace(c, side=side)
        for id, c in encounter.combatants.items()
    }
    icons = {
        id: replace(icon, side=usual.get(side_key(icon.side), icon.side))
        for id, icon in encounter.icons.items()
    }
    return replace(encounter, combatants=combatants, icons=icons)
