"""The players' view: one value that holds all that they know of a fight, and nothing secret.

Every id in it is a handle, which tells nothing of the GM's own ids.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from core.dice.pools import Part, Purpose
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term, Who
from core.model.nodes import icon_who
from core.play.journal import Entry

Stage = Literal["waiting", "under_way", "ended", "between_fights"]
RoughHealth = Literal["unhurt", "hurt", "badly_hurt", "down", "dead"]

UNKNOWN = Term("part", "unknown")


class SeenCombatant(NamedTuple):
    """A combatant in the players' turn order. `own` is set only for those of their side."""

    who: Who
    rough: RoughHealth
    own: Combatant | None


class KnownPool(NamedTuple):
    """A pool's true size, and parts that add up to it, named as far as the players may know."""

    size: int
    reasons: list[Part]


class CharacterPools(NamedTuple):
    """The usual pools of one player character, and the modifiers on them.

    `modifier` is the total that applies to every test, of which `wounds` is the wound modifier.
    `outside` has the modifiers from foes' spells and from secret sources. `astral` is the pool of
    astral combat, for those who can come to it.
    """

    pools: dict[Purpose, KnownPool]
    modifier: int
    outside: list[Part]
    wounds: int
    astral: KnownPool | None = None


class FoeSpell(NamedTuple):
    """A spell of someone in sight that one of the players' characters can feel."""

    spell: Term
    target: str


class LastAction(NamedTuple):
    """The kind of action that a player's character took last, with the targets still in sight."""

    kind: Literal["attack", "suppress", "astral", "cybercombat", "cast", "hack"]
    targets: tuple[str, ...]
    machine: str | None = None  # that they fired


class PlayersView(NamedTuple):
    """Everything that the players know of a fight.

    `known` is the encounter with their own side in full, and a blank sheet for others in sight.
    Their spirits on call are in it, though not in the `order`.
    `log` has the entries that they may see, and `rounds` is the length of the last fight.
    """

    stage: Stage = "waiting"
    sides: frozenset[str] = frozenset()
    known: Encounter = Encounter()
    order: tuple[SeenCombatant, ...] = ()
    turn: str | None = None
    next: str | None = None
    dice: Mapping[str, CharacterPools] = {}
    foe_spells: Mapping[str, FoeSpell] = {}
    log: tuple[Entry, ...] = ()
    rounds: int = 0
    last_actions: Mapping[str, LastAction] = {}

    def who(self, handle: str) -> Who:
        """Return the person or the icon that has this handle."""
        icon = self.known.icons.get(handle)
        return icon_who(self.known, icon) if icon else self.known.combatants[handle].who

    def characters(self) -> dict[str, Combatant]:
        """Return the characters that a phone may claim, by `person`, in the order of joining."""
        return {c.person: c for c in self.known.everyone() if c.id in self.dice and not c.spirit}
