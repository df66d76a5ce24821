"""The context in which sharp tactics weigh the moves of one turn."""

from collections.abc import Collection
from typing import Literal

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import DamageKind
from core.model.monitors import boxes_left, raw_wound_modifier
from core.rehearsal.choices import Front
from core.rehearsal.forecasts import Forecasts
from core.rehearsal.sharp.danger import Danger, boxes_to_fall

Habit = Literal[
    "focus", "edge", "points", "hinder", "counter", "dispel", "heal", "first_aid", "summon"
]
DRAIN_WEIGHT = 0.5  # stun boxes mostly go on a monitor that bullets leave alone


class Turn:
    """One turn of combatant `c`, with the estimates that their moves are weighed by.

    `foes` leaves out the hidden unless all are, and is sorted by `price`, highest first. `danger`
    holds the danger of `c` and of those foes, by id.
    """

    def __init__(
        self,
        encounter: Encounter,
        c: Combatant,
        front: Front,
        judge: Danger,
        forecasts: Forecasts,
        habits: Collection[Habit],
    ) -> None:
        self.encounter, self.c, self.front = encounter, c, front
        self.judge, self.forecasts, self.habits = judge, forecasts, habits
        self.situation = forecasts.situation(encounter, c)
        foes = [encounter.combatants[id] for id in front.foes]
        foes = [foe for foe in foes if not foe.hidden] or foes
        self.danger = {one.id: judge.of(encounter, one) for one in (c, *foes)}
        self._weights = self._weigh_camps(foes)
        self.foes = sorted(foes, key=self.price, reverse=True)

    def _weigh_camps(self, foes: list[Combatant]) -> dict[str, float]:
        """Return a weight for each enemy side: its camp's danger relative to the strongest.

        A weaker camp counts for less, as it is busy fighting the others. With only one enemy camp,
        the result is empty.
        """
        camps = {side: self.judge.camps.of(side) for side in {foe.side for foe in foes}}
        if len(set(camps.values())) < 2:
            return {}
        strength = dict.fromkeys(camps.values(), 0.0)
        for foe in foes:
            strength[camps[foe.side]] += self.danger[foe.id]
        return {side: strength[camp] / max(strength.values()) for side, camp in camps.items()}

    def price(self, c: Combatant, kind: DamageKind = "physical") -> float:
        """Return the worth of one box of damage on a combatant."""
        danger = self.danger.get(c.id) or self.judge.of(self.encounter, c)
        return danger * self._weights.get(c.side, 1) / boxes_to_fall(c, kind)

    def reaches(self, foe: Combatant) -> bool:
        """Return whether `c` has any attack that can be used on this foe."""
        return bool(self.forecasts.prospects(self.encounter, self.c, foe, self.situation))

    def drain_cost(self, boxes: float) -> float:
        """Return the worth that `c` loses by taking this much Drain."""
        return DRAIN_WEIGHT * boxes * self.danger[self.c.id] / max(1, boxes_left(self.c, "stun"))

    def can_bear_drain(self, drain: int) -> bool:
        """Return whether `c` would stay conscious after this much Drain."""
        return drain < boxes_left(self.c, "stun")

    def weakening(self, c: Combatant, dice: float) -> float:
        """Return how much a combatant's danger drops if they lose this many dice."""
        danger = self.danger.get(c.id) or self.judge.of(self.encounter, c)
        return danger - self.judge.of(self.encounter, c, dice)

    def mean_hits(self, attribute: int, skill: str) -> float:
        """Return the mean hits of `c` with this attribute rating and skill, after wounds."""
        wounds = raw_wound_modifier(self.c, self.encounter.house)
        return max(0, attribute + self.c.sheet.skill(skill) + wounds) / 3
