"""A character sheet: what stays true of someone from one fight to the next."""

from typing import Annotated, Literal

from msgspec import Meta

from core.model.armory import ARMORY, Weapon
from core.model.limits import (
    MOST_MINUTES,
    Count,
    DeckRating,
    Harm,
    Label,
    Name,
    Note,
    Positive,
    Rating,
    Tally,
    UpToThree,
    Value,
)
from core.model.spell import Category

WEAPON_SKILLS = (
    "pistols",
    "rifles",
    "heavy_weapons",
    "throwing_weapons",
    "melee_weapons",
    "unarmed",
)
COMBAT_SKILLS = (*WEAPON_SKILLS, "dodge", "astral_combat")
FIGHT_SKILLS = (*COMBAT_SKILLS, "perception", "sneaking", "first_aid")
MAGIC_SKILLS = ("spellcasting", "counterspelling", "rituals", "summoning", "banishing", "binding")
# Rolling one of these with a rating of 0 gives a warning.
LEARNED_SKILLS = (
    "pilot_aircraft", "pilot_ground_craft", "pilot_watercraft", "armorer", "biotech", "cybertech",
    "lockpicking", "mechanic", "arcana", "assensing", "astral_combat", "computer", "cybercombat",
    "electronic_warfare", "software", "compiling", "decompiling", "registering", "alchemy",
    "artificing", "disenchanting",
)  # fmt: skip
PILOT_SKILLS = ("pilot_aircraft", "pilot_ground_craft", "pilot_watercraft")
MATRIX_SKILLS = ("computer", "cybercombat", "electronic_warfare", "software")
# No skillwire helps with these.
UNWIRED_SKILLS = (
    *COMBAT_SKILLS, *PILOT_SKILLS, *MAGIC_SKILLS, "assensing", "alchemy", "artificing",
    "disenchanting",
)  # fmt: skip
HUMAN_SIGNATURE = 2
FULL_ESSENCE = 6

Metatype = Literal["human", "elf", "dwarf", "ork", "troll"]
Quality = Literal[
    "reach", "ambidextrous", "point_blank", "toxin_resistant", "toxin_sensitive", "low_light",
    "thermographic", "astral_sight", "projection",
]  # fmt: skip


def weapons_by_id(weapons: tuple[str | Weapon, ...]) -> dict[str, Weapon]:
    """Return a list's weapons by id, in order, looking up those that are given as armory ids."""
    arms = {}
    for carried in weapons:
        # A library edited by hand may name any weapon. It is refused when the sheet joins.
        if weapon := ARMORY.get(carried) if isinstance(carried, str) else carried:
            arms[weapon.id] = weapon
    return arms


class Affinity(Value, frozen=True):
    """A category of spells and a type of spirit, favored by a mentor or imposed by a totem."""

    category: Category | None = None
    type: Name | None = None


Karma = Annotated[int, Meta(ge=-MOST_MINUTES, le=MOST_MINUTES)]


class WebExport(Value, frozen=True):
    """What the book's web sheet said of someone, and when it was `imported`, in milliseconds.

    `karma` is what is unspent, and `karma_total` all that they ever had. The page lists qualities
    only when it is opened in full, and it `drops_skills` whose rating was typed.
    """

    agility: Positive
    reaction: Positive
    intelligence: Positive
    charisma: Positive
    edge: Rating = 0
    magic: Rating = 0
    body: Rating = 0
    signature: Rating = HUMAN_SIGNATURE
    skills: dict[Name, Rating] = {}
    qualities: tuple[Quality, ...] = ()
    karma: Karma | None = None
    karma_total: Karma | None = None
    lists_qualities: bool = False
    drops_skills: bool = False
    imported: Tally = 0
    metatype: Metatype | None = None
    essence: Rating = FULL_ESSENCE
    background: Note = ""


class Sheet(Value, frozen=True):
    """A character's attributes, skills, spells and gear.

    `player` marks those who roll their own dice. A weapon is an armory id or its numbers. `web` is
    the last export that was imported, with which the next is compared. `background` is the player's
    own free text, which no other player sees.
    """

    name: Label
    agility: Positive
    reaction: Positive
    intelligence: Positive
    charisma: Positive
    edge: Rating = 0
    magic: Rating = 0
    body: Rating = 0
    armor: Rating = 0
    passes: UpToThree = 0
    adept_defense: Rating = 0
    skills: dict[Name, Rating] = {}
    spells: tuple[Name, ...] = ()
    tradition: Name | None = None
    monitors: Literal["two", "single"] = "two"
    player: bool = False
    weapons: tuple[Name | Weapon, ...] = ()
    initiative: Count | None = None
    extra_physical: UpToThree = 0
    extra_stun: UpToThree = 0
    signature: Rating = HUMAN_SIGNATURE
    mentor: Affinity = Affinity()
    totem: Affinity = Affinity()
    qualities: tuple[Quality, ...] = ()
    deck: DeckRating = 0
    deck_passes: UpToThree = 0
    commlink: Rating = 0
    rig: UpToThree = 0
    trodes: bool = False
    implanted_armor: UpToThree = 0
    resistances: dict[Harm, UpToThree] = {}
    skillwires: tuple[Name, ...] = ()
    web: WebExport | None = None
    metatype: Metatype | None = None
    essence: Rating = FULL_ESSENCE
    knowledges: tuple[Name, ...] = ()
    background: Note = ""

    @property
    def best_armor(self) -> int:
        return max(self.armor, self.implanted_armor)

    def skill(self, id: str) -> int:
        return self.skills.get(id, 0)

    def trained(self, magic_skill: str) -> bool:
        """Return whether they have both Magic and a rating in this magic skill."""
        return self.magic > 0 and self.skill(magic_skill) > 0

    def usable_weapons(self) -> dict[str, Weapon]:
        """Return the weapons carried, by id and in the sheet's order, and bare hands."""
        arms = weapons_by_id(self.weapons)
        arms.setdefault("bare_hands", ARMORY["bare_hands"])
        return arms


# The sheet that someone joined with, or last took from the library. It is stored only once their
# own departs from it. Formats 1 to 3 do not say.
GivenSheet = Sheet | Literal["unchanged"] | None


def given_sheet_to_store(sheet: Sheet, given: Sheet | None) -> GivenSheet:
    """Return the value to store in `Combatant.given`: "unchanged" if it equals `sheet`."""
    return "unchanged" if given == sheet else given


def extra_sheet(name: str, pool: int, initiative: int, armor: int, weapon: str | Weapon) -> Sheet:
    """Make the sheet of an extra, who rolls `pool` dice in a fight and resists with half that."""
    attribute = pool - pool // 2
    return Sheet(
        name,
        agility=attribute,
        reaction=attribute,
        intelligence=attribute,
        charisma=attribute,
        armor=armor,
        skills=dict.fromkeys(FIGHT_SKILLS, pool // 2),
        monitors="single",
        weapons=(weapon,),
        initiative=initiative,
    )


def ic_sheet(name: str, rating: int) -> Sheet:
    """Make the sheet of an IC, whose initiative is its rating and whose tests roll twice that."""
    skills = dict.fromkeys(MATRIX_SKILLS, rating)
    return Sheet(name, rating, rating, rating, rating, skills=skills, monitors="single")
