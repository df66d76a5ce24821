"""The encounter as the players know it: their side whole, and the others as blanks.

The rules can be played on it, so that a player's move is checked with no secret at hand.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from core.mechanics.people.identity import person_of
from core.model.armory import LastAttack
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.encounter import Encounter, Lore
from core.model.limits import WITHHELD
from core.model.links import relink, relink_casting, relink_icon
from core.model.magic import Binding, Casting, Rite, Spirit, Study, Summoning, Work
from core.model.matrix import Ic, Icon, Persona, Place, Reboot, Stay, Working
from core.model.monitors import is_crashed, matrix_boxes
from core.model.nodes import icon_who, node_of
from core.model.sheet import Sheet
from core.secrecy.masks import Masks
from core.secrecy.reasons import is_condition_known

BLANK_RATING = 1


def _without_figures(working: Working) -> Working:
    """Keep whether it works and whether it is encrypted, but not how well or until when."""
    return Working(
        boxes=working.boxes,
        cipher=None if working.cipher is None else 0,
        formatted=None if working.formatted is None else 0,
        reboot=working.reboot and Reboot(0),
    )


def _blank_working(working: Working, *, crashed: bool) -> Working:
    return replace(_without_figures(working), boxes=matrix_boxes(BLANK_RATING) if crashed else 0)


def _own_persona(persona: Persona) -> Persona | None:
    """Leave out Overwatch. A persona that only the GM's secrets have touched counts as unused."""
    known = replace(
        persona,
        working=_without_figures(persona.working),
        overwatch=0,
        inside=tuple(Stay(stay.network, 0) for stay in persona.inside),
        remembered={},
        search=None,
    )
    return None if known == Persona() else known


def _undated(attack: LastAttack | None) -> LastAttack | None:
    """Leave out the count of steps, which includes the hidden ones."""
    return attack and replace(attack, step=0)


def _condition(held: Condition) -> Condition:
    modifier = 0 if held.secret else held.modifier
    return replace(held, modifier=modifier, until=None, round=0, through=0)


def spell_handle(casting: Casting, masks: Masks) -> str:
    return masks.make_handle("spell", masks.handles[casting.caster], casting.spell, casting.step)


class _Masking:
    def __init__(self, encounter: Encounter, masks: Masks, shown: Collection[str]) -> None:
        self._encounter, self._masks = encounter, masks
        self._handles = {id: handle for id, handle in masks.handles.items() if id in shown}
        # Ranks, since a gap in the GM's own count would tell of someone hidden
        self._joined = {id: rank for rank, id in enumerate(self._handles, 1)}
        people = (c for c in encounter.everyone() if c.id in self._handles)
        self.ours = {c.id: c for c in people if c.side in masks.sides and not c.ic}

    def casting(self, casting: Casting, rank: int = 0) -> Casting:
        handle = spell_handle(casting, self._masks)
        known = replace(relink_casting(casting, self._handles.get), id=handle, step=rank)
        if not casting.secret:
            return known
        reaches = (replace(one, successes=WITHHELD, margin=0, footing=0) for one in known.reaches)
        return replace(known, reaches=tuple(reaches))

    def _work(self, c: Combatant, relinked: Work) -> Work:
        goal = relinked.goal
        if isinstance(goal, Summoning):
            handle = self._masks.make_handle("summoning", self._handles[c.id])
            goal = Summoning(handle, replace(goal.spirit, services=WITHHELD))
        elif isinstance(goal, Binding):
            goal = replace(goal, services=WITHHELD)
        elif isinstance(goal, Rite) and c.work and isinstance(c.work.goal, Rite):
            goal = replace(goal, casting=self.casting(c.work.goal.casting))
        return replace(relinked, goal=goal)

    def _ties(self, ties: Spirit) -> Spirit:
        """Leave out the GM's words for its task, and a master who is out of sight or has left."""
        is_known = ties.master in self.ours and not ties.master_left
        return replace(
            ties,
            master=self._handles[ties.master] if is_known else "",
            services=WITHHELD if ties.secret else ties.services,
            summoner_magic=0,
            task=None,
            waits_with_master=False,
        )

    def _own(self, c: Combatant) -> Combatant:
        """Return one of their side, without the GM's free text, which may name anyone."""
        who = self._masks.masked(c.who)
        known = relink(replace(c, conditions=(), spirit=None), self._handles.get)
        conditions = (held for held in c.conditions if is_condition_known(held, self._masks))
        return replace(
            known,
            id=who.id,
            person="" if c.spirit else person_of(self._encounter, c),
            joined=self._joined[c.id],
            sheet=replace(c.sheet, name=who.name, web=None),
            given=None,
            number=who.number,
            alias="",
            note="",
            conditions=tuple(map(_condition, conditions)),
            aid_hits=0 if "aid_hits" in c.secret_figures else c.aid_hits,
            suppresses=0 if "suppresses" in c.secret_figures else c.suppresses,
            work=known.work and self._work(c, known.work),
            spirit=c.spirit and self._ties(c.spirit),
            last_attack=_undated(known.last_attack),
            place=Place("vr") if c.machine and not known.machine else known.place,
            matrix=known.matrix and _own_persona(known.matrix),
        )

    def person(self, c: Combatant) -> Combatant:
        if c.id in self.ours:
            return self._own(c)
        who = self._masks.masked(c.who)
        nature = Spirit("", who.type, 0, 0) if who.type else None
        # Anyone may have a commlink, and a player may try it.
        sheet = Sheet(who.name, 1, 1, 1, 1, commlink=0 if nature else BLANK_RATING)
        blank = Combatant(who.id, who.side, sheet, self._joined[c.id], who.number, spirit=nature)
        if c.ic is None:
            return blank
        persona = Persona(_blank_working(c.persona.working, crashed=is_crashed(c)))
        return replace(blank, ic=Ic(BLANK_RATING, self._server(c.ic.on)), matrix=persona)

    def _server(self, id: str | None) -> str | None:
        """Return its handle, unless it is a foe's persona, which would tell whose the icon is."""
        return (
            self._handles.get(id or "") if id in self.ours or id in self._encounter.icons else None
        )

    def _weapon_name(self, icon: Icon) -> str | None:
        """Return a foe's weapon by its own name, as the players lack its bearer's sheet."""
        bearer = self._encounter.combatants.get(icon.owner or "")
        arm = bearer.sheet.arms().get(icon.weapon or "") if bearer else None
        return (arm.name if arm else "") or icon.weapon

    def icon(self, icon: Icon) -> Icon:
        who, is_owned = self._masks.masked(icon_who(self._encounter, icon)), icon.owner in self.ours
        known = Icon(
            who.id,
            icon.name,
            icon.kind,
            BLANK_RATING,
            self._joined[icon.id],
            who.number,
            who.side,
            on=self._server(icon.on),
            owner=self._handles.get(icon.owner or "") if icon.weapon or is_owned else None,
            weapon=icon.weapon if is_owned else self._weapon_name(icon),
            working=_blank_working(icon.working, crashed=node_of(self._encounter, icon).crashed),
            fuse=icon.fuse,
        )
        if not icon.is_machine:
            return known
        takes_orders = any(icon.id in c.persona.access for c in self.ours.values())
        if icon.side in self._masks.sides or takes_orders:
            known = replace(known, weapons=icon.weapons, fired=icon.fired)
        if icon.side not in self._masks.sides:
            return replace(known, structure=0, marked=int(icon.destroyed))
        last_attack = _undated(relink_icon(icon, self._handles.get).last_attack)
        return replace(known, structure=icon.structure, marked=icon.marked, last_attack=last_attack)


def _own_lore(lore: Lore, ours: Collection[Combatant], castings: Sequence[Casting]) -> Lore:
    """Keep the GM's spells and traditions that their side uses, without the GM's notes on them."""
    used = {casting.spell for casting in castings} | {id for c in ours for id in c.sheet.spells}
    for goal in (c.work.goal for c in ours if c.work):
        if isinstance(goal, Rite):
            used.add(goal.casting.spell)
        elif isinstance(goal, Study):
            used.add(goal.cantrip)
    followed = {c.sheet.tradition for c in ours}
    return Lore(
        {id: replace(spell, text="") for id, spell in lore.spells.items() if id in used},
        {id: tradition for id, tradition in lore.traditions.items() if id in followed},
    )


def known_encounter(encounter: Encounter, masks: Masks, shown: Collection[str]) -> Encounter:
    """Return the encounter with only the people and icons `shown`, under their handles.

    It keeps a spell of theirs that reaches nobody in sight: they know that they sustain it.
    """
    masking = _Masking(encounter, masks, shown)
    people = [masking.person(c) for c in encounter.everyone() if c.id in shown]
    icons = [masking.icon(icon) for icon in encounter.all_icons() if icon.id in shown]
    theirs = (casting for casting in encounter.sustained() if casting.caster in masking.ours)
    castings = [masking.casting(casting, rank) for rank, casting in enumerate(theirs)]
    return Encounter(
        round=encounter.round,
        clock=encounter.clock,
        house=encounter.house,
        lore=_own_lore(encounter.lore, masking.ours.values(), castings),
        combatants={c.id: c for c in people},
        spells={casting.id: casting for casting in castings},
        icons={icon.id: icon for icon in icons},
    )
