"""Who is still in a rehearsed fight, and who faces whom."""

from core.commands.people.reinforcements import Arrive
from core.engine.resolving import resolve
from core.mechanics.fight.initiative import takes_turns
from core.mechanics.fight.reinforcements import reinforcements
from core.mechanics.settle import EVENT_FOR_STATE
from core.model.camps import Camps
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.play.outcomes import Outcome
from core.rehearsal.choices import Front

_EVENTS_CHANGING_FRONTS = frozenset(
    (*EVENT_FOR_STATE.values(), "spirit_arrived", "work_abandoned", "work_failed", "bound")
) | {"arrived", "joined", "crashed", "rebooted", "restarted"}  # a host takes its IC with it


def is_remote_spirit(c: Combatant) -> bool:
    """Return whether this is a spirit away on a remote service, and so out of the fight."""
    return bool(c.spirit and c.spirit.remote)


def with_reinforcements(encounter: Encounter) -> Encounter:
    """Return an encounter in which all the reinforcements have arrived."""
    coming = tuple(c.id for c in reinforcements(encounter))
    outcome = resolve(encounter, Arrive(targets=coming), trusted=True) if coming else None
    return outcome.encounter if isinstance(outcome, Outcome) else encounter


def fighters_by_side(encounter: Encounter) -> dict[str, list[str]]:
    """Return the ids of those who can still fight, by side, with the reinforcements to come."""
    return present_fighters(with_reinforcements(encounter))


def present_fighters(encounter: Encounter) -> dict[str, list[str]]:
    """Return the ids of those who can fight now, by side."""
    sides: dict[str, list[str]] = {}
    for c in encounter.everyone():
        if takes_turns(encounter, c) and not is_remote_spirit(c):
            sides.setdefault(c.side, []).append(c.id)
    return sides


def may_change_who_stands(before: Encounter, outcome: Outcome) -> bool:
    """Return whether a step may have changed who can fight, so that fronts must be rebuilt."""
    for event in outcome.events:
        if event.kind in _EVENTS_CHANGING_FRONTS:
            return True
    return len(outcome.encounter.combatants) != len(before.combatants)


def fronts_of(encounter: Encounter, camps: Camps) -> dict[str, Front]:
    """Return, for each side still in the fight, who fights with it and who against it.

    A camp with only IC left has lost.
    """
    bodies: dict[str | None, list[str]] = {}
    icons: dict[str | None, list[str]] = {}
    sides = present_fighters(encounter)
    for side, members in sides.items():
        camp = camps.of(side)
        for id in members:
            (icons if encounter.combatants[id].ic else bodies).setdefault(camp, []).append(id)
    bodies.pop(None, None)
    fronts = {}
    for side in sides:
        if (own := camps.of(side)) in bodies:
            foes = [id for camp, ids in bodies.items() if camp != own for id in ids]
            ic = [id for camp in bodies if camp != own for id in icons.get(camp, ())]
            fronts[side] = Front(bodies[own], foes, ic)
    return fronts


def any_side_has_foes(fronts: dict[str, Front]) -> bool:
    return any(front.foes for front in fronts.values())
