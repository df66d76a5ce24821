"""Counting the damage that each combatant deals in a rehearsed fight."""

from core.model.encounter import Encounter
from core.play.outcomes import Outcome

DamageDealt = dict[
    tuple[str, str], int
]  # boxes, by the side that took them and the id that dealt them
_DEFENSES = "dodge", "parry", "resist", "defense"


def _total_damage(encounter: Encounter, id: str) -> int:
    """Return a combatant's physical, stun and Matrix boxes together, or 0 if they are gone."""
    c = encounter.combatants.get(id)
    return c.physical + c.stun + (c.matrix.working.boxes if c.matrix else 0) if c else 0


def tally_damage(before: Encounter, outcome: Outcome, dealt: DamageDealt) -> None:
    """Add the damage of one step to `dealt`, crediting the attacker or a defender who ripostes."""
    attack, after = outcome.rolls[0], outcome.encounter
    for defense in outcome.rolls[1:]:
        if defense.purpose not in _DEFENSES:
            continue
        won = defense.purpose == "parry" and defense.hits > attack.hits
        winner, loser = (defense.who, attack.who) if won else (attack.who, defense.who)
        if (boxes := _total_damage(after, loser.id) - _total_damage(before, loser.id)) > 0:
            key = loser.side, winner.id
            dealt[key] = dealt.get(key, 0) + boxes
