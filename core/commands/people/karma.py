"""Awarding karma and pay, and spending karma by hand."""

from core.mechanics.people.belongings import log_reason, pay, shares_of, trade_item, write_in_ledger
from core.mechanics.people.karma import check_karma, spend_karma
from core.model.ledger import LedgerLine
from core.model.limits import ItemCount, Label, Name, Positive, Price, Rating
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Award(Command, frozen=True, kw_only=True, tag="award"):
    """Give each target so much `karma`, and pay them so many `nuyen`, or a `share` of that.

    `items` are the counts of the items that each person gets, by their id.
    """

    targets: tuple[Name, ...]
    karma: Rating = 0
    nuyen: Price = 0
    share: bool = False
    reason: Label = ""
    items: dict[Name, dict[Name, ItemCount]] = {}

    def apply(self, play: Play) -> None:
        if not self.targets:
            refuse("no_target")
        people = len(self.targets)
        sums = shares_of(self.nuyen, people) if self.share else [self.nuyen] * people
        for c, nuyen in zip(play.get_all(self.targets), sums, strict=True):
            play.body(c.id)
            if self.karma:
                total = (c.karma or 0) + self.karma
                awarded = play.change(c.id, karma=total)
                play.log("awarded", who=awarded, karma=self.karma, total=total)
                write_in_ledger(play, c.id, LedgerLine(self.karma, reason=self.reason))
            pay(play, c.id, nuyen, self.reason)
        for id, items in self.items.items():
            for name, count in sorted(items.items()):
                trade_item(play, id, name, count, reason=self.reason)
        if not play.events:
            refuse("nothing_changed")
        log_reason(play, self.reason)


class SpendKarma(Command, frozen=True, kw_only=True, tag="spend_karma"):
    """Take karma off someone, for what the tracker does not play, such as a favor."""

    who: Name
    karma: Positive

    def apply(self, play: Play) -> None:
        c = play.body(self.who)
        check_karma(play, c, self.karma)
        spend_karma(play, c.id, self.karma)
        play.log("karma_spent", who=c, karma=self.karma)
