"""Renaming or cutting the links by which combatants, icons and spells refer to each other's ids."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.magic import Binding, Casting, Rite, Summoning, Work
from core.model.matrix import Icon, IconStatus, NetworkStay, Persona, Place

Relink = Callable[[str], str | None]  # an id's new value, or None to cut the link


def _relink_id(id: str | None, to: Relink) -> str | None:
    """Return the new value of an optional id, or None if it is unset or cut."""
    return id and to(id)


def relink_ids(ids: Iterable[str], to: Relink) -> tuple[str, ...]:
    """Return the ids mapped through `to`, without those that it cuts."""
    return tuple(new for id in ids if (new := to(id)))


def relink_casting(casting: Casting, to: Relink, icon_to: Relink | None = None) -> Casting:
    """Return a casting with its ids mapped through `to`, and without the targets that are cut.

    A caster who is cut keeps their id: the caller must handle that. `icon_to` is as for
    `relink_combatant`.
    """
    moved = (
        (reach, reach.target and to(reach.target), _relink_id(reach.machine, icon_to or to))
        for reach in casting.reaches
    )
    reaches = tuple(
        replace(reach, target=target, machine=machine)
        for reach, target, machine in moved
        if target is not None and (machine or not reach.machine)
    )
    return replace(casting, caster=to(casting.caster) or casting.caster, reaches=reaches)


def _relink_work(work: Work, to: Relink, icon_to: Relink) -> Work:
    """Return a work with the ids in its goal mapped. A summoner who is cut keeps their id."""
    goal = work.goal
    match goal:
        case Summoning(spirit=spirit):
            goal = replace(goal, spirit=replace(spirit, master=to(spirit.master) or spirit.master))
        case Binding(spirit=str(id)):
            goal = replace(goal, spirit=to(id))
        case Rite(casting, team):
            goal = Rite(relink_casting(casting, to, icon_to), relink_ids(team, to))
    return replace(work, goal=goal)


def _relink_status(working: IconStatus, to: Relink) -> IconStatus:
    """Return a status with the id of the turn that ends its reboot mapped, or None if cut."""
    reboot = working.reboot
    return replace(working, reboot=reboot and replace(reboot, until=_relink_id(reboot.until, to)))


def _relink_stays(persona: Persona, to: Relink) -> Persona:
    """Return a persona with the ids of the networks that it is inside mapped through `to`.

    It leaves a network that is cut, and gets back the Overwatch that it had outside it.
    """
    stays: list[NetworkStay] = []
    outside = None
    for stay in persona.inside:
        outside = stay.outside if outside is None else outside
        if network := to(stay.network):
            stays.append(NetworkStay(network, outside))
            outside = None
    score = persona.overwatch if outside is None else outside
    return replace(persona, inside=tuple(stays), overwatch=score)


def _relink_persona(persona: Persona, to: Relink, icon_to: Relink) -> Persona:
    """Return a persona with its ids mapped, less the access, taps and networks that are cut."""
    last = persona.last_hack
    return replace(
        _relink_stays(persona, icon_to),
        working=_relink_status(persona.working, to),
        access={new: level for id, level in persona.access.items() if (new := icon_to(id))},
        taps=relink_ids(persona.taps, icon_to),
        remembered={new: score for id, score in persona.remembered.items() if (new := icon_to(id))},
        last_hack=last and replace(last, target=_relink_id(last.target, icon_to)),
        last_foe=_relink_id(persona.last_foe, icon_to),
    )


def _relink_place(place: Place, to: Relink) -> Place | None:
    """Return a place with its machine's id mapped, or None (back in the body) if that is cut."""
    machine = _relink_id(place.machine, to)
    return None if place.machine and not machine else replace(place, machine=machine)


def relink_icon(icon: Icon, to: Relink, icon_to: Relink | None = None) -> Icon:
    """Return an icon with the ids that it refers to mapped through `to`.

    The caller must handle a weapon whose bearer is cut, and a databomb whose file is. `icon_to` is
    as for `relink_combatant`.
    """
    attack = icon.last_attack
    return replace(
        icon,
        on=_relink_id(icon.on, icon_to or to),
        owner=_relink_id(icon.owner, to),
        working=_relink_status(icon.working, to),
        last_attack=attack and replace(attack, targets=relink_ids(attack.targets, to)),
    )


def relink_combatant(c: Combatant, to: Relink, icon_to: Relink | None = None) -> Combatant:
    """Return a combatant with the ids that they refer to mapped through `to`, or cut for None.

    `icon_to`, if given, is used for the links that may point at an icon as well as at a combatant.
    """
    icon_to = icon_to or to
    spirit, attack, last_cast = c.spirit, c.last_attack, c.last_cast
    if spirit and not spirit.master_left:
        master = to(spirit.master)
        spirit = replace(spirit, master=master or spirit.master, master_left=master is None)
    tied = ((condition, condition.until and to(condition.until)) for condition in c.conditions)
    return replace(
        c,
        conditions=tuple(
            replace(condition, until=new) for condition, new in tied if new or not condition.until
        ),
        defense={new: share for id, share in c.defense.items() if (new := to(id))},
        out_of_sight=relink_ids(c.out_of_sight, to),
        work=c.work and _relink_work(c.work, to, icon_to),
        spirit=spirit,
        last_attack=attack and replace(attack, targets=relink_ids(attack.targets, to)),
        last_cast=last_cast and replace(last_cast, targets=relink_ids(last_cast.targets, to)),
        place=c.place and _relink_place(c.place, icon_to),
        matrix=c.matrix and _relink_persona(c.matrix, to, icon_to),
        ic=c.ic and replace(c.ic, on=_relink_id(c.ic.on, icon_to)),
    )


def with_id_renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """Return the encounter with a new id for a combatant, an icon or a spirit being summoned."""

    def to(id: str) -> str:
        return new if id == old else id

    def moved(c: Combatant) -> Combatant:
        c = replace(relink_combatant(c, to), id=to(c.id))
        if c.work and isinstance(goal := c.work.goal, Summoning):
            return replace(c, work=replace(c.work, goal=replace(goal, id=to(goal.id))))
        return c

    return replace(
        encounter,
        combatants={to(id): moved(c) for id, c in encounter.combatants.items()},
        spells={id: relink_casting(casting, to) for id, casting in encounter.spells.items()},
        icons={
            to(id): replace(relink_icon(icon, to), id=to(id))
            for id, icon in encounter.icons.items()
        },
        turn=encounter.turn and to(encounter.turn),
        interrupted=relink_ids(encounter.interrupted, to),
    )


def with_casting_renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """Return the encounter with a new id for a sustained spell or a ritual in progress."""

    def moved(casting: Casting) -> Casting:
        return replace(casting, id=new) if casting.id == old else casting

    combatants = dict(encounter.combatants)
    for c in encounter.combatants.values():
        if c.work and isinstance(goal := c.work.goal, Rite):
            work = replace(c.work, goal=Rite(moved(goal.casting), goal.team))
            combatants[c.id] = replace(c, work=work)
    spells = {casting.id: casting for casting in map(moved, encounter.spells.values())}
    return replace(encounter, combatants=combatants, spells=spells)
