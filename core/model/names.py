"""Names that read the same, however their accents are encoded."""

from unicodedata import normalize


def composed(text: str) -> str:
    """macOS gives the accents of a file's name as characters of their own."""
    return normalize("NFC", text)


def read_alike(one: str, other: str) -> bool:
    return one == other or composed(one) == composed(other)
