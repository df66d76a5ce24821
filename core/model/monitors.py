"""Condition monitors: their sizes, marking and healing boxes, and the effects of wounds."""

from functools import cache
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.encounter import HouseRules
from core.model.limits import DamageKind
from core.model.sheet import Sheet

HealthState = Literal["ok", "unconscious", "dying", "stable", "dead"]
_FEWEST_BOXES = 8  # the size of the smallest possible monitor


def physical_max(sheet: Sheet) -> int:
    """Return the Physical monitor's size: 10 + Body + any extra boxes.

    A single monitor starts from 9 + half of Charisma instead of 10.
    """
    base = 9 + sheet.charisma // 2 if sheet.monitors == "single" else 10
    return base + sheet.body + sheet.extra_physical


def stun_max(sheet: Sheet) -> int:
    """Return the Stun monitor's size: 8 + half of Charisma + extras, or the single monitor's."""
    if sheet.monitors == "single":
        return physical_max(sheet)
    return _FEWEST_BOXES + sheet.charisma // 2 + sheet.extra_stun


def fatal_overflow(sheet: Sheet) -> int:
    """Return how many boxes of overflow are fatal."""
    return sheet.body + sheet.charisma


def boxes_left(c: Combatant, kind: DamageKind) -> int:
    """Return how many more boxes of this kind of damage would put `c` down."""
    if c.sheet.monitors == "single":
        return physical_max(c.sheet) - c.physical - c.stun
    return stun_max(c.sheet) - c.stun if kind == "stun" else physical_max(c.sheet) - c.physical


def health_state(c: Combatant) -> HealthState:
    """Return "dead", else "dying" or "stable" at full Physical, else "unconscious" or "ok"."""
    if c.dead:
        return "dead"
    if c.physical + c.stun < _FEWEST_BOXES:
        return "ok"
    if c.physical >= physical_max(c.sheet):
        return "stable" if c.stable else "dying"
    return "unconscious" if boxes_left(c, "stun") <= 0 else "ok"


def is_conscious(c: Combatant) -> bool:
    return health_state(c) == "ok"


def wound_penalty(marked: int, left: int) -> int:
    """Return the wound modifier from one monitor, given its marked and its empty boxes."""
    return 0 if not marked or left >= 9 else -1 if left >= 6 else -2 if left >= 3 else -4


@cache
def worsening_boxes(size: int) -> frozenset[int]:
    """Return the boxes of a monitor at which the wound modifier worsens, counted from 1."""
    penalties = pairwise(wound_penalty(marked, size - marked) for marked in range(size))
    return frozenset(box for box, (old, new) in enumerate(penalties, 1) if old != new)


def raw_wound_modifier(c: Combatant, house: HouseRules) -> int:
    """Return the wound modifier of `c`, before any spell that relieves pain."""
    if not (c.physical or c.stun):
        return 0
    if c.sheet.monitors == "single":
        return wound_penalty(c.physical + c.stun, boxes_left(c, "physical"))
    physical = wound_penalty(c.physical, boxes_left(c, "physical"))
    stun = wound_penalty(c.stun, boxes_left(c, "stun"))
    return physical + stun if house.wounds_add_up else min(physical, stun)


def with_damage(c: Combatant, boxes: int, kind: DamageKind, *, drain: bool = False) -> Combatant:
    """Return `c` with more boxes of damage. Excess stun becomes physical, and then overflow."""
    if not boxes:
        return c
    size, single = physical_max(c.sheet), c.sheet.monitors == "single"
    as_stun = min(boxes, boxes_left(c, "stun")) if kind == "stun" else 0
    total = c.physical + boxes - as_stun
    physical, stun = min(total, size), c.stun + as_stun
    return replace(
        c,
        physical=physical,
        stun=min(stun, size - physical) if single else stun,
        drain=c.drain + (physical - c.physical if drain else 0),
        overflow=c.overflow + total - physical,
        stable=False,
    )


def with_healing(c: Combatant, boxes: int, kind: DamageKind) -> Combatant:
    """Return `c` with boxes healed. Ordinary physical boxes heal before those from Drain."""
    if kind == "stun":
        return replace(c, stun=max(0, c.stun - boxes))
    return clamp_to_monitors(replace(c, physical=max(0, c.physical - boxes)))


def clamp_to_monitors(c: Combatant) -> Combatant:
    """Return `c` with their damage clamped to their monitors' sizes, after healing or an edit."""
    size = physical_max(c.sheet)
    physical = min(c.physical, size)
    room = size - physical if c.sheet.monitors == "single" else stun_max(c.sheet)
    c = replace(c, physical=physical, stun=min(c.stun, room), drain=min(c.drain, physical))
    return c if physical == size else replace(c, overflow=0, stable=False)


def matrix_boxes(rating: int) -> int:
    """Return the size of the Matrix monitor for this rating."""
    return 2 * rating


def matrix_wound_modifier(marked: int, rating: int) -> int:
    """Return the wound modifier from Matrix damage.

    It goes by the boxes left, but is no worse than −1 for one marked box and −2 for two.
    """
    penalty = wound_penalty(marked, matrix_boxes(rating) - marked)
    return max(penalty, -marked) if marked <= 2 else penalty


def is_crashed(c: Combatant) -> bool:
    """Return whether the Matrix monitor of this persona or IC is full."""
    return c.matrix is not None and 0 < matrix_boxes(c.matrix_rating) <= c.matrix.working.boxes


def is_online(c: Combatant) -> bool:
    """Return whether `c` has a persona that is not crashed, rebooting or formatted."""
    working = c.persona.working
    stopped = is_crashed(c) or working.reboot or working.formatted is not None
    return bool(c.matrix_rating) and not stopped


def is_standing(c: Combatant) -> bool:
    """Return whether `c` is conscious, or is an IC that has not crashed."""
    return not is_crashed(c) if c.ic else is_conscious(c)
