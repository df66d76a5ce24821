"""Who came into or left the players' sight during a step, as each log entry records it.

The state alone cannot tell what they saw earlier, such as the numbers that a group was shown with.
"""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from msgspec import Struct

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event, Who
from core.model.magic import Summoning
from core.model.matrix import Icon
from core.model.visibility import in_sight, who_of

_InSight = Mapping[str, Combatant | Icon]


class SightChange(Struct, frozen=True, omit_defaults=True):
    """Who came into the players' sight in one step of a fight (`shown`), and who left it (`gone`).

    A new name counts as both. Of the ids that the step names, `unseen` were out of sight though not
    marked as hidden, and `withheld` are spirits whose services were rolled in secret.
    """

    shown: tuple[Who, ...] = ()
    gone: tuple[Who, ...] = ()
    unseen: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()


NO_CHANGE = SightChange()


def _changed_or_missing(encounter: Encounter, seen: _InSight, other: _InSight) -> list[Who]:
    """Return those in `seen` who are missing or changed in `other`, in the order of joining."""
    changed = (one for id, one in seen.items() if other.get(id) is not one)
    return [who_of(encounter, one) for one in sorted(changed, key=attrgetter("joined"))]


def _spirits_with_secret_services(encounter: Encounter) -> Iterator[str]:
    """Yield the ids of the spirits whose services were rolled in secret.

    Those still being summoned count too, since they may come and go in one step.
    """
    for c in encounter.combatants.values():
        if c.spirit and c.spirit.secret:
            yield c.id
        if c.work and isinstance(c.work.goal, Summoning) and c.work.goal.spirit.secret:
            yield c.work.goal.id


def sight_change(before: Encounter, after: Encounter, events: Iterable[Event]) -> SightChange:
    """Return how the players' sight changed over a step that logged these events."""
    seen_before = in_sight(before, before.players_sides())
    seen_after = in_sight(after, after.players_sides())
    # Outside a fight, the phones show nobody.
    was, now = seen_before if before.round else {}, seen_after if after.round else {}
    old, new = _changed_or_missing(before, was, now), _changed_or_missing(after, now, was)
    unchanged = set(old) & set(new)
    named = dict.fromkeys(who.id for event in events for who in event.people() if not who.hidden)
    secret = {*_spirits_with_secret_services(before), *_spirits_with_secret_services(after)}

    def is_unseen(id: str) -> bool:
        exists = any(id in state.combatants or id in state.icons for state in (before, after))
        return exists and id not in seen_before and id not in seen_after

    change = SightChange(
        shown=tuple(who for who in new if who not in unchanged),
        gone=tuple(who for who in old if who not in unchanged),
        unseen=tuple(filter(is_unseen, named)),
        withheld=tuple(id for id in named if id in secret),
    )
    return NO_CHANGE if change == NO_CHANGE else change  # only the default itself is left unsaved
