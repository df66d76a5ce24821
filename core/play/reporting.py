"""Making events and warnings, and refusing a command."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from core.model.combatant import Combatant
from core.model.facts import Event, Fact, Several, Term, Who
from core.model.kinds import EventKind, RefusalKind, WarningKind

FactInput = Fact | Combatant | Sequence[Combatant | Who | Term]


class Refused(Exception):
    """Raised to stop a command that the rules forbid, with its `reason` as an event."""

    def __init__(self, reason: Event) -> None:
        super().__init__(reason)
        self.reason = reason


def make_event(kind: str, values: dict[str, FactInput]) -> Event:
    """Make an event, storing each combatant as a `Who` and each sequence as a `Several`."""
    facts: dict[str, Fact] = {}
    for name, value in values.items():
        if isinstance(value, Combatant):
            facts[name] = value.who
        elif isinstance(value, (int, Term, str, Who, Several)):
            facts[name] = value
        else:
            items = [item.who if isinstance(item, Combatant) else item for item in value]
            facts[name] = Several(tuple(items))
    return Event(kind, facts)


def event(kind: EventKind, /, **values: FactInput) -> Event:
    return make_event(kind, values)


def warning(kind: WarningKind, /, **values: FactInput) -> Event:
    return make_event(kind, values)


def refusal_reason(kind: RefusalKind, /, **values: FactInput) -> Event:
    """Make the event that explains a refusal, without raising it."""
    return make_event(kind, values)


def refuse(kind: RefusalKind, /, **values: FactInput) -> NoReturn:
    """Stop the command by raising `Refused` with this reason."""
    raise Refused(make_event(kind, values))


def refuse_repeats(ids: Iterable[str]) -> None:
    """Refuse the command if an id appears twice."""
    seen: set[str] = set()
    for id in ids:
        if id in seen:
            refuse("named_twice", id=id)
        seen.add(id)
