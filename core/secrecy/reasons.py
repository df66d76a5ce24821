"""The dice pools of the players' characters, explained without giving away secrets."""

from collections.abc import Iterable
from typing import get_args

from core.dice.pools import Part, Pool, build_pool, part, rating_parts
from core.dice.rolls import Roll
from core.mechanics.usual_pools import usual_pools
from core.mechanics.weapons.astral_combat import astral_ratings
from core.model.auras import active_auras, wound_modifier
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import Attribute
from core.offers.personal import usual_attribute
from core.secrecy.masks import Masks
from core.secrecy.view import UNKNOWN, CharacterPools, KnownPool

# Like the log's, this is an allow-list: any other reason is told as unknown.
_OWN_KINDS = ("attribute", "skill", "mode", "quality")
_OWN_PARTS = frozenset(Term("part", id) for id in (
    "wounds", "gm", "adept", "mentor", "sustaining", "range", "reach", "sights", "pool",
    "two_weapons", "in_melee", "gun_in_melee", "unseen_target", "remote_hands", "teamwork",
    "deck", "commlink", "trodes", "taps", "zone", "noise", "matrix_wounds", "rig", "skillwire",
    "tools", "clubbing", "summoner",
))  # fmt: skip
THE_TARGET = Term("part", "target")
_UNSEEN_TARGET = Term("part", "unseen_target")


def is_condition_known(condition: Condition, masks: Masks) -> bool:
    """Return whether the players may see this condition.

    The GM's own words may name anyone, and suppressive fire would tell of a hidden shooter.
    """
    if condition.kind in ("suppressed", "harassed") and condition.until:
        return condition.until in masks.handles
    return condition.known or condition.kind != "custom"


def _cap_of(pool: Pool) -> list[Part]:
    """Return the part that takes off the bonus lost to the cap, or nothing if none is lost."""
    return [part("cap", -pool.capped)] if pool.capped else []


def _without(parts: Iterable[Part], others: Iterable[Part]) -> list[Part]:
    """Return the parts, in order, less one for each of `others` that is among them."""
    left = list(parts)
    for one in others:
        if one in left:
            left.remove(one)
    return left


def _borne_parts(encounter: Encounter, c: Combatant, roll: Roll) -> tuple[list[Part], list[Part]]:
    """Return what `c` bears on a roll of this kind: weakened attributes, and modifiers."""
    sources = {one.source for one in roll.pool.base + roll.pool.modifiers}
    attributes = () if Term("part", "remote_hands") in sources else get_args(Attribute)
    used = [id for one in roll.pool.base for id in attributes if one.source.id == id]
    weakened = [one for id in used for one in rating_parts(encounter, c, id)[1:]]
    in_matrix = Term("part", "matrix_wounds") in sources
    pool = build_pool(encounter, c, roll.purpose, roll.pool.base, in_matrix=in_matrix)
    return weakened, list(pool.modifiers)


class PoolExplainer:
    """Explains one player character's pools, naming only the modifiers that players may know."""

    def __init__(self, encounter: Encounter, c: Combatant, masks: Masks) -> None:
        self._encounter, self._c = encounter, c
        self._secret = {
            condition.term
            for condition in c.conditions_in_force
            if not is_condition_known(condition, masks)
        }
        self._foes_spells: set[Term] = set()
        known = {*_OWN_PARTS, *(condition.term for condition in c.conditions_in_force)}
        for aura in active_auras(encounter, c.id):
            caster = encounter.combatants[aura.casting.caster]
            (known if caster.id in masks.handles else self._secret).add(aura.spell.term)
            if caster.side not in masks.sides:
                self._foes_spells.add(aura.spell.term)
        protectors = (other for other in encounter.combatants.values() if c.id in other.defense)
        if all(one.side in masks.sides and one.id in masks.handles for one in protectors):
            known.add(Term("part", "defense"))
        self._known = known - self._secret

    def _named(self, parts: Iterable[Part], *, targets_in_sight: bool = True) -> list[Part]:
        """Return these parts, with the secret ones merged into unnamed sums."""
        own_conditions = {condition.term for condition in self._c.conditions}
        reasons, vague = [], {THE_TARGET: 0, UNKNOWN: 0}
        for one in parts:
            is_a_targets = one.source.kind == "condition" and one.source not in own_conditions
            if not targets_in_sight and (is_a_targets or one.source == _UNSEEN_TARGET):
                vague[UNKNOWN] += one.value
            elif one.source.kind in _OWN_KINDS or one.source in self._known:
                reasons.append(one)
            elif is_a_targets:
                vague[THE_TARGET] += one.value
            else:
                vague[UNKNOWN] += one.value
        return reasons + [Part(source, value) for source, value in vague.items() if value]

    def of(self, pool: Pool, *, targets_in_sight: bool = True) -> list[Part]:
        """Return parts that add up to the pool, with the secret ones merged into unnamed sums."""
        reasons = self._named(pool.base + pool.modifiers, targets_in_sight=targets_in_sight)
        return reasons + _cap_of(pool)

    def corrected(self, guess: Roll, known: Encounter, known_self: Combatant) -> KnownPool:
        """Return the true pool of a roll that was tried on the fight as the players know it.

        All that the character bears is counted, secret or not. Nothing of the target is.
        """
        true_base, true_modifiers = _borne_parts(self._encounter, self._c, guess)
        known_base, known_modifiers = _borne_parts(known, known_self, guess)
        base = _without(guess.pool.base, _without(known_base, true_base))
        modifiers = _without(guess.pool.modifiers, _without(known_modifiers, true_modifiers))
        more_base = _without(true_base, known_base)
        more_modifiers = _without(true_modifiers, known_modifiers)
        pool = build_pool(known, None, guess.purpose, base + more_base, modifiers + more_modifiers)
        reasons = base + modifiers + self._named(more_base + more_modifiers)
        return KnownPool(pool.size, reasons + _cap_of(pool))

    def skill_pools(self) -> dict[str, KnownPool]:
        """Return the true pool of a test of each skill on the sheet, with its usual attribute."""
        encounter, c = self._encounter, self._c
        bases = {
            id: rating_parts(encounter, c, usual_attribute(id), id)
            for id, rating in c.sheet.skills.items()
            if rating
        }
        pools = {id: build_pool(encounter, c, "test", base) for id, base in bases.items()}
        return {id: KnownPool(pool.size, self.of(pool)) for id, pool in pools.items()}

    def known_pools(self, *, with_the_matrix: bool) -> CharacterPools:
        """Return the character's usual pools, with true sizes but secret reasons hidden.

        They come with the modifiers for all tests, from secrets and foes' spells, and for wounds.
        """
        encounter, c = self._encounter, self._c
        pools, any_test = usual_pools(encounter, c), build_pool(encounter, c, "test", ())
        if not with_the_matrix:
            pools = {use: pool for use, pool in pools.items() if use not in ("hack", "cybercombat")}
        parts = (one for pool in (any_test, *pools.values()) for one in pool.base + pool.modifiers)
        outside = [
            Part(UNKNOWN if one.source in self._secret else one.source, one.value)
            for one in dict.fromkeys(parts)
            if one.source in self._secret or one.source in self._foes_spells
        ]
        astral = None
        if c.spirit or c.sheet.skill("astral_combat") or "astral_sight" in c.sheet.qualities:
            astral = build_pool(encounter, c, "attack", astral_ratings(encounter, c))
        return CharacterPools(
            {use: KnownPool(pool.size, self.of(pool)) for use, pool in pools.items()},
            sum(one.value for one in any_test.modifiers) - any_test.capped,
            outside,
            wound_modifier(encounter, c),
            KnownPool(astral.size, self.of(astral)) if astral else None,
        )
