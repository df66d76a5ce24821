"""Adding, cloning and removing combatants."""

from core.mechanics.integrity import check_combatant_limit, check_sheet
from core.mechanics.magic.spirits import add_spirit
from core.mechanics.people.belongings import change_item
from core.mechanics.people.joining import (
    add_combatant,
    assign_member_number,
    comparable_name,
    take_next_number,
    taken_ids,
    with_unique_name,
)
from core.mechanics.settle import remove_from_encounter
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.limits import Count, ItemCount, Label, Name, Note, Nuyen, Positive, Rating
from core.model.matrix import Ic
from core.model.names import is_same_name
from core.model.nodes import icon_who
from core.model.sheet import Karma, Sheet, extra_sheet
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats


class Enlist(Command, frozen=True, kw_only=True):
    """The base of the commands that add combatants. With a `count` over 1, `id` is a prefix."""

    id: Name | None = None
    side: Label = ""
    hidden: bool = False
    reserve: bool = False
    count: Count = 1
    note: Note = ""
    alias: Label = ""

    def enlist(self, play: Play, sheet: Sheet, ic: Ic | None = None) -> list[Combatant]:
        """Add `count` combatants with this sheet, log it, and return them."""
        added = self.admit(play, sheet, ic)
        play.log("joined", who=added, count=len(added))
        return added

    def admit(self, play: Play, sheet: Sheet, ic: Ic | None = None) -> list[Combatant]:
        """Add `count` combatants with this sheet and return them, without logging it."""
        if not self.count:
            refuse("no_target")
        check_combatant_limit(len(play.combatants) + self.count)
        check_sheet(play, sheet)
        known = sheet.name in play.encounter.numbers
        namesake = any(is_same_name(c.sheet.name, sheet.name) for c in play.combatants.values())
        # A script that gives the id also chose the name, and gets it back as it is.
        numbered = self.count > 1 or (self.id is None and (namesake or known))
        if numbered and namesake and not known:
            take_next_number(play, sheet.name)  # the first keeps their plain name, and counts as 1
        taken, added = taken_ids(play.encounter), []
        labels = set(map(comparable_name, play.combatants.values()))
        for index in range(self.count):
            number = assign_member_number(play, sheet.name, index, numbered=numbered)
            stem = f"{self.id or sheet.name} {number or ''}"
            role = f"combatant:{len(play.ids)}"  # a step may enlist several groups
            id = play.new_id(role, self.id if self.count == 1 else None, stem, taken)
            taken.add(id)
            c = add_combatant(
                play, id, self.side, sheet, number=number, note=self.note, alias=self.alias, ic=ic
            )
            if (
                self.id is None and comparable_name(c) in labels
            ):  # such as a second “Ganger 2”, typed whole
                play.put(with_unique_name(play, c))
            added.append(play.change(id, hidden=self.hidden, reserve=self.reserve))
        return added


class Add(Enlist, frozen=True, kw_only=True, tag="add"):
    """Add one combatant, or `count` numbered ones, each with this `karma`, `nuyen` and `items`."""

    sheet: Sheet
    karma: Karma | None = None
    nuyen: Nuyen = 0
    items: dict[Name, ItemCount] = {}

    def apply(self, play: Play) -> None:
        for c in self.enlist(play, self.sheet):
            play.change(c.id, karma=c.karma if self.karma is None else self.karma, nuyen=self.nuyen)
            for name, count in self.items.items():
                change_item(play, c.id, name, count)


class Improvise(Enlist, frozen=True, kw_only=True, tag="extra"):
    """Add extras made from one pool."""

    name: Name
    pool: Positive
    initiative: Rating
    armor: Rating = 0
    weapon: Name | Weapon = "heavy_pistol"

    def apply(self, play: Play) -> None:
        sheet = extra_sheet(self.name, self.pool, self.initiative, self.armor, self.weapon)
        self.enlist(play, sheet)


class Clone(Command, frozen=True, kw_only=True, tag="clone"):
    """Add an unhurt copy of someone."""

    target: Name

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        if c.spirit:
            id = play.new_id("spirit", None, c.spirit.type, taken_ids(play.encounter))
            add_spirit(play, id, c.spirit, c, c.sheet)
            play.change(id, reserve=c.reserve, alias=c.alias)
        else:
            alike = Enlist(side=c.side, hidden=c.hidden, reserve=c.reserve, alias=c.alias)
            alike.enlist(play, c.sheet, c.ic)


class Remove(Command, frozen=True, kw_only=True, tag="remove"):
    """Take someone, or an icon, out of the encounter, and any further `targets`."""

    target: Name
    targets: tuple[Name, ...] = ()

    def apply(self, play: Play) -> None:
        ids = self.target, *self.targets
        refuse_repeats(ids)
        for id in ids:
            icon = play.encounter.icons.get(id)
            play.log("removed", who=icon_who(play.encounter, icon) if icon else play.get(id))
        remove_from_encounter(play, *ids)
