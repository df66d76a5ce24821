"""The ids and numbers that a step assigned, kept so that a replay assigns the same ones."""

from msgspec import Struct

from core.model.encounter import Lore
from core.model.limits import Value


class Assigned(Value, frozen=True, omit_defaults=True):
    """The ids, numbers and identities that one step assigned, and the lore that it copied.

    `ids` and `numbers` are keyed by their role in the step. `lore` came from the library. `people`
    are the identities of its newcomers, in the order in which they came.
    """

    ids: dict[str, str] = {}
    numbers: dict[str, int] = {}
    lore: Lore | None = None
    people: tuple[str, ...] = ()


class ReplayConstraints(Struct, frozen=True):
    """The constraints on a step that is replayed, or inserted before other steps.

    It reuses what it assigned the first time (`given`), and assigns nothing that later steps did:
    no id among `reserved`, and no number up to those in `numbers`. If the turn passes, it goes to
    that `round` and `turn`.
    """

    given: Assigned = Assigned()
    reserved: frozenset[str] = frozenset()
    numbers: dict[str, int] = {}
    round: int = 0
    turn: str | None = None
