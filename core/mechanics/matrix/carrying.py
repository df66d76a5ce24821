"""Carrying a side's icons, such as a rigger's drones, over to its next fight."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from core.mechanics.matrix.network import check_icon_limit
from core.mechanics.people.identity import new_person, record_identity
from core.mechanics.people.joining import taken_ids
from core.model.armory import LastAttack
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.links import relink_icon
from core.model.matrix import Icon
from core.model.nodes import weapon_icon
from core.play.play import Play


def icons_of_side(encounter: Encounter, side: str, people: Collection[str]) -> list[Icon]:
    """List a side's icons, except a weapon or a databomb whose owner or file is left behind."""
    icons = [icon for icon in encounter.all_icons() if icon.side == side]
    ids = {icon.id for icon in icons}
    return [i for i in icons if (i.owner in people or not i.weapon) and (i.on in ids or not i.fuse)]


def without_reboot(icon: Icon) -> Icon:
    """Return an icon with any reboot in progress ended."""
    return replace(icon, working=replace(icon.working, reboot=None))


def _without_range(attack: LastAttack | None) -> LastAttack | None:
    """Return a last attack with its weapon and mode kept, and its range and step reset."""
    return attack and replace(attack, range=0, step=0)


def icon_for_a_new_fight(icon: Icon) -> Icon:
    """Return an icon without the range of its last attack."""
    return replace(icon, last_attack=_without_range(icon.last_attack))


def person_for_a_new_fight(c: Combatant) -> Combatant:
    """Return a combatant without the ranges, zones and lines of sight of their last fight."""
    return replace(
        c,
        last_attack=_without_range(c.last_attack),
        out_of_sight=(),
        matrix=c.matrix and replace(c.matrix, distance=0, zone=0),
    )


def bring_icons(
    play: Play, source: Encounter, side: str, people: Mapping[str, str], *, as_newcomers: bool
) -> dict[str, str]:
    """Copy a side's icons from `source`, and return a map from their old ids to their ids here.

    An icon replaces an earlier copy of itself. `people` is the same map for those who come along.
    """
    coming, ids = icons_of_side(source, side, people), dict[str, str]()
    here = {} if as_newcomers else {i.person: i for i in play.encounter.icons.values() if i.person}
    taken = {*taken_ids(play.encounter), *people.values()}

    def find_existing(icon: Icon) -> Icon | None:
        owner = people.get(icon.owner or "")
        same_gun = icon.weapon and owner and weapon_icon(play.encounter, owner, icon.weapon)
        existing = here.get(icon.person) or same_gun or None
        # Replacing a machine by a plain icon, or the reverse, would break the links to it.
        return existing if existing and existing.is_machine == icon.is_machine else None

    replaced = {icon.id: find_existing(icon) for icon in coming}
    for icon in coming:
        existing = replaced[icon.id]
        ids[icon.id] = (
            existing.id if existing else play.new_id(f"brought:{icon.id}", None, icon.id, taken)
        )
        taken.add(ids[icon.id])
    for icon in coming:
        existing = replaced[icon.id]
        moved = relink_icon(icon_for_a_new_fight(without_reboot(icon)), {**people, **ids}.get)
        person = (
            new_person(play, icon.person) if as_newcomers else record_identity(play, icon.person)
        )
        if existing is None:
            play.set(joined=play.encounter.joined + 1)
        joined = existing.joined if existing else play.encounter.joined
        play.put_icon(replace(moved, id=ids[icon.id], joined=joined, person=person))
    check_icon_limit(len(play.encounter.icons))
    return ids
