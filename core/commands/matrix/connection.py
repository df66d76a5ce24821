"""Entering and leaving a network, and closing a tap."""

from msgspec.structs import replace

from core.mechanics.matrix.connection import get_connected
from core.mechanics.matrix.network import change_persona, get_node
from core.mechanics.matrix.upkeep import exit_innermost_network
from core.model.limits import Name
from core.model.matrix import NetworkStay
from core.model.nodes import NETWORKS
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Enter(Command, frozen=True, kw_only=True, tag="enter"):
    """Go into a network or a host, with one's Overwatch or the higher that it remembers."""

    who: Name
    network: Name

    def apply(self, play: Play) -> None:
        c, network = get_connected(play, self.who), get_node(play, self.network)
        persona = c.persona
        if network.kind not in NETWORKS:
            refuse("not_a_network", who=network.who)
        if any(stay.network == network.id for stay in persona.inside):
            refuse("already_inside", who=c, target=network.who)
        score = max(persona.overwatch, persona.remembered.get(network.id, 0))
        inside = (*persona.inside, NetworkStay(network.id, persona.overwatch))
        change_persona(play, c.id, inside=inside, overwatch=score)
        play.log("entered", who=c, target=network.who)
        play.log("overwatch_is", who=c, score=score)


class Leave(Command, frozen=True, kw_only=True, tag="leave"):
    """Leave the network that was entered last, and get back the Overwatch from outside it."""

    who: Name

    def apply(self, play: Play) -> None:
        c = play.get(self.who)
        if not c.persona.inside:
            refuse("not_inside", who=c)
        play.log("left_network", who=c, target=get_node(play, c.persona.inside[-1].network).who)
        after = play.change(c.id, matrix=exit_innermost_network(c.persona))
        play.log("overwatch_is", who=c, score=after.persona.overwatch)


class Untap(Command, frozen=True, kw_only=True, tag="untap"):
    """Close a tap."""

    who: Name
    target: Name

    def apply(self, play: Play) -> None:
        c = play.get(self.who)
        if self.target not in c.persona.taps:
            refuse("no_such_tap", who=c, id=self.target)
        taps = tuple(id for id in c.persona.taps if id != self.target)
        play.change(c.id, matrix=replace(c.persona, taps=taps))
        tapped = play.combatants.get(self.target) or get_node(play, self.target).who
        play.log("untapped", who=c, target=tapped)
