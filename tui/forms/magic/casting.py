"""Casting a spell or a ritual, with its counterspells; and the grimoire."""

from collections.abc import Callable
from typing import Any

from core.commands.magic.casting import Cast, Sorcery
from core.commands.magic.design import formula_price
from core.commands.magic.rituals import Ritual
from core.mechanics.magic.defense import protectors
from core.mechanics.magic.dispelling import Counter
from core.mechanics.magic.targeting import Target
from core.model import spell as fx
from core.model.combatant import Combatant
from core.model.grimoire import GRIMOIRE
from core.model.limits import MOST_MINUTES
from core.model.monitors import health_state, is_conscious
from core.model.spell import Spell
from core.offers.magic import can_counter, consents, usually_has_no_target
from sr54.fight.dice_draft import DiceDraft
from sr54.words.i18n import _
from sr54.words.spells import spell_dv_text, spell_text, spell_traits
from sr54.words.terms import name, term, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.rolls.dice import DiceStep
from tui.forms.rolls.rolled_form import rolled_form
from tui.forms.rolls.unseen import RevealToggle, unseen_target_choices
from tui.who import CombatantFilter, skilled

AGAIN, NOBODY, OBJECT = ("again",), ("nobody",), ("object",)  # tuples, as any text can be an id


class CastDraft:
    """The fields of a casting, and the command that they make."""

    def __init__(self, desk: Desk, *, ritual: bool = False, spell: str | None = None) -> None:
        self.desk, self.ritual = desk, ritual
        self.consent: dict[str, bool] = {}
        self.held_back: set[str] = set()
        self.counters: list[str] = []

        def has_dice() -> bool:
            return not self.spell.cantrip

        def has_effect(effect: type[fx.Effect]) -> Any:
            return lambda: isinstance(self.spell.effect, effect)

        self.caster = Person(desk, _("Caster"), skilled("rituals" if ritual else "spellcasting"))
        self.choice = Pick(_("Spell"), self._spell_options, spell, stop=spell is None)
        self.targets = PickMany(
            _("Targets"),
            self._target_options,
            stop=True,
            single=lambda: not self.spell.allows_many_targets,
            shown=lambda: self.choice.value != AGAIN,
        )
        self.object = Number(
            _("Object's threshold"), 2, 1, stop=True, shown=lambda: OBJECT in self.aims
        )
        self.toxin = Number(_("Toxin's rating"), None, 1, stop=True, shown=has_effect(fx.Antitoxin))
        self.weight = Number(
            _("Weight (kg)"), 100, 0, MOST_MINUTES, stop=True, shown=has_effect(fx.Levitation)
        )
        self.signature = Number(
            word("field", "signature"), None, blank=_("usual"), shown=has_effect(fx.Detection)
        )
        self.overcast = Number(_("Overcast"), shown=has_dice)
        self.modifier = choices.modifier_field(shown=has_dice)
        self.radius = Toggle(
            _("By radius"),
            self._repeat_needs_radius,
            shown=lambda: "area" in self.spell.traits,
        )
        self.sustain = Toggle(_("Sustain"), False, shown=lambda: self.spell.cantrip)
        self.reveal = RevealToggle(desk, lambda: self.caster.who)
        self.helpers = PickMany(
            _("Helpers"),
            lambda: self._other_people(skilled("rituals")),
            optional=True,
            stop=True,
            shown=lambda: ritual and self._other_people(skilled("rituals")),
        )
        self.spotter = Pick(
            _("Spotter"),
            lambda: choices.or_none(self._other_people(is_conscious)),
            shown=lambda: ritual,
        )

    def fields(self) -> list[Field[Any]]:
        return [
            self.caster,
            self.choice,
            self.targets,
            self.helpers,
            self.spotter,
            self.object,
            self.toxin,
            self.weight,
            self.signature,
            self.overcast,
            self.modifier,
            self.radius,
            self.sustain,
            self.reveal,
        ]

    @property
    def spell(self) -> Spell:
        """The chosen spell, or Manabolt as a placeholder while the filter matches nothing."""
        last = self.caster.who.last_cast
        id = last.spell if last and self.choice.value == AGAIN else self.choice.value
        return GRIMOIRE.get(id) or self.desk.lore.spells.get(id) or GRIMOIRE["manabolt"]

    @property
    def aims(self) -> tuple[Any, ...]:
        """The chosen targets, or those of the last casting if it is repeated."""
        last = self.caster.who.last_cast
        return last.targets if last and self.choice.value == AGAIN else self.targets.value

    def _repeat_needs_radius(self) -> bool:
        """Return whether a repeated casting has more targets than the caster's Magic."""
        return self.choice.value == AGAIN and len(self.aims) > self.caster.who.sheet.magic

    def _other_people(self, where: CombatantFilter) -> list[Option]:
        """List the matching combatants other than the caster, as options."""
        return choices.people_options(self.desk, lambda c: where(c) and c.id != self.caster.who.id)

    def _spell_options(self) -> list[Option]:
        """List the spells, led by an option that repeats the last casting if there is one."""
        c, encounter = self.caster.who, self.desk.state
        options = choices.spell_options(
            self.desk, c, lambda spell: not (self.ritual and spell.cantrip)
        )
        if self.ritual or not (c.last_cast and c.last_cast.targets):
            return options
        again = _("Again: {spell}").format(spell=term(encounter.spell(c.last_cast.spell).term))
        aimed = ", ".join(name(encounter.combatants[id]) for id in c.last_cast.targets)
        return [Option(AGAIN, again, f"→ {aimed}", -1), *options]

    def _consent_test(self) -> Callable[[Combatant], bool]:
        """Return a function that says whether a combatant consents to the spell.

        The GM's word overrides the default. The spell and the caster are looked up once, since
        every key tests the whole roster.
        """
        caster, spell = self.caster.who, self.spell
        return lambda c: self.consent.get(c.id, consents(caster, spell, c))

    def _target_options(self) -> list[Option]:
        """List the spell's targets, the likeliest first, with their consent if it matters.

        A spell that needs a patient lists only people, the neediest early. Others add “no target”
        and an object, and most add machines and, if they take several targets, whole sides.
        """
        spell, combatants = self.spell, self.desk.state.combatants
        options = choices.ranked_target_options(self.desk, self.caster.who, friendly=spell.helpful)
        if spell.resistible:
            stance, willing = {True: _("consents"), False: _("unwilling")}, self._consent_test()
            options = [
                o._replace(detail=f"{stance[willing(combatants[o.value])]} · {o.detail}")
                for o in options
            ]
        if spell.needs_patient:

            def need(c: Combatant) -> int:
                if isinstance(spell.effect, fx.Stabilizing):
                    return health_state(c) == "dying"
                healing = isinstance(spell.effect, fx.Healing)
                return c.physical - c.drain if healing else c.physical + c.stun

            return sorted(options, key=lambda o: (min(o.tier, 2), -need(combatants[o.value])))
        scale = _("natural 1, low-tech 2, high-tech 3, processed 4+")
        others = [Option(NOBODY, _("No target"), "", 8), Option(OBJECT, _("An object"), scale, 8)]
        if usually_has_no_target(spell):
            return others[:1] + options + others[1:]
        options += choices.machine_options(self.desk, self.caster.who.side)
        return (
            options
            + (choices.whole_side_options(self.desk) if spell.allows_many_targets else [])
            + others
        )

    def command(self) -> Sorcery:
        """Build the `Cast` or `Ritual`, with each target's consent and any counterspells."""
        combatants, willing = self.desk.state.combatants, self._consent_test()

        def target(aim: Any) -> Target:
            if aim == OBJECT:
                return Target(object=self.object.number)
            if aim not in combatants:  # a machine
                return Target(aim)
            return Target(
                aim, willing=willing(combatants[aim]), use_defense=aim not in self.held_back
            )

        targets = tuple(target(aim) for aim in self.aims if aim != NOBODY)
        shared: dict[str, Any] = {
            "caster": self.caster.value,
            "spell": self.spell.id,
            "targets": targets,
            "overcast": self.overcast.if_shown(0),
            "modifier": self.modifier.if_shown(0),
            "threshold": self.signature.if_shown(None),
            "rating": self.toxin.if_shown(None),
            "weight": self.weight.if_shown(None),
            "radius": self.radius.value,
            "reveal": self.reveal.if_shown(False),
            "counters": tuple(Counter(id) for id in self.counters if self.overcast.shown()),
        }
        if "indirect" in self.spell.traits:
            shared["rolls"] = unseen_target_choices(self.desk, self.caster.who, "cast", self.aims)
        if self.ritual:
            return Ritual(helpers=self.helpers.value, spotter=self.spotter.value, **shared)
        return Cast(sustain=self.sustain.value, **shared)

    def refill(self, was: Cast | Ritual) -> None:
        """Fill the fields, consents, withheld defenses and counterspells from a past casting."""
        refill_by_name(
            caster=self.caster, spell=self.choice, overcast=self.overcast, radius=self.radius
        )(was)
        refill_by_name(modifier=self.modifier, threshold=self.signature, rating=self.toxin)(was)
        refill_by_name(weight=self.weight, reveal=self.reveal)(was)
        if isinstance(was, Ritual):
            refill_by_name(helpers=self.helpers, spotter=self.spotter)(was)
        else:
            self.sustain.set(was.sustain)
        self.targets.set(tuple(target.id or OBJECT for target in was.targets) or (NOBODY,))
        for target in was.targets:
            if target.id is None:
                self.object.set(target.object)
                continue
            itself = target.id == was.caster
            self.consent[target.id] = itself if target.willing is None else target.willing
            if not target.use_defense:
                self.held_back.add(target.id)
        self.counters = [counter.caster for counter in was.counters]

    def _highlighted_target(self) -> Combatant | None:
        """Return the highlighted target if their consent matters, or else None."""
        option = self.targets.highlighted if self.targets.open and self.spell.resistible else None
        return self.desk.state.combatants.get(option.value) if option else None

    def _toggle_consent(self) -> None:
        """Flip the highlighted target's consent, if it matters to the spell."""
        if c := self._highlighted_target():
            willing = self._consent_test()
            self.consent[c.id] = not willing(c)

    def _counterspellers(self, draft: DiceDraft) -> list[Option]:
        """List who can counter the spell, the caster's foes first, noting those who already do."""
        caster = self.caster.who
        options = choices.ranked_target_options(
            self.desk, caster, friendly=False, where=lambda c: can_counter(c, caster.id)
        )
        stop = _("countering: pick again to stop")
        return [
            o._replace(detail=stop)
            if o.value in self.counters or draft.is_volunteer(o.value)
            else o
            for o in options
        ]

    def _dice_keys(self, dice: DiceStep) -> list[Hotkey]:
        """Return the dice step's hotkeys, which add a counterspell or withhold magical defense."""

        def counterspellers() -> list[Option]:
            return self._counterspellers(dice.draft)

        def counter() -> None:
            who = Pick(_("Who"), counterspellers, stop=True)

            def done() -> None:
                self.desk.pop()
                if dice.draft.is_volunteer(who.value):
                    dice.draft.set_volunteer(who.value, counters=False)
                elif who.value in self.counters:
                    self.counters.remove(who.value)
                else:
                    self.counters.append(who.value)
                dice.go_to_awaited_roll()

            ask(self.desk, _("Counter the spell"), [who], done=done, rule="dispelling")

        def protected() -> str | None:
            roll, encounter = dice.row and dice.row.roll, self.desk.state
            joins = ("resist", "dodge") if encounter.house.defense_joins_dodge else ("resist",)
            if roll and roll.purpose in joins and protectors(encounter, roll.who.id):
                return roll.who.id
            return None

        def hold_back() -> None:
            self.held_back ^= {protected() or ""}

        return [
            Hotkey("x", _("counter"), counter, counterspellers),
            Hotkey("h", _("withhold defense"), hold_back, protected),
        ]

    def _info_lines(self) -> list[str]:
        """Return the spell's text while it is being picked, then a warning of unwilling allies."""
        if self.choice.open:
            return [spell_text(self.spell)]
        combatants, side = self.desk.state.combatants, self.caster.who.side
        allies = (
            combatants[id] for id in self.aims if id in combatants and combatants[id].side == side
        )
        willing = self._consent_test()
        resisting = [name(c) for c in allies if not willing(c)]
        if not (resisting and self.spell.helpful and self.spell.resistible):
            return []
        return [_("! {who} would resist it: = gives consent.").format(who=", ".join(resisting))]

    def open(self) -> None:
        """Open the spell's or the ritual's form, which leads to the dice."""
        title, rule = (_("Ritual"), "rituals") if self.ritual else (_("Cast a spell"), "casting")
        consent = Hotkey("=", _("consent"), self._toggle_consent, self._highlighted_target)
        rolled_form(
            self.desk,
            title,
            self.fields(),
            self.command,
            rule,
            self._dice_keys,
            hotkeys=[consent],
            dial=self.overcast,
            info=self._info_lines,
            refill=self.refill,
            commit=None if self.ritual else self.reveal.commit,
        )


def cast(desk: Desk) -> None:
    """Load the library, and open the form that casts a spell."""
    desk.load_library()
    CastDraft(desk).open()


def ritual(desk: Desk) -> None:
    """Load the library, and open the form that casts a spell as a ritual."""
    desk.load_library()
    CastDraft(desk, ritual=True).open()


def grimoire(desk: Desk) -> None:
    """Load the library, and open a searchable list of spells, from which Enter casts one."""
    desk.load_library()
    choice = Pick(_("Search"), lambda: choices.spell_options(desk), stop=True)

    def page() -> list[str]:
        spell = choices.all_spells(desk)[choice.value]
        facts = [word("category", spell.category), spell_traits(spell)]
        if not spell.cantrip:
            facts.append(spell_dv_text(spell))
        if not spell.cantrip and not spell.dv_plus:
            facts.append(_("formula {price} ¥").format(price=formula_price(spell)))
        successes = _("S is the spell's successes on a target.") if spell.needs_successes else ""
        return [" · ".join(filter(None, facts)), f"{spell_text(spell)} {successes}"]

    def done() -> None:
        if choices.matching_combatants(desk, skilled("spellcasting")):
            CastDraft(desk, spell=choice.value).open()
        else:
            desk.say(_("Nobody conscious has {skill}.").format(skill=word("skill", "spellcasting")))

    title, verb = _("Grimoire"), _("next")
    ask(desk, title, [choice], done=done, info=page, rule="casting", list_rows=14, verb=verb)
