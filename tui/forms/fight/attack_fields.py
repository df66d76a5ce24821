"""The fields of an attack that follow its weapon: how it is aimed, and what each target does."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Protocol

from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import best_melee_weapon
from core.model.armory import LastAttack, Weapon, range_modifier
from core.model.combatant import Combatant
from core.model.limits import MOST_MINUTES
from core.offers.weapons import band_covering, range_bands
from sr54.words.i18n import _
from sr54.words.matrix import node_name
from sr54.words.terms import name, signed, word
from tui.desk import Desk
from tui.forms.fight.arsenal import weapon_options
from tui.forms.kit.asking import refill_by_name
from tui.forms.kit.fields import Field, Number
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick


class AttackSoFar(Protocol):
    """What has been chosen so far in the attack's form."""

    @property
    def bearer(self) -> Combatant: ...
    @property
    def weapon(self) -> Weapon: ...
    @property
    def last(self) -> LastAttack | None: ...
    @property
    def close(self) -> bool: ...
    @property
    def suppresses(self) -> bool: ...


class AimFields:
    """The fire mode and the range of a ranged weapon. They start as in its last attack."""

    def __init__(self, attack: AttackSoFar) -> None:
        self._attack = attack
        self.mode = Pick(
            _("Mode"), self._modes, self._usual_mode, shown=lambda: attack.weapon.modes
        )
        self.range = Pick(
            _("Range"),
            self._ranges,
            self._usual_range,
            shown=lambda: attack.weapon.modes and not attack.close,
        )

    def set_range(self, meters: int) -> None:
        """Pick the range band that covers this distance, or the nearest band if none does.

        Do nothing if the weapon is not ranged.
        """
        if self._attack.weapon.modes:
            self.range.set(self._band_covering(meters))

    def _modes(self) -> list[Option]:
        """List the weapon's fire modes with their bonuses, or only full auto when suppressing."""
        weapon = self._attack.weapon
        modes = ["full"] if self._attack.suppresses else weapon.fire_modes
        return [
            Option(mode, f"{word('mode', mode)} ({signed(weapon.mode_bonus(mode))})")
            for mode in weapon.fire_modes
            if mode in modes
        ]

    def _usual_mode(self) -> str | None:
        """Return the fire mode of the last attack if it used this weapon, or else None."""
        return self._attack.last.mode if self._attack.last else None

    def _band_covering(self, meters: int) -> int | None:
        return band_covering(self._attack.bearer, self._attack.weapon, meters)

    def _ranges(self) -> list[Option]:
        """List the weapon's range bands as options, each with its modifier."""
        label = _("up to {meters} m ({modifier})")
        return [
            Option(m, label.format(meters=m, modifier=signed(range_modifier(m))))
            for m in range_bands(self._attack.bearer, self._attack.weapon)
        ]

    def _usual_range(self) -> int | None:
        """Return the band that covers the last attack's range with this weapon, or else None."""
        return self._band_covering(self._attack.last.range) if self._attack.last else None


class TargetFields:
    """One field for each target: their distance from a blast, or what they fight back with."""

    def __init__(self, desk: Desk, attack: AttackSoFar) -> None:
        self.desk, self._attack = desk, attack
        self._distance, self._guard = cache(self._new_distance), cache(self._new_guard)
        self._answer = cache(self._new_answer)

    def _new_distance(self, id: str) -> Number:
        """Create the field for a target's distance from a blast, in meters."""
        label = _("{who}, meters away").format(who=node_name(self.desk.state, id))
        return Number(label, 0, 0, MOST_MINUTES, stop=True)

    def _new_guard(self, id: str) -> Pick:
        """Create the field for the weapon that a target defends with in melee."""
        c = self.desk.state.combatants[id]
        label = _("{who} uses").format(who=name(c))
        return Pick(label, lambda: weapon_options(c, melee=True), best_melee_weapon(c).id)

    def _new_answer(self, id: str) -> Pick:
        """Create the field for how a target meets a shot in melee: a dodge or a weapon."""
        c, dodge = self.desk.state.combatants[id], Option(None, word("skill", "dodge"))
        label = _("{who} uses").format(who=name(c))
        return Pick(label, lambda: [dodge, *weapon_options(c, melee=True)])

    def field_for(self, id: str) -> Field[Any] | None:
        """Return the field that this target needs against the chosen weapon, if any."""
        weapon = self._attack.weapon
        if weapon.blast:
            return self._distance(id)
        if id in self.desk.state.icons:
            return None
        if weapon.modes:
            return self._answer(id) if self._attack.close else None
        return self._guard(id)

    def defender(self, id: str) -> Defender:
        """Return the target as the command takes it, with the value of its field."""
        field = self.field_for(id)
        if isinstance(field, Number):
            return Defender(id, distance=field.number)
        return Defender(id, weapon=field.value if field else None)

    def refill(self, defenders: Iterable[Defender]) -> None:
        """Fill each target's distance and defending weapon from those of a past attack."""
        for target in defenders:
            self._distance(target.id).set(target.distance)
            if target.id in self.desk.state.combatants:
                refill_by_name(weapon=self._guard(target.id))(target)
                self._answer(target.id).set(target.weapon)
