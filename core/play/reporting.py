"""Making events and warnings, and refusing a command."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from core.model.combatant import Combatant
from core.model.facts import Event, Fact, Several, Term, Who
from core.model.kinds import EventKind, RefusalKind, WarningKind

Said = Fact | Combatant | Sequence[Combatant | Who | Term]


class Refused(Exception):
    def __init__(self, reason: Event) -> None:
        super().__init__(reason)
        self.reason = reason


def make_event(kind: str, said: dict[str, Said]) -> Event:
    facts: dict[str, Fact] = {}
    for name, value in said.items():
        if isinstance(value, Combatant):
            facts[name] = value.who
        elif isinstance(value, (int, Term, str, Who, Several)):
            facts[name] = value
        else:
            items = [item.who if isinstance(item, Combatant) else item for item in value]
            facts[name] = Several(tuple(items))
    return Event(kind, facts)


def event(kind: EventKind, /, **said: Said) -> Event:
    return make_event(kind, said)


def warning(kind: WarningKind, /, **said: Said) -> Event:
    return make_event(kind, said)


def reason(kind: RefusalKind, /, **said: Said) -> Event:
    return make_event(kind, said)


def refuse(kind: RefusalKind, /, **said: Said) -> NoReturn:
    raise Refused(make_event(kind, said))


def refuse_repeats(ids: Iterable[str]) -> None:
    seen: set[str] = set()
    for id in ids:
        if id in seen:
            refuse("named_twice", id=id)
        seen.add(id)
