"""Reinforcements, who wait in reserve for their round, and foes who are hidden until they act."""

from core.mechanics.fight.sight import reveal_combatant
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.play.play import Play


def reinforcements(encounter: Encounter) -> list[Combatant]:
    """List those who are yet to arrive, the earliest first."""
    coming = [c for c in encounter.combatants.values() if c.arrives]
    return sorted(coming, key=lambda c: (c.arrives, c.joined))


def due_reinforcements(encounter: Encounter) -> list[Combatant]:
    return [c for c in reinforcements(encounter) if c.arrives <= encounter.round]


def reveal_if_lurking(play: Play, id: str) -> None:
    """Reveal someone who was hidden until they acted, if they have now used their action."""
    c = play.combatants.get(id)
    if c and c.lurks and 0 < play.encounter.round == c.action_round:
        reveal_combatant(play, id)
