"""Damage and healing by the GM's hand, conditions, and rest."""

from collections.abc import Callable
from typing import Any

from core.aftermath import Rest
from core.conditions import Afflict, Lift
from core.damage import Damage, Heal
from core.limits import MOST_COUNT
from core.monitors import conscious
from core.play import Command
from tui.desk import Desk
from tui.i18n import _
from tui.modals import choices
from tui.modals.choices import Person, anyone, the_selected
from tui.modals.fields import Field, Number, Toggle
from tui.modals.form import Hotkey, ask, same
from tui.modals.pickers import Option, Pick, PickMany
from tui.words import status
from tui.words.terms import name, word


def _boxes(desk: Desk, title: str, command: Callable[..., Command], kind_first: str) -> None:
    who = Person(desk, _("Who"), anyone, turn_first=False)
    boxes = Number(_("Boxes"), None, 1, MOST_COUNT, stop=True)
    kind = Pick(_("Kind"), lambda: choices.words("kind", ("physical", "stun")), kind_first)

    def hotkey(key: str, value: str) -> Hotkey:
        return Hotkey(key, word("kind", value), lambda: kind.set(value), lambda: boxes.focused)

    ask(
        desk, title, [who, boxes, kind],
        lambda: command(target=who.value, boxes=boxes.number, kind=kind.value), "damage",
        hotkeys=[hotkey("s", "stun"), hotkey("p", "physical")],
        refill=same(target=who, boxes=boxes, kind=kind),
    )  # fmt: skip


def damage(desk: Desk) -> None:
    _boxes(desk, _("Mark damage"), Damage, "physical")


def heal(desk: Desk) -> None:
    c = the_selected(desk)
    _boxes(desk, _("Heal boxes"), Heal, "stun" if c.stun and not c.physical else "physical")


def _whom(desk: Desk, *, sides_first: bool, where: choices.Where = anyone) -> PickMany:
    def options() -> list[Option]:
        each, whole = choices.people(desk, where), choices.sides(desk, where)
        return [o._replace(tier=0) for o in whole] + each if sides_first else each + whole

    first = () if sides_first else (the_selected(desk).id,)
    return PickMany(_("Who"), options, first, stop=sides_first)


def condition(desk: Desk) -> None:
    who = _whom(desk, sides_first=False)

    def known() -> list[Option]:
        written = (held.text for c in desk.state.everyone() for held in c.conditions if held.text)
        return choices.words("condition", ("prone", "surprised")) + [
            Option(t, t) for t in dict.fromkeys(written)
        ]

    def moments() -> list[Option]:
        return [Option("start", _("starts")), Option("end", _("ends"))]

    def turns() -> list[Option]:
        return [Option(None, word("switch", "none")), *choices.people(desk)]

    text, modifier = Pick(_("Condition"), known, stop=True, free=True), choices.modifier_field()
    until = Pick(_("Until the turn of"), turns)
    ends = Pick(_("Their turn"), moments, shown=lambda: until.value)

    def command() -> Afflict:
        return Afflict(
            targets=who.value, name=text.value, modifier=modifier.number, until=until.value,
            ends=ends.value,
        )  # fmt: skip

    fields: list[Field[Any]] = [who, text, modifier, until, ends]
    refill = same(targets=who, name=text, modifier=modifier, until=until, ends=ends)
    ask(desk, _("Give a condition"), fields, command, "conditions", refill=refill)


def lift(desk: Desk) -> None:
    def held() -> list[Option]:
        bearers = sorted(choices.everyone(desk), key=lambda c: c is not desk.selected)
        return [
            Option(
                (c.id, one.name),
                f"{name(c)}, {status.condition(one)}",
                status.condition_end(desk.state, one),
            )
            for c in bearers
            for one in c.conditions
        ]

    which = Pick(_("Condition"), held, stop=True)
    ask(
        desk,
        _("Lift a condition"),
        [which],
        lambda: Lift(target=which.value[0], name=which.value[1]),
        "conditions",
        refill=lambda was: which.set((was.target, was.name)),
    )


def surprise(desk: Desk) -> None:
    who = _whom(desk, sides_first=True, where=conscious)
    ask(
        desk,
        _("Surprise"),
        [who],
        lambda: Afflict(targets=who.value, name="surprised"),
        "conditions",
    )


def rest(desk: Desk) -> None:
    who = _whom(desk, sides_first=True)
    stun = Number(_("Stun healed"), 99, 0, MOST_COUNT, stop=True)
    physical = Number(_("Physical healed"), 0, 0, MOST_COUNT, stop=True)
    edge = Toggle(_("Refresh Edge"), False, stop=True)

    def command() -> Rest:
        return Rest(targets=who.value, stun=stun.number, physical=physical.number, edge=edge.value)

    refill = same(targets=who, stun=stun, physical=physical, edge=edge)
    ask(desk, _("Rest"), [who, stun, physical, edge], command, "damage", refill=refill)
