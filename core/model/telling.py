"""For each kind of event: which players may see it, and its role in a step's result.

This is the players' allow-list: a kind that is not here is for the GM alone.
"""

from functools import cache
from typing import Literal

from core.model.kinds import EventKind

Audience = Literal[
    "all",
    "roughly",  # in full to their own side, and with no figure to the others
    "own side",
    "actor's side",  # to the side of `who`, whoever else it names
    "after its action",  # only if the action that it answers was shown, as it does not name it
    "after its dispel",
    "gm",
]
EventRole = Literal[
    "opens",  # the action, which heads the result
    "aside",  # a detail of how it happened, shown after the result
    "strikes",  # the damage that follows was dealt by this event's `who`
    "boxes",  # a combatant's monitor has changed
    "icon boxes",  # an icon's or a machine's monitor has changed
    "fate",  # it leaves someone out of the fight
    "grave",
    "arrives",
    "leaves",
    "due",  # when a new turn brings it, the GM must not miss it
]

_HACKER_SIDE_ONLY: tuple[EventKind, ...] = (
    "access_won", "bombed", "decrypted", "disarmed", "encrypted", "entered", "file_edited", "found",
    "jumped_in", "left_network", "obeyed", "overwatch_read", "searching", "silenced", "spotted",
    "spots_nothing", "tapped", "traced", "untapped",
)  # fmt: skip
EventReductions = dict[
    str, tuple[EventKind, *tuple[str, ...]]
]  # the kind to show, and the facts to keep
# These hold a rating, a threshold or the other side's hits, so the players are always told less.
ALWAYS_REDUCED: EventReductions = {
    "dodges": ("not_hit", "who"),
    "resists": ("resisted", "who"),
    "tests": ("rolled", "who", "what", "hits", "grade"),
    "opposes": ("rolled", "who", "what", "hits", "grade"),
    "hides": ("hides_with", "who", "hits"),
    "hack_resisted": ("hack_failed", "who"),
    "hack_fell_short": ("hack_failed", "who"),
    "holds_off": ("unscathed", "who"),
    "glances_off": ("unscathed", "who"),
    "hacks_back": ("wins_the_exchange", "who"),
    "strikes_back": ("wins_the_exchange", "who"),
    "searching": ("still_searching", "who"),
    "file_edited": ("file_changed", "who", "target"),
    "bombed": ("bomb_set", "who", "target"),
    "exploded": ("went_off", "who"),
    "formatted": ("out_of_order", "who"),
    "still_owes": ("not_banished", "spirit"),
}
# These hold a figure that gives the hits away, which is left out for a foe's roll or a secret one.
WITHOUT_FIGURES: EventReductions = {
    "dispels": ("counters", "who", "caster", "spell"),
    "dispels_unknown": ("counters_unknown", "who"),
    "suppresses_zone": ("covers_zone", "who", "weapon"),
    "spirit_arrived": ("spirit_came", "spirit"),
    "completed": ("service_done", "spirit"),
    "bound": ("spirit_bound", "who", "spirit", "karma"),
    "researched": ("research_advanced", "who", "spell"),
}

_AUDIENCE_AND_ROLES: dict[EventKind, tuple[Audience, *tuple[EventRole, ...]]] = {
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
    "maneuver": ("own side", "aside"),
    "acts_first": ("own side",),
    "acquired": ("own side",),
    "advanced": ("own side",),
    "advanced_at_a_price": ("own side",),
    "awarded": ("own side",),
    "gained_quality": ("own side",),
    "raised": ("own side",),
    "rearmed": ("own side",),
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
    "hacks": ("actor's side", "opens"),
    "hacks_alone": ("actor's side", "opens"),
    **dict.fromkeys(_HACKER_SIDE_ONLY, ("actor's side",)),
    "operates": ("actor's side", "aside"),
    "icon_struck": ("roughly", "icon boxes"),
    "machine_struck": ("roughly", "icon boxes"),
    "crashed": ("all", "fate", "grave"),
    "destroyed": ("all", "fate", "grave"),
    "exploded": ("all", "grave"),
    "formatted": ("all",),
    "rebooted": ("all",),
    "restarted": ("all", "due"),
    "back_in_body": ("own side",),
    "changed_plane": ("own side",),
    "repaired": ("own side",),
    "hack_fell_short": ("after its action",),
    "hack_resisted": ("after its action",),
    "covers_zone": ("gm", "opens"),
    "counters": ("gm", "aside"),
    "glances_off": ("after its action",),
    "holds_off": ("after its action",),
    "hacks_back": ("after its action", "aside", "strikes"),
    "watched": ("gm", "aside"),
    "overwatch_is": ("gm", "aside"),
    "dodges": ("after its action",),
    "resists": ("after its action",),
    "still_owes": ("after its action",),
    "strikes_back": ("after its action", "aside", "strikes"),
    "spell_gone": ("after its dispel",),
    "group_test": ("gm", "opens"),
    "pelts": ("gm", "opens", "strikes"),
    "down": ("gm", "fate", "grave"),
    "brought": ("gm", "arrives"),
    "joined": ("gm", "arrives"),
    "arrived": ("all", "arrives"),
    "reinforcements_due": ("gm", "due"),
    "returned": ("gm", "arrives"),
    "left": ("gm", "leaves"),
    "removed": ("gm", "leaves"),
    "condition_ended": ("gm", "due"),
    "reminder": ("gm", "due"),
    "in_secret": ("gm", "aside"),
    "more_damage": ("gm", "aside"),
    "old_school": ("gm", "aside"),
    "overcasts": ("gm", "aside"),
    "rerolled": ("gm", "aside"),
    "revealed": ("gm", "aside"),
    "turn": ("gm", "aside"),
}
_AUDIENCES: dict[str, Audience] = {kind: row[0] for kind, row in _AUDIENCE_AND_ROLES.items()}


def audience(kind: str) -> Audience:
    """Return who may see an event of this kind. An unlisted kind is for the GM alone."""
    return _AUDIENCES.get(kind, "gm")


@cache
def kinds_with_role(role: EventRole) -> frozenset[EventKind]:
    """Return the kinds of event that have this role."""
    return frozenset(kind for kind, row in _AUDIENCE_AND_ROLES.items() if role in row[1:])
