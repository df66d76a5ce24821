"""The moves of a conjurer: summoning, banishing and binding, and orders to their spirits."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.commands.spirits.conjuring import Banish, Bind, Summon
from core.commands.spirits.services import Complete, OnCall, Order, Release
from core.model.combatant import Combatant
from core.model.facts import Who
from core.model.limits import MOST_RATING, Name, Positive
from core.model.monitors import is_conscious
from core.offers import spirits
from sr54.phones.table.moves.forms import FormField, choice, number_field, one_of
from sr54.phones.table.moves.move import LONGEST_LINE, Line, Move, WhoIs, checked_target, reject
from sr54.phones.table.moves.spells import can_work_magic
from sr54.players.handout import SeatedCharacter
from sr54.words import status
from sr54.words.i18n import N_, _
from sr54.words.terms import name, word


class SummonMove(Move, frozen=True, tag="summon"):
    """A summoning of a spirit of this `type` and `force`, or of a banished `spirit`."""

    TITLE, LEFT_TO_THE_GM = N_("Summon a spirit"), ("needs_offerings",)

    type: Name | None = None
    force: Positive | None = None
    spirit: Name | None = None

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        is_able = can_work_magic(me, "summoning") and not me.own.work
        return is_able and spirits.summonable_types(me.known, me.own)

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        types = [
            choice(word("spirit", t), type=t) for t in spirits.summonable_types(me.known, me.own)
        ]
        banished = spirits.spirits_to_take_over(me.known, me.own)
        lingering = (choice(name(c), _("banished"), spirit=c.id) for c in banished)
        force = number_field(word("field", "force"), "force", me.own.sheet.magic, 1, MOST_RATING)
        return [
            one_of(_("Type"), [*types, *lingering]),
            replace(force, only=tuple(range(len(types)))),
        ]

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        drain = _("Over Force {magic}, the Drain is physical.").format(magic=me.own.sheet.magic)
        if spirits.needs_an_offering(me.known, me.own):
            return f"{drain} {_('The GM checks your place and your offering.')}"
        return drain

    def command(self, me: SeatedCharacter) -> Summon:
        """Return the summoning. Whether the offering is ready is left to the GM."""
        spirit = self.spirit and checked_target(me, self.spirit)
        return Summon(caster=me.own.id, type=self.type, force=self.force, spirit=spirit)

    def trial(self, me: SeatedCharacter) -> Summon:
        return replace(self.command(me), prepared=True)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        new = Who("", "", type=self.type or "", force=self.force or 0)
        return _("Summon: {spirit}").format(
            spirit=name(who_is(self.spirit) if self.spirit else new)
        )


class _SpiritMove(Move, frozen=True):
    """The base of the moves on a `spirit`. They take the character's own, unless they say else."""

    spirit: Name

    @classmethod
    def spirits(cls, me: SeatedCharacter) -> list[Combatant]:
        """List the spirits that this move takes."""
        return spirits.spirits_serving(me.known, me.own)

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return me.own.sheet.magic and is_conscious(me.own) and cls.spirits(me)

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        def about(c: Combatant) -> str:
            is_ours = c.spirit and c.side in me.view.sides
            return status.services_owed_text(c.spirit) if c.spirit and is_ours else ""

        return [
            one_of(_("Spirit"), (choice(name(c), about(c), spirit=c.id) for c in cls.spirits(me)))
        ]

    def checked_spirit(self, me: SeatedCharacter) -> str:
        """Return the spirit's handle, or raise `Rejected` if this move does not take it."""
        return self.spirit if any(c.id == self.spirit for c in self.spirits(me)) else reject()

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.titled(name(who_is(self.spirit)))


class OrderMove(_SpiritMove, frozen=True, tag="order"):
    """An order for a `service`. A spirit on call comes back for it."""

    TITLE, PLACE = N_("Order a service"), "free"

    service: Line = ""
    remote: bool = False

    @classmethod
    def spirits(cls, me: SeatedCharacter) -> list[Combatant]:
        return spirits.idle_spirits(me.known, me.own)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 4

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        bound = tuple(at for at, c in enumerate(cls.spirits(me)) if c.spirit and c.spirit.bound)
        return [
            *super().fields(me),
            FormField("text", _("What must it do?"), name="service", most=LONGEST_LINE),
            FormField("switches", _("How"), (choice(_("Remote"), remote=True),), only=bound),
        ]

    def command(self, me: SeatedCharacter) -> Order:
        return Order(
            spirit=self.checked_spirit(me), service=self.service.strip(), remote=self.remote
        )

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        service = _("“{text}”").format(text=self.service.strip()) if self.service.strip() else ""
        parts = super().words(me, who_is), service, _("remote") if self.remote else ""
        return ", ".join(filter(None, parts))


class CompleteMove(_SpiritMove, frozen=True, tag="complete"):
    """Counting a spirit's service as done, so that it can be given another."""

    TITLE, PLACE = N_("End a spirit's service"), "first"

    @classmethod
    def spirits(cls, me: SeatedCharacter) -> list[Combatant]:
        return list(filter(spirits.is_on_task, super().spirits(me)))

    def command(self, me: SeatedCharacter) -> Complete:
        return Complete(spirit=self.checked_spirit(me))


class OnCallMove(_SpiritMove, frozen=True, tag="on_call"):
    """Sending a spirit away until its next service."""

    TITLE, PLACE = N_("Put a spirit on call"), "free"

    @classmethod
    def spirits(cls, me: SeatedCharacter) -> list[Combatant]:
        return [c for c in spirits.idle_spirits(me.known, me.own) if not c.reserve]

    def command(self, me: SeatedCharacter) -> OnCall:
        return OnCall(spirit=self.checked_spirit(me))


class ReleaseMove(_SpiritMove, frozen=True, tag="release"):
    """Freeing a spirit from all that it owes."""

    TITLE, PLACE = N_("Release a spirit"), "free"

    def command(self, me: SeatedCharacter) -> Release:
        return Release(spirit=self.checked_spirit(me))


class BanishMove(_SpiritMove, frozen=True, tag="banish"):
    """An attempt to banish another's spirit."""

    TITLE = N_("Banish a spirit")

    @classmethod
    def spirits(cls, me: SeatedCharacter) -> list[Combatant]:
        if not can_work_magic(me, "banishing"):
            return []
        present = (c for c in me.known.everyone() if spirits.is_serving_spirit(c) and not c.reserve)
        others = (c for c in present if c.spirit and not c.spirit.serves(me.own.id))
        return sorted(others, key=lambda c: c.side in me.view.sides)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 4 if cls.spirits(me)[0].side not in me.view.sides else 0

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        return _("The Magic of its summoner comes off your dice.")

    def command(self, me: SeatedCharacter) -> Banish:
        return Banish(caster=me.own.id, spirit=self.checked_spirit(me))


class BindMove(_SpiritMove, frozen=True, tag="bind"):
    """The start of the hours that it takes to bind one's own spirit."""

    TITLE = N_("Bind a spirit")

    @classmethod
    def spirits(cls, me: SeatedCharacter) -> list[Combatant]:
        if me.own.work or not can_work_magic(me, "binding"):
            return []
        allowed = me.own.sheet.totem.type
        return [c for c in super().spirits(me) if allowed in (None, c.who.type)]

    def command(self, me: SeatedCharacter) -> Bind:
        return Bind(caster=me.own.id, spirit=self.checked_spirit(me))
