"""Reads one part of a line, such as “Pistols 4” or “alias "Red"”, as a trait."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.commands.magic.design import id_from_name
from core.model.armory import ARMORY, Weapon
from core.model.limits import LONGEST_NAME
from sr54.notes.lines import QUOTED, is_quoted, split_at, unquoted
from sr54.notes.shelf import Shelf
from sr54.notes.slips import Unclear, quoted, weapon_without_figures
from sr54.notes.vocabulary import Meaning, Vocabulary, Words, folded, unknown_word
from sr54.words.amounts import read_amount
from sr54.words.i18n import _
from sr54.words.terms import term, word

_FIGURE = re.compile(r"(.*?\D)[\s:=]*?([-−+]?\d[\d,.' ]{0,16})", re.ASCII)
_FIGURE_FIRST = re.compile(r"([0-9]{1,9}) +(\D+)")  # as in “3 services”
_WITH_FIGURES = re.compile(rf"((?:{QUOTED}|[^(\"“«])+?)\s*\((.*)\)")
_TEXTS = "alias", "note", "background", "knowledge", "service"
_REFERENCES = "master", "on", "owner"


class Trait(NamedTuple):
    """What a part says: a meaning's `kind` and `id`, with any figure, text or weapon as `value`."""

    kind: str
    id: str
    value: Any = None


def split_figure(text: str) -> tuple[str, int | None]:
    """Split “Armor 2” into its words and its figure, which is None if there is none."""
    found = None if is_quoted(text) else _FIGURE.fullmatch(text)
    if found is None:
        return text, None
    figure = read_amount(found[2], least=-(10**12), most=10**12)
    if figure is None:
        raise Unclear(_("{word} is no whole number.").format(word=quoted(found[2].strip())))
    return found[1].rstrip(" :="), figure


def split_marker(text: str, markers: Words, kind: str = "") -> tuple[str, str] | None:
    """Split a text into the id of the marker that it starts with and the rest, if it has one."""
    ends = [gap.start() for gap in re.finditer(r"""\s+|(?=["“«])""", text[:40])]
    for end in reversed(ends):
        if found := markers.meanings(text[:end], kind):
            return found[0].id, text[end:].strip()
    return None


def _needs_a_figure(text: str) -> Unclear:
    return Unclear(_("{word} needs a figure after it.").format(word=quoted(text)))


class PartReader:
    """Reads parts with the words of one vocabulary. Each method raises `Unclear` for a slip."""

    def __init__(self, words: Vocabulary, shelf: Shelf, own_weapons: Iterable[Weapon]) -> None:
        self._words, self._shelf = words, shelf
        self._own_weapons = {folded(term(weapon.term)): weapon for weapon in own_weapons}

    def read(self, text: str) -> Trait:
        """Return what one part says."""
        figures, flags = self._words.figures, self._words.flags
        marked = split_marker(text, self._words.markers)
        if not marked and (weapon := _WITH_FIGURES.fullmatch(text)):
            return self._weapon(weapon[1], weapon[2])
        if found := flags.meanings(text):
            return Trait(*self._single_meaning(text, found + figures.meanings(text)))
        if marked and marked[0] in (*_TEXTS, *_REFERENCES):
            return self._marked(*marked)
        words, figure = split_figure(text)
        if (counted := _FIGURE_FIRST.fullmatch(text)) and figures.meanings(counted[2]):
            words, figure = counted[2], int(counted[1])
        if figures.meanings(words):
            if figure is None:
                raise _needs_a_figure(words)
            return Trait(*figures.only(words), figure)
        if (weapon := _WITH_FIGURES.fullmatch(text)) and flags.meanings(weapon[1], "weapon"):
            return self._weapon(weapon[1], weapon[2])
        if marked:
            return self._marked(*marked)
        raise Unclear(self._why_unknown(words, has_a_figure=figure is not None))

    def _single_meaning(self, text: str, found: list[Meaning]) -> Meaning:
        """Return the one meaning of a word. If it has several, say how to write the one meant."""
        if len(found) == 1:
            return found[0]
        markers = (one.kind for one in found if self._words.markers.meanings(one.kind))
        ways = [f"{word('notes', kind)} {text}" for kind in markers]
        ways += [f"{text} 1"] * bool(self._words.figures.meanings(text))
        several = _("{word} has several meanings. Write one of: {ways}.")
        raise Unclear(several.format(word=quoted(text), ways=", ".join(map(quoted, ways))))

    def _why_unknown(self, words: str, *, has_a_figure: bool) -> str:
        """Return a message on an unknown word: the nearest one, and how to mark one's own."""
        figures, flags = self._words.figures, self._words.flags
        if self._shelf.has(words):
            misplaced = _(
                "{word} is a sheet of the library. Write it after the name: Brick ({name})."
            )
            return misplaced.format(word=quoted(words), name=words)
        if has_a_figure and flags.meanings(words):
            return _("{word} takes no figure.").format(word=quoted(words))
        known = figures.spellings | ({} if has_a_figure else flags.spellings)
        own = _('If it is a skill of your own, write: skill "{name}" 3.')
        if not has_a_figure:
            own = _('If it is a weapon of your own, write: weapon "{name}" (like Melee weapon).')
        return f"{unknown_word(words, known)} {own.format(name=words[:LONGEST_NAME])}"

    def _marked(self, marker: str, rest: str) -> Trait:
        """Return what follows a marker, such as “alias” or “master”."""
        flags = self._words.flags
        if marker in (*_TEXTS, *_REFERENCES):
            return Trait("text" if marker in _TEXTS else "reference", marker, unquoted(rest))
        if marker in ("item", "skill", "condition"):
            return self._named_figure(marker, *split_figure(rest))
        match marker:
            case "weapon" if weapon := _WITH_FIGURES.fullmatch(rest):
                return self._weapon(weapon[1], weapon[2])
            case "weapon" if is_quoted(rest):
                return self._weapon(rest, "")
            case "spirit" if is_quoted(rest):
                return Trait("spirit", unquoted(rest))
            case "spirit":
                return Trait(*self._words.affinities.only(rest, "spirit"))
            case "skillwire":
                return Trait(marker, self._skill(rest))
            case "mentor" | "totem" if is_quoted(rest):
                return Trait(marker, "spirit", unquoted(rest))
            case "mentor" | "totem":
                return Trait(marker, *self._words.affinities.only(rest))
            case "without":
                return Trait(marker, "", self.read(rest))
            case "sustains":
                return self._sustained(rest)
        return Trait(*flags.only(unquoted(rest), marker))

    def _skill(self, text: str) -> str:
        """Return the id of a skill: the book's, or the GM's own if it is in quotation marks."""
        return unquoted(text) if is_quoted(text) else self._words.figures.only(text, "skill").id

    def _named_figure(self, marker: str, name: str, figure: int | None) -> Trait:
        """Return an item and its count, a skill and its rating, or a condition and its modifier."""
        if marker == "item":
            return Trait(marker, unquoted(name), 1 if figure is None else figure)
        if marker == "condition":
            id = unquoted(name) if is_quoted(name) else self._words.flags.only(name, marker).id
            return Trait(marker, id, figure)
        if figure is None:
            raise _needs_a_figure(name)
        return Trait(marker, self._skill(name), figure)

    def _sustained(self, text: str) -> Trait:
        """Read “Chaos 2 on Brick”: a running spell, with its successes and any target."""
        found = re.fullmatch(rf"({QUOTED}|\D+?)\s*(\d{{1,3}})(?:\s+(.+))?", text)
        target = found and found[3] and split_marker(found[3], self._words.markers)
        if not found or (found[3] and not (target and target[0] == "on")):
            raise Unclear(_("Write a running spell as: sustains Invisibility 3 on Razor."))
        spell = self._words.flags.only(unquoted(found[1]), "spell")
        return Trait("sustains", spell.id, (int(found[2]), unquoted(target[1]) if target else ""))

    def _weapon_fields(self, figures: str) -> Iterator[tuple[str, Any]]:
        """Yield each field that the parts between a weapon's parentheses set."""
        known = self._words.of_a_weapon
        for text in filter(None, split_at(",", figures)):
            marked = None if known.meanings(text) else split_marker(text, known, "marker")
            if marked and marked[0] == "skill":
                yield "skill", self._skill(marked[1])
            elif marked:
                yield "like", self._words.flags.only(marked[1], "weapon").id
            else:
                words, figure = split_figure(text.removesuffix(" m"))
                kind, id = known.only(words)
                if kind == "figure" and figure is None:
                    raise _needs_a_figure(words)
                if kind != "figure" and (figure is not None or kind == "marker"):
                    raise Unclear(_("{word} takes no figure.").format(word=quoted(words)))
                yield {"figure": (id, figure), "switch": (id, True)}.get(kind, (kind, id))

    def _weapon(self, name: str, figures: str) -> Trait:
        """Return a weapon with its own figures: one of the book's, or one that the GM names.

        One that is given a skill is built from nothing, unless it is `like` another. With neither,
        the name is that of a weapon which the GM has built before.
        """
        listed = list(self._weapon_fields(figures))
        fields = {field: value for field, value in listed if field != "mode"}
        if modes := tuple(value for field, value in listed if field == "mode"):
            fields["modes"] = modes
        if is_quoted(name):
            fields |= {"name": unquoted(name), "id": id_from_name(unquoted(name))}
        elif self._words.flags.meanings(name):
            fields["id"] = self._words.flags.only(name, "weapon").id
        else:
            raise Unclear(self._why_unknown(name, has_a_figure=False))
        own = self._own_weapons.get(folded(unquoted(name))) if is_quoted(name) else None
        if own and not fields.keys() & {"like", "skill"}:
            return Trait(
                "weapon", own.id, replace(own, **fields | {"id": own.id, "name": own.name})
            )
        like = fields.pop("like", None if "skill" in fields or is_quoted(name) else fields["id"])
        if like not in ARMORY and not {"skill", "damage"} <= fields.keys():
            raise weapon_without_figures(unquoted(name))
        weapon = replace(ARMORY[like], **fields) if like in ARMORY else Weapon(**fields)
        return Trait("weapon", weapon.id, weapon)
