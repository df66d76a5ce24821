"""Showing icons to the players, and keeping the others hidden."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from core.mechanics.matrix.network import get_node
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.nodes import Node, all_nodes
from core.model.visibility import ids_out_of_sight
from core.play.play import Play


def is_out_of_sight(encounter: Encounter, id: str) -> bool:
    """Return whether the players cannot see this person or icon."""
    return id in ids_out_of_sight(encounter, encounter.players_sides())


@contextmanager
def keeping_icons_hidden(play: Play) -> Iterator[None]:
    """Keep unseen icons and IC hidden, even if the block removes their server or owner."""
    before = play.encounter
    unseen = ids_out_of_sight(before, before.players_sides()) if before.has_icons() else set()
    yield
    for id in unseen and unseen - ids_out_of_sight(play.encounter, before.players_sides()):
        if icon := play.encounter.icons.get(id):
            play.put_icon(replace(icon, hidden=True))
        elif id in play.combatants and play.combatants[id].ic:
            play.change(id, hidden=True)


def acts_for_the_players(encounter: Encounter, c: Combatant) -> bool:
    """Return whether the players learn what this hacker finds: one on their side, not hidden."""
    return c.side == encounter.players_side() and not c.who.hidden


def hidden_icons_in_reach(encounter: Encounter, hacker: Combatant) -> list[Node]:
    """List the hidden icons and IC that a hacker can find without knowing where to look.

    Each is on nothing, or on something in sight. Weapons, and all that is in reserve or belongs to
    someone out of sight, are left out.
    """
    unseen = ids_out_of_sight(encounter, encounter.players_sides()) - {hacker.id}

    def is_in_reach(node: Node) -> bool:
        if node.user:
            return bool(node.user.ic) and node.user.hidden and not node.user.reserve
        icon = node.icon
        return bool(icon and icon.hidden and not icon.weapon and icon.owner not in unseen)

    return [node for node in all_nodes(encounter) if node.on not in unseen and is_in_reach(node)]


def _mark_as_spotted(play: Play, id: str) -> None:
    """Mark an icon or an IC as found by the players, without logging it. Ignore a persona."""
    if icon := play.encounter.icons.get(id):
        play.put_icon(replace(icon, spotted=True))
    elif ic := play.combatants[id].ic:
        play.change(id, ic=replace(ic, spotted=True))


def reveal_icon(play: Play, id: str) -> None:
    """Reveal a hidden icon or IC, but not its server. A persona's user is never revealed."""
    icon, c = play.encounter.icons.get(id), play.combatants.get(id)
    if not (icon or (c and c.ic)) or not is_out_of_sight(play.encounter, id):
        return
    if icon:
        play.put_icon(replace(icon, hidden=False))
    else:
        play.change(id, hidden=False, lurks=False)
    if is_out_of_sight(play.encounter, id):
        _mark_as_spotted(play, id)
    play.log("revealed", who=get_node(play, id).who)


def spot_hacked_weapon(play: Play, hacker: Combatant, target: Node) -> None:
    """Reveal the target if it is a weapon's icon and the hacker acts for the players."""
    is_a_weapon = target.icon is not None and target.icon.weapon is not None
    if is_a_weapon and acts_for_the_players(play.encounter, hacker):
        _mark_as_spotted(play, target.id)
