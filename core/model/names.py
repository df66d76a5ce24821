"""Comparing names regardless of how their accents are encoded."""

from unicodedata import normalize


def normalize_accents(text: str) -> str:
    """Return text in Unicode's composed form (NFC).

    macOS gives the accents of a file's name as separate characters.
    """
    return normalize("NFC", text)


def is_same_name(one: str, other: str) -> bool:
    """Return whether two names are equal, however their accents are encoded."""
    return one == other or normalize_accents(one) == normalize_accents(other)
