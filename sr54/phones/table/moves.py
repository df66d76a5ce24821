"""Defines the moves that a player can propose: their JSON, their text and their commands."""

from typing import Annotated

from msgspec import Meta

from core.commands.fight.settings import WriteNote
from core.commands.fight.turns import Delay, Next, StepIn
from core.commands.magic.casting import Cast
from core.commands.magic.defense import Defend
from core.commands.magic.dispelling import Dispel
from core.commands.spirits.conjuring import Summon
from core.commands.weapons.attacks import Attack
from core.commands.weapons.reloading import Reload
from core.engine.resolving import resolve
from core.mechanics.magic.targeting import Target
from core.mechanics.weapons.astral_combat import ASTRAL_COMBAT
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import choose_weapon
from core.model import spell as fx
from core.model.armory import Mode, Weapon
from core.model.combatant import Combatant
from core.model.facts import Who
from core.model.limits import MOST_PER_COMBATANT, NO_CONTROLS, Name, Positive, Rating
from core.model.monitors import is_conscious
from core.play.outcomes import Refusal
from core.secrecy.view import PlayersView
from sr54.phones.table.matrix_moves import CybercombatMove, HackMove, PlaneMove
from sr54.phones.table.move import (
    Aims,
    Move,
    WhoIs,
    checked_targets,
    joined_names,
    reject,
    require_in_sight,
)
from sr54.phones.table.own_sheet import known_spells, weapon_holder
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name, term, word

LONGEST_LINE = 300
ASTRAL = ASTRAL_COMBAT.id
_NEEDS_A_TARGET = (
    fx.Damage | fx.Modifier | fx.Weakening | fx.Knockdown | fx.Control | fx.Concealment | fx.Probe
)


def _carried_weapon(view: PlayersView, operator: Combatant, id: str | None) -> Weapon:
    """Return a weapon of theirs or of the machine that they are in, or raise `Rejected`.

    With no `id`, it is the weapon in hand.
    """
    c = weapon_holder(view, operator)
    if id is None:
        return choose_weapon(c, None)
    return c.sheet.usable_weapons().get(id) or reject(_("You do not carry that weapon."))


class AttackMove(Move, frozen=True, tag="attack"):
    """An attack with a `weapon`, which can be `astral_combat`. A rigger fires their machine."""

    targets: Aims = ()
    weapon: Name | None = None
    mode: Mode | None = None
    suppress: bool = False
    weak_spot: bool = False
    tornado: bool = False
    two_weapons: bool = False

    def _build_attack(self, view: PlayersView, c: Combatant, *, reload: bool) -> Attack:
        """Build the attack, or raise `Rejected` for a bad target or weapon.

        Suppressive fire is always full auto. Astral combat ignores every option but `weak_spot`.
        """
        targets = tuple(map(Defender, checked_targets(view, self.targets)))
        if self.weapon == ASTRAL:
            return Attack(attacker=c.id, targets=targets, astral=True, weak_spot=self.weak_spot)
        return Attack(
            attacker=c.id,
            targets=targets,
            weapon=_carried_weapon(view, c, self.weapon).id,
            through=c.machine,
            distance=c.persona.distance if c.machine else 0,
            zone=c.persona.zone if c.machine else 0,
            mode="full" if self.suppress else self.mode,
            reload=reload,
            suppress=self.suppress,
            weak_spot=self.weak_spot,
            tornado=self.tornado,
            two_weapons=self.two_weapons,
        )

    def command(self, view: PlayersView, c: Combatant) -> Attack:
        """Return the attack, with a reload if it lacks ammunition, as the GM's form does."""
        tried = resolve(view.known, self._build_attack(view, c, reload=False))
        dry = isinstance(tried, Refusal) and tried.reason.kind == "out_of_ammunition"
        return self._build_attack(view, c, reload=dry)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the attack on its targets, or an empty zone, with weapon, mode and maneuvers."""
        astral = self.weapon == ASTRAL
        how = [term(ASTRAL_COMBAT if astral else _carried_weapon(view, c, self.weapon).term)]
        how += [word("mode", self.mode)] if self.mode and not self.suppress else []
        how += [_("Suppressive fire")] if self.suppress else []
        maneuvers = ("weak_spot", "tornado", "two_weapons")
        how += [word("maneuver", id) for id in maneuvers if getattr(self, id)]
        who = joined_names(who_is, checked_targets(view, self.targets)) or _("An empty zone")
        return _("Attack {who} ({how})").format(who=who, how=", ".join(how))


class CastMove(Move, frozen=True, tag="cast"):
    """A casting of one of the character's spells."""

    spell: Name
    targets: Aims = ()
    overcast: Rating = 0

    def command(self, view: PlayersView, c: Combatant) -> Cast:
        """Return the cast, or raise `Rejected` for an unknown spell or a bad or missing target.

        The caster is a willing target, and so are the conscious of their side for a helpful spell.
        An area spell with more targets than the caster's Magic is cast over a radius.
        """
        spells = {spell.id: spell for spell in known_spells(view, c)}
        spell = spells.get(self.spell) or reject(_("That spell is not on your sheet."))
        aimed = checked_targets(view, self.targets)
        if not aimed and isinstance(spell.effect, _NEEDS_A_TARGET):
            reject(_("Pick a target."))

        def consents(id: str) -> bool | None:
            other = view.known.combatants.get(id)
            if other is None:  # a machine
                return None
            return other.id == c.id or (
                spell.helpful and other.side == c.side and is_conscious(other)
            )

        return Cast(
            caster=c.id,
            spell=spell.id,
            targets=tuple(Target(id, willing=consents(id)) for id in aimed),
            overcast=self.overcast,
            radius="area" in spell.traits and len(aimed) > c.sheet.magic,
        )

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the cast by its spell, with its targets and overcasting if it has any."""
        spell = term(view.known.spell(self.spell).term)
        who = joined_names(who_is, checked_targets(view, self.targets))
        text = _("Cast {spell} at {who}") if who else _("Cast {spell}")
        more = f" ({_('Overcast')} {self.overcast})" if self.overcast else ""
        return text.format(spell=spell, who=who) + more


def spells_to_dispel(view: PlayersView, who_is: WhoIs) -> dict[str, str]:
    """Return a description of each spell that the players may try to dispel, by handle.

    They are not told when another's spell ends, so each foe in sight is offered too, as a caster.
    """
    found = {
        handle: f"{term(spell)} → {name(who_is(target))}"
        for handle, (spell, target) in view.foe_spells.items()
    }
    for who, rough, own in view.order:
        if own is None and rough not in ("down", "dead") and not view.known.combatants[who.id].ic:
            found[who.id] = _("a spell of {who}").format(who=name(who_is(who.id)))
    return found | {
        one.id: status.running_spell_text(view.known, one) for one in view.known.sustained()
    }


class DispelMove(Move, frozen=True, tag="dispel"):
    """An attempt to dispel. `spell` is a handle from `spells_to_dispel`."""

    spell: Name

    def command(self, view: PlayersView, c: Combatant) -> Dispel:
        """Return the dispelling, or raise `Rejected` if the spell is not on offer."""
        if self.spell not in spells_to_dispel(view, view.who):
            reject(_("That spell is not in sight."))
        return Dispel(caster=c.id, spell=self.spell)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        return _("Dispel {spell}").format(spell=spells_to_dispel(view, who_is)[self.spell])

    def check(self, view: PlayersView, c: Combatant) -> None:
        """Check only that the spell is on offer: a refusal would reveal if a foe has one."""
        self.command(view, c)


class SummonMove(Move, frozen=True, tag="summon"):
    """A summoning of a spirit of this type and Force, taken to be prepared."""

    type: Name
    force: Positive

    def command(self, view: PlayersView, c: Combatant) -> Summon:
        return Summon(caster=c.id, type=self.type, force=self.force, prepared=True)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the summoning by the spirit's type and Force."""
        spirit = name(Who("", "", type=self.type, force=self.force))
        return _("Summon: {spirit}").format(spirit=spirit)


class DefendMove(Move, frozen=True, tag="defend"):
    """A new share-out of magical defense dice, by the handle of each person protected."""

    dice: Annotated[dict[Name, Rating], Meta(max_length=MOST_PER_COMBATANT)]

    def command(self, view: PlayersView, c: Combatant) -> Defend:
        """Return the share-out without its zeros. An empty one ends the present defense.

        Raise `Rejected` for someone unseen or dead, or if it is empty with no defense to end.
        """
        dice = {
            require_in_sight(view, handle): count for handle, count in self.dice.items() if count
        }
        if any(seen.rough == "dead" and seen.who.id in dice for seen in view.order):
            reject(_("The dead need no defense."))
        if not (dice or c.defense):
            reject(_("Type the dice that each one gets."))
        return Defend(caster=c.id, dice=dice)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """List each person protected with their dice, or say "none"."""
        shares = (
            f"{joined_names(who_is, [id])} {n}" for id, n in self.command(view, c).dice.items()
        )
        return _("Defense dice: {shares}").format(
            shares=", ".join(shares) or word("switch", "none")
        )


class ReloadMove(Move, frozen=True, tag="reload"):
    """A reload of a weapon, by default the one in hand. A rigger reloads their machine's."""

    weapon: Name | None = None

    def command(self, view: PlayersView, c: Combatant) -> Reload:
        """Return the reload, or raise `Rejected` if the weapon is not carried."""
        weapon = _carried_weapon(view, c, self.weapon)
        return Reload(who=c.id, weapon=weapon.id, machine=c.machine)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        return f"{_('Reload')} ({term(_carried_weapon(view, c, self.weapon).term)})"


class TurnMove(Move, frozen=True):
    """A move that ends the character's turn. It waits for that turn, and lapses after it."""

    def check(self, view: PlayersView, c: Combatant) -> None:
        """Accept the move unchecked, as it may be proposed before the character's turn."""


class DelayMove(TurnMove, frozen=True, tag="delay"):
    """A request to delay the character's turn, and step in later."""

    def command(self, view: PlayersView, c: Combatant) -> Delay:
        return Delay()

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        return _("Delay the turn")


class NextMove(TurnMove, frozen=True, tag="next"):
    """A request to end the character's turn."""

    def command(self, view: PlayersView, c: Combatant) -> Next:
        return Next()

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        return _("End the turn")


class StepInMove(Move, frozen=True, tag="step_in"):
    """A request to take a delayed turn now."""

    def command(self, view: PlayersView, c: Combatant) -> StepIn:
        return StepIn(who=c.id)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        return _("Step in")

    def check(self, view: PlayersView, c: Combatant) -> None:
        """Accept the move, which is offered only to those who have delayed."""


class NoteMove(Move, frozen=True, tag="note"):
    """Free text for an action that has no form. It becomes a note in the log."""

    text: Annotated[str, Meta(max_length=LONGEST_LINE, pattern=NO_CONTROLS)]

    def command(self, view: PlayersView, c: Combatant) -> WriteNote:
        """Return a note that quotes the text after the character's name. Reject a blank text."""
        if not self.text.strip():
            reject(_("Write something first."))
        said = self.words(view, c, view.who)
        return WriteNote(text=_("{who}: {text}").format(who=name(c), text=said))

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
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
    | StepInMove
    | NoteMove
    | HackMove
    | CybercombatMove
    | PlaneMove
)
