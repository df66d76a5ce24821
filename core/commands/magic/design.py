"""New spells, cantrips and traditions: their DV, their price, and learning them."""

from typing import Annotated, Literal

from msgspec import Meta

from core.dice.pools import rating_parts
from core.mechanics.magic.works import begin_work, check_not_working
from core.mechanics.people.karma import check_karma
from core.mechanics.rolling import get_conscious, get_trained_magician, net_hits, roll
from core.model.encounter import Lore
from core.model.facts import Term
from core.model.grimoire import GRIMOIRE
from core.model.limits import Label, Name, Note, Value
from core.model.magic import Study
from core.model.spell import AnyEffect, Category, Damage, Spell, Story, Trait
from core.model.traditions import TRADITIONS, Tradition
from core.play.command import Command, Rolled
from core.play.play import Play
from core.play.reporting import refuse

Range = Literal["touch", "sight", "area", "extended"]
Harm = Literal["direct", "elemental"]

BASE_DV = 2
DV_CHANGES = {
    "touch": -1,
    "sight": 0,
    "area": 2,
    "extended": 3,
    "limited": -1,
    "direct": -1,
    "elemental": 1,
}
PRICE_PER_DV = 2500
DAYS_BY_NET_HITS = (30, 21, 14, 7, 3, 1)
CANTRIP_HOURS = 6


class Formula(Value, frozen=True):
    """The traits picked for a new spell. `complexity` is 0 simple, 1 medium, 2 or more complex."""

    name: Name
    category: Category
    effect: AnyEffect = Story()
    range: Range = "sight"
    limited: bool = False
    harm: Harm = "direct"
    complexity: Annotated[int, Meta(ge=0, le=20)] = 0
    sustained: bool = False
    passive: bool = False
    helpful: bool = False
    cantrip: bool = False
    text: Note = ""
    id: Label = ""

    def changes(self) -> dict[str, int]:
        """Return what each chosen trait adds to the base DV."""
        picks: list[str] = [self.range]
        if self.limited:
            picks.append("limited")
        if isinstance(self.effect, Damage):
            picks.append(self.harm)
        return {pick: DV_CHANGES[pick] for pick in picks} | {"complexity": self.complexity}

    def spell(self) -> Spell:
        """Build the spell that this formula describes."""
        id = self.id or id_from_name(self.name)
        if self.cantrip:
            return Spell(
                id, self.category, cantrip=True, helpful=True, name=self.name, text=self.text
            )
        traits: list[Trait] = [] if self.range == "sight" else [self.range]
        if isinstance(self.effect, Damage):
            traits += ["direct"] if self.harm == "direct" else ["indirect", "elemental"]
        if self.limited:
            traits.append("limited")
        if self.passive:
            traits.append("passive")
        dv = max(0, BASE_DV + sum(self.changes().values()))
        return Spell(
            id,
            self.category,
            dv,
            self.effect,
            tuple(traits),
            self.sustained,
            group=self.range == "extended",
            helpful=self.helpful,
            name=self.name,
            text=self.text,
        )


def id_from_name(name: str) -> str:
    """Return the id for something that the GM named, such as a new spell."""
    return "_".join(name.lower().split())[:80]


def formula_tests(spell: Spell) -> int:
    """Return how many Arcana tests it takes to write a spell's formula."""
    return max(1, spell.dv)


def formula_price(spell: Spell) -> int:
    return formula_tests(spell) * PRICE_PER_DV


class Design(Command, frozen=True, kw_only=True, tag="design"):
    """Add a new spell or cantrip to the encounter, or replace one of the GM's own."""

    formula: Formula

    def apply(self, play: Play) -> None:
        spell = self.formula.spell()
        if not spell.id:
            refuse("no_name")
        if spell.id in GRIMOIRE:
            refuse("in_the_book", name=spell.name)
        if spell.id in play.encounter.lore.spells | play.library.spells:
            play.warn("replaces", name=spell.name)
        play.set(lore=play.encounter.lore | Lore(spells={spell.id: spell}))
        if spell.cantrip:
            play.log("designed_cantrip", spell=spell.term)
        else:
            price, tests = formula_price(spell), formula_tests(spell)
            play.log("designed", spell=spell.term, dv=spell.dv, price=price, tests=tests)


class FoundTradition(Command, frozen=True, kw_only=True, tag="tradition"):
    """Add a tradition, built from spirit types and traits."""

    tradition: Tradition

    def apply(self, play: Play) -> None:
        new = self.tradition
        if new.id in TRADITIONS:
            refuse("in_the_book", name=new.name or new.id)
        if not new.types:
            refuse("no_spirit_types")
        if new.id in play.encounter.lore.traditions | play.library.traditions:
            play.warn("replaces", name=new.name or new.id)
        play.set(lore=play.encounter.lore | Lore(traditions={new.id: new}))
        types = [Term("spirit", type) for type in new.types]
        play.log("founded", tradition=Term("tradition", new.id, new.name), types=types)


class Research(Rolled, frozen=True, kw_only=True, tag="research"):
    """Roll one of the Arcana tests that write a spell's formula."""

    who: Name
    spell: Name

    def apply(self, play: Play) -> None:
        c, spell = get_conscious(play, self.who), play.spell(self.spell)
        base = rating_parts(play.encounter, c, "intelligence", "arcana")
        net = net_hits(play, roll(play, c, "test", base, self.hits, self.modifier), 1)
        if net < 1:
            play.log("research_failed", who=c, spell=spell.term)
        else:
            days = DAYS_BY_NET_HITS[min(net, len(DAYS_BY_NET_HITS)) - 1]
            play.log("researched", who=c, spell=spell.term, days=days, tests=formula_tests(spell))


class Learn(Command, frozen=True, kw_only=True, tag="learn"):
    """Begin learning a cantrip: six hours and 1 karma."""

    caster: Name
    spell: Name

    def apply(self, play: Play) -> None:
        c, spell = get_trained_magician(play, self.caster, "spellcasting"), play.spell(self.spell)
        if not spell.cantrip:
            refuse("not_a_cantrip", spell=spell.term)
        if spell.id in c.sheet.spells:
            refuse("already_known", who=c, spell=spell.term)
        check_not_working(c)
        check_karma(play, c, 1)
        begin_work(play, c.id, Study(spell.id), CANTRIP_HOURS, "hours", 0)
