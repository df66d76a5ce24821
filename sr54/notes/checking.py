"""Checks that an encounter's printed notes read back to it."""

from collections import Counter
from contextlib import suppress

from msgspec import json
from msgspec.structs import replace

from core.model.armory import ARMORY, Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.matrix import Icon
from core.model.sheet import Sheet
from core.model.visibility import who_of
from saves.campaign.library import Library
from sr54.notes.block import Grammar, read_block
from sr54.notes.printed_encounters import EncounterPrinter, find_who
from sr54.notes.slips import Slips, WrongNotes
from sr54.words.terms import name, term


def _comparable_weapon(carried: str | Weapon) -> Weapon:
    weapon = ARMORY[carried] if isinstance(carried, str) else carried
    return replace(weapon, id="", name=term(weapon.term))


def comparable_sheet(sheet: Sheet) -> Sheet:
    """Return a sheet without what changes no rule: the ids of weapons, an order, ratings of 0."""
    return replace(
        sheet,
        web=None,
        weapons=tuple(map(_comparable_weapon, sheet.weapons)),
        qualities=tuple(sorted(set(sheet.qualities))),
        skills={id: rating for id, rating in sheet.skills.items() if rating},
        resistances={id: rating for id, rating in sheet.resistances.items() if rating},
    )


def _name_of(state: Encounter, id: str | None) -> str:
    """Return the name of someone or of an icon, without their number in a group."""
    who = find_who(state, id)
    return name(replace(who, number=0)) if who else ""


def _comparable(state: Encounter, one: Combatant | Icon) -> bytes:
    """Return all that matters of someone or of an icon, with names in place of ids."""
    anonymous = replace(one, id="", person="", joined=0, number=0)
    if isinstance(anonymous, Icon):
        ties = {id: _name_of(state, getattr(one, id)) for id in ("on", "owner")}
        weapons = tuple(map(_comparable_weapon, anonymous.weapons))
        return json.encode(
            (replace(anonymous, on=None, owner=None, weapons=weapons), ties), enc_hook=str
        )
    spirit, ic = anonymous.spirit, anonymous.ic
    person = replace(
        anonymous,
        sheet=comparable_sheet(anonymous.sheet),
        given=None,
        ledger={},
        conditions=tuple(sorted(anonymous.conditions, key=lambda held: held.key)),
        spirit=spirit and replace(spirit, master=_name_of(state, spirit.master), expires=None),
        ic=ic and replace(ic, on=_name_of(state, ic.on)),
    )
    spells = sorted(
        (casting.spell, _name_of(state, reach.target), reach.successes)
        for casting in state.sustained()
        for reach in casting.reaches
        if casting.caster == one.id
    )
    return json.encode((person, spells), order="sorted", enc_hook=str)


def _everything(state: Encounter) -> list[Combatant | Icon]:
    return [*state.everyone(), *state.all_icons()]


def names_not_held(state: Encounter, library: Library) -> list[str]:
    """List the names of the people and icons that would differ once the notes are read back."""
    printer, back = EncounterPrinter(state), Encounter()
    block = "\n".join(printer.block_lines())
    with suppress(WrongNotes):
        back = read_block(block, 1, Grammar(library), Encounter(), ("", ""), Slips()).state
    found, names = Counter(_comparable(back, one) for one in _everything(back)), []
    for one in (one for one in _everything(state) if one.id not in printer.left_out):
        wanted = _comparable(state, one)
        found[wanted] -= 1
        if found[wanted] < 0:
            names.append(name(who_of(state, one)))
    return names
