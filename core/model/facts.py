"""Events, warnings and refusals as data: a kind, with the names and numbers as they were then.

These fill the log of every save, so they are stored as arrays. Add fields only at the end.
"""

from collections.abc import Callable

from msgspec import Struct


class Who(Struct, frozen=True, array_like=True, tag_field="fact", tag="who"):
    """A snapshot of a combatant or an icon, as an event names them.

    A spirit with no name goes by its type and Force. An `id` may pass to a newcomer, but `person`
    is theirs for life. Formats 1 and 2 had no `person`.
    """

    id: str
    name: str
    number: int = 0
    side: str = ""
    hidden: bool = False
    type: str = ""
    force: int = 0
    alias: str = ""
    person: str = ""
    belonging: "Belonging | None" = None

    @property
    def identity(self) -> str:
        """The key that follows them for life: `person`, or their id if they have none."""
        return self.person or self.id


class Term(Struct, frozen=True, array_like=True, tag_field="fact", tag="term"):
    """A word of the game, to be translated; `name` is set when the GM named the thing."""

    kind: str
    id: str
    name: str = ""


class Belonging(Struct, frozen=True, array_like=True):
    """How an unnamed icon is described: as a weapon and its bearer, or a databomb and its file."""

    what: Term
    whose: Who


class Several(Struct, frozen=True, array_like=True, tag_field="fact", tag="several"):
    """A list of people or terms, held as one fact of an event."""

    items: tuple[Who | Term, ...]


Fact = int | str | Who | Term | Several


class Event(Struct, frozen=True, array_like=True):
    """Something that happened, a warning, or the reason for a refusal: see `core.model.kinds`."""

    kind: str
    facts: dict[str, Fact] = {}

    def people(self) -> list[Who]:
        """Return every combatant and icon that the event names."""
        found: list[Who] = []
        for fact in self.facts.values():
            items = fact.items if isinstance(fact, Several) else (fact,)
            found += [item for item in items if isinstance(item, Who)]
        return found

    def with_people(self, convert: Callable[[Who], Who]) -> "Event":
        """Return a copy with each `Who` replaced by what `convert` returns for it."""

        def convert_item(item: Who | Term) -> Who | Term:
            return convert(item) if isinstance(item, Who) else item

        facts = dict(self.facts)
        for name, fact in facts.items():
            if isinstance(fact, Several):
                facts[name] = Several(tuple(map(convert_item, fact.items)))
            elif isinstance(fact, Who):
                facts[name] = convert(fact)
        return Event(self.kind, facts)
