"""The entries of a list, and how typing finds them, in either language."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sr54.words.lines import fold_for_search


class Option(NamedTuple):
    """One entry of a pick list.

    A lower `tier` ranks first among equal matches, and a negative one is left out of searches.
    Ticking an option with `members` ticks those instead. `words` are matched but not shown.
    """

    value: Any
    label: str
    detail: str = ""
    tier: int = 0
    members: tuple[Any, ...] = ()
    words: str = ""


Options = Callable[[], Iterable[Option]]


@lru_cache(maxsize=4096)  # each key in a filter goes through every entry again
def _words(text: str) -> tuple[str, ...]:
    """Split text into runs of letters or digits, ignoring case and accents."""
    return tuple(re.findall(r"\d+|[^\W\d_]+", fold_for_search(text)))


@lru_cache(maxsize=4096)
def _starts_words(query: str, label: str) -> bool:
    """Return whether each word of the query starts a word of the label: “g3”, “Ganger 3”."""
    words, asked = _words(label), _words(query)
    return bool(asked) and all(any(word.startswith(start) for word in words) for start in asked)


def _initials(label: str) -> str:
    """Return the first letter of each word: “hp” for “Heavy pistol”."""
    return "".join(word[0] for word in _words(label))


def abbreviates(query: str, label: str) -> bool:
    """Return whether the query is the label's initials, or the starts of its words."""
    return _starts_words(query, label) or fold_for_search(query) == _initials(label)


def search(query: str, options: Sequence[Option], others: Sequence[Option]) -> list[Option]:
    """Return the options that match the query, the best first.

    `others` are the same options in the other language, whose labels match too.
    """
    translations = {other.value: other for other in others}
    needle, ranked = fold_for_search(query), []
    for option in options:
        translation = translations.get(option.value, option)
        tests = (
            _starts_words(query, option.label),
            _starts_words(query, translation.label),
            needle in fold_for_search(f"{option.label}\n{translation.label}"),
            needle in (_initials(option.label), _initials(translation.label)),
            _starts_words(query, f"{option.words} {translation.words}"),
        )
        if any(tests) and option.tier >= 0:
            label = fold_for_search(option.label)
            rank = label != needle, tests.index(True), option.tier, not label.startswith(needle)
            ranked.append((rank, option))
    return [option for _rank, option in sorted(ranked, key=lambda pair: pair[0])]
