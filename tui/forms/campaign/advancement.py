"""The form that pays karma for a better sheet, or for nuyen."""

from functools import cache
from typing import Any, get_args

from core.commands.people.advancement import Advance
from core.mechanics.people import prices
from core.model.limits import MOST_COUNT, MOST_MINUTES
from core.model.sheet import Quality
from core.offers.advancement import next_raises, spells_to_buy
from sr54.words.amounts import karma_text, nuyen_text, raise_text
from sr54.words.i18n import _
from sr54.words.terms import term, word
from tui.desk import Desk
from tui.forms.campaign.party import remind_party_not_held
from tui.forms.kit import choices
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Field, Number, Text
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import PickMany
from tui.who import anyone

_KNOWLEDGE, _NUYEN = ("knowledge", ""), ("nuyen", "")


class _AdvanceDraft:
    """The fields of an advancement. Each thing on offer goes by (its kind, its id)."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.who = choices.Person(desk, _("Who"), anyone, turn_first=False)
        self._what = PickMany(_("What"), self._on_offer, stop=True)
        self._rating_field = cache(self._new_rating_field)
        self._knowledge = Text(_("Knowledge"), needed=True, stop=True)
        self._sold = Number(_("Karma to turn into nuyen"), 1, 1, MOST_COUNT, stop=True)
        self._price = Number(
            _("Price in karma"), None, 0, MOST_MINUTES, blank=_("the book's price")
        )

    def _on_offer(self) -> list[Option]:
        """List the attributes, skills, spells and all else that can be bought, with the prices."""
        sheet = self.who.who.sheet
        spells = spells_to_buy(sheet, choices.all_spells(self._desk).values())
        qualities = (id for id in get_args(Quality) if id not in sheet.qualities)
        rate = f"{karma_text(1)} = {nuyen_text(prices.NUYEN_FOR_A_KARMA)}"
        options = [
            Option(("rating", one.what.id), term(one.what), raise_text(one), not one.old)
            for one in next_raises(sheet)
        ]
        options.append(Option(_KNOWLEDGE, _("A knowledge"), karma_text(prices.KNOWLEDGE_PRICE), 1))
        options.append(Option(_NUYEN, word("field", "nuyen"), rate, 1))
        price, unpriced = karma_text(prices.SPELL_PRICE), _("you name the price")
        options += [Option(("spell", one.id), term(one.term), price, 1) for one in spells]
        options += [Option(("quality", id), word("quality", id), unpriced, 2) for id in qualities]
        return options

    def _picked(self, kind: str) -> tuple[Any, ...]:
        return tuple(id for other, id in self._what.value if other == kind)

    def _new_rating_field(self, id: str) -> Number:
        """Return the field of one rating, which starts a point above the present one."""
        label = term(prices.rating_term(id))
        return Number(label, lambda: prices.rating_of(self.who.who.sheet, id) + 1, 1)

    def fields(self) -> list[Field[Any]]:
        """Return the fields for what is picked. Enter stops at the price if the book has none."""
        self._price.stop = bool(self._picked("quality"))
        return [
            self.who,
            self._what,
            *map(self._rating_field, self._picked("rating")),
            *([self._knowledge] if self._picked("knowledge") else []),
            *([self._sold] if self._picked("nuyen") else []),
            self._price,
        ]

    def command(self) -> Advance:
        return Advance(
            who=self.who.value,
            ratings={id: self._rating_field(id).number for id in self._picked("rating")},
            spells=self._picked("spell"),
            knowledges=(self._knowledge.text,) if self._picked("knowledge") else (),
            qualities=self._picked("quality"),
            nuyen=self._sold.number * prices.NUYEN_FOR_A_KARMA if self._picked("nuyen") else 0,
            karma=self._price.value,
        )

    def refill(self, was: Advance) -> None:
        """Fill the fields from a command."""
        self.who.set(was.who)
        kinds = {"rating": was.ratings, "spell": was.spells, "quality": was.qualities}
        picked = [(kind, id) for kind, ids in kinds.items() for id in ids]
        for id, rating in was.ratings.items():
            self._rating_field(id).set(rating)
        if was.knowledges:
            picked.append(_KNOWLEDGE)
            self._knowledge.set(was.knowledges[0])
        if was.nuyen:
            picked.append(_NUYEN)
            self._sold.set(was.nuyen // prices.NUYEN_FOR_A_KARMA)
        self._what.set(tuple(picked))
        self._price.set(was.karma)


def advance(desk: Desk) -> None:
    """Open the form that advances a character, starting on the selected row."""
    desk.load_library()
    draft = _AdvanceDraft(desk)
    ask(
        desk,
        _("Advance a character"),
        draft.fields,
        draft.command,
        "advancement",
        done=lambda: remind_party_not_held(desk),
        refill=draft.refill,
    )
