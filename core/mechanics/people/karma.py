"""Checking and spending karma."""

from core.mechanics.people.belongings import write_in_ledger
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.ledger import LedgerLine
from core.play.play import Play


def check_karma(play: Play, c: Combatant, cost: int) -> None:
    """Warn if someone has less karma than `cost`.

    If they were never awarded any, the table counts it elsewhere and there is no warning.
    """
    if c.karma is not None and c.karma < cost:
        play.warn("too_little_karma", who=c, karma=c.karma, cost=cost)


def spend_karma(play: Play, id: str, cost: int, *gains: Term) -> None:
    """Add `cost` to someone's karma spent, and take it off any balance kept, even below 0.

    `gains` are what it buys, for their ledger.
    """
    c = play.get(id)
    left = None if c.karma is None else c.karma - cost
    play.change(id, karma_spent=c.karma_spent + cost, karma=left)
    write_in_ledger(play, id, LedgerLine(-cost, gains=tuple((gain, 0) for gain in gains)))
