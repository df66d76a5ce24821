"""What comes of an attack once it is rolled: on people, on a zone, on a barrier or a wall."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.dice.odds import Gain, Obstacle, Stakes
from core.dice.pools import Part, part, ratings
from core.dice.rolls import Roll
from core.mechanics.fight.conditions import afflict
from core.mechanics.fight.damage import mark, soak, strike
from core.mechanics.matrix.machines import damage_machine
from core.mechanics.rolling import can_dodge, helpless, most_net, net_hits, roll
from core.mechanics.weapons.wielding import (
    fire,
    guard_weapon,
    reach,
    rounds_left,
    weapon_damage,
    wield,
)
from core.model.armory import Weapon
from core.model.auras import barrier_boxes, structure
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.facts import Term
from core.model.limits import MOST_COUNT, Hits, Measure, Name, Signed, Value
from core.model.monitors import conscious
from core.model.nodes import icon_who
from core.model.spell import Barrier
from core.play.play import Play
from core.play.reporting import refuse

GUN_IN_MELEE = {"pistols": -4, "rifles": -6}
OLD_SCHOOL_BOXES = (1, 3, 6, 10)  # by net hits


class Defender(Value, frozen=True):
    """`distance` is in meters from a blast; `weapon` is what they fight back with in melee."""

    id: Name
    hits: Hits | None = None
    modifier: Signed = 0
    distance: Measure = 0
    weapon: Name | None = None


class Blow(NamedTuple):
    """The `attacker` may be a machine's stand-in, whose operator has made the roll."""

    attacker: Combatant
    weapon: Weapon
    damage: int
    roll: Roll


def dodge(play: Play, defender: Defender, offers: Sequence[Part] = ()) -> Roll:
    c = play.get(defender.id)
    if not can_dodge(c):
        return helpless(play, c, "dodge")
    base = ratings(play.encounter, c, "reaction", "dodge")
    return roll(play, c, "dodge", base, defender.hits, defender.modifier, offers=offers)


def _guard(c: Combatant, defender: Defender) -> Weapon:
    weapon = wield(c, defender.weapon) if defender.weapon else guard_weapon(c)
    if weapon.modes and weapon.skill not in GUN_IN_MELEE:
        refuse("not_for_melee", weapon=weapon.term)
    if weapon.rounds and not rounds_left(c, weapon):
        refuse("out_of_ammunition", who=c, weapon=weapon.term, left=0, needed=1)
    return weapon


def _parry(play: Play, defender: Defender, offers: Sequence[Part]) -> Roll:
    c = play.get(defender.id)
    weapon = _guard(c, defender)
    if not conscious(c) or c.out_of_body:
        return helpless(play, c, "parry")
    base, modifiers = ratings(play.encounter, c, "agility", weapon.skill), []
    own_bonus = part("sights", weapon.bonus)
    if c.has("surprised"):
        base = ratings(play.encounter, c, "reaction")
    elif weapon.modes:
        modifiers = [part("gun_in_melee", GUN_IN_MELEE[weapon.skill]), own_bonus]
    else:
        modifiers = [part("reach", reach(c, weapon)), own_bonus]
    return roll(play, c, "parry", base, defender.hits, defender.modifier, modifiers, offers)


def _is_old_school(play: Play, c: Combatant) -> bool:
    option = play.encounter.house.old_school
    return option == "all" or (option == "extras" and c.sheet.monitors == "single")


def _wound(play: Play, id: str, weapon: Weapon, damage: int, net: int) -> None:
    if id in play.encounter.icons:
        damage_machine(play, id, damage, net)
    elif weapon.blast and damage <= 0:
        strike(play, id, 0, 0, weapon.kind, weapon.piercing)  # past the blast, hits add nothing
    elif _is_old_school(play, play.get(id)):
        play.log("old_school", hits=net)
        mark(play, id, OLD_SCHOOL_BOXES[min(net, len(OLD_SCHOOL_BOXES)) - 1], weapon.kind)
    else:
        strike(play, id, damage, net, weapon.kind, weapon.piercing)


def _wall_threshold(structure: int) -> int:
    return structure // 2


def _hit_machines(
    play: Play, blow: Blow, defenders: Sequence[Defender]
) -> tuple[list[Obstacle], Sequence[Defender]]:
    """Strike the targets that are machines, as walls are. Give the others back."""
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


def exchange(
    play: Play, blow: Blow, defenders: Sequence[Defender], offers: Sequence[Part], *, close: bool
) -> None:
    """Against a shot at `close` quarters, a defender who names a weapon fights back."""
    attacker, weapon, _, made = blow
    obstacles, defenders = _hit_machines(play, blow, defenders)
    # Everyone rolls before anyone is hurt.
    answers = [
        (_parry if not weapon.modes or (close and one.weapon) else dodge)(play, one, offers)
        for one in defenders
    ]
    by_the_table = False
    for defender, answer in zip(defenders, answers, strict=True):
        c = play.get(defender.id)
        damage = blow.damage - (defender.distance if weapon.blast else 0)
        obstacle = Obstacle(answer.size, gain=damage - soak(c, weapon.piercing))
        if weapon.blast and damage <= 0:
            obstacle = Obstacle(answer.size, most_gain=0)
        obstacles.append(obstacle)
        by_the_table |= _is_old_school(play, c)
        net = net_hits(play, made, answer)
        riposte = net_hits(play, answer, made) if net <= 0 and answer.purpose == "parry" else 0
        if net > 0:
            _wound(play, c.id, weapon, damage, net)
        elif riposte > 0:
            guard = _guard(c, defender)
            fire(play, c.id, guard, 1)
            play.log("strikes_back", who=c, weapon=guard.term, hits=answer.hits, against=made.hits)
            _wound(play, attacker.id, guard, weapon_damage(c, guard), riposte)
        else:
            play.log("dodges", who=c, hits=made.hits, against=answer.hits)
    gain: Gain | None = None if by_the_table else "damage"
    play.stakes = Stakes(made.size, tuple(obstacles), gain, most_net=most_net(play, made))


def suppress(play: Play, blow: Blow, defenders: tuple[Defender, ...]) -> None:
    attacker, weapon, damage, made = blow
    play.stakes = Stakes(made.size, (Obstacle(None, 1),))
    net = net_hits(play, made, 1)
    if net < 0:
        play.log("missed", who=attacker, hits=made.hits, threshold=1)
        return
    for defender in _hit_machines(play, blow, defenders)[1]:
        answer = dodge(play, defender)
        strike(play, defender.id, damage, -answer.hits, weapon.kind, weapon.piercing)
        if net:
            afflict(play, defender.id, Condition("suppressed", "", -net, made.who.id))


def _boxes_on_a_thing(play: Play, blow: Blow, structure: int) -> int | None:
    """None for a miss."""
    made, threshold = blow.roll, _wall_threshold(structure)
    obstacles = (Obstacle(None, threshold, blow.damage),)
    play.stakes = Stakes(made.size, obstacles, "damage", most_net=most_net(play, made))
    net = net_hits(play, made, threshold)
    if net < 0:
        play.log("missed", who=blow.attacker, hits=made.hits, threshold=threshold)
        return None
    return blow.damage + net


def batter(play: Play, blow: Blow, id: str) -> None:
    casting = play.casting(id)
    spell = play.spell(casting.spell)
    if not isinstance(spell.effect, Barrier):
        refuse("wrong_spell", spell=spell.term)
    play.log("attacks", who=blow.attacker, targets=[spell.term], weapon=blow.weapon.term)
    boxes = _boxes_on_a_thing(play, blow, structure(casting))
    if boxes is not None:
        casting = play.spells[id] = replace(casting, marked=casting.marked + boxes)
        left, caster = max(0, barrier_boxes(casting) - casting.marked), play.get(casting.caster)
        play.log("barrier_hit", spell=spell.term, caster=caster, boxes=boxes, left=left)


def breach(play: Play, blow: Blow, structure: int) -> None:
    """A door or a wall. The boxes on the one of each Structure add up until it breaks."""
    play.log(
        "attacks", who=blow.attacker, targets=[Term("target", "wall")], weapon=blow.weapon.term
    )
    boxes = _boxes_on_a_thing(play, blow, structure)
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
