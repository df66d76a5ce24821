"""Checking that an encounter is consistent beyond its types, since saves may be edited by hand."""

from collections.abc import Iterable

from core.mechanics.matrix.network import check_icon_limit, check_server, get_machine, get_node
from core.model.armory import ARMORY, MOST_RECOIL, Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter, Lore
from core.model.facts import Event, Term
from core.model.limits import MOST_COMBATANTS
from core.model.links import Relink, relink_casting, relink_combatant, relink_icon, relink_ids
from core.model.magic import Study
from core.model.monitors import clamp_to_monitors
from core.model.nodes import NETWORKS
from core.model.sheet import UNWIRED_SKILLS, Sheet
from core.play.play import Play
from core.play.reporting import Refused, refuse, refuse_repeats


def check_weapons(play: Play, weapons: Iterable[str | Weapon]) -> None:
    """Refuse an unknown weapon id, and warn of too much recoil."""
    for weapon in weapons:
        if isinstance(weapon, str) and weapon not in ARMORY:
            refuse("unknown_weapon", id=weapon)
        if isinstance(weapon, Weapon) and weapon.recoil > MOST_RECOIL:
            play.warn("too_much_recoil", weapon=weapon.term, most=MOST_RECOIL)


def check_sheet(play: Play, sheet: Sheet, *, spirit: bool = False) -> None:
    """Refuse an invalid sheet, and copy the library's spells and tradition that it names."""
    if not spirit and not sheet.name.strip():
        refuse("no_name")
    for spell in sheet.spells:
        play.spell(spell)
    if sheet.tradition:
        play.tradition(sheet.tradition)
    check_weapons(play, sheet.weapons)
    for skill in sheet.skillwires:
        if skill in UNWIRED_SKILLS:
            refuse("no_such_skillwire", skill=Term("skill", skill))


def check_combatant_limit(count: int) -> None:
    """Refuse if `count` is more combatants than an encounter may hold."""
    if count > MOST_COMBATANTS:
        refuse("too_many_combatants", most=MOST_COMBATANTS)


def check_combatant(play: Play, c: Combatant) -> None:
    """Refuse a combatant with an invalid sheet, too many boxes marked, or an unknown spell."""
    check_sheet(play, c.sheet, spirit=c.spirit is not None)
    if clamp_to_monitors(c) != c:
        refuse("boxes_do_not_fit", who=c)
    if c.last_cast:
        play.spell(c.last_cast.spell)
    if c.work and isinstance(c.work.goal, Study):
        play.spell(c.work.goal.cantrip)


def _check_identities(encounter: Encounter) -> None:
    """Refuse if two combatants have the same identity."""
    bearers: dict[str, str] = {}
    for c in encounter.combatants.values():
        if c.person and bearers.setdefault(c.person, c.id) != c.id:
            refuse("person_twice", id=c.id, other=bearers[c.person])


def _check_matrix(play: Play, existing: Relink, existing_icon: Relink) -> None:
    """Refuse invalid icons, servers, jumped-in riggers and entered networks."""
    encounter = play.encounter
    check_icon_limit(len(encounter.icons))
    for icon in encounter.icons.values():
        if icon.id in encounter.combatants:
            refuse("duplicate_id", id=icon.id)
        if (icon.kind == "bomb") != bool(icon.fuse) or (icon.weapon and not icon.owner):
            refuse("icon_unclear", id=icon.id)
        check_server(play, icon.id)
        check_weapons(play, icon.weapons)
        relink_icon(icon, existing, existing_icon)
    jumped_into = [c.machine for c in encounter.combatants.values() if c.machine]
    refuse_repeats(get_machine(play, id).id for id in jumped_into)
    for c in encounter.combatants.values():
        if c.ic:
            check_server(play, c.id)
        for stay in c.persona.inside:
            if (network := get_node(play, stay.network)).kind not in NETWORKS:
                refuse("not_a_network", who=network.who)


def find_integrity_error(encounter: Encounter) -> Event | None:
    """Find the first thing wrong with an encounter, if any."""
    play = Play(encounter, Lore(), {})

    def existing(id: str) -> str:
        return play.get(id).id

    def existing_icon(id: str) -> str:
        return id if id in encounter.icons else existing(id)

    lore = encounter.lore
    try:
        check_combatant_limit(len(encounter.combatants))
        people, icons = encounter.combatants, encounter.icons
        for keyed in (people, icons, encounter.spells, lore.spells, lore.traditions):
            for key, item in keyed.items():
                if key != item.id:
                    refuse("id_mismatch", key=key, id=item.id)
        _check_identities(encounter)
        relink_ids(filter(None, (encounter.turn, *encounter.interrupted)), existing)
        for c in encounter.combatants.values():
            check_combatant(play, c)
            relink_combatant(c, existing, existing_icon)
        for casting in (*encounter.spells.values(), *encounter.rituals()):
            play.spell(casting.spell)
            relink_casting(casting, existing, lambda id: get_machine(play, id).id)
        _check_matrix(play, existing, existing_icon)
    except Refused as refused:
        return refused.reason
    return None
