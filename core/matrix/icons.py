"""Adding icons, one by one or as a whole network."""

from typing import Any, Literal

from msgspec.structs import replace

from core.engine.integrity import check_weapons
from core.engine.play import Command, Play, refuse, refuse_repeats
from core.matrix.network import check_icon_room, check_server, get_node, warn_about_server
from core.model.armory import Weapon
from core.model.encounter import Combatant, Encounter
from core.model.facts import Who
from core.model.limits import Label, Name, Positive, Rating
from core.model.matrix import Blueprint, Ic, Icon, IconKind
from core.model.names import read_alike
from core.model.nodes import Node, all_nodes, as_a_tree, weapon_icon
from core.model.sheet import ic_sheet
from core.people.identity import new_person
from core.people.joining import member_number, next_number, taken_ids
from core.people.roster import Enlist
from core.weapons.wielding import wield

USUAL_WEAPON_RATING = 2


def _number(play: Play, name: str) -> int:
    """Number a namesake. The first keeps its plain name, and counts as 1."""
    namesake = any(read_alike(icon.name, name) for icon in play.encounter.icons.values())
    if namesake and name not in play.encounter.numbers:
        next_number(play, name)
    return member_number(play, name, len(play.ids), numbered=namesake)


def create_icon(
    play: Play, wanted: str | None, name: str, kind: IconKind, rating: int, **fields: Any
) -> Icon:
    """Put an icon in play. The caller checks what it is on."""
    check_icon_room(len(play.encounter.icons) + 1)
    number = _number(play, name) if name and wanted is None else 0
    stem = f"{name or fields.get('weapon') or kind} {number or ''}"
    id = play.new_id(f"combatant:{len(play.ids)}", wanted, stem, taken_ids(play.encounter))
    play.set(joined=play.encounter.joined + 1)
    joined, person = play.encounter.joined, new_person(play, id, name)
    return play.put_icon(Icon(id, name, kind, rating, joined, number, person=person, **fields))


def hackable_weapons(c: Combatant) -> list[Weapon]:
    """List the weapons that someone carries, but not their fists or teeth."""
    carried = () if c.spirit else c.sheet.arms().values()
    return [arm for arm in carried if arm.skill != "unarmed" and arm.id != "improvised"]


def icon_of_weapon(play: Play, bearer: Combatant, id: str, rating: int | None) -> Node:
    """Give the device that a weapon is. The first time, it is made, and slaved to its bearer."""
    weapon = wield(bearer, id)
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


def aimed_node(play: Play, target: str, weapon: str | None, rating: int | None) -> Node:
    """Get an icon, or with a `weapon` the one that the target carries."""
    return (
        icon_of_weapon(play, play.body(target), weapon, rating)
        if weapon
        else get_node(play, target)
    )


class Installing(Command, frozen=True, kw_only=True):
    """What the ways of adding icons share."""

    side: Label = ""
    hidden: bool = False
    on: Name | None = None
    owner: Name | None = None

    def install(self, play: Play, wanted: str | None, plan: Blueprint, on: str | None) -> str:
        if not plan.name.strip():
            refuse("no_name")
        if (plan.structure is not None and plan.kind != "device") or (
            plan.weapons and plan.structure is None
        ):
            refuse("machine_unclear")
        check_weapons(play, plan.weapons)
        hidden, owner = self.hidden or plan.hidden, self.owner and play.body(self.owner)
        side = self.side or (owner.side if owner else "")
        if (
            not side
            and on
            and on != wanted
            and (on in play.encounter.icons or on in play.combatants)
        ):
            side = get_node(play, on).who.side
        if plan.kind == "ic":
            joining = Enlist(id=wanted, side=side, hidden=hidden)
            id = joining.admit(play, ic_sheet(plan.name, plan.rating), Ic(plan.rating, on))[0].id
        else:
            ties = {"side": side, "hidden": hidden, "on": on, "owner": self.owner}
            body = {"structure": plan.structure, "weapons": plan.weapons}
            id = create_icon(play, wanted, plan.name, plan.kind, plan.rating, **ties, **body).id
        check_server(play, id)
        warn_about_server(play, get_node(play, id))
        return id


def _announce(play: Play, ids: list[str]) -> None:
    added: list[Who] = [get_node(play, id).who for id in ids]
    play.log("joined", who=added, count=len(added))


class AddIcon(Installing, frozen=True, kw_only=True, tag="icon"):
    """Add an icon, `on` its server or, for a file, its device. An IC takes turns.

    A device with a `structure` is a machine, which may have `weapons`. With no `side`, it takes
    that of its owner or its server.
    """

    id: Name | None = None
    name: Label = ""
    kind: Literal["network", "host", "device", "file", "ic"]
    rating: Positive
    structure: Rating | None = None
    weapons: tuple[Name | Weapon, ...] = ()

    def apply(self, play: Play) -> None:
        name = self.name or self.id or ""
        plan = Blueprint(
            name, name, self.kind, self.rating, None, False, self.structure, self.weapons
        )
        _announce(play, [self.install(play, self.id, plan, self.on)])


class AddNetwork(Installing, frozen=True, kw_only=True, tag="network"):
    """Add several icons at once, each listed after its server. Those with none go `on` that one."""

    icons: tuple[Blueprint, ...]

    def apply(self, play: Play) -> None:
        if not self.icons:
            refuse("no_target")
        refuse_repeats(plan.id for plan in self.icons)
        ids: dict[str, str] = {}
        for plan in self.icons:
            if plan.on == plan.id:
                refuse("icon_in_a_circle", id=plan.id)
            if plan.on and plan.on not in ids:
                refuse("unknown_server", id=plan.on)
            ids[plan.id] = self.install(play, None, plan, ids[plan.on] if plan.on else self.on)
        _announce(play, list(ids.values()))


def blueprints(encounter: Encounter, root: str) -> tuple[Blueprint, ...]:
    """Describe an icon and all that is under it, as new. Weapons and databombs are left out."""
    found: dict[str, Blueprint] = {}
    for _depth, node in as_a_tree(all_nodes(encounter)):
        if node.kind == "persona" or node.kind == "bomb" or node.who.belonging:
            continue
        if node.id == root or node.on in found:
            on = node.on if node.on in found else None
            plan = Blueprint(node.id, node.who.name, node.kind, node.rating, on, node.who.hidden)
            if node.icon:
                plan = replace(plan, structure=node.icon.structure, weapons=node.icon.weapons)
            found[node.id] = plan
    return tuple(found.values())
