"""Checking a spell's targets, and rolling their resistance."""

from typing import NamedTuple

from core.dice.pools import rating_parts
from core.dice.rolls import Roll
from core.mechanics.magic.defense import use_defense_dice
from core.mechanics.matrix.machines import MACHINE_SPELL_THRESHOLD
from core.mechanics.matrix.network import get_node, get_people_among
from core.mechanics.rolling import can_dodge, record_helpless_roll, roll
from core.model.combatant import Combatant
from core.model.facts import Who
from core.model.limits import Hits, Name, Positive, Rating, Signed, Value
from core.model.magic import TargetResult
from core.model.spell import Spell
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats


class Target(Value, frozen=True):
    """A spell's target: a person or a machine by `id`, or an `object` by its threshold.

    By default, only the caster is `willing`.
    """

    id: Name | None = None
    object: Positive | None = None
    willing: bool | None = None
    hits: Hits | None = None
    modifier: Signed = 0
    use_defense: bool = True
    threshold: Rating | None = None  # this target's own Signature


class Contest(NamedTuple):
    """The result of a spell's test against one target.

    `spare` is how many hits can be spent with the spell still affecting that target.
    """

    target: Target
    combatant: Combatant | None
    resistance: Roll | None
    threshold: int
    net: int
    spare: int

    @property
    def reached(self) -> bool:
        """Whether the spell affects this target, before any hits are spent."""
        return self.spare >= 0 and self.net >= (1 if self.resistance else 0)

    def reach(self, spent: int) -> TargetResult:
        """Return the spell's successes and margin on this target, less the `spent` hits."""
        margin = self.net - spent
        successes = margin if self.resistance else margin + 1
        if self.combatant:
            return TargetResult(self.combatant.id, successes, margin)
        return TargetResult("", successes, margin, machine=self.target.id)


def identify_target(play: Play, target: Target) -> Combatant | Who | None:
    """Return the combatant or the machine that is targeted, or None for any other object."""
    if target.id is None:
        return None
    return play.combatants.get(target.id) or get_node(play, target.id).who


def object_threshold(play: Play, target: Target) -> int:
    """Return the threshold to affect a machine or an object, or 0 for a person."""
    return MACHINE_SPELL_THRESHOLD if target.id in play.encounter.icons else target.object or 0


def check_targets(
    play: Play, caster: Combatant, spell: Spell, targets: tuple[Target, ...], *, radius: bool
) -> list[Combatant]:
    """Refuse a list that the spell cannot take, and return the combatants in it."""
    if any((target.id is None) == (target.object is None) for target in targets):
        refuse("target_unclear")
    refuse_repeats(target.id for target in targets if target.id)
    people = get_people_among(play, [target.id for target in targets if target.id])
    most = caster.sheet.magic if spell.allows_many_targets else 1
    if len(targets) > most and not (radius and "area" in spell.traits):
        refuse("too_many_targets", what=spell.term, most=most)
    if spell.needs_patient and not people:
        refuse("needs_patient", spell=spell.term)
    return people


def roll_spell_resistance(
    play: Play, caster: Combatant, spell: Spell, target: Target
) -> Roll | None:
    """Roll a target's resistance or dodge, or return None if the target does not oppose it."""
    willing = target.id == caster.id if target.willing is None else target.willing
    if target.id is None or target.id in play.encounter.icons or willing or not spell.resistible:
        return None
    c, encounter = play.get(target.id), play.encounter
    if "indirect" not in spell.traits:
        base = rating_parts(encounter, c, "charisma") + use_defense_dice(
            play, c, use=target.use_defense
        )
        return roll(play, c, "resist", base, target.hits, target.modifier)
    if not can_dodge(c):
        return record_helpless_roll(play, c, "dodge")
    base = rating_parts(encounter, c, "agility", "dodge")
    if encounter.house.defense_joins_dodge:
        base += use_defense_dice(play, c, use=target.use_defense)
    return roll(play, c, "dodge", base, target.hits, target.modifier)
