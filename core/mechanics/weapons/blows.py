"""Resolving a rolled attack against people, machines, a zone, a barrier or a wall."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.dice.odds import Gain, Obstacle, Stakes
from core.dice.pools import Part, part, rating_parts
from core.dice.rolls import Roll
from core.mechanics.fight.conditions import impose_condition
from core.mechanics.fight.damage import damage_soaked, deal_damage, deal_unsoaked_damage
from core.mechanics.matrix.machines import damage_machine
from core.mechanics.rolling import can_dodge, net_hits, net_hits_cap, record_helpless_roll, roll
from core.mechanics.weapons.wielding import (
    best_melee_weapon,
    choose_weapon,
    melee_reach,
    rounds_left,
    spend_ammunition,
    weapon_damage,
)
from core.model.armory import Weapon
from core.model.auras import barrier_boxes, barrier_structure
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.facts import Term
from core.model.limits import MOST_COUNT, Hits, Measure, Name, Signed, Value
from core.model.monitors import is_conscious
from core.model.nodes import icon_who
from core.model.spell import Barrier
from core.play.play import Play
from core.play.reporting import refuse

GUN_IN_MELEE = {"pistols": -4, "rifles": -6}
OLD_SCHOOL_BOXES = (1, 3, 6, 10)  # by net hits


class Defender(Value, frozen=True):
    """One target of an attack.

    `distance` is in meters from a blast; `weapon` is what they fight back with in melee.
    """

    id: Name
    hits: Hits | None = None
    modifier: Signed = 0
    distance: Measure = 0
    weapon: Name | None = None


class RolledAttack(NamedTuple):
    """An attack that has been rolled, with its weapon and its damage before net hits.

    The `attacker` may be a machine's stand-in, whose operator has made the roll.
    """

    attacker: Combatant
    weapon: Weapon
    damage: int
    roll: Roll


def roll_dodge(play: Play, defender: Defender, offers: Sequence[Part] = ()) -> Roll:
    """Roll a defender's dodge, with `offers` as optional modifiers. One who cannot gets no hits."""
    c = play.get(defender.id)
    if not can_dodge(c):
        return record_helpless_roll(play, c, "dodge")
    base = rating_parts(play.encounter, c, "reaction", "dodge")
    return roll(play, c, "dodge", base, defender.hits, defender.modifier, offers=offers)


def _parry_weapon(c: Combatant, defender: Defender) -> Weapon:
    """Return the weapon that a defender parries with, or refuse one that is unfit or empty."""
    weapon = choose_weapon(c, defender.weapon) if defender.weapon else best_melee_weapon(c)
    if weapon.modes and weapon.skill not in GUN_IN_MELEE:
        refuse("not_for_melee", weapon=weapon.term)
    if weapon.rounds and not rounds_left(c, weapon):
        refuse("out_of_ammunition", who=c, weapon=weapon.term, left=0, needed=1)
    return weapon


def _roll_parry(play: Play, defender: Defender, offers: Sequence[Part]) -> Roll:
    """Roll a defender's melee defense. One who is surprised rolls Reaction alone."""
    c = play.get(defender.id)
    weapon = _parry_weapon(c, defender)
    if not is_conscious(c) or c.out_of_body:
        return record_helpless_roll(play, c, "parry")
    base, modifiers = rating_parts(play.encounter, c, "agility", weapon.skill), []
    own_bonus = part("sights", weapon.bonus)
    if c.has("surprised"):
        base = rating_parts(play.encounter, c, "reaction")
    elif weapon.modes:
        modifiers = [part("gun_in_melee", GUN_IN_MELEE[weapon.skill]), own_bonus]
    else:
        modifiers = [part("reach", melee_reach(c, weapon)), own_bonus]
    return roll(play, c, "parry", base, defender.hits, defender.modifier, modifiers, offers)


def _uses_old_school_damage(play: Play, c: Combatant) -> bool:
    """Return whether the house rule applies by which net hits alone set this person's damage."""
    option = play.encounter.house.old_school
    return option == "all" or (option == "extras" and c.sheet.monitors == "single")


def _deal_damage(play: Play, id: str, weapon: Weapon, damage: int, net: int) -> None:
    """Apply a successful attack's damage to a person or a machine."""
    if id in play.encounter.icons:
        damage_machine(play, id, damage, net)
    elif weapon.blast and damage <= 0:
        deal_damage(
            play, id, 0, 0, weapon.kind, weapon.piercing
        )  # past the blast, hits add nothing
    elif _uses_old_school_damage(play, play.get(id)):
        play.log("old_school", hits=net)
        deal_unsoaked_damage(
            play, id, OLD_SCHOOL_BOXES[min(net, len(OLD_SCHOOL_BOXES)) - 1], weapon.kind
        )
    else:
        deal_damage(play, id, damage, net, weapon.kind, weapon.piercing)


def _wall_threshold(structure: int) -> int:
    return structure // 2


def _hit_machines(
    play: Play, blow: RolledAttack, defenders: Sequence[Defender]
) -> tuple[list[Obstacle], Sequence[Defender]]:
    """Attack the targets that are machines. Return their obstacles, and the other defenders.

    Like a wall, a machine has a threshold and does not roll.
    """
    icons, obstacles = play.encounter.icons, list[Obstacle]()
    if not icons:
        return obstacles, defenders
    for defender in (one for one in defenders if one.id in icons):
        machine, made = icons[defender.id], blow.roll
        damage = blow.damage - (defender.distance if blow.weapon.blast else 0)
        threshold = _wall_threshold(machine.structure or 0)
        past_the_blast = blow.weapon.blast and damage <= 0
        obstacles.append(Obstacle(None, threshold, damage, 0 if past_the_blast else MOST_COUNT))
        if (net := net_hits(play, made, threshold)) < 0:
            who = icon_who(play.encounter, machine)
            play.log("glances_off", who=who, hits=made.hits, threshold=threshold)
        else:
            damage_machine(play, machine.id, *((0, 0) if past_the_blast else (damage, net)))
    return obstacles, [one for one in defenders if one.id not in icons]


def resolve_exchange(
    play: Play,
    blow: RolledAttack,
    defenders: Sequence[Defender],
    offers: Sequence[Part],
    *,
    close: bool,
) -> None:
    """Roll each defense against an attack, and deal the damage, counterattacks included.

    Against a shot at `close` quarters, a defender who names a weapon fights back.
    """
    attacker, weapon, _, attack_roll = blow
    obstacles, defenders = _hit_machines(play, blow, defenders)
    # Everyone rolls before anyone is hurt.
    defenses = [
        (_roll_parry if not weapon.modes or (close and one.weapon) else roll_dodge)(
            play, one, offers
        )
        for one in defenders
    ]
    any_old_school = False
    for defender, defense in zip(defenders, defenses, strict=True):
        c = play.get(defender.id)
        damage = blow.damage - (defender.distance if weapon.blast else 0)
        obstacle = Obstacle(defense.size, gain=damage - damage_soaked(c, weapon.piercing))
        if weapon.blast and damage <= 0:
            obstacle = Obstacle(defense.size, most_gain=0)
        obstacles.append(obstacle)
        any_old_school |= _uses_old_school_damage(play, c)
        net = net_hits(play, attack_roll, defense)
        riposte = (
            net_hits(play, defense, attack_roll) if net <= 0 and defense.purpose == "parry" else 0
        )
        if net > 0:
            _deal_damage(play, c.id, weapon, damage, net)
        elif riposte > 0:
            guard = _parry_weapon(c, defender)
            spend_ammunition(play, c.id, guard, 1)
            play.log(
                "strikes_back",
                who=c,
                weapon=guard.term,
                hits=defense.hits,
                against=attack_roll.hits,
            )
            _deal_damage(play, attacker.id, guard, weapon_damage(c, guard), riposte)
        else:
            play.log("dodges", who=c, hits=attack_roll.hits, against=defense.hits)
    gain: Gain | None = None if any_old_school else "damage"
    play.stakes = Stakes(
        attack_roll.size, tuple(obstacles), gain, most_net=net_hits_cap(play, attack_roll)
    )


def resolve_suppressive_fire(
    play: Play, blow: RolledAttack, defenders: tuple[Defender, ...]
) -> None:
    """Damage the targets of suppressive fire, and penalize them by its net hits."""
    attacker, weapon, damage, made = blow
    play.stakes = Stakes(made.size, (Obstacle(None, 1),))
    net = net_hits(play, made, 1)
    if net < 0:
        play.log("missed", who=attacker, hits=made.hits, threshold=1)
        return
    for defender in _hit_machines(play, blow, defenders)[1]:
        defense = roll_dodge(play, defender)
        deal_damage(play, defender.id, damage, -defense.hits, weapon.kind, weapon.piercing)
        if net:
            impose_condition(play, defender.id, Condition("suppressed", "", -net, made.who.id))


def _damage_to_structure(play: Play, blow: RolledAttack, structure: int) -> int | None:
    """Return the boxes dealt to an object of this Structure, or log a miss and return None."""
    made, threshold = blow.roll, _wall_threshold(structure)
    obstacles = (Obstacle(None, threshold, blow.damage),)
    play.stakes = Stakes(made.size, obstacles, "damage", most_net=net_hits_cap(play, made))
    net = net_hits(play, made, threshold)
    if net < 0:
        play.log("missed", who=blow.attacker, hits=made.hits, threshold=threshold)
        return None
    return blow.damage + net


def attack_barrier(play: Play, blow: RolledAttack, id: str) -> None:
    """Resolve an attack on the barrier spell with this casting id."""
    casting = play.casting(id)
    spell = play.spell(casting.spell)
    if not isinstance(spell.effect, Barrier):
        refuse("wrong_spell", spell=spell.term)
    play.log("attacks", who=blow.attacker, targets=[spell.term], weapon=blow.weapon.term)
    boxes = _damage_to_structure(play, blow, barrier_structure(casting))
    if boxes is not None:
        casting = play.spells[id] = replace(casting, marked=casting.marked + boxes)
        left, caster = max(0, barrier_boxes(casting) - casting.marked), play.get(casting.caster)
        play.log("barrier_hit", spell=spell.term, caster=caster, boxes=boxes, left=left)


def attack_wall(play: Play, blow: RolledAttack, structure: int) -> None:
    """Resolve an attack on a door or a wall.

    Walls have no id, so damage adds up for each Structure rating until that wall breaks.
    """
    play.log(
        "attacks", who=blow.attacker, targets=[Term("target", "wall")], weapon=blow.weapon.term
    )
    boxes = _damage_to_structure(play, blow, structure)
    if boxes is None:
        return
    breaches = dict(play.encounter.breaches)
    marked = breaches.pop(str(structure), 0) + boxes
    if marked >= max(1, structure):
        play.log("wall_broken", structure=structure, boxes=boxes)
    else:
        breaches[str(structure)] = marked
        play.log("wall_hit", structure=structure, boxes=boxes, left=max(1, structure) - marked)
    play.set(breaches=breaches)
