"""Which people and icons are secret, and the names and handles that players see for the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Belonging, Term, Who
from core.model.matrix import Icon
from core.model.visibility import in_sight, who_of
from core.secrecy.sightings import Sightings

MakeHandle = Callable[..., str]  # an opaque id, always the same for the same arguments

_NOT_YET = 10**15  # the step of an appearance that no fight has shown
_SOME_WEAPON = Term("target", "weapon")


class _Look(NamedTuple):
    """How someone appears to the players. Those with the same look are numbered as a group."""

    name: str
    type: str = ""
    force: int = 0
    belonging: tuple[Term, str] | None = None


class _Rank(NamedTuple):
    """Someone's number among look-alikes, from 1. It is not `shown` until there are several."""

    place: int
    shown: bool


def is_weapon(who: Who) -> bool:
    """Return whether this names the icon of someone's weapon."""
    return who.belonging is not None and who.belonging.what.kind == "weapon"


def _people_and_icons(encounter: Encounter) -> list[Who]:
    """Return all the people and icons, in the order of joining.

    A weapon comes right after its bearer, no matter when it was hacked.
    """

    def place(one: Combatant | Icon) -> tuple[int, str]:
        if isinstance(one, Icon) and one.weapon and one.owner:
            return encounter.combatants[one.owner].joined, one.weapon
        return one.joined, ""

    here: list[Combatant | Icon] = [*encounter.combatants.values(), *encounter.icons.values()]
    return [who_of(encounter, one) for one in sorted(here, key=place)]


class Masks:
    """The names, numbers and handles under which the players know one encounter's people and icons.

    Everyone goes by how they look now, or by how they looked when they were last seen. `handles`
    has the handle of each id that is in sight, and `on_call` of each spirit that the players can
    call back. Those in `never_secret`, by identity, are the reader's own character and their
    spirits.
    """

    def __init__(
        self,
        encounter: Encounter,
        sides: Collection[str],
        sightings: Sightings,
        make_handle: MakeHandle,
        never_secret: Collection[str] = (),
    ) -> None:
        self.sides, self.make_handle, self._never_secret = sides, make_handle, never_secret
        seen = in_sight(encounter, sides)
        here = _people_and_icons(encounter)
        visible = {who.identity: who for who in here if who.id in seen}
        self._is_out = sightings.was_out_of_sight | {
            who.identity: who.id not in seen for who in here
        }
        self._last_seen = sightings.last_seen | visible
        appearances = self._appearances(sightings, visible, in_a_fight=encounter.round > 0)
        self._ranks = self._rank_look_alikes(appearances)
        self._other_sides: dict[str, str] = {}
        for _step, who in appearances:
            self._mask_side(who.side)
        self._masked: dict[str, Who] = {}
        self.handles = {who.id: self.masked(who).id for who in visible.values()}
        self.on_call = self._spirits_on_call(encounter)

    def _spirits_on_call(self, encounter: Encounter) -> dict[str, str]:
        """Return a handle for each spirit that one of the players' characters keeps on call."""
        handles, alike = {}, Counter[tuple[object, ...]]()
        for c in encounter.everyone():
            ties = c.spirit if c.reserve and not c.hidden and c.side in self.sides else None
            if ties and ties.master in self.handles and not ties.master_left:
                look = self.handles[ties.master], ties.type, ties.force
                alike[look] += 1
                handles[c.id] = self.make_handle("on call", *look, alike[look])
        return handles

    def _appearances(
        self, sightings: Sightings, visible: dict[str, Who], *, in_a_fight: bool
    ) -> list[tuple[int, Who]]:
        """Return (step, who) for each time that someone came into sight, earliest first.

        Those in sight now are listed again at the end, with the step `_NOT_YET`.
        """
        shown = visible | self._last_seen if in_a_fight else sightings.last_seen
        unrecorded = [
            (sightings.since.get(identity, 0), who)
            for identity, who in shown.items()
            if identity not in sightings.appeared
        ]
        found = [*sightings.appearances, *unrecorded, *((_NOT_YET, w) for w in visible.values())]
        return sorted(found, key=lambda one: (one[0], one[1].number))

    def _look(self, who: Who) -> _Look:
        """Return how the players see someone: as a belonging, by an alias, or else by name."""
        if who.belonging:
            return _Look("", belonging=(who.belonging.what, who.belonging.whose.identity))
        if who.alias:
            return _Look(who.alias)
        # A foe's Force is left out: it would reveal every number on the spirit's sheet.
        return _Look(who.name, who.type, who.force if who.side in self.sides else 0)

    def _rank_look_alikes(
        self, appearances: list[tuple[int, Who]]
    ) -> dict[tuple[str, _Look], _Rank]:
        """Number look-alikes in the order in which they were seen, by (identity, look).

        A number that was shown is kept for good.
        """
        groups: dict[_Look, dict[str, tuple[int, Who]]] = defaultdict(dict)
        for step, who in appearances:
            groups[self._look(who)].setdefault(who.identity, (step, who))
        ranks = {}
        for look, members in groups.items():
            places: dict[object, int] = {}
            # One who replaces someone who left, under the same id and name, takes their number.
            taken = [
                (identity, step, places.setdefault((who.id, who.name, who.number), len(places) + 1))
                for identity, (step, who) in members.items()
            ]
            # A lone “Ganger 1” would reveal that there is a second.
            were_several = any(place > 1 and step < _NOT_YET for _id, step, place in taken)
            for identity, step, place in taken:
                are_several = len(places) > 1 and step == _NOT_YET
                ranks[identity, look] = _Rank(place, were_several or are_several)
        return ranks

    def _mask_side(self, side: str) -> str:
        """Return a side's name for the players: their own as it is, and any other as a number.

        A side met for the first time is given the next number. An empty name stays empty.
        """
        if side in self.sides or not side:
            return side
        return self._other_sides.setdefault(side, f"\t{len(self._other_sides) + 1}")

    def is_out_of_sight(self, who: Who, unseen: Collection[str] = ()) -> bool:
        """Return whether they are out of sight now, or were so in a step with these `unseen`."""
        if who.identity in self._never_secret:
            return False
        return who.hidden or who.id in unseen or self._is_out.get(who.identity, False)

    def is_unfound_weapon(self, who: Who, unseen: Collection[str] = ()) -> bool:
        """Return whether this is a foe's weapon whose model the players have not learned."""
        if not is_weapon(who) or who.side in self.sides:
            return False
        return who.identity not in self._last_seen or self.is_out_of_sight(who, unseen)

    def is_secret(self, who: Who, unseen: Collection[str] = ()) -> bool:
        """Return whether the players may be told nothing about this person or icon.

        That someone in sight has a weapon is no secret.
        """
        if who.belonging and self.is_secret(who.belonging.whose, unseen):
            return True
        return who.hidden if is_weapon(who) else self.is_out_of_sight(who, unseen)

    def some_weapon_of(self, bearer: Who) -> Who:
        """Return a masked stand-in for a weapon whose model is not known."""
        whose = self.masked(bearer)
        handle = self.make_handle("weapon", whose.id)
        return Who(handle, "", side=whose.side, belonging=Belonging(_SOME_WEAPON, whose))

    def masked(self, who: Who) -> Who:
        """Return someone with the name and number that the players know, and a handle for an id."""
        if who.identity not in self._masked:
            self._masked[who.identity] = self._mask(self._last_seen.get(who.identity, who))
        return self._masked[who.identity]

    def _mask(self, who: Who) -> Who:
        """Build the masked `Who` that `masked` caches."""
        look, side = self._look(who), self._mask_side(who.side)
        place, shown = self._ranks.get((who.identity, look), (0, False))
        # Build the handle only from what the players know, so that no secret can change it.
        if who.belonging:
            belonging = Belonging(who.belonging.what, self.masked(who.belonging.whose))
            handle = self.make_handle(belonging.what.id, belonging.whose.id, place)
            return Who(handle, "", side=side, belonging=belonging)
        handle = self.make_handle(look.name, look.type, look.force, place)
        return Who(handle, look.name, place if shown else 0, side, False, look.type, look.force)
