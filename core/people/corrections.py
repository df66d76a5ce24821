"""The GM's last word: setting any number or state directly."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.engine.integrity import check_sheet, check_weapons
from core.engine.play import Command, Play, refuse
from core.fight.clock import set_clock
from core.matrix.upkeep import slave_weapons_to, unslave_from
from core.model.armory import Weapon
from core.model.encounter import Combatant, HouseRules, Spirit
from core.model.facts import Fact, Several, Term
from core.model.limits import Count, Label, Measure, Name, Note, Positive, Rating, Tally, TimeOfDay
from core.model.monitors import fatal_overflow, fitted, physical_max
from core.model.sheet import Affinity, Sheet, given_beside, weapons_by_id
from core.people.joining import told_apart
from core.people.newer_sheets import karma_after_import, refreshed_sheet
from core.people.sides import tell_alliances
from core.spirits.presence import at_force, follow_master, present, with_expiry
from core.weapons.wielding import hand_over_weapon, rounds_left, wield

_WORDS = {
    "spells": "spell",
    "tradition": "tradition",
    "monitors": "monitors",
    "type": "spirit",
    "qualities": "quality",
    "skillwires": "skill",
    "old_school": "old_school",
    "skill": "skill",
    "modes": "mode",
    "kind": "kind",
}
Difference = tuple[Term | Several, Fact, Fact]  # what changed, from what, to what
Weapons = tuple[str | Weapon, ...]
_OF_ANY_ROW = {"side", "note", "hidden", "reserve", "alias"}


def _given(command: Command, *but: str) -> dict[str, Any]:
    return {k: v for k, v in asdict(command).items() if v is not None and k not in but}


def as_fact(field: str, value: object) -> Fact:
    match value:
        case bool():
            return Term("switch", "on" if value else "off")
        case str() if field in _WORDS:
            return Term(_WORDS[field], value)
        case int() | str() if value != "":
            return value
        case Affinity(category, type) if category or type:
            named = (("category", category), ("spirit", type))
            return Several(tuple(Term(kind, id) for kind, id in named if id))
        case tuple() if value:
            kind = _WORDS.get(field, "weapon")
            return Several(tuple(v.term if isinstance(v, Weapon) else Term(kind, v) for v in value))
    return Term("switch", "none")


def _figure_differences(before: Weapon, after: Weapon) -> Iterator[Difference]:
    """Give each figure that differs between two versions of a weapon, named with the weapon."""
    for field in Weapon.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old != new and field not in ("id", "name"):
            label = Several((after.term, Term("weapon_figure", field)))
            yield label, as_fact(field, old), as_fact(field, new)


def kept_weapon_differences(before: Weapons, after: Weapons) -> Iterator[Difference]:
    """Give each figure that changed, for the weapons that are in both lists."""
    old, new = weapons_by_id(before), weapons_by_id(after)
    for id in filter(old.__contains__, new):
        yield from _figure_differences(old[id], new[id])


def differences(before: Struct, after: Struct, *only: str) -> Iterator[Difference]:
    """Give each field that changed, with its old and new values."""
    for field in only or before.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old == new or field == "web":
            continue
        if field == "weapons":
            if as_fact(field, old) != as_fact(field, new):
                yield Term("field", field), as_fact(field, old), as_fact(field, new)
            yield from kept_weapon_differences(old, new)
        elif kind := {"skills": "skill", "resistances": "resistance"}.get(field):
            changed = sorted(id for id in old | new if old.get(id, 0) != new.get(id, 0))
            yield from ((Term(kind, id), old.get(id, 0), new.get(id, 0)) for id in changed)
        elif isinstance(old, Sheet | HouseRules):
            yield from differences(old, new)
        else:
            yield Term("field", field), as_fact(field, old), as_fact(field, new)


def _log_edits(play: Play, c: Combatant, edits: Iterable[Difference]) -> None:
    for field, old, new in edits:
        play.log("edited", who=c, field=field, old=old, new=new)


def _change_side(play: Play, c: Combatant, side: str) -> None:
    _log_edits(play, c, differences(c, play.change(c.id, side=side), "side"))


class Edit(Command, frozen=True, kw_only=True, tag="edit"):
    """Set any of these on someone, and on any further `targets`.

    `edge` is the points left, and `rounds` those in each weapon. A `sheet` that holds a new export
    of the web sheet also brings the change in its unspent karma.
    """

    target: Name
    targets: tuple[Name, ...] = ()
    sheet: Sheet | None = None
    side: Label | None = None
    note: Note | None = None
    hidden: bool | None = None
    reserve: bool | None = None
    astral: bool | None = None
    physical: Count | None = None
    stun: Count | None = None
    drain: Count | None = None
    overflow: Count | None = None
    stable: bool | None = None
    dead: bool | None = None
    karma_spent: Measure | None = None
    edge: Rating | None = None
    acted: bool | None = None
    rounds: dict[Name, Count] | None = None
    alias: Label | None = None
    karma: Measure | None = None

    def apply(self, play: Play) -> None:
        for c in play.get_all((self.target, *self.targets)):
            self.edit_one(play, c.id)
        if not play.events:
            refuse("nothing_changed")

    def _sheet_changes(self, play: Play, c: Combatant, sheet: Sheet) -> dict[str, Any]:
        """Return the fields that a new sheet sets: itself, and the karma of a new export."""
        check_sheet(play, sheet, spirit=c.spirit is not None)
        if sheet.web is None or sheet.web == c.sheet.web:
            return {"sheet": replace(sheet, web=c.sheet.web)}
        play.log("imported", who=c)
        return {"sheet": sheet, "karma": karma_after_import(c.karma, c.sheet.web, sheet.web)}

    def edit_one(self, play: Play, id: str) -> None:
        """Set these values on one person, and log those that change."""
        before = play.get(id)
        plain = self._sheet_changes(play, before, self.sheet) if self.sheet else {}
        plain |= _given(self, "target", "targets", "sheet", "edge", "acted", "rounds")
        if before.ic and (plain.keys() - _OF_ANY_ROW or self.rounds):
            refuse("no_body", who=before)
        c = replace(before, **plain)
        c = replace(c, given=given_beside(c.sheet, before.given_sheet))
        if c.sheet.name != before.sheet.name:
            c = told_apart(play, c)
        if before.dead and not c.dead and self.overflow is None:
            c = replace(c, overflow=min(c.overflow, fatal_overflow(c.sheet) - 1))
        if self.sheet and self.physical is None and self.overflow is None:
            total = c.physical + c.overflow  # kept, so that a mistyped Body can be typed again
            physical = min(total, physical_max(c.sheet))
            c = replace(c, physical=physical, overflow=total - physical)
        c = fitted(c)
        if any(getattr(c, field) != value for field, value in plain.items()):
            refuse("boxes_do_not_fit", who=c)
        c = play.put(self._resources(play, c))
        counts = "physical", "stun", "drain", "overflow"
        # Named as the more secret of before and after, so the players' log keeps quiet.
        who = before if before.who.hidden else c
        _log_edits(play, who, differences(before, c, *dict.fromkeys((*plain, *counts))))
        if before.matrix_rating and not c.matrix_rating:
            unslave_from(play, c)
        elif c.matrix_rating and not before.matrix_rating:
            slave_weapons_to(play, c)
        if c.reserve != before.reserve:
            follow_master(play, c)
        if c.side != before.side:
            for icon in play.encounter.all_icons():
                if icon.owner == c.id and icon.side == before.side:
                    play.put_icon(replace(icon, side=c.side))
            for one in play.encounter.everyone():
                if one.spirit and one.spirit.serves(c.id) and one.side == before.side:
                    _change_side(play, one, c.side)

    def _resources(self, play: Play, c: Combatant) -> Combatant:
        edits: list[Difference] = []
        if self.edge is not None and self.edge != c.edge_left:
            if self.edge > c.sheet.edge:
                refuse("over_the_most", field=Term("field", "edge"), most=c.sheet.edge)
            edits.append((Term("field", "edge_left"), c.edge_left, self.edge))
            c = replace(c, edge_spent=c.sheet.edge - self.edge)
        now = play.encounter.round
        if now and self.acted is not None and self.acted != (c.action_round == now):
            edits.append(
                (Term("field", "acted"), as_fact("", not self.acted), as_fact("", self.acted))
            )
            c = replace(c, action_round=now if self.acted else 0)
        for id, left in (self.rounds or {}).items():
            weapon = wield(c, id)
            if left > weapon.rounds:
                refuse("over_the_most", field=weapon.term, most=weapon.rounds)
            if left != rounds_left(c, weapon):
                edits.append((weapon.term, rounds_left(c, weapon), left))
                c = replace(c, fired=c.fired | {id: weapon.rounds - left})
        _log_edits(play, c, edits)
        return c


class Refresh(Command, frozen=True, kw_only=True, tag="refresh"):
    """Bring each of these people what has changed in their sheet since they were given it.

    Their wounds stay, and so does all that play has changed, unless the sheet is taken `whole`.
    `given` is the sheet that each one started from, for a save that is too old to say.
    """

    sheets: dict[Name, Sheet]
    given: dict[Name, Sheet] = {}
    whole: bool = False

    def _sheet_for(self, c: Combatant) -> Sheet:
        newer, given = self.sheets[c.id], c.given_sheet or self.given.get(c.id)
        return newer if self.whole else refreshed_sheet(given, c.sheet, newer)

    def apply(self, play: Play) -> None:
        stale = [c for c in play.get_all(list(self.sheets)) if c.sheet != self._sheet_for(c)]
        if not stale:
            refuse("nothing_changed")
        play.log("refreshed", who=stale)
        for c in stale:
            Edit(target=c.id, sheet=self._sheet_for(c)).edit_one(play, c.id)
            play.change(c.id, given=given_beside(play.get(c.id).sheet, self.sheets[c.id]))


class EditWeapon(Command, frozen=True, kw_only=True, tag="weapon"):
    """Give someone a weapon with its own numbers, in place of the one of the same id.

    It also takes the place and the rounds of the one that it `replaces`.
    """

    target: Name
    weapon: Weapon
    replaces: Name | None = None

    def apply(self, play: Play) -> None:
        c, new = play.body(self.target), self.weapon
        check_weapons(play, [new])
        carried = weapons_by_id(c.sheet.weapons)
        old = carried.get(self.replaces or new.id)
        if self.replaces and old is None:
            refuse("unknown_weapon", id=self.replaces)
        kept: dict[str, str | Weapon] = {}
        for arm in c.sheet.weapons:
            id = arm if isinstance(arm, str) else arm.id
            kept[new.id if id == self.replaces else id] = arm
        play.change(c.id, sheet=replace(c.sheet, weapons=tuple((kept | {new.id: new}).values())))
        if old and old.id != new.id:
            hand_over_weapon(play, c.id, old, new)
            _log_edits(play, c, differences(c.sheet, play.get(c.id).sheet))
        play.log("armed", who=c, weapon=new.term, damage=new.damage, piercing=new.piercing)
        if old:
            _log_edits(play, c, _figure_differences(old, new))


class EditSpirit(Command, frozen=True, kw_only=True, tag="edit_spirit"):
    """Set what ties a spirit. Giving services to a banished one brings it back."""

    spirit: Name
    services: Count | None = None
    force: Positive | None = None
    bound: bool | None = None
    summoner_magic: Rating | None = None
    master: Name | None = None

    def apply(self, play: Play) -> None:
        c, before = present(play, self.spirit)
        plain = _given(self, "spirit", "master")
        spirit: Spirit = replace(before, **plain)
        if spirit.services:
            spirit = replace(spirit, banished_until=None)
        if (spirit.bound, spirit.banished) != (before.bound, before.banished):
            spirit = with_expiry(play.encounter, replace(spirit, remote=False))
        _log_edits(
            play, c, differences(before, spirit, "services", "force", "bound", "summoner_magic")
        )
        if self.master and (self.master != before.master or before.master_left):
            play.log("new_master", spirit=c, who=play.get(self.master))
            spirit = replace(spirit, master=self.master, master_left=False)
            _change_side(play, c, play.get(self.master).side)
        if not play.events:
            refuse("nothing_changed")
        sheet = at_force(c.sheet, before.force, spirit.force)
        c = play.change(c.id, spirit=spirit, sheet=sheet)
        if spirit.force != before.force and not sheet.name:
            c = told_apart(play, c)
        play.put(fitted(c))


class Settings(Command, frozen=True, kw_only=True, tag="settings"):
    """Set the name, the house rules, the players' side, or times (in seconds). No time passes.

    `allies` takes each side to the one that it fights with, and `bystanders` neither fight nor are
    attacked. Each replaces what was set before.
    """

    name: Name | None = None
    house: HouseRules | None = None
    clock: Tally | None = None
    sunrise: TimeOfDay | None = None
    sunset: TimeOfDay | None = None
    players: Label | None = None
    allies: dict[Label, Label] | None = None
    bystanders: tuple[Label, ...] | None = None

    def apply(self, play: Play) -> None:
        before = play.encounter
        play.set(**_given(self, "clock"))
        if self.allies is not None or self.bystanders is not None:
            tell_alliances(play, before)
        clock = before.clock if self.clock is None else self.clock
        times = clock, play.encounter.sunrise, play.encounter.sunset
        if times != (before.clock, before.sunrise, before.sunset):
            set_clock(play, clock)
            play.log("clock_set", clock=clock, sunrise=times[1], sunset=times[2])
        for field, old, new in differences(before, play.encounter, "name", "house", "players"):
            play.log("setting", field=field, old=old, new=new)
        if not play.events:
            refuse("nothing_changed")


class WriteNote(Command, frozen=True, kw_only=True, tag="note"):
    """Write a line in the log. The players never see it."""

    text: Note

    def apply(self, play: Play) -> None:
        if not self.text.strip():
            refuse("nothing_changed")
        play.log("noted", text=self.text)
