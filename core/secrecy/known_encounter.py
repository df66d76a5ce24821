"""The encounter as the players know it: their side in full, and the others with blank sheets.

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
from core.model.links import relink_casting, relink_combatant, relink_icon
from core.model.magic import Binding, Casting, Rite, Spirit, Study, Summoning, Work
from core.model.matrix import Ic, Icon, IconStatus, NetworkStay, Persona, Place, Reboot
from core.model.monitors import is_conscious, is_crashed, matrix_boxes, physical_max
from core.model.nodes import icon_node, icon_who
from core.model.sheet import Sheet
from core.offers.weapons import usual_machine
from core.secrecy.masks import Masks
from core.secrecy.reasons import is_condition_known

BLANK_RATING = 1


def _without_figures(working: IconStatus) -> IconStatus:
    """Return an icon's status without the strength or the end of any effect on it.

    Its boxes remain, and whether it is encrypted, formatted or rebooting.
    """
    return IconStatus(
        boxes=working.boxes,
        cipher=None if working.cipher is None else 0,
        formatted=None if working.formatted is None else 0,
        reboot=working.reboot and Reboot(0),
    )


def _blank_status(working: IconStatus, *, crashed: bool) -> IconStatus:
    """Return an icon's status without figures, and with a monitor that is either empty or full."""
    return replace(_without_figures(working), boxes=matrix_boxes(BLANK_RATING) if crashed else 0)


def _own_persona(persona: Persona) -> Persona | None:
    """Return a player's persona without its Overwatch and its search, which are secret.

    Return None, as for an unused persona, if nothing else is left.
    """
    known = replace(
        persona,
        working=_without_figures(persona.working),
        overwatch=0,
        inside=tuple(NetworkStay(stay.network, 0) for stay in persona.inside),
        remembered={},
        search=None,
    )
    return None if known == Persona() else known


def _without_step(attack: LastAttack | None, *, is_latest: bool = False) -> LastAttack | None:
    """Return an attack without its step number, which would reveal hidden steps.

    The step becomes 1 if it `is_latest` of those of a rigger and their machines, and else 0.
    """
    return attack and replace(attack, step=int(is_latest))


def _as_it_looks(blank: Combatant, c: Combatant) -> Combatant:
    """Return a blank foe who is dead if `c` is, and who seems to be dying if `c` is down."""
    if is_conscious(c):
        return blank
    return replace(blank, dead=c.dead, physical=physical_max(blank.sheet))


def _condition(condition: Condition) -> Condition:
    """Return a condition without its duration, and without its modifier if that is secret."""
    modifier = 0 if condition.secret else condition.modifier
    return replace(condition, modifier=modifier, until=None, round=0, through=0)


def spell_handle(casting: Casting, masks: Masks) -> str:
    """Return the handle that the players see in place of a casting's id."""
    return masks.make_handle("spell", masks.handles[casting.caster], casting.spell, casting.step)


class _EncounterMasker:
    """Makes the players' copy of each combatant, icon and casting of one encounter."""

    def __init__(self, encounter: Encounter, masks: Masks, shown: Collection[str]) -> None:
        self._encounter, self._masks = encounter, masks
        self._handles = {id: handle for id, handle in masks.handles.items() if id in shown}
        self._handles |= masks.on_call
        # Renumber from 1: a gap in the true joining order would reveal someone hidden.
        self._joined = {id: rank for rank, id in enumerate(self._handles, 1)}
        people = (c for c in encounter.everyone() if c.id in self._handles)
        self.ours = {c.id: c for c in people if c.side in masks.sides and not c.ic}

    def mask_casting(self, casting: Casting, rank: int = 0) -> Casting:
        """Return a casting under handles, without secret successes, and with `rank` as its step."""
        handle = spell_handle(casting, self._masks)
        known = replace(relink_casting(casting, self._handles.get), id=handle, step=rank)
        if not casting.secret:
            return known
        reaches = (replace(one, successes=WITHHELD, margin=0, footing=0) for one in known.reaches)
        return replace(known, reaches=tuple(reaches))

    def _mask_work(self, c: Combatant, relinked: Work) -> Work:
        """Return a work in progress under handles, without the services that it will win."""
        goal = relinked.goal
        if isinstance(goal, Summoning):
            handle = self._masks.make_handle("summoning", self._handles[c.id])
            goal = Summoning(handle, replace(goal.spirit, services=WITHHELD))
        elif isinstance(goal, Binding):
            goal = replace(goal, services=WITHHELD)
        elif isinstance(goal, Rite) and c.work and isinstance(c.work.goal, Rite):
            goal = replace(goal, casting=self.mask_casting(c.work.goal.casting))
        return replace(relinked, goal=goal)

    def _mask_spirit(self, spirit: Spirit) -> Spirit:
        """Return a spirit's terms without its task's text, secret services or an unknown master."""
        is_known = spirit.master in self.ours and not spirit.master_left
        return replace(
            spirit,
            master=self._handles[spirit.master] if is_known else "",
            services=WITHHELD if spirit.secret else spirit.services,
            summoner_magic=0,
            task=None if spirit.task is None else "",
            waits_with_master=False,
        )

    def _mask_own_combatant(self, c: Combatant) -> Combatant:
        """Return a combatant of the players' side under handles, without secret figures.

        The GM's free text is left out too, since it may name anyone. So is what only their own
        player may see, which `with_private_parts` puts back.
        """
        who = self._masks.masked(c.who)
        known = relink_combatant(replace(c, conditions=(), spirit=None), self._handles.get)
        conditions = (
            condition for condition in c.conditions if is_condition_known(condition, self._masks)
        )
        return replace(
            known,
            id=self._handles[c.id],
            person="" if c.spirit else person_of(self._encounter, c),
            joined=self._joined[c.id],
            sheet=replace(c.sheet, name=who.name, web=None, background=""),
            lurks=False,
            nuyen=0,
            items={},
            ledger={},
            given=None,
            number=who.number,
            alias="",
            note="",
            conditions=tuple(map(_condition, conditions)),
            aid_hits=0 if "aid_hits" in c.secret_figures else c.aid_hits,
            suppresses=0 if "suppresses" in c.secret_figures else c.suppresses,
            work=known.work and self._mask_work(c, known.work),
            spirit=c.spirit and self._mask_spirit(c.spirit),
            last_attack=_without_step(known.last_attack),
            place=Place("vr") if c.machine and not known.machine else known.place,
            matrix=known.matrix and _own_persona(known.matrix),
        )

    def mask_combatant(self, c: Combatant) -> Combatant:
        """Return the players' copy of a combatant: full for their side, and blank for others."""
        if c.id in self.ours:
            return self._mask_own_combatant(c)
        who = self._masks.masked(c.who)
        lingers_until = c.spirit.banished_until if c.spirit else None
        nature = (
            Spirit("", who.type, 0, WITHHELD, banished_until=lingers_until) if who.type else None
        )
        # Anyone may have a commlink, and a player may try it.
        sheet = Sheet(who.name, 1, 1, 1, 1, commlink=0 if nature else BLANK_RATING)
        blank = Combatant(who.id, who.side, sheet, self._joined[c.id], who.number, spirit=nature)
        if c.ic is None:
            return _as_it_looks(blank, c)
        persona = Persona(_blank_status(c.persona.working, crashed=is_crashed(c)))
        return replace(blank, ic=Ic(BLANK_RATING, self._server_handle(c.ic.on)), matrix=persona)

    def _server_handle(self, id: str | None) -> str | None:
        """Return a server's handle, or None for a foe's persona, which would reveal an owner."""
        return (
            self._handles.get(id or "") if id in self.ours or id in self._encounter.icons else None
        )

    def _weapon_name(self, icon: Icon) -> str | None:
        """Return the name of a foe's weapon, or else its id, as the players lack their sheet."""
        bearer = self._encounter.combatants.get(icon.owner or "")
        weapon = bearer.sheet.usable_weapons().get(icon.weapon or "") if bearer else None
        return (weapon.name if weapon else "") or icon.weapon

    def mask_icon(self, icon: Icon) -> Icon:
        """Return the players' copy of an icon, without its rating or other secret figures."""
        who, is_owned = self._masks.masked(icon_who(self._encounter, icon)), icon.owner in self.ours
        known = Icon(
            who.id,
            icon.name,
            icon.kind,
            BLANK_RATING,
            self._joined[icon.id],
            who.number,
            who.side,
            on=self._server_handle(icon.on),
            owner=self._handles.get(icon.owner or "") if icon.weapon or is_owned else None,
            weapon=icon.weapon if is_owned else self._weapon_name(icon),
            working=_blank_status(icon.working, crashed=icon_node(self._encounter, icon).crashed),
            fuse=icon.fuse,
        )
        if not icon.is_machine:
            return known
        takes_orders = any(icon.id in c.persona.access for c in self.ours.values())
        if icon.side in self._masks.sides or takes_orders:
            known = replace(known, weapons=icon.weapons, fired=icon.fired)
        if icon.side not in self._masks.sides:
            return replace(known, structure=0, marked=int(icon.destroyed))
        owner = self.ours.get(icon.owner or "")
        last_attack = _without_step(
            relink_icon(icon, self._handles.get).last_attack,
            is_latest=owner is not None and usual_machine(self._encounter, owner) == icon.id,
        )
        return replace(known, structure=icon.structure, marked=icon.marked, last_attack=last_attack)


def with_private_parts(known: Combatant, c: Combatant) -> Combatant:
    """Return the players' copy of a character with their money, items and text, for their phone."""
    sheet = replace(known.sheet, web=c.sheet.web, background=c.sheet.background)
    return replace(known, sheet=sheet, nuyen=c.nuyen, items=c.items, ledger=c.ledger)


def _own_lore(lore: Lore, ours: Collection[Combatant], castings: Sequence[Casting]) -> Lore:
    """Return the GM's spells and traditions that the players' side uses, without the GM's notes."""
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

    The players' own spells stay even if no target is in sight: they know that they sustain them.
    """
    masker = _EncounterMasker(encounter, masks, shown)
    people = [
        masker.mask_combatant(c)
        for c in encounter.everyone()
        if c.id in shown or c.id in masks.on_call
    ]
    icons = [masker.mask_icon(icon) for icon in encounter.all_icons() if icon.id in shown]
    theirs = (casting for casting in encounter.sustained() if casting.caster in masker.ours)
    castings = [masker.mask_casting(casting, rank) for rank, casting in enumerate(theirs)]
    return Encounter(
        round=encounter.round,
        clock=encounter.clock,
        house=encounter.house,
        lore=_own_lore(encounter.lore, masker.ours.values(), castings),
        combatants={c.id: c for c in people},
        spells={casting.id: casting for casting in castings},
        icons={icon.id: icon for icon in icons},
    )
