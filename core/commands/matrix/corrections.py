"""The command that lets the GM edit an icon, an IC or a persona directly."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from core.mechanics.integrity import check_weapons
from core.mechanics.matrix.machines import eject_rigger
from core.mechanics.matrix.network import (
    change_icon_status,
    change_persona,
    check_server,
    get_node,
    warn_about_server,
)
from core.mechanics.people.differences import as_fact, kept_weapon_differences
from core.mechanics.people.joining import with_unique_name
from core.model.armory import Weapon
from core.model.facts import Fact, Several, Term, Who
from core.model.limits import Count, Label, Measure, Name, Positive, Rating
from core.model.matrix import AccessLevel, Ic, Icon
from core.model.nodes import Node, find_node
from core.model.sheet import ic_sheet
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse

_ICON_AND_IC_FIELDS = ("name", "rating", "side", "hidden", "on")
_ICON_FIELDS = ("owner", "structure", "weapons", "marked")
_HACKER_FIELDS = ("overwatch", "access")
_NONE = Term("switch", "none")


def _who(play: Play, id: str | None) -> Who | Term:
    """Return how the log names the combatant or node with this id, or the term for none."""
    c, node = play.combatants.get(id or ""), find_node(play.encounter, id)
    return c.who if c else node.who if node else _NONE


def _editable_facts(play: Play, node: Node) -> Iterator[tuple[str, Fact]]:
    """Yield each field that an edit can change, with its value as the log shows it."""
    who, working, icon = node.who, node.working, node.icon
    plain: dict[str, object] = {"name": who.name, "rating": node.rating, "side": who.side}
    plain |= {"hidden": icon.hidden if icon else node.user and node.user.hidden}
    plain |= {"boxes": working.boxes, "cipher": working.cipher, "signature": node.signature}
    if icon:
        plain |= {"structure": icon.structure, "weapons": icon.weapons, "marked": icon.marked}
        yield "owner", _who(play, icon.owner)
    elif node.user:
        plain |= {"overwatch": node.user.persona.overwatch}
        held = sorted(node.user.persona.access.items())
        pairs = [one for id, level in held for one in (_who(play, id), Term("level", level))]
        yield "access", Several(tuple(pairs)) if pairs else _NONE
    yield from ((field, as_fact(field, value)) for field, value in plain.items())
    yield from (("on", _who(play, node.on)), ("state", Term("icon_state", node.state)))


class EditIcon(Command, frozen=True, kw_only=True, tag="edit_icon"):
    """Set any of these on an icon, an IC or someone's persona. An empty `on` or `owner` is none.

    `boxes` are Matrix damage, and `marked` those of a Structure. `cipher` is its Signature, or 0
    for none. `restore` ends a reboot or a format, and arms a databomb again.
    """

    target: Name
    name: Name | None = None
    rating: Positive | None = None
    side: Label | None = None
    hidden: bool | None = None
    on: Label | None = None
    owner: Label | None = None
    structure: Rating | None = None
    weapons: tuple[Name | Weapon, ...] | None = None
    marked: Count | None = None
    boxes: Count | None = None
    cipher: Rating | None = None
    silence: Rating | None = None
    restore: bool = False
    overwatch: Measure | None = None
    access: dict[Name, AccessLevel] | None = None

    def _values_set(self, *fields: str) -> dict[str, Any]:
        """Return those of these fields that the command sets. An empty link becomes None."""
        given = {field: value for field in fields if (value := getattr(self, field)) is not None}
        return given | {link: given[link] or None for link in ("on", "owner") if link in given}

    def _check_fields(self, node: Node) -> None:
        """Refuse any field that this kind of node does not have."""
        forbidden = {"persona": (*_ICON_AND_IC_FIELDS, *_ICON_FIELDS), "ic": _ICON_FIELDS}.get(
            node.kind, _HACKER_FIELDS
        )
        if node.who.belonging:
            forbidden += ("name", "owner", "structure")
        for field in self._values_set(*forbidden):
            refuse("not_of_this_icon", who=node.who, field=Term("field", field))

    def _edit_icon(self, play: Play, before: Icon) -> None:
        """Store the icon with the fields set; refuse a bad owner, weapon or machine field.

        A new name drops its number, `restore` arms a databomb again, and marked boxes are cut
        down to a smaller Structure.
        """
        icon = replace(before, **self._values_set(*_ICON_AND_IC_FIELDS, *_ICON_FIELDS))
        if icon.owner:
            play.body(icon.owner)
        if (icon.is_machine and icon.kind != "device") or (
            (icon.weapons or icon.marked) and not icon.is_machine
        ):
            refuse("machine_unclear")
        if (self.marked or 0) > icon.structure_boxes:
            refuse("over_the_most", field=Term("field", "marked"), most=icon.structure_boxes)
        check_weapons(play, self.weapons or ())
        fuse = "armed" if self.restore and icon.fuse else icon.fuse
        number = before.number if icon.name == before.name else 0
        marked = min(icon.marked, icon.structure_boxes)
        play.put_icon(replace(icon, fuse=fuse, number=number, marked=marked))

    def _edit_ic(self, play: Play, before: Ic) -> None:
        """Store the IC with the fields set, and rebuild its sheet but for its initiative.

        A new name is made unique.
        """
        c, ic = play.get(self.target), replace(before, **self._values_set("rating", "on"))
        sheet = replace(
            ic_sheet(self.name or c.sheet.name, ic.rating), initiative=c.sheet.initiative
        )
        edited = play.change(c.id, ic=ic, sheet=sheet, **self._values_set("side", "hidden"))
        if sheet.name != c.sheet.name:
            play.put(with_unique_name(play, edited))

    def _edit_status(self, play: Play) -> None:
        """Set the target's Matrix damage, silence and cipher, and restore it if asked.

        Refuse more `boxes` than its monitor has. Earlier damage is cut down to fit.
        """
        node = get_node(play, self.target)
        if (self.boxes or 0) > node.size:
            refuse("over_the_most", field=Term("field", "boxes"), most=node.size)
        changes = {"boxes": min(node.working.boxes, node.size)} | self._values_set(
            "boxes", "silence"
        )
        changes |= {} if self.cipher is None else {"cipher": self.cipher or None}
        changes |= {"reboot": None, "formatted": None} if self.restore else {}
        change_icon_status(play, node.id, **changes)

    def apply(self, play: Play) -> None:
        before = get_node(play, self.target)
        self._check_fields(before)
        if self.name is not None and not self.name.strip():
            refuse("no_name")
        old = dict(_editable_facts(play, before))
        if before.icon:
            self._edit_icon(play, before.icon)
        elif before.user and before.user.ic:
            self._edit_ic(play, before.user.ic)
        if self.on is not None:
            check_server(play, self.target)
            warn_about_server(play, get_node(play, self.target))
        for id in self.access or ():
            get_node(play, id)
        if own := self._values_set(*_HACKER_FIELDS):
            change_persona(play, self.target, **own)
        self._edit_status(play)
        node = get_node(play, self.target)
        # If hidden before or after the edit, log it as hidden, so the players see nothing.
        who = before.who if before.who.hidden else node.who
        for field, new in _editable_facts(play, node):
            if new != old[field]:
                play.log("edited", who=who, field=Term("field", field), old=old[field], new=new)
        if before.icon and node.icon:
            for label, was, now in kept_weapon_differences(before.icon.weapons, node.icon.weapons):
                play.log("edited", who=who, field=label, old=was, new=now)
        if not play.events:
            refuse("nothing_changed")
        if node.state == "destroyed":
            eject_rigger(play, node.id)
