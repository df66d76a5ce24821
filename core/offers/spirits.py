"""Spirits: which a conjurer can summon, and which of those present take orders."""

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.traditions import SPIRIT_TYPES, Tradition


def is_spirit(c: Combatant) -> bool:
    return c.spirit is not None


def is_serving_spirit(c: Combatant) -> bool:
    """Return whether this is a spirit that has not been banished."""
    return bool(c.spirit and not c.spirit.banished)


def is_banished(c: Combatant) -> bool:
    """Return whether this is a spirit that has been banished, and still lingers."""
    return bool(c.spirit and c.spirit.banished)


def is_on_task(c: Combatant) -> bool:
    """Return whether this is a spirit that is performing a service."""
    return bool(c.spirit and c.spirit.task is not None)


def tradition_of(encounter: Encounter, c: Combatant) -> Tradition | None:
    """Return the tradition on someone's sheet, or None if it names none."""
    return encounter.tradition(c.sheet.tradition) if c.sheet.tradition else None


def needs_an_offering(encounter: Encounter, c: Combatant) -> bool:
    """Return whether the GM must confirm a place and an offering before `c` summons."""
    tradition = tradition_of(encounter, c)
    return bool(tradition and "offerings" in tradition.traits)


def summonable_types(encounter: Encounter, c: Combatant) -> list[str]:
    """List the types of spirit that someone's tradition and totem allow."""
    tradition = tradition_of(encounter, c)
    types = tradition.types if tradition else SPIRIT_TYPES
    return [type for type in types if c.sheet.totem.type in (None, type)]


def spirits_serving(encounter: Encounter, master: Combatant) -> list[Combatant]:
    """List the spirits that serve someone, less any that is being bound."""
    being_bound = encounter.spirits_being_bound()
    serving = (c for c in encounter.everyone() if is_serving_spirit(c) and c.id not in being_bound)
    return [c for c in serving if c.spirit and c.spirit.serves(master.id)]


def idle_spirits(encounter: Encounter, master: Combatant) -> list[Combatant]:
    """List the spirits that serve someone and can be given an order."""
    return [c for c in spirits_serving(encounter, master) if not is_on_task(c)]


def spirits_to_take_over(encounter: Encounter, c: Combatant) -> list[Combatant]:
    """List the banished spirits that someone may summon: any that was not their own."""
    sheet, tradition = c.sheet, tradition_of(encounter, c)
    return [
        one
        for one in encounter.everyone()
        if (ties := one.spirit) and ties.banished and not ties.serves(c.id)
        if sheet.totem.type in (None, ties.type) and (not tradition or ties.type in tradition.types)
    ]
