"""The forms for nuyen and for items."""

from typing import Any

from core.commands.people.belongings import Item, Pay
from core.model.limits import MOST_NUYEN, MOST_OF_AN_ITEM
from core.model.names import find_in_any_case
from sr54.words.amounts import amount, amount_advice, read_amount, sorted_items
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.campaign.party import remind_party_not_held
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.fields import DIGITS, Field, Number, Text, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.kit.several import ticked_ids
from tui.who import anyone


class Amount(Text):
    """A field for a sum of nuyen, such as 8000, “8 000” or “8,000”. Left empty, it is 0."""

    def __init__(self, label: str, *, least: int = 0, **options: Any) -> None:
        super().__init__(label, **options)
        self._least = least

    def _read(self) -> int | None:
        """Return the sum, or None if the text is none. With no digit, it is AZERTY's top row."""
        text = self.text or "0"
        if not any(map(str.isdigit, text)):
            text = "".join(str(DIGITS.get(key, key)) for key in text)
        return read_amount(text, least=self._least)

    @property
    def answer(self) -> int:  # type: ignore[override]
        return self._read() or 0

    def set(self, value: str | int) -> None:
        super().set(value if isinstance(value, str) else amount(value) if value else "")

    def problem(self) -> str | None:
        """Return a message if the text is not a whole sum within the limits, or else None."""
        if self._read() is not None:
            return None
        return _("{who}: {text}").format(who=self.label, text=amount_advice(least=self._least))


def reason_field(default: str = "", *, stop: bool = False) -> Text:
    return Text(_("Reason (they see it)"), default, stop=stop)


def party_field(desk: Desk, *, stop: bool = False) -> PickMany:
    """Return a field that picks people, and starts on the ticked rows or on the party."""
    ours = desk.state.players_sides()
    party = choices.matching_combatants(desk, lambda c: c.side in ours and not (c.spirit or c.dead))

    def options() -> list[Option]:
        return choices.people_options(desk) + choices.whole_side_options(desk)

    return PickMany(_("Who"), options, ticked_ids(desk) or tuple(c.id for c in party), stop=stop)


def pay(desk: Desk) -> None:
    """Open the form that pays, shares or takes nuyen."""

    def payers() -> list[Option]:
        return [Option(None, _("Nobody here")), *choices.people_options(desk)]

    ask_for(
        desk,
        _("Pay or take nuyen"),
        Pay,
        "money",
        info=lambda: [_("A negative sum is taken from them.")],
        done=lambda: remind_party_not_held(desk),
        targets=party_field(desk),
        nuyen=Amount(word("field", "nuyen"), least=-MOST_NUYEN, stop=True),
        share=Toggle(_("Shared among them"), False),
        payer=Pick(_("Paid by"), payers),
        reason=reason_field(stop=True),
    )


def item(desk: Desk) -> None:
    """Open the form in which the selected row gets, uses up, sells or hands over an item."""
    who = choices.Person(desk, _("Who"), anyone, turn_first=False)

    def held() -> list[Option]:
        return [Option(name, name, f"× {count}") for name, count in sorted_items(who.who.items)]

    def ways() -> list[Option]:
        others = choices.people_options(desk, lambda c: c.id != who.value)
        handing = (o._replace(label=_("Hand to {who}").format(who=o.label)) for o in others)
        return [Option(-1, _("Use up or sell")), Option(1, _("Get or buy")), *handing]

    def is_held() -> bool:
        return name.value in who.who.items

    name = Pick(_("Item"), held, stop=True, free=True)
    way = Pick(_("Action"), ways, lambda: -1 if is_held() else 1, stop=True, shown=is_held)
    count = Number(_("How many"), 1, 1, MOST_OF_AN_ITEM, stop=True)
    price, reason = Amount(_("Price of the lot"), stop=True), reason_field()

    def command() -> Item:
        chosen = way.if_shown(1)
        return Item(
            target=who.value,
            name=name.value,
            count=count.number if chosen == 1 else -count.number,
            price=price.answer,
            to=chosen if isinstance(chosen, str) else None,
            reason=reason.text,
        )

    def refill(was: Item) -> None:
        refill_by_name(target=who, price=price, reason=reason)(was)
        name.set(find_in_any_case(was.name, who.who.items) or was.name)
        way.set(was.to or (1 if was.count > 0 else -1))
        count.set(abs(was.count))

    fields: list[Field[Any]] = [who, name, way, count, price, reason]
    ask(
        desk,
        _("Get, use or hand over an item"),
        fields,
        command,
        "money",
        done=lambda: remind_party_not_held(desk),
        refill=refill,
    )
