"""What makes an encounter whole, beyond its types. Saves may be edited by hand."""

from core.engine.play import Play, Refused, refuse
from core.model.armory import ARMORY
from core.model.encounter import Combatant, Encounter, Lore, Study
from core.model.facts import Event
from core.model.limits import MOST_COMBATANTS
from core.model.links import relink, relink_casting, relink_ids
from core.model.monitors import fitted
from core.model.sheet import Sheet


def check_sheet(play: Play, sheet: Sheet, *, spirit: bool = False) -> None:
    """Refuse what a sheet names that does not exist, and take in what the library supplies."""
    if not spirit and not sheet.name.strip():
        refuse("no_name")
    for spell in sheet.spells:
        play.spell(spell)
    if sheet.tradition:
        play.tradition(sheet.tradition)
    for weapon in sheet.weapons:
        if isinstance(weapon, str) and weapon not in ARMORY:
            refuse("unknown_weapon", id=weapon)


def check_room(count: int) -> None:
    if count > MOST_COMBATANTS:
        refuse("too_many_combatants", most=MOST_COMBATANTS)


def check_combatant(play: Play, c: Combatant) -> None:
    check_sheet(play, c.sheet, spirit=c.spirit is not None)
    if fitted(c) != c:
        refuse("boxes_do_not_fit", who=c)
    if c.last_cast:
        play.spell(c.last_cast.spell)
    if c.work and isinstance(c.work.goal, Study):
        play.spell(c.work.goal.cantrip)


def _check_identities(encounter: Encounter) -> None:
    bearers: dict[str, str] = {}
    for c in encounter.combatants.values():
        if c.person and bearers.setdefault(c.person, c.id) != c.id:
            refuse("person_twice", id=c.id, other=bearers[c.person])


def find_integrity_error(encounter: Encounter) -> Event | None:
    """Find the first thing wrong with an encounter, if any."""
    play = Play(encounter, Lore(), {})

    def existing(id: str) -> str:
        return play.get(id).id

    lore = encounter.lore
    try:
        check_room(len(encounter.combatants))
        for keyed in (encounter.combatants, encounter.spells, lore.spells, lore.traditions):
            for key, item in keyed.items():
                if key != item.id:
                    refuse("id_mismatch", key=key, id=item.id)
        _check_identities(encounter)
        relink_ids(filter(None, (encounter.turn, *encounter.interrupted)), existing)
        for c in encounter.combatants.values():
            check_combatant(play, c)
            relink(c, existing)
        for casting in (*encounter.spells.values(), *encounter.rituals()):
            play.spell(casting.spell)
            relink_casting(casting, existing)
    except Refused as refused:
        return refused.reason
    return None
