"""Monitors, box by box. Each kind of box has its own shape as well as its color."""

from core.encounter import Combatant
from core.monitors import physical_max, stun_max
from tui.i18n import _
from tui.text import MAGIC, PHYSICAL, QUIET, STUN, Line, line

PHYSICAL_BOX, DRAIN_BOX, STUN_BOX, FREE_BOX = "▮", "▴", "▰", "▯"
LONGEST_BAR = 16


def physical_bar(c: Combatant) -> Line:
    """On a single monitor, the stun boxes follow the physical ones."""
    size = physical_max(c.sheet)
    stun = c.stun if c.sheet.monitors == "single" else 0
    if size > LONGEST_BAR:
        counts = ((c.physical - c.drain, PHYSICAL_BOX), (c.drain, DRAIN_BOX), (stun, STUN_BOX))
        return line((" ".join(f"{n}{box}" for n, box in counts if n) or "0", PHYSICAL), f"/{size}")
    return line(
        (DRAIN_BOX * c.drain, MAGIC),
        (PHYSICAL_BOX * (c.physical - c.drain), PHYSICAL),
        (STUN_BOX * stun, STUN),
        (FREE_BOX * (size - c.physical - stun), QUIET),
    )


def stun_bar(c: Combatant) -> Line:
    size = stun_max(c.sheet)
    if c.sheet.monitors == "single":
        return ()
    if size > LONGEST_BAR:
        return line((f"{c.stun}{STUN_BOX}", STUN), f"/{size}")
    return line((STUN_BOX * c.stun, STUN), (FREE_BOX * (size - c.stun), QUIET))


def legend() -> Line:
    return line(
        (PHYSICAL_BOX, PHYSICAL),
        " ",
        _("physical box"),
        "   ",
        (STUN_BOX, STUN),
        " ",
        _("stun box"),
        "   ",
        (DRAIN_BOX, MAGIC),
        " ",
        _("physical box from Drain"),
    )
