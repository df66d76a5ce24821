"""Summoning, banishing and binding spirits, and their services."""

from collections.abc import Callable
from typing import Any

from core.commands.people.corrections import EditSpirit
from core.commands.spirits.conjuring import Banish, Bind, Summon
from core.commands.spirits.services import Complete, DeclareSpirit, OnCall, Order, Release
from core.model.combatant import Combatant
from core.model.limits import LONGEST_NOTE, MOST_COUNT
from core.model.magic import Spirit
from core.offers.spirits import (
    is_banished,
    is_on_task,
    is_serving_spirit,
    is_spirit,
    needs_an_offering,
    tradition_of,
)
from core.play.command import Rolled
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask_for
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.rolls.rolled_form import roll_for
from tui.who import CombatantFilter, skilled


def _spirit_field(desk: Desk, where: CombatantFilter, first: CombatantFilter | None = None) -> Pick:
    """Return a field that picks a spirit, listing the selected one first.

    Next come those that `first` accepts: by default, those whose master is selected or has the
    turn.
    """

    def favored(c: Combatant) -> object:
        return first(c) if first else c.spirit and c.spirit.master in (desk.cursor, desk.state.turn)

    def options() -> list[Option]:
        listed = choices.matching_combatants(desk, where)
        listed.sort(key=lambda c: (c is not desk.selected, not favored(c)))
        return [
            Option(
                c.id,
                name(c),
                status.spirit_summary(desk.state, c, c.spirit).removeprefix(f"{name(c)} "),
            )
            for c in listed
            if c.spirit
        ]

    return Pick(_("Spirit"), options, stop=len(options()) > 1)


def _offering_field(desk: Desk, caster: Person) -> Toggle:
    """Return the offering's tick-box, shown only if the caster's tradition needs one."""
    label = _("Place and offering ready")
    return Toggle(label, False, stop=True, shown=lambda: needs_an_offering(desk.state, caster.who))


def _type_field(desk: Desk, master: Person) -> Pick:
    """Return a field that picks a spirit type of the master's tradition, the totem's first.

    With no tradition, it lists every type. A new type may be typed.
    """

    def types() -> list[Option]:
        tradition, totem = tradition_of(desk.state, master.who), master.who.sheet.totem.type
        options = (
            choices.term_options("spirit", tradition.types)
            if tradition
            else choices.spirit_type_options(desk)
        )
        return sorted(options, key=lambda option: option.value != totem)

    return Pick(_("Type"), types, stop=True, free=True)


def summon(desk: Desk) -> None:
    """Open the form that summons a new spirit."""
    caster = Person(desk, _("Conjurer"), skilled("summoning"))
    type, prepared = _type_field(desk, caster), _offering_field(desk, caster)
    force = Number(word("field", "force"), lambda: caster.who.sheet.magic, 1, stop=True)

    def drain() -> list[str]:
        if force.number > caster.who.sheet.magic:
            return [_("Force is over Magic: the Drain is physical.")]
        return []

    # The offering comes before the Force, so that the odds are there while the Force is picked.
    fields = {"caster": caster, "type": type, "prepared": prepared, "force": force}
    title, modifier = _("Summon a spirit"), choices.modifier_field()
    roll_for(desk, title, Summon, "summoning", info=drain, dial=force, **fields, modifier=modifier)


def _open_opposed_form(
    desk: Desk,
    title: str,
    rule: str,
    command: Callable[..., Rolled],
    caster: Person,
    spirit: Pick,
    **more: Field[Any],
) -> None:
    """Open the form of an opposed test against a spirit. `more` are extra command fields."""
    spirit.stop = True
    fields: dict[str, Any] = {"caster": caster, "spirit": spirit, **more}
    roll_for(desk, title, command, rule, **fields, modifier=choices.modifier_field())


def summon_banished(desk: Desk) -> None:
    """Open the form that summons a banished spirit, to take it over."""
    caster = Person(desk, _("Conjurer"), skilled("summoning"))
    spirit, prepared = _spirit_field(desk, is_banished), _offering_field(desk, caster)
    title = _("Summon a banished spirit")
    _open_opposed_form(desk, title, "summoning", Summon, caster, spirit, prepared=prepared)


def banish(desk: Desk) -> None:
    """Open the form that banishes a spirit."""
    caster = Person(desk, _("Conjurer"), skilled("banishing"))
    foes = _spirit_field(desk, is_serving_spirit, lambda c: c.side != caster.who.side)
    _open_opposed_form(desk, _("Banish a spirit"), "banishing", Banish, caster, foes)


def bind(desk: Desk) -> None:
    """Open the form that binds a spirit."""
    binder = skilled("binding")
    masters = {c.spirit.master for c in desk.state.combatants.values() if c.spirit}
    caster = Person(desk, _("Conjurer"), binder)
    caster.set(choices.default_combatant_id(desk, lambda c: binder(c) and c.id in masters))
    own = _spirit_field(
        desk, is_serving_spirit, lambda c: c.spirit and c.spirit.master == caster.who.id
    )
    _open_opposed_form(desk, _("Bind a spirit"), "binding", Bind, caster, own)


def order(desk: Desk) -> None:
    """Open the form that orders a service from a spirit."""
    spirit = _spirit_field(desk, is_serving_spirit, lambda c: not is_on_task(c))
    service = Text(_("Service"), "", LONGEST_NOTE, stop=True)
    remote = Toggle(_("Remote"), False)
    title = _("Order a service")
    ask_for(desk, title, Order, "services", spirit=spirit, service=service, remote=remote)


def complete(desk: Desk) -> None:
    """Open the form that marks a spirit's service as done."""
    ask_for(
        desk, _("Complete a service"), Complete, "services", spirit=_spirit_field(desk, is_on_task)
    )


def release(desk: Desk) -> None:
    """Open the form that releases a spirit."""
    ask_for(desk, _("Release a spirit"), Release, "services", spirit=_spirit_field(desk, is_spirit))


def on_call(desk: Desk) -> None:
    """Open the form that puts a spirit on call."""
    ask_for(
        desk,
        _("Put a spirit on call"),
        OnCall,
        "services",
        spirit=_spirit_field(desk, is_serving_spirit),
    )


def declare(desk: Desk) -> None:
    """Open the form that adds an already summoned spirit, without a roll."""
    conjurers = choices.matching_combatants(desk, lambda c: c.sheet.magic)
    master = Person(desk, _("Master"), lambda c: c.sheet.magic or not conjurers, turn_first=False)
    type = _type_field(desk, master)
    force = Number(word("field", "force"), lambda: master.who.sheet.magic or 3, 1, stop=True)
    services = Number(word("field", "services"), 2, 1, stop=True)
    bound = Toggle(word("field", "bound"), False)
    ask_for(
        desk,
        _("Add a spirit that is already there"),
        DeclareSpirit,
        "services",
        master=master,
        type=type,
        force=force,
        services=services,
        bound=bound,
    )


def edit(desk: Desk) -> None:
    """Open the form that corrects a spirit's services, Force, binding or master."""
    spirit = _spirit_field(desk, is_spirit)
    first = spirit.value

    def picked_spirit() -> Spirit:
        found = desk.state.combatants[spirit.value or first].spirit
        assert found
        return found

    services = Number(
        word("field", "services"), lambda: picked_spirit().services, 0, MOST_COUNT, stop=True
    )
    force = Number(word("field", "force"), lambda: picked_spirit().force, 1)
    magic = Number(word("field", "summoner_magic"), lambda: picked_spirit().summoner_magic)
    bound = Toggle(word("field", "bound"), lambda: picked_spirit().bound)
    master = Pick(
        _("Master"),
        lambda: [
            Option(None, _("unchanged")),
            *choices.people_options(desk, lambda c: not c.spirit),
        ],
    )
    ask_for(
        desk,
        _("Edit a spirit"),
        EditSpirit,
        "services",
        spirit=spirit,
        services=services,
        force=force,
        summoner_magic=magic,
        bound=bound,
        master=master,
    )
