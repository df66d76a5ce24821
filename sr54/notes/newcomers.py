"""Turns a line that names someone, a spirit or an icon into the commands that add them."""

import re
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from core.commands.fight.conditions import Afflict
from core.commands.magic.sustaining import DeclareSpell
from core.commands.matrix.icons import AddIcon, AddNetwork
from core.commands.people.corrections import Edit
from core.commands.people.reinforcements import Reinforce
from core.commands.people.roster import Add, Improvise
from core.commands.spirits.services import DeclareSpirit, Order
from core.mechanics.magic.spirits import spirit_sheet
from core.model.conditions import COVER
from core.model.limits import LONGEST_NAME, MOST_COMBATANTS, MOST_RATING, Attribute
from core.model.matrix import Blueprint
from core.model.sheet import Sheet, extra_sheet
from sr54.notes.lines import QUOTED, is_quoted, unquoted
from sr54.notes.setup import Setup
from sr54.notes.sheets import sheet_from, take_weapons
from sr54.notes.shelf import Model, Shelf, name_of
from sr54.notes.slips import Unclear, out_of_bounds, quoted
from sr54.notes.traits import Traits
from sr54.notes.vocabulary import Words, folded
from sr54.words.i18n import _
from sr54.words.terms import word

USUAL_INITIATIVE, USUAL_WEAPON = 3, "heavy_pistol"  # of an extra
_ICON_FIELDS = "name", "kind", "rating", "hidden", "structure", "weapons"
_HEAD = re.compile(
    rf"(?:(\d{{1,9}})\s*(?:[x×]\s|×|\s)\s*)?({QUOTED}|[^()]+?)\s*(?:\(({QUOTED}|[^()]+)\))?"
)


class Head(NamedTuple):
    """What stands before a line's colon: how many, their name, and the library's `model`."""

    how_many: int
    name: str
    model: str
    is_quoted: bool


def read_head(text: str) -> Head:
    """Read “3 Guard (Ganger)”, or raise `Unclear`."""
    found = _HEAD.fullmatch(text)
    if not found or not unquoted(found[2]).strip():
        raise Unclear(_("{word} is no name. Write: 3 Guard (Ganger): …").format(word=quoted(text)))
    count, name = int(found[1] or 1), unquoted(found[2])
    if not 1 <= count <= MOST_COMBATANTS:
        raise out_of_bounds(found[1], 1, MOST_COMBATANTS)
    if len(name) > LONGEST_NAME:
        raise Unclear(_("A name has at most {most} characters.").format(most=LONGEST_NAME))
    return Head(count, name, unquoted((found[3] or "").strip()), is_quoted(found[2]))


def _needed(name: str, *words: str) -> Unclear:
    return Unclear(_("{word} needs: {terms}.").format(word=quoted(name), terms=", ".join(words)))


class Newcomer:
    """One line of people, spirits or icons, on a `side`. Its methods raise `Unclear` for a slip."""

    def __init__(self, head: Head, traits: Traits, side: str | None, line: int) -> None:
        self.head, self.traits, self.side, self.line = head, traits, side, line
        self._ids: tuple[str, ...] = ()
        self._spells = traits.take("sustains")

    def references(self) -> list[str]:
        """List the names of those who must be added first: a master, a server or an owner."""
        return [trait.value for trait in self.traits.peek("reference")]

    def _reference(self, setup: Setup, id: str) -> str | None:
        name = self.traits.value("reference", id)
        return None if name is None else setup.id_of(name)

    def _model(self, shelf: Shelf) -> Model | None:
        """Return what the line starts from in the library, or None if it has all that it needs."""
        traits, head = self.traits, self.head
        if head.model:
            return shelf.find(head.model)
        lacking = [id for id in get_args(Attribute) if not traits.peek("sheet", id)]
        if traits.peek("icon") or traits.peek("state", "pool") or not lacking:
            return None
        if len(lacking) < len(get_args(Attribute)) and not shelf.has(head.name):
            raise _needed(head.name, *(word("attribute", id) for id in lacking))
        try:
            return shelf.find(head.name)
        except Unclear as unknown:
            advice = _("For someone new, write: {name}: pool 6.").format(name=head.name)
            raise Unclear(f"{unknown} {advice}") from None

    def _name(self, model: Model | None) -> str:
        """Return the name as it was typed, or as the library spells it."""
        is_the_models = model and folded(name_of(model)) == folded(self.head.name)
        return name_of(model) if model and is_the_models else self.head.name

    def add(self, setup: Setup, shelf: Shelf, flags: Words, sides: tuple[str, str]) -> None:
        """Play the commands of this line. `sides` are the usual ones of a player and of a foe."""
        singular = re.sub(r"s\b", "", self.head.name)
        if self.head.how_many > 1 and shelf.has(singular) and not shelf.has(self.head.name):
            self.head = self.head._replace(name=singular)
        nature = [] if self.head.is_quoted else flags.meanings(self.head.name, "spirit")
        if nature or self.traits.peek("spirit"):
            self._add_spirits(setup, nature[0].id if nature else "")
            self.traits.report_the_rest(_("{word} does not go with a spirit."))
            return
        model = self._model(shelf)
        if isinstance(model, tuple) or (model is None and self.traits.peek("icon")):
            self._add_icons(setup, model, sides[1])
            self.traits.report_the_rest(_("{word} does not go with this icon."))
        else:
            self._add_people(setup, model, sides)
            self.traits.report_the_rest(_("{word} does not go with a person."))

    def _starting_sheet(self, model: Sheet | None, pool: int | None) -> Sheet:
        """Return the library's sheet, an extra's or a blank one."""
        name = self._name(model)
        if model:
            return replace(model, name=name, web=None)
        if pool is None:
            return Sheet(name, 1, 1, 1, 1)
        extra = extra_sheet(name, pool, USUAL_INITIATIVE, 0, USUAL_WEAPON)
        return replace(extra, weapons=()) if self.traits.peek("weapon") else extra

    def _add_people(self, setup: Setup, model: Sheet | None, sides: tuple[str, str]) -> None:
        traits = self.traits
        pool = None if model else traits.value("state", "pool")
        sheet = sheet_from(self._starting_sheet(model, pool), traits)
        placing: dict[str, Any] = {
            "side": sides[not sheet.player] if self.side is None else self.side,
            "count": self.head.how_many,
            "hidden": traits.switch("hidden"),
            "reserve": traits.switch("reserve"),
            "alias": traits.value("text", "alias", ""),
            "note": traits.value("text", "note", ""),
        }
        belongings: dict[str, Any] = {
            "karma": traits.value("state", "karma"),
            "nuyen": traits.value("state", "nuyen", 0),
            "items": {trait.id: trait.value for trait in traits.take("item")},
        }
        extra = as_an_extra(sheet) if pool and not any(belongings.values()) else None
        added = replace(extra, **placing) if extra else Add(sheet=sheet, **placing, **belongings)
        self._ids = setup.play(added)
        self._set_state(setup)

    def _add_spirits(self, setup: Setup, named_type: str) -> None:
        traits, name = self.traits, "" if named_type else self.head.name
        type = named_type or traits.take("spirit")[0].id
        master, force = self._reference(setup, "master"), traits.value("state", "force")
        if master is None or force is None or self.head.model:
            raise _needed(self.head.name, word("field", "force"), word("notes", "master"))
        services, bound = traits.value("state", "services", 1), traits.switch("bound")
        declaration = DeclareSpirit(
            master=master, type=type, force=force, services=services, bound=bound
        )
        sheet = sheet_from(replace(spirit_sheet(force), name=name), traits)
        service = traits.value("text", "service")
        for _number in range(self.head.how_many):
            [id] = setup.play(declaration)
            self._ids += (id,)
            setup.play(Edit(target=id, sheet=sheet))
            if service is not None:
                setup.play(Order(spirit=id, service=service))
        self._set_state(setup)

    def _add_icons(self, setup: Setup, model: tuple[Blueprint, ...] | None, side: str) -> None:
        traits, name = self.traits, self._name(model)
        ties: dict[str, Any] = {id: self._reference(setup, id) for id in ("on", "owner")}
        ties["side"] = self.side or ("" if any(ties.values()) else side)
        root = replace(model[0], name=name) if model else Blueprint(name, name, "device", 1)
        for rated in traits.take("icon"):
            kind: Any = "device" if rated.id == "machine" else rated.id
            root = replace(root, kind=kind, rating=rated.value)
            if rated.id == "machine" and not traits.peek("state", "structure"):
                raise _needed(name, word("field", "structure"))
        root = replace(
            root,
            hidden=traits.switch("hidden") or root.hidden,
            structure=traits.value("state", "structure", root.structure),
            weapons=take_weapons(traits) or root.weapons,
        )
        fields = {id: getattr(root, id) for id in _ICON_FIELDS}
        slaves = model[1:] if model else ()
        command = AddNetwork(icons=(root, *slaves), **ties) if slaves else AddIcon(**fields, **ties)
        for _number in range(self.head.how_many):
            added = setup.play(command)
            self._ids += added if root.kind == "ic" else ()
        if self._ids:
            self._set_state(setup)

    def _set_state(self, setup: Setup) -> None:
        """Play the commands for the traits that are on no sheet, such as cover or an arrival."""
        traits, (first, *others) = self.traits, self._ids
        switches = ("hidden", "lurks", "reserve", "astral")
        changes: dict[str, Any] = {id: True for id in switches if traits.switch(id)}
        changes |= {id: one.value for id in ("alias", "note") for one in traits.take("text", id)}
        changes |= {
            id: one.value for id in ("physical", "stun") for one in traits.take("state", id)
        }
        if changes:
            setup.play(Edit(target=first, targets=tuple(others), **changes))
        for trait in traits.take("condition"):
            field = "against" if trait.id in COVER else "modifier"
            figure: dict[str, Any] = {field: trait.value or 0}
            setup.play(Afflict(targets=self._ids, name=trait.id, **figure))
        if round := traits.value("state", "arrives"):
            setup.play(Reinforce(targets=self._ids, round=round))

    def declare_spells(self, setup: Setup) -> None:
        """Put in play the spells that these people sustain, once all their targets are there."""
        if self._spells and not self._ids:
            marker = quoted(word("notes", "sustains"))
            raise Unclear(_("{word} does not go with this icon.").format(word=marker))
        for caster in self._ids:
            for _kind, spell, (successes, target) in self._spells:
                reached = {setup.id_of(target) if target else "": successes}
                setup.play(DeclareSpell(caster=caster, spell=spell, successes=reached))


def as_an_extra(sheet: Sheet) -> Improvise | None:
    """Return the command that makes this sheet from one pool, or None if it is no plain extra's."""
    pool, initiative = sheet.agility + sheet.skill("dodge"), sheet.initiative
    if initiative is None or len(sheet.weapons) != 1 or max(pool, initiative) > MOST_RATING:
        return None
    [weapon], name, armor = sheet.weapons, sheet.name, sheet.armor
    plain = extra_sheet(name, pool, initiative, armor, weapon)
    skills = {id: rating for id, rating in plain.skills.items() if rating}
    if sheet not in (plain, replace(plain, skills=skills)):
        return None
    return Improvise(name=name, pool=pool, initiative=initiative, armor=armor, weapon=weapon)
