"""Resizing a group of identical combatants."""

from core.commands.people.roster import Enlist
from core.mechanics.settle import remove_from_encounter
from core.model.combatant import Combatant
from core.model.conditions import COVER, LIGHT
from core.model.encounter import Encounter
from core.model.limits import Count, Name
from core.model.monitors import is_standing
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


def group_of(encounter: Encounter, c: Combatant) -> list[Combatant]:
    """Return those still standing who share someone's name, side and reserve status."""
    return [
        other
        for other in encounter.everyone()
        if (other.sheet.name, other.side, other.reserve) == (c.sheet.name, c.side, c.reserve)
        and is_standing(other)
        and not other.spirit
    ]


class Recount(Command, frozen=True, kw_only=True, tag="recount"):
    """Resize each named combatant's group to this many standing members.

    The last to join leave, or copies are added. A copy is unhurt, and has the same cover, light and
    surprise.
    """

    counts: dict[Name, Count]

    def apply(self, play: Play) -> None:
        models, seen = play.get_all(list(self.counts)), set()
        for c in models:
            if c.spirit:
                refuse("spirit_has_no_group", spirit=c)
            if (c.sheet.name, c.side, c.reserve) in seen:
                refuse("named_twice", id=c.id)
            seen.add((c.sheet.name, c.side, c.reserve))
            members, wanted = group_of(play.encounter, c), self.counts[c.id]
            if going := members[wanted:]:
                play.log("left", who=going, count=len(going))
                remove_from_encounter(play, *(one.id for one in going))
            elif wanted > len(members):
                _add_copies(play, play.get(c.id), wanted - len(members))
        if not play.events:
            refuse("nothing_changed")


def _add_copies(play: Play, c: Combatant, count: int) -> None:
    """Add unhurt copies of a combatant, with the same cover, light and surprise."""
    alike = Enlist(side=c.side, hidden=c.hidden, reserve=c.reserve, alias=c.alias, count=count)
    shared = tuple(held for held in c.conditions if held.kind in ("surprised", *COVER, *LIGHT))
    for copy in alike.enlist(play, c.sheet, c.ic):
        play.change(copy.id, conditions=shared)
