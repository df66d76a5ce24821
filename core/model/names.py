"""Comparing names regardless of how their accents are encoded."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from core.model.limits import LONGEST_NAME


def normalize_accents(text: str) -> str:
    """Return text in Unicode's composed form (NFC).

    macOS gives the accents of a file's name as separate characters.
    """
    return normalize("NFC", text)


def is_same_name(one: str, other: str) -> bool:
    """Return whether two names are equal, however their accents are encoded."""
    return one == other or normalize_accents(one) == normalize_accents(other)


def find_in_any_case(name: str, names: Iterable[str]) -> str | None:
    """Return the one of `names` that differs from this name only by case, if any does."""
    wanted = normalize_accents(name).casefold()
    return next((other for other in names if normalize_accents(other).casefold() == wanted), None)


def as_name(text: str) -> str:
    """Turn outside text, such as a file's name, into a valid name: printable and not too long."""
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return normalize_accents(" ".join(printable.split()))[:LONGEST_NAME]
