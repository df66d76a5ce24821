"""Draws condition monitors. Each kind of box has its own shape as well as its color."""

from functools import lru_cache

from core.model.combatant import Combatant
from core.model.monitors import matrix_boxes, worsening_boxes
from core.play.journal import Gauge, gauge_of
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, DANGER, MAGIC, PHYSICAL, QUIET, STUN, Line, line

PHYSICAL_BOX, DRAIN_BOX, STUN_BOX, FREE_BOX = "■", "▲", "●", "·"
LONGEST_BAR = 16


def bar_cells(size: int) -> int:
    """Return the width of the widest bar of `size` boxes or fewer."""
    boxes = min(size, LONGEST_BAR)
    return boxes + len(worsening_boxes(boxes))


def _bar(size: int, *marks: tuple[int, str, str]) -> Line:
    """Draw a monitor of `size` boxes, or just its counts if it is too long.

    Each of `marks` is a count of boxes, their glyph and their style.
    """
    if size > LONGEST_BAR:
        counts = [(f"{count}{glyph} ", style) for count, glyph, style in marks if count]
        return line(*counts, (f"/{size}" if counts else f"0/{size}", QUIET))
    free = size - sum(count for count, _glyph, _style in marks)
    spans, drawn = [], 0
    for count, glyph, style in (*marks, (free, FREE_BOX, QUIET)):
        boxes = range(drawn + 1, min(size, drawn + count) + 1)
        spans.append(
            ("".join(f"{glyph} " if n in worsening_boxes(size) else glyph for n in boxes), style)
        )
        drawn += len(boxes)
    return line(*spans)


@lru_cache(maxsize=1024)
def gauge_bar(monitors: Gauge, kind: str) -> Line:
    """Draw the physical or stun monitor. On a single one, stun boxes follow physical ones."""
    stun = monitors.stun, STUN_BOX, STUN
    if kind == "stun" and monitors.stun_size:
        return _bar(monitors.stun_size, stun)
    drain = monitors.drain, DRAIN_BOX, MAGIC
    wounds = monitors.physical - monitors.drain, PHYSICAL_BOX, PHYSICAL
    if monitors.stun_size:
        return _bar(monitors.size, drain, wounds)
    return _bar(monitors.size, drain, wounds, stun)


def matrix_bar(c: Combatant) -> Line:
    return _bar(matrix_boxes(c.matrix_rating), (c.persona.working.boxes, PHYSICAL_BOX, PHYSICAL))


def physical_bar(c: Combatant) -> Line:
    """Draw someone's physical monitor, or the only one that an IC has."""
    return matrix_bar(c) if c.ic else gauge_bar(gauge_of(c), "physical")


def stun_bar(c: Combatant) -> Line:
    """Draw someone's stun monitor, or nothing if they have a single monitor."""
    return () if c.sheet.monitors == "single" else gauge_bar(gauge_of(c), "stun")


def modifier_style(modifier: int) -> str:
    """Return the style of a wound modifier: danger from −2 down, and otherwise caution."""
    return DANGER if modifier < -1 else CAUTION


def legend() -> Line:
    return line(
        (PHYSICAL_BOX, PHYSICAL),
        f" {_('physical box')}   ",
        (STUN_BOX, STUN),
        f" {_('stun box')}   ",
        (DRAIN_BOX, MAGIC),
        f" {_('physical box from Drain')}   ",
        (FREE_BOX, QUIET),
        f" {_('free box')}",
    )
