"""The forms for sustained spells, and for long works such as rituals."""

from collections.abc import Callable
from functools import cache
from typing import Any

from core.commands.magic.sustaining import (
    ControlPuppet,
    DeclareSpell,
    Drop,
    EditSpell,
    Handle,
    Notice,
    Pelt,
)
from core.commands.magic.works import Abandon, Finish
from core.mechanics.weapons.blows import Defender
from core.model import spell as fx
from core.model.limits import LONGEST_NOTE, MOST_COUNT
from core.model.magic import Casting
from core.model.monitors import is_conscious
from core.offers.magic import castings_to_act_through
from core.play.command import Command
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.rolls.rolled_form import rolled_form


def _running_spell_field(desk: Desk, listed: Callable[[], list[Casting]]) -> Pick:
    """Return a field that picks a running spell, starting on one of the selected row's."""
    own = (s.id for s in listed() if desk.selected and s.caster == desk.selected.id)
    return Pick(
        _("Spell"), lambda: choices.casting_options(desk, listed()), next(own, None), stop=True
    )


def drop(desk: Desk) -> None:
    """Open the form that drops a sustained spell."""
    spell = _running_spell_field(desk, lambda: desk.state.sustained())
    ask_for(desk, _("Drop a spell"), Drop, "sustaining", spell=spell)


def use(desk: Desk) -> None:
    """Open the form that acts through a running spell. Its fields depend on the effect."""
    spell = _running_spell_field(desk, lambda: castings_to_act_through(desk.state))

    def has_effect(*effects: type[fx.Effect]) -> Callable[[], bool]:
        def test() -> bool:
            casting = desk.state.spells.get(spell.value)
            return bool(casting and isinstance(desk.state.spell(casting.spell).effect, effects))

        return test

    def in_storm() -> list[Option]:
        casting = desk.state.spells.get(spell.value)
        caught = {reach.target for reach in casting.reaches} if casting else set()
        return sorted(choices.people_options(desk), key=lambda option: option.value not in caught)

    def noticing() -> bool:
        return not has_effect(fx.Control, fx.Storm, fx.Hands)()

    order = Text(_("Order"), "", LONGEST_NOTE, stop=True, shown=has_effect(fx.Control))
    target = Pick(_("Target"), in_storm, stop=True, shown=has_effect(fx.Storm))
    attribute = Pick(
        _("Attribute"),
        lambda: choices.term_options("attribute", ("agility", "reaction")),
        shown=has_effect(fx.Hands),
    )
    skill = Pick(
        _("Skill"),
        lambda: choices.or_none(choices.skill_options()),
        stop=True,
        shown=has_effect(fx.Hands),
    )
    exotic = Toggle(_("Exotic or mystic sense"), False, shown=noticing)
    threshold = Number(_("Threshold"), 1, shown=lambda: noticing() or has_effect(fx.Hands)())

    def command() -> Any:
        if order.shown():
            return ControlPuppet(spell=spell.value, order=order.text)
        if target.shown():
            return Pelt(spell=spell.value, target=Defender(target.value))
        if skill.shown():
            return Handle(
                spell=spell.value,
                attribute=attribute.value,
                skill=skill.value,
                threshold=threshold.number,
            )
        return Notice(spell=spell.value, exotic=exotic.value, threshold=threshold.number)

    def refill(was: ControlPuppet | Pelt | Handle | Notice) -> None:
        spell.set(was.spell)
        match was:
            case ControlPuppet():
                order.set(was.order)
            case Pelt():
                target.set(was.target.id)
            case Handle():
                refill_by_name(attribute=attribute, skill=skill, threshold=threshold)(was)
            case Notice():
                refill_by_name(exotic=exotic, threshold=threshold)(was)

    fields: list[Field[Any]] = [spell, order, target, attribute, skill, exotic, threshold]
    rolled_form(desk, _("Use a running spell"), fields, command, "sustaining", refill=refill)


def _target_options(desk: Desk) -> list[Option]:
    return [*choices.people_options(desk), Option("", _("No target"))]


def declare(desk: Desk) -> None:
    """Open the form that adds an already running spell, without a roll."""
    desk.load_library()
    caster = Person(desk, _("Caster"), lambda c: is_conscious(c) and c.sheet.magic)
    spell = Pick(
        _("Spell"),
        lambda: choices.spell_options(desk, caster.who, lambda s: s.sustained),
        stop=True,
    )
    targets = PickMany(_("Targets"), lambda: _target_options(desk), stop=True)
    successes = Number(_("Successes"), 2, stop=True)

    def antitoxin() -> bool:
        chosen = choices.all_spells(desk).get(spell.value)
        return bool(chosen and isinstance(chosen.effect, fx.Antitoxin))

    toxin = Number(_("Toxin's rating"), 4, stop=True, shown=antitoxin)

    def command() -> DeclareSpell:
        held = dict.fromkeys(targets.value, successes.number)
        return DeclareSpell(
            caster=caster.value,
            spell=spell.value,
            successes=held,
            rating=toxin.number if antitoxin() else 0,
        )

    def refill(was: DeclareSpell) -> None:
        refill_by_name(caster=caster, spell=spell, rating=toxin)(was)
        targets.set(tuple(was.successes))
        successes.set(max(was.successes.values()))

    ask(
        desk,
        _("Add a spell that is already running"),
        [caster, spell, targets, successes, toxin],
        command,
        "sustaining",
        refill=refill,
    )


def edit(desk: Desk) -> None:
    """Open the form that corrects a running spell's successes, DV or barrier damage."""
    spell = _running_spell_field(desk, lambda: desk.state.sustained())

    @cache
    def numbers(id: str) -> tuple[dict[str, Number], Number, Number]:
        casting, labels = desk.state.spells[id], {o.value: o.label for o in _target_options(desk)}
        successes = {
            reach.target: Number(
                labels[reach.target], reach.successes, 0, MOST_COUNT, blank=_("off")
            )
            for reach in casting.reaches
        }
        next(iter(successes.values())).stop = True
        barrier = isinstance(desk.state.spell(casting.spell).effect, fx.Barrier)
        marked = Number(_("Boxes marked"), casting.marked, 0, MOST_COUNT, shown=lambda: barrier)
        return successes, Number(_("DV"), casting.dv, 0, MOST_COUNT), marked

    def fields() -> list[Field[Any]]:
        if spell.value is None:
            return [spell]
        successes, dv, marked = numbers(spell.value)
        return [spell, *successes.values(), dv, marked]

    def command() -> EditSpell:
        successes, dv, marked = numbers(spell.value)
        held = {id: field.number for id, field in successes.items() if field.value is not None}
        return EditSpell(spell=spell.value, successes=held, dv=dv.number, marked=marked.number)

    def refill(was: EditSpell) -> None:
        spell.set(was.spell)
        successes, dv, marked = numbers(was.spell)
        refill_by_name(dv=dv, marked=marked)(was)
        for id, field in successes.items() if was.successes is not None else ():
            field.set((was.successes or {}).get(id))

    ask(desk, _("Edit a running spell"), fields, command, "sustaining", refill=refill)


def _end_work(desk: Desk, title: str, command: Callable[..., Command]) -> None:
    """Open a form that picks someone with a long work, and ends it with `command`."""

    def workers() -> list[Option]:
        return [
            Option(c.id, name(c), status.long_work_text(desk.state, c, c.work).partition(": ")[2])
            for c in choices.matching_combatants(desk)
            if c.work
        ]

    first = choices.default_combatant_id(desk, lambda c: c.work, turn_first=False)
    worker = Pick(_("Who"), workers, first, stop=True)
    ask_for(desk, title, command, "works", worker=worker)


def finish(desk: Desk) -> None:
    """Open the form that finishes a long work now."""
    _end_work(desk, _("Finish a summoning or ritual now"), Finish)


def abandon(desk: Desk) -> None:
    """Open the form that abandons a long work."""
    _end_work(desk, _("Abandon a summoning or ritual"), Abandon)
