"""Every place where one combatant points at another: to follow, rename or cut."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.model.encounter import Binding, Casting, Combatant, Encounter, Rite, Summoning, Work

Relink = Callable[[str], str | None]  # an id's new value, or None to cut the link


def relink_ids(ids: Iterable[str], to: Relink) -> tuple[str, ...]:
    return tuple(new for id in ids if (new := to(id)))


def relink_casting(casting: Casting, to: Relink) -> Casting:
    """The caller sees to a casting whose caster is cut."""
    moved = ((reach, reach.target and to(reach.target)) for reach in casting.reaches)
    reaches = tuple(replace(reach, target=new) for reach, new in moved if new is not None)
    return replace(casting, caster=to(casting.caster) or casting.caster, reaches=reaches)


def _relink_work(work: Work, to: Relink) -> Work:
    goal = work.goal
    match goal:
        case Summoning(spirit=spirit):
            goal = replace(goal, spirit=replace(spirit, master=to(spirit.master) or spirit.master))
        case Binding(spirit=str(id)):
            goal = replace(goal, spirit=to(id))
        case Rite(casting, team):
            goal = Rite(relink_casting(casting, to), relink_ids(team, to))
    return replace(work, goal=goal)


def relink(c: Combatant, to: Relink) -> Combatant:
    spirit, attack, cast = c.spirit, c.last_attack, c.last_cast
    if spirit and not spirit.master_left:
        master = to(spirit.master)
        spirit = replace(spirit, master=master or spirit.master, master_left=master is None)
    tied = ((held, held.until and to(held.until)) for held in c.conditions)
    return replace(
        c,
        conditions=tuple(replace(held, until=new) for held, new in tied if new or not held.until),
        defense={new: share for id, share in c.defense.items() if (new := to(id))},
        out_of_sight=relink_ids(c.out_of_sight, to),
        work=c.work and _relink_work(c.work, to),
        spirit=spirit,
        last_attack=attack and replace(attack, targets=relink_ids(attack.targets, to)),
        last_cast=cast and replace(cast, targets=relink_ids(cast.targets, to)),
    )


def renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """With a combatant, or a spirit on its way, under another id."""

    def to(id: str) -> str:
        return new if id == old else id

    def moved(c: Combatant) -> Combatant:
        c = replace(relink(c, to), id=to(c.id))
        if c.work and isinstance(goal := c.work.goal, Summoning):
            return replace(c, work=replace(c.work, goal=replace(goal, id=to(goal.id))))
        return c

    return replace(
        encounter,
        combatants={to(id): moved(c) for id, c in encounter.combatants.items()},
        spells={id: relink_casting(casting, to) for id, casting in encounter.spells.items()},
        turn=encounter.turn and to(encounter.turn),
        interrupted=relink_ids(encounter.interrupted, to),
    )


def casting_renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """With a running spell, or a ritual in progress, under another id."""

    def moved(casting: Casting) -> Casting:
        return replace(casting, id=new) if casting.id == old else casting

    combatants = dict(encounter.combatants)
    for c in encounter.combatants.values():
        if c.work and isinstance(goal := c.work.goal, Rite):
            work = replace(c.work, goal=Rite(moved(goal.casting), goal.team))
            combatants[c.id] = replace(c, work=work)
    spells = {casting.id: casting for casting in map(moved, encounter.spells.values())}
    return replace(encounter, combatants=combatants, spells=spells)
