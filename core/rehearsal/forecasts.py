"""A cache of what attacks and other moves can be expected to do, keyed by situation."""

from collections.abc import Hashable
from fractions import Fraction

from msgspec import json
from msgspec.structs import replace

from core.dice.odds import odds
from core.engine.resolving import resolve
from core.mechanics.magic.defense import defense_dice
from core.mechanics.weapons.wielding import best_melee_weapon, is_hacked, rounds_left
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import boxes_left, raw_wound_modifier
from core.model.spell import Spell
from core.play.command import Command
from core.play.outcomes import Outcome
from core.rehearsal.prospects import (
    Prospect,
    arsenal,
    attack_spells,
    machines_of,
    mounted_weapons,
    prospects,
)

_MOST_RISK = Fraction(1, 20)  # of passing out from a spell's Drain
_MOST_CACHED = 10_000


def is_spent_grenade(c: Combatant, weapon: Weapon) -> bool:
    """Return whether a weapon is a thrown grenade of which `c` has none left."""
    grenade = weapon.blast and weapon.skill == "throwing_weapons"
    return grenade and weapon.rounds > 0 and not rounds_left(c, weapon)


def is_too_risky(c: Combatant, prospect: Prospect) -> bool:
    """Return whether an attack is a spell whose Drain is too likely to knock its caster out."""
    if not isinstance(prospect.means, Spell):
        return False
    left = boxes_left(c, "stun")
    if prospect.means.dv < left:
        return False
    return odds(replace(prospect.stakes, drops_at=left)).least_drops > _MOST_RISK


class Forecasts:
    """The cached estimates for any number of fights from one `start`.

    Caching changes no choice. Estimates come from a test's stakes, never from its dice. `menacing`
    holds the ids of the casters whose attack spells can be opposed with defense dice.
    """

    def __init__(self, start: Encounter, meters: int) -> None:
        self.meters = meters
        self._arsenals = {c.id: arsenal(c) for c in start.everyone()}
        # Identical combatants have the same prospects, so each maps to the first one's id.
        firsts: dict[bytes, str] = {}
        self.like = {
            c.id: firsts.setdefault(json.encode((c.sheet, c.spirit, self._arsenals[c.id])), c.id)
            for c in start.everyone()
        }
        # The weapon that these combatants parry with changes when its charges run out.
        self._charged = {
            id for id, arms in self._arsenals.items() if any(a.rounds and not a.modes for a in arms)
        }
        self._prospects: dict[Hashable, list[Prospect]] = {}
        self._gains: dict[Hashable, float] = {}
        self.menacing = {
            c.id
            for c in start.everyone()
            for spell in attack_spells(start, c)
            if "indirect" not in spell.traits or start.house.defense_joins_dodge
        }

    def forget(self) -> None:
        """Empty the caches."""
        self._prospects.clear()
        self._gains.clear()

    def situation(self, encounter: Encounter, c: Combatant) -> Hashable:
        """Return a cache key of all that affects a combatant's dice and can change in a fight."""
        id, spells = c.id, []
        for casting in encounter.castings_involving(id) if encounter.spells else ():
            on_them = [reach.successes for reach in casting.reaches if reach.target == id]
            spells.append((casting.spell, casting.caster == id, *on_them))
        conditions = (
            [(one.key, one.modifier, one.against) for one in c.conditions] if c.conditions else ()
        )
        like = self.like.get(id) or (c.spirit and (c.spirit.type, c.spirit.force))
        wounds = raw_wound_modifier(c, encounter.house)
        guard = id in self._charged and best_melee_weapon(c).id
        return like, wounds, tuple(conditions), guard, c.hidden, c.place and c.plane, *spells

    def _cached_prospects(
        self, encounter: Encounter, c: Combatant, foe: Combatant, key: Hashable, through: str | None
    ) -> list[Prospect]:
        """Return the prospects cached under `key`, computing them first if need be."""
        known = self._prospects.get(key)
        if known is None:
            if len(self._prospects) >= _MOST_CACHED:
                self._prospects.clear()
            own = self._arsenals.get(c.id) or arsenal(c)
            weapons = mounted_weapons(c, encounter.icons[through]) if through else own
            known = prospects(encounter, c, weapons, foe, self.meters, through)
            self._prospects[key] = known
        return known

    def prospects(
        self, encounter: Encounter, c: Combatant, foe: Combatant, own: Hashable = None
    ) -> list[Prospect]:
        """List the attacks that `c` can make on a foe's body, in person or through machines.

        `own` is the `situation` of `c`, if the caller already has it.
        """
        warded = defense_dice(encounter, foe) if c.id in self.menacing else 0
        key = own or self.situation(encounter, c), self.situation(encounter, foe), warded
        found = (
            []
            if c.place and c.out_of_body
            else self._cached_prospects(encounter, c, foe, key, None)
        )
        if not encounter.icons:
            return found
        found = [one for one in found if not is_hacked(encounter, c.id, one.means.id)]
        for machine in machines_of(encounter, c):
            link = c.id, machine.id, machine.hidden, c.machine, c.persona.working.boxes
            found += self._cached_prospects(encounter, c, foe, (key, link), machine.id)
        return found

    def gain(self, encounter: Encounter, command: Command, key: Hashable) -> float:
        """Return a command's mean boxes or successes. `key` must cover all that affects them."""
        if key not in self._gains:
            if len(self._gains) >= _MOST_CACHED:
                self._gains.clear()
            outcome = resolve(encounter, command, trusted=True, terse=True)
            stakes = outcome.stakes if isinstance(outcome, Outcome) else None
            self._gains[key] = float(odds(stakes).gain) if stakes else 0
        return self._gains[key]
