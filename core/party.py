"""The party: the players' side, taken out of its encounter to be kept for the next."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.commands.people.bringing import Bring
from core.engine.resolving import resolve
from core.mechanics.magic.defense import with_defense_refreshed
from core.mechanics.matrix.carrying import icons_of_side, without_reboot
from core.mechanics.people.identity import person_of
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.links import relink_casting, relink_combatant, relink_icon
from core.model.names import normalize_accents
from core.play.outcomes import Outcome


def extract_party(encounter: Encounter) -> Encounter | None:
    """Return the encounter cut down to the players' side and what they own, or None if empty.

    What only tracks the current turn is reset.
    """
    side = encounter.players_side()
    ours = (c for c in encounter.combatants.values() if c.side == side and not c.ic)
    return _extract_people(encounter, [c.id for c in ours])


def _extract_people(encounter: Encounter, people: Collection[str]) -> Encounter | None:
    """Return an encounter of only these people, with their icons and spells, or None if empty."""
    if not people:
        return None
    side = encounter.combatants[next(iter(people))].side
    icons = [i for i in icons_of_side(encounter, side, people) if i.owner in people and not i.fuse]
    ids = {id: id for id in (*people, *(icon.id for icon in icons))}

    def carry_over(c: Combatant) -> Combatant:
        # `Bring` reports which timed conditions end, so keep each, tied to its bearer's own turn.
        tied = tuple(
            replace(condition, until=condition.until and c.id) for condition in c.conditions
        )
        c = relink_combatant(replace(with_defense_refreshed(c), conditions=tied), ids.get)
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
        combatants={id: carry_over(encounter.combatants[id]) for id in people},
        icons={icon.id: relink_icon(without_reboot(icon), ids.get) for icon in icons},
        spells={casting.id: relink_casting(casting, ids.get) for casting in own},
        lore=encounter.lore,
        players=encounter.players_side(),
    )


def party_members(party: Encounter) -> list[Combatant]:
    """Return a party's living characters, or else its dead ones, or else its spirits."""
    people = [c for c in party.everyone() if not c.spirit]
    return [c for c in people if not c.dead] or people or party.everyone()


def _identities(encounter: Encounter, people: Iterable[Combatant]) -> set[str]:
    """Return the keys that identify these people. Those of formats 1 and 2 also go by name."""
    keys = ((person_of(encounter, c), c.person or normalize_accents(c.sheet.name)) for c in people)
    return {key for pair in keys for key in pair if key}


def _is_among(c: Combatant, identities: set[str]) -> bool:
    """Return whether someone's identity, or else their name, is one of these keys."""
    return c.person in identities or normalize_accents(c.sheet.name) in identities


def absent_members(party: Encounter, encounter: Encounter) -> Encounter | None:
    """Return the living part of a party that is not in the encounter, with its spirits, or None."""
    present = _identities(encounter, encounter.everyone())
    away = {c.id for c in party_members(party) if not (_is_among(c, present) or c.dead or c.spirit)}
    spirits = (c.id for c in party.everyone() if c.spirit and any(map(c.spirit.serves, away)))
    return _extract_people(party, [*sorted(away), *spirits])


def with_absent_members(party: Encounter, away: Encounter | None) -> Encounter:
    """Return a party with those who were `away` from its fight put back, unless already in it.

    If bringing them back is refused, return the party unchanged.
    """
    away = away and absent_members(away, party)
    if away is None:
        return party
    side = party.players or ""
    combatants = {id: replace(c, side=side) for id, c in away.combatants.items()}
    icons = {id: replace(icon, side=side) for id, icon in away.icons.items()}
    outcome = resolve(
        party, Bring(source=replace(away, combatants=combatants, icons=icons), side=side)
    )
    return outcome.encounter if isinstance(outcome, Outcome) else party


def shares_a_member(party: Encounter, encounter: Encounter) -> bool:
    """Return whether anyone in a party is on an encounter's players' side."""
    side = encounter.players_side()
    present = _identities(encounter, (c for c in encounter.combatants.values() if c.side == side))
    return any(_is_among(c, present) for c in party.combatants.values())


def is_same_party_state(one: Encounter | None, other: Encounter | None) -> bool:
    """Return whether two parties are equal, apart from the names of their encounters."""
    return (one and replace(one, name="")) == (other and replace(other, name=""))
