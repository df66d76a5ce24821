"""Who is told each kind of event, and its role in a step.

This is the players' allow-list: a kind that is not here is for the GM alone.
"""

from functools import cache
from typing import Literal

from core.model.kinds import EventKind

Audience = Literal[
    "all",
    "roughly",  # in full to their own side, and with no figure to the others
    "own side",
    "after its action",  # it does not name what it answers, so that must have been told
    "after its dispel",
    "gm",
]
Role = Literal[
    "opens",  # the action, which heads the result
    "aside",  # how it came about, which is told after what came of it
    "strikes",  # the boxes that follow are of their dealing
    "boxes",  # a monitor has changed
    "fate",  # it leaves them down
    "grave",
    "arrives",
    "leaves",
    "due",  # when a new turn brings it, the GM must not miss it
]

_TELLING: dict[EventKind, tuple[Audience, *tuple[Role, ...]]] = {
    "attacks": ("all", "opens", "strikes"),
    "casts": ("all", "opens", "strikes"),
    "casts_at": ("all", "opens", "strikes"),
    "suppresses": ("all", "opens", "strikes"),
    "suppresses_zone": ("all", "opens", "strikes"),
    "banishes": ("all", "opens"),
    "binds": ("all", "opens"),
    "performs": ("all", "opens"),
    "summons": ("all", "opens"),
    "dispels": ("all", "aside"),
    "died": ("all", "fate", "grave"),
    "disrupted": ("all", "fate", "grave", "leaves"),
    "banished": ("all",),
    "came_to": ("all",),
    "delayed": ("all",),
    "dispels_unknown": ("all",),
    "fight_ended": ("all",),
    "released": ("all", "leaves"),
    "spirit_done": ("all", "leaves"),
    "spirit_expired": ("all", "leaves"),
    "spirit_faded": ("all", "leaves"),
    "stepped_in": ("all",),
    "unreadable_line": ("all",),
    "waited": ("all",),
    "drained": ("roughly", "boxes"),
    "marked": ("roughly", "boxes"),
    "struck": ("roughly", "boxes"),
    "dying": ("roughly", "fate", "grave"),
    "passed_out": ("roughly", "fate", "grave"),
    "stable": ("roughly", "fate"),
    "defense_broken": ("own side", "grave"),
    "edge_burned": ("own side", "aside"),
    "edge_spent": ("own side", "aside"),
    "reloaded": ("own side", "aside"),
    "healed": ("own side", "boxes"),
    "ritual_lands": ("own side", "strikes"),
    "spell_ended": ("own side", "due"),
    "spirit_arrived": ("own side", "arrives"),
    "awarded": ("own side",),
    "bled": ("own side",),
    "bound": ("own side",),
    "completed": ("own side",),
    "defends": ("own side",),
    "defense_ended": ("own side",),
    "first_aid": ("own side",),
    "hides": ("own side",),
    "karma_spent": ("own side",),
    "learned": ("own side",),
    "opposes": ("own side",),
    "research_failed": ("own side",),
    "researched": ("own side",),
    "spilled": ("own side",),
    "tests": ("own side",),
    "work_abandoned": ("own side",),
    "work_failed": ("own side",),
    "work_hours": ("own side",),
    "work_rounds": ("own side",),
    "dodges": ("after its action",),
    "resists": ("after its action",),
    "strikes_back": ("after its action", "aside", "strikes"),
    "spell_gone": ("after its dispel",),
    "group_test": ("gm", "opens"),
    "pelts": ("gm", "opens", "strikes"),
    "down": ("gm", "fate", "grave"),
    "brought": ("gm", "arrives"),
    "joined": ("gm", "arrives"),
    "left": ("gm", "leaves"),
    "removed": ("gm", "leaves"),
    "condition_ended": ("gm", "due"),
    "reminder": ("gm", "due"),
    "in_secret": ("gm", "aside"),
    "maneuver": ("gm", "aside"),
    "more_damage": ("gm", "aside"),
    "old_school": ("gm", "aside"),
    "overcasts": ("gm", "aside"),
    "rerolled": ("gm", "aside"),
    "revealed": ("gm", "aside"),
    "turn": ("gm", "aside"),
}
_AUDIENCES: dict[str, Audience] = {kind: row[0] for kind, row in _TELLING.items()}


def audience(kind: str) -> Audience:
    return _AUDIENCES.get(kind, "gm")


@cache
def kinds_with(role: Role) -> frozenset[EventKind]:
    return frozenset(kind for kind, row in _TELLING.items() if role in row[1:])
