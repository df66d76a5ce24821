"""The moves of sorcery: casting, rituals, dispelling, magical defense and study."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from core.commands.fight.skill_tests import SkillTest
from core.commands.magic.casting import Cast
from core.commands.magic.defense import Defend
from core.commands.magic.design import Learn, Research
from core.commands.magic.dispelling import Dispel
from core.commands.magic.rituals import Ritual
from core.commands.magic.works import Abandon
from core.mechanics.magic.targeting import Target
from core.model import spell as fx
from core.model.grimoire import GRIMOIRE
from core.model.limits import MOST_PER_COMBATANT, Measure, Name, Positive, Rating
from core.model.monitors import is_conscious
from core.model.spell import Spell
from core.offers import magic
from core.offers.targets import living_targets, machine_targets
from core.secrecy.view import LastAction
from sr54.phones.table.moves.forms import (
    FormChoice,
    FormField,
    choice,
    number_field,
    one_of,
    person_choice,
    targets_field,
)
from sr54.phones.table.moves.move import (
    Aims,
    Move,
    WhoIs,
    aims_at,
    checked_target,
    checked_targets,
    joined_names,
    reject,
)
from sr54.players.handout import SeatedCharacter
from sr54.words import status
from sr54.words.i18n import N_, _
from sr54.words.lines import clean
from sr54.words.spells import spell_dv_text, spell_text
from sr54.words.terms import name, term, word

_AN_OBJECT = 2  # the threshold that the GM's form starts on
_USUAL_KILOS, _MOST_KILOS = 100, 9999


def can_work_magic(me: SeatedCharacter, skill: str) -> bool:
    """Return whether a character can use a magic skill now. In VR they cannot."""
    return magic.can_use_skill(me.own, skill) and me.own.plane != "vr"


def _spell_choice(spell: Spell, *, picked: bool = False) -> FormChoice:
    about = spell_dv_text(spell) if spell.name else f"{spell_dv_text(spell)} · {spell_text(spell)}"
    return FormChoice(
        clean(term(spell.term)),
        {"spell": spell.id},
        about,
        picked=picked,
        many=spell.allows_many_targets,
        ours=spell.helpful,
    )


def _target_choices(me: SeatedCharacter, spells: Sequence[Spell]) -> Iterator[FormChoice]:
    """Yield the people, the machines and the object that each of these spells can be cast on."""
    last = me.own.last_cast
    for c in living_targets(me.known, me.own):
        was_aimed_at = bool(last and c.id in last.targets and is_conscious(c))
        yield replace(person_choice(me, c.id, targets=[{"id": c.id}]), picked=was_aimed_at)
    on_things = tuple(at for at, spell in enumerate(spells) if not spell.needs_patient)
    for machine in machine_targets(me.known):
        yield replace(person_choice(me, machine.id, targets=[{"id": machine.id}]), only=on_things)
    yield FormChoice(_("An object"), {"object": _AN_OBJECT}, only=on_things)
    aimless = tuple(at for at, spell in enumerate(spells) if not magic.needs_a_target(spell))
    yield FormChoice(_("No target"), {}, only=aimless)


class _SorceryMove(Move, frozen=True):
    """The base of the moves that cast a spell of the character's, on people or an `object`."""

    LEFT_TO_THE_GM = ("needs_toxin",)

    spell: Name
    targets: Aims = ()
    object: Positive | None = None
    overcast: Rating = 0
    weight: Measure | None = None

    @classmethod
    def spells(cls, me: SeatedCharacter) -> list[Spell]:
        return magic.castable_spells(me.known, me.own)

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        spells, last = cls.spells(me), me.own.last_cast
        listed = (_spell_choice(one, picked=bool(last and last.spell == one.id)) for one in spells)
        rolled = tuple(at for at, spell in enumerate(spells) if not spell.cantrip)
        lifting = tuple(
            at for at, one in enumerate(spells) if isinstance(one.effect, fx.Levitation)
        )
        overcast = number_field(_("Overcast"), "overcast", 0, 0, me.own.sheet.magic)
        weight = number_field(_("Weight (kg)"), "weight", _USUAL_KILOS, 0, _MOST_KILOS)
        return [
            one_of(_("Spell"), listed),
            targets_field(_target_choices(me, spells)),
            replace(overcast, only=rolled),
            replace(weight, only=lifting),
        ]

    def casting_fields(self, me: SeatedCharacter) -> dict[str, Any]:
        """Return the command's fields, or raise `Rejected` for an unknown spell or a bad target.

        An area spell with more targets than the caster's Magic is cast over a radius.
        """
        c, spells = me.own, {spell.id: spell for spell in magic.known_spells(me.known, me.own)}
        spell = spells.get(self.spell) or reject(_("That spell is not on your sheet."))
        targets = [
            Target(id, willing=magic.consents(c, spell, other) if other else None)
            for id in checked_targets(me, self.targets)
            for other in [me.known.combatants.get(id)]
        ]
        targets += [Target(object=self.object)] if self.object else []
        if not targets and magic.needs_a_target(spell):
            reject(_("Pick a target."))
        return {
            "caster": c.id,
            "spell": spell.id,
            "targets": tuple(targets),
            "overcast": self.overcast,
            "weight": self.weight,
            "radius": "area" in spell.traits and len(targets) > c.sheet.magic,
        }

    def spell_words(self, me: SeatedCharacter, who_is: WhoIs, aimed: str, aimless: str) -> str:
        """Fill in one of two sentences with the spell and any targets, and add the overcasting."""
        names = [joined_names(who_is, checked_targets(me, self.targets))]
        who = ", ".join(filter(None, names + [word("target", "object")] * bool(self.object)))
        more = f" ({_('Overcast')} {self.overcast})" if self.overcast else ""
        spell = term(me.known.spell(self.spell).term)
        return (aimed if who else aimless).format(spell=spell, who=who) + more


class CastMove(_SorceryMove, frozen=True, tag="cast"):
    """A casting. `sustain` keeps a cantrip going."""

    TITLE = N_("Cast a spell")

    sustain: bool = False

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_work_magic(me, "spellcasting") and cls.spells(me)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 6

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        cantrips = tuple(at for at, spell in enumerate(cls.spells(me)) if spell.cantrip)
        sustain = FormField(
            "switches", _("How"), (choice(_("Sustain"), sustain=True),), only=cantrips
        )
        return [*super().fields(me), sustain]

    @classmethod
    def repeating(cls, me: SeatedCharacter, last: LastAction) -> Self | None:
        """Return the last casting again, unless it is sustained or its targets have fallen."""
        cast = me.own.last_cast
        if last.kind != "cast" or cast is None or cast.spell not in me.own.sheet.spells:
            return None
        spell, people = me.known.spell(cast.spell), me.known.combatants
        up = (id for id in last.targets if id not in people or is_conscious(people[id]))
        targets = aims_at(last.targets if spell.needs_patient else up)
        return None if spell.sustained else cls(spell.id, targets)

    def command(self, me: SeatedCharacter) -> Cast:
        return Cast(sustain=self.sustain, **self.casting_fields(me))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.spell_words(me, who_is, _("Cast {spell} at {who}"), _("Cast {spell}"))


class RitualMove(_SorceryMove, frozen=True, tag="ritual"):
    """A ritual, with any `helpers` of the character's side."""

    TITLE = N_("Ritual")

    helpers: Aims = ()

    @classmethod
    def spells(cls, me: SeatedCharacter) -> list[Spell]:
        return [spell for spell in super().spells(me) if not spell.cantrip]

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_work_magic(me, "rituals") and not me.own.work and cls.spells(me)

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        able = (c for c in me.known.everyone() if magic.can_use_skill(c, "rituals"))
        helpers = (choice(name(c), helpers=[{"id": c.id}]) for c in able if c.id != me.own.id)
        return [*super().fields(me), FormField("switches", _("Helpers"), tuple(helpers))]

    def command(self, me: SeatedCharacter) -> Ritual:
        return Ritual(helpers=tuple(checked_targets(me, self.helpers)), **self.casting_fields(me))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.titled(self.spell_words(me, who_is, "{spell} → {who}", "{spell}"))


def _spells_to_dispel(me: SeatedCharacter, who_is: WhoIs) -> dict[str, str]:
    """Return a description of each spell that the players may try to dispel, by handle.

    They are not told when another's spell ends, so each foe in sight is offered too, as a caster.
    """
    view = me.view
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
    """An attempt to dispel. `spell` is the handle of a running spell, or of a foe."""

    TITLE = N_("Dispel")

    spell: Name

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_work_magic(me, "counterspelling") and _spells_to_dispel(me, me.view.who)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 4 if me.view.foe_spells else 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        spells = _spells_to_dispel(me, me.view.who).items()
        return [one_of(_("Spell"), (choice(text, spell=handle) for handle, text in spells))]

    def command(self, me: SeatedCharacter) -> Dispel:
        if self.spell not in _spells_to_dispel(me, me.view.who):
            reject(_("That spell is not in sight."))
        return Dispel(caster=me.own.id, spell=self.spell)

    def trial(self, me: SeatedCharacter) -> SkillTest:
        """Return a test of the same dice, since the known fight lacks the foes' spells."""
        who = self.command(me).caster
        return SkillTest(who=who, attribute="intelligence", skill="counterspelling")

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return _("Dispel {spell}").format(spell=_spells_to_dispel(me, who_is)[self.spell])


class DefendMove(Move, frozen=True, tag="defend"):
    """A new share-out of magical defense dice, by the handle of each person protected."""

    TITLE = N_("Magical defense")

    dice: Annotated[dict[Name, Rating], Meta(max_length=MOST_PER_COMBATANT)]

    def __hash__(self) -> int:
        return hash(tuple(self.dice.items()))  # a page's parts are cached by their values

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_work_magic(me, "counterspelling")

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 0 if me.own.defense else 3

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        c, sheet = me.own, me.own.sheet
        given = {id: share.dice for id, share in c.defense.items()}
        most = min(sheet.skill("counterspelling"), sheet.magic)
        return [
            number_field(clean(name(ward)), f"dice.{ward.id}", given.get(ward.id, 0), 0, most)
            for ward in living_targets(me.known, c, friendly=True)
            if ward.side in me.view.sides or ward.id in given
        ]

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        text = _("You have {owned} to share: at most {magic} each, to at most {magic} people.")
        return text.format(owned=me.own.sheet.skill("counterspelling"), magic=me.own.sheet.magic)

    def command(self, me: SeatedCharacter) -> Defend:
        """Return the share-out without its zeros. An empty one ends the present defense."""
        dice = {checked_target(me, handle): count for handle, count in self.dice.items() if count}
        if not (dice or me.own.defense):
            reject(_("Type the dice that each one gets."))
        return Defend(caster=me.own.id, dice=dice)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        shares = ", ".join(f"{name(who_is(id))} {n}" for id, n in self.command(me).dice.items())
        return _("Defense dice: {shares}").format(shares=shares or word("switch", "none"))


class _StudyMove(Move, frozen=True):
    """The base of the moves that study a `spell` which is not on the sheet."""

    spell: Name

    @classmethod
    def spells(cls, me: SeatedCharacter) -> list[Spell]:
        raise NotImplementedError

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        by_name = sorted(cls.spells(me), key=lambda spell: term(spell.term))
        return [one_of(_("Spell"), map(_spell_choice, by_name))]

    def studied(self, me: SeatedCharacter) -> Spell:
        """Return the spell, or raise `Rejected` if it is not on offer."""
        return next((one for one in self.spells(me) if one.id == self.spell), None) or reject()

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.titled(term(self.studied(me).term))


class LearnMove(_StudyMove, frozen=True, tag="learn"):
    """The start of the six hours that it takes to learn a cantrip."""

    TITLE = N_("Learn a cantrip")

    @classmethod
    def spells(cls, me: SeatedCharacter) -> list[Spell]:
        return magic.cantrips_to_learn(me.known, me.own)

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_work_magic(me, "spellcasting") and not me.own.work and cls.spells(me)

    def command(self, me: SeatedCharacter) -> Learn:
        return Learn(caster=me.own.id, spell=self.studied(me).id)


class ResearchMove(_StudyMove, frozen=True, tag="research"):
    """One of the Arcana tests that write a spell's formula."""

    TITLE = N_("Write a formula")

    @classmethod
    def spells(cls, me: SeatedCharacter) -> list[Spell]:
        book = (GRIMOIRE | me.known.lore.spells).values()
        return [one for one in book if not one.cantrip and one.id not in me.own.sheet.spells]

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own) and me.own.sheet.skill("arcana") and cls.spells(me)

    def command(self, me: SeatedCharacter) -> Research:
        return Research(who=me.own.id, spell=self.studied(me).id)


class AbandonMove(Move, frozen=True, tag="abandon"):
    """Giving up a summoning, a ritual or another long work."""

    TITLE, PLACE = N_("Abandon a summoning or ritual"), "first"

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return me.own.work

    def command(self, me: SeatedCharacter) -> Abandon:
        return Abandon(worker=me.own.id)

    def trial(self, me: SeatedCharacter) -> None:
        """Try nothing: its Drain is no reason to refuse the rest of the turn."""
