"""The words of the notes, in English and in French, and what each one means."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple, get_args

from core.model.encounter import Lore
from core.model.limits import Attribute
from sr54.notes.slips import Unclear, quoted
from sr54.words.i18n import _, language, other_language
from sr54.words.lines import fold_for_search
from sr54.words.terms import TERMS, word

SHEET_FIGURES = (
    *get_args(Attribute), "edge", "magic", "essence", "body", "armor", "implanted_armor", "passes",
    "initiative", "adept_defense", "extra_physical", "extra_stun", "signature", "deck",
    "deck_passes", "commlink", "rig",
)  # fmt: skip
WEAPON_FIGURES = "damage", "piercing", "reach", "range", "rounds", "recoil", "bonus"
_CONDITIONS = "prone", "surprised", "light_cover", "heavy_cover", "dim_light", "darkness"
_SWITCHES = "hidden", "lurks", "reserve", "astral", "player", "single", "two"
_MARKERS = (
    "alias", "note", "background", "knowledge", "item", "skill", "weapon", "spell", "quality",
    "condition", "spirit", "master", "service", "on", "owner", "skillwire", "mentor", "totem",
    "tradition", "without", "sustains",
)  # fmt: skip
# Other ways in which a GM writes a term
_OTHER_FIGURES = {
    ("sheet", "armor"): ["armour"],
    ("sheet", "passes"): ["action points"],
    ("icon", "machine"): ["drone"],
    ("state", "arrives"): [
        "arrives in round", "arrive round", "arrive in round", "arrivent au round",
    ],
}  # fmt: skip
_OTHER_FLAGS = {
    ("weapon", "submachine_gun"): ["SMG"],
    ("switch", "hidden"): ["cachée", "cachés", "cachées"],
    ("switch", "lurks"): ["embusquée", "embusqués", "embusquées"],
}


class Meaning(NamedTuple):
    kind: str
    id: str


# The kind of meaning, the table of `TERMS` that has its words, and its ids
_Source = tuple[str, str, Iterable[str]]


def folded(text: str) -> str:
    """Return a word as it is looked up: without its case, accents, hyphens or extra spaces."""
    return " ".join(fold_for_search(text).replace("_", " ").replace("-", " ").split())


class Words:
    """Some words, each with its meanings. One with several is ambiguous, and is never guessed."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[str, list[Meaning]] = {}
        self.spellings: dict[str, str] = {}
        usual: dict[Meaning, str] = {}  # the first spelling is in the tracker's language
        for spelling, meaning in entries:
            self.spellings.setdefault(folded(spelling), usual.setdefault(meaning, spelling))
            known = self._meanings.setdefault(folded(spelling), [])
            known += [] if meaning in known else [meaning]

    def meanings(self, text: str, kind: str = "") -> list[Meaning]:
        """List what a word can mean, or only its meanings of one kind."""
        return [one for one in self._meanings.get(folded(text), ()) if kind in ("", one.kind)]

    def only(self, text: str, kind: str = "") -> Meaning:
        """Return a word's one meaning, or raise `Unclear` with the nearest known word."""
        found = self.meanings(text, kind)
        if len(found) > 1:
            raise Unclear(_("{word} has several meanings.").format(word=quoted(text)))
        if not found:
            known = {key: one for key, one in self.spellings.items() if self.meanings(key, kind)}
            raise Unclear(unknown_word(text, known))
        return found[0]


def unknown_word(text: str, known: dict[str, str]) -> str:
    """Return a message on an unknown word. `known` has each spelling by its folded form."""
    said = _("{word} is not known.").format(word=quoted(text))
    nearest = get_close_matches(folded(text)[:80], known, n=1, cutoff=0.7)
    if not nearest:
        return said
    return f"{said} {_('The nearest is {word}.').format(word=quoted(known[nearest[0]]))}"


def _entries(*sources: _Source) -> Iterator[tuple[str, Meaning]]:
    """Yield the words of these terms in the tracker's language, then in the other, then the ids."""
    listed = [(table, Meaning(kind, id)) for kind, table, ids in sources for id in ids]
    yield from [(word(table, one.id), one) for table, one in listed]
    with other_language():
        others = [(word(table, one.id), one) for table, one in listed]
    yield from others
    yield from ((one.id, one) for table, one in listed if table in ("skill", "weapon", "spell"))


def _spelled_otherwise(table: dict[tuple[str, str], list[str]]) -> list[tuple[str, Meaning]]:
    return [(text, Meaning(*meaning)) for meaning, texts in table.items() for text in texts]


def _whole(kind: str, table: str = "") -> _Source:
    return kind, table or kind, TERMS[table or kind]


def keywords(*ids: str) -> Words:
    """Return some of the notes' own words, such as “side”."""
    return Words(_entries(("keyword", "notes", ids)))


def lights() -> Words:
    """Return the words for the light: “dim” and the like, and the names of its conditions."""
    ids = "dim_light", "darkness", "good_light"
    return Words(_entries(("light", "notes", ids), ("light", "condition", ids)))


class Vocabulary(NamedTuple):
    """The words of a part: `figures` take a number, `flags` none, and `markers` lead to more."""

    figures: Words
    flags: Words
    markers: Words
    affinities: Words
    of_a_weapon: Words


def _figures() -> Words:
    state = "force", "services", "structure", "karma", "nuyen", "physical", "stun"
    entries = _entries(
        ("sheet", "field", SHEET_FIGURES),
        ("sheet", "notes", ["passes"]),
        _whole("skill"),
        _whole("resistance"),
        ("icon", "icon", ("network", "host", "device", "file", "ic", "machine")),
        ("state", "field", state),
        ("state", "notes", ("pool", "arrives")),
    )
    return Words((*entries, *_spelled_otherwise(_OTHER_FIGURES)))


@cache
def _book_flags(_language: str) -> tuple[tuple[str, Meaning], ...]:
    entries = _entries(
        *map(_whole, ("weapon", "spell", "quality", "metatype", "tradition")),
        _whole("spirit", "spirit_name"),
        ("condition", "condition", _CONDITIONS),
        ("switch", "notes", _SWITCHES),
        ("switch", "field", ("hidden", "lurks", "reserve", "player", "trodes", "bound")),
    )
    return *entries, *_spelled_otherwise(_OTHER_FLAGS)


def vocabulary(lore: Lore) -> Vocabulary:
    """Return the words of the book, with those of the GM's own spells and traditions."""
    own = [(spell.name or id, Meaning("spell", id)) for id, spell in lore.spells.items()]
    own += [(one.name or id, Meaning("tradition", id)) for id, one in lore.traditions.items()]
    weapon_words = _entries(
        ("figure", "weapon_figure", WEAPON_FIGURES),
        ("figure", "notes", ("range", "recoil", "piercing", "rounds")),
        ("marker", "notes", ("like", "skill")),
        ("switch", "weapon_figure", ["blast"]),
        ("switch", "notes", ["muscle"]),
        _whole("mode"),
        _whole("kind"),
    )
    return Vocabulary(
        _figures(),
        Words((*_book_flags(language()), *own)),
        keywords(*_MARKERS),
        Words(_entries(_whole("category"), _whole("spirit"), _whole("spirit", "spirit_name"))),
        Words(weapon_words),
    )
