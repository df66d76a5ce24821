"""Attacks: shots, melee, suppressive fire, and blows at a barrier."""

from typing import NamedTuple

from msgspec.structs import replace

from core.conditions import afflict
from core.damage import soak, strike
from core.dice import Roll
from core.encounter import Combatant, Condition, LastAttack
from core.facts import Term
from core.limits import Hits, Measure, Name, Signed, Value
from core.magic.auras import barrier_boxes, structure
from core.magic.spell import Barrier
from core.monitors import conscious
from core.odds import Obstacle, Stakes
from core.play import Play, Rolled, refuse
from core.pools import Part, part, ratings
from core.rolling import awake, can_dodge, helpless, most_net, net_hits, roll, use_action
from core.weapons.action_points import pay_points
from core.weapons.armory import ROUNDS_FIRED, Mode, Weapon
from core.weapons.wielding import (
    aim_modifiers,
    fire,
    guard_weapon,
    reload,
    usual_aim,
    weapon_damage,
    wield,
)

WEAK_SPOT_DAMAGE = 2


class Defender(Value, frozen=True):
    """`distance` is in meters from a blast; `weapon` is what they fight back with in melee."""

    id: Name
    hits: Hits | None = None
    modifier: Signed = 0
    distance: Measure = 0
    weapon: Name | None = None


class Blow(NamedTuple):
    attacker: Combatant
    weapon: Weapon
    damage: int
    roll: Roll


def dodge(play: Play, defender: Defender) -> Roll:
    c = play.get(defender.id)
    if not can_dodge(c):
        return helpless(play, c, "dodge")
    base = ratings(play.encounter, c, "reaction", "dodge")
    return roll(play, c, "dodge", base, defender.hits, defender.modifier)


def _guard(c: Combatant, defender: Defender) -> Weapon:
    weapon = wield(c, defender.weapon) if defender.weapon else guard_weapon(c)
    if weapon.modes:
        refuse("not_for_melee", weapon=weapon.term)
    return weapon


def _parry(play: Play, defender: Defender) -> Roll:
    c = play.get(defender.id)
    weapon = _guard(c, defender)
    if not conscious(c):
        return helpless(play, c, "parry")
    if c.has("surprised"):
        base, reach = ratings(play.encounter, c, "reaction"), 0
    else:
        base, reach = ratings(play.encounter, c, "agility", weapon.skill), weapon.reach
    return roll(play, c, "parry", base, defender.hits, defender.modifier, [part("reach", reach)])


class Attack(Rolled, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon. Weapon, mode and range default to the attacker's last."""

    attacker: Name
    targets: tuple[Defender, ...] = ()
    barrier: Name | None = None
    weapon: Name | None = None
    mode: Mode | None = None
    range: Measure | None = None
    reload: bool = False
    suppress: bool = False
    weak_spot: bool = False
    tornado: bool = False

    def _aim(self, c: Combatant, weapon: Weapon) -> tuple[Mode | None, int]:
        usual_mode, usual_range = usual_aim(c, weapon)
        mode = self.mode or ("full" if self.suppress else usual_mode)
        if mode and (mode not in weapon.modes or (self.suppress and mode != "full")):
            lacking = "full" if mode in weapon.modes else mode
            refuse("no_such_mode", weapon=weapon.term, mode=Term("mode", lacking))
        meters = usual_range if self.range is None else self.range
        if mode and meters > weapon.range:
            refuse("out_of_range", weapon=weapon.term, most=weapon.range)
        return mode, meters

    def _check_targets(self, play: Play, c: Combatant, weapon: Weapon) -> list[Combatant]:
        people = play.get_all([target.id for target in self.targets])
        if bool(people) == bool(self.barrier):
            refuse("target_or_barrier" if people else "no_target")
        if any(person.id == c.id for person in people) and not weapon.blast:
            refuse("attacks_self", who=c)
        passes = c.sheet.passes
        most = (1 + passes if weapon.modes else 2 * passes) if self.tornado else 1
        if len(people) > most and not (self.suppress or weapon.blast):
            refuse("too_many_targets", what=weapon.term, most=most)
        return people

    def apply(self, play: Play) -> None:
        c = awake(play, self.attacker)
        if c.has("surprised"):
            refuse("surprised", who=c)
        weapon = wield(c, self.weapon)
        mode, meters = self._aim(c, weapon)
        if self.tornado:
            pay_points(play, c.id, "tornado", 2)
        if self.weak_spot:
            pay_points(play, c.id, "weak_spot")
        people = self._check_targets(play, c, weapon)
        use_action(play, c)
        if self.reload:
            reload(play, c.id, weapon)
        modifiers = aim_modifiers(weapon, mode, meters)
        if mode:
            bursts = max(1, len(people)) if self.tornado else 1
            fire(play, c.id, weapon, ROUNDS_FIRED[mode] * bursts)
            held = (condition for person in people for condition in person.conditions)
            wary = min((one.modifier for one in held if one.kind == "anticipation"), default=0)
            modifiers.append(Part(Term("condition", "anticipation"), wary))
        ids = tuple(person.id for person in people)
        play.change(c.id, last_attack=LastAttack(weapon.id, mode, meters, ids, play.encounter.step))

        base = ratings(play.encounter, c, "agility", weapon.skill)
        made = roll(play, c, "attack", base, self.hits, self.modifier, modifiers)
        blow = Blow(c, weapon, weapon_damage(c, weapon) + WEAK_SPOT_DAMAGE * self.weak_spot, made)
        if self.barrier:
            _batter(play, blow, self.barrier)
        elif self.suppress:
            play.log("suppresses", who=c, targets=people, weapon=weapon.term)
            _suppress(play, blow, self.targets)
        else:
            play.log("attacks", who=c, targets=people, weapon=weapon.term)
            _exchange(play, blow, self.targets)


def _exchange(play: Play, blow: Blow, defenders: tuple[Defender, ...]) -> None:
    attacker, weapon, _, made = blow
    # Everyone rolls before anyone is hurt.
    answers = [(dodge if weapon.modes else _parry)(play, defender) for defender in defenders]
    obstacles = []
    for defender, answer in zip(defenders, answers, strict=True):
        c = play.get(defender.id)
        damage = blow.damage - (defender.distance if weapon.blast else 0)
        obstacles.append(Obstacle(answer.size, gain=damage - soak(c, weapon.piercing)))
        net = net_hits(play, made, answer)
        riposte = 0 if weapon.modes else net_hits(play, answer, made)
        if net > 0:
            strike(play, c.id, damage, net, weapon.kind, weapon.piercing)
        elif riposte > 0:
            guard = _guard(c, defender)
            play.log("strikes_back", who=c, weapon=guard.term, hits=answer.hits, against=made.hits)
            strike(play, attacker.id, weapon_damage(c, guard), riposte, guard.kind, guard.piercing)
        else:
            play.log("dodges", who=c, hits=made.hits, against=answer.hits)
    play.stakes = Stakes(made.size, tuple(obstacles), "damage", most_net=most_net(play, made))


def _suppress(play: Play, blow: Blow, defenders: tuple[Defender, ...]) -> None:
    attacker, weapon, damage, made = blow
    play.stakes = Stakes(made.size, (Obstacle(None, 1),))
    net = net_hits(play, made, 1)
    if net < 0:
        play.log("missed", who=attacker, hits=made.hits, threshold=1)
        return
    for defender in defenders:
        answer = dodge(play, defender)
        strike(play, defender.id, damage, -answer.hits, weapon.kind, weapon.piercing)
        if net:
            afflict(play, defender.id, Condition("suppressed", "", -net, attacker.id))


def _batter(play: Play, blow: Blow, id: str) -> None:
    attacker, weapon, damage, made = blow
    casting = play.casting(id)
    spell = play.spell(casting.spell)
    if not isinstance(spell.effect, Barrier):
        refuse("wrong_spell", spell=spell.term)
    threshold = structure(casting) // 2
    play.log("attacks", who=attacker, targets=[spell.term], weapon=weapon.term)
    obstacles = (Obstacle(None, threshold, damage),)
    play.stakes = Stakes(made.size, obstacles, "damage", most_net=most_net(play, made))
    net = net_hits(play, made, threshold)
    if net < 0:
        play.log("missed", who=attacker, hits=made.hits, threshold=threshold)
        return
    casting = play.spells[id] = replace(casting, marked=casting.marked + damage + net)
    left = max(0, barrier_boxes(casting) - casting.marked)
    play.log(
        "barrier_hit",
        spell=spell.term,
        caster=play.get(casting.caster),
        boxes=damage + net,
        left=left,
    )
