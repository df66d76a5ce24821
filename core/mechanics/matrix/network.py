"""Looking up and changing Matrix nodes, and checking how they are linked."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.limits import MOST_ICONS
from core.model.matrix import Icon
from core.model.nodes import SERVERS, Node, all_nodes, find_node
from core.play.play import Play
from core.play.reporting import refuse

SLAVES_FOR_A_RATING = 2


def get_node(play: Play, id: str) -> Node:
    """Return the icon, IC or persona with this id, or refuse."""
    node = find_node(play.encounter, id)
    if node is None and id in play.combatants:
        refuse("not_connected", who=play.get(id))
    return node or refuse("unknown_icon", id=id)


def get_machine(play: Play, id: str) -> Icon:
    """Return the icon with this id, or refuse if it is not a machine."""
    icon = play.encounter.icons.get(id)
    if icon is None or not icon.is_machine:
        refuse(
            "not_a_machine", who=play.get(id) if id in play.combatants else get_node(play, id).who
        )
    return icon


def get_people_among(play: Play, ids: Sequence[str]) -> list[Combatant]:
    """Return the targets that are people, and refuse any other that is not a machine."""
    icons = play.encounter.icons
    people = [play.body(id) for id in ids if id not in icons]
    for id in ids:
        if id in icons:
            get_machine(play, id)
    return people


def warn_if_disabled(play: Play, node: Node) -> None:
    """Warn if a node is out of order, such as crashed or rebooting."""
    if trouble := node.trouble:
        play.warn("icon_is_off", who=node.who, state=trouble)


def change_persona(play: Play, id: str, **changes: Any) -> Combatant:
    return play.change(id, matrix=replace(play.get(id).persona, **changes))


def change_icon_status(play: Play, id: str, **changes: Any) -> Node:
    """Change a node's status, such as its damage, cipher or reboot, and return the new node."""
    if icon := play.encounter.icons.get(id):
        play.put_icon(replace(icon, working=replace(icon.working, **changes)))
    else:
        change_persona(play, id, working=replace(play.get(id).persona.working, **changes))
    return get_node(play, id)


def check_icon_limit(count: int) -> None:
    """Refuse if `count` is more icons than an encounter may hold."""
    if count > MOST_ICONS:
        refuse("too_many_icons", most=MOST_ICONS)


def _server_id(play: Play, id: str) -> str | None:
    """Return the id of what this icon or IC is on, or None for a persona or if it is on nothing."""
    held = play.encounter.icons.get(id) or play.combatants[id].ic
    return held.on if held else None


def check_server(play: Play, id: str) -> None:
    """Refuse if this icon or IC is on something unknown, of the wrong kind, or in a cycle."""
    on, icon = _server_id(play, id), play.encounter.icons.get(id)
    seen, above = {id}, on
    while above is not None:
        if above in seen:
            refuse("icon_in_a_circle", id=id)
        if above not in play.encounter.icons and above not in play.combatants:
            refuse("unknown_server", id=above)
        seen.add(above)
        above = _server_id(play, above)
    if icon and icon.kind == "bomb":
        if on not in play.encounter.icons or play.encounter.icons[on or ""].kind != "file":
            refuse("bomb_needs_a_file")
    elif on is not None and (server := get_node(play, on)).kind not in SERVERS:
        refuse("not_a_server", who=server.who)


def warn_about_server(play: Play, node: Node) -> None:
    """Warn if an IC is not on a host, or if the node's server is a persona with too many slaves."""
    server = find_node(play.encounter, node.on)
    if server is None:
        return
    if node.kind == "ic" and server.kind != "host":
        play.warn("ic_needs_a_host", who=server.who)
    if server.kind == "persona":
        slaves = sum(
            one.on == server.id and one.kind != "file" for one in all_nodes(play.encounter)
        )
        if slaves > (most := SLAVES_FOR_A_RATING * server.rating):
            play.warn("too_many_slaves", who=server.who, most=most)
