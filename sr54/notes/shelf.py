"""Looks up the sheets and the networks of the library by name, in English and in French."""

from core.model.matrix import Blueprint
from core.model.sheet import Sheet
from saves.campaign.library import Library
from sr54.campaign import stock
from sr54.notes.slips import Unclear, quoted
from sr54.notes.vocabulary import folded, unknown_word
from sr54.words.i18n import _, other_language

Model = Sheet | tuple[Blueprint, ...]


def name_of(model: Model) -> str:
    return model.name if isinstance(model, Sheet) else model[0].name


def _stock() -> list[Model]:
    return [*stock.stock_sheets().values(), *stock.stock_networks().values()]


class Shelf:
    """The models that a line can start from. The GM's own hide the stock ones of their name."""

    def __init__(self, library: Library) -> None:
        with other_language():
            translated = _stock()
        self._models = {folded(name_of(one)): [one] for one in (*translated, *_stock())}
        own: dict[str, list[Model]] = {}
        kept: list[Model] = [*library.sheets.values(), *library.networks.values()]
        for model in kept:
            own.setdefault(folded(name_of(model)), []).append(model)
        self._models |= own

    def has(self, name: str) -> bool:
        return folded(name) in self._models

    def find(self, name: str) -> Model:
        """Return the model of this name, or raise `Unclear` if there is none, or several."""
        if not self.has(name):
            names = {key: name_of(models[0]) for key, models in self._models.items()}
            raise Unclear(unknown_word(name, names))
        found = self._models[folded(name)]
        exact = [model for model in found if name_of(model) == name] or found
        if len(exact) > 1:
            several = _("The library has several entries named {word}.")
            raise Unclear(several.format(word=quoted(name)))
        return exact[0]
