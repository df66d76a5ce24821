"""Creating spirits and adding them to the encounter; their range and their expiry."""

from typing import Literal, get_args

from msgspec.structs import replace

from core.mechanics.people.joining import (
    add_combatant,
    comparable_name,
    take_next_number,
    with_unique_name,
)
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import Attribute
from core.model.magic import Spirit
from core.model.sheet import Sheet
from core.model.time_units import DAY
from core.play.play import Play
from core.play.reporting import refuse


def spirit_sheet(force: int) -> Sheet:
    """Return the default sheet of a spirit of this Force, with an empty name."""
    skills = dict.fromkeys(("dodge", "unarmed", "perception", "astral_combat"), force)
    blow = Weapon("blow", "unarmed", force)
    return Sheet("", force, force, force, force, skills=skills, weapons=(blow,))


def sheet_at_force(sheet: Sheet, old: int, new: int) -> Sheet:
    """Return a spirit's sheet with each rating that equals the `old` Force set to the `new`."""

    def follow(value: int) -> int:
        return new if value == old else value

    weapons = (
        replace(one, damage=follow(one.damage)) if isinstance(one, Weapon) else one
        for one in sheet.weapons
    )
    return replace(
        sheet,
        skills={id: follow(rating) for id, rating in sheet.skills.items()},
        weapons=tuple(weapons),
        **{name: follow(getattr(sheet, name)) for name in get_args(Attribute)},
    )


def make_spirit(play: Play, master: Combatant, type: str, force: int, services: int) -> Spirit:
    """Return the record of a new spirit that owes `master` these services."""
    traits = play.tradition(master.sheet.tradition).traits if master.sheet.tradition else ()
    return Spirit(master.id, type, force, services, master.sheet.magic, traits, secret=play.secret)


def with_expiry(encounter: Encounter, spirit: Spirit) -> Spirit:
    """Return a spirit with the expiry that it would have if it arrived now."""
    if spirit.bound:
        return replace(spirit, expires=None)
    now = encounter.clock
    coming = [now + ((time - now) % DAY or DAY) for time in (encounter.sunrise, encounter.sunset)]
    return replace(spirit, expires=(max if "long_summoning" in spirit.traits else min)(coming))


def spirit_tether(spirit: Spirit) -> tuple[Literal["order", "domain", "summoner", "place"], int]:
    """Return what a spirit must stay near, and within how many meters."""
    if spirit.bound:
        return "order", spirit.force * 50
    if "summoner_bound" in spirit.traits:
        return "summoner", spirit.force * 10
    if "domain_bound" in spirit.traits:
        return "domain", spirit.force * 10
    return "place", spirit.force * 50


def spirit_numbering_key(spirit: Spirit) -> str:
    """Return the key under which spirits of one type and Force are numbered.

    No name can hold a tab, so it cannot clash with one.
    """
    return f"{spirit.type}\t{spirit.force}"


def add_spirit(
    play: Play,
    id: str,
    spirit: Spirit,
    beside: Combatant,
    sheet: Sheet | None = None,
    person: str | None = None,
) -> Combatant:
    """Add a spirit on the side of `beside`, hidden or in reserve if they are, and return it.

    A banished spirit that is summoned again keeps its wounds.
    """
    spirit = with_expiry(play.encounter, spirit)
    if id in play.combatants:
        c = play.change(id, spirit=spirit, side=beside.side)
    else:
        number = take_next_number(play, spirit_numbering_key(spirit))
        waits = beside.reserve and spirit.serves(beside.id)
        c = add_combatant(
            play,
            id,
            beside.side,
            sheet or spirit_sheet(spirit.force),
            person,
            spirit=replace(spirit, waits_with_master=True) if waits else spirit,
            hidden=beside.hidden,
            reserve=beside.reserve,
            number=number if number > 1 else 0,
        )
        others = (other for other in play.combatants.values() if other is not c)
        if c.sheet.name or comparable_name(c) in map(
            comparable_name, others
        ):  # the GM has edited one of them
            c = play.put(with_unique_name(play, c))
    play.log("spirit_arrived", spirit=c, services=spirit.services)
    return c


def sync_spirits_reserve(play: Play, master: Combatant) -> None:
    """Move someone's spirits into or out of reserve with them. One that was on call stays so."""
    for c in play.encounter.everyone():
        if not (c.spirit and c.spirit.serves(master.id)) or c.reserve == master.reserve:
            continue
        if master.reserve or c.spirit.waits_with_master:
            spirit = replace(c.spirit, waits_with_master=master.reserve)
            play.change(c.id, reserve=master.reserve, spirit=spirit)


def get_spirit(play: Play, id: str) -> tuple[Combatant, Spirit]:
    """Return a combatant and their spirit record, or refuse if they are not a spirit."""
    c = play.get(id)
    if c.spirit is None:
        refuse("not_a_spirit", who=c)
    return c, c.spirit


def get_serving_spirit(play: Play, id: str) -> tuple[Combatant, Spirit]:
    """Return a combatant and their spirit record, or refuse one banished or being bound."""
    c, spirit = get_spirit(play, id)
    if spirit.banished:
        refuse("already_banished", spirit=c)
    if id in play.encounter.spirits_being_bound():
        refuse("being_bound", spirit=c)
    return c, spirit
