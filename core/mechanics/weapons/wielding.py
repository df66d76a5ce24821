"""Having a weapon in hand: which one, what it deals, and its ammunition."""

from msgspec.structs import replace

from core.dice.pools import Part, part
from core.mechanics.matrix.network import warn_if_off
from core.model.armory import ARMORY, Mode, Weapon, range_modifier
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term, Who
from core.model.limits import LONGEST_NAME
from core.model.matrix import Icon
from core.model.nodes import Node, icon_who, node_of, weapon_icon
from core.play.play import Play
from core.play.reporting import refuse

METERS_FOR_BODY = 30


def wield(c: Combatant, id: str | None) -> Weapon:
    """The weapon named, even if it is not on the sheet; or else the last used, or the first."""
    arms = c.sheet.arms()
    if id is None:
        last = c.last_attack.weapon if c.last_attack else ""
        return arms.get(last) or ARMORY.get(last) or next(iter(arms.values()))
    weapon = arms.get(id) or ARMORY.get(id)
    if weapon is None:
        refuse("unknown_weapon", id=id)
    return weapon


def weapon_range(c: Combatant, weapon: Weapon) -> int:
    thrown = weapon.skill == "throwing_weapons"
    return weapon.range + (METERS_FOR_BODY * c.sheet.body if thrown else 0)


def reach(c: Combatant, weapon: Weapon) -> int:
    return weapon.reach + ("reach" in c.sheet.qualities)


def usual_aim(c: Combatant, weapon: Weapon) -> tuple[Mode | None, int]:
    """The mode and range of their last attack, if it was with this weapon."""
    last = c.last_attack if c.last_attack and c.last_attack.weapon == weapon.id else None
    mode = last.mode if last and last.mode in weapon.fire_modes else next(iter(weapon.modes), None)
    return mode, min(last.range, weapon_range(c, weapon)) if last else 0


def aim_modifiers(
    weapon: Weapon, mode: Mode | None, meters: int, c: Combatant | None = None
) -> list[Part]:
    if mode is None:
        return [
            part("reach", reach(c, weapon) if c else weapon.reach),
            part("sights", weapon.bonus),
        ]
    return [
        part("range", range_modifier(meters)),
        Part(Term("mode", mode), weapon.mode_bonus(mode)),
        part("sights", weapon.bonus),
    ]


def guard_weapon(c: Combatant) -> Weapon:
    """What someone fights back with: the melee weapon they are best at."""
    best = None
    for weapon in c.sheet.arms().values():
        better = best is None or c.sheet.skill(weapon.skill) > c.sheet.skill(best.skill)
        if better and not weapon.modes and (not weapon.rounds or rounds_left(c, weapon)):
            best = weapon
    return best or ARMORY["bare_hands"]


def weapon_damage(c: Combatant, weapon: Weapon) -> int:
    muscle = c.sheet.body + c.sheet.skill(weapon.skill) // 2 if weapon.muscle else 0
    return weapon.damage + muscle


def second_weapon(c: Combatant, weapon: Weapon, id: str | None = None) -> Weapon:
    """Give the other of two weapons: the one named, or another that is carried, or its twin."""

    def pairs(other: Weapon) -> bool:
        return other.one_handed and bool(other.modes) == bool(weapon.modes)

    if id is None:
        others = (other for other in c.sheet.arms().values() if other.id != weapon.id)
        return next(filter(pairs, others), weapon)
    named = wield(c, id)
    if not pairs(named):
        refuse("not_for_two_weapons", weapon=named.term)
    return named


def _magazine(weapon: Weapon, *, twin: bool) -> str:
    """The `twin` is the second of two weapons of one kind, which has rounds of its own."""
    return f"{weapon.id[: LONGEST_NAME - 3]} #2" if twin else weapon.id


def rounds_left(c: Combatant | Icon, weapon: Weapon, *, twin: bool = False) -> int:
    return max(0, weapon.rounds - c.fired.get(_magazine(weapon, twin=twin), 0))


def _holder(play: Play, id: str) -> tuple[Combatant | Icon, Who]:
    """Get whoever, or whatever machine, keeps these rounds."""
    if machine := play.encounter.icons.get(id):
        return machine, icon_who(play.encounter, machine)
    c = play.get(id)
    return c, c.who


def _set_fired(play: Play, holder: Combatant | Icon, fired: dict[str, int]) -> None:
    if isinstance(holder, Icon):
        play.put_icon(replace(holder, fired=fired))
    else:
        play.change(holder.id, fired=fired)


def is_gun(weapon: Weapon) -> bool:
    return bool(weapon.modes) and weapon.skill != "throwing_weapons"


def _hacked(encounter: Encounter, bearer: str, weapon: str) -> Node | None:
    """Find a weapon's icon, if it has crashed or is rebooting."""
    icon = weapon_icon(encounter, bearer, weapon) if encounter.icons else None
    if icon is None:
        return None
    node = node_of(encounter, icon)
    return node if node.is_down else None


def is_hacked(encounter: Encounter, bearer: str, weapon: str) -> bool:
    return _hacked(encounter, bearer, weapon) is not None


def warn_if_hacked(play: Play, c: Combatant, weapon: Weapon) -> None:
    if node := _hacked(play.encounter, c.id, weapon.id):
        warn_if_off(play, node)


def reload(play: Play, id: str, weapon: Weapon) -> None:
    c, who = _holder(play, id)
    if not weapon.rounds:
        refuse("takes_no_ammunition", weapon=weapon.term)
    filled = weapon.id, _magazine(weapon, twin=True)
    _set_fired(play, c, {other: n for other, n in c.fired.items() if other not in filled})
    play.log("reloaded", who=who, weapon=weapon.term, rounds=weapon.rounds)


def hand_over_weapon(play: Play, id: str, old: Weapon, new: Weapon) -> None:
    """Give a weapon that replaces another its spent rounds, its last attack and its icon."""
    c = play.get(id)
    moved = {_magazine(old, twin=twin): _magazine(new, twin=twin) for twin in (False, True)}
    last = c.last_attack
    if last and last.weapon == old.id:
        last = replace(last, weapon=new.id)
    play.change(id, fired={moved.get(key, key): n for key, n in c.fired.items()}, last_attack=last)
    icon = weapon_icon(play.encounter, id, old.id)
    if icon and not weapon_icon(play.encounter, id, new.id):
        play.put_icon(replace(icon, weapon=new.id))


def fire(play: Play, id: str, weapon: Weapon, rounds: int, *, twin: bool = False) -> None:
    """Spend rounds. A weapon of 0 rounds never runs out."""
    if not weapon.rounds:
        return
    c = play.encounter.icons.get(id) or play.get(id)
    left = rounds_left(c, weapon, twin=twin)
    if rounds > left:
        refuse(
            "out_of_ammunition",
            who=_holder(play, id)[1],
            weapon=weapon.term,
            left=left,
            needed=rounds,
        )
    _set_fired(play, c, c.fired | {_magazine(weapon, twin=twin): weapon.rounds - left + rounds})
    play.fired[id] = play.fired.get(id, 0) + rounds
