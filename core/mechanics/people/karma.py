"""Checking and spending karma."""

from core.model.combatant import Combatant
from core.play.play import Play


def check_karma(play: Play, c: Combatant, cost: int) -> None:
    """Warn if someone has less karma than `cost`.

    If they were never awarded any, the table counts it elsewhere and there is no warning.
    """
    if c.karma is not None and c.karma < cost:
        play.warn("too_little_karma", who=c, karma=c.karma, cost=cost)


def spend_karma(play: Play, id: str, cost: int) -> None:
    """Add `cost` to someone's karma spent, and take it off any balance kept, even below 0."""
    c = play.get(id)
    left = None if c.karma is None else c.karma - cost
    play.change(id, karma_spent=c.karma_spent + cost, karma=left)
