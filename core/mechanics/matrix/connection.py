"""Who may act in the Matrix, and with what dice and modifiers."""

from core.dice.pools import Part, part, rating_parts
from core.mechanics.matrix.network import get_node
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_conscious
from core.play.play import Play
from core.play.reporting import refuse

NOISE_BANDS = {20: 0, 100: -2, 1000: -4, 10_000: -6}
FARTHEST_NOISE = -8
TRODES = -2


def noise_modifier(meters: int) -> int:
    return next((n for limit, n in NOISE_BANDS.items() if meters <= limit), FARTHEST_NOISE)


def get_connected(play: Play, id: str) -> Combatant:
    """Return a combatant who can act in the Matrix now, or refuse."""
    c = play.get(id)
    if not is_conscious(c):
        refuse("not_conscious", who=c)
    if trouble := get_node(play, id).trouble:
        refuse("offline", who=c, state=trouble)
    return c


def matrix_ratings(encounter: Encounter, c: Combatant, skill: str) -> list[Part]:
    """Return a Matrix test's base dice: Intelligence and the skill, or twice an IC's rating."""
    if c.ic:
        return [part("rating", c.ic.rating)] * 2
    return rating_parts(encounter, c, "intelligence", skill)


def matrix_modifiers(c: Combatant, meters: int = 0, zone: int = 0) -> list[Part]:
    """Return a Matrix test's modifiers for deck, trodes, taps, zone and distance, even if 0."""
    return [
        part("deck", c.sheet.deck),
        part("trodes", TRODES if c.sheet.trodes else 0),
        part("taps", -len(c.persona.taps)),
        part("zone", -zone),
        part("noise", noise_modifier(meters)),
    ]
