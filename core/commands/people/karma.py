"""Awarding karma, and spending it."""

from core.mechanics.people.karma import check_karma, spend_karma
from core.model.limits import Name, Positive
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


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
