"""Which combatants and icons the players cannot see. Every view of theirs uses this one rule."""

from collections.abc import Collection

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Who
from core.model.matrix import Icon, IconStatus
from core.model.nodes import icon_who

_UNTOUCHED = IconStatus()


def _people_out_of_sight(encounter: Encounter, sides: Collection[str]) -> set[str]:
    """Return the ids of those who are hidden or in reserve, and of unseen astral spirits.

    Another side's astral spirits are unseen unless one of `sides` perceives or projects.
    """
    people = encounter.combatants.values()
    unseen = {c.id for c in people if c.hidden or c.reserve}
    astral_foes = {c.id for c in people if c.astral and c.spirit and c.side not in sides}
    if not astral_foes:
        return unseen
    characters = (c for c in people if c.side in sides and c.id not in unseen)
    sees_the_astral = any(c.plane in ("perceiving", "projecting") for c in characters)
    return unseen if sees_the_astral else unseen | astral_foes


class _Icons:
    """Decides which icons and IC the players cannot see, given the people they cannot see."""

    def __init__(self, encounter: Encounter, sides: Collection[str], unseen: set[str]) -> None:
        self._encounter, self._unseen = encounter, unseen
        people = encounter.combatants.values()
        self._ours = {c.id: c for c in people if c.side in sides and c.id not in unseen}
        self._cache: dict[str, bool] = {}

    def is_unseen(self, id: str | None) -> bool:
        """Return whether the players cannot see this icon or combatant; False for None."""
        if id is None:
            return False
        if id not in self._cache:
            icon = self._encounter.icons.get(id)
            self._cache[id] = self._is_icon_unseen(icon) if icon else self._is_combatant_unseen(id)
        return self._cache[id]

    def _is_combatant_unseen(self, id: str) -> bool:
        """Return whether this is an unseen person, or an unspotted IC on an unseen host."""
        ic = self._encounter.combatants[id].ic
        return id in self._unseen or bool(ic and not ic.spotted and self.is_unseen(ic.on))

    def _weapon_is_found(self, icon: Icon) -> bool:
        """Return whether the players know of a weapon's icon.

        A failed or unseen hack also gives a weapon an icon, so existing is not enough.
        """
        if icon.spotted or (icon.owner in self._ours and icon.working != _UNTOUCHED):
            return True
        personas = (c.persona for c in self._ours.values())
        return any(icon.id in persona.access or icon.id in persona.taps for persona in personas)

    def _is_icon_unseen(self, icon: Icon) -> bool:
        """Return whether an icon is hidden, or is unseen along with its bearer, file or server.

        A weapon is also unseen until found, and a machine while its owner is in reserve. An unseen
        server does not hide a spotted icon, nor a machine that is the players' or on a combatant.
        """
        if icon.hidden:
            return True
        if icon.weapon:
            return self.is_unseen(icon.owner) or not self._weapon_is_found(icon)
        if icon.fuse:
            return self.is_unseen(icon.on)
        if icon.is_machine:
            owner = self._encounter.combatants.get(icon.owner or "")
            if owner and owner.reserve:
                return True
            if icon.owner in self._ours or icon.on in self._encounter.combatants:
                return False  # it has a body of its own, which hiding a person does not hide
        return not icon.spotted and self.is_unseen(icon.on)


def ids_out_of_sight(encounter: Encounter, sides: Collection[str]) -> set[str]:
    """Return the ids of the people and icons that the players of these sides cannot see."""
    unseen = _people_out_of_sight(encounter, sides)
    if not encounter.has_icons():
        return unseen
    icons, everything = _Icons(encounter, sides, unseen), (*encounter.combatants, *encounter.icons)
    return set(filter(icons.is_unseen, everything))


def in_sight(encounter: Encounter, sides: Collection[str]) -> dict[str, Combatant | Icon]:
    """Return the people and icons that the players of these sides can see, by id."""
    unseen = ids_out_of_sight(encounter, sides)
    everything: dict[str, Combatant | Icon] = {**encounter.combatants, **encounter.icons}
    return {id: one for id, one in everything.items() if id not in unseen} if unseen else everything


def who_of(encounter: Encounter, one: Combatant | Icon) -> Who:
    """Return the `Who` that names a combatant or an icon."""
    return one.who if isinstance(one, Combatant) else icon_who(encounter, one)
