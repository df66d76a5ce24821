"""The encounter: one frozen value that holds the whole state of play.

Moments are seconds on the encounter's clock. A field ending in `_round` holds the round in which
something last happened, so a new round resets nothing and its undo patch stays small.
"""

from operator import attrgetter
from typing import Literal

from core.model.combatant import Combatant, in_joining_order
from core.model.conditions import Condition
from core.model.grimoire import GRIMOIRE
from core.model.limits import Label, Name, Positive, Rating, Tally, TimeOfDay, Value
from core.model.magic import Binding, Casting, Rite
from core.model.matrix import Icon
from core.model.scene import Scene
from core.model.spell import Spell
from core.model.time_units import HOUR
from core.model.traditions import TRADITIONS, Tradition


class Reminder(Value, frozen=True):
    """A note that is shown to the GM when it comes due in `round`.

    It comes before the turns of initiative `score` or less; with no `score`, as the round opens.
    """

    text: Name
    round: Tally
    score: Tally | None = None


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
    """The whole state of one fight. Each step makes a new one."""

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
    light: Condition | None = None  # the scene's lighting, which newcomers get too
    reminders: tuple[Reminder, ...] = ()
    breaches: dict[str, Tally] = {}  # the boxes marked on the door or wall of each Structure
    players: Label | None = None  # the players' side, once it is set
    ended: bool | None = None  # whether a fight has ended here; formats 1 and 2 do not say
    icons: dict[Name, Icon] = {}
    allies: dict[Label, Label] = {}  # a side, to the side that it fights with
    bystanders: tuple[Label, ...] = ()
    party: PartyMark | None = None  # the party that was last brought into this encounter
    place_of: Label = ""  # the id of the party that lives here between fights, with no turn order
    scene: Scene | None = None
    from_notes: tuple[Label, ...] = ()  # the `person` of each one whom the notes brought
    foes_play_well: bool = False  # in their suggested moves, and in rehearsals

    def spell(self, id: str) -> Spell:
        """Return the spell with this id, from the book or from the GM's own."""
        return GRIMOIRE.get(id) or self.lore.spells[id]

    def tradition(self, id: str) -> Tradition:
        """Return the tradition with this id, from the book or from the GM's own."""
        return TRADITIONS.get(id) or self.lore.traditions[id]

    def everyone(self) -> list[Combatant]:
        """Return all the combatants, in the order in which they joined."""
        return in_joining_order(self.combatants.values())

    def all_icons(self) -> list[Icon]:
        return sorted(self.icons.values(), key=attrgetter("joined"))

    def machines(self) -> list[Icon]:
        return [icon for icon in self.all_icons() if icon.is_machine]

    def has_icons(self) -> bool:
        """Return whether the Matrix is part of this fight: it has an icon, an IC or a used persona.

        Merely owning a deck or a commlink does not count.
        """
        for c in self.combatants.values():  # asked at every turn, and `any` costs far more
            if c.matrix or c.ic:
                return True
        return bool(self.icons)

    def players_side(self) -> str | None:
        """Return the players' side, or None if it is unknown.

        It is the side that is set, or else "runners", or else the only one with players.
        """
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
        """Return the spells being sustained, oldest first."""
        return sorted(self.spells.values(), key=attrgetter("step", "id"))

    def castings_involving(self, id: str) -> list[Casting]:
        """Return the sustained spells of which this combatant is caster or target, in no order."""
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
        """Return the castings of the rituals in progress."""
        at_work = in_joining_order([c for c in self.combatants.values() if c.work])
        goals = (c.work.goal for c in at_work if c.work)
        return [goal.casting for goal in goals if isinstance(goal, Rite)]

    def spirits_being_bound(self) -> set[str | None]:
        """Return the ids of the spirits that someone is in the middle of binding."""
        goals = [c.work.goal for c in self.combatants.values() if c.work]
        return {goal.spirit for goal in goals if isinstance(goal, Binding)}
