"""Comparing a replay with what was saved, ignoring what older formats did not keep."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.mechanics.matrix.carrying import icon_for_a_new_fight, person_for_a_new_fight
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event, Several
from core.model.magic import Casting, Rite, Spirit, Summoning, Work


def _edits_a_weapon(event: Event) -> bool:
    """Return whether an event is a weapon edit, which format 3 omitted or logged as no change."""
    facts = event.facts
    return event.kind == "edited" and (
        isinstance(facts.get("field"), Several) or facts.get("old") == facts.get("new")
    )


def same_events(one: Sequence[Event], other: Sequence[Event]) -> bool:
    """Return whether two lists of events match, ignoring identities and weapon edits."""

    def unidentified(events: Sequence[Event]) -> list[Event]:
        kept = (event for event in events if not _edits_a_weapon(event))
        return [event.with_people(lambda who: replace(who, person="")) for event in kept]

    return one == other or unidentified(one) == unidentified(other)


def _comparable_spirit(ties: Spirit) -> Spirit:
    return replace(ties, secret=False, waits_with_master=False)


def _comparable_casting(casting: Casting) -> Casting:
    """Return a casting with its targets sorted, and not secret.

    A tool that sorts the keys of a save of format 2 changes the order of declared targets.
    """
    reaches = tuple(sorted(casting.reaches, key=lambda one: one.target))
    return replace(casting, reaches=reaches, secret=False)


def _comparable_work(work: Work) -> Work:
    """Return a work without the identity, secrecy and target order that older formats lack."""
    goal = work.goal
    if isinstance(goal, Summoning):
        goal = replace(goal, person="", spirit=_comparable_spirit(goal.spirit))
    elif isinstance(goal, Rite):
        goal = replace(goal, casting=_comparable_casting(goal.casting))
    return replace(work, goal=goal)


def _comparable_combatant(c: Combatant) -> Combatant:
    """Return a combatant reset as for a new fight, without the fields that older formats lack."""
    return replace(
        person_for_a_new_fight(c),
        person="",
        work=c.work and _comparable_work(c.work),
        conditions=tuple(replace(held, through=0, secret=False) for held in c.conditions),
        spirit=c.spirit and _comparable_spirit(c.spirit),
        ic=c.ic and replace(c.ic, spotted=False),
        secret_figures=(),
        given=None,
        ledger={},
    )


def _comparable_state(state: Encounter) -> Encounter:
    """Return a state without what formats 1 and 2 lack, or what 3 kept after a fight's end."""
    return replace(
        state,
        combatants={id: _comparable_combatant(c) for id, c in state.combatants.items()},
        spells={id: _comparable_casting(casting) for id, casting in state.spells.items()},
        icons={
            id: replace(icon_for_a_new_fight(icon), spotted=False)
            for id, icon in state.icons.items()
        },
        players=None,
        ended=None,
    )


def same_state(one: Encounter, other: Encounter) -> bool:
    """Return whether two states match, ignoring what differs between save formats."""
    return one == other or _comparable_state(one) == _comparable_state(other)
