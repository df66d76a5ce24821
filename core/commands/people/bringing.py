"""Bringing a side from another encounter."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.mechanics.fight.between_fights import without_fight_state
from core.mechanics.fight.clock import set_clock, with_deadlines_shifted
from core.mechanics.integrity import find_integrity_error
from core.mechanics.magic.castings import new_casting_id
from core.mechanics.magic.spirits import spirit_numbering_key
from core.mechanics.matrix.carrying import bring_icons
from core.mechanics.matrix.upkeep import unslave_from
from core.mechanics.people.identity import new_person, person_of, record_identity
from core.mechanics.people.joining import (
    assign_member_number,
    take_joining_rank,
    take_next_number,
    taken_ids,
    with_ambient_light,
)
from core.mechanics.settle import remove_from_encounter
from core.model.combatant import Combatant
from core.model.encounter import Encounter, PartyMark
from core.model.limits import Label
from core.model.links import relink_casting, relink_combatant
from core.model.magic import Rite, Summoning
from core.model.monitors import health_state
from core.model.names import normalize_accents
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import Refused, refuse


def _namesake_key(c: Combatant) -> tuple[object, ...]:
    """Return what two combatants must share to count as namesakes."""
    who = c.who
    return normalize_accents(who.name), who.number, who.side, who.type, who.force, bool(c.ic)


def _find_replaced(
    here: Encounter, source: Encounter, coming: Sequence[Combatant]
) -> dict[str, str]:
    """Map each incoming id to the id that it replaces here: the same person, or a namesake."""
    rows = {person_of(here, c): c for c in here.everyone()}
    found = ((c, rows.get(person_of(source, c))) for c in coming)
    # Two derived identities match only because the encounters share a seed, so ignore those.
    replaced = {c.id: own.id for c, own in found if own and (own.person or c.person)}
    namesakes = {_namesake_key(c): c.id for c in here.everyone() if c.id not in replaced.values()}
    for c in coming:
        if c.id not in replaced and _namesake_key(c) in namesakes:
            replaced[c.id] = namesakes.pop(_namesake_key(c))
    return replaced


def combatants_replaced_by(here: Encounter, source: Encounter, side: str) -> list[Combatant]:
    """Return those here whom a side of another encounter would replace."""
    replaced = _find_replaced(
        here, source, [c for c in source.everyone() if c.side == side]
    ).values()
    return [c for c in here.everyone() if c.id in replaced]


def _renumbered(play: Play, c: Combatant, index: int) -> Combatant:
    """Return a newcomer with an unused number, if they have one or their name is known here.

    The number is recorded as taken in the encounter.
    """
    series = spirit_numbering_key(c.spirit) if c.spirit else c.sheet.name
    namesake = not c.spirit and any(one.sheet.name == series for one in play.combatants.values())
    if series not in play.encounter.numbers:
        if not (namesake or c.number):
            return c
        if namesake:
            take_next_number(play, series)  # the first keeps their plain name, and counts as 1
    return replace(c, number=assign_member_number(play, series, index, numbered=True))


def _remove_former_spirits(play: Play, party: set[str]) -> None:
    """Remove the spirits here that serve the party but did not come back with it."""
    others = (c for c in play.encounter.everyone() if c.id not in party)
    if gone := [c for c in others if c.spirit and any(map(c.spirit.serves, party))]:
        play.log("left", who=gone, count=len(gone))
        remove_from_encounter(play, *(c.id for c in gone))


def _clear_the_place(play: Play, source: Encounter, side: str) -> None:
    """Remove from a party's place the members and the icons that have not come back with it."""
    here = play.encounter
    back = _find_replaced(here, source, source.everyone()).values()
    if gone := [c for c in here.everyone() if c.side == here.players and c.id not in back]:
        play.log("left", who=gone, count=len(gone))
    kept = {icon.person for icon in source.icons.values()}
    lost = [i.id for i in here.all_icons() if i.side == here.players and i.person not in kept]
    remove_from_encounter(play, *(c.id for c in gone), *lost)
    play.set(players=side)


class Bring(Command, frozen=True, kw_only=True, tag="bring"):
    """Bring a side of the `source` encounter here, with its icons, and its clock if asked.

    Someone who is here already, or else a namesake on their side, is replaced, unless they `join`
    as newcomers.
    As the `party`, they are the players' side, and their spirits here that have since gone leave.
    `mark` is the `id` and `revision` in that party's file, which let this fight take hold of it.
    In that party's own place, whoever has not come back leaves.
    """

    source: Encounter
    side: Label
    clock: bool = False
    join: bool = False
    party: bool = False
    mark: PartyMark | None = None

    def apply(self, play: Play) -> None:
        source = self.source
        if fault := find_integrity_error(source):
            raise Refused(fault)
        party = [c for c in source.everyone() if c.side == self.side]
        party = [c for c in party if not (c.spirit and c.spirit.banished)]
        if not party:
            refuse("no_target")
        ours = play.encounter.players
        is_free = ours is None or (
            self.party and all(c.side != ours for c in play.combatants.values())
        )
        if (self.party or source.players == self.side) and is_free:
            play.set(players=self.side)
        place_of = play.encounter.place_of
        mark = self.mark if self.mark and place_of in ("", self.mark.id) else None
        comes_home = bool(place_of and mark and self.party)
        play.set(lore=source.lore | play.encounter.lore, party=mark or play.encounter.party)
        if comes_home:
            play.log("returned", name=source.name, who=party)
            _clear_the_place(play, source, self.side)
        if self.clock and source.clock != play.encounter.clock:
            set_clock(play, source.clock)
            here = play.encounter
            if not comes_home:
                play.log("clock_set", clock=here.clock, sunrise=here.sunrise, sunset=here.sunset)
        if self.join:
            party = [_renumbered(play, c, index) for index, c in enumerate(party)]
        ids = self._assign_ids(play, party)
        icons = bring_icons(play, source, self.side, ids, as_newcomers=self.join)
        party = [self._with_identity(play, c) for c in party]
        if not comes_home:
            play.log("brought", who=[replace(c.who, id=ids[c.id]) for c in party], count=len(party))
        for c in party:
            self._add_newcomer(play, c, ids | icons)
            play.announced[ids[c.id]] = health_state(c)  # do not log an earlier fall again
        for id in ids.values():
            if not play.get(id).matrix_rating:
                unslave_from(play, play.get(id))
        if self.party:
            _remove_former_spirits(play, set(ids.values()))
        for casting in source.sustained():
            if casting.caster in ids:
                id = new_casting_id(play, None, casting.id, f"casting:{casting.id}")
                play.spells[id] = replace(
                    relink_casting(casting, (ids | icons).get), id=id, attack_round=0
                )
        if play.encounter.has_icons() and (fault := find_integrity_error(play.encounter)):
            raise Refused(fault)  # two networks that have grown apart may not fit together

    def _assign_ids(self, play: Play, party: list[Combatant]) -> dict[str, str]:
        """Map each newcomer's id to their id here; warn of those replaced and end their spells."""
        replaced = {} if self.join else _find_replaced(play.encounter, self.source, party)
        taken, ids = taken_ids(play.encounter), {}
        for c in party:
            if old_id := replaced.get(c.id):
                play.warn("replaces_combatant", who=play.get(old_id))
                for casting in play.encounter.sustained():
                    if casting.caster == old_id:
                        del play.spells[casting.id]
            ids[c.id] = play.new_id(
                f"brought:{c.id}", old_id, self._id_stem(c), () if old_id else taken
            )
            taken.add(ids[c.id])
        return ids

    def _with_identity(self, play: Play, c: Combatant) -> Combatant:
        """Return a newcomer with their identity: a new one if they `join` as a copy."""
        person = person_of(self.source, c)
        if self.join:
            return replace(c, person=new_person(play, person))
        return replace(c, person=record_identity(play, person))

    def _id_stem(self, c: Combatant) -> str:
        """Return the base of a new id: name and number for a numbered copy, or else the old id."""
        return f"{c.sheet.name} {c.number}" if self.join and c.number and c.sheet.name else c.id

    def _add_newcomer(self, play: Play, c: Combatant, ids: dict[str, str]) -> None:
        """Put one newcomer in the encounter, with their links, deadlines and work adapted to it.

        Warn of each timed condition that they leave behind.
        """
        here, id = play.encounter, ids[c.id]
        for held in c.conditions:
            if held.timed:
                play.warn("condition_left_behind", who=c, condition=held.term)
        c = without_fight_state(relink_combatant(c, ids.get), self.source.round, here.round)
        c = with_ambient_light(play, c)
        if here.clock != self.source.clock:
            c = with_deadlines_shifted(here, c, here.clock - self.source.clock)
        if c.work:
            goal = c.work.goal
            if isinstance(goal, Summoning):
                taken = {*taken_ids(here), *ids.values()}
                goal = replace(goal, id=play.new_id(f"brought:{goal.id}", None, goal.id, taken))
                goal = replace(goal, person=new_person(play, goal.id)) if self.join else goal
            elif isinstance(goal, Rite):
                old = goal.casting.id
                ritual = replace(goal.casting, id=new_casting_id(play, None, old, f"casting:{old}"))
                goal = replace(goal, casting=ritual)
            c = replace(c, work=replace(c.work, goal=goal))
        if replaced := play.combatants.get(id):  # keep that one's place in the round
            kept = "joined", "turn_round", "delayed", "action_round", "points_round", "points_spent"
            play.put(replace(c, id=id, **{field: getattr(replaced, field) for field in kept}))
        else:
            play.put(replace(c, id=id, joined=take_joining_rank(play)))
        series, number = (
            (spirit_numbering_key(c.spirit), c.number or 1)
            if c.spirit
            else (c.sheet.name, c.number)
        )
        if number > here.numbers.get(series, 0):
            play.set(numbers=here.numbers | {series: number})
