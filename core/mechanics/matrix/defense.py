"""An icon's defense roll, and the Overwatch that it brings on the hacker."""

from core.dice.pools import Part, part, ratings
from core.dice.rolls import Roll
from core.mechanics.matrix.network import change_persona
from core.mechanics.rolling import roll
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.nodes import Node, find_node
from core.play.play import Play


def defense_parts(encounter: Encounter, node: Node) -> list[Part]:
    """Give an icon's dice, before wounds. Only its own server counts, and only while it is up."""
    if node.kind == "persona" and node.user:
        gear = "deck" if node.user.sheet.deck else "commlink"
        return [*ratings(encounter, node.user, "intelligence"), part(gear, node.rating)]
    server = find_node(encounter, node.on)
    if server and node.kind == "file":
        return [part("holder", server.rating)]
    shields = server and not server.is_down and node.kind in ("device", "network")
    if server and shields and server.rating > node.rating:
        return [part("server", server.rating)]
    return [part("rating", node.rating)]


def roll_defense(play: Play, node: Node, hits: int | None) -> Roll:
    base = defense_parts(play.encounter, node)
    if node.user:
        return roll(play, node.user, "defense", base, hits, in_matrix=True)
    wounds = part("matrix_wounds", node.wound_modifier)
    return roll(play, node.who, "defense", base, hits, modifiers=[wounds])


def raise_overwatch(play: Play, c: Combatant, defense: Roll) -> None:
    """Add the defense's hits, win or lose. Nobody watches an IC."""
    if defense.hits and not c.ic:
        score = play.get(c.id).persona.overwatch + defense.hits
        change_persona(play, c.id, overwatch=score)
        play.log("watched", who=c, added=defense.hits, score=score)
