"""Going into VR, a machine or astral space, and coming back."""

from core.mechanics.matrix.connection import get_connected
from core.mechanics.matrix.network import get_machine, get_node, warn_if_disabled
from core.mechanics.rolling import get_conscious, use_action
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import Name
from core.model.matrix import Place, Plane
from core.model.nodes import Node, icon_node, may_use_node
from core.model.sheet import Quality
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse

_QUALITY_FOR_PLANE: dict[Plane, Quality] = {
    "perceiving": "astral_sight",
    "projecting": "projection",
}


def machines_to_jump_into(encounter: Encounter, c: Combatant) -> list[Node]:
    """List the machines that a rigger may jump into, other than the one that they are in."""
    if not c.sheet.rig:
        return []
    nodes = (icon_node(encounter, one) for one in encounter.machines() if not one.destroyed)
    return [node for node in nodes if may_use_node(c, node) and node.id != c.machine]


def _check_jump(play: Play, c: Combatant, id: str) -> None:
    """Refuse if someone cannot jump into this machine."""
    machine, node = get_machine(play, id), get_node(play, id)
    if not c.sheet.rig:
        refuse("no_rig", who=c)
    if machine.destroyed:
        refuse("machine_destroyed", who=node.who)
    for other in play.encounter.everyone():
        if other.machine == id and other.id != c.id:
            refuse("machine_taken", who=other, target=node.who)
    if not may_use_node(c, node):
        refuse("not_their_machine", who=c, target=node.who)
    warn_if_disabled(play, node)


class ChangePlane(Command, frozen=True, kw_only=True, tag="plane"):
    """Go `to` the body, VR, astral perception or projection. In VR, a rigger can take a `machine`.

    It uses their action.
    """

    who: Name
    to: Plane
    machine: Name | None = None

    def apply(self, play: Play) -> None:
        c = get_conscious(play, self.who)
        if self.machine and self.to != "vr":
            refuse("jumping_is_vr")
        if (self.to, self.machine) == (c.plane, c.machine):
            refuse("nothing_changed")
        if self.to == "vr":
            get_connected(play, c.id)
        if self.machine:
            _check_jump(play, c, self.machine)
        quality = _QUALITY_FOR_PLANE.get(self.to)
        if quality and quality not in c.sheet.qualities:
            play.warn("lacks_quality", who=c, quality=Term("quality", quality))
        use_action(play, c, bodily=False)
        place = None if self.to == "body" else Place(self.to, self.machine, play.encounter.clock)
        play.change(c.id, place=place)
        if self.machine:
            play.log("jumped_in", who=c, target=get_node(play, self.machine).who)
        elif place:
            play.log("changed_plane", who=c, plane=Term("plane", self.to))
        else:
            play.log("back_in_body", who=c)
