"""A link as a QR code, in half blocks."""

from functools import lru_cache
from itertools import groupby, zip_longest

from sr54.words.lines import Line

_COLORS = "#ffffff", "#000000"
_MARGINS = 4, 2  # the standard's, and the least that readers take


def _cells(upper: int, lower: int, count: int) -> tuple[str, str]:
    """Return a span of `count` cells, each showing an upper and a lower QR module.

    A cell of one color is a space, since only a background fills the gap between two lines.
    """
    glyph = " " if upper == lower else "▄"
    return glyph * count, f"{_COLORS[lower]} on {_COLORS[upper]}"


def _row(upper: list[int], lower: list[int]) -> Line:
    """Draw two rows of QR modules as one line. A missing lower row is white."""
    runs = groupby(zip_longest(upper, lower, fillvalue=0))
    return tuple(_cells(above, below, len(list(run))) for (above, below), run in runs)


@lru_cache(maxsize=4)
def qr_lines(link: str, cells: int, rows: int) -> list[Line]:
    """Return the QR code in black on white whatever the theme, or [] if it does not fit."""
    import segno

    code = segno.make_qr(link, error="l")
    for margin in _MARGINS:
        modules = [list(map(int, row)) for row in code.matrix_iter(border=margin)]
        if len(modules) <= min(cells, 2 * rows):
            pairs = zip_longest(modules[::2], modules[1::2], fillvalue=list[int]())
            return [_row(upper, lower) for upper, lower in pairs]
    return []
