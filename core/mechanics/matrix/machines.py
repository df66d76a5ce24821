"""Operating, damaging and repairing machines, such as drones and vehicles."""

from msgspec.structs import replace

from core.dice.pools import Part, part
from core.mechanics.matrix.connection import get_connected, matrix_modifiers
from core.mechanics.matrix.network import get_machine, get_node, warn_if_disabled
from core.model.combatant import Combatant
from core.model.matrix import Icon
from core.model.nodes import icon_who, may_use_node
from core.play.play import Play
from core.play.reporting import refuse

MACHINE_SPELL_THRESHOLD = 4
RIG_BONUS = 2  # for each point of its rating


def get_machine_to_operate(play: Play, operator: str, id: str) -> Icon:
    """Return a machine, or refuse if it is destroyed or its operator is not connected.

    Warn if it is disabled, or if the operator has no access to it.
    """
    c, machine = get_connected(play, operator), get_machine(play, id)
    node = get_node(play, id)
    if machine.destroyed:
        refuse("machine_destroyed", who=node.who)
    warn_if_disabled(play, node)
    if not may_use_node(c, node):
        play.warn("no_access", who=c, target=node.who)
    return machine


def operating_modifiers(c: Combatant, machine: str, meters: int = 0, zone: int = 0) -> list[Part]:
    """Return the modifiers for operating a machine: the Matrix's, and the rig's if jumped in."""
    rig = RIG_BONUS * c.sheet.rig if c.machine == machine else 0
    return [part("rig", rig), *matrix_modifiers(c, meters, zone)]


def machine_stand_in(c: Combatant, machine: Icon) -> Combatant:
    """Return a combatant with the machine's name, weapons and rounds, and its operator's skills."""
    sheet = replace(c.sheet, name=machine.name, weapons=machine.weapons, body=0, qualities=())
    return Combatant(
        machine.id,
        machine.side,
        sheet,
        machine.joined,
        machine.number,
        hidden=machine.hidden,
        fired=machine.fired,
        last_attack=machine.last_attack,
        person=machine.person,
    )


def damage_machine(play: Play, id: str, damage: int, net: int = 0) -> None:
    """Mark damage on a machine's Structure. If that destroys it, its rigger is ejected unhurt."""
    before, boxes = play.encounter.icons[id], max(0, damage + net)
    size = before.structure_boxes
    machine = play.put_icon(replace(before, marked=min(size, before.marked + boxes)))
    who, marked = icon_who(play.encounter, machine), machine.marked
    play.log(
        "machine_struck", who=who, boxes=boxes, damage=damage, net=net, marked=marked, size=size
    )
    if machine.destroyed and not before.destroyed:
        play.log("destroyed", who=who)
        eject_rigger(play, id)


def repair_machine(play: Play, id: str, boxes: int) -> None:
    """Clear up to `boxes` from a machine's Structure, and log how many were really cleared."""
    before = play.encounter.icons[id]
    machine = play.put_icon(replace(before, marked=max(0, before.marked - boxes)))
    play.log(
        "repaired", who=icon_who(play.encounter, machine), boxes=before.marked - machine.marked
    )


def eject_rigger(play: Play, id: str) -> None:
    """Return whoever is jumped into this machine to their body."""
    for c in play.encounter.everyone():
        if c.machine == id:
            play.log("back_in_body", who=play.change(c.id, place=None))
