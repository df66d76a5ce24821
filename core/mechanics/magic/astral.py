"""Who is in astral space, and for how long."""

from core.model.combatant import Combatant, in_joining_order
from core.model.time_units import HOUR
from core.play.play import Play


def is_astral(c: Combatant) -> bool:
    """Return whether someone is a spirit, or is perceiving or projecting astrally."""
    return c.spirit is not None or c.plane in ("perceiving", "projecting")


def projection_ends(c: Combatant) -> int | None:
    """Return the time by which someone must end their astral projection, or None if not in one."""
    if c.place is None or c.place.plane != "projecting":
        return None
    return c.place.since + c.sheet.magic * HOUR


def warn_of_long_projections(play: Play, until: int) -> None:
    """Warn of each projection that runs out as the clock moves on to this moment."""
    for c in in_joining_order([c for c in play.combatants.values() if c.place]):
        end = projection_ends(c)
        if end is not None and play.encounter.clock <= end < until:
            play.warn("out_too_long", who=c, hours=c.sheet.magic)
