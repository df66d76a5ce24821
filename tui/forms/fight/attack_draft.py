"""The form of an attack."""

from typing import Any

from core.commands.weapons.attacks import CLUBBING, Attack, is_idle_spirit
from core.mechanics.weapons.wielding import choose_weapon, rounds_left, second_weapon
from core.model.armory import LastAttack, Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_conscious
from core.model.spell import Barrier
from core.offers.targets import still_standing
from core.offers.weapons import TORNADO_POINTS, can_afford, gun_to_club_with, has_automatic
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import TERMS, signed, term, word
from tui.desk import Desk
from tui.forms.fight.arsenal import arsenal, weapon_options
from tui.forms.fight.attack_fields import AimFields, TargetFields
from tui.forms.kit import choices
from tui.forms.kit.asking import refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.form import Form
from tui.forms.kit.hotkey import Hotkey
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.matrix.controls import MachineFields
from tui.forms.rolls.dice import DiceStep
from tui.forms.rolls.rolled_form import rolled_form
from tui.forms.rolls.unseen import RevealToggle, unseen_target_choices

WALL, ZONE, CLUB = ("wall",), ("zone",), ("club",)  # tuples, as any text can be an id


def _material_options(encounter: Encounter) -> list[Option]:
    return [
        Option(int(n), word("material", n), status.wall_damage_text(encounter, n))
        for n in TERMS["material"]
    ]


class AttackDraft:
    """The fields of an attack. They start from `model`, or from the attacker's last attack."""

    def __init__(
        self, desk: Desk, model: LastAttack | None = None, *, suppress: bool = False
    ) -> None:
        self.desk, self.model = desk, model
        self.attacker = Person(desk, _("Attacker"), has_automatic if suppress else is_conscious)
        self.controls = MachineFields(desk, lambda: self.attacker.who)

        def ranged() -> object:
            return self.weapon.modes

        def has_points(cost: int) -> Any:
            return lambda: can_afford(desk.state, self.attacker.who, cost)

        def usual_weapon() -> str:
            c = self.bearer
            automatic = (arm.id for arm in c.sheet.usable_weapons().values() if "full" in arm.modes)
            return next(
                automatic if suppress else iter(()),
                model.weapon if model else choose_weapon(c, None).id,
            )

        self.choice = Pick(_("Weapon"), self._weapon_options, usual_weapon)
        self.targets = PickMany(
            _("Target"),
            self._target_options,
            self._last_targets,
            stop=True,
            single=self._takes_one_target,
        )
        self.aim = AimFields(self)
        self.each_target = TargetFields(desk, self)
        self.modifier = choices.modifier_field()
        self.reload = Toggle(
            _("Reload first"),
            self._needs_reload,
            shown=lambda: self.weapon.rounds or self._second_held().rounds,
        )
        self.suppress = Toggle(
            _("Suppressive fire"), suppress, shown=lambda: "full" in self.weapon.modes
        )
        self.weak_spot = Toggle(word("maneuver", "weak_spot"), False, shown=has_points(1))
        self.tornado = Toggle(word("maneuver", "tornado"), False, shown=has_points(TORNADO_POINTS))
        self.times = Number(
            _("Weak spots"), 1, 1, shown=lambda: self.weak_spot.if_shown(False) and has_points(2)()
        )
        self.two_weapons = Toggle(_("Two weapons"), False, shown=lambda: self.weapon.one_handed)
        self.second = Pick(
            _("Second weapon"),
            self._second_weapon_options,
            lambda: second_weapon(self.bearer, self.weapon).id,
            shown=lambda: self.two_weapons.if_shown(False),
        )
        self.in_melee = Toggle(
            _("In melee"),
            False,
            shown=lambda: ranged() and not (self.weapon.blast or self.suppress.if_shown(False)),
        )
        self.material = Pick(
            _("Made of"),
            lambda: _material_options(desk.state),
            lambda: int(next(iter(desk.state.breaches), 4)),
            stop=True,
            shown=lambda: WALL in self.targets.value,
        )
        self.structure = Number(
            _("Structure"), lambda: self.material.value, shown=self.material.shown
        )
        self.reveal = RevealToggle(desk, lambda: self.bearer)
        self.service = Toggle(
            _("Spend a service"), False, shown=lambda: is_idle_spirit(self.attacker.who)
        )

    @property
    def close(self) -> bool:
        """Whether this is a shot fired in melee."""
        return self.in_melee.if_shown(False)

    @property
    def bearer(self) -> Combatant:
        """Who holds the weapon: the attacker, or a stand-in for the machine that they operate."""
        return self.controls.bearer

    @property
    def weapon(self) -> Weapon:
        """The chosen weapon: the improvised one for clubbing, or the bearer's default if none."""
        c, chosen = self.bearer, self.choice.value
        return arsenal(c).get("improvised" if chosen == CLUB else chosen) or choose_weapon(c, None)

    @property
    def suppresses(self) -> bool:
        return self.suppress.if_shown(False)

    def _weapon_options(self) -> list[Option]:
        """List a machine's mounted weapons, or else the attacker's, plus clubbing with a gun."""
        options = weapon_options(self.bearer)
        if self.controls.machine:
            return options[: len(self.bearer.sheet.weapons)]
        club = Option(CLUB, _("Club with a gun"), f"  {signed(CLUBBING)}", 2)
        return [*options, club] if gun_to_club_with(self.attacker.who) else options

    @property
    def last(self) -> LastAttack | None:
        """The attack that defaults are copied from, if it used the chosen weapon."""
        last = self.model or self.bearer.last_attack
        return last if last and last.weapon == self.weapon.id else None

    def _takes_one_target(self) -> bool:
        """Return True unless the attack is a blast, suppressive fire or a tornado."""
        return not (self.weapon.blast or self.suppresses or self.tornado.if_shown(False))

    def _last_targets(self) -> tuple[str, ...]:
        """Return the default targets: those of the last attack who are still conscious.

        Unless a `model` is being repeated, there are none if the GM has selected another row or if
        the attack takes several targets.
        """
        desk, last = self.desk, self.model or self.bearer.last_attack
        if last is None or (
            desk.selected not in (desk.holder, self.attacker.who) and not self.model
        ):
            return ()
        standing = still_standing(desk.state, last.targets)
        return standing if self.model or self._takes_one_target() else ()

    def _target_options(self) -> list[Option]:
        """List the targets: people and machines, likeliest first, then barriers and a wall.

        Suppressive fire adds an empty zone, and an attack on several targets adds whole sides.
        """
        desk, c = self.desk, self.attacker.who
        options = choices.ranked_target_options(
            desk, c, friendly=False, where=lambda other: other is not c or self.weapon.blast
        )
        options += [
            o for o in choices.machine_options(desk, c.side) if o.value != self.controls.machine
        ]
        options.sort(key=lambda option: option.tier)
        walls = [
            s
            for s in desk.state.sustained()
            if isinstance(desk.state.spell(s.spell).effect, Barrier)
        ]
        options += [
            o._replace(value=("barrier", o.value), tier=8)
            for o in choices.casting_options(desk, walls)
        ]
        options.append(Option(WALL, _("A door or a wall"), "", 8))
        if self.suppresses:
            options.append(Option(ZONE, _("An empty zone"), "", 8))
        return options + (
            []
            if self._takes_one_target()
            else choices.whole_side_options(desk, lambda other: other is not c)
        )

    def _needs_reload(self) -> bool:
        """Return whether a weapon in hand has too few rounds left for this attack."""
        bursts = len(self._target_ids()) if self.tornado.if_shown(False) else 1
        c, second = self.bearer, self._second_held()
        hands = (self.weapon, False), (second, self.second.shown() and second == self.weapon)
        return any(
            arm.rounds
            and rounds_left(c, arm, twin=bool(twin))
            < arm.rounds_spent(self.aim.mode.value) * bursts
            for arm, twin in hands
        )

    def _second_weapon_options(self) -> list[Option]:
        """List the weapons that can be paired with the chosen one."""
        arms, ranged = arsenal(self.bearer), bool(self.weapon.modes)
        pairing = {id for id, arm in arms.items() if arm.one_handed and bool(arm.modes) == ranged}
        return [option for option in weapon_options(self.bearer) if option.value in pairing]

    def _second_held(self) -> Weapon:
        """Return the second weapon, or the chosen one if only one is used."""
        id = self.second.value if self.second.shown() else None
        return arsenal(self.bearer)[id] if id else self.weapon

    def _target_ids(self) -> list[str]:
        """Return the ids of the targeted combatants and machines, without walls or zones."""
        return [aim for aim in self.targets.value if isinstance(aim, str)]

    def fields(self) -> list[Field[Any]]:
        """Return all the fields in display order, hidden or not, with those of each target."""
        each = filter(None, map(self.each_target.field_for, self._target_ids()))
        return [
            self.attacker,
            self.controls.through,
            self.choice,
            self.targets,
            self.material,
            self.structure,
            self.aim.mode,
            self.aim.range,
            *each,
            *self.controls.link.fields,
            self.modifier,
            self.reload,
            self.suppress,
            self.weak_spot,
            self.tornado,
            self.two_weapons,
            self.second,
            self.in_melee,
            self.reveal,
            self.service,
            self.times,
        ]

    def command(self) -> Attack:
        """Build the attack from the fields, ignoring hidden options and all barriers but one."""
        aims, people = self.targets.value, self._target_ids()
        things = (aim for aim in aims if isinstance(aim, tuple) and aim not in (WALL, ZONE))
        suppress = self.suppresses
        defenders = tuple(map(self.each_target.defender, people))
        barrier_id = next((id for _kind, id in things), None)
        weak_spots = self.times.if_shown(None) or self.weak_spot.if_shown(False)
        club = gun_to_club_with(self.attacker.who) if self.choice.value == CLUB else None
        return Attack(
            attacker=self.attacker.value,
            weapon=(club or self.weapon).id,
            club=club is not None,
            through=self.controls.machine,
            **self.controls.link.values(),
            targets=defenders,
            barrier=barrier_id,
            structure=self.structure.if_shown(None),
            mode=self.aim.mode.value,
            range=self.aim.range.if_shown(None),
            modifier=self.modifier.number,
            reload=self.reload.if_shown(False),
            suppress=suppress,
            weak_spot=weak_spots,
            tornado=self.tornado.if_shown(False),
            two_weapons=self.two_weapons.if_shown(False),
            second=self.second.value if self.second.shown() else None,
            in_melee=self.close,
            reveal=self.reveal.if_shown(False),
            service=self.service.if_shown(False),
            rolls=unseen_target_choices(
                self.desk, self.attacker.who, "attack", () if suppress else people
            ),
        )

    def refill(self, was: Attack) -> None:
        """Fill the fields from a past attack. One with no target is aimed at an empty zone."""
        refill_by_name(attacker=self.attacker, weapon=self.choice, mode=self.aim.mode)(was)
        self.controls.refill(was)
        if was.club:
            self.choice.set(CLUB)
        refill_by_name(modifier=self.modifier, reload=self.reload, suppress=self.suppress)(was)
        refill_by_name(tornado=self.tornado, two_weapons=self.two_weapons, in_melee=self.in_melee)(
            was
        )
        refill_by_name(reveal=self.reveal, service=self.service, structure=self.structure)(was)
        self.weak_spot.set(bool(was.weak_spot))
        self.times.set(max(1, int(was.weak_spot)))
        self.choice.forget()
        refill_by_name(second=self.second)(was)
        if was.range is not None:
            self.aim.set_range(was.range)
        if was.barrier:
            self.targets.set((("barrier", was.barrier),))
        elif was.structure is not None:
            self.targets.set((WALL,))
            self.material.set(was.structure)
        else:
            self.targets.set(tuple(target.id for target in was.targets) or (ZONE,))
        self.each_target.refill(was.targets)

    def _dice_keys(self, dice: DiceStep) -> list[Hotkey]:
        """Add the “spend a service” tick-box to the dice step, and return its hotkey."""
        return [dice.offer("s", _("Spend a service on it"), self.service, self.service.shown)]

    def open(self) -> Form:
        """Open the attack's form, which leads to the dice, and return it."""
        return rolled_form(
            self.desk,
            _("Attack"),
            self.fields,
            self.command,
            "attacks",
            self._dice_keys,
            commit=self.reveal.commit,
            dial=self.choice,
            refill=self.refill,
            info=lambda: [
                f"{term(self.weapon.term)} · {status.weapon_stats_text(self.bearer, self.weapon)}"
            ],
        )
