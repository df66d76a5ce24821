"""The encounter: one frozen value that holds the whole state of play.

Moments are seconds on the encounter's clock. A field ending in `_round` holds the round in which
something last happened, so a new round resets nothing and its undo patch stays small.
"""

from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Literal

from core.model.armory import LastAttack
from core.model.facts import Term, Who
from core.model.grimoire import GRIMOIRE
from core.model.limits import (
    Balance,
    DamageKind,
    Label,
    Name,
    Note,
    Positive,
    Rating,
    Tally,
    TimeOfDay,
    Value,
)
from core.model.matrix import Ic, Icon, Persona, Place, Plane
from core.model.sheet import GivenSheet, Sheet
from core.model.spell import Spell
from core.model.traditions import TRADITIONS, Tradition, TraditionTrait

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MOST_PASSES = 3
_UNUSED = Persona()

ConditionKind = Literal[
    "custom", "prone", "surprised", "suppressed", "anticipation", "harassed", "zen", "hiding",
    "light_cover", "heavy_cover", "dim_light", "darkness",
]  # fmt: skip
SecretFigure = Literal["aid_hits", "suppresses"]
# Each with its usual modifier. Someone is in one cover at a time, and one light.
COVER: dict[ConditionKind, int] = {"light_cover": -2, "heavy_cover": -4}
LIGHT: dict[ConditionKind, int] = {"dim_light": -2, "darkness": -4}


class Condition(Value, frozen=True):
    """It lasts until the start or the end of `until`'s turn, or else until lifted.

    It does not end before `round`; with no `until`, it ends as that round opens. `against` is a
    modifier on ranged attacks at its bearer. One that is counted in rounds covers its bearer's
    turns `through` that round, and no later one, however the order changes.
    """

    kind: ConditionKind
    text: Label = ""
    modifier: Balance = 0
    until: Name | None = None
    ends: Literal["start", "end"] = "start"
    against: Balance = 0
    round: Tally = 0
    known: bool = False  # to the players, though it is in the GM's own words
    through: Tally = 0
    secret: bool = False  # its modifier was rolled in secret

    @property
    def name(self) -> str:
        return self.text or self.kind

    @property
    def term(self) -> Term:
        return Term("condition", self.kind, self.text)

    @property
    def key(self) -> str:
        """The same for two conditions of one name, whatever the case."""
        return self.name.casefold()

    @property
    def timed(self) -> bool:
        return bool(self.until or self.round or self.kind == "surprised")


class Reminder(Value, frozen=True):
    """It is due in `round`, before those of initiative `score` or less; with none, as it opens."""

    text: Name
    round: Tally
    score: Tally | None = None


class Share(Value, frozen=True):
    """Defense dice given to one person."""

    dice: Rating
    left: Rating


class Reach(Value, frozen=True):
    """A spell's hold on one target; `target` is empty for an object or a place."""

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
    reaches: tuple[Reach, ...]
    step: Tally = 0
    toxin: Rating = 0
    marked: Tally = 0
    attack_round: Tally = 0
    secret: bool = False  # a secret roll set its successes

    @property
    def successes(self) -> int:
        return max((reach.successes for reach in self.reaches), default=0)


class Spirit(Value, frozen=True):
    """What ties a spirit. `services` includes `task`, the one in progress."""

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
        """A newcomer may have the id of a master who left."""
        return self.master == id and not self.master_left


class Goal(Value, frozen=True, tag_field="kind", tag=str.lower):
    """Base of what a long work brings about."""


class Summoning(Goal, frozen=True):
    id: Name
    spirit: Spirit
    person: Label = ""


class Binding(Goal, frozen=True):
    spirit: Name | None
    services: Tally


class Rite(Goal, frozen=True):
    casting: Casting
    team: tuple[Name, ...]


class Study(Goal, frozen=True):
    cantrip: Name


class Work(Value, frozen=True):
    """A long work. `due` is a round for a work of rounds, and a moment for one of hours."""

    goal: Summoning | Binding | Rite | Study
    unit: Literal["rounds", "hours"]
    due: Balance
    drain: Tally = 0
    drain_kind: DamageKind = "stun"

    @property
    def term(self) -> Term:
        return Term("work", type(self.goal).__name__.lower())


class LastCast(Value, frozen=True):
    spell: Name
    targets: tuple[Name, ...]


def _strength(condition: Condition) -> int:
    return abs(condition.modifier) + abs(condition.against)


class Combatant(Value, frozen=True, dict=True):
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

    defense: dict[Name, Share] = {}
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

    @property
    def who(self) -> Who:
        type, force = (self.spirit.type, self.spirit.force) if self.spirit else ("", 0)
        unseen = self.hidden or self.reserve
        name, alias = self.sheet.name, self.alias
        return Who(self.id, name, self.number, self.side, unseen, type, force, alias, self.person)

    @property
    def given_sheet(self) -> Sheet | None:
        """The sheet that they were given, before all that has changed it in play, if known."""
        return self.sheet if isinstance(self.given, str) else self.given

    @property
    def initiative(self) -> int:
        sheet = self.sheet
        if sheet.initiative is not None:
            return sheet.initiative
        by_the_mind = self.astral or (self.place and self.out_of_body)
        return (sheet.intelligence if by_the_mind else sheet.reaction) + 3 * self.passes

    @property
    def plane(self) -> Plane:
        if self.place:
            return self.place.plane
        return "vr" if self.ic else "body"

    @property
    def machine(self) -> str | None:
        """The one that they have jumped into."""
        return self.place.machine if self.place else None

    @property
    def out_of_body(self) -> bool:
        return self.plane in ("vr", "projecting")

    @property
    def passes(self) -> int:
        """Their extra passes, where they are now."""
        sheet, place = self.sheet, self.place
        if place is None or place.plane != "vr":
            return sheet.passes
        gear = (sheet.deck_passes if sheet.deck else 0) + (sheet.rig if place.machine else 0)
        return min(MOST_PASSES, sheet.passes + gear)

    @property
    def persona(self) -> Persona:
        return self.matrix or _UNUSED

    @property
    def matrix_rating(self) -> int:
        """That of an IC, or of their deck or else their commlink. With 0, they have no persona."""
        return self.ic.rating if self.ic else self.sheet.deck or self.sheet.commlink

    @cached_property  # a replay sorts everyone at each turn, and few have changed
    def precedence(self) -> tuple[int, ...]:
        """The least acts first."""
        return -self.initiative, -self.sheet.edge, -self.sheet.reaction, self.joined

    @property
    def edge_left(self) -> int:
        return max(0, self.sheet.edge - self.edge_spent)

    @property
    def in_force(self) -> list[Condition]:
        """Of the conditions of one name, the strongest."""
        if not self.conditions:
            return []
        strongest: dict[str, Condition] = {}
        for held in self.conditions:
            other = strongest.get(held.key)
            if other is None or _strength(held) >= _strength(other):
                strongest[held.key] = held
        return list(strongest.values())

    def has(self, kind: ConditionKind) -> bool:
        return bool(self.conditions) and any(held.kind == kind for held in self.conditions)


def in_joining_order(people: Iterable[Combatant]) -> list[Combatant]:
    """A dict's own order does not survive an undo."""
    return sorted(people, key=attrgetter("joined"))


class HouseRules(Value, frozen=True):
    uncapped_bonuses: bool = False
    direct_ignores_armor: bool = False
    wounds_add_up: bool = False
    sustain_penalty: Rating = 0
    defense_joins_dodge: bool = False
    round_seconds: Positive = 3
    buy_hits: bool = False
    cap_net_hits: bool = False
    old_school: Literal["off", "extras", "all"] = "off"


class Lore(Value, frozen=True):
    """A GM's own spells, cantrips and traditions."""

    spells: dict[Name, Spell] = {}
    traditions: dict[Name, Tradition] = {}

    def __or__(self, other: "Lore") -> "Lore":
        return Lore(self.spells | other.spells, self.traditions | other.traditions)


class PartyMark(Value, frozen=True):
    """Names one of the GM's parties, as it stood at one revision."""

    id: Name
    revision: Tally


class Encounter(Value, frozen=True):
    name: Label = ""
    seed: int = 0
    step: Tally = 0
    round: Tally = 0
    turn: Name | None = None
    interrupted: tuple[Name, ...] = ()  # whose turns resume after someone stepped in
    clock: Tally = 22 * HOUR
    sunrise: TimeOfDay = 6 * HOUR
    sunset: TimeOfDay = 18 * HOUR
    house: HouseRules = HouseRules()
    joined: Tally = 0
    numbers: dict[str, Tally] = {}  # the last number given to each name
    combatants: dict[Name, Combatant] = {}
    spells: dict[Name, Casting] = {}
    lore: Lore = Lore()
    light: Condition | None = None  # set for everyone, so for newcomers too
    reminders: tuple[Reminder, ...] = ()
    breaches: dict[str, Tally] = {}  # the boxes marked on the door or wall of each Structure
    players: Label | None = None  # their side, once it is set
    ended: bool | None = None  # whether a fight has ended here; formats 1 and 2 do not say
    icons: dict[Name, Icon] = {}
    allies: dict[Label, Label] = {}  # a side, to the side that it fights with
    bystanders: tuple[Label, ...] = ()
    party: PartyMark | None = None  # the last that was brought here

    def spell(self, id: str) -> Spell:
        return GRIMOIRE.get(id) or self.lore.spells[id]

    def tradition(self, id: str) -> Tradition:
        return TRADITIONS.get(id) or self.lore.traditions[id]

    def everyone(self) -> list[Combatant]:
        return in_joining_order(self.combatants.values())

    def all_icons(self) -> list[Icon]:
        return sorted(self.icons.values(), key=attrgetter("joined"))

    def machines(self) -> list[Icon]:
        return [icon for icon in self.all_icons() if icon.is_machine]

    def has_icons(self) -> bool:
        """Whether the Matrix is part of this fight. Personas alone do not make it so."""
        for c in self.combatants.values():  # asked at every turn, and `any` costs far more
            if c.matrix or c.ic:
                return True
        return bool(self.icons)

    def players_side(self) -> str | None:
        """Return the side that is set, or else "runners", or else the only one with players."""
        if self.players is not None:
            return self.players
        runners = [c for c in self.combatants.values() if c.side.casefold() == "runners"]
        if runners:
            return min(runners, key=attrgetter("joined")).side
        sides = self.sides_with_players()
        return sides.pop() if len(sides) == 1 else None

    def players_sides(self) -> frozenset[str]:
        """Return the players' side as a set, which is empty while that side is unknown."""
        side = self.players_side()
        return frozenset() if side is None else frozenset([side])

    def sides_with_players(self) -> set[str]:
        """Return the sides on which someone rolls their own dice."""
        return {c.side for c in self.combatants.values() if c.sheet.player}

    def sustained(self) -> list[Casting]:
        return sorted(self.spells.values(), key=attrgetter("step", "id"))

    def spells_about(self, id: str) -> list[Casting]:
        """Those that someone sustains or is a target of, in no order."""
        found = []
        for casting in self.spells.values():
            if casting.caster == id:
                found.append(casting)
                continue
            for reach in casting.reaches:
                if reach.target == id:
                    found.append(casting)
                    break
        return found

    def rituals(self) -> list[Casting]:
        at_work = in_joining_order([c for c in self.combatants.values() if c.work])
        goals = (c.work.goal for c in at_work if c.work)
        return [goal.casting for goal in goals if isinstance(goal, Rite)]

    def being_bound(self) -> set[str | None]:
        goals = [c.work.goal for c in self.combatants.values() if c.work]
        return {goal.spirit for goal in goals if isinstance(goal, Binding)}
