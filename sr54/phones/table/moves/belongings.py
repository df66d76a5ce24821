"""The moves on a character's own karma, nuyen and items."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from core.commands.people.advancement import Advance
from core.commands.people.belongings import Item, Pay
from core.mechanics.people import prices
from core.model.combatant import Combatant
from core.model.grimoire import GRIMOIRE
from core.model.limits import (
    LONGEST_NAME,
    MOST_COUNT,
    MOST_NUYEN,
    MOST_OF_AN_ITEM,
    MOST_PER_COMBATANT,
    Count,
    ItemChange,
    Label,
    Name,
    Nuyen,
    Positive,
    Price,
)
from core.offers.advancement import next_raises, spells_to_buy
from sr54.phones.table.moves.forms import FormField, Positions, choice, number_field, one_of
from sr54.phones.table.moves.move import (
    Aim,
    Move,
    Place,
    WhoIs,
    checked_target,
    joined_names,
    reject,
)
from sr54.players.handout import SeatedCharacter
from sr54.words import amounts
from sr54.words.i18n import N_, _
from sr54.words.terms import name, term, word

_Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_PER_COMBATANT)]


def _companions(me: SeatedCharacter) -> list[Combatant]:
    """List the other living characters of the players' side who are in sight."""
    return [c for c in me.view.characters().values() if c.id != me.own.id and not c.dead]


def _checked_companion(me: SeatedCharacter, handle: str) -> str:
    """Return a handle that a phone sent, or raise `Rejected` if it is no companion's."""
    is_one = any(c.id == checked_target(me, handle) for c in _companions(me))
    return handle if is_one else reject(_("You can only hand things to another of your side."))


def _typed_amount(typed: int | str, least: int = 0) -> int:
    """Return a sum that is a number or a text, or raise `Rejected`. An empty text is 0."""
    value = amounts.read_amount(str(typed).strip() or "0", least=least)
    return reject(amounts.amount_advice(least=least)) if value is None else value


def _text_field(label: str, field: str, only: Positions = None) -> FormField:
    return FormField("text", label, name=field, most=LONGEST_NAME, only=only)


def _with_reason(text: str, reason: str) -> str:
    return f"{text} ({reason.strip()})" if reason.strip() else text


class _OwnAffairs(Move, frozen=True):
    """The base of the moves that take no time, and are likely between fights."""

    PLACE: ClassVar[Place] = "free"

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return not (me.own.spirit or me.own.dead)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 0 if me.is_fighting else 10

    @property
    def outlasts_the_scene(self) -> bool:
        """True, unless a subclass names someone else: a handle holds for one encounter."""
        return True


class AdvanceMove(_OwnAffairs, frozen=True, tag="advance"):
    """Karma spent at the book's price. The form gives one `knowledge`, or karma that is `sold`."""

    TITLE = N_("Advance")

    ratings: Annotated[dict[Name, Positive], Meta(max_length=MOST_PER_COMBATANT)] = {}
    spells: _Names = ()
    knowledge: Label | None = None
    sold: Count = 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        sheet, karma = me.own.sheet, amounts.karma_text
        raises = [
            choice(
                f"{term(one.what)} {one.new} ({karma(one.cost)})",
                amounts.raise_text(one),
                ratings={one.what.id: one.new},
            )
            for one in next_raises(sheet)
        ]
        spells = [
            choice(f"{term(spell.term)} ({karma(prices.SPELL_PRICE)})", spells=[spell.id])
            for spell in spells_to_buy(sheet, GRIMOIRE.values())
        ]
        rate = f"{karma(1)} = {amounts.nuyen_text(prices.NUYEN_FOR_A_KARMA)}"
        others = [
            choice(f"{_('A knowledge')} ({karma(prices.KNOWLEDGE_PRICE)})"),
            choice(_("Karma to turn into nuyen"), rate),
        ]
        first_other = len(raises) + len(spells)
        sold = number_field(word("field", "karma"), "sold", 1, 1, MOST_COUNT)
        return [
            one_of(_("What"), [*raises, *spells, *others]),
            _text_field(_("Knowledge"), "knowledge", (first_other,)),
            replace(sold, only=(first_other + 1,)),
        ]

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        return _("You have {amount}.").format(amount=amounts.karma_text(me.own.karma or 0))

    def command(self, me: SeatedCharacter) -> Advance:
        return Advance(
            who=me.own.id,
            ratings=self.ratings,
            spells=self.spells,
            knowledges=() if self.knowledge is None else (self.knowledge.strip() or " ",),
            nuyen=self.sold * prices.NUYEN_FOR_A_KARMA,
        )

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        raises = prices.priced_raises(me.own.sheet, self.ratings)
        gains = [f"{term(one.what)} {amounts.raise_text(one)}" for one in raises]
        gains += [term(me.known.spell(id).term) for id in self.spells]
        gains += [self.knowledge.strip()] if self.knowledge else []
        if self.sold:
            nuyen = amounts.nuyen_text(self.sold * prices.NUYEN_FOR_A_KARMA)
            gains.append(f"{amounts.karma_text(self.sold)} → {nuyen}")
        return self.titled(", ".join(gains))


class PayMove(_OwnAffairs, frozen=True, tag="pay"):
    """So many `nuyen` to get, or that are `spent` or negative, or to hand to each of `targets`."""

    TITLE = N_("Spend or get nuyen")

    nuyen: Nuyen | Label
    spent: bool = False
    targets: Annotated[tuple[Name | Aim, ...], Meta(max_length=MOST_PER_COMBATANT)] = ()
    reason: Label = ""

    @property
    def outlasts_the_scene(self) -> bool:
        return not self.targets

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        handing = (
            choice(_("Hand to {who}").format(who=name(c)), targets=[c.id]) for c in _companions(me)
        )
        ways = [choice(_("Spend"), spent=True), choice(_("Get"), spent=False), *handing]
        return [
            one_of(_("Action"), ways),
            FormField("amount", word("field", "nuyen"), name="nuyen", most=LONGEST_NAME),
            _text_field(_("Reason"), "reason"),
        ]

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        return _("You have {amount}.").format(amount=amounts.nuyen_text(me.own.nuyen))

    def command(self, me: SeatedCharacter) -> Pay:
        """Return the payment, or raise `Rejected`. A player never takes from another."""
        handles = (one if isinstance(one, str) else one.id for one in self.targets)
        others = tuple(_checked_companion(me, one) for one in handles if one != me.own.id)
        nuyen = _typed_amount(self.nuyen, 1 if others or self.spent else -MOST_NUYEN)
        if others:
            return Pay(targets=others, nuyen=nuyen, payer=me.own.id, reason=self.reason)
        return Pay(targets=(me.own.id,), nuyen=-nuyen if self.spent else nuyen, reason=self.reason)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        pay = self.command(me)
        text = _("Get {what}") if pay.nuyen > 0 else _("Spend {what}")
        text = _("Hand {what} to {who}") if pay.payer else text
        what, who = amounts.nuyen_text(abs(pay.nuyen)), joined_names(who_is, pay.targets)
        return _with_reason(text.format(what=what, who=who), self.reason)


class ItemMove(_OwnAffairs, frozen=True, tag="item"):
    """So many of an item to get, or that are `spent` or negative, or to hand `to` someone."""

    TITLE = N_("Buy or use an item")

    name: Label
    count: ItemChange = 1
    spent: bool = False
    price: Price | Label = 0
    to: Name | None = None
    reason: Label = ""

    @property
    def outlasts_the_scene(self) -> bool:
        return not self.to

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        held = [
            choice(item, f"× {count}", name=item)
            for item, count in amounts.sorted_items(me.own.items)
        ]
        handing = (choice(_("Hand to {who}").format(who=name(c)), to=c.id) for c in _companions(me))
        ways = [choice(_("Use up or sell"), spent=True), choice(_("Get or buy")), *handing]
        naming = [one_of(_("Item"), [*held, choice(_("Something new"))])] if held else []
        return [
            *naming,
            _text_field(_("Name of the item"), "name", (len(held),) if held else None),
            one_of(_("Action"), ways, tuple(range(len(held)))),
            number_field(_("How many"), "count", 1, 1, MOST_OF_AN_ITEM),
            FormField("amount", _("Price of the lot"), name="price", most=LONGEST_NAME),
        ]

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        return PayMove.note(me)

    def command(self, me: SeatedCharacter) -> Item:
        if not self.name.strip():
            reject(_("A name is needed."))
        return Item(
            target=me.own.id,
            name=self.name.strip(),
            count=-abs(self.count) if self.spent or self.to else self.count,
            price=_typed_amount(self.price),
            to=self.to and _checked_companion(me, self.to),
            reason=self.reason,
        )

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        item = self.command(me)
        if item.to:
            text = _("Hand {what} to {who}")
        elif item.count > 0:
            text = _("Buy {what}") if item.price else _("Get {what}")
        else:
            text = _("Sell {what}") if item.price else _("Use up {what}")
        who = name(who_is(item.to)) if item.to else ""
        text = text.format(what=f"{abs(item.count)} × {item.name}", who=who)
        text += f", {amounts.nuyen_text(item.price)}" if item.price else ""
        return _with_reason(text, self.reason)
