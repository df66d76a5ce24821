"""The designers of spells, cantrips and traditions, which keep their work in the library."""

from collections.abc import Callable
from typing import Any, get_args

from core.commands.magic.design import (
    BASE_DV,
    DV_CHANGES,
    Design,
    Formula,
    FoundTradition,
    Harm,
    Learn,
    Range,
    Research,
    id_from_name,
)
from core.model import spell as fx
from core.model.encounter import Lore
from core.model.grimoire import GRIMOIRE
from core.model.limits import LONGEST_NOTE, MOST_RATING, Attribute
from core.model.monitors import is_conscious
from core.model.traditions import Tradition, TraditionTrait
from saves.campaign import library
from sr54.words.i18n import _
from sr54.words.spells import EFFECTS
from sr54.words.terms import signed, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.form import Fields
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.rolls.rolled_form import roll_for
from tui.who import skilled


def _save_to_library(desk: Desk, lore: Lore) -> None:
    desk.library = library.store_lore(lore)


def _open_designer(
    desk: Desk,
    title: str,
    fields: Fields,
    formula: Callable[[], Formula],
    rule: str,
    **options: Any,
) -> None:
    """Open a form that designs the spell of `formula`, and saves it to the library."""

    def done() -> None:
        made = formula().spell()
        _save_to_library(desk, Lore(spells={made.id: made}))

    ask(desk, title, fields, lambda: Design(formula=formula()), rule, done=done, **options)


def _trait_options(ids: tuple[str, ...]) -> list[Option]:
    """Return an option for each spell trait, labeled with its change to the DV."""
    return [Option(id, f"{word('trait', id)} ({signed(DV_CHANGES[id])})") for id in ids]


def _category_field(default: Any = None) -> Pick:
    return Pick(
        _("Category"), lambda: choices.term_options("category", get_args(fx.Category)), default
    )


def spell(desk: Desk) -> None:
    """Open the form that designs a spell, and shows how its DV adds up."""

    def effects() -> list[Option]:
        like = _("as {spell}")
        return [
            Option(effect, _(label), like.format(spell=word("spell", model)))
            for effect, (label, model) in EFFECTS.items()
        ]

    def model() -> fx.Spell:
        return GRIMOIRE[EFFECTS[kind.value or fx.Story][1]]

    def has_effect(effect: type[fx.Effect]) -> Any:
        return lambda: kind.value is effect

    title = Text(word("field", "name"), needed=True, stop=True)
    kind = Pick(_("Effect"), effects, stop=True)
    category = _category_field(lambda: model().category)
    reach = Pick(_("Range"), lambda: _trait_options(get_args(Range)), "sight", stop=True)
    harm = Pick(
        _("Damage type"),
        lambda: _trait_options(get_args(Harm)),
        stop=True,
        shown=has_effect(fx.Damage),
    )
    skill = Pick(
        _("Skill"),
        lambda: [Option("", _("all tests")), *choices.skill_options()],
        shown=has_effect(fx.Modifier),
    )
    attribute = Pick(
        _("Attribute"),
        lambda: choices.term_options("attribute", get_args(Attribute)),
        shown=has_effect(fx.Weakening),
    )
    damage = Number(
        _("Damage"), lambda: 4 if harm.value == "elemental" else 2, shown=has_effect(fx.Damage)
    )
    each = Number(_("Per success"), -1, -MOST_RATING, shown=has_effect(fx.Modifier))
    situational = Toggle(_("Situational"), False, shown=has_effect(fx.Modifier))
    living = Toggle(_("Living only"), False, shown=has_effect(fx.Barrier))
    complexity = Number(word("trait", "complexity"), 0, 0, 20, stop=True)
    limited = Toggle(word("trait", "limited"), False)
    sustained = Toggle(_("Sustained"), lambda: model().sustained)
    passive = Toggle(
        word("trait", "passive"), has_effect(fx.Sense), shown=lambda: category.value == "detection"
    )
    helpful = Toggle(_("Helpful"), lambda: each.number > 0 if each.shown() else model().helpful)
    text = Text(_("Description"), "", LONGEST_NOTE)

    def formula() -> Formula:
        built: dict[Any, fx.AnyEffect] = {
            fx.Damage: fx.Damage(damage.number),
            fx.Modifier: fx.Modifier(each.number, skill.value, situational.value),
            fx.Weakening: fx.Weakening(attribute.value),
            fx.Barrier: fx.Barrier(living.value),
        }
        return Formula(
            title.text,
            category.value,
            built.get(kind.value, model().effect),
            reach.value,
            limited.value,
            harm.value,
            complexity.number,
            sustained.value,
            passive.if_shown(False),
            helpful.value,
            text=text.text,
        )

    def dv_breakdown() -> list[str]:
        changes = [(word("trait", id), n) for id, n in formula().changes().items() if n]
        parts = "".join(f" {'−' if n < 0 else '+'} {label} {abs(n)}" for label, n in changes)
        return [
            _("DV {base}{parts} = {dv}").format(base=BASE_DV, parts=parts, dv=formula().spell().dv)
        ]

    def refill(was: Design) -> None:
        made, effect = was.formula, was.formula.effect
        kind.set(type(effect))
        refill_by_name(
            name=title, category=category, range=reach, harm=harm, complexity=complexity
        )(made)
        refill_by_name(
            limited=limited, sustained=sustained, passive=passive, helpful=helpful, text=text
        )(made)
        match effect:
            case fx.Damage():
                refill_by_name(damage=damage)(effect)
            case fx.Modifier():
                refill_by_name(each=each, skill=skill, situational=situational)(effect)
            case fx.Weakening():
                refill_by_name(attribute=attribute)(effect)
            case fx.Barrier():
                refill_by_name(living_only=living)(effect)

    fields: list[Field[Any]] = [
        title,
        kind,
        reach,
        harm,
        category,
        skill,
        attribute,
        complexity,
        damage,
        each,
        situational,
        living,
        limited,
        sustained,
        passive,
        helpful,
        text,
    ]
    _open_designer(
        desk,
        _("Design a spell"),
        fields,
        formula,
        "design",
        info=dv_breakdown,
        long=True,
        refill=refill,
    )


def cantrip(desk: Desk) -> None:
    """Open the form that creates a cantrip."""
    title, category = Text(word("field", "name"), needed=True, stop=True), _category_field()
    text = Text(_("Description"), "", LONGEST_NOTE, stop=True)

    def formula() -> Formula:
        return Formula(title.text, category.value, cantrip=True, text=text.text)

    fields: list[Field[Any]] = [title, category, text]
    refill = refill_by_name(name=title, category=category, text=text)
    _open_designer(
        desk,
        _("Add a cantrip"),
        fields,
        formula,
        "cantrips",
        refill=lambda was: refill(was.formula),
    )


def tradition(desk: Desk) -> None:
    """Open the form that creates a tradition."""
    title = Text(word("field", "name"), needed=True, stop=True)
    types = PickMany(
        _("Spirit types"), lambda: choices.spirit_type_options(desk), stop=True, free=True
    )
    traits = PickMany(
        _("Traits"),
        lambda: choices.term_options("trait", get_args(TraditionTrait)),
        optional=True,
        stop=True,
    )

    def built() -> Tradition:
        return Tradition(id_from_name(title.text), types.value, traits.value, title.text)

    def done() -> None:
        _save_to_library(desk, Lore(traditions={built().id: built()}))

    fields: list[Field[Any]] = [title, types, traits]
    ask(
        desk,
        _("Build a tradition"),
        fields,
        lambda: FoundTradition(tradition=built()),
        "traditions",
        done=done,
        refill=lambda was: refill_by_name(name=title, types=types, traits=traits)(was.tradition),
    )


def learn(desk: Desk) -> None:
    """Open the form in which a caster learns a cantrip."""
    who = Person(desk, _("Who"), skilled("spellcasting"), turn_first=False)

    def unknown() -> list[Option]:
        return choices.spell_options(
            desk, None, lambda s: s.cantrip and s.id not in who.who.sheet.spells
        )

    choice = Pick(_("Cantrip"), unknown, stop=True)
    ask_for(desk, _("Learn a cantrip"), Learn, "cantrips", caster=who, spell=choice)


def research(desk: Desk) -> None:
    """Open the form that rolls to write a spell's formula."""
    who = Person(desk, _("Who"), is_conscious, turn_first=False, stop=True)

    def formulas() -> list[Option]:
        options = choices.spell_options(desk, None, lambda spell: not spell.cantrip)
        return sorted(options, key=lambda option: option.value in GRIMOIRE)

    choice, modifier = Pick(_("Spell"), formulas, stop=True), choices.modifier_field()
    title = _("Write a formula")
    roll_for(desk, title, Research, "design", who=who, spell=choice, modifier=modifier)
