"""Careless tactics in the physical world: the best attack on a random foe."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice

from core.commands.magic.defense import Defend
from core.dice.rolls import pick_index
from core.mechanics.fight.sight import cover_modifiers, is_unseen
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.spell import Spell
from core.rehearsal.choices import ChosenMove, MoveReason
from core.rehearsal.forecasts import Forecasts, is_spent_grenade, is_too_risky
from core.rehearsal.prospects import Prospect, attack_command_for


def _random_foe_index(encounter: Encounter, foes: Sequence[str]) -> int:
    """Return a random index into `foes`, fixed by the encounter's seed and step."""
    return pick_index(len(foes), f"{encounter.seed} {encounter.step} foe") if len(foes) > 1 else 0


def random_foe(encounter: Encounter, foes: Sequence[str]) -> Combatant:
    """Return a foe picked at random, the same one throughout a step.

    There is no map to choose by, and picking the softest would make armor divert attacks to allies.
    """
    return encounter.combatants[foes[_random_foe_index(encounter, foes)]]


def _area_targets(
    encounter: Encounter, spell: Spell, foes: Sequence[str], most: int
) -> list[Combatant]:
    """Pick up to `most` targets for an area spell, starting from the random foe.

    One roll serves the whole area, so foes who would penalize it are picked only if all would.
    """
    first = _random_foe_index(encounter, foes)
    in_the_open: list[Combatant] = []
    hard_to_hit: list[Combatant] = []
    for id in chain(foes[first:], foes[:first]):
        foe = encounter.combatants[id]
        hinders = "indirect" in spell.traits and (
            cover_modifiers([foe]) or is_unseen(encounter, foe)
        )
        (hard_to_hit if hinders else in_the_open).append(foe)
        if len(in_the_open) == most:
            break
    return in_the_open or hard_to_hit[:most]


class Tactics:
    """The careless tactics, for any number of fights from one `start`."""

    def __init__(self, start: Encounter, meters: int) -> None:
        self.meters, self.forecasts = meters, Forecasts(start, meters)

    def defense(self, c: Combatant, allies: Sequence[str], foes: Sequence[str]) -> Defend | None:
        """Return the command that shares a magician's defense dice, or None if none is needed.

        It is needed against a foe whose spells can be resisted. The dice are dealt one at a time,
        the magician first.
        """
        is_menaced = not self.forecasts.menacing.isdisjoint(foes)
        if c.defense or not c.sheet.trained("counterspelling") or not is_menaced:
            return None
        magic = c.sheet.magic
        wards = [c.id, *(id for id in allies if id != c.id)][:magic]
        dice = dict.fromkeys(wards, 0)
        for id in islice(cycle(wards), min(c.sheet.skill("counterspelling"), magic * len(wards))):
            dice[id] += 1
        return Defend(caster=c.id, dice=dice)

    def _prospects_with_targets(
        self, encounter: Encounter, c: Combatant, foes: Sequence[str]
    ) -> Iterator[tuple[Prospect, list[Combatant]]]:
        """Yield each possible attack with its targets. An area spell is estimated on the first."""
        foe, forecast = random_foe(encounter, foes), self.forecasts.prospects
        for prospect in forecast(encounter, c, foe):
            means = prospect.means
            if not (isinstance(means, Spell) and means.allows_many_targets):
                yield prospect, [foe]
                continue
            caught = _area_targets(encounter, means, foes, c.sheet.magic)
            others = [prospect] if caught[0] is foe else forecast(encounter, c, caught[0])
            yield from ((other, caught) for other in others if other.means.id == means.id)

    def move(self, encounter: Encounter, c: Combatant, foes: Sequence[str]) -> ChosenMove | None:
        """Return the best attack on a random foe, by boxes dealt less boxes taken, or None."""
        best, best_worth, drained = None, 0.0, False
        for prospect, targets in self._prospects_with_targets(encounter, c, foes):
            means = prospect.means
            if is_too_risky(c, prospect):
                drained = True
            elif prospect.dealt and not (isinstance(means, Weapon) and is_spent_grenade(c, means)):
                worth = len(targets) * prospect.dealt - prospect.taken
                if best is None or worth > best_worth:
                    best, best_worth = (prospect, targets), worth
        if best is None or (drained and best_worth < 0):
            return None
        (means, mode, dealt, _taken, _stakes, through), targets = best
        command = attack_command_for(encounter, c, means, mode, targets, self.meters, through)
        return ChosenMove(command, (MoveReason("lot", c.id, targets[0].id, dealt),))

    def is_too_drained(self, encounter: Encounter, c: Combatant, foe: Combatant) -> bool:
        """Return whether Drain makes any of the spells that `c` has against a foe too risky."""
        return any(is_too_risky(c, one) for one in self.forecasts.prospects(encounter, c, foe))
