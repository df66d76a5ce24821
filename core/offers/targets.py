"""Whom an action can be aimed at, the likeliest first."""

from collections.abc import Callable

from core.mechanics.fight.initiative import order_with_reserves
from core.model.camps import Camps
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_conscious
from core.model.nodes import Node, icon_node


def target_rank(
    encounter: Encounter, actor: Combatant, *, friendly: bool
) -> Callable[[Combatant], int]:
    """Return a function that ranks someone as the actor's target, from 1 (likeliest) to 4.

    Friends come first if `friendly`, and else foes. Those who are out of play follow their kind.
    """
    camps = Camps(encounter)
    sides = {c.side for c in encounter.combatants.values()}
    stances = {side: camps.stance(actor.side, side) for side in sides}

    def rank(c: Combatant) -> int:
        unseen = c.reserve or (c.hidden and c.side != actor.side)
        is_likely = stances[c.side] == ("friend" if friendly else "foe")
        is_out_of_play = c.dead or unseen or not (friendly or is_conscious(c))
        return (1 if is_likely else 3) + is_out_of_play

    return rank


def living_targets(
    encounter: Encounter, actor: Combatant, *, friendly: bool = False
) -> list[Combatant]:
    """List the living people in the fight, the actor included, the likeliest target first."""
    people = (c for c in order_with_reserves(encounter) if not (c.ic or c.dead or c.reserve))
    return sorted(people, key=target_rank(encounter, actor, friendly=friendly))


def machine_targets(encounter: Encounter) -> list[Node]:
    """List the machines that are not destroyed."""
    return [icon_node(encounter, one) for one in encounter.machines() if not one.destroyed]


def still_standing(encounter: Encounter, ids: tuple[str, ...]) -> tuple[str, ...]:
    """Return those of an earlier action's targets who are still conscious."""
    return tuple(id for id in ids if is_conscious(encounter.combatants[id]))
