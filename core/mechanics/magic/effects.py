"""Applying, describing and ending the effects of spells."""

from core.dice.rolls import grade_of_net
from core.mechanics.fight.conditions import impose_condition
from core.mechanics.fight.damage import deal_damage, heal_boxes
from core.mechanics.matrix.machines import damage_machine
from core.model import spell as fx
from core.model.auras import barrier_boxes, barrier_structure
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.encounter import Encounter
from core.model.facts import Event, Term
from core.model.limits import MOST_RATING
from core.model.magic import Casting, TargetResult
from core.model.monitors import health_state
from core.model.nodes import find_node
from core.model.spell import Spell
from core.play.play import Play
from core.play.reporting import FactInput, event

NOBODY = Term("target", "none")
HANDS_MODIFIER = -2


def armor_ignored(encounter: Encounter, spell: Spell) -> int:
    """Return the armor that a spell ignores: all for a direct one under the house rule, or none."""
    return MOST_RATING if "direct" in spell.traits and encounter.house.direct_ignores_armor else 0


def describe_spell_effect(encounter: Encounter, casting: Casting, reach: TargetResult) -> Event:
    """Return an event that says, in numbers, what a lasting spell does to one target."""
    spell, caster = encounter.spell(casting.spell), encounter.combatants[casting.caster]
    target, successes = encounter.combatants.get(reach.target), reach.successes
    machine = find_node(encounter, reach.machine)
    facts: dict[str, FactInput] = {
        "spell": spell.term,
        "who": caster,
        "target": target or (machine.who if machine else NOBODY),
        "successes": successes,
    }
    match spell.effect:
        case fx.Modifier(each, skill, situational, on_caster):
            facts |= {"modifier": each * successes} | ({"target": caster} if on_caster else {})
            if situational:
                return event("holds_situational", **facts)
            if skill:
                return event("holds_skill", skill=Term("skill", skill), **facts)
            return event("holds_modifier", **facts)
        case fx.Weakening(attribute):
            return event("holds_weakening", attribute=Term("attribute", attribute), **facts)
        case fx.Relief():
            return event("holds_relief", **facts)
        case fx.Antitoxin():
            return event("holds_antitoxin", toxin=casting.toxin, **facts)
        case fx.Detection():
            return event("holds_detection", **facts)
        case fx.Probe():
            return event("holds_probe", grade=grade_of_net(reach.margin), **facts)
        case fx.Concealment():
            return event("holds_concealment", bonus=2 * successes, **facts)
        case fx.Barrier(living_only):
            facts |= {
                "structure": barrier_structure(casting),
                "left": barrier_boxes(casting) - casting.marked,
            }
            if living_only:
                return event("holds_mana_barrier", meters=caster.sheet.magic, **facts)
            return event("holds_barrier", **facts)
        case fx.Hands():
            return event("holds_hands", modifier=HANDS_MODIFIER, **facts)
        case fx.Control():
            return event("holds_control", **facts)
        case fx.Storm():
            return event("holds_storm", **facts)
        case fx.Levitation():
            return event("holds_levitation", meters=caster.sheet.magic * successes, **facts)
    return event("holds", **facts)


def _apply_to_target(
    play: Play, casting: Casting, reach: TargetResult, target: Combatant | None
) -> None:
    """Apply a spell's damage, knockdown, healing or stabilizing to one target, or log its effect.

    `target` is None for a machine, an object or no target. Warn if healing meets boxes from Drain,
    or if the one to stabilize is not dying.
    """
    spell = play.spell(casting.spell)
    match spell.effect, target:
        case fx.Damage(damage), Combatant() as c:
            ignored = armor_ignored(play.encounter, spell)
            deal_damage(play, c.id, damage, reach.margin, "physical", ignored, spell.harm)
        case fx.Damage(damage), None if reach.machine:
            damage_machine(play, reach.machine, damage, reach.margin)
        case fx.Damage(damage), None:
            play.log("object_damaged", damage=damage + reach.margin)
        case fx.Knockdown(), Combatant() as c:
            if reach.footing < reach.successes:
                impose_condition(play, c.id, Condition("prone"))
            else:
                play.log("keeps_footing", who=c)
        case fx.Healing(), Combatant() as c:
            healable = 0 if c.dead else c.physical - c.drain
            if reach.successes > healable and c.drain:
                play.warn("drain_not_healed", who=c, boxes=c.drain)
            heal_boxes(play, c.id, min(reach.successes, healable), "physical")
        case fx.Stabilizing(), Combatant() as c:
            if health_state(c) == "dying":
                play.change(c.id, stable=True)
            else:
                play.warn("not_dying", who=c)
        case _:
            play.events.append(describe_spell_effect(play.encounter, casting, reach))


def apply_spell(play: Play, casting: Casting) -> None:
    """Apply a spell to each of its targets, and keep it in play if it is sustained."""
    for reach in casting.reaches:
        _apply_to_target(play, casting, reach, play.combatants.get(reach.target))
    if casting.reaches and play.spell(casting.spell).sustained:
        play.spells[casting.id] = casting


def end_spell(play: Play, id: str) -> None:
    """Remove the sustained casting with this id, and log its end."""
    casting = play.spells.pop(id)
    play.log("spell_ended", who=play.get(casting.caster), spell=play.spell(casting.spell).term)
