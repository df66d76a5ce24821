"""Attacks, reloading and action points: who can, with what, and from how far."""

from core.mechanics.matrix.machines import machine_stand_in
from core.mechanics.weapons.action_points import action_points_left
from core.mechanics.weapons.wielding import choose_weapon, is_gun, rounds_left, weapon_range
from core.model.armory import RANGE_BANDS, Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.matrix import Icon
from core.model.monitors import is_conscious
from core.model.nodes import armed_machines, icon_node, may_use_node
from core.offers.matrix import can_connect

TORNADO_POINTS = 2


def can_use_body(c: Combatant) -> bool:
    """Return whether someone is conscious, and neither in VR nor projecting."""
    return is_conscious(c) and not c.out_of_body


def can_attack(c: Combatant) -> bool:
    return is_conscious(c) and not c.has("surprised")


def has_automatic(c: Combatant) -> bool:
    """Return whether someone is conscious and carries a full-auto weapon."""
    return is_conscious(c) and any("full" in arm.modes for arm in c.sheet.usable_weapons().values())


def has_action_points(c: Combatant) -> bool:
    """Return whether someone is conscious and gets action points."""
    return is_conscious(c) and c.passes > 0


def can_afford(encounter: Encounter, c: Combatant, points: int = 1) -> bool:
    """Return whether someone has so many action points left in this round."""
    return action_points_left(encounter, c) >= points


def machines_to_fire(encounter: Encounter, c: Combatant) -> list[Icon]:
    """List the armed machines that someone can work now: their own, and those they have hacked."""
    if not (encounter.icons and can_connect(c)) or c.plane == "projecting":
        return []
    return [one for one in armed_machines(encounter) if may_use_node(c, icon_node(encounter, one))]


def usual_machine(encounter: Encounter, c: Combatant) -> str | None:
    """Return the machine that someone's attack starts on, or None for their own weapon.

    It is the one that they are in, or else one of theirs that was fired since they last attacked.
    """
    if c.machine:
        return c.machine
    own = (one for one in machines_to_fire(encounter, c) if one.owner == c.id)
    fired = [(one.last_attack.step, one.id) for one in own if one.last_attack]
    step, id = max(fired, default=(0, None))
    return id if c.last_attack is None or step > c.last_attack.step else None


def weapon_bearer(encounter: Encounter, c: Combatant, machine: str | None) -> Combatant:
    """Return who holds the weapons: a stand-in for the machine, or with none, `c`."""
    return machine_stand_in(c, encounter.icons[machine]) if machine else c


def weapons_at_hand(bearer: Combatant, *, mounted: bool) -> list[Weapon]:
    """List a bearer's weapons, the last one used first. A machine's are `mounted`: no fists."""
    arms = [
        w for w in bearer.sheet.usable_weapons().values() if not mounted or w.id != "bare_hands"
    ]
    in_hand = choose_weapon(bearer, None)
    return sorted(arms, key=lambda arm: arm != in_hand)


def weapons_to_reload(bearer: Combatant) -> list[Weapon]:
    """List a bearer's weapons that are not full, the last one used first."""

    def has_fired(arm: Weapon) -> bool:
        return min(rounds_left(bearer, arm), rounds_left(bearer, arm, twin=True)) < arm.rounds

    return list(filter(has_fired, weapons_at_hand(bearer, mounted=False)))


def gun_to_club_with(c: Combatant) -> Weapon | None:
    """Return someone's first gun, to be used as a club, or None."""
    return next(filter(is_gun, c.sheet.usable_weapons().values()), None)


def range_bands(bearer: Combatant, weapon: Weapon) -> list[int]:
    """Return the upper limit, in meters, of each range band that a weapon reaches."""
    most = weapon_range(bearer, weapon)
    return [*(limit for limit in RANGE_BANDS if limit < most), most]


def band_covering(bearer: Combatant, weapon: Weapon, meters: int) -> int | None:
    """Return the range band that covers this distance, or None if it is out of range."""
    return next((band for band in range_bands(bearer, weapon) if band >= meters), None)
