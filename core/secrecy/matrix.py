"""What the players may see of the Matrix: no rating, no Overwatch, and nothing hidden."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.links import relink_icon
from core.model.matrix import Icon, Persona, Reboot, Stay, Working
from core.model.monitors import matrix_boxes
from core.model.nodes import icon_who, node_of
from core.secrecy.masks import Masks

BLANK_RATING = 1


def blank_working(working: Working, *, crashed: bool) -> Working:
    """Keep only whether it works, and whether it is encrypted, for an icon of blank rating."""
    return Working(
        boxes=matrix_boxes(BLANK_RATING) if crashed else 0,
        cipher=None if working.cipher is None else 0,
        formatted=None if working.formatted is None else 0,
        reboot=working.reboot and Reboot(0),
    )


def own_persona(persona: Persona) -> Persona:
    inside = tuple(Stay(stay.network, 0) for stay in persona.inside)
    reboot = persona.working.reboot and Reboot(0)
    working = replace(persona.working, reboot=reboot)
    return replace(persona, overwatch=0, inside=inside, remembered={}, search=None, working=working)


def _name_of_weapon(encounter: Encounter, icon: Icon) -> str | None:
    """Give a weapon's own name in the place of its id, as the players lack its bearer's sheet."""
    bearer = encounter.combatants.get(icon.owner or "")
    arm = bearer.sheet.arms().get(icon.weapon or "") if bearer else None
    return (arm.name if arm else "") or icon.weapon


def _known(encounter: Encounter, icon: Icon, masks: Masks, ours: Collection[str]) -> Icon:
    node = node_of(encounter, icon)
    known = Icon(
        icon.id,
        icon.name,
        icon.kind,
        BLANK_RATING,
        icon.joined,
        masks.seen(node.who).number,
        icon.side,
        on=icon.on,
        owner=icon.owner if icon.weapon or icon.owner in ours else None,
        weapon=icon.weapon if icon.owner in ours else _name_of_weapon(encounter, icon),
        working=blank_working(icon.working, crashed=node.crashed),
        fuse=icon.fuse,
        person=icon.person,
    )
    if not icon.is_machine:
        return known
    takes_orders = any(icon.id in encounter.combatants[id].persona.access for id in ours)
    if icon.side in masks.sides or takes_orders:
        known = replace(known, weapons=icon.weapons, fired=icon.fired)
    if icon.side in masks.sides:
        known = replace(known, last_attack=icon.last_attack)
        return replace(known, structure=icon.structure, marked=icon.marked)
    return replace(known, structure=0, marked=int(icon.destroyed))


def known_icons(
    encounter: Encounter, masks: Masks, in_sight: Collection[str], ours: Collection[str]
) -> dict[str, Icon]:
    """Give the icons that are not hidden, with what may be known of them. `ours` are people."""
    seen = [i for i in encounter.all_icons() if not masks.is_secret(icon_who(encounter, i))]
    to: Mapping[str, str] = {id: id for id in (*in_sight, *(icon.id for icon in seen))}
    return {i.id: relink_icon(_known(encounter, i, masks, ours), to.get) for i in seen}
