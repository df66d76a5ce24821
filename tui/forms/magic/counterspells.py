"""Magical defense, sight, and dispelling."""

from functools import cache
from typing import Any

from core.commands.magic.defense import Defend, Sight
from core.commands.magic.dispelling import Dispel
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.rolls.rolled_form import roll_for
from tui.who import skilled


def defend(desk: Desk) -> None:
    """Open the form that shares out a protector's magical defense dice."""
    caster = Person(desk, _("Protector"), skilled("counterspelling"))

    @cache
    def share(protector: str, id: str) -> Number:
        given = desk.state.combatants[protector].defense.get(id)
        return Number(name(desk.state.combatants[id]), given.dice if given else 0)

    def shares() -> dict[str, Number]:
        c = caster.who
        wards = choices.matching_combatants(
            desk, lambda ward: not ward.dead or ward.id in c.defense
        )
        wards.sort(key=lambda ward: ward.side != c.side)
        return {ward.id: share(c.id, ward.id) for ward in wards}

    def fields() -> list[Field[Any]]:
        listed = list(shares().values())
        listed[0].stop = True
        return [caster, *listed]

    def command() -> Defend:
        dice = {id: field.number for id, field in shares().items() if field.number}
        return Defend(caster=caster.value, dice=dice)

    def limits() -> list[str]:
        sheet, given = caster.who.sheet, sum(command().dice.values())
        text = _("Dice shared: {given}/{owned}. At most {magic} each, to at most {magic} people.")
        return [text.format(given=given, owned=sheet.skill("counterspelling"), magic=sheet.magic)]

    def nothing_shared() -> str | None:
        shared = command().dice or caster.who.defense
        return None if shared else _("Type the dice that each one gets.")

    def refill(was: Defend) -> None:
        caster.set(was.caster)
        for id, field in shares().items():
            field.set(was.dice.get(id, 0))

    title = _("Magical defense")
    ask(desk, title, fields, command, "defense", info=limits, check=nothing_shared, refill=refill)


def sight(desk: Desk) -> None:
    """Open the form that toggles whether a protector can see someone they protect."""

    def links() -> list[Option]:
        combatants = desk.state.combatants
        return [
            Option(
                (c.id, id, id in c.out_of_sight),
                f"{name(c)} → {name(combatants[id])}",
                _("out of sight") if id in c.out_of_sight else _("in sight"),
            )
            for c in choices.matching_combatants(desk)
            for id in sorted({*c.defense, *c.out_of_sight}, key=lambda id: combatants[id].joined)
        ]

    link = Pick(_("Switch"), links, stop=True)

    def command() -> Sight:
        caster, target, visible = link.value
        return Sight(caster=caster, target=target, visible=visible)

    def refill(was: Sight) -> None:
        link.set((was.caster, was.target, was.visible))

    ask(desk, _("Line of sight"), [link], command, "defense", refill=refill)


def dispel(desk: Desk) -> None:
    """Open the form that dispels a running spell or a ritual."""
    caster = Person(desk, _("Dispeller"), skilled("counterspelling"))

    def running() -> list[Option]:
        encounter, side = desk.state, caster.who.side
        listed = encounter.sustained() + encounter.rituals()
        listed.sort(key=lambda casting: encounter.combatants[casting.caster].side == side)
        half = _("{dv}, halved for you")
        return [
            o._replace(detail=half.format(dv=o.detail))
            for o in choices.casting_options(desk, listed)
        ]

    spell, modifier = Pick(_("Spell"), running, stop=True), choices.modifier_field()
    roll_for(desk, _("Dispel"), Dispel, "dispelling", caster=caster, spell=spell, modifier=modifier)
