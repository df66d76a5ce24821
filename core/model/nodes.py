"""One view of all that is in the Matrix, be it an icon, an IC or someone's persona."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.model.armory import ARMORY
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Belonging, Term, Who
from core.model.matrix import ICON_SIGNATURE, Icon, IconKind, Working
from core.model.monitors import matrix_boxes, matrix_wound_modifier

NodeKind = IconKind | Literal["ic", "persona"]
NodeState = Literal[
    "running", "rebooting", "formatted", "destroyed", "armed", "disarmed", "exploded"
]
NETWORKS: tuple[NodeKind, ...] = ("network", "host")
SERVERS: tuple[NodeKind, ...] = (*NETWORKS, "device", "persona")


class Node(NamedTuple):
    """It has either an `icon`, or the `user` whose persona it is, or who is the IC."""

    who: Who
    kind: NodeKind
    rating: int
    on: str | None
    working: Working
    icon: Icon | None = None
    user: Combatant | None = None

    @property
    def id(self) -> str:
        return self.who.id

    @property
    def signature(self) -> int:
        return (self.rating if self.kind == "bomb" else ICON_SIGNATURE) + self.working.silence

    @property
    def size(self) -> int:
        """The boxes of its monitor. What cannot be fought has none."""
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
        if self.icon and (self.icon.fuse or self.icon.destroyed):
            return self.icon.fuse or "destroyed"
        if self.working.reboot:
            return "rebooting"
        return "running" if self.working.formatted is None else "formatted"

    @property
    def trouble(self) -> Term | None:
        """Why it does not work, if it does not."""
        if self.crashed and self.state != "destroyed":
            return Term("icon_state", "crashed")
        return None if self.state in ("running", "armed") else Term("icon_state", self.state)

    @property
    def fights_back(self) -> bool:
        """An IC does, and a hacker with a deck."""
        return self.user is not None and bool(self.user.ic or self.user.sheet.deck)


def icon_who(encounter: Encounter, icon: Icon) -> Who:
    belonging, hidden = None, icon.hidden
    if icon.weapon and (bearer := encounter.combatants.get(icon.owner or "")):
        arm = bearer.sheet.arms().get(icon.weapon) or ARMORY.get(icon.weapon)
        belonging = Belonging(arm.term if arm else Term("weapon", icon.weapon), bearer.who)
    elif icon.kind == "bomb" and (file := encounter.icons.get(icon.on or "")):
        belonging = Belonging(Term("icon", "bomb"), icon_who(encounter, file))
    if belonging:
        hidden = hidden or belonging.whose.hidden
    return Who(
        icon.id, icon.name, icon.number, icon.side, hidden, person=icon.person, belonging=belonging
    )


def persona_of(c: Combatant) -> Node:
    kind: NodeKind = "ic" if c.ic else "persona"
    return Node(c.who, kind, c.matrix_rating, c.ic.on if c.ic else None, c.persona.working, user=c)


def node_of(encounter: Encounter, icon: Icon) -> Node:
    return Node(icon_who(encounter, icon), icon.kind, icon.rating, icon.on, icon.working, icon)


def find_node(encounter: Encounter, id: str | None) -> Node | None:
    if icon := encounter.icons.get(id or ""):
        return node_of(encounter, icon)
    c = encounter.combatants.get(id or "")
    return persona_of(c) if c and c.matrix_rating else None


def host_is_down(encounter: Encounter, c: Combatant) -> bool:
    """Tell whether this is an IC whose host is crashed or rebooting."""
    host = find_node(encounter, c.ic.on) if c.ic else None
    return host is not None and host.is_down


def all_nodes(encounter: Encounter) -> list[Node]:
    """List the personas, and then the icons and the IC in the order of their coming."""
    users = [c for c in encounter.everyone() if c.matrix_rating]
    others = [(c.joined, persona_of(c)) for c in users if c.ic]
    others += [(icon.joined, node_of(encounter, icon)) for icon in encounter.icons.values()]
    others.sort(key=lambda pair: pair[0])
    return [persona_of(c) for c in users if not c.ic] + [node for _joined, node in others]


def as_a_tree(nodes: list[Node]) -> Iterator[tuple[int, Node]]:
    """Give each node with its depth, after its server. One whose server is not listed is a root."""
    ids = {node.id for node in nodes}
    slaves: dict[str | None, list[Node]] = {}
    for node in nodes:
        slaves.setdefault(node.on if node.on in ids else None, []).append(node)
    waiting = [(0, node) for node in reversed(slaves.get(None, []))]
    while waiting:
        depth, node = waiting.pop()
        yield depth, node
        waiting += [(depth + 1, slave) for slave in reversed(slaves.get(node.id, []))]


def weapon_icon(encounter: Encounter, bearer: str, weapon: str) -> Icon | None:
    return next((i for i in encounter.all_icons() if (i.owner, i.weapon) == (bearer, weapon)), None)


def armed_machines(encounter: Encounter) -> list[Icon]:
    return [one for one in encounter.machines() if one.weapons and not one.destroyed]


def uses_a_deck(encounter: Encounter, c: Combatant) -> bool:
    """Whether they have one, and the Matrix is part of their fight."""
    return bool(c.sheet.deck) and (c.plane == "vr" or encounter.has_icons())


def owns(c: Combatant, node: Node) -> bool:
    """Their own are their persona, what they own, and what is slaved to their persona."""
    return c.id in (node.id, node.on, node.icon and node.icon.owner)


def may_use(c: Combatant, node: Node) -> bool:
    return owns(c, node) or node.id in c.persona.access
