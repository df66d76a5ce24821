"""Edge outside a roll. Within one, it is a `Choice`."""

from typing import Literal

from core.limits import Name
from core.monitors import fatal_overflow, physical_max, state
from core.play import Command, Play, refuse
from core.rolling import awake, pay_edge


class UseEdge(Command, frozen=True, kw_only=True, tag="edge"):
    """Act first for a round, survive a death (which burns), or pay for anything else."""

    who: Name
    use: Literal["first", "survive", "other"]
    burn: bool = False

    def apply(self, play: Play) -> None:
        c = play.get(self.who)
        if self.use == "survive" and state(c) not in ("dying", "dead"):
            refuse("not_dying", who=c)
        pay_edge(play, c.id, burn=self.burn or self.use == "survive")
        if self.use == "survive":
            size = physical_max(c.sheet)
            play.change(
                c.id, dead=False, stable=True, physical=size,
                stun=0 if c.sheet.monitors == "single" else c.stun,
                overflow=min(c.overflow, fatal_overflow(c.sheet) - 1),
            )  # fmt: skip
        elif self.use == "first":
            now = play.encounter.round
            round = now if awake(play, c.id).turn_round < now else now + 1
            play.log("acts_first", who=play.change(c.id, first_round=round), round=round)
