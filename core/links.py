"""Every place where one combatant points at another: to follow, rename or cut."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.encounter import Binding, Casting, Combatant, Rite, Summoning, Work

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
