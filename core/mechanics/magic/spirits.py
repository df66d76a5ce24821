"""A spirit's stay: its sheet, its arrival, its tether and its expiry."""

from typing import Literal, get_args

from msgspec.structs import replace

from core.mechanics.people.joining import join, label, next_number, told_apart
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
    """It has no name of its own until the GM gives it one."""
    skills = dict.fromkeys(("dodge", "unarmed", "perception", "astral_combat"), force)
    blow = Weapon("blow", "unarmed", force)
    return Sheet("", force, force, force, force, skills=skills, weapons=(blow,))


def at_force(sheet: Sheet, old: int, new: int) -> Sheet:
    """Each number of a spirit's sheet that came from its Force, and still equals it, follows."""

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


def ties(play: Play, master: Combatant, type: str, force: int, services: int) -> Spirit:
    traits = play.tradition(master.sheet.tradition).traits if master.sheet.tradition else ()
    return Spirit(master.id, type, force, services, master.sheet.magic, traits, secret=play.secret)


def with_expiry(encounter: Encounter, spirit: Spirit) -> Spirit:
    """The spirit with the expiry it would have if it arrived now."""
    if spirit.bound:
        return replace(spirit, expires=None)
    now = encounter.clock
    coming = [now + ((time - now) % DAY or DAY) for time in (encounter.sunrise, encounter.sunset)]
    return replace(spirit, expires=(max if "long_summoning" in spirit.traits else min)(coming))


def tether(spirit: Spirit) -> tuple[Literal["order", "domain", "summoner", "place"], int]:
    """What it must stay near, and within how many meters."""
    if spirit.bound:
        return "order", spirit.force * 50
    if "summoner_bound" in spirit.traits:
        return "summoner", spirit.force * 10
    if "domain_bound" in spirit.traits:
        return "domain", spirit.force * 10
    return "place", spirit.force * 50


def series_of(spirit: Spirit) -> str:
    """The key under which look-alike spirits are numbered. No name can hold a tab."""
    return f"{spirit.type}\t{spirit.force}"


def arrive(
    play: Play,
    id: str,
    spirit: Spirit,
    beside: Combatant,
    sheet: Sheet | None = None,
    person: str | None = None,
) -> Combatant:
    """Join `beside`'s side, hidden or in reserve if they are.

    A banished spirit stays as hurt as it was.
    """
    spirit = with_expiry(play.encounter, spirit)
    if id in play.combatants:
        c = play.change(id, spirit=spirit, side=beside.side)
    else:
        number = next_number(play, series_of(spirit))
        waits = beside.reserve and spirit.serves(beside.id)
        c = join(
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
        if c.sheet.name or label(c) in map(label, others):  # the GM has edited one of them
            c = play.put(told_apart(play, c))
    play.log("spirit_arrived", spirit=c, services=spirit.services)
    return c


def follow_master(play: Play, master: Combatant) -> None:
    """Take someone's spirits into reserve with them, or out. One that was on call stays so."""
    for c in play.encounter.everyone():
        if not (c.spirit and c.spirit.serves(master.id)) or c.reserve == master.reserve:
            continue
        if master.reserve or c.spirit.waits_with_master:
            spirit = replace(c.spirit, waits_with_master=master.reserve)
            play.change(c.id, reserve=master.reserve, spirit=spirit)


def present(play: Play, id: str) -> tuple[Combatant, Spirit]:
    c = play.get(id)
    if c.spirit is None:
        refuse("not_a_spirit", who=c)
    return c, c.spirit


def serving(play: Play, id: str) -> tuple[Combatant, Spirit]:
    """A spirit that is neither banished nor in the middle of a binding."""
    c, spirit = present(play, id)
    if spirit.banished:
        refuse("already_banished", spirit=c)
    if id in play.encounter.being_bound():
        refuse("being_bound", spirit=c)
    return c, spirit
