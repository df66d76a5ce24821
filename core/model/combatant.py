"""The `Combatant` type: someone's sheet, wounds and current state in a fight."""

from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Literal

from core.model.armory import LastAttack
from core.model.conditions import Condition, ConditionKind
from core.model.facts import Who
from core.model.ledger import Ledger
from core.model.limits import Balance, ItemCount, Label, Name, Note, Nuyen, Tally, Value
from core.model.magic import DefenseShare, LastCast, Spirit, Work
from core.model.matrix import Ic, Persona, Place, Plane
from core.model.sheet import GivenSheet, Sheet

MOST_PASSES = 3
_BLANK_PERSONA = Persona()
SecretFigure = Literal["aid_hits", "suppresses"]


def _strength(condition: Condition) -> int:
    """Return the total size of a condition's modifiers, whatever their signs."""
    return abs(condition.modifier) + abs(condition.against)


class Combatant(Value, frozen=True, dict=True):
    """One character, spirit or IC in an encounter."""

    id: Name
    side: Label
    sheet: Sheet
    joined: Tally
    number: Tally = 0
    hidden: bool = False
    reserve: bool = False
    astral: bool = False
    note: Note = ""

    physical: Tally = 0
    stun: Tally = 0
    drain: Tally = 0  # how many of the physical boxes came from Drain
    overflow: Tally = 0
    stable: bool = False
    dead: bool = False
    bleeds_at: Tally | None = None
    aid_hits: Tally = 0
    conditions: tuple[Condition, ...] = ()

    turn_round: Tally = 0
    action_round: Tally = 0
    first_round: Tally = 0
    points_round: Tally = 0
    points_spent: Tally = 0
    delayed: bool = False
    edge_spent: Tally = 0
    karma_spent: Tally = 0

    defense: dict[Name, DefenseShare] = {}
    defense_used: Tally = 0
    out_of_sight: tuple[Name, ...] = ()
    work: Work | None = None
    spirit: Spirit | None = None
    fired: dict[Name, Tally] = {}
    last_attack: LastAttack | None = None
    last_cast: LastCast | None = None
    suppresses: Tally = 0  # the penalty in the zone under their fire, until their next turn
    alias: Label = ""
    karma: Balance | None = None  # None until some is awarded
    person: Label = ""  # see `Who`
    place: Place | None = None
    matrix: Persona | None = None  # None until they have done anything there
    ic: Ic | None = None
    secret_figures: tuple[SecretFigure, ...] = ()  # those that a secret roll set
    given: GivenSheet = None
    nuyen: Nuyen = 0
    items: dict[Name, ItemCount] = {}
    ledger: Ledger = {}
    arrives: Tally = 0  # the round in which they are to come out of reserve, if there is one
    lurks: bool = False  # they are hidden only until they act

    @property
    def who(self) -> Who:
        """A snapshot of their name, side and visibility, for use in events."""
        type, force = (self.spirit.type, self.spirit.force) if self.spirit else ("", 0)
        unseen = self.hidden or self.reserve
        name, alias = self.sheet.name, self.alias
        return Who(self.id, name, self.number, self.side, unseen, type, force, alias, self.person)

    @property
    def given_sheet(self) -> Sheet | None:
        """The sheet that they joined with or last took from the library, or None if unknown."""
        return self.sheet if isinstance(self.given, str) else self.given

    @property
    def initiative(self) -> int:
        """The sheet's fixed score if it has one, or else Reaction + 3 for each extra pass.

        Intelligence replaces Reaction for someone who is astral, projecting or in VR.
        """
        sheet = self.sheet
        if sheet.initiative is not None:
            return sheet.initiative
        uses_intelligence = self.astral or (self.place and self.out_of_body)
        return (sheet.intelligence if uses_intelligence else sheet.reaction) + 3 * self.passes

    @property
    def plane(self) -> Plane:
        """Where their mind is: in their body, in VR, or perceiving or projecting astrally."""
        if self.place:
            return self.place.plane
        return "vr" if self.ic else "body"

    @property
    def machine(self) -> str | None:
        """The id of the machine that they have jumped into, if any."""
        return self.place.machine if self.place else None

    @property
    def out_of_body(self) -> bool:
        return self.plane in ("vr", "projecting")

    @property
    def passes(self) -> int:
        """Their extra initiative passes, including those from a deck or a rig while in VR."""
        sheet, place = self.sheet, self.place
        if place is None or place.plane != "vr":
            return sheet.passes
        gear = (sheet.deck_passes if sheet.deck else 0) + (sheet.rig if place.machine else 0)
        return min(MOST_PASSES, sheet.passes + gear)

    @property
    def persona(self) -> Persona:
        """Their Matrix state, or a blank one if they have done nothing in the Matrix."""
        return self.matrix or _BLANK_PERSONA

    @property
    def matrix_rating(self) -> int:
        """The rating of an IC, or of their deck or else their commlink. 0 means no persona."""
        return self.ic.rating if self.ic else self.sheet.deck or self.sheet.commlink

    @cached_property  # a replay sorts everyone at each turn, and few have changed
    def precedence(self) -> tuple[int, ...]:
        """Their sort key in the turn order: the lowest acts first."""
        return -self.initiative, -self.sheet.edge, -self.sheet.reaction, self.joined

    @property
    def edge_left(self) -> int:
        return max(0, self.sheet.edge - self.edge_spent)

    @property
    def conditions_in_force(self) -> list[Condition]:
        """The conditions that apply. Of several with one name, only the strongest does."""
        if not self.conditions:
            return []
        strongest: dict[str, Condition] = {}
        for condition in self.conditions:
            other = strongest.get(condition.key)
            if other is None or _strength(condition) >= _strength(other):
                strongest[condition.key] = condition
        return list(strongest.values())

    def has(self, kind: ConditionKind) -> bool:
        """Return whether they have a condition of this kind."""
        return bool(self.conditions) and any(
            condition.kind == kind for condition in self.conditions
        )


def in_joining_order(people: Iterable[Combatant]) -> list[Combatant]:
    """Sort combatants by when they joined, since a dict's own order does not survive an undo."""
    return sorted(people, key=attrgetter("joined"))
