"""Using Edge outside a roll. Edge on a roll is part of that roll's `Choice`."""

from typing import Literal

from core.mechanics.fight.initiative import turn_takers
from core.mechanics.fight.turns import interrupt_turn
from core.mechanics.rolling import get_conscious, pay_edge
from core.model.combatant import Combatant
from core.model.limits import Name
from core.model.monitors import fatal_overflow, health_state, physical_max
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class UseEdge(Command, frozen=True, kw_only=True, tag="edge"):
    """Act first for a round, survive a death (which burns), or pay for anything else."""

    who: Name
    use: Literal["first", "survive", "other"]
    burn: bool = False

    def apply(self, play: Play) -> None:
        c = play.get(self.who)
        if self.use == "survive" and health_state(c) not in ("dying", "dead"):
            refuse("not_dying", who=c)
        pay_edge(play, c.id, burn=self.burn or self.use == "survive")
        if self.use == "survive":
            size = physical_max(c.sheet)
            stun = 0 if c.sheet.monitors == "single" else c.stun
            overflow = min(c.overflow, fatal_overflow(c.sheet) - 1)
            play.change(c.id, dead=False, stable=True, physical=size, stun=stun, overflow=overflow)
        elif self.use == "first":
            _act_first(play, get_conscious(play, c.id))


def _act_first(play: Play, c: Combatant) -> None:
    """Put someone first in this round if they have yet to act in it, or else in the next.

    They take the turn at once if its holder has not acted either.
    """
    now = play.encounter
    holder = now.combatants.get(now.turn or "")
    under_way = c.id in (now.turn, *now.interrupted) and c.action_round < now.round
    round = now.round if c.turn_round < now.round or under_way else now.round + 1
    play.log("acts_first", who=play.change(c.id, first_round=round), round=round)
    if holder and holder.id != c.id and holder.action_round < now.round == round:
        ahead = next(
            (one.id for one in turn_takers(play.encounter) if one.id in (c.id, holder.id)), None
        )
        if ahead == c.id:
            interrupt_turn(play, c.id)
