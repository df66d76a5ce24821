"""The dice pools that a combatant would roll right now, for display."""

from core.dice.pools import Part, Pool, Purpose, build_pool, part, rating_parts
from core.mechanics.fight.sight import light_modifiers
from core.mechanics.magic.defense import defense_dice
from core.mechanics.matrix.connection import matrix_modifiers, matrix_ratings
from core.mechanics.matrix.machines import machine_stand_in, operating_modifiers
from core.mechanics.rolling import can_dodge
from core.mechanics.weapons.wielding import aim_modifiers, choose_weapon, default_mode_and_range
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import Attribute
from core.model.matrix import Icon
from core.model.monitors import is_online
from core.model.nodes import uses_a_deck

_MAGIC_TESTS: tuple[tuple[Purpose, Attribute, str], ...] = (
    ("cast", "intelligence", "spellcasting"),
    ("dispel", "intelligence", "counterspelling"),
    ("summon", "charisma", "summoning"),
)


def dodge_pool(encounter: Encounter, c: Combatant) -> Pool:
    """Return someone's Reaction + Dodge pool, or an empty one if they cannot dodge."""
    if not can_dodge(c):
        return Pool()
    return build_pool(encounter, c, "dodge", rating_parts(encounter, c, "reaction", "dodge"))


def _matrix_pools(encounter: Encounter, c: Combatant) -> dict[Purpose, Pool]:
    """Return the pools for cybercombat and for Electronic warfare, which most hacks use."""

    def pool(purpose: Purpose, skill: str, meters: int) -> Pool:
        base = matrix_ratings(encounter, c, skill)
        modifiers = matrix_modifiers(c, meters, c.persona.zone)
        return build_pool(encounter, c, purpose, base, modifiers, in_matrix=True)

    if not is_online(c):
        return {}
    return {
        "hack": pool("hack", "electronic_warfare", c.persona.distance),
        "cybercombat": pool("cybercombat", "cybercombat", 0),
    }


def _machine_pool(encounter: Encounter, c: Combatant, machine: Icon) -> Pool:
    """Return someone's pool for an attack with a machine's weapon."""
    bearer = machine_stand_in(c, machine)
    weapon = choose_weapon(bearer, None)
    modifiers = aim_modifiers(
        weapon, *default_mode_and_range(bearer, weapon), bearer
    ) + light_modifiers(c)
    modifiers += operating_modifiers(c, machine.id, c.persona.distance, c.persona.zone)
    base = rating_parts(encounter, c, "agility", weapon.skill)
    return build_pool(encounter, c, "attack", base, modifiers, in_matrix=True)


def usual_pools(encounter: Encounter, c: Combatant) -> dict[Purpose, Pool]:
    """Return the pools of someone's common tests, by purpose.

    They assume the last weapon, mode and range, and count the magical defense dice available.
    """

    def pool(purpose: Purpose, attribute: Attribute, skill: str, *modifiers: Part) -> Pool:
        return build_pool(
            encounter, c, purpose, rating_parts(encounter, c, attribute, skill), modifiers
        )

    if c.ic:
        return _matrix_pools(encounter, c)
    found = {test[0]: pool(*test) for test in _MAGIC_TESTS if c.sheet.trained(test[2])}
    if c.sheet.weapons or not found:
        weapon = choose_weapon(c, None)
        aim = aim_modifiers(weapon, *default_mode_and_range(c, weapon), c) + light_modifiers(c)
        found["attack"] = pool("attack", "agility", weapon.skill, *aim)
    if (machine := encounter.icons.get(c.machine or "")) and machine.weapons:
        found["attack"] = _machine_pool(encounter, c, machine)
    found["dodge"] = dodge_pool(encounter, c)
    defense = [part("defense", dice)] if (dice := defense_dice(encounter, c)) else []
    found["resist"] = build_pool(
        encounter, c, "resist", rating_parts(encounter, c, "charisma") + defense
    )
    if uses_a_deck(encounter, c):
        found |= _matrix_pools(encounter, c)
    return found
