"""The party: the players' side, taken out of its encounter to be kept for the next."""

from msgspec.structs import replace

from core.magic.defense import refreshed
from core.model.encounter import Combatant, Encounter
from core.model.links import relink, relink_casting
from core.model.names import composed
from core.people.identity import person_of


def party_in(encounter: Encounter) -> Encounter | None:
    """Cut an encounter down to the players' side, without what a mere turn changes."""
    side = encounter.players_side()
    ids = {c.id: c.id for c in encounter.combatants.values() if c.side == side}
    if not ids:
        return None

    def kept(c: Combatant) -> Combatant:
        # Bringing them says which timed conditions end, so each stays, on a turn that is here.
        tied = tuple(replace(held, until=held.until and c.id) for held in c.conditions)
        c = relink(replace(refreshed(c), conditions=tied), ids.get)
        person = person_of(encounter, c)
        if not c.person and any(other.person == person for other in encounter.everyone()):
            person = ""
        return replace(c, person=person, turn_round=0, action_round=0, delayed=False)

    own = (casting for casting in encounter.sustained() if casting.caster in ids)
    return Encounter(
        encounter.name,
        round=encounter.round,
        clock=encounter.clock,
        sunrise=encounter.sunrise,
        sunset=encounter.sunset,
        combatants={id: kept(encounter.combatants[id]) for id in ids},
        spells={casting.id: relink_casting(casting, ids.get) for casting in own},
        lore=encounter.lore,
        players=side,
    )


def members(party: Encounter) -> list[Combatant]:
    """List those who make the party. Spirits come and go, and the dead stay behind."""
    people = [c for c in party.everyone() if not c.spirit]
    return [c for c in people if not c.dead] or people or party.everyone()


def is_all_in(party: Encounter, encounter: Encounter) -> bool:
    """Tell whether all of it is on the players' side. Those of formats 1 and 2 go by name."""
    side = encounter.players_side()
    there = {c.person or composed(c.sheet.name) for c in encounter.everyone() if c.side == side}
    return all(c.person in there or composed(c.sheet.name) in there for c in members(party))


def shares_anyone(party: Encounter, other: Encounter) -> bool:
    known = {key for c in other.everyone() for key in (c.person, c.sheet.name) if key}
    return any(c.person in known or c.sheet.name in known for c in party.everyone())
