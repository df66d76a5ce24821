"""Prints a sheet as a line of notes, which reads back to the same sheet."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.model.armory import ARMORY, Weapon
from core.model.encounter import Lore
from core.model.metatypes import with_metatype
from core.model.sheet import Sheet, weapons_by_id
from saves.campaign.library import Library
from sr54.notes.block import Grammar
from sr54.notes.lines import in_quotes
from sr54.notes.newcomers import as_an_extra
from sr54.notes.vocabulary import SHEET_FIGURES, WEAPON_FIGURES
from sr54.words.terms import TERMS, term, word

WIDTH = 100
_BLANK = Sheet("", 0, 0, 0, 0)
PLAIN_NAME = re.compile(r"[^\W\d_][\w.'’-]*(?: [\w.'’-]+)*")


def keyword(id: str, *rest: object) -> str:
    return " ".join(map(str, (word("notes", id), *rest)))


def _known_or_quoted(kind: str, id: str) -> str:
    return word(kind, id) if id in TERMS[kind] else in_quotes(id)


def name_text(text: str) -> str:
    return text if PLAIN_NAME.fullmatch(text) else in_quotes(text)


def entry_lines(head: str, parts: Iterable[str], width: int = WIDTH) -> list[str]:
    """Return an entry's lines, broken after a comma so that each goes on in the next."""
    rows, separator = [head], ": "
    for part in parts:
        if separator == ", " and len(rows[-1]) + len(part) + 3 > width:
            rows[-1:] = [f"{rows[-1]},", f"  {part}"]
        else:
            rows[-1] += separator + part
        separator = ", "
    return rows


def _weapon_figures(weapon: Weapon, base: Weapon) -> Iterator[str]:
    for id in WEAPON_FIGURES:
        if getattr(weapon, id) != getattr(base, id):
            label = word("notes" if id in TERMS["notes"] else "weapon_figure", id).lower()
            yield f"{label} {getattr(weapon, id)}"


def _weapon_with_figures(weapon: Weapon) -> str:
    """Return a weapon as the book's with other figures if it is that, or else in full."""
    is_named = weapon.name or weapon.id not in TERMS["weapon"]
    label = keyword("weapon", in_quotes(term(weapon.term))) if is_named else term(weapon.term)
    numbers = {id: getattr(weapon, id) for id in WEAPON_FIGURES}

    def distance(base: Weapon) -> tuple[int, int]:
        return len([*_weapon_figures(weapon, base)]), abs(weapon.damage - base.damage)

    for base in sorted(ARMORY.values(), key=distance):
        is_alike = replace(base, id=weapon.id, name=weapon.name, **numbers) == weapon
        if is_alike and (is_named or base.id == weapon.id):
            like = [keyword("like", term(base.term))] if is_named else []
            figures = [*like, *_weapon_figures(weapon, base)]
            return f"{label} ({', '.join(figures)})" if figures else label
    figures = [keyword("skill", _known_or_quoted("skill", weapon.skill))]
    figures += _weapon_figures(weapon, Weapon("", "", -1))
    figures += [word("mode", mode) for mode in weapon.modes]
    figures += [word("kind", "stun")] * (weapon.kind == "stun")
    figures += [word("notes", "muscle")] * weapon.muscle
    figures += [word("weapon_figure", "blast").lower()] * weapon.blast
    return f"{label} ({', '.join(figures)})"


class SheetPrinter:
    """Prints sheets in the tracker's language. `lore` has the GM's own spells and traditions."""

    def __init__(self, lore: Lore) -> None:
        self._lore, self._grammar = lore, Grammar(Library(lore=lore))

    def _flag(self, kind: str, id: str) -> str:
        """Return a weapon, spell, quality or tradition, with its marker if it needs one."""
        own_names = {
            "spell": {id: spell.name for id, spell in self._lore.spells.items()},
            "tradition": {id: one.name for id, one in self._lore.traditions.items()},
        }.get(kind, {})
        if id in own_names:
            return keyword(kind, in_quotes(own_names[id] or id))
        words, text = self._grammar.words, word(kind, id)
        is_clear = len(words.flags.meanings(text) + words.figures.meanings(text)) == 1
        return text if is_clear else keyword(kind, text)

    def weapons(self, carried: Iterable[str | Weapon]) -> list[str]:
        return [
            self._flag("weapon", one) if isinstance(one, str) else _weapon_with_figures(one)
            for one in carried
        ]

    def head(self, text: str, count: int = 1) -> str:
        """Return a name and its count, in quotation marks if it could be read as something else."""
        grammar = self._grammar
        is_a_term = grammar.directive(text) or grammar.words.flags.meanings(text, "spirit")
        label = in_quotes(text) if is_a_term else name_text(text)
        return f"{count} {label}" if count > 1 else label

    def _lists(self, sheet: Sheet, start: Sheet) -> Iterator[str]:
        """Yield the weapons, spells and qualities that a sheet has gained or lost since `start`."""
        if sheet.weapons != start.weapons:
            lost = weapons_by_id(start.weapons).keys() - weapons_by_id(sheet.weapons).keys()
            yield from (keyword("without", self._flag("weapon", id)) for id in lost)
            yield from self.weapons(sheet.weapons)
        yield from (self._flag("spell", id) for id in sheet.spells)
        yield from (
            self._flag("quality", id) for id in sheet.qualities if id not in start.qualities
        )
        lost_qualities = (id for id in start.qualities if id not in sheet.qualities)
        yield from (keyword("without", self._flag("quality", id)) for id in lost_qualities)

    def _ratings(self, sheet: Sheet, start: Sheet) -> Iterator[str]:
        """Yield each figure, skill and resistance that differs from that of `start`."""
        for id in SHEET_FIGURES:
            if getattr(sheet, id) != getattr(start, id):
                yield f"{word('notes' if id == 'passes' else 'field', id)} {getattr(sheet, id)}"
        for id in sheet.skills | start.skills:
            if (rating := sheet.skill(id)) != start.skill(id):
                own = keyword("skill", in_quotes(id))
                yield f"{word('skill', id) if id in TERMS['skill'] else own} {rating}"
        yield from (f"{word('resistance', id)} {n}" for id, n in sheet.resistances.items() if n)

    def sheet_parts(self, sheet: Sheet, start: Sheet = _BLANK) -> Iterator[str]:
        """Yield the parts that make a sheet out of another, or out of nothing."""
        if extra := as_an_extra(sheet):
            yield keyword("pool", extra.pool)
            yield f"{word('field', 'initiative')} {extra.initiative}"
            yield from [f"{word('field', 'armor')} {extra.armor}"] * bool(extra.armor)
            yield from self.weapons(sheet.weapons)
            return
        start = with_metatype(start, sheet.metatype)
        yield from [word("metatype", sheet.metatype)] if sheet.metatype else ()
        yield from self._ratings(sheet, start)
        yield from self._lists(sheet, start)
        yield from [self._flag("tradition", sheet.tradition)] if sheet.tradition else ()
        for field, favors in (("mentor", sheet.mentor), ("totem", sheet.totem)):
            if favors.category:
                yield keyword(field, word("category", favors.category))
            if favors.type:
                yield keyword(field, _known_or_quoted("spirit", favors.type))
        yield from (keyword("skillwire", _known_or_quoted("skill", id)) for id in sheet.skillwires)
        yield from (keyword("knowledge", in_quotes(text)) for text in sheet.knowledges)
        yield from [word("field", "trodes")] * sheet.trodes
        yield from [word("notes", "single")] * (sheet.monitors == "single")
        yield from [word("notes", "player")] * sheet.player
        yield from [keyword("background", in_quotes(sheet.background))] * bool(sheet.background)

    def sheet_lines(self, sheet: Sheet, width: int = WIDTH) -> list[str]:
        return entry_lines(self.head(sheet.name), self.sheet_parts(sheet), width)
