"""A color for each side, and a letter for terminals that have none."""

from collections.abc import Iterable

from core.model.combatant import Combatant
from sr54.words.lines import SIDES, STRONG, Line, line
from tui.kit.text import width

Sides = tuple[str, ...]


def sides_of(people: Iterable[Combatant]) -> Sides:
    """Return the sides' names, the players' first so that their color never changes."""
    ranked = sorted(people, key=lambda c: (not c.sheet.player, c.joined))
    return tuple(dict.fromkeys(c.side for c in ranked))


def side_style(sides: Sides, side: str) -> str:
    """Return a side's color by its place in `sides`, cycling, or `STRONG` if it is not there."""
    return SIDES[sides.index(side) % len(SIDES)] if side in sides else STRONG


def side_marks(sides: Sides) -> dict[str, tuple[str, str]]:
    """Return each side's letter and color. A side whose initial is taken gets a digit."""
    marks: dict[str, tuple[str, str]] = {}
    for side in sides:
        letter = side[:1].upper()[:1] or " "
        if width(line(letter)) != 1 or any(letter == taken for taken, _ in marks.values()):
            letter = str((len(marks) + 1) % 10)
        marks[side] = letter, side_style(sides, side)
    return marks


def badge(mark: tuple[str, str]) -> Line:
    """Return a side's letter on a background of its color."""
    letter, style = mark
    return line((letter, f"bold reverse {style}"))
