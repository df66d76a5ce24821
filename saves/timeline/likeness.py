"""Whether a replay gave what was saved, apart from what an older format did not keep."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.matrix.carrying import icon_for_a_new_fight, person_for_a_new_fight
from core.model.encounter import Casting, Combatant, Encounter, Summoning
from core.model.facts import Event


def same_events(one: Sequence[Event], other: Sequence[Event]) -> bool:
    def unidentified(events: Sequence[Event]) -> list[Event]:
        return [said.with_people(lambda who: replace(who, person="")) for said in events]

    return one == other or unidentified(one) == unidentified(other)


def _bare_combatant(c: Combatant) -> Combatant:
    work = c.work
    if work and isinstance(work.goal, Summoning):
        work = replace(work, goal=replace(work.goal, person=""))
    conditions = tuple(replace(held, through=0) for held in c.conditions)
    return replace(person_for_a_new_fight(c), person="", work=work, conditions=conditions)


def _bare_casting(casting: Casting) -> Casting:
    """A tool that sorts the keys of a save of format 2 changes the order of declared targets."""
    return replace(casting, reaches=tuple(sorted(casting.reaches, key=lambda one: one.target)))


def _bare(state: Encounter) -> Encounter:
    """Leave out what formats 1 and 2 lack, and the circumstances that 3 kept past a fight."""
    return replace(
        state,
        combatants={id: _bare_combatant(c) for id, c in state.combatants.items()},
        spells={id: _bare_casting(casting) for id, casting in state.spells.items()},
        icons={id: icon_for_a_new_fight(icon) for id, icon in state.icons.items()},
        players=None,
        ended=None,
    )


def same_state(one: Encounter, other: Encounter) -> bool:
    return one == other or _bare(one) == _bare(other)
