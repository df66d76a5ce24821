"""Who dealt the boxes of a rehearsed fight."""

from core.model.encounter import Encounter
from core.play.outcomes import Outcome

Dealt = dict[tuple[str, str], int]  # boxes, by the side that took them and the id that dealt them
_DEFENSES = "dodge", "parry", "resist", "defense"


def _boxes(encounter: Encounter, id: str) -> int:
    c = encounter.combatants.get(id)
    return c.physical + c.stun + (c.matrix.working.boxes if c.matrix else 0) if c else 0


def count_blows(before: Encounter, outcome: Outcome, dealt: Dealt) -> None:
    """Count the boxes of one exchange."""
    made, after = outcome.rolls[0], outcome.encounter
    for answer in outcome.rolls[1:]:
        if answer.purpose not in _DEFENSES:
            continue
        won = answer.purpose == "parry" and answer.hits > made.hits
        winner, loser = (answer.who, made.who) if won else (made.who, answer.who)
        if (boxes := _boxes(after, loser.id) - _boxes(before, loser.id)) > 0:
            key = loser.side, winner.id
            dealt[key] = dealt.get(key, 0) + boxes
