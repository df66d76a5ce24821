"""Whether a replay gave what was saved, apart from what an older format did not keep."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.mechanics.matrix.carrying import icon_for_a_new_fight, person_for_a_new_fight
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event, Several
from core.model.magic import Casting, Rite, Spirit, Summoning, Work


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


def _bare_spirit(ties: Spirit) -> Spirit:
    return replace(ties, secret=False, waits_with_master=False)


def _bare_casting(casting: Casting) -> Casting:
    """A tool that sorts the keys of a save of format 2 changes the order of declared targets."""
    reaches = tuple(sorted(casting.reaches, key=lambda one: one.target))
    return replace(casting, reaches=reaches, secret=False)


def _bare_work(work: Work) -> Work:
    goal = work.goal
    if isinstance(goal, Summoning):
        goal = replace(goal, person="", spirit=_bare_spirit(goal.spirit))
    elif isinstance(goal, Rite):
        goal = replace(goal, casting=_bare_casting(goal.casting))
    return replace(work, goal=goal)


def _bare_combatant(c: Combatant) -> Combatant:
    return replace(
        person_for_a_new_fight(c),
        person="",
        work=c.work and _bare_work(c.work),
        conditions=tuple(replace(held, through=0, secret=False) for held in c.conditions),
        spirit=c.spirit and _bare_spirit(c.spirit),
        ic=c.ic and replace(c.ic, spotted=False),
        secret_figures=(),
        given=None,
    )


def _bare(state: Encounter) -> Encounter:
    """Leave out what formats 1 and 2 lack, and the circumstances that 3 kept past a fight."""
    return replace(
        state,
        combatants={id: _bare_combatant(c) for id, c in state.combatants.items()},
        spells={id: _bare_casting(casting) for id, casting in state.spells.items()},
        icons={
            id: replace(icon_for_a_new_fight(icon), spotted=False)
            for id, icon in state.icons.items()
        },
        players=None,
        ended=None,
    )


def same_state(one: Encounter, other: Encounter) -> bool:
    return one == other or _bare(one) == _bare(other)
