"""Attacks: shots, melee, suppressive fire, and blows at a barrier, a door or a wall."""

from msgspec.structs import replace

from core.dice.pools import Part, part, rating_parts
from core.mechanics.fight.sight import (
    cover_modifiers,
    end_hiding,
    light_modifiers,
    reveal_combatant,
    unseen_offers,
)
from core.mechanics.integrity import check_weapons
from core.mechanics.matrix.machines import (
    get_machine_to_operate,
    machine_stand_in,
    operating_modifiers,
)
from core.mechanics.matrix.network import change_persona, get_node, get_people_among
from core.mechanics.matrix.revealing import reveal_icon
from core.mechanics.rolling import get_conscious, roll, use_action
from core.mechanics.weapons import blows
from core.mechanics.weapons.action_points import WEAK_SPOT_DAMAGE, spend_action_points
from core.mechanics.weapons.astral_combat import astral_ratings, resolve_astral_exchange
from core.mechanics.weapons.blows import Defender, RolledAttack
from core.mechanics.weapons.wielding import (
    aim_modifiers,
    choose_weapon,
    default_mode_and_range,
    is_gun,
    reload_weapon,
    second_weapon,
    spend_ammunition,
    warn_if_hacked,
    weapon_damage,
    weapon_range,
)
from core.model.armory import ARMORY, LastAttack, Mode, Weapon
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import Measure, Name, Rating, UpToThree
from core.play.command import Rolled
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats

CLUBBING = -4
TWO_WEAPONS_DAMAGE, TWO_WEAPONS_MODIFIER = 2, -4


def is_idle_spirit(c: Combatant) -> bool:
    """Return whether this is a spirit that owes a service and has none in progress."""
    return bool(c.spirit and c.spirit.services and c.spirit.task is None)


class Attack(Rolled, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon. Weapon, mode and range default to the attacker's last.

    `structure` is that of a door or a wall. With `in_melee`, a target who is given a `weapon`
    fights back. `reveal` shows a hidden attacker, and `service` spends one of a spirit's on this.
    The `second` of two weapons is by default another that they carry, or else one of the same kind.
    To `club` is to strike with a gun. A machine can be a target, or be fired `through`, from a
    `distance` in meters and in a spam or static `zone`. With `astral`, it is astral combat.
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
    club: bool = False
    through: Name | None = None
    distance: Measure = 0
    zone: UpToThree = 0
    astral: bool = False

    def _mode_and_range(self, c: Combatant, weapon: Weapon) -> tuple[Mode | None, int]:
        """Return the fire mode and the range in meters, or refuse what the weapon cannot do."""
        usual_mode, usual_range = default_mode_and_range(c, weapon)
        mode = self.mode or ("full" if self.suppress else usual_mode)
        if mode and (mode not in weapon.fire_modes or (self.suppress and mode != "full")):
            lacking = "full" if mode in weapon.fire_modes else mode
            refuse("no_such_mode", weapon=weapon.term, mode=Term("mode", lacking))
        meters = usual_range if self.range is None else self.range
        if mode and meters > weapon_range(c, weapon):
            refuse("out_of_range", weapon=weapon.term, most=weapon_range(c, weapon))
        return mode, 0 if self.in_melee else meters

    def _check_targets(self, play: Play, c: Combatant, weapon: Weapon) -> list[Combatant]:
        """Refuse targets that this attack cannot take, and return those that are people."""
        ids = [target.id for target in self.targets]
        if len(ids) > 1:
            refuse_repeats(ids)
        people = get_people_among(play, ids)
        aims = bool(ids) + bool(self.barrier) + (self.structure is not None)
        if aims > 1 or not (aims or self.suppress):
            refuse("target_or_barrier" if aims else "no_target")
        if (self.through or c.id) in ids and not weapon.blast:
            refuse("attacks_self", who=get_node(play, self.through).who if self.through else c)
        passes = c.passes
        most = (1 + passes if weapon.modes else 2 * passes) if self.tornado else 1
        most = 1 if self.two_weapons else most
        if len(ids) > most and not (self.suppress or weapon.blast):
            refuse("too_many_targets", what=weapon.term, most=most)
        return people

    def _handling_modifiers(self, c: Combatant, weapon: Weapon) -> list[Part]:
        """Return the penalties for two weapons, firing in melee and clubbing; refuse a misuse."""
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
        return [*modifiers, part("clubbing", CLUBBING)] if self.club else modifiers

    def _use_ammunition(
        self, play: Play, c: Combatant, weapon: Weapon, mode: Mode | None, bursts: int
    ) -> None:
        """Reload if asked, then spend the rounds of each weapon that is used."""
        second = second_weapon(c, weapon, self.second) if self.two_weapons else None
        for arm in filter(None, (weapon, second)):
            warn_if_hacked(play, c, arm)
        if mode == "full":
            check_weapons(play, [weapon])
        if self.reload:
            loaded = [arm for arm in dict.fromkeys((weapon, second)) if arm and arm.rounds]
            for arm in loaded or [weapon]:
                reload_weapon(play, c.id, arm)
        spend_ammunition(play, c.id, weapon, weapon.rounds_spent(mode) * bursts)
        if second:
            spend_ammunition(
                play, c.id, second, second.rounds_spent(mode) * bursts, twin=second == weapon
            )

    def _start_spirit_service(self, play: Play, c: Combatant) -> None:
        """If the attacker is an idle spirit, start a service, or warn that none was ordered."""
        if not (c.spirit and is_idle_spirit(c)):
            return
        if not self.service:
            play.warn("no_service_ordered", spirit=c)
            return
        if c.spirit.master_left:
            refuse("master_left", spirit=c)
        play.change(c.id, spirit=replace(c.spirit, task=""), reserve=False)
        play.log("ordered", who=get_conscious(play, c.spirit.master), spirit=c, service="")

    def _bearer(self, play: Play, c: Combatant) -> Combatant:
        """Return whoever holds the weapon: the attacker, or the stand-in of their machine."""
        if self.through is None:
            return c
        return machine_stand_in(c, get_machine_to_operate(play, c.id, self.through))

    def _weapon(self, bearer: Combatant) -> Weapon:
        """Return the weapon to attack with. A gun used as a club counts as an improvised weapon."""
        weapon = choose_weapon(bearer, self.weapon)
        if self.through and weapon.id == "bare_hands":
            refuse("machine_unarmed", who=bearer)
        if self.club and not is_gun(weapon):
            refuse("not_a_gun", weapon=weapon.term)
        return ARMORY["improvised"] if self.club else weapon

    def _reveal_and_pay(self, play: Play, c: Combatant) -> int:
        """Reveal the attacker if asked, pay services and points, and return the weak spots."""
        if self.reveal and self.through:
            reveal_icon(play, self.through)
        elif self.reveal or (c.lurks and not self.through):
            reveal_combatant(play, c.id)
        self._start_spirit_service(play, play.get(c.id))
        weak_spots = 0 if self.suppress else int(self.weak_spot)  # a zone has none
        if self.tornado:
            spend_action_points(play, c.id, "tornado", 2)
        if weak_spots:
            spend_action_points(play, c.id, "weak_spot", weak_spots)
        return weak_spots

    def _save_last_attack(self, play: Play, c: Combatant, last: LastAttack) -> None:
        """Remember the attack as the next one's default, on the machine used or the attacker.

        Firing through a machine also saves the distance and zone. A clubbing by hand is not saved.
        """
        if self.through:
            play.put_icon(replace(play.encounter.icons[self.through], last_attack=last))
            change_persona(play, c.id, distance=self.distance, zone=self.zone)
        elif not self.club:
            play.change(c.id, last_attack=last)

    def apply(self, play: Play) -> None:
        c = get_conscious(play, self.attacker)
        if c.has("surprised"):
            refuse("surprised", who=c)
        if self.astral:
            self._fight_astrally(play, c)
            return
        bearer = self._bearer(play, c)
        weapon = self._weapon(bearer)
        mode, meters = (None, 0) if self.club else self._mode_and_range(bearer, weapon)
        # Computed before the reveal, since the attacker is still unseen for this attack.
        defense_offers = unseen_offers(play.encounter, "attacker", [bearer])
        weak_spots = self._reveal_and_pay(play, c)
        if self.reveal or c.lurks:
            c = play.get(c.id)
            bearer = machine_stand_in(c, play.encounter.icons[self.through]) if self.through else c
        people = self._check_targets(play, c, weapon)
        use_action(play, c, bodily=not self.through or c.plane == "projecting")
        aimed_at = [] if self.suppress else people
        modifiers = aim_modifiers(weapon, mode, meters, bearer)
        modifiers += [*self._handling_modifiers(c, weapon), *light_modifiers(c)]
        self._use_ammunition(
            play, bearer, weapon, mode, max(1, len(self.targets)) if self.tornado else 1
        )
        if mode:
            modifiers += cover_modifiers(aimed_at)
        if self.through:
            modifiers += operating_modifiers(c, self.through, self.distance, self.zone)
            play.log("operates", who=c, target=bearer)
        ids = tuple([person.id for person in people])
        self._save_last_attack(
            play, c, LastAttack(weapon.id, mode, meters, ids, play.encounter.step)
        )

        base = rating_parts(play.encounter, c, "agility", weapon.skill)
        offers, remote = unseen_offers(play.encounter, "target", aimed_at), bool(self.through)
        made = roll(
            play, c, "attack", base, self.hits, self.modifier, modifiers, offers, in_matrix=remote
        )
        bonuses = {
            "weak_spot": WEAK_SPOT_DAMAGE * weak_spots,
            "two_weapons": TWO_WEAPONS_DAMAGE if self.two_weapons else 0,
        }
        blow = RolledAttack(
            bearer, weapon, weapon_damage(bearer, weapon) + sum(bonuses.values()), made
        )
        self._resolve(play, blow, defense_offers)
        _log_damage_bonuses(play, bonuses)
        if not self.through:
            end_hiding(play, c.id)

    def _fight_astrally(self, play: Play, c: Combatant) -> None:
        """Use the action, then roll and resolve astral combat; refuse physical-only options."""
        physical_options = self.through, self.barrier, self.suppress, self.two_weapons, self.club
        if any(physical_options) or self.structure is not None:
            refuse("astral_unclear")
        bonus = WEAK_SPOT_DAMAGE * self._reveal_and_pay(play, c)
        c = play.get(c.id)
        for target in self.targets:
            play.body(target.id)
        self._check_targets(play, c, ARMORY["bare_hands"])
        use_action(play, c, bodily=False)
        made = roll(play, c, "attack", astral_ratings(play.encounter, c), self.hits, self.modifier)
        resolve_astral_exchange(play, c, made, self.targets, bonus)
        _log_damage_bonuses(play, {"weak_spot": bonus})

    def _resolve(self, play: Play, blow: RolledAttack, offers: list[Part]) -> None:
        """Resolve the rolled attack against its barrier, wall, targets or suppressed zone."""
        c, weapon = blow.attacker, blow.weapon.term
        targets = [play.combatants.get(t.id) or get_node(play, t.id).who for t in self.targets]
        if self.barrier:
            blows.attack_barrier(play, blow, self.barrier)
        elif self.structure is not None:
            blows.attack_wall(play, blow, self.structure)
        elif not self.suppress:
            play.log("attacks", who=c, targets=targets, weapon=weapon)
            blows.resolve_exchange(play, blow, self.targets, offers, close=self.in_melee)
        elif targets:
            play.log("suppresses", who=c, targets=targets, weapon=weapon)
            blows.resolve_suppressive_fire(play, blow, self.targets)
        else:
            penalty = -max(0, blow.roll.hits - 1)
            play.log("suppresses_zone", who=c, weapon=weapon, modifier=penalty)
        if self.suppress:
            play.change(self.attacker, suppresses=max(0, blow.roll.hits - 1))
            play.note_secrecy(self.attacker, "suppresses", secret=play.secret)


def _log_damage_bonuses(play: Play, bonuses: dict[str, int]) -> None:
    """Log the extra damage of each maneuver whose bonus is not 0."""
    for what, bonus in bonuses.items():
        if bonus:
            play.log("more_damage", what=Term("maneuver", what), modifier=bonus)
