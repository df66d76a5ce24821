"""Initiative scores, the order, and who is next."""

from core.encounter import Combatant, Encounter
from core.monitors import conscious


def initiative(c: Combatant) -> int:
    sheet = c.sheet
    if sheet.initiative is not None:
        return sheet.initiative
    return (sheet.intelligence if c.astral else sheet.reaction) + 3 * sheet.passes


def order(encounter: Encounter, round: int | None = None) -> list[Combatant]:
    """Everyone but the reserves, first to last, in this round or the one given."""
    now = round or encounter.round or 1

    def rank(c: Combatant) -> tuple[int, ...]:
        return c.first_round != now, -initiative(c), -c.sheet.edge, -c.sheet.reaction, c.joined

    return sorted((c for c in encounter.combatants.values() if not c.reserve), key=rank)


def lineup(encounter: Encounter) -> list[Combatant]:
    """The order, then the reserves."""
    return order(encounter) + [c for c in encounter.everyone() if c.reserve]


def able(encounter: Encounter, round: int | None = None) -> list[Combatant]:
    """Those who take turns, in order."""
    held = encounter.being_bound()
    return [
        c
        for c in order(encounter, round)
        if conscious(c) and c.id not in held and not (c.spirit and c.spirit.banished)
    ]


def still_to_play(encounter: Encounter) -> list[Combatant]:
    """Who gets the turn this round, in sequence: the interrupted, the rest, then the delayed.

    Those who paid Edge to act first come before them all.
    """
    actors = {c.id: c for c in able(encounter) if c.id != encounter.turn}
    resumed = [actors[id] for id in reversed(encounter.interrupted) if id in actors]
    fresh = [c for c in actors.values() if c.turn_round < encounter.round]
    waiting = {c.id for c in resumed + fresh}
    first = [c for c in actors.values() if c.id in waiting and c.first_round == encounter.round]
    others = [c for c in resumed + fresh if c.first_round != encounter.round]
    return first + others + [c for c in actors.values() if c.delayed]


def up_next(encounter: Encounter) -> Combatant | None:
    coming = still_to_play(encounter) or able(encounter, encounter.round + 1)
    return coming[0] if coming else None
