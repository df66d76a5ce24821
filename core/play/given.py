"""What a step gave out, kept so that it gives out the same when it is played again."""

from msgspec import Struct

from core.model.encounter import Lore
from core.model.limits import Value


class Given(Value, frozen=True, omit_defaults=True):
    """`ids` and `numbers` go by their role in the step. `lore` came from the library.

    `people` are the identities of its newcomers, in the order in which they came.
    """

    ids: dict[str, str] = {}
    numbers: dict[str, int] = {}
    lore: Lore | None = None
    people: tuple[str, ...] = ()


class Again(Struct, frozen=True):
    """What binds a step that is played in the past.

    It keeps what it has `given`, and gives nothing that later steps did: no id among `reserved`,
    and no number up to those in `numbers`. If the turn passes, it goes to that `round` and `turn`.
    """

    given: Given = Given()
    reserved: frozenset[str] = frozenset()
    numbers: dict[str, int] = {}
    round: int = 0
    turn: str | None = None
