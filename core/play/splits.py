"""Reading and changing how a command spends its rolls' net hits on Drain and time."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from core.dice.rolls import roll_key
from core.play.command import Command
from core.play.outcomes import Budget, Refusal, Spend

C = TypeVar("C", bound=Command)
T = TypeVar("T")


def spend_for(command: Command, budget: Budget) -> Spend:
    """Return how the command spends the net hits of this budget's roll."""
    spender: Any = command
    if budget.key.startswith("counter:"):
        spender = next(one for one in spender.counters if one.caster == budget.roller)
    spend: Spend = spender.spend
    return spend


def with_spends(command: C, spends: Mapping[str, Spend]) -> C:
    """Return the command with these splits of net hits, given by roll key.

    A split for a roll that the command no longer makes is ignored.
    """
    spender: Any = command
    for key, spend in spends.items():
        if key.startswith("counter:"):
            counters = (
                replace(one, spend=spend) if roll_key("counter", one.caster) == key else one
                for one in spender.counters
            )
            spender = replace(spender, counters=tuple(counters))
        elif key.partition(":")[2] == spender.caster:
            spender = replace(spender, spend=spend)
    filled: C = spender
    return filled


def play_shrinking_splits(command: C, play: Callable[[C], T | Refusal]) -> tuple[C, T | Refusal]:
    """Play a command, shrinking each split that its roll cannot pay for, until all fit.

    Return the final command and its result. Shrinking one split can change the next roll.
    """
    result = play(command)
    while isinstance(result, Refusal):
        fitting = {b.key: b.clamped(spend_for(command, b)) for b in result.budgets}
        smaller = with_spends(command, fitting)
        if smaller == command:
            break
        command, result = smaller, play(smaller)
    return command, result
