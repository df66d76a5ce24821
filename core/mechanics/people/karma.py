"""Karma: awarded after a fight, and spent on bindings, cantrips and advancement."""

from core.model.combatant import Combatant
from core.play.play import Play


def check_karma(play: Play, c: Combatant, cost: int) -> None:
    """A table that has never awarded any keeps its count elsewhere."""
    if c.karma is not None and c.karma < cost:
        play.warn("too_little_karma", who=c, karma=c.karma, cost=cost)


def spend_karma(play: Play, id: str, cost: int) -> None:
    c = play.get(id)
    left = None if c.karma is None else c.karma - cost
    play.change(id, karma_spent=c.karma_spent + cost, karma=left)
