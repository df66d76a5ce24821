"""What someone does with their turn when nobody is at the table."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, cycle, islice
from operator import attrgetter

from msgspec import json
from msgspec.structs import replace

from core.engine.play import Command
from core.magic.defense import Defend, defense_dice
from core.model.armory import Weapon
from core.model.encounter import Combatant, Encounter
from core.model.monitors import boxes_left, raw_wound_modifier
from core.model.spell import Spell
from core.rehearsal.prospects import Prospect, arsenal, attack_spells, command_for, prospects
from core.rolls.dice import pick_index
from core.rolls.odds import odds
from core.rolls.sight import is_unseen, ranged_at
from core.weapons.wielding import rounds_left

__all__ = ["Tactics", "drawn_foe"]

_MOST_RISK = Fraction(1, 20)  # of passing out from a spell's Drain
_MOST_REMEMBERED = 10_000
_ID = attrgetter("id")


def _is_thrown_away(c: Combatant, weapon: Weapon) -> bool:
    grenade = weapon.blast and weapon.skill == "throwing_weapons"
    return grenade and weapon.rounds > 0 and not rounds_left(c, weapon)


def _is_too_risky(c: Combatant, prospect: Prospect) -> bool:
    if not isinstance(prospect.means, Spell):
        return False
    left = boxes_left(c, "stun")
    if prospect.means.dv < left:
        return False
    return odds(replace(prospect.stakes, drops_at=left)).least_drops > _MOST_RISK


def _lot(encounter: Encounter, foes: Sequence[str]) -> int:
    return pick_index(len(foes), f"{encounter.seed} {encounter.step} foe") if len(foes) > 1 else 0


def drawn_foe(encounter: Encounter, foes: Sequence[str]) -> Combatant:
    """By lot and not by merit: there is no map, and armor must not turn blows on an ally."""
    return encounter.combatants[foes[_lot(encounter, foes)]]


def _caught(encounter: Encounter, spell: Spell, foes: Sequence[str], most: int) -> list[Combatant]:
    """One roll serves an area, so those who would hinder it are left out while there are others."""
    first = _lot(encounter, foes)
    in_the_open: list[Combatant] = []
    hard_to_hit: list[Combatant] = []
    for id in chain(foes[first:], foes[:first]):
        foe = encounter.combatants[id]
        hinders = "indirect" in spell.traits and (ranged_at([foe]) or is_unseen(encounter, foe))
        (hard_to_hit if hinders else in_the_open).append(foe)
        if len(in_the_open) == most:
            break
    return in_the_open or hard_to_hit[:most]


class Tactics:
    """For any number of fights from one `start`. What it remembers changes no choice."""

    def __init__(self, start: Encounter, meters: int) -> None:
        self.meters = meters
        self._arsenals = {c.id: arsenal(c) for c in start.everyone()}
        # The members of a group have the same prospects, so they go by the first one's id.
        firsts: dict[bytes, str] = {}
        self._like = {
            c.id: firsts.setdefault(json.encode((c.sheet, c.spirit, self._arsenals[c.id])), c.id)
            for c in start.everyone()
        }
        self._known: dict[Hashable, list[Prospect]] = {}
        self._menacing = {
            c.id
            for c in start.everyone()
            for spell in attack_spells(start, c)
            if "indirect" not in spell.traits or start.house.defense_joins_dodge
        }

    def _situation(self, encounter: Encounter, c: Combatant) -> Hashable:
        """All that their dice depend on, and that a rehearsal can change."""
        spells = tuple(map(_ID, encounter.spells_about(c.id)))
        wounds = raw_wound_modifier(c, encounter.house)
        return self._like.get(c.id, c.id), wounds, c.conditions, c.hidden, spells

    def _prospects(self, encounter: Encounter, c: Combatant, foe: Combatant) -> list[Prospect]:
        warded = defense_dice(encounter, foe) if c.id in self._menacing else 0
        key = self._situation(encounter, c), self._situation(encounter, foe), warded
        known = self._known.get(key)
        if known is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            weapons = self._arsenals.get(c.id) or arsenal(c)
            known = self._known[key] = prospects(encounter, c, weapons, foe, self.meters)
        return known

    def defense(self, c: Combatant, allies: Sequence[str], foes: Sequence[str]) -> Defend | None:
        """Against a foe whose spells can be resisted: a die each in turn, the magician first."""
        if c.defense or not c.sheet.trained("counterspelling") or self._menacing.isdisjoint(foes):
            return None
        magic = c.sheet.magic
        wards = [c.id, *(id for id in allies if id != c.id)][:magic]
        dice = dict.fromkeys(wards, 0)
        for id in islice(cycle(wards), min(c.sheet.skill("counterspelling"), magic * len(wards))):
            dice[id] += 1
        return Defend(caster=c.id, dice=dice)

    def _aimed(
        self, encounter: Encounter, c: Combatant, foes: Sequence[str]
    ) -> Iterator[tuple[Prospect, list[Combatant]]]:
        """Each prospect with its targets. That of an area spell is for the first of them."""
        foe = drawn_foe(encounter, foes)
        for prospect in self._prospects(encounter, c, foe):
            means = prospect.means
            if not (isinstance(means, Spell) and means.takes_many):
                yield prospect, [foe]
                continue
            caught = _caught(encounter, means, foes, c.sheet.magic)
            others = [prospect] if caught[0] is foe else self._prospects(encounter, c, caught[0])
            yield from ((other, caught) for other in others if other.means.id == means.id)

    def attack(self, encounter: Encounter, c: Combatant, foes: Sequence[str]) -> Command | None:
        """The best they have against a foe drawn by lot: the most boxes dealt, less those taken."""
        best, best_worth, drained = None, 0.0, False
        for prospect, targets in self._aimed(encounter, c, foes):
            means = prospect.means
            if _is_too_risky(c, prospect):
                drained = True
            elif prospect.dealt and not (isinstance(means, Weapon) and _is_thrown_away(c, means)):
                worth = len(targets) * prospect.dealt - prospect.taken
                if best is None or worth > best_worth:
                    best, best_worth = (prospect, targets), worth
        if best is None or (drained and best_worth < 0):
            return None
        prospect, targets = best
        return command_for(encounter, c, prospect.means, prospect.mode, targets, self.meters)

    def is_too_drained(self, encounter: Encounter, c: Combatant, foe: Combatant) -> bool:
        return any(_is_too_risky(c, prospect) for prospect in self._prospects(encounter, c, foe))
