"""Spells and counterspells: who can cast or counter what, on whom, and who consents."""

from core.model import spell as fx
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.grimoire import GRIMOIRE
from core.model.magic import Casting
from core.model.monitors import is_conscious
from core.model.spell import Spell

_AIMED = (
    fx.Damage | fx.Modifier | fx.Weakening | fx.Knockdown | fx.Control | fx.Concealment | fx.Probe
)
_PLACED = fx.Barrier | fx.Hands | fx.Sense
_ACTED_THROUGH = fx.Control | fx.Storm | fx.Hands | fx.Sense


def can_use_skill(c: Combatant, magic_skill: str) -> bool:
    """Return whether someone is conscious, has Magic, and is trained in this skill."""
    return is_conscious(c) and c.sheet.trained(magic_skill)


def known_spells(encounter: Encounter, c: Combatant) -> list[Spell]:
    """List the spells on someone's sheet, once each, skipping ids that no spell has."""
    book = GRIMOIRE | encounter.lore.spells
    return [book[id] for id in dict.fromkeys(c.sheet.spells) if id in book]


def castable_spells(encounter: Encounter, c: Combatant) -> list[Spell]:
    """List the spells on someone's sheet that their totem allows."""
    allowed = c.sheet.totem.category
    return [spell for spell in known_spells(encounter, c) if allowed in (None, spell.category)]


def needs_a_target(spell: Spell) -> bool:
    """Return whether a spell does nothing unless it is cast on someone or something."""
    return spell.needs_patient or isinstance(spell.effect, _AIMED)


def usually_has_no_target(spell: Spell) -> bool:
    """Return whether a spell is a cantrip, or is set in a place rather than on someone."""
    return spell.cantrip or (isinstance(spell.effect, _PLACED) and not spell.group)


def consents(caster: Combatant, spell: Spell, target: Combatant) -> bool:
    """Return whether a target is willing by default.

    The caster is, and so are the conscious members of their side if the spell is helpful.
    """
    is_an_ally = spell.helpful and target.side == caster.side and is_conscious(target)
    return is_an_ally or target.id == caster.id


def can_counter(c: Combatant, caster: str) -> bool:
    """Return whether someone could counter the spell that `caster` is casting."""
    return can_use_skill(c, "counterspelling") and c.id != caster and not c.reserve


def castings_to_act_through(encounter: Encounter) -> list[Casting]:
    """List the running spells that their casters can act through, such as a puppet's."""
    pairs = ((casting, encounter.spell(casting.spell)) for casting in encounter.sustained())
    return [
        casting
        for casting, spell in pairs
        if isinstance(spell.effect, _ACTED_THROUGH) or "passive" in spell.traits
    ]


def cantrips_to_learn(encounter: Encounter, c: Combatant) -> list[Spell]:
    """List the cantrips that are not on someone's sheet."""
    book = (GRIMOIRE | encounter.lore.spells).values()
    return [spell for spell in book if spell.cantrip and spell.id not in c.sheet.spells]
