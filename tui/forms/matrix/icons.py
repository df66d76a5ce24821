"""Adding, editing and removing icons."""

from collections.abc import Callable
from typing import Any

from core.commands.matrix.corrections import EditIcon
from core.commands.matrix.icons import AddIcon
from core.commands.people.roster import Remove
from core.model.armory import ARMORY, Weapon
from core.model.limits import MOST_COUNT, MOST_MINUTES
from core.model.matrix import ACCESS_LEVELS
from core.model.nodes import SERVERS, Node, NodeKind, all_nodes, find_node
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.terms import name, term, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.who import require_selected

KINDS = "device", "machine", "file", "host", "network", "ic"


def node_options(desk: Desk, where: Callable[[Node], object] = lambda _node: True) -> list[Option]:
    """List the icons, and then the personas."""
    nodes = sorted(filter(where, all_nodes(desk.state)), key=lambda node: node.kind == "persona")
    return [Option(node.id, name(node.who), matrix.node_summary(node)) for node in nodes]


def _server_options(
    desk: Desk, kinds: tuple[NodeKind, ...] = SERVERS, but: str = ""
) -> list[Option]:
    """List the nodes of these `kinds` that an icon can be on, except the one with id `but`."""
    return node_options(desk, lambda node: node.kind in kinds and node.id != but)


def _weapon_options(desk: Desk, held: tuple[str | Weapon, ...] = ()) -> list[Option]:
    """List the weapons that a machine can mount: the stock ones, then the custom ones."""
    own = dict.fromkeys(
        (*(arm for arm in held if isinstance(arm, Weapon)), *choices.custom_weapons(desk))
    )
    stock = choices.term_options("weapon", (id for id in ARMORY if id != "bare_hands"))
    return stock + [Option(arm, term(arm.term), "√") for arm in own]


class PlacementFields:
    """The fields that place a new icon: its owner, server, side, and whether it is hidden."""

    def __init__(self, desk: Desk, kind: Callable[[], str]) -> None:
        self._desk, self._kind = desk, kind
        self.owner = Pick(
            word("field", "owner"),
            lambda: choices.or_none(choices.people_options(desk, lambda c: not c.spirit)),
            self._usual_owner,
            shown=lambda: kind() != "ic",
        )
        self.on = Pick(
            word("field", "on"), lambda: choices.or_none(_server_options(desk)), self._usual_server
        )
        self.side = choices.side_field(desk, self._usual_side)
        self.hidden = Toggle(word("field", "hidden"), False)
        self.by_name: dict[str, Field[Any]] = {
            "owner": self.owner,
            "on": self.on,
            "side": self.side,
            "hidden": self.hidden,
        }

    def _usual_owner(self) -> str | None:
        """Return a machine's default owner: someone with a rig, the selected row first, or None.

        Other kinds of icon have none.
        """
        if self._kind() != "machine":
            return None
        return choices.default_combatant_id(self._desk, lambda c: c.sheet.rig, turn_first=False)

    def _usual_server(self) -> str | None:
        """Return the default server's id: the owner's persona, or the latest host or network.

        An IC takes only a host. Return None for an unowned host or network, or if nothing fits.
        """
        if owner := find_node(self._desk.state, self.owner.if_shown(None)):
            return owner.id
        kinds = {"ic": ("host",), "host": (), "network": ()}.get(self._kind(), ("host", "network"))
        latest_first = reversed(self._desk.state.all_icons())
        return next((icon.id for icon in latest_first if icon.kind in kinds), None)

    def _usual_side(self) -> str:
        """Return the default side: the owner's, or the server's, or the opposition."""
        state = self._desk.state
        if owner := state.combatants.get(self.owner.if_shown(None)):
            return owner.side
        if server := find_node(state, self.on.value):
            return server.who.side
        return choices.usual_sides(self._desk)[1]

    def values(self) -> dict[str, Any]:
        """Return the visible fields' values as a command's keyword arguments."""
        return {id: field.value for id, field in self.by_name.items() if field.shown()}

    def refill(self, was: object) -> None:
        """Fill the owner, server, side and hidden fields from the same attributes of `was`."""
        for id, field in self.by_name.items():
            field.set(getattr(was, id))


def _open_add_form(desk: Desk, title: str, *, ic: bool) -> None:
    """Open the form that adds an icon, or an IC with `ic`. An unnamed one takes its kind's name."""
    kind = Pick(
        _("Kind"),
        lambda: choices.term_options("icon", KINDS),
        "ic" if ic else None,
        stop=not ic,
        shown=lambda: not ic,
    )

    def is_machine() -> bool:
        return bool(kind.value == "machine")

    label = Text(word("field", "name"), stop=not ic)
    rating = Number(word("field", "rating"), 3, 1, stop=True)
    structure = Number(word("field", "structure"), 6, 1, stop=True, shown=is_machine)
    weapons = PickMany(
        word("field", "weapons"),
        lambda: _weapon_options(desk),
        optional=True,
        stop=True,
        shown=is_machine,
    )
    placing = PlacementFields(desk, lambda: kind.value or "device")

    def command() -> AddIcon:
        return AddIcon(
            kind="device" if is_machine() else kind.value,
            name=label.text or word("icon", kind.value),
            rating=rating.number,
            structure=structure.if_shown(None),
            weapons=weapons.if_shown(()),
            **placing.values(),
        )

    def refill(was: AddIcon) -> None:
        kind.set(was.kind if was.structure is None else "machine")
        label.set(was.name or was.id or "")
        refill_by_name(rating=rating, structure=structure, weapons=weapons)(was)
        placing.refill(was)

    fields: list[Field[Any]] = [kind, label, rating, structure, weapons, *placing.by_name.values()]
    ask(desk, title, fields, command, "icons", refill=refill)


def add(desk: Desk) -> None:
    """Open the form that adds an icon or a machine."""
    _open_add_form(desk, _("Add an icon or a machine"), ic=False)


def add_ic(desk: Desk) -> None:
    """Open the form that adds an IC."""
    _open_add_form(desk, _("Add an IC"), ic=True)


def _state_fields(node: Node) -> dict[str, Field[Any]]:
    """Return the fields for a node's current state, keyed by `EditIcon`'s field names."""
    working, icon, fields = node.working, node.icon, dict[str, Field[Any]]()
    if node.size:
        fields["boxes"] = Number(word("field", "boxes"), working.boxes, 0, MOST_COUNT)
    if icon and icon.is_machine:
        fields["marked"] = Number(word("field", "marked"), icon.marked, 0, MOST_COUNT)
    if node.kind == "persona" and node.user:
        score = node.user.persona.overwatch
        fields["overwatch"] = Number(word("field", "overwatch"), score, 0, MOST_MINUTES)
    if node.state not in ("running", "destroyed", "armed"):
        fields["restore"] = Toggle(_("Repaired"), False)
    fields["cipher"] = Number(word("field", "cipher"), working.cipher or 0)
    fields["silence"] = Number(_("Added Signature"), working.silence)
    return fields


def _trait_fields(desk: Desk, node: Node) -> dict[str, Field[Any]]:
    """Return the fields for a node's lasting traits, such as its rating and owner.

    A persona has none, as its traits are on its user's sheet.
    """
    if node.kind == "persona":
        return {}

    def optional(label: str, listed: Callable[[], list[Option]], held: str | None) -> Pick:
        return Pick(label, lambda: [Option("", word("switch", "none")), *listed()], held or "")

    icon, kinds = node.icon, ("file",) if node.kind == "bomb" else SERVERS
    fields: dict[str, Field[Any]] = {
        "rating": Number(word("field", "rating"), node.rating, 1),
        "hidden": Toggle(word("field", "hidden"), (icon or node.user or node.who).hidden),
        "on": optional(word("field", "on"), lambda: _server_options(desk, kinds, node.id), node.on),
        "side": choices.side_field(desk, node.who.side),
    }
    if node.who.belonging:
        return fields
    fields["name"] = Text(word("field", "name"), node.who.name, needed=True)
    if icon:
        fields["owner"] = optional(
            word("field", "owner"), lambda: choices.people_options(desk), icon.owner
        )
    if icon and icon.is_machine:
        fields["structure"] = Number(word("field", "structure"), icon.structure)
        fields["weapons"] = PickMany(
            word("field", "weapons"),
            lambda: _weapon_options(desk, icon.weapons),
            icon.weapons,
            optional=True,
        )
    return fields


class _Access:
    """The fields for a hacker's access: a list of icons, and a level for each."""

    def __init__(self, desk: Desk, node: Node) -> None:
        self._desk, self._levels = desk, dict[str, Pick]()
        self._held = node.user.persona.access if node.user else {}
        self.icons = PickMany(
            word("field", "access"),
            lambda: node_options(desk, lambda other: other.id != node.id),
            tuple(self._held),
            optional=True,
            shown=lambda: node.user,
        )

    def _level_field(self, id: str) -> Pick:
        """Return the field for the access level on an icon, creating it on first use."""
        if id not in self._levels:
            label = matrix.node_name(self._desk.state, id)
            self._levels[id] = Pick(
                label, lambda: choices.term_options("level", ACCESS_LEVELS), self._held.get(id)
            )
        return self._levels[id]

    def fields(self) -> list[Field[Any]]:
        return [self.icons, *map(self._level_field, self.icons.if_shown(()))]

    def changes(self) -> dict[str, Any]:
        """Return the levels by icon id under the key "access", or {} if they are unchanged."""
        access = {id: self._level_field(id).value for id in self.icons.if_shown(())}
        return {} if access == self._held else {"access": access}

    def refill(self, was: EditIcon) -> None:
        """Fill the icons and their levels from a past edit, unless it left access alone."""
        if was.access is not None:
            self.icons.set(tuple(was.access))
            for id, level in was.access.items():
                self._level_field(id).set(level)


def edit_node(desk: Desk, id: str) -> None:
    """Open the form that edits the node with this id, if it exists."""
    node = find_node(desk.state, id)
    if node is None:
        return
    fields, access = _state_fields(node) | _trait_fields(desk, node), _Access(desk, node)

    def command() -> EditIcon:
        changed = {id: field.answer for id, field in fields.items() if field.changed}
        if not fields.get("side", access.icons).touched:  # the picker cannot show “no side”
            changed.pop("side", None)
        changes: dict[str, Any] = changed | access.changes()
        return EditIcon(target=node.id, **changes)

    def refill(was: EditIcon) -> None:
        refill_by_name(**fields)(was)
        access.refill(was)

    title = _("{who}: icon").format(who=name(node.who))
    ask(desk, title, lambda: [*fields.values(), *access.fields()], command, "icons", refill=refill)


def edit(desk: Desk) -> None:
    """Ask which icon or persona to edit, and then open its form."""
    which = Pick(_("Icon"), lambda: node_options(desk), desk.cursor, stop=True)

    def done() -> None:
        desk.pop()
        edit_node(desk, which.value)

    ask(desk, _("Edit an icon or a persona"), [which], rule="icons", done=done, verb=_("edit"))


def edit_selected(desk: Desk) -> None:
    """Open the form that edits the selected combatant's node."""
    edit_node(desk, require_selected(desk).id)


def remove(desk: Desk) -> None:
    """Open the form that removes an icon."""
    which = Pick(_("Icon"), lambda: node_options(desk, lambda n: n.kind != "persona"), stop=True)
    ask_for(desk, _("Remove an icon"), Remove, "icons", target=which)
