"""Choosing a weapon, working out its range, modifiers and damage, and tracking its ammunition."""

from msgspec.structs import replace

from core.dice.pools import Part, part
from core.mechanics.matrix.network import warn_if_disabled
from core.model.armory import ARMORY, Mode, Weapon, range_modifier
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term, Who
from core.model.limits import LONGEST_NAME
from core.model.matrix import Icon
from core.model.nodes import Node, icon_node, icon_who, weapon_icon
from core.play.play import Play
from core.play.reporting import refuse

METERS_FOR_BODY = 30


def choose_weapon(c: Combatant, id: str | None) -> Weapon:
    """Return the weapon with this id, from the sheet or else the armory.

    With no id, return the one last used, or else the first on the sheet.
    """
    arms = c.sheet.usable_weapons()
    if id is None:
        last = c.last_attack.weapon if c.last_attack else ""
        return arms.get(last) or ARMORY.get(last) or next(iter(arms.values()))
    weapon = arms.get(id) or ARMORY.get(id)
    if weapon is None:
        refuse("unknown_weapon", id=id)
    return weapon


def weapon_range(c: Combatant, weapon: Weapon) -> int:
    """Return the maximum range in meters. Body adds to that of a thrown weapon."""
    thrown = weapon.skill == "throwing_weapons"
    return weapon.range + (METERS_FOR_BODY * c.sheet.body if thrown else 0)


def melee_reach(c: Combatant, weapon: Weapon) -> int:
    """Return a weapon's reach, plus 1 if its wielder has the Reach quality."""
    return weapon.reach + ("reach" in c.sheet.qualities)


def default_mode_and_range(c: Combatant, weapon: Weapon) -> tuple[Mode | None, int]:
    """Return the fire mode and range of the last attack with this weapon, or else the defaults."""
    last = c.last_attack if c.last_attack and c.last_attack.weapon == weapon.id else None
    mode = last.mode if last and last.mode in weapon.fire_modes else next(iter(weapon.modes), None)
    return mode, min(last.range, weapon_range(c, weapon)) if last else 0


def aim_modifiers(
    weapon: Weapon, mode: Mode | None, meters: int, c: Combatant | None = None
) -> list[Part]:
    """Return an attack's modifiers for range, fire mode and sights; with no mode, for melee."""
    if mode is None:
        return [
            part("reach", melee_reach(c, weapon) if c else weapon.reach),
            part("sights", weapon.bonus),
        ]
    return [
        part("range", range_modifier(meters)),
        Part(Term("mode", mode), weapon.mode_bonus(mode)),
        part("sights", weapon.bonus),
    ]


def best_melee_weapon(c: Combatant) -> Weapon:
    """Return the usable melee weapon that someone is most skilled with, or else bare hands."""
    best = None
    for weapon in c.sheet.usable_weapons().values():
        better = best is None or c.sheet.skill(weapon.skill) > c.sheet.skill(best.skill)
        if better and not weapon.modes and (not weapon.rounds or rounds_left(c, weapon)):
            best = weapon
    return best or ARMORY["bare_hands"]


def weapon_damage(c: Combatant, weapon: Weapon) -> int:
    """Return a weapon's base damage, with Body and half the skill if it is muscle-powered."""
    muscle = c.sheet.body + c.sheet.skill(weapon.skill) // 2 if weapon.muscle else 0
    return weapon.damage + muscle


def second_weapon(c: Combatant, weapon: Weapon, id: str | None = None) -> Weapon:
    """Return the off-hand weapon: the one named, another carried, or a copy of the first."""

    def can_pair(other: Weapon) -> bool:
        return other.one_handed and bool(other.modes) == bool(weapon.modes)

    if id is None:
        others = (other for other in c.sheet.usable_weapons().values() if other.id != weapon.id)
        return next(filter(can_pair, others), weapon)
    named = choose_weapon(c, id)
    if not can_pair(named):
        refuse("not_for_two_weapons", weapon=named.term)
    return named


def _ammo_key(weapon: Weapon, *, twin: bool) -> str:
    """Return a weapon's key in `fired`. The `twin`, a second one of its kind, has its own."""
    return f"{weapon.id[: LONGEST_NAME - 3]} #2" if twin else weapon.id


def rounds_left(c: Combatant | Icon, weapon: Weapon, *, twin: bool = False) -> int:
    return max(0, weapon.rounds - c.fired.get(_ammo_key(weapon, twin=twin), 0))


def _get_ammo_holder(play: Play, id: str) -> tuple[Combatant | Icon, Who]:
    """Return the combatant or machine with this id, and how the log names it."""
    if machine := play.encounter.icons.get(id):
        return machine, icon_who(play.encounter, machine)
    c = play.get(id)
    return c, c.who


def _set_fired(play: Play, holder: Combatant | Icon, fired: dict[str, int]) -> None:
    """Replace a combatant's or a machine's record of the rounds spent from each weapon."""
    if isinstance(holder, Icon):
        play.put_icon(replace(holder, fired=fired))
    else:
        play.change(holder.id, fired=fired)


def is_gun(weapon: Weapon) -> bool:
    """Return whether a weapon has fire modes and is not thrown."""
    return bool(weapon.modes) and weapon.skill != "throwing_weapons"


def _disabled_weapon_node(encounter: Encounter, bearer: str, weapon: str) -> Node | None:
    """Return the node of a weapon's icon if it has crashed or is rebooting, or else None."""
    icon = weapon_icon(encounter, bearer, weapon) if encounter.icons else None
    if icon is None:
        return None
    node = icon_node(encounter, icon)
    return node if node.is_down else None


def is_hacked(encounter: Encounter, bearer: str, weapon: str) -> bool:
    """Return whether a weapon's icon has crashed or is rebooting."""
    return _disabled_weapon_node(encounter, bearer, weapon) is not None


def warn_if_hacked(play: Play, c: Combatant, weapon: Weapon) -> None:
    """Warn if the icon of someone's weapon has crashed or is rebooting."""
    if node := _disabled_weapon_node(play.encounter, c.id, weapon.id):
        warn_if_disabled(play, node)


def reload_weapon(play: Play, id: str, weapon: Weapon) -> None:
    """Refill a weapon of a combatant or a machine, and its twin if two are wielded."""
    c, who = _get_ammo_holder(play, id)
    if not weapon.rounds:
        refuse("takes_no_ammunition", weapon=weapon.term)
    filled = weapon.id, _ammo_key(weapon, twin=True)
    _set_fired(play, c, {other: n for other, n in c.fired.items() if other not in filled})
    play.log("reloaded", who=who, weapon=weapon.term, rounds=weapon.rounds)


def transfer_weapon_state(play: Play, id: str, old: Weapon, new: Weapon) -> None:
    """Move the spent rounds, last attack and icon of a weapon to the one that replaces it."""
    c = play.get(id)
    moved = {_ammo_key(old, twin=twin): _ammo_key(new, twin=twin) for twin in (False, True)}
    last = c.last_attack
    if last and last.weapon == old.id:
        last = replace(last, weapon=new.id)
    play.change(id, fired={moved.get(key, key): n for key, n in c.fired.items()}, last_attack=last)
    icon = weapon_icon(play.encounter, id, old.id)
    if icon and not weapon_icon(play.encounter, id, new.id):
        play.put_icon(replace(icon, weapon=new.id))


def spend_ammunition(
    play: Play, id: str, weapon: Weapon, rounds: int, *, twin: bool = False
) -> None:
    """Spend rounds, or refuse if too few are left. A weapon with no capacity never runs out."""
    if not weapon.rounds:
        return
    c = play.encounter.icons.get(id) or play.get(id)
    left = rounds_left(c, weapon, twin=twin)
    if rounds > left:
        refuse(
            "out_of_ammunition",
            who=_get_ammo_holder(play, id)[1],
            weapon=weapon.term,
            left=left,
            needed=rounds,
        )
    _set_fired(play, c, c.fired | {_ammo_key(weapon, twin=twin): weapon.rounds - left + rounds})
    play.fired[id] = play.fired.get(id, 0) + rounds
