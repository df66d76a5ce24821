"""Drain, and spending net hits to lessen it."""

from core.mechanics.fight.damage import apply_wound
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import DamageKind
from core.model.monitors import boxes_left, is_conscious
from core.play.outcomes import Budget, Spend
from core.play.play import Play
from core.play.reporting import refuse


def spend_hits(play: Play, c: Combatant, budget: Budget, spend: Spend) -> int:
    """Check the chosen spending of net hits against its budget, and return the Drain still due."""
    play.budgets.append(budget)
    if spend.total > budget.net:
        refuse("overspent", who=c, net=budget.net, spent=spend.total)
    if spend.drain > budget.dv:
        refuse("drain_overspent", dv=budget.dv, spent=spend.drain)
    if spend.time >= budget.time:
        refuse("time_overspent", most=budget.time - 1, spent=spend.time)
    return budget.dv - spend.drain


def warn_of_drain(play: Play, id: str, boxes: int, kind: DamageKind) -> None:
    """Warn if this Drain would knock someone out or break their magical defense."""
    c = play.get(id)
    if is_conscious(c) and boxes >= boxes_left(c, kind):
        play.warn("drain_drops", who=c)
    elif c.defense and boxes > c.sheet.charisma:
        play.warn("drain_breaks_defense", who=c)


def take_drain(
    play: Play, id: str, boxes: int, kind: DamageKind = "stun", *, rolled_earlier: bool = False
) -> None:
    """Mark and log Drain. If it was `rolled_earlier`, in another step, its DV is not looked up."""
    budgets = () if rolled_earlier else reversed(play.budgets)
    dv = next((budget.dv for budget in budgets if budget.roller == id), boxes)
    if not boxes:
        play.log("no_drain", who=play.get(id), dv=dv)
        return
    warn_of_drain(play, id, boxes, kind)
    play.log("drained", who=play.get(id), boxes=boxes, kind=Term("kind", kind), dv=dv)
    apply_wound(play, id, boxes, kind, drain=True)
