"""Estimating the damage of each weapon, fire mode and known spell against one foe.

Each is tried through `resolve`, whose stakes give the exact odds, so no rule is repeated here.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.commands.magic.casting import Cast
from core.commands.weapons.attacks import Attack
from core.dice.odds import Obstacle, Stakes, odds
from core.dice.pools import Purpose
from core.dice.rolls import Choice, roll_key
from core.engine.resolving import resolve
from core.mechanics.fight.damage import damage_soaked
from core.mechanics.fight.sight import is_unseen
from core.mechanics.magic.spirits import spirit_tether
from core.mechanics.magic.targeting import Target
from core.mechanics.matrix.machines import machine_stand_in
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import (
    best_melee_weapon,
    choose_weapon,
    rounds_left,
    weapon_damage,
    weapon_range,
)
from core.model.armory import RANGE_BANDS, ROUNDS_FIRED, Mode, Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import MOST_COUNT
from core.model.matrix import Icon
from core.model.monitors import is_conscious, is_online
from core.model.nodes import icon_node, may_use_node
from core.model.spell import Damage, Spell
from core.play.outcomes import Budget, Outcome, Spend

_CLOSE_METERS = min(RANGE_BANDS)  # within it, anyone can get to a melee
_UNSEEN = Choice(ticked=("unseen_target",))


class _ThriftyCast(Cast, frozen=True, kw_only=True):
    """A cast that spends its net hits for the least Drain with which the spell still works."""

    def split(self, budget: Budget) -> Spend:
        return budget.least_drain()


class Prospect(NamedTuple):
    """The expected result of attacking one foe with one weapon or spell, the `means`.

    `dealt` is the mean boxes dealt to the foe, and `taken` those from a riposte or from Drain.
    """

    means: Weapon | Spell
    mode: Mode | None
    dealt: float
    taken: float
    stakes: Stakes
    through: str | None = None  # the machine that carries the weapon


def attack_spells(encounter: Encounter, c: Combatant) -> list[Spell]:
    """List the damage spells that a combatant can cast, without cantrips."""
    known = map(encounter.spell, c.sheet.spells) if c.sheet.trained("spellcasting") else ()
    return [spell for spell in known if isinstance(spell.effect, Damage) and not spell.cantrip]


def _unseen_target_choices(
    encounter: Encounter, purpose: Purpose, c: Combatant, foes: Sequence[Combatant]
) -> dict[str, Choice]:
    """Return the `rolls` that apply the unseen-target penalty, if any of the foes is unseen."""
    for foe in foes:
        if is_unseen(encounter, foe):
            return {roll_key(purpose, c.id): _UNSEEN}
    return {}


def attack_command_for(
    encounter: Encounter,
    c: Combatant,
    means: Weapon | Spell,
    mode: Mode | None,
    foes: Sequence[Combatant],
    meters: int,
    through: str | None = None,
) -> Attack | Cast:
    """Build the command with which `c` attacks: a spell on all `foes`, or a weapon on the first."""
    if isinstance(means, Spell):
        return _ThriftyCast(
            caster=c.id,
            spell=means.id,
            targets=tuple([Target(foe.id) for foe in foes]),
            reveal=c.hidden,
            rolls=_unseen_target_choices(encounter, "cast", c, foes)
            if "indirect" in means.traits
            else {},
        )
    bearer = encounter.icons[through] if through else c
    master = c.spirit and encounter.combatants.get(c.spirit.master)
    return Attack(
        attacker=c.id,
        targets=(Defender(foes[0].id),),
        weapon=means.id,
        mode=mode,
        range=meters,
        reload=bool(means.rounds) and rounds_left(bearer, means) < means.rounds_spent(mode),
        reveal=bearer.hidden,
        through=through,
        distance=c.persona.distance if through else 0,
        zone=c.persona.zone if through else 0,
        service=bool(c.spirit and master and c.spirit.serves(master.id) and is_conscious(master)),
        rolls=_unseen_target_choices(encounter, "attack", c, foes),
    )


def _within_reach(c: Combatant, means: Weapon | Spell, meters: int) -> bool:
    """Return whether `c` can use a weapon or spell at this distance, unhurt by its blast."""
    if isinstance(means, Spell):
        return "touch" not in means.traits or meters <= _CLOSE_METERS
    if means.blast and means.damage - meters > damage_soaked(c, means.piercing):
        return False  # it would wound them too
    if means.modes:
        return meters <= weapon_range(c, means)
    return meters <= max(_CLOSE_METERS, spirit_tether(c.spirit)[1] if c.spirit else 0)


def arsenal(c: Combatant) -> tuple[Weapon, ...]:
    """Return the weapons on a combatant's sheet, and the one in hand, which may not be on it."""
    return tuple(dict.fromkeys((*c.sheet.usable_weapons().values(), choose_weapon(c, None))))


def machines_of(encounter: Encounter, c: Combatant) -> list[Icon]:
    """List the armed machines that someone can fire now.

    Anyone with a deck or a rig can control a machine of their side that has no owner.
    """
    if not (encounter.icons and is_online(c)) or c.ic:
        return []

    def obeys(machine: Icon) -> bool:
        node, spare = icon_node(encounter, machine), (machine.owner, machine.side) == (None, c.side)
        is_theirs = may_use_node(c, node) or (spare and (c.sheet.deck or c.sheet.rig))
        return bool(is_theirs) and not node.trouble and c.machine in (None, machine.id)

    return [machine for machine in encounter.machines() if machine.weapons and obeys(machine)]


def mounted_weapons(c: Combatant, machine: Icon) -> list[Weapon]:
    """List a machine's weapons, as `c` would fire them."""
    arms = machine_stand_in(c, machine).sheet.usable_weapons().values()
    return [arm for arm in arms if arm.id != "bare_hands"]


def is_unarmed(encounter: Encounter, c: Combatant) -> bool:
    """Return whether a combatant has no weapon, attack spell, deck or machine, and is no IC.

    A character just imported from the web sheet has no weapons and no spells.
    """
    fights_elsewhere = c.ic or c.sheet.deck or machines_of(encounter, c)
    armed = c.sheet.weapons or len(arsenal(c)) > 1 or attack_spells(encounter, c)
    return not (armed or fights_elsewhere)


def is_too_far(encounter: Encounter, c: Combatant, meters: int) -> bool:
    """Return whether none of a combatant's attacks can be used at this distance."""
    every: list[Weapon | Spell] = [*arsenal(c), *attack_spells(encounter, c)]
    every += [arm for machine in machines_of(encounter, c) for arm in mounted_weapons(c, machine)]
    return not (c.ic or c.sheet.deck or any(_within_reach(c, means, meters) for means in every))


def _spell_prospect(spell: Spell, stakes: Stakes) -> Prospect:
    """Estimate a spell's damage and Drain.

    The first net hits go to Drain, and only those after them add to the damage.
    """
    [obstacle], plain = stakes.obstacles, odds(stakes)
    beyond = replace(obstacle, gain=min(0, obstacle.gain) - spell.dv)
    dealt = max(0, obstacle.gain) * plain.works + odds(replace(stakes, obstacles=(beyond,))).gain
    return Prospect(spell, None, float(dealt), float(plain.least_drain), stakes)


def _mean_riposte_damage(c: Combatant, foe: Combatant, outcome: Outcome) -> float:
    """Return the mean boxes that `c` takes if the foe parries this attack and strikes back."""
    attack, defense = outcome.rolls
    if defense.purpose != "parry":
        return 0
    guard = best_melee_weapon(foe)
    back = Obstacle(attack.size, gain=weapon_damage(foe, guard) - damage_soaked(c, guard.piercing))
    return float(odds(Stakes(defense.size, (back,))).gain)


def _weapon_prospect(
    c: Combatant, foe: Combatant, weapon: Weapon, mode: Mode | None, outcome: Outcome
) -> Prospect:
    """Estimate a weapon's damage, and the riposte's, from the outcome of a trial attack."""
    stakes = outcome.stakes
    assert stakes
    if stakes.gain is None:  # old-school wounds depend only on the net hits
        stakes = replace(stakes, obstacles=(replace(stakes.obstacles[0], gain=0),))
    return Prospect(
        weapon, mode, float(odds(stakes).gain), _mean_riposte_damage(c, foe, outcome), stakes
    )


def _best_mode(weapon: Weapon) -> Mode | None:
    """Return the fire mode with the best bonus, or None if the weapon has no modes.

    Reloading takes no action, so ammunition only breaks a tie.
    """
    modes = [m for m in weapon.fire_modes if ROUNDS_FIRED[m] <= (weapon.rounds or MOST_COUNT)]
    best = max(modes, key=lambda m: (weapon.mode_bonus(m), -ROUNDS_FIRED[m]), default=None)
    return best or next(iter(weapon.modes), None)


def prospects(
    encounter: Encounter,
    c: Combatant,
    weapons: Sequence[Weapon],
    foe: Combatant,
    meters: int,
    through: str | None = None,
) -> list[Prospect]:
    """Estimate each attack that `c` can make on a foe, in person or `through` a machine."""
    found = []
    every: list[Weapon | Spell] = [*weapons, *([] if through else attack_spells(encounter, c))]
    for means in every:
        mode = _best_mode(means) if isinstance(means, Weapon) else None
        if not _within_reach(c, means, meters):
            continue
        command = attack_command_for(encounter, c, means, mode, [foe], meters, through)
        outcome = resolve(encounter, command, trusted=True, terse=True)
        if not (isinstance(outcome, Outcome) and outcome.stakes):
            continue
        if isinstance(means, Spell):
            found.append(_spell_prospect(means, replace(outcome.stakes, drops_at=0)))
        else:
            found.append(_weapon_prospect(c, foe, means, mode, outcome)._replace(through=through))
    return found
