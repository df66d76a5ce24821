"""The state of magic in play: spell defense, cast spells, spirits and lengthy works."""

from typing import Literal

from core.model.facts import Term
from core.model.limits import Balance, DamageKind, Label, Name, Note, Positive, Rating, Tally, Value
from core.model.traditions import TraditionTrait


class DefenseShare(Value, frozen=True):
    """The spell defense dice given to one person, and how many of them are left."""

    dice: Rating
    left: Rating


class TargetResult(Value, frozen=True):
    """A spell's result on one target. `target` is empty for an object or a place."""

    target: Label
    successes: Tally
    margin: Balance
    footing: Tally = 0  # the target's Reaction hits against a knockdown
    machine: Name | None = None  # the object, if it is one


class Casting(Value, frozen=True):
    """A spell that was cast. `dv` includes overcasting; `marked` counts a barrier's boxes."""

    id: Name
    spell: Name
    caster: Name
    dv: Tally
    reaches: tuple[TargetResult, ...]
    step: Tally = 0
    toxin: Rating = 0
    marked: Tally = 0
    attack_round: Tally = 0
    secret: bool = False  # a secret roll set its successes

    @property
    def successes(self) -> int:
        """Its successes on the target where it did best."""
        return max((reach.successes for reach in self.reaches), default=0)


class Spirit(Value, frozen=True):
    """A spirit's nature, and the terms on which it serves its master.

    `services` includes `task`, the one in progress.
    """

    master: Name
    type: Name
    force: Positive
    services: Tally
    summoner_magic: Rating = 0
    traits: tuple[TraditionTrait, ...] = ()
    bound: bool = False
    expires: Tally | None = None
    task: Note | None = None
    remote: bool = False
    banished_until: Tally | None = None  # its last round
    master_left: bool = False
    secret: bool = False  # a secret roll set its services
    waits_with_master: bool = False  # it is in reserve only because its master is

    @property
    def banished(self) -> bool:
        return self.banished_until is not None

    def serves(self, id: str) -> bool:
        """Return whether the combatant with this id is the spirit's master.

        A newcomer who has the id of a master who left is not.
        """
        return self.master == id and not self.master_left


class Goal(Value, frozen=True, tag_field="kind", tag=str.lower):
    """Base class for what a `Work` achieves when it is finished."""


class Summoning(Goal, frozen=True):
    """The goal of summoning a spirit, which will arrive under `id`."""

    id: Name
    spirit: Spirit
    person: Label = ""


class Binding(Goal, frozen=True):
    """The goal of binding a spirit for so many services."""

    spirit: Name | None
    services: Tally


class Rite(Goal, frozen=True):
    """The goal of casting a spell as a ritual, with a team."""

    casting: Casting
    team: tuple[Name, ...]


class Study(Goal, frozen=True):
    """The goal of learning a cantrip."""

    cantrip: Name


class Work(Value, frozen=True):
    """A magical task in progress that takes rounds or hours.

    `due` is when it ends: a round or a time on the clock, according to `unit`.
    """

    goal: Summoning | Binding | Rite | Study
    unit: Literal["rounds", "hours"]
    due: Balance
    drain: Tally = 0
    drain_kind: DamageKind = "stun"

    @property
    def term(self) -> Term:
        return Term("work", type(self.goal).__name__.lower())


class LastCast(Value, frozen=True):
    """The spell that someone last cast, and its targets."""

    spell: Name
    targets: tuple[Name, ...]
