"""The result of a command: an outcome or a refusal, with the net hits that may be spent."""

from typing import Literal

from msgspec import Struct

from core.dice.odds import Stakes
from core.dice.rolls import Roll
from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.limits import Count, DamageKind, Value
from core.play.given import Assigned


class Spend(Value, frozen=True):
    drain: Count = 0  # the net hits spent to lessen the Drain
    time: Count = 0  # the net hits spent to shorten a long work

    @property
    def total(self) -> int:
        return self.drain + self.time


class Budget(Struct, frozen=True):
    """What one roll's net hits can buy. `needed` of them must stay for the action to work.

    `idle` of those not yet spent can buy nothing but less Drain. For a spell, `net` is the best
    of `nets`, which has the net hits against each target that it reaches, with their id.
    """

    key: str
    net: int
    dv: int
    kind: DamageKind = "stun"
    needed: int = 0
    time: int = 1
    unit: Literal["rounds", "hours"] = "rounds"
    idle: int = 0
    nets: tuple[tuple[str | None, int], ...] = ()

    @property
    def roller(self) -> str:
        """The id of the combatant who made the roll."""
        return self.key.partition(":")[2]

    def clamped(self, spend: Spend) -> Spend:
        """Return `spend` reduced to what is affordable and useful, paying for Drain first."""
        drain = min(spend.drain, self.dv, self.net)
        return Spend(drain, min(spend.time, self.time - 1, self.net - drain))

    def least_drain(self, time: int = 0) -> Spend:
        """Return the split that cancels the most Drain while the action still works.

        Up to `time` of the hits left over go to saving time.
        """
        spare = max(0, self.net - self.needed)
        drain = min(self.dv, spare)
        return Spend(drain, min(time, self.time - 1, spare - drain))


class Outcome(Struct, frozen=True):
    """The result of an accepted command: the next encounter, and what happened.

    `step` is the number of its entry in the log, from 1, once it has one.
    """

    encounter: Encounter
    events: tuple[Event, ...] = ()
    warnings: tuple[Event, ...] = ()
    rolls: tuple[Roll, ...] = ()
    budgets: tuple[Budget, ...] = ()
    stakes: Stakes | None = None
    given: Assigned = Assigned()
    step: int | None = None
    fired: dict[str, int] = {}  # rounds of ammunition, by id


class Refusal(Struct, frozen=True):
    """The result of a command that the rules forbid, with its `reason`.

    It has the rolls so far and what may be spent, or the `steps` that are in the way.
    """

    reason: Event
    rolls: tuple[Roll, ...] = ()
    budgets: tuple[Budget, ...] = ()
    steps: tuple[int, ...] = ()
