"""Karma: awarded after a fight, and spent on bindings, cantrips and advancement."""

from core.engine.play import Command, Play, refuse
from core.model.encounter import Combatant
from core.model.limits import Name, Positive


def check_karma(play: Play, c: Combatant, cost: int) -> None:
    """A table that has never awarded any keeps its count elsewhere."""
    if c.karma is not None and c.karma < cost:
        play.warn("too_little_karma", who=c, karma=c.karma, cost=cost)


def spend_karma(play: Play, id: str, cost: int) -> None:
    c = play.get(id)
    left = None if c.karma is None else c.karma - cost
    play.change(id, karma_spent=c.karma_spent + cost, karma=left)


class Award(Command, frozen=True, kw_only=True, tag="award"):
    """Give each target so much karma."""

    targets: tuple[Name, ...]
    karma: Positive

    def apply(self, play: Play) -> None:
        if not self.targets:
            refuse("no_target")
        for c in play.get_all(self.targets):
            play.body(c.id)
            total = (c.karma or 0) + self.karma
            play.log("awarded", who=play.change(c.id, karma=total), karma=self.karma, total=total)


class SpendKarma(Command, frozen=True, kw_only=True, tag="spend_karma"):
    """Take karma off someone, for what the tracker does not play, such as a better skill."""

    who: Name
    karma: Positive

    def apply(self, play: Play) -> None:
        c = play.body(self.who)
        check_karma(play, c, self.karma)
        spend_karma(play, c.id, self.karma)
        play.log("karma_spent", who=c, karma=self.karma)
