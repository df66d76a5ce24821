"""Whether a replay gave what was saved, apart from what an older format did not keep."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.encounter import Casting, Combatant, Encounter, Summoning
from core.model.facts import Event, Several


def _edits_a_weapon(said: Event) -> bool:
    """Tell the edit of a weapon's figure, which format 3 left out or logged with no change."""
    facts = said.facts
    return said.kind == "edited" and (
        isinstance(facts.get("field"), Several) or facts.get("old") == facts.get("new")
    )


def same_events(one: Sequence[Event], other: Sequence[Event]) -> bool:
    def unidentified(events: Sequence[Event]) -> list[Event]:
        told = (said for said in events if not _edits_a_weapon(said))
        return [said.with_people(lambda who: replace(who, person="")) for said in told]

    return one == other or unidentified(one) == unidentified(other)


def _bare_combatant(c: Combatant) -> Combatant:
    work = c.work
    if work and isinstance(work.goal, Summoning):
        work = replace(work, goal=replace(work.goal, person=""))
    conditions = tuple(replace(held, through=0) for held in c.conditions)
    return replace(c, person="", work=work, conditions=conditions, given=None)


def _bare_casting(casting: Casting) -> Casting:
    """A tool that sorts the keys of a save of format 2 changes the order of declared targets."""
    return replace(casting, reaches=tuple(sorted(casting.reaches, key=lambda one: one.target)))


def _bare(state: Encounter) -> Encounter:
    return replace(
        state,
        combatants={id: _bare_combatant(c) for id, c in state.combatants.items()},
        spells={id: _bare_casting(casting) for id, casting in state.spells.items()},
        players=None,
        ended=None,
    )


def same_state(one: Encounter, other: Encounter) -> bool:
    return one == other or _bare(one) == _bare(other)
