"""Estimating how dangerous each combatant is, so that all moves can be compared in one unit.

The unit is boxes per turn. Taking out a foe who deals 3 is worth 3, and one box on them is worth 3
divided by the boxes that they have left.
"""

from typing import NamedTuple

from msgspec.structs import replace

from core.mechanics.weapons.wielding import is_hacked
from core.model.auras import active_auras
from core.model.camps import Camps
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import DamageKind
from core.model.monitors import boxes_left, is_online, matrix_boxes, raw_wound_modifier
from core.model.spell import Modifier, Spell, Weakening
from core.rehearsal.choices import Front
from core.rehearsal.forecasts import Forecasts
from core.rehearsal.prospects import machines_of
from core.rehearsal.worlds import is_hacker

LEAST_DANGER = 0.2  # so that harmless foes are still worth attacking
MATRIX_DANGER = 2.0  # the assumed danger of a hacker or an IC
SPIRIT_DANGER = 0.6  # for each point of Force
_FOES_SAMPLED = 3
_STEEPNESS = 1.6  # damage falls faster than the pool, as a test is opposed


class Means(NamedTuple):
    """A weapon, a spell, a machine or a deck, with the boxes that it deals a turn."""

    boxes: float
    dice: int
    id: str
    kind: str = "carried"


def dice_lost(spell: Spell) -> int:
    """Return the dice that each success of a sustained spell takes off its target's attacks."""
    match spell.effect:
        case Modifier(each, "", False, False) if spell.sustained:
            return max(0, -each)
        case Weakening("agility") if spell.sustained:
            return 1
    return 0


def boxes_to_fall(c: Combatant, kind: DamageKind = "physical") -> int:
    """Return how many more boxes would take a combatant out; at least 1."""
    if c.ic:
        return max(1, matrix_boxes(c.ic.rating) - c.persona.working.boxes)
    return max(1, boxes_left(c, kind))


def _dice_penalty(encounter: Encounter, c: Combatant) -> int:
    """Return the dice that a combatant loses to wounds and hindering spells."""
    hindered = sum([dice_lost(a.spell) * a.successes for a in active_auras(encounter, c.id)])
    return hindered - raw_wound_modifier(c, encounter.house)


def _ready(c: Combatant) -> Combatant:
    """Return a combatant as they will soon be: not surprised, and in their body or a machine."""
    conditions = tuple(one for one in c.conditions if one.kind != "surprised")
    return replace(c, conditions=conditions, place=c.place if c.machine else None)


class Danger:
    """An estimator of the boxes that each combatant deals per turn.

    Each one's attacks are estimated once, against the foes that they have at the `start`.
    """

    def __init__(self, start: Encounter, fronts: dict[str, Front], forecasts: Forecasts) -> None:
        alert = {id: _ready(c) for id, c in start.combatants.items()}
        self.camps = Camps(start)
        self._start, self._fronts = replace(start, combatants=alert), fronts
        self._forecasts = forecasts
        self._known: dict[str, tuple[list[Means], int]] = {}

    def _estimate_means(self, c: Combatant) -> list[Means]:
        """List a combatant's means of attack, best first, averaged over a sample of their foes."""
        start, like, front = self._start, self._forecasts.like, self._fronts.get(c.side)
        foes = front.foes if front and not c.ic else []
        sampled = list({like[id]: id for id in foes}.values())[:_FOES_SAMPLED]
        found: dict[str, Means] = {}
        for id in sampled:
            for one in self._forecasts.prospects(start, c, start.combatants[id]):
                many = isinstance(one.means, Spell) and one.means.allows_many_targets
                boxes = one.dealt * (min(len(foes), c.sheet.magic) if many else 1) / len(sampled)
                key, kind = one.through or one.means.id, "machine" if one.through else "carried"
                boxes += found[key].boxes if key in found else 0
                found[key] = Means(boxes, one.stakes.dice, key, kind)
        wired = [Means(MATRIX_DANGER, 2 * c.matrix_rating, "", "deck")] * bool(c.ic or is_hacker(c))
        return sorted((*found.values(), *wired), reverse=True)

    def _cached_means(self, c: Combatant) -> tuple[list[Means], int]:
        """Return a combatant's means, best first, and the dice penalty that they assume."""
        at_start = self._start.combatants.get(c.id)
        if at_start is None:  # summoned since
            force = c.spirit.force if c.spirit else 1
            return [Means(SPIRIT_DANGER * force, 2 * force, "")], 0
        if c.id not in self._known:
            self._known[c.id] = self._estimate_means(at_start), _dice_penalty(self._start, at_start)
        return self._known[c.id]

    def _is_usable(self, encounter: Encounter, c: Combatant, means: Means) -> bool:
        """Return whether `c` can still use a means of attack."""
        if means.kind == "deck":
            return is_online(c)
        if means.kind == "machine":
            return any(machine.id == means.id for machine in machines_of(encounter, c))
        return not (encounter.icons and is_hacked(encounter, c.id, means.id))

    def of(
        self, encounter: Encounter, c: Combatant, fewer: float = 0, without: str | None = None
    ) -> float:
        """Return the boxes that `c` deals per turn, with `fewer` dice or `without` one means."""
        every, penalty_then = self._cached_means(c)
        for means in every:
            if means.id != without and means.dice and self._is_usable(encounter, c, means):
                dice = max(0, means.dice + penalty_then - _dice_penalty(encounter, c) - fewer)
                return max(LEAST_DANGER, means.boxes * float((dice / means.dice) ** _STEEPNESS))
        return LEAST_DANGER
