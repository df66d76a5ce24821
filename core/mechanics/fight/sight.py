"""Attack modifiers for light, cover and unseen combatants, and coming out of hiding."""

from collections.abc import Sequence

from core.dice.pools import Part, part
from core.mechanics.fight.conditions import lift_condition
from core.model.auras import active_auras
from core.model.combatant import Combatant
from core.model.conditions import LIGHT, Condition
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.spell import Concealment
from core.play.play import Play

UNSEEN = -4


def _light_penalty_parts(c: Combatant, held: Condition) -> list[Part]:
    """Return a light condition's penalty, and what someone's best sense takes off it."""
    penalty = max(0, -held.modifier)
    reliefs = {
        "low_light": penalty if held.kind == "dim_light" else 0,
        "thermographic": penalty // 2,
    }
    senses = [Part(Term("quality", id), reliefs[id]) for id in c.sheet.qualities if reliefs.get(id)]
    return [Part(held.term, held.modifier), *sorted(senses, key=lambda one: -one.value)[:1]]


def light_modifiers(c: Combatant) -> list[Part]:
    """Return the modifiers that poor light puts on someone's attacks. The worst light counts."""
    if not c.conditions:
        return []
    lights = [_light_penalty_parts(c, held) for held in c.conditions_in_force if held.kind in LIGHT]
    return min(lights, key=lambda parts: sum(one.value for one in parts), default=[])


def cover_modifiers(targets: Sequence[Combatant]) -> list[Part]:
    """Return the modifiers for cover and Anticipation on a ranged attack at these targets.

    One roll serves them all, so the best protected sets it.
    """

    def against(c: Combatant) -> list[Part]:
        wary = [Part(h.term, h.modifier) for h in c.conditions_in_force if h.kind == "anticipation"]
        covers = [Part(h.term, h.against) for h in c.conditions_in_force if h.against]
        return wary + sorted(covers, key=lambda one: one.value)[:1]

    if len(targets) == 1 and not targets[0].conditions:
        return []
    return min(map(against, targets), key=lambda parts: sum(p.value for p in parts), default=[])


def is_unseen(encounter: Encounter, c: Combatant) -> bool:
    """Return whether someone is hidden, hiding or concealed by a spell."""
    for aura in active_auras(encounter, c.id):
        if isinstance(aura.spell.effect, Concealment):
            return True
    return c.hidden or c.has("hiding")


def unseen_offers(encounter: Encounter, role: str, people: Sequence[Combatant]) -> list[Part]:
    """Return an optional penalty if any of these is unseen. `role` is "target" or "attacker".

    It is optional because only the GM knows who has been spotted.
    """
    for c in people:
        if is_unseen(encounter, c):
            return [part(f"unseen_{role}", UNSEEN)]
    return []


def reveal_combatant(play: Play, id: str) -> None:
    """Reveal a hidden combatant. Call it before logging their action, so the players see that."""
    if play.get(id).hidden:
        play.log("revealed", who=play.change(id, hidden=False, lurks=False))


def end_hiding(play: Play, id: str) -> None:
    """End someone's hiding condition, as an attack does."""
    for held in play.get(id).conditions:
        if held.kind == "hiding":
            lift_condition(play, id, held)
