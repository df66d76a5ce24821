"""Updating personas and icons after a knockout, a crash, a departure or a reboot."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from core.mechanics.matrix.network import change_icon_status, change_persona
from core.mechanics.matrix.revealing import keeping_icons_hidden
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.matrix import Persona, Reboot
from core.model.monitors import is_conscious, is_crashed, is_online, matrix_boxes
from core.model.nodes import all_nodes
from core.play.play import Play


def exit_innermost_network(persona: Persona) -> Persona:
    """Return a persona after it leaves its innermost network.

    Its Overwatch score there is remembered, and the score from outside is restored.
    """
    *outer, stay = persona.inside
    remembered = persona.remembered | {stay.network: persona.overwatch}
    return replace(persona, inside=tuple(outer), overwatch=stay.outside, remembered=remembered)


def disconnected_persona(persona: Persona) -> Persona:
    """Return a persona out of every network, with no taps and no access."""
    while persona.inside:
        persona = exit_innermost_network(persona)
    return replace(persona, taps=(), access={})


def _can_stay_on_plane(encounter: Encounter, c: Combatant) -> bool:
    """Return whether someone can remain in VR, in a machine or in astral space."""
    if not is_conscious(c):
        return False
    if c.machine and (not c.sheet.rig or encounter.icons[c.machine].destroyed):
        return False
    return c.plane != "vr" or is_online(c)


def settle_persona_and_plane(play: Play, id: str) -> None:
    """Disconnect a crashed persona, and return someone to their body if they cannot stay out."""
    c = play.get(id)
    if c.matrix and c.matrix.working.boxes > (size := matrix_boxes(c.matrix_rating)):
        c = change_persona(play, id, working=replace(c.matrix.working, boxes=size))
    if c.matrix and (is_crashed(c) or not c.matrix_rating):
        c = play.change(id, matrix=disconnected_persona(c.matrix))
    if c.place and not _can_stay_on_plane(play.encounter, c):
        play.log("back_in_body", who=play.change(id, place=None))


def unslave_from(play: Play, c: Combatant) -> None:
    """Free what was slaved to someone, who has no deck or commlink any more."""
    with keeping_icons_hidden(play):
        for node in all_nodes(play.encounter):
            if node.on == c.id and node.icon:
                play.put_icon(replace(node.icon, on=None))
            elif node.on == c.id and node.user and node.user.ic:
                play.change(node.id, ic=replace(node.user.ic, on=None))


def slave_weapons_to(play: Play, c: Combatant) -> None:
    """Slave their weapons to someone who has just got a deck or a commlink."""
    for icon in play.encounter.all_icons():
        if icon.weapon and icon.owner == c.id and icon.on is None:
            play.put_icon(replace(icon, on=c.id))


def icons_leaving_with(encounter: Encounter, gone: Collection[str]) -> set[str]:
    """Return the ids of the weapon icons and databombs that belong to those who are `gone`."""
    icons = encounter.icons.values()
    return {i.id for i in icons if (i.weapon and i.owner in gone) or (i.fuse and i.on in gone)}


def end_reboots(play: Play, due: Callable[[Reboot], object]) -> None:
    """Restart each rebooting node whose reboot is `due`."""
    if not play.encounter.has_icons():
        return
    for node in all_nodes(play.encounter):
        if node.working.reboot and due(node.working.reboot):
            play.log("restarted", who=change_icon_status(play, node.id, reboot=None).who)
