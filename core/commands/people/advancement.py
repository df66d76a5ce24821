"""Advancement: paying karma for a better sheet, or for nuyen."""

from typing import Any, get_args

from msgspec.structs import replace

from core.mechanics.people import prices
from core.mechanics.people.belongings import change_nuyen, write_in_ledger
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.ledger import Gain, LedgerLine
from core.model.limits import Attribute, Measure, Name, Positive, Price
from core.model.names import find_in_any_case, normalize_accents
from core.model.sheet import Quality, Sheet
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats

_NOT_FOR_SALE = "body", "essence"


class Advance(Command, frozen=True, kw_only=True, tag="advance"):
    """Pay karma, and raise attributes or skills to new `ratings`, or gain the other things listed.

    `nuyen` is a sum to get for karma. `karma` is the GM's price for it all, in place of the book's.
    Qualities need one, and so does a new skill that the book does not have.
    """

    who: Name
    ratings: dict[Name, Positive] = {}
    spells: tuple[Name, ...] = ()
    knowledges: tuple[Name, ...] = ()
    qualities: tuple[Quality, ...] = ()
    nuyen: Price = 0
    karma: Measure | None = None

    def _check_ratings(self, play: Play, c: Combatant) -> None:
        """Refuse a rating that is not for sale or does not go up, and warn of one past 6."""
        for id, new in self.ratings.items():
            what, old = prices.rating_term(id), prices.rating_of(c.sheet, id)
            if id in _NOT_FOR_SALE:
                refuse("not_for_sale", what=Term("field", id))
            is_in_the_book = id in prices.BOUGHT_ATTRIBUTES or id in prices.GROUP_OF_SKILL
            if not (is_in_the_book or old) and self.karma is None:
                refuse("needs_a_price", what=what)
            if new <= old:
                refuse("not_a_raise", who=c, what=what, rating=old)
            if id in get_args(Attribute) and new > prices.MOST_BY_KARMA:
                play.warn("past_karma", what=what, most=prices.MOST_BY_KARMA)

    def _acquisitions(self, play: Play, c: Combatant) -> list[tuple[Term, int]]:
        """List each spell, knowledge and quality with its price. Refuse one that they have."""
        sheet, found = c.sheet, []
        refuse_repeats((*self.spells, *self.qualities))
        for spell in map(play.spell, self.spells):
            if spell.id in sheet.spells:
                refuse("has_already", who=c, what=spell.term)
            if spell.cantrip:
                play.warn("study_skipped", spell=spell.term)
            found.append(
                (spell.term, prices.CANTRIP_PRICE if spell.cantrip else prices.SPELL_PRICE)
            )
        known = list(sheet.knowledges)
        for name in self._knowledges():
            if not name:
                refuse("no_name")
            if find_in_any_case(name, known):
                refuse("has_already", who=c, what=name)
            known.append(name)
            found.append((Term("knowledge", name), prices.KNOWLEDGE_PRICE))
        for quality in (Term("quality", id) for id in self.qualities):
            if quality.id in sheet.qualities:
                refuse("has_already", who=c, what=quality)
            if self.karma is None:
                refuse("needs_a_price", what=quality)
            found.append((quality, 0))
        return found

    def _knowledges(self) -> list[str]:
        return [normalize_accents(name.strip()) for name in self.knowledges]

    def _advanced(self, sheet: Sheet) -> Sheet:
        """Return a sheet with all that is bought."""
        attributes: dict[str, Any] = {
            id: rating for id, rating in self.ratings.items() if id in prices.BOUGHT_ATTRIBUTES
        }
        skills = {id: rating for id, rating in self.ratings.items() if id not in attributes}
        return replace(
            sheet,
            skills=sheet.skills | skills,
            spells=(*sheet.spells, *self.spells),
            knowledges=(*sheet.knowledges, *self._knowledges()),
            qualities=(*sheet.qualities, *self.qualities),
            **attributes,
        )

    def _pay(self, play: Play, c: Combatant, book: int) -> int:
        """Take the price off someone's karma, even into debt, log it and return it."""
        price, had = book if self.karma is None else self.karma, c.karma or 0
        if had < price:
            play.warn("too_little_karma", who=c, karma=had, cost=price)
        play.change(c.id, karma=had - price, karma_spent=c.karma_spent + price)
        if price == book:
            play.log("advanced", who=c, karma=price, total=had - price)
        else:
            play.log("advanced_at_a_price", who=c, karma=price, total=had - price)
        return price

    def apply(self, play: Play) -> None:
        c = play.body(self.who)
        self._check_ratings(play, c)
        raises, acquired = prices.priced_raises(c.sheet, self.ratings), self._acquisitions(play, c)
        sold, odd_nuyen = divmod(self.nuyen, prices.NUYEN_FOR_A_KARMA)
        if odd_nuyen and self.karma is None:
            refuse("uneven_nuyen", nuyen=prices.NUYEN_FOR_A_KARMA)
        if not (raises or acquired or self.nuyen):
            refuse("nothing_changed")
        book = sum(one.cost for one in raises) + sum(cost for _what, cost in acquired) + sold
        price = self._pay(play, c, book)
        play.change(c.id, sheet=self._advanced(c.sheet))
        for one in raises:
            play.log(
                "raised", who=c, what=one.what, old=one.old, new=one.new, steps=one.arithmetic,
                cost=one.cost,
            )  # fmt: skip
        for what, cost in acquired:
            if cost:
                play.log("acquired", who=c, what=what, cost=cost)
            else:
                play.log("gained_quality", who=c, what=what)
        if self.nuyen:
            balance = change_nuyen(play, c.id, self.nuyen).nuyen
            play.log("earned", who=c, nuyen=self.nuyen, balance=balance)
        gains: list[Gain] = [(one.what, one.new) for one in raises]
        gains += [(what, 0) for what, _cost in acquired]
        write_in_ledger(play, c.id, LedgerLine(-price, self.nuyen, gains=tuple(gains)))
