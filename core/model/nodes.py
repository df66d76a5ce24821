"""Nodes: a common interface to everything in the Matrix, whether icon, IC or persona."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.model.armory import ARMORY
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Belonging, Term, Who
from core.model.matrix import ICON_SIGNATURE, Icon, IconKind, IconStatus
from core.model.monitors import matrix_boxes, matrix_wound_modifier

NodeKind = IconKind | Literal["ic", "persona"]
NodeState = Literal[
    "running", "rebooting", "formatted", "destroyed", "armed", "disarmed", "exploded"
]
NETWORKS: tuple[NodeKind, ...] = ("network", "host")
SERVERS: tuple[NodeKind, ...] = (*NETWORKS, "device", "persona")


class Node(NamedTuple):
    """An icon, an IC or a persona, seen in the same way.

    Either `icon` is set, or `user`: the combatant whose persona it is, or who is the IC.
    """

    who: Who
    kind: NodeKind
    rating: int
    on: str | None
    working: IconStatus
    icon: Icon | None = None
    user: Combatant | None = None

    @property
    def id(self) -> str:
        return self.who.id

    @property
    def signature(self) -> int:
        """The threshold to spot it: 2, or a databomb's rating, plus any silent-running hits."""
        return (self.rating if self.kind == "bomb" else ICON_SIGNATURE) + self.working.silence

    @property
    def size(self) -> int:
        """The size of its Matrix monitor, or 0 for a file or a databomb, which cannot be fought."""
        return 0 if self.kind in ("file", "bomb") else matrix_boxes(self.rating)

    @property
    def wound_modifier(self) -> int:
        return matrix_wound_modifier(self.working.boxes, self.rating)

    @property
    def crashed(self) -> bool:
        return 0 < self.size <= self.working.boxes

    @property
    def is_down(self) -> bool:
        """Whether it is crashed or rebooting."""
        return self.crashed or self.working.reboot is not None

    @property
    def state(self) -> NodeState:
        """The first that applies: its fuse, destroyed, rebooting, formatted, running.

        A crash is not a state: see `crashed` and `trouble`.
        """
        if self.icon and (self.icon.fuse or self.icon.destroyed):
            return self.icon.fuse or "destroyed"
        if self.working.reboot:
            return "rebooting"
        return "running" if self.working.formatted is None else "formatted"

    @property
    def trouble(self) -> Term | None:
        """The reason why it does not work, or None if it works."""
        if self.crashed and self.state != "destroyed":
            return Term("icon_state", "crashed")
        return None if self.state in ("running", "armed") else Term("icon_state", self.state)

    @property
    def fights_back(self) -> bool:
        """Whether it fights back in cybercombat, as an IC or a hacker with a deck does."""
        return self.user is not None and bool(self.user.ic or self.user.sheet.deck)


def icon_who(encounter: Encounter, icon: Icon) -> Who:
    """Return the `Who` that names an icon. A weapon or a databomb is hidden with its holder."""
    belonging, hidden = None, icon.hidden
    if icon.weapon and (bearer := encounter.combatants.get(icon.owner or "")):
        weapon = bearer.sheet.usable_weapons().get(icon.weapon) or ARMORY.get(icon.weapon)
        belonging = Belonging(weapon.term if weapon else Term("weapon", icon.weapon), bearer.who)
    elif icon.kind == "bomb" and (file := encounter.icons.get(icon.on or "")):
        belonging = Belonging(Term("icon", "bomb"), icon_who(encounter, file))
    if belonging:
        hidden = hidden or belonging.whose.hidden
    return Who(
        icon.id, icon.name, icon.number, icon.side, hidden, person=icon.person, belonging=belonging
    )


def persona_node(c: Combatant) -> Node:
    """Return the node for a combatant's persona, or for an IC."""
    kind: NodeKind = "ic" if c.ic else "persona"
    return Node(c.who, kind, c.matrix_rating, c.ic.on if c.ic else None, c.persona.working, user=c)


def icon_node(encounter: Encounter, icon: Icon) -> Node:
    return Node(icon_who(encounter, icon), icon.kind, icon.rating, icon.on, icon.working, icon)


def find_node(encounter: Encounter, id: str | None) -> Node | None:
    """Return the node of the icon, IC or persona with this id, or None if there is none."""
    if icon := encounter.icons.get(id or ""):
        return icon_node(encounter, icon)
    c = encounter.combatants.get(id or "")
    return persona_node(c) if c and c.matrix_rating else None


def host_is_down(encounter: Encounter, c: Combatant) -> bool:
    """Return whether `c` is an IC whose host is crashed or rebooting."""
    host = find_node(encounter, c.ic.on) if c.ic else None
    return host is not None and host.is_down


def all_nodes(encounter: Encounter) -> list[Node]:
    """Return the personas, and then the icons and the IC in the order in which they joined."""
    users = [c for c in encounter.everyone() if c.matrix_rating]
    others = [(c.joined, persona_node(c)) for c in users if c.ic]
    others += [(icon.joined, icon_node(encounter, icon)) for icon in encounter.icons.values()]
    others.sort(key=lambda pair: pair[0])
    return [persona_node(c) for c in users if not c.ic] + [node for _joined, node in others]


def walk_node_tree(nodes: list[Node]) -> Iterator[tuple[int, Node]]:
    """Yield (depth, node) depth first, each node after its server.

    A node whose server is not listed is a root.
    """
    ids = {node.id for node in nodes}
    slaves: dict[str | None, list[Node]] = {}
    for node in nodes:
        slaves.setdefault(node.on if node.on in ids else None, []).append(node)
    stack = [(0, node) for node in reversed(slaves.get(None, []))]
    while stack:
        depth, node = stack.pop()
        yield depth, node
        stack += [(depth + 1, slave) for slave in reversed(slaves.get(node.id, []))]


def weapon_icon(encounter: Encounter, bearer: str, weapon: str) -> Icon | None:
    """Return the icon of a combatant's weapon, or None if it has none yet."""
    return next((i for i in encounter.all_icons() if (i.owner, i.weapon) == (bearer, weapon)), None)


def armed_machines(encounter: Encounter) -> list[Icon]:
    """Return the machines that have weapons and are not destroyed."""
    return [one for one in encounter.machines() if one.weapons and not one.destroyed]


def uses_a_deck(encounter: Encounter, c: Combatant) -> bool:
    """Return whether `c` has a deck, and is in VR or in a fight that involves the Matrix."""
    return bool(c.sheet.deck) and (c.plane == "vr" or encounter.has_icons())


def owns_node(c: Combatant, node: Node) -> bool:
    """Return whether the node is the persona of `c`, is slaved to it, or is owned by `c`."""
    return c.id in (node.id, node.on, node.icon and node.icon.owner)


def may_use_node(c: Combatant, node: Node) -> bool:
    """Return whether `c` owns the node or has access to it."""
    return owns_node(c, node) or node.id in c.persona.access
