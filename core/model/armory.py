"""The `Weapon` type, and the book's table of weapons."""

from typing import Literal

from core.model.facts import Term
from core.model.limits import Count, DamageKind, Label, Measure, Name, Rating, Tally, Value

Mode = Literal["single", "semi", "burst", "full"]

ROUNDS_FIRED: dict[Mode, int] = {"single": 1, "semi": 2, "burst": 3, "full": 15}
MOST_RECOIL = 3
RANGE_BANDS = {25: 0, 50: -2, 250: -4, 1000: -8}


class Weapon(Value, frozen=True):
    """A weapon's figures.

    With no `modes` it is for melee. `muscle` adds the wielder's Body and half their skill. `bonus`
    is a modifier of its own: 1 for a laser sight, 3 for a smartlink.
    """

    id: Name
    skill: Name
    damage: Rating
    modes: tuple[Mode, ...] = ()
    range: Measure = 0
    rounds: Count = 0
    muscle: bool = False
    reach: Rating = 0
    kind: DamageKind = "physical"
    piercing: Rating = 0
    recoil: Rating = 0
    blast: bool = False
    name: Label = ""
    bonus: Rating = 0

    @property
    def term(self) -> Term:
        return Term("weapon", self.id, self.name)

    @property
    def fire_modes(self) -> tuple[Mode, ...]:
        """The modes it can fire in. A semi-automatic may also fire a single round."""
        if "semi" in self.modes and "single" not in self.modes:
            return (*self.modes, "single")
        return self.modes

    @property
    def one_handed(self) -> bool:
        """Whether it is a pistol, or a light or normal melee weapon, even one used with Unarmed."""
        is_real_weapon = self.id not in ("improvised", "bare_hands", "blow")
        light = self.skill in ("melee_weapons", "unarmed") and self.reach < 2 and is_real_weapon
        return light or self.skill == "pistols"

    def rounds_spent(self, mode: Mode | None) -> int:
        """Return how many rounds one attack fires. A melee attack counts as one.

        If the weapon lacks `mode`, its first mode is used.
        """
        if not self.modes:
            return 1
        return ROUNDS_FIRED[mode if mode and mode in self.fire_modes else self.modes[0]]

    def mode_bonus(self, mode: Mode) -> int:
        return {"single": 0, "semi": 1, "burst": 2, "full": 3 * self.recoil}[mode]


class LastAttack(Value, frozen=True):
    """The choices made for someone's last attack, and the step at which it was made."""

    weapon: Name
    mode: Mode | None
    range: Measure
    targets: tuple[Name, ...]
    step: Tally


def weapon_id(carried: str | Weapon) -> str:
    """Return the id of a weapon as a sheet lists it: a bare id, or a whole weapon."""
    return carried if isinstance(carried, str) else carried.id


def range_modifier(meters: int) -> int:
    """Return the dice modifier at this distance. Past the last band, that band's still applies."""
    within = (modifier for limit, modifier in RANGE_BANDS.items() if meters <= limit)
    return next(within, min(RANGE_BANDS.values()))


ARMORY = {
    weapon.id: weapon
    for weapon in (
        Weapon("bare_hands", "unarmed", 0, muscle=True, kind="stun"),
        Weapon("improvised", "melee_weapons", 1, muscle=True, kind="stun"),
        Weapon("light_melee", "melee_weapons", 2, muscle=True),
        Weapon("normal_melee", "melee_weapons", 2, muscle=True, reach=1),
        Weapon("heavy_melee", "melee_weapons", 3, muscle=True, reach=2),
        Weapon("bow", "throwing_weapons", 2, ("single",), 120, 1, muscle=True),
        Weapon("throwing_blade", "throwing_weapons", 1, ("single",), 30, 1, muscle=True),
        Weapon("grenade", "throwing_weapons", 14, ("single",), 30, 1, blast=True),
        Weapon("hand_crossbow", "pistols", 2, ("single", "burst"), 20, 3),
        Weapon("light_pistol", "pistols", 2, ("semi",), 50, 12),
        Weapon("heavy_pistol", "pistols", 4, ("semi",), 50, 12),
        Weapon("submachine_gun", "pistols", 4, ("burst",), 120, 24),
        Weapon("heavy_crossbow", "rifles", 4, ("single",), 120, 1),
        Weapon("hunting_rifle", "rifles", 6, ("single",), 500, 8),
        Weapon("assault_rifle", "rifles", 8, ("semi", "burst", "full"), 500, 35),
        Weapon("sniper_rifle", "rifles", 6, ("single",), 1500, 12),
        Weapon("grenade_launcher", "heavy_weapons", 14, ("single",), 500, 8, blast=True),
        Weapon("machine_gun", "heavy_weapons", 14, ("full",), 1000, 50),
        Weapon("assault_cannon", "heavy_weapons", 16, ("single",), 1000, 20),
    )
}
