"""The fields of a sheet's Matrix gear and implants."""

from typing import Any, get_args

from core.model.limits import MOST_DECK, MOST_RATING, Harm
from core.model.sheet import UNWIRED_SKILLS, Sheet
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.forms.kit import choices
from tui.forms.kit.asking import refill_by_name
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.pickers import PickMany

_MOST = {
    "deck": MOST_DECK,
    "deck_passes": 3,
    "commlink": MOST_RATING,
    "rig": 3,
    "implanted_armor": 3,
}


class GearFields:
    """The gear fields of a sheet form, starting from the values of `start`."""

    def __init__(self, start: Sheet) -> None:
        self._start = start
        self._plain: dict[str, Field[Any]] = {
            **{id: Number(word("field", id), getattr(start, id), 0, n) for id, n in _MOST.items()},
            "trodes": Toggle(word("field", "trodes"), start.trodes),
            "skillwires": PickMany(
                word("field", "skillwires"),
                lambda: [o for o in choices.skill_options() if o.value not in UNWIRED_SKILLS],
                start.skillwires,
                optional=True,
                free=True,
            ),
        }
        deck, commlink = self._plain["deck"], self._plain["commlink"]
        self._plain["deck_passes"].shown = lambda: deck.value
        self._plain["trodes"].shown = lambda: deck.value or commlink.value
        self._harms = PickMany(
            _("Resistances"),
            lambda: choices.term_options("harm", get_args(Harm)),
            tuple(start.resistances),
            optional=True,
        )
        self._ratings = {
            harm: Number(word("resistance", harm), start.resistances.get(harm, 1), 0, 3)
            for harm in get_args(Harm)
        }

    def fields(self) -> list[Field[Any]]:
        """Return the gear fields, hidden or not, then a rating for each picked resistance."""
        ratings = (self._ratings[harm] for harm in self._harms.value)
        return [*self._plain.values(), self._harms, *ratings]

    def changes(self) -> dict[str, Any]:
        """Return the values that the GM changed, keyed by the sheet's field names."""
        changed = {id: field.answer for id, field in self._plain.items() if field.changed}
        resistances = {harm: self._ratings[harm].number for harm in self._harms.value}
        if resistances != self._start.resistances:
            changed["resistances"] = resistances
        return changed

    def refill(self, sheet: Sheet) -> None:
        """Fill the gear fields and the resistances from another sheet."""
        refill_by_name(**self._plain)(sheet)
        self._harms.set(tuple(sheet.resistances))
        for harm, rating in sheet.resistances.items():
            self._ratings[harm].set(rating)
