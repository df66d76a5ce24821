"""The moves that a player can propose: their JSON, their words, and the command that each makes.

A move is checked against the fight as the players know it, so that no refusal tells a secret.
"""

from typing import Annotated, ClassVar, NoReturn

from msgspec import Meta, Struct

from core.engine.commands import resolve
from core.engine.play import Command, Refusal
from core.fight.turns import Delay, Next
from core.magic.auras import auras
from core.magic.casting import Cast
from core.magic.defense import Defend
from core.magic.dispelling import Dispel
from core.magic.targeting import Target
from core.model.armory import Mode, Weapon
from core.model.encounter import Combatant
from core.model.facts import Who
from core.model.limits import MOST_OWN, NO_CONTROLS, Name, Positive, Rating
from core.model.monitors import conscious
from core.people.corrections import WriteNote
from core.spirits.conjuring import Summon
from core.weapons.attacks import Attack
from core.weapons.blows import Defender
from core.weapons.wielding import Reload, wield
from sr54.table.outlook import Outlook
from sr54.table.own_sheet import known_spells
from sr54.table.page import Rejected
from sr54.words import sentences, status
from sr54.words.i18n import _
from sr54.words.terms import name, term, word

LONGEST_LINE = 300
# These may be over by the time that the GM plays the move.
_PASSING = ("surprised", "no_points", "already_working")


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name


Aims = Annotated[tuple[Aim, ...], Meta(max_length=MOST_OWN)]


def _reject(message: str) -> NoReturn:
    raise Rejected(message)


def _id(outlook: Outlook, handle: str) -> str:
    return outlook.ids.get(handle) or _reject(_("That target is not in sight."))


def _ids(outlook: Outlook, aims: Aims) -> list[str]:
    ids = [_id(outlook, aim.id) for aim in aims]
    if len(set(ids)) < len(ids):
        _reject(_("A target is named twice."))
    return ids


def _names(outlook: Outlook, ids: list[str]) -> str:
    return ", ".join(name(outlook.view.magic.combatants[id]) for id in ids)


def _carried(c: Combatant, id: str | None) -> Weapon:
    if id is None:
        return wield(c, None)
    return c.sheet.arms().get(id) or _reject(_("You do not carry that weapon."))


class Move(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    """In its methods, `c` is the seat's character as the players know them."""

    SETTLED_IN_THE_FORM: ClassVar = ("needs_toxin",)  # refusals that only the GM can answer

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    def command(self, outlook: Outlook, c: Combatant) -> Command:
        """Make the GM's command, or raise `Rejected` if it names what the players cannot."""
        raise NotImplementedError

    def words(self, outlook: Outlook, c: Combatant) -> str:
        raise NotImplementedError

    def check(self, outlook: Outlook, c: Combatant) -> None:
        result = resolve(outlook.view.magic, self.command(outlook, c))
        tolerated = _PASSING + self.SETTLED_IN_THE_FORM
        if not isinstance(result, Refusal) or result.reason.kind in tolerated:
            return
        if "id" in result.reason.facts:  # an id may be a true name
            _reject(_("Your character cannot do that now."))
        _reject(sentences.refusal(result.reason))


class AttackMove(Move, frozen=True, tag="attack"):
    targets: Aims = ()
    weapon: Name | None = None
    mode: Mode | None = None
    suppress: bool = False
    weak_spot: bool = False
    tornado: bool = False
    two_weapons: bool = False

    def _attack(self, outlook: Outlook, c: Combatant, *, reload: bool) -> Attack:
        return Attack(
            attacker=c.id,
            targets=tuple(map(Defender, _ids(outlook, self.targets))),
            weapon=_carried(c, self.weapon).id,
            mode="full" if self.suppress else self.mode,
            reload=reload,
            suppress=self.suppress,
            weak_spot=self.weak_spot,
            tornado=self.tornado,
            two_weapons=self.two_weapons,
        )

    def command(self, outlook: Outlook, c: Combatant) -> Attack:
        """Reload first if the weapon would run dry, as the GM's form does."""
        tried = resolve(outlook.view.magic, self._attack(outlook, c, reload=False))
        dry = isinstance(tried, Refusal) and tried.reason.kind == "out_of_ammunition"
        return self._attack(outlook, c, reload=dry)

    def words(self, outlook: Outlook, c: Combatant) -> str:
        how = [term(_carried(c, self.weapon).term)]
        how += [word("mode", self.mode)] if self.mode and not self.suppress else []
        how += [_("Suppressive fire")] if self.suppress else []
        maneuvers = ("weak_spot", "tornado", "two_weapons")
        how += [word("maneuver", id) for id in maneuvers if getattr(self, id)]
        who = _names(outlook, _ids(outlook, self.targets)) or _("An empty zone")
        return _("Attack {who} ({how})").format(who=who, how=", ".join(how))


class CastMove(Move, frozen=True, tag="cast"):
    spell: Name
    targets: Aims = ()
    overcast: Rating = 0

    def command(self, outlook: Outlook, c: Combatant) -> Cast:
        spells = {spell.id: spell for spell in known_spells(outlook, c)}
        spell = spells.get(self.spell) or _reject(_("That spell is not on your sheet."))
        aimed = [outlook.view.magic.combatants[id] for id in _ids(outlook, self.targets)]

        def consents(other: Combatant) -> bool:
            return other.id == c.id or (spell.helpful and other.side == c.side and conscious(other))

        return Cast(
            caster=c.id,
            spell=spell.id,
            targets=tuple(Target(other.id, willing=consents(other)) for other in aimed),
            overcast=self.overcast,
            radius="area" in spell.traits and len(aimed) > c.sheet.magic,
        )

    def words(self, outlook: Outlook, c: Combatant) -> str:
        spell = term(outlook.state.spell(self.spell).term)
        who = _names(outlook, _ids(outlook, self.targets))
        text = _("Cast {spell} at {who}") if who else _("Cast {spell}")
        more = f" ({_('Overcast')} {self.overcast})" if self.overcast else ""
        return text.format(spell=spell, who=who) + more


def spells_to_dispel(outlook: Outlook) -> dict[str, tuple[str, str]]:
    """Give, by handle, the words and the casting's id of each spell that the players know to run.

    They are not told when another's spell ends. So anyone in sight is offered too, with no id.
    """
    known, found = outlook.view.magic, {}
    for id, dice in outlook.view.dice.items():
        told = {part.source for part in dice.outside}
        for aura in auras(outlook.state, id):
            if aura.spell.term in told:
                text = f"{term(aura.spell.term)} → {name(known.combatants[id])}"
                found[outlook.handle("on", id, aura.spell.id)] = text, aura.casting.id
    for seen in outlook.view.order:
        if seen.own is None and seen.rough not in ("down", "dead"):
            found[outlook.handles[seen.who.id]] = (
                _("a spell of {who}").format(who=name(seen.who)),
                "",
            )
    for casting in known.sustained():
        handle = outlook.handle("spell", casting.caster, casting.spell, str(casting.step))
        found[handle] = status.casting(known, casting), casting.id
    return found


class DispelMove(Move, frozen=True, tag="dispel"):
    spell: Name

    def _found(self, outlook: Outlook) -> tuple[str, str]:
        return spells_to_dispel(outlook).get(self.spell) or _reject(
            _("That spell is not in sight.")
        )

    def command(self, outlook: Outlook, c: Combatant) -> Dispel:
        running = outlook.state.sustained() + outlook.state.rituals()
        theirs = (one.id for one in running if one.caster == outlook.ids.get(self.spell))
        return Dispel(caster=c.id, spell=self._found(outlook)[1] or next(theirs, ""))

    def words(self, outlook: Outlook, c: Combatant) -> str:
        return _("Dispel {spell}").format(spell=self._found(outlook)[0])

    def check(self, outlook: Outlook, c: Combatant) -> None:
        """Whether another has a spell to dispel is not theirs to learn."""
        self._found(outlook)


class SummonMove(Move, frozen=True, tag="summon"):
    type: Name
    force: Positive

    def command(self, outlook: Outlook, c: Combatant) -> Summon:
        return Summon(caster=c.id, type=self.type, force=self.force, prepared=True)

    def words(self, outlook: Outlook, c: Combatant) -> str:
        spirit = name(Who("", "", type=self.type, force=self.force))
        return _("Summon: {spirit}").format(spirit=spirit)


class DefendMove(Move, frozen=True, tag="defend"):
    dice: Annotated[dict[Name, Rating], Meta(max_length=MOST_OWN)]

    def command(self, outlook: Outlook, c: Combatant) -> Defend:
        dice = {_id(outlook, handle): count for handle, count in self.dice.items() if count}
        if any(seen.rough == "dead" and seen.who.id in dice for seen in outlook.view.order):
            _reject(_("The dead need no defense."))
        if not (dice or c.defense):
            _reject(_("Type the dice that each one gets."))
        return Defend(caster=c.id, dice=dice)

    def words(self, outlook: Outlook, c: Combatant) -> str:
        shares = (f"{_names(outlook, [id])} {n}" for id, n in self.command(outlook, c).dice.items())
        return _("Defense dice: {shares}").format(
            shares=", ".join(shares) or word("switch", "none")
        )


class ReloadMove(Move, frozen=True, tag="reload"):
    weapon: Name | None = None

    def command(self, outlook: Outlook, c: Combatant) -> Reload:
        return Reload(who=c.id, weapon=_carried(c, self.weapon).id)

    def words(self, outlook: Outlook, c: Combatant) -> str:
        return f"{_('Reload')} ({term(_carried(c, self.weapon).term)})"


class TurnMove(Move, frozen=True):
    """It waits for their turn, and lapses once that is over."""

    def check(self, outlook: Outlook, c: Combatant) -> None:
        pass


class DelayMove(TurnMove, frozen=True, tag="delay"):
    def command(self, outlook: Outlook, c: Combatant) -> Delay:
        return Delay()

    def words(self, outlook: Outlook, c: Combatant) -> str:
        return _("Delay the turn")


class NextMove(TurnMove, frozen=True, tag="next"):
    def command(self, outlook: Outlook, c: Combatant) -> Next:
        return Next()

    def words(self, outlook: Outlook, c: Combatant) -> str:
        return _("End the turn")


class NoteMove(Move, frozen=True, tag="note"):
    text: Annotated[str, Meta(max_length=LONGEST_LINE, pattern=NO_CONTROLS)]

    def command(self, outlook: Outlook, c: Combatant) -> WriteNote:
        if not self.text.strip():
            _reject(_("Write something first."))
        return WriteNote(text=_("{who}: {text}").format(who=name(c), text=self.words(outlook, c)))

    def words(self, outlook: Outlook, c: Combatant) -> str:
        return _("“{text}”").format(text=self.text.strip())


AnyMove = (
    AttackMove
    | CastMove
    | DispelMove
    | SummonMove
    | DefendMove
    | ReloadMove
    | DelayMove
    | NextMove
    | NoteMove
)
