"""Paying, sharing and taking nuyen, and getting, using and handing over items."""

from core.mechanics.people.belongings import log_reason, partner_name, pay, shares_of, trade_item
from core.model.limits import ItemChange, Label, Name, Nuyen, Price
from core.model.names import find_in_any_case
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats


class Pay(Command, frozen=True, kw_only=True, tag="pay"):
    """Give each target so many `nuyen`, or take them if that is negative.

    With `share`, the sum is for all of them. With a `payer`, it comes out of that person's money.
    """

    targets: tuple[Name, ...]
    nuyen: Nuyen
    share: bool = False
    payer: Name | None = None
    reason: Label = ""

    def apply(self, play: Play) -> None:
        if not self.targets:
            refuse("no_target")
        refuse_repeats(filter(None, (*self.targets, self.payer)))
        people = len(self.targets)
        sums = shares_of(self.nuyen, people) if self.share else [self.nuyen] * people
        if self.payer:
            pay(play, self.payer, -sum(sums), self.reason, partner_name(play, *self.targets))
        for c, nuyen in zip(play.get_all(self.targets), sums, strict=True):
            pay(play, c.id, nuyen, self.reason, partner_name(play, self.payer))
        if not play.events:
            refuse("nothing_changed")
        log_reason(play, self.reason)


class Item(Command, frozen=True, kw_only=True, tag="item"):
    """Give someone `count` of an item, or take them if that is negative.

    They pay the `price` of the lot, or are paid it for what they part with. With `to`, they hand
    that many to someone else, who pays them the price.
    """

    target: Name
    name: Name
    count: ItemChange = 1
    price: Price = 0
    to: Name | None = None
    reason: Label = ""

    def apply(self, play: Play) -> None:
        if not self.count:
            refuse("nothing_changed")
        if self.to:
            refuse_repeats((self.target, self.to))
            name = find_in_any_case(self.name.strip(), play.get(self.target).items) or self.name
            count, deal = abs(self.count), (self.price, self.reason)
            trade_item(play, self.target, name, -count, *deal, partner_name(play, self.to))
            trade_item(play, self.to, name, count, *deal, partner_name(play, self.target))
        else:
            trade_item(play, self.target, self.name, self.count, self.price, self.reason)
        log_reason(play, self.reason)
