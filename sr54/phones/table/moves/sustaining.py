"""The moves on a spell that the character sustains: dropping it, and acting through it."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from core.commands.magic.sustaining import ControlPuppet, Drop, Handle, Notice, Pelt
from core.mechanics.weapons.blows import Defender
from core.model import spell as fx
from core.model.limits import Name
from core.model.magic import Casting
from core.offers.magic import castings_to_act_through
from core.offers.targets import living_targets
from sr54.phones.table.moves.forms import FormField, choice, one_of, person_choice, targets_field
from sr54.phones.table.moves.move import LONGEST_LINE, Line, Move, WhoIs, checked_target, reject
from sr54.players.handout import SeatedCharacter
from sr54.words import status
from sr54.words.i18n import N_, _
from sr54.words.terms import name, term, word


class _OwnSpellMove(Move, frozen=True):
    """The base of the moves on a running `spell` of the character's."""

    EFFECT: ClassVar[type[fx.Effect]] = fx.Effect

    spell: Name

    @classmethod
    def castings(cls, me: SeatedCharacter) -> list[Casting]:
        """List the character's running spells that this move takes."""
        own = (casting for casting in me.known.sustained() if casting.caster == me.own.id)
        return [one for one in own if isinstance(me.known.spell(one.spell).effect, cls.EFFECT)]

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return me.known.spells and cls.castings(me)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 5

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        listed = (
            choice(status.running_spell_text(me.known, one), spell=one.id)
            for one in cls.castings(me)
        )
        return [one_of(_("Spell"), listed)]

    def casting(self, me: SeatedCharacter) -> Casting:
        """Return the running spell, or raise `Rejected` if this move does not take it."""
        found = (one for one in self.castings(me) if one.id == self.spell)
        return next(found, None) or reject(_("That spell is not running."))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.titled(term(me.known.spell(self.casting(me).spell).term))


class DropMove(_OwnSpellMove, frozen=True, tag="drop"):
    """The end of a sustained spell."""

    TITLE, PLACE = N_("Drop a spell"), "free"

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 0

    def command(self, me: SeatedCharacter) -> Drop:
        return Drop(spell=self.casting(me).id)


class ControlMove(_OwnSpellMove, frozen=True, tag="control"):
    """An `order` to the puppet of a spell."""

    TITLE, EFFECT = N_("Control a puppet"), fx.Control

    order: Line = ""

    @classmethod
    def castings(cls, me: SeatedCharacter) -> list[Casting]:
        return [one for one in super().castings(me) if any(reach.target for reach in one.reaches)]

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        order = FormField("text", _("What must it do?"), name="order", most=LONGEST_LINE)
        return [*super().fields(me), order]

    def command(self, me: SeatedCharacter) -> ControlPuppet:
        return ControlPuppet(spell=self.casting(me).id, order=self.order.strip())

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        puppets = (name(who_is(reach.target)) for reach in self.casting(me).reaches if reach.target)
        order = _("“{text}”").format(text=self.order.strip()) if self.order.strip() else ""
        return self.titled(", ".join(filter(None, (*puppets, order))))


class PeltMove(_OwnSpellMove, frozen=True, tag="pelt"):
    """Poltergeist's attack on a `target`, once a round."""

    NEEDS_A_FIGHT = True
    TITLE, EFFECT, ENDS_THE_TURN = N_("Attack with Poltergeist"), fx.Storm, False

    target: Name

    @classmethod
    def castings(cls, me: SeatedCharacter) -> list[Casting]:
        now = me.known.round
        return [one for one in super().castings(me) if not now or one.attack_round != now]

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        others = (c for c in living_targets(me.known, me.own) if c.id != me.own.id)
        targets = targets_field(person_choice(me, c.id, target=c.id) for c in others)
        return [*super().fields(me), targets]

    def command(self, me: SeatedCharacter) -> Pelt:
        return Pelt(spell=self.casting(me).id, target=Defender(checked_target(me, self.target)))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return f"{super().words(me, who_is)} → {name(who_is(self.target))}"


class NoticeMove(_OwnSpellMove, frozen=True, tag="notice"):
    """A test to notice something through a detection spell."""

    TITLE, ENDS_THE_TURN = N_("Sense through a spell"), False

    @classmethod
    def castings(cls, me: SeatedCharacter) -> list[Casting]:
        others = fx.Control | fx.Storm | fx.Hands
        usable = (one for one in castings_to_act_through(me.known) if one.caster == me.own.id)
        return [one for one in usable if not isinstance(me.known.spell(one.spell).effect, others)]

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 0

    def command(self, me: SeatedCharacter) -> Notice:
        return Notice(spell=self.casting(me).id)


class HandleMove(_OwnSpellMove, frozen=True, tag="handle"):
    """A test with the hands of Magic Fingers, of an `attribute` and any `skill`."""

    TITLE, EFFECT = N_("Use a spell's hands"), fx.Hands

    attribute: Literal["agility", "reaction"] = "agility"
    skill: Name | None = None

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        attributes = (choice(word("attribute", id), attribute=id) for id in ("agility", "reaction"))
        skills = (choice(word("skill", id), skill=id) for id in me.own.sheet.skills)
        return [
            *super().fields(me),
            one_of(_("Attribute"), attributes),
            one_of(_("Skill"), [choice(word("switch", "none")), *skills]),
        ]

    def command(self, me: SeatedCharacter) -> Handle:
        if self.skill and self.skill not in me.own.sheet.skills:
            reject(_("That skill is not on your sheet."))
        return Handle(spell=self.casting(me).id, attribute=self.attribute, skill=self.skill)
