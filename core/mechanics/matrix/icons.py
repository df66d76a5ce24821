"""Making icons, those of weapons included, and describing a network for the library."""

from typing import Any

from msgspec.structs import replace

from core.mechanics.matrix.network import check_icon_limit, get_node, warn_about_server
from core.mechanics.people.identity import new_person
from core.mechanics.people.joining import assign_member_number, take_next_number, taken_ids
from core.mechanics.weapons.wielding import choose_weapon
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.matrix import Blueprint, Icon, IconKind
from core.model.names import is_same_name
from core.model.nodes import Node, all_nodes, walk_node_tree, weapon_icon
from core.play.play import Play
from core.play.reporting import refuse

USUAL_WEAPON_RATING = 2


def _assign_icon_number(play: Play, name: str) -> int:
    """Return a number for a new icon whose name is taken, or else 0.

    The first of that name keeps it plain, and counts as 1.
    """
    namesake = any(is_same_name(icon.name, name) for icon in play.encounter.icons.values())
    if namesake and name not in play.encounter.numbers:
        take_next_number(play, name)
    return assign_member_number(play, name, len(play.ids), numbered=namesake)


def create_icon(
    play: Play, wanted: str | None, name: str, kind: IconKind, rating: int, **fields: Any
) -> Icon:
    """Add an icon to the encounter, and return it. The caller must check its server."""
    check_icon_limit(len(play.encounter.icons) + 1)
    number = _assign_icon_number(play, name) if name and wanted is None else 0
    stem = f"{name or fields.get('weapon') or kind} {number or ''}"
    id = play.new_id(f"combatant:{len(play.ids)}", wanted, stem, taken_ids(play.encounter))
    play.set(joined=play.encounter.joined + 1)
    joined, person = play.encounter.joined, new_person(play, id, name)
    return play.put_icon(Icon(id, name, kind, rating, joined, number, person=person, **fields))


def hackable_weapons(c: Combatant) -> list[Weapon]:
    """List the weapons that someone carries, but not their fists or teeth."""
    carried = () if c.spirit else c.sheet.usable_weapons().values()
    return [arm for arm in carried if arm.skill != "unarmed" and arm.id != "improvised"]


def get_or_create_weapon_node(play: Play, bearer: Combatant, id: str, rating: int | None) -> Node:
    """Return a weapon's node. The first time, its icon is created and slaved to its bearer."""
    weapon = choose_weapon(bearer, id)
    if bearer.spirit or weapon.id == "bare_hands":
        refuse("no_device", weapon=weapon.term)
    if icon := weapon_icon(play.encounter, bearer.id, weapon.id):
        return get_node(play, icon.id)
    on = bearer.id if bearer.matrix_rating else None
    ties = {"side": bearer.side, "on": on, "owner": bearer.id, "weapon": weapon.id}
    node = get_node(
        play, create_icon(play, None, "", "device", rating or USUAL_WEAPON_RATING, **ties).id
    )
    warn_about_server(play, node)
    return node


def get_target_node(play: Play, target: str, weapon: str | None, rating: int | None) -> Node:
    """Return the target's node or, if a `weapon` is named, that of the target's weapon."""
    return (
        get_or_create_weapon_node(play, play.body(target), weapon, rating)
        if weapon
        else get_node(play, target)
    )


def network_blueprints(encounter: Encounter, root: str) -> tuple[Blueprint, ...]:
    """Return blueprints of an icon and all that is under it, without weapon icons or databombs."""
    found: dict[str, Blueprint] = {}
    for _depth, node in walk_node_tree(all_nodes(encounter)):
        if node.kind == "persona" or node.kind == "bomb" or node.who.belonging:
            continue
        if node.id == root or node.on in found:
            on = node.on if node.on in found else None
            plan = Blueprint(node.id, node.who.name, node.kind, node.rating, on, node.who.hidden)
            if node.icon:
                plan = replace(plan, structure=node.icon.structure, weapons=node.icon.weapons)
            found[node.id] = plan
    return tuple(found.values())
