"""Commands that let the GM set a combatant's numbers, sheet or state directly."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from core.mechanics.integrity import check_sheet, check_weapons
from core.mechanics.magic.spirits import (
    get_spirit,
    sheet_at_force,
    sync_spirits_reserve,
    with_expiry,
)
from core.mechanics.matrix.upkeep import slave_weapons_to, unslave_from
from core.mechanics.people.differences import (
    Difference,
    as_fact,
    field_differences,
    fields_set_in,
    weapon_differences,
)
from core.mechanics.people.joining import with_unique_name
from core.mechanics.people.newer_sheets import karma_after_import, refreshed_sheet
from core.mechanics.weapons.wielding import choose_weapon, rounds_left, transfer_weapon_state
from core.model.armory import Weapon, weapon_id
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import Count, Label, Measure, Name, Note, Positive, Rating
from core.model.magic import Spirit
from core.model.monitors import clamp_to_monitors, fatal_overflow, physical_max
from core.model.sheet import Sheet, given_sheet_to_store, weapons_by_id
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse

_FIELDS_ALLOWED_FOR_IC = {"side", "note", "hidden", "lurks", "reserve", "alias"}


def _log_edits(play: Play, c: Combatant, edits: Iterable[Difference]) -> None:
    """Log one "edited" event about `c` for each (field, old value, new value)."""
    for field, old, new in edits:
        play.log("edited", who=c, field=field, old=old, new=new)


def _change_side(play: Play, c: Combatant, side: str) -> None:
    """Move someone to a side, and log it if that is a change."""
    _log_edits(play, c, field_differences(c, play.change(c.id, side=side), "side"))


class Edit(Command, frozen=True, kw_only=True, tag="edit"):
    """Set any of these on someone, and on any further `targets`.

    `edge` is the points left, and `rounds` those in each weapon. One who `lurks` is hidden until
    they act. A `sheet` that holds a new export of the web sheet also brings its unspent karma.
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
    lurks: bool | None = None

    def apply(self, play: Play) -> None:
        for c in play.get_all((self.target, *self.targets)):
            self.edit_one(play, c.id)
        if not play.events:
            refuse("nothing_changed")

    def _sheet_changes(self, play: Play, c: Combatant, sheet: Sheet) -> dict[str, Any]:
        """Return the fields that a new sheet sets: itself, and the karma of a new export.

        Refuse an invalid sheet, and log the import of a new export.
        """
        check_sheet(play, sheet, spirit=c.spirit is not None)
        if sheet.web is None or sheet.web == c.sheet.web:
            return {"sheet": replace(sheet, web=c.sheet.web)}
        play.log("imported", who=c)
        return {"sheet": sheet, "karma": karma_after_import(c.karma, c.sheet.web, sheet.web)}

    def edit_one(self, play: Play, id: str) -> None:
        """Set these values on one person, and log those that change."""
        before = play.get(id)
        plain = self._sheet_changes(play, before, self.sheet) if self.sheet else {}
        plain |= fields_set_in(self, "target", "targets", "sheet", "edge", "acted", "rounds")
        if before.ic and (plain.keys() - _FIELDS_ALLOWED_FOR_IC or self.rounds):
            refuse("no_body", who=before)
        if self.lurks:
            plain["hidden"] = True
        c = replace(before, **plain)
        c = replace(c, lurks=c.lurks and c.hidden, arrives=c.arrives if c.reserve else 0)
        c = replace(c, given=given_sheet_to_store(c.sheet, before.given_sheet))
        if c.sheet.name != before.sheet.name:
            c = with_unique_name(play, c)
        if before.dead and not c.dead and self.overflow is None:
            c = replace(c, overflow=min(c.overflow, fatal_overflow(c.sheet) - 1))
        if self.sheet and self.physical is None and self.overflow is None:
            total = c.physical + c.overflow  # kept, so that a mistyped Body can be typed again
            physical = min(total, physical_max(c.sheet))
            c = replace(c, physical=physical, overflow=total - physical)
        c = clamp_to_monitors(c)
        if any(getattr(c, field) != value for field, value in plain.items()):
            refuse("boxes_do_not_fit", who=c)
        c = play.put(self._with_resources_edited(play, c))
        counts = "physical", "stun", "drain", "overflow"
        # If hidden before or after the edit, log them as hidden, so the players see nothing.
        who = before if before.who.hidden else c
        _log_edits(play, who, field_differences(before, c, *dict.fromkeys((*plain, *counts))))
        if before.matrix_rating and not c.matrix_rating:
            unslave_from(play, c)
        elif c.matrix_rating and not before.matrix_rating:
            slave_weapons_to(play, c)
        if c.reserve != before.reserve:
            sync_spirits_reserve(play, c)
        if c.side != before.side:
            for icon in play.encounter.all_icons():
                if icon.owner == c.id and icon.side == before.side:
                    play.put_icon(replace(icon, side=c.side))
            for one in play.encounter.everyone():
                if one.spirit and one.spirit.serves(c.id) and one.side == before.side:
                    _change_side(play, one, c.side)

    def _with_resources_edited(self, play: Play, c: Combatant) -> Combatant:
        """Return a combatant with their Edge, action and ammunition as set, and log the changes."""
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
            weapon = choose_weapon(c, id)
            if left > weapon.rounds:
                refuse("over_the_most", field=weapon.term, most=weapon.rounds)
            if left != rounds_left(c, weapon):
                edits.append((weapon.term, rounds_left(c, weapon), left))
                c = replace(c, fired=c.fired | {id: weapon.rounds - left})
        _log_edits(play, c, edits)
        return c


class Refresh(Command, frozen=True, kw_only=True, tag="refresh"):
    """Update these people with what has changed in their sheets since they were given them.

    Their wounds stay, and so does all that play has changed, unless the sheet is taken `whole`.
    `given` is the sheet that each one started from, for a save that is too old to say.
    """

    sheets: dict[Name, Sheet]
    given: dict[Name, Sheet] = {}
    whole: bool = False

    def _sheet_for(self, c: Combatant) -> Sheet:
        """Return the newer sheet as it is if `whole`, or else merged with what play has changed."""
        newer, given = self.sheets[c.id], c.given_sheet or self.given.get(c.id)
        return newer if self.whole else refreshed_sheet(given, c.sheet, newer)

    def apply(self, play: Play) -> None:
        outdated = [c for c in play.get_all(list(self.sheets)) if c.sheet != self._sheet_for(c)]
        if not outdated:
            refuse("nothing_changed")
        play.log("refreshed", who=outdated)
        for c in outdated:
            Edit(target=c.id, sheet=self._sheet_for(c)).edit_one(play, c.id)
            play.change(c.id, given=given_sheet_to_store(play.get(c.id).sheet, self.sheets[c.id]))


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
            id = weapon_id(arm)
            kept[new.id if id == self.replaces else id] = arm
        play.change(c.id, sheet=replace(c.sheet, weapons=tuple((kept | {new.id: new}).values())))
        if old and old.id != new.id:
            transfer_weapon_state(play, c.id, old, new)
            _log_edits(play, c, field_differences(c.sheet, play.get(c.id).sheet))
        play.log("armed", who=c, weapon=new.term, damage=new.damage, piercing=new.piercing)
        if old:
            _log_edits(play, c, weapon_differences(old, new))


class EditSpirit(Command, frozen=True, kw_only=True, tag="edit_spirit"):
    """Set a spirit's services, Force, binding or master. Services bring a banished one back."""

    spirit: Name
    services: Count | None = None
    force: Positive | None = None
    bound: bool | None = None
    summoner_magic: Rating | None = None
    master: Name | None = None

    def apply(self, play: Play) -> None:
        c, before = get_spirit(play, self.spirit)
        plain = fields_set_in(self, "spirit", "master")
        spirit: Spirit = replace(before, **plain)
        if spirit.services:
            spirit = replace(spirit, banished_until=None)
        if (spirit.bound, spirit.banished) != (before.bound, before.banished):
            spirit = with_expiry(play.encounter, replace(spirit, remote=False))
        _log_edits(
            play,
            c,
            field_differences(before, spirit, "services", "force", "bound", "summoner_magic"),
        )
        if self.master and (self.master != before.master or before.master_left):
            play.log("new_master", spirit=c, who=play.get(self.master))
            spirit = replace(spirit, master=self.master, master_left=False)
            _change_side(play, c, play.get(self.master).side)
        if not play.events:
            refuse("nothing_changed")
        sheet = sheet_at_force(c.sheet, before.force, spirit.force)
        c = play.change(c.id, spirit=spirit, sheet=sheet)
        if spirit.force != before.force and not sheet.name:
            c = with_unique_name(play, c)
        play.put(clamp_to_monitors(c))
