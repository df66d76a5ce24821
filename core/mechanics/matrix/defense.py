"""An icon's defense roll, and the Overwatch that it adds to the hacker's score."""

from core.dice.pools import Part, part, rating_parts
from core.dice.rolls import Roll
from core.mechanics.matrix.network import change_persona
from core.mechanics.rolling import roll
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.nodes import Node, find_node
from core.play.play import Play


def defense_parts(encounter: Encounter, node: Node) -> list[Part]:
    """Return a node's defense dice, before wounds.

    A file uses its holder's rating. A device or a network uses its direct server's, if that is
    higher and the server is up.
    """
    if node.kind == "persona" and node.user:
        gear = "deck" if node.user.sheet.deck else "commlink"
        return [*rating_parts(encounter, node.user, "intelligence"), part(gear, node.rating)]
    server = find_node(encounter, node.on)
    if server and node.kind == "file":
        return [part("holder", server.rating)]
    shields = server and not server.is_down and node.kind in ("device", "network")
    if server and shields and server.rating > node.rating:
        return [part("server", server.rating)]
    return [part("rating", node.rating)]


def roll_defense(play: Play, node: Node, hits: int | None) -> Roll:
    """Roll and record a node's defense, wounds included, or take the `hits` rolled at the table."""
    base = defense_parts(play.encounter, node)
    if node.user:
        return roll(play, node.user, "defense", base, hits, in_matrix=True)
    wounds = part("matrix_wounds", node.wound_modifier)
    return roll(play, node.who, "defense", base, hits, modifiers=[wounds])


def raise_overwatch(play: Play, c: Combatant, defense: Roll) -> None:
    """Add the defense's hits to the hacker's Overwatch, win or lose. An IC has no score."""
    if defense.hits and not c.ic:
        score = play.get(c.id).persona.overwatch + defense.hits
        change_persona(play, c.id, overwatch=score)
        play.log("watched", who=c, added=defense.hits, score=score)
