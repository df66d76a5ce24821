"""What a side carries to its next fight, such as a rigger's drones, and what it leaves behind."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from core.mechanics.matrix.network import check_icon_room
from core.mechanics.people.identity import admit, new_person
from core.mechanics.people.joining import taken_ids
from core.model.armory import LastAttack
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.links import relink_icon
from core.model.matrix import Icon
from core.model.nodes import weapon_icon
from core.play.play import Play


def icons_of(encounter: Encounter, side: str, people: Collection[str]) -> list[Icon]:
    """List a side's icons, but not a weapon or a databomb without what it belongs to."""
    icons = [icon for icon in encounter.all_icons() if icon.side == side]
    ids = {icon.id for icon in icons}
    return [i for i in icons if (i.owner in people or not i.weapon) and (i.on in ids or not i.fuse)]


def at_rest(icon: Icon) -> Icon:
    """Give an icon without what belonged to the rounds of a fight."""
    return replace(icon, working=replace(icon.working, reboot=None))


def _without_aim(attack: LastAttack | None) -> LastAttack | None:
    """Keep the weapon and its mode, which are habits, and forget how far off the target was."""
    return attack and replace(attack, range=0, step=0)


def icon_for_a_new_fight(icon: Icon) -> Icon:
    """Give an icon without the circumstances of its last fight."""
    return replace(icon, last_attack=_without_aim(icon.last_attack))


def person_for_a_new_fight(c: Combatant) -> Combatant:
    """Give someone without the circumstances of their last fight: ranges, zones, lines of sight."""
    return replace(
        c,
        last_attack=_without_aim(c.last_attack),
        out_of_sight=(),
        matrix=c.matrix and replace(c.matrix, distance=0, zone=0),
    )


def bring_icons(
    play: Play, source: Encounter, side: str, people: Mapping[str, str], *, as_newcomers: bool
) -> dict[str, str]:
    """Copy a side's icons here, each over itself if it came before, and give their ids here.

    `people` gives the ids here of those who come with them.
    """
    coming, ids = icons_of(source, side, people), dict[str, str]()
    here = {} if as_newcomers else {i.person: i for i in play.encounter.icons.values() if i.person}
    taken = {*taken_ids(play.encounter), *people.values()}

    def twin_of(icon: Icon) -> Icon | None:
        owner = people.get(icon.owner or "")
        same_gun = icon.weapon and owner and weapon_icon(play.encounter, owner, icon.weapon)
        twin = here.get(icon.person) or same_gun or None
        # One that has since become another kind of thing keeps what is tied to it.
        return twin if twin and twin.is_machine == icon.is_machine else None

    twins = {icon.id: twin_of(icon) for icon in coming}
    for icon in coming:
        twin = twins[icon.id]
        ids[icon.id] = twin.id if twin else play.new_id(f"brought:{icon.id}", None, icon.id, taken)
        taken.add(ids[icon.id])
    for icon in coming:
        twin = twins[icon.id]
        moved = relink_icon(icon_for_a_new_fight(at_rest(icon)), {**people, **ids}.get)
        person = new_person(play, icon.person) if as_newcomers else admit(play, icon.person)
        if twin is None:
            play.set(joined=play.encounter.joined + 1)
        joined = twin.joined if twin else play.encounter.joined
        play.put_icon(replace(moved, id=ids[icon.id], joined=joined, person=person))
    check_icon_room(len(play.encounter.icons))
    return ids
