"""Attacks: shots, melee, suppressive fire, and blows at a barrier, a door or a wall."""

from msgspec.structs import replace

from core.engine.play import Play, Rolled, refuse
from core.model.armory import Mode, Weapon
from core.model.encounter import Combatant, LastAttack
from core.model.facts import Term
from core.model.limits import Measure, Name, Rating
from core.rolls.pools import Part, part, ratings
from core.rolls.rolling import awake, roll, use_action
from core.rolls.sight import break_cover, light, ranged_at, reveal, unseen
from core.weapons import blows
from core.weapons.action_points import pay_points
from core.weapons.blows import Blow, Defender
from core.weapons.wielding import (
    aim_modifiers,
    fire,
    reload,
    second_weapon,
    usual_aim,
    weapon_damage,
    weapon_range,
    wield,
)

WEAK_SPOT_DAMAGE = 2
TWO_WEAPONS_DAMAGE, TWO_WEAPONS_MODIFIER = 2, -4


def is_idle_spirit(c: Combatant) -> bool:
    """One that owes a service, and has none in progress."""
    return bool(c.spirit and c.spirit.services and c.spirit.task is None)


class Attack(Rolled, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon. Weapon, mode and range default to the attacker's last.

    `structure` is that of a door or a wall. With `in_melee`, a target who is given a `weapon`
    fights back. `reveal` shows a hidden attacker, and `service` spends one of a spirit's on this.
    The `second` of two weapons is by default another that they carry, or else one of the same kind.
    """

    attacker: Name
    targets: tuple[Defender, ...] = ()
    barrier: Name | None = None
    weapon: Name | None = None
    mode: Mode | None = None
    range: Measure | None = None
    reload: bool = False
    suppress: bool = False
    weak_spot: bool | Rating = False
    tornado: bool = False
    two_weapons: bool = False
    in_melee: bool = False
    structure: Rating | None = None
    reveal: bool = False
    service: bool = False
    second: Name | None = None

    def _aim(self, c: Combatant, weapon: Weapon) -> tuple[Mode | None, int]:
        usual_mode, usual_range = usual_aim(c, weapon)
        mode = self.mode or ("full" if self.suppress else usual_mode)
        if mode and (mode not in weapon.fire_modes or (self.suppress and mode != "full")):
            lacking = "full" if mode in weapon.fire_modes else mode
            refuse("no_such_mode", weapon=weapon.term, mode=Term("mode", lacking))
        meters = usual_range if self.range is None else self.range
        if mode and meters > weapon_range(c, weapon):
            refuse("out_of_range", weapon=weapon.term, most=weapon_range(c, weapon))
        return mode, 0 if self.in_melee else meters

    def _check_targets(self, play: Play, c: Combatant, weapon: Weapon) -> list[Combatant]:
        ids = [target.id for target in self.targets]
        people = play.get_all(ids)
        aims = bool(people) + bool(self.barrier) + (self.structure is not None)
        if aims > 1 or not (aims or self.suppress):
            refuse("target_or_barrier" if aims else "no_target")
        if c.id in ids and not weapon.blast:
            refuse("attacks_self", who=c)
        passes = c.sheet.passes
        most = (1 + passes if weapon.modes else 2 * passes) if self.tornado else 1
        most = 1 if self.two_weapons else most
        if len(people) > most and not (self.suppress or weapon.blast):
            refuse("too_many_targets", what=weapon.term, most=most)
        return people

    def _handling(self, c: Combatant, weapon: Weapon) -> list[Part]:
        """The price of two weapons, and of a shot in melee."""
        qualities, modifiers = c.sheet.qualities, []
        if self.two_weapons:
            if not weapon.one_handed or self.suppress:
                refuse("not_for_two_weapons", weapon=weapon.term)
            if "ambidextrous" not in qualities:
                modifiers.append(part("two_weapons", TWO_WEAPONS_MODIFIER))
        if self.in_melee:
            if not weapon.modes or weapon.blast or self.suppress:
                refuse("not_a_shot", weapon=weapon.term)
            if "point_blank" not in qualities:
                modifiers.append(part("in_melee", -2 if weapon.skill == "pistols" else -4))
        return modifiers

    def _fire(
        self, play: Play, c: Combatant, weapon: Weapon, mode: Mode | None, bursts: int
    ) -> None:
        second = second_weapon(c, weapon, self.second) if self.two_weapons else None
        if self.reload:
            loaded = [arm for arm in dict.fromkeys((weapon, second)) if arm and arm.rounds]
            for arm in loaded or [weapon]:
                reload(play, c.id, arm)
        fire(play, c.id, weapon, weapon.rounds_spent(mode) * bursts)
        if second:
            fire(play, c.id, second, second.rounds_spent(mode) * bursts, twin=second == weapon)

    def _serve(self, play: Play, c: Combatant) -> None:
        if not (c.spirit and is_idle_spirit(c)):
            return
        if not self.service:
            play.warn("no_service_ordered", spirit=c)
            return
        if c.spirit.master_left:
            refuse("master_left", spirit=c)
        play.change(c.id, spirit=replace(c.spirit, task=""), reserve=False)
        play.log("ordered", who=awake(play, c.spirit.master), spirit=c, service="")

    def apply(self, play: Play) -> None:
        c = awake(play, self.attacker)
        if c.has("surprised"):
            refuse("surprised", who=c)
        weapon = wield(c, self.weapon)
        mode, meters = self._aim(c, weapon)
        # Taken before a reveal: the first blow still comes out of nowhere.
        out_of_nowhere = unseen(play.encounter, "attacker", [c])
        if self.reveal:
            reveal(play, c.id)
            c = play.get(c.id)
        self._serve(play, c)
        weak_spots = 0 if self.suppress else int(self.weak_spot)  # a zone has none
        if self.tornado:
            pay_points(play, c.id, "tornado", 2)
        if weak_spots:
            pay_points(play, c.id, "weak_spot", weak_spots)
        people = self._check_targets(play, c, weapon)
        use_action(play, c)
        aimed_at = [] if self.suppress else people
        modifiers = [*aim_modifiers(weapon, mode, meters, c), *self._handling(c, weapon), *light(c)]
        self._fire(play, c, weapon, mode, max(1, len(people)) if self.tornado else 1)
        if mode:
            modifiers += ranged_at(aimed_at)
        ids = tuple([person.id for person in people])
        play.change(c.id, last_attack=LastAttack(weapon.id, mode, meters, ids, play.encounter.step))

        base = ratings(play.encounter, c, "agility", weapon.skill)
        offers = unseen(play.encounter, "target", aimed_at)
        made = roll(play, c, "attack", base, self.hits, self.modifier, modifiers, offers)
        bonuses = {
            "weak_spot": WEAK_SPOT_DAMAGE * weak_spots,
            "two_weapons": TWO_WEAPONS_DAMAGE if self.two_weapons else 0,
        }
        blow = Blow(c, weapon, weapon_damage(c, weapon) + sum(bonuses.values()), made)
        self._land(play, blow, people, out_of_nowhere)
        for what, bonus in bonuses.items():
            if bonus:
                play.log("more_damage", what=Term("maneuver", what), modifier=bonus)
        break_cover(play, c.id)

    def _land(self, play: Play, blow: Blow, people: list[Combatant], offers: list[Part]) -> None:
        c, weapon = blow.attacker, blow.weapon.term
        if self.barrier:
            blows.batter(play, blow, self.barrier)
        elif self.structure is not None:
            blows.breach(play, blow, self.structure)
        elif not self.suppress:
            play.log("attacks", who=c, targets=people, weapon=weapon)
            blows.exchange(play, blow, self.targets, offers, close=self.in_melee)
        elif people:
            play.log("suppresses", who=c, targets=people, weapon=weapon)
            blows.suppress(play, blow, self.targets)
        else:
            penalty = -max(0, blow.roll.hits - 1)
            play.log("suppresses_zone", who=c, weapon=weapon, modifier=penalty)
        if self.suppress:
            play.change(c.id, suppresses=max(0, blow.roll.hits - 1))
