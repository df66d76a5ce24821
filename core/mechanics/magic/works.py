"""Long works: rolled at the start, with their effect and Drain at the end."""

from typing import Literal

from msgspec.structs import replace

from core.mechanics.magic.drain import take_drain, warn_of_drain
from core.mechanics.magic.effects import land_spell
from core.mechanics.magic.spirits import arrive
from core.mechanics.people.karma import spend_karma
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import MOST_COMBATANTS, DamageKind
from core.model.magic import Binding, Rite, Study, Summoning, Work
from core.model.time_units import HOUR
from core.play.play import Play
from core.play.reporting import refuse


def check_idle(c: Combatant) -> None:
    if c.work:
        refuse("already_working", who=c, work=c.work.term)


def _drained(id: str, work: Work) -> tuple[str, ...]:
    if isinstance(work.goal, Study):
        return ()
    return (id, *work.goal.team) if isinstance(work.goal, Rite) else (id,)


def begin(
    play: Play,
    id: str,
    goal: Summoning | Binding | Rite | Study,
    length: int,
    unit: Literal["rounds", "hours"],
    drain: int,
    kind: DamageKind = "stun",
) -> None:
    encounter = play.encounter
    due = encounter.round + length - 1 if unit == "rounds" else encounter.clock + length * HOUR
    work = Work(goal, unit, due, drain, kind)
    c = play.change(id, work=work)
    if (length, unit) == (1, "rounds"):
        land(play, id)
        return
    if unit == "rounds":
        play.log("work_rounds", who=c, work=work.term, length=length)
    else:
        play.log("work_hours", who=c, work=work.term, length=length)
    if drain:
        play.log("drain_to_come", boxes=drain, kind=Term("kind", kind))
        for member in _drained(id, work):
            warn_of_drain(play, member, drain, kind)


def _close(play: Play, id: str) -> tuple[Combatant, Work]:
    c = play.get(id)
    if c.work is None:
        refuse("not_working", who=c)
    return play.change(id, work=None), c.work


def _drain(play: Play, id: str, work: Work) -> None:
    was = play.before.combatants.get(id)
    for member in _drained(id, work):
        earlier = member != id or bool(was and was.work)
        take_drain(play, member, work.drain, work.drain_kind, rolled_earlier=earlier)


def _bind(play: Play, c: Combatant, goal: Binding) -> None:
    held = play.combatants.get(goal.spirit or "")
    spirit = held and held.spirit
    if not (held and spirit and goal.services) or spirit.banished or not spirit.serves(c.id):
        play.log("work_failed", who=c, work=Term("work", "binding"))
        return
    services = spirit.services + goal.services
    play.change(held.id, spirit=replace(spirit, services=services, bound=True, expires=None))
    spend_karma(play, c.id, spirit.force)
    play.log("bound", who=c, spirit=held, services=services, karma=spirit.force)


def land(play: Play, id: str) -> None:
    c, work = _close(play, id)
    room = len(play.combatants) < MOST_COMBATANTS
    match work.goal:
        case Summoning(new, spirit, person) if spirit.services and (room or new in play.combatants):
            arrive(play, new, spirit, c, person=person)
        case Binding() as binding:
            _bind(play, c, binding)
        case Rite(casting) if casting.reaches:
            play.log("ritual_lands", who=c, spell=play.spell(casting.spell).term)
            land_spell(play, casting)
        case Study(cantrip):
            sheet = replace(c.sheet, spells=(*c.sheet.spells, cantrip))
            play.change(id, sheet=sheet)
            spend_karma(play, id, 1)
            play.log("learned", who=c, spell=play.spell(cantrip).term)
        case _:
            play.log("work_failed", who=c, work=work.term)
    _drain(play, id, work)


def abandon(play: Play, id: str) -> None:
    c, work = _close(play, id)
    play.log("work_abandoned", who=c, work=work.term)
    _drain(play, id, work)
