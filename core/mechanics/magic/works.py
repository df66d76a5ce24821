"""Long works: summonings, bindings, rituals and studies, which take rounds or hours.

A work is rolled when it begins. Its effect and its Drain come when it ends.
"""

from typing import Literal

from msgspec.structs import replace

from core.mechanics.magic.drain import take_drain, warn_of_drain
from core.mechanics.magic.effects import apply_spell
from core.mechanics.magic.spirits import add_spirit
from core.mechanics.people.karma import spend_karma
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import MOST_COMBATANTS, DamageKind
from core.model.magic import Binding, Rite, Study, Summoning, Work
from core.model.time_units import HOUR
from core.play.play import Play
from core.play.reporting import refuse


def check_not_working(c: Combatant) -> None:
    """Refuse if someone already has a long work in progress."""
    if c.work:
        refuse("already_working", who=c, work=c.work.term)


def _ids_taking_drain(id: str, work: Work) -> tuple[str, ...]:
    """Return who takes a work's Drain: the worker and any ritual team, or no one for a study."""
    if isinstance(work.goal, Study):
        return ()
    return (id, *work.goal.team) if isinstance(work.goal, Rite) else (id,)


def begin_work(
    play: Play,
    id: str,
    goal: Summoning | Binding | Rite | Study,
    length: int,
    unit: Literal["rounds", "hours"],
    drain: int,
    kind: DamageKind = "stun",
) -> None:
    """Start a long work of `length` rounds or hours. A work of one round finishes at once."""
    encounter = play.encounter
    due = encounter.round + length - 1 if unit == "rounds" else encounter.clock + length * HOUR
    work = Work(goal, unit, due, drain, kind)
    c = play.change(id, work=work)
    if (length, unit) == (1, "rounds"):
        finish_work(play, id)
        return
    if unit == "rounds":
        play.log("work_rounds", who=c, work=work.term, length=length)
    else:
        play.log("work_hours", who=c, work=work.term, length=length)
    if drain:
        play.log("drain_to_come", boxes=drain, kind=Term("kind", kind))
        for member in _ids_taking_drain(id, work):
            warn_of_drain(play, member, drain, kind)


def _pop_work(play: Play, id: str) -> tuple[Combatant, Work]:
    """Clear someone's long work and return them and it, or refuse if they have none."""
    c = play.get(id)
    if c.work is None:
        refuse("not_working", who=c)
    return play.change(id, work=None), c.work


def _take_work_drain(play: Play, id: str, work: Work) -> None:
    """Deal a work's whole Drain to the worker, and to each member of a ritual's team."""
    was = play.before.combatants.get(id)
    for member in _ids_taking_drain(id, work):
        earlier = member != id or bool(was and was.work)
        take_drain(play, member, work.drain, work.drain_kind, rolled_earlier=earlier)


def _finish_binding(play: Play, c: Combatant, goal: Binding) -> None:
    """Bind the spirit and charge the karma, or log that the binding failed."""
    target = play.combatants.get(goal.spirit or "")
    spirit = target and target.spirit
    if not (target and spirit and goal.services) or spirit.banished or not spirit.serves(c.id):
        play.log("work_failed", who=c, work=Term("work", "binding"))
        return
    services = spirit.services + goal.services
    play.change(target.id, spirit=replace(spirit, services=services, bound=True, expires=None))
    spend_karma(play, c.id, spirit.force, Term("work", "binding"))
    play.log("bound", who=c, spirit=target, services=services, karma=spirit.force)


def finish_work(play: Play, id: str) -> None:
    """Finish someone's long work, applying its effect and then its Drain."""
    c, work = _pop_work(play, id)
    room = len(play.combatants) < MOST_COMBATANTS
    match work.goal:
        case Summoning(new, spirit, person) if spirit.services and (room or new in play.combatants):
            add_spirit(play, new, spirit, c, person=person)
        case Binding() as binding:
            _finish_binding(play, c, binding)
        case Rite(casting) if casting.reaches:
            play.log("ritual_lands", who=c, spell=play.spell(casting.spell).term)
            apply_spell(play, casting)
        case Study(cantrip):
            sheet = replace(c.sheet, spells=(*c.sheet.spells, cantrip))
            play.change(id, sheet=sheet)
            spend_karma(play, id, 1, play.spell(cantrip).term)
            play.log("learned", who=c, spell=play.spell(cantrip).term)
        case _:
            play.log("work_failed", who=c, work=work.term)
    _take_work_drain(play, id, work)


def abandon_work(play: Play, id: str) -> None:
    """End someone's long work with no effect. Its Drain still applies."""
    c, work = _pop_work(play, id)
    play.log("work_abandoned", who=c, work=work.term)
    _take_work_drain(play, id, work)
