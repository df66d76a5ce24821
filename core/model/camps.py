"""Who fights with whom. A camp is a side with its allies, and case makes no other side."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.names import composed

Stance = Literal["friend", "foe", "bystander"]


@lru_cache(maxsize=256)
def side_key(side: str) -> str:
    return composed(side).casefold()


class Camps:
    def __init__(self, encounter: Encounter) -> None:
        self._bystanders = set(map(side_key, encounter.bystanders))
        self._leaders: dict[str, str] = {}
        for side, ally in sorted(encounter.allies.items()):
            follower, leader = self._leader(side), self._leader(ally)
            if follower != leader:
                self._leaders[follower] = leader

    def _leader(self, side: str) -> str:
        key = side_key(side)
        while key in self._leaders:
            key = self._leaders[key]
        return key

    def of(self, side: str) -> str | None:
        """Give a key that all the sides of one camp share. Bystanders have none."""
        return None if side_key(side) in self._bystanders else self._leader(side)

    def stance(self, own: str, other: str) -> Stance:
        """Say what the `other` side is to one's `own`."""
        if side_key(own) == side_key(other):
            return "friend"
        if self.of(other) is None:
            return "bystander"
        return "friend" if self.of(own) == self.of(other) else "foe"


def spellings(encounter: Encounter) -> dict[str, str]:
    """Give each side's spelling by its key: that of the players' side, or of its first member."""
    sides = [encounter.players_side(), *(c.side for c in encounter.everyone())]
    present = {c.side for c in encounter.combatants.values()}
    return {side_key(side): side for side in reversed(sides) if side in present}


def respelled(encounter: Encounter) -> Encounter:
    """Return a copy in which the sides that differ only by case are one."""
    usual = spellings(encounter)
    cast = {
        id: c if (side := usual[side_key(c.side)]) == c.side else replace(c, side=side)
        for id, c in encounter.combatants.items()
    }
    icons = {
        id: replace(icon, side=usual.get(side_key(icon.side), icon.side))
        for id, icon in encounter.icons.items()
    }
    return replace(encounter, combatants=cast, icons=icons)
