"""The moves of a gun or a blade: attacking, and reloading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from core.commands.weapons.attacks import CLUBBING, Attack, is_idle_spirit
from core.commands.weapons.reloading import Reload
from core.engine.resolving import resolve
from core.mechanics.magic.astral import is_astral
from core.mechanics.weapons.astral_combat import ASTRAL_COMBAT
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import choose_weapon, default_mode_and_range, rounds_left
from core.model.armory import Mode, Weapon, range_modifier
from core.model.combatant import Combatant
from core.model.limits import Label, Measure, Name, Rating
from core.offers import weapons
from core.offers.matrix import distance_band
from core.offers.targets import living_targets, machine_targets, still_standing
from core.play.outcomes import Refusal
from core.secrecy.view import LastAction
from sr54.phones.table.moves.forms import (
    FormChoice,
    FormField,
    choice,
    one_of,
    person_choice,
    targets_field,
)
from sr54.phones.table.moves.matrix import distance_field
from sr54.phones.table.moves.move import (
    Aims,
    Move,
    WhoIs,
    aims_at,
    checked_targets,
    joined_names,
    reject,
)
from sr54.players.handout import SeatedCharacter
from sr54.words import status
from sr54.words.i18n import N_, _, pgettext
from sr54.words.matrix import distance_label
from sr54.words.terms import name, signed, term, word

ASTRAL = ASTRAL_COMBAT.id
_A_DOOR = 4  # its Structure; the GM says what it is really made of


class _Arm(NamedTuple):
    """A weapon that a character can use: their own, or that of a `machine`."""

    bearer: Combatant
    weapon: Weapon
    machine: str = ""

    @property
    def label(self) -> str:
        weapon = term(self.weapon.term)
        if not self.machine:
            return weapon
        return _("{who}: {text}").format(who=name(self.bearer), text=weapon)


def _arms(me: SeatedCharacter) -> list[_Arm]:
    """List the weapons that a character can use now, the one that they used last first."""
    known, c = me.known, me.own
    machines = [one.id for one in weapons.machines_to_fire(known, c)]
    usual = weapons.usual_machine(known, c) or ""
    sources = sorted([""] * weapons.can_use_body(c) + machines, key=lambda id: id != usual)
    return [
        _Arm(bearer, weapon, machine)
        for machine in sources
        for bearer in [weapons.weapon_bearer(known, c, machine)]
        for weapon in weapons.weapons_at_hand(bearer, mounted=bool(machine))
    ]


def _find_arm(me: SeatedCharacter, weapon: str | None, machine: str | None) -> _Arm:
    """Return the first usable weapon with this id and on this machine, or raise `Rejected`.

    None stands for any, and an empty `machine` for the character's own hands.
    """
    fitting = (
        arm
        for arm in _arms(me)
        if weapon in (None, arm.weapon.id) and machine in (None, arm.machine)
    )
    return next(fitting, None) or reject(_("You cannot use that weapon now."))


def _loadable_modes(weapon: Weapon) -> list[Mode]:
    """List the fire modes that a weapon holds enough rounds for."""
    modes = weapon.fire_modes
    return [m for m in modes if not weapon.rounds or weapon.rounds_spent(m) <= weapon.rounds]


def _aim_fields(arm: _Arm, at: int) -> Iterator[FormField]:
    """Yield the fire modes and the ranges of the weapon at this position in the form, if any."""
    bearer, weapon = arm.bearer, arm.weapon
    if not weapon.modes:
        return
    usual_mode, meters = default_mode_and_range(bearer, weapon)
    usual_band = weapons.band_covering(bearer, weapon, meters)
    modes = (
        FormChoice(
            f"{word('mode', mode)} ({signed(weapon.mode_bonus(mode))})",
            {"mode": mode},
            picked=mode == usual_mode,
        )
        for mode in _loadable_modes(weapon)
    )
    ranges = (
        FormChoice(
            f"{band} m ({signed(range_modifier(band))})", {"range": band}, picked=band == usual_band
        )
        for band in weapons.range_bands(bearer, weapon)
    )
    yield one_of(_("Range"), ranges, (at,))
    yield one_of(_("Mode"), modes, (at,))


def _styles(me: SeatedCharacter, arm: _Arm) -> Iterator[FormChoice]:
    """Yield the ways to use a weapon, which exclude each other. The plain one comes first."""
    weapon = arm.weapon
    yield choice(_("Plain attack"))
    if "full" in _loadable_modes(weapon):
        yield FormChoice(_("Suppressive fire"), {"suppress": True}, many=True)
    if weapons.can_afford(me.known, me.own, weapons.TORNADO_POINTS):
        yield FormChoice(word("maneuver", "tornado"), {"tornado": True}, many=True)
    if weapon.one_handed and not arm.machine:
        yield choice(word("maneuver", "two_weapons"), two_weapons=True)
    if weapon.modes and not (weapon.blast or arm.machine):
        yield choice(_("In melee"), in_melee=True)
    if not arm.machine and weapon == weapons.gun_to_club_with(me.own):
        yield choice(f"{_('Club with a gun')} ({signed(CLUBBING)})", club=True)


def _target_choices(me: SeatedCharacter, arms: Sequence[_Arm | None]) -> Iterator[FormChoice]:
    """Yield the people and machines that each of `arms` can attack. None is astral combat."""
    last = me.view.last_actions.get(me.own.id)
    was_hit = still_standing(me.known, last.targets) if last and last.kind == "astral" else ()
    if arms[0] and (attack := arms[0].bearer.last_attack):
        was_hit = still_standing(me.known, attack.targets)
    for c in living_targets(me.known, me.own):
        if c.id != me.own.id:
            one = person_choice(me, c.id, targets=[{"id": c.id}])
            yield replace(one, picked=(c.id,) == was_hit)
    physical = [at for at, arm in enumerate(arms) if arm]
    for machine in machine_targets(me.known):
        others = tuple(at for at, arm in enumerate(arms) if arm and arm.machine != machine.id)
        yield replace(person_choice(me, machine.id, targets=[{"id": machine.id}]), only=others)
    yield FormChoice(_("A door or a wall"), {"structure": _A_DOOR}, only=tuple(physical))


class AttackMove(Move, frozen=True, tag="attack"):
    """An attack with a `weapon`, which can be `astral_combat`, from a `range` in meters.

    A machine is fired `through` from a `distance`. Both default to those that were used last.
    """

    NEEDS_A_FIGHT = True
    targets: Aims = ()
    weapon: Name | None = None
    through: Label | None = None
    mode: Mode | None = None
    range: Measure | None = None
    distance: Measure | None = None
    structure: Rating | None = None
    suppress: bool = False
    weak_spot: bool = False
    tornado: bool = False
    two_weapons: bool = False
    in_melee: bool = False
    club: bool = False

    @classmethod
    def title(cls) -> str:
        return pgettext("move", "Attack")

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        c = me.own
        has_a_way = not c.out_of_body or is_astral(c) or weapons.machines_to_fire(me.known, c)
        return weapons.can_attack(c) and has_a_way

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 5 if me.own.sheet.weapons or me.own.out_of_body else 3

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        arms: list[_Arm | None] = [*_arms(me)]
        if is_astral(me.own):  # a spirit's blow is the likelier of its two ways
            arms.insert(len(arms) if me.own.spirit else 0, None)
        listed = (
            FormChoice(
                arm.label,
                {"weapon": arm.weapon.id, "through": arm.machine},
                status.weapon_stats_text(arm.bearer, arm.weapon),
                many=arm.weapon.blast,
            )
            if arm
            else choice(term(ASTRAL_COMBAT), weapon=ASTRAL)
            for arm in arms
        )
        physical = [(at, arm) for at, arm in enumerate(arms) if arm]
        fields = [
            one_of(_("Weapon"), listed),
            *(field for at, arm in physical for field in _aim_fields(arm, at)),
            targets_field(_target_choices(me, arms)),
            *(one_of(_("How"), _styles(me, arm), (at,)) for at, arm in physical),
        ]
        remote = tuple(at for at, arm in enumerate(arms) if arm and arm.machine)
        fields.append(replace(distance_field(me), only=remote))
        if weapons.can_afford(me.known, me.own):
            weak_spot = choice(word("maneuver", "weak_spot"), weak_spot=True)
            fields.append(FormField("switches", _("Action points"), (weak_spot,)))
        return fields

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        return _("The target's cover comes off your dice.")

    @classmethod
    def repeating(cls, me: SeatedCharacter, last: LastAction) -> Self | None:
        if last.kind not in ("attack", "suppress", "astral") or last.machine == "":
            return None
        people = tuple(id for id in last.targets if id in me.known.combatants)
        machines = (id for id in last.targets if id in me.known.icons)
        targets = aims_at((*still_standing(me.known, people), *machines))
        if last.kind == "astral":
            return cls(targets, ASTRAL)
        bearer = weapons.weapon_bearer(me.known, me.own, last.machine)
        weapon = choose_weapon(bearer, None)
        mode, meters = default_mode_and_range(bearer, weapon)
        band = weapons.band_covering(bearer, weapon, meters) if mode else None
        through, suppress = last.machine or "", last.kind == "suppress"
        return cls(targets, weapon.id, through, mode, band, suppress=suppress)

    def _attack(self, me: SeatedCharacter) -> Attack:
        """Build the attack, with no reload. A spirit that has no task spends a service on it."""
        c, targets = me.own, tuple(map(Defender, checked_targets(me, self.targets)))
        attack = Attack(
            attacker=c.id, targets=targets, weak_spot=self.weak_spot, service=is_idle_spirit(c)
        )
        if self.weapon == ASTRAL or (self.weapon is None and c.plane == "projecting"):
            return replace(attack, astral=True) if is_astral(c) else reject()
        arm = _find_arm(me, self.weapon, self.through)
        if arm.machine:
            distance = c.persona.distance if self.distance is None else self.distance
            attack = replace(attack, distance=distance_band(distance), zone=c.persona.zone)
        is_a_shot = arm.weapon.modes and not self.club
        return replace(
            attack,
            weapon=arm.weapon.id,
            through=arm.machine or None,
            mode="full" if self.suppress else self.mode if is_a_shot else None,
            range=self.range if is_a_shot and not self.in_melee else None,
            structure=self.structure,
            suppress=self.suppress,
            tornado=self.tornado,
            two_weapons=self.two_weapons,
            in_melee=self.in_melee,
            club=self.club,
        )

    def command(self, me: SeatedCharacter) -> Attack:
        """Return the attack, with a reload if it lacks ammunition, as the GM's form does."""
        attack = self._attack(me)
        if attack.astral:
            return attack
        arm = _find_arm(me, attack.weapon, attack.through or "")
        if rounds_left(arm.bearer, arm.weapon) == arm.weapon.rounds and not self.two_weapons:
            return attack
        tried = resolve(me.known, attack)
        is_dry = isinstance(tried, Refusal) and tried.reason.kind == "out_of_ammunition"
        return replace(attack, reload=is_dry)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        """Describe the attack by its targets, with the weapon, the aim and the maneuvers."""
        attack = self._attack(me)
        how = [term(ASTRAL_COMBAT)]
        if not attack.astral:
            how = [_find_arm(me, attack.weapon, attack.through or "").label]
        how += [word("mode", attack.mode)] if attack.mode and not self.suppress else []
        how += [f"{attack.range} m"] if attack.range and range_modifier(attack.range) else []
        if attack.distance and not me.own.machine:
            how.append(distance_label(attack.distance))
        styles = {
            "suppress": _("Suppressive fire"),
            "in_melee": _("In melee"),
            "club": _("Club with a gun"),
            **{id: word("maneuver", id) for id in ("weak_spot", "tornado", "two_weapons")},
        }
        how += [label for field, label in styles.items() if getattr(attack, field)]
        thing = _("An empty zone") if attack.structure is None else word("target", "wall")
        who = joined_names(who_is, (target.id for target in attack.targets)) or thing
        return _("Attack {who} ({how})").format(who=who, how=", ".join(how))


def _arms_to_reload(me: SeatedCharacter) -> list[_Arm]:
    return [arm for arm in _arms(me) if arm.weapon in weapons.weapons_to_reload(arm.bearer)]


class ReloadMove(Move, frozen=True, tag="reload"):
    """A reload of a weapon, which may be a `machine`'s. By default it is the one used last."""

    TITLE, PLACE = N_("Reload"), "first"

    weapon: Name | None = None
    machine: Label | None = None

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return (me.own.fired or me.known.icons) and _arms_to_reload(me)

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        listed = (
            choice(
                arm.label,
                status.weapon_stats_text(arm.bearer, arm.weapon),
                weapon=arm.weapon.id,
                machine=arm.machine,
            )
            for arm in _arms_to_reload(me)
        )
        return [one_of(_("Weapon"), listed)]

    def command(self, me: SeatedCharacter) -> Reload:
        arm = _find_arm(me, self.weapon, self.machine)
        return Reload(who=me.own.id, weapon=arm.weapon.id, machine=arm.machine)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return f"{self.title()} ({_find_arm(me, self.weapon, self.machine).label})"
