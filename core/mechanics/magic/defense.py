"""Magical defense: sharing out dice, using them up, and getting them back."""

from msgspec.structs import replace

from core.dice.pools import Part, part
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.magic import DefenseShare
from core.play.play import Play


def protectors(encounter: Encounter, id: str) -> list[Combatant]:
    """Return those who give this combatant defense dice and can see them."""
    return [
        p for p in encounter.combatants.values() if id in p.defense and id not in p.out_of_sight
    ]


def defense_dice(encounter: Encounter, c: Combatant) -> int:
    """Return the dice that someone would add to resist a spell right now."""
    return c.sheet.adept_defense + sum(p.defense[c.id].left for p in protectors(encounter, c.id))


def use_defense_dice(play: Play, c: Combatant, *, use: bool) -> list[Part]:
    """Return the defense dice for a resistance roll. With `use`, all shared dice are spent."""
    shared = 0
    for protector in protectors(play.encounter, c.id) if use else ():
        share = protector.defense[c.id]
        shared += share.left
        defense = protector.defense | {c.id: replace(share, left=0)}
        play.change(protector.id, defense=defense, defense_used=protector.defense_used + share.left)
    return [p for p in (part("defense", shared), part("adept", c.sheet.adept_defense)) if p.value]


def with_defense_refreshed(c: Combatant) -> Combatant:
    """Return a combatant with all the defense dice that they share out available again."""
    defense = {id: DefenseShare(share.dice, share.dice) for id, share in c.defense.items()}
    return replace(c, defense=defense, defense_used=0)
