"""Suggesting the move of whoever has the turn, as the rehearsal's tactics would play it."""

from typing import NamedTuple

from msgspec.structs import replace

from core.commands.people.roster import Remove
from core.engine.resolving import resolve
from core.model.camps import Camps
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import USUAL_METERS
from core.model.visibility import ids_out_of_sight
from core.play.outcomes import Outcome
from core.play.reporting import Refused
from core.rehearsal.choices import ChosenMove
from core.rehearsal.fights import Fights, Idleness, Plan


class Suggestion(NamedTuple):
    """A `move`, or else why there is none, with the foe that this is about."""

    move: ChosenMove | None
    idleness: tuple[Idleness, Combatant] | None = None


def _as_known_to(encounter: Encounter, c: Combatant) -> Encounter:
    """Return the fight without the people and icons of other camps that `c`'s cannot see.

    Its seed and its step are fixed, so that a target drawn by lot owes nothing to the fight's dice.
    """
    camps = Camps(encounter)
    sides = {id: one.side for id, one in encounter.combatants.items()}
    sides |= {id: icon.side for id, icon in encounter.icons.items()}
    friends = {side for side in sides.values() if camps.of(side) == camps.of(c.side)}
    unseen = ids_out_of_sight(encounter, friends)
    weapons = {id for id, icon in encounter.icons.items() if icon.weapon}
    unknown = sorted(id for id in unseen - weapons if sides[id] not in friends)
    if unknown:
        outcome = resolve(encounter, Remove(target=unknown[0], targets=tuple(unknown[1:])))
        encounter = outcome.encounter if isinstance(outcome, Outcome) else encounter
    place_in_line = sum(one.joined < c.joined for one in encounter.combatants.values())
    return replace(encounter, seed=encounter.round, step=place_in_line)


def _meters(encounter: Encounter, c: Combatant) -> int:
    """Return the range of someone's last shot, or else of the last one that their side fired."""
    allies = (one for one in encounter.combatants.values() if one.side == c.side)
    shots = [(one is c, one.last_attack) for one in allies if one.last_attack]
    ranged = ((is_own, shot.step, shot.range) for is_own, shot in shots if shot and shot.range)
    return max(ranged, default=(False, 0, USUAL_METERS))[2]


def suggest(encounter: Encounter, c: Combatant) -> Suggestion:
    """Return what `c`, who has the turn, would do. With no foe in sight, it has no reason."""
    try:
        fights = Fights(Plan(_as_known_to(encounter, c), meters=_meters(encounter, c)))
    except Refused:
        return Suggestion(None)
    move = fights.first_move()
    return Suggestion(move, None if move else fights.why_idle(fights.start))
