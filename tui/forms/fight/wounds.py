"""The forms for manual damage and healing, lifting conditions, surprise and rest."""

from typing import Any

from msgspec.structs import replace

from core.commands.fight.aftermath import Rest, damaged_nodes, short_of_rounds
from core.commands.fight.conditions import Afflict, Lift
from core.commands.fight.wounds import DealDamage, Heal
from core.model.limits import MOST_COUNT
from core.model.monitors import is_conscious
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name, word
from tui.desk import Desk
from tui.forms.campaign.party import remind_party_not_held
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.kit.several import OneOrSeveral, ticked_ids
from tui.who import CombatantFilter, anyone, require_selected


def _open_boxes_form(
    desk: Desk, title: str, command: type[DealDamage | Heal], kind_first: str
) -> None:
    """Open the form that marks or heals boxes, with `kind_first` as the default kind."""
    hurts = command is DealDamage
    first = choices.default_combatant_id(desk, anyone, turn_first=False)
    one = Pick(
        _("Who"), lambda: choices.people_options(desk) + choices.machine_options(desk), first
    )
    who = OneOrSeveral(desk, one, lambda c: hurts or not c.dead)
    boxes = Number(_("Boxes"), None, 1, MOST_COUNT, stop=True)
    kind = Pick(_("Kind"), lambda: choices.term_options("kind", ("physical", "stun")), kind_first)
    soak = Toggle(_("Subtract Body, armor"), lambda: who.is_several, shown=lambda: hurts)

    def resisted() -> list[Option]:
        harms = (harm for c in desk.state.everyone() for harm in c.sheet.resistances)
        return choices.term_options("harm", dict.fromkeys(harms))

    harm = Pick(
        _("Harm"),
        lambda: choices.or_none(resisted()),
        shown=lambda: soak.if_shown(False) and resisted(),
    )

    def hotkey(key: str, value: str) -> Hotkey:
        return Hotkey(key, word("kind", value), lambda: kind.set(value), lambda: boxes.focused)

    def build_command() -> DealDamage | Heal:
        plain = command(target=who.alone, targets=who.several, boxes=boxes.number, kind=kind.value)
        return replace(plain, soak=soak.value, harm=harm.if_shown(None)) if hurts else plain

    def refill(was: DealDamage | Heal) -> None:
        who.refill(was.target, was.targets)
        refill_by_name(boxes=boxes, kind=kind)(was)
        if isinstance(was, DealDamage):
            refill_by_name(soak=soak, harm=harm)(was)

    armor = Hotkey(
        "a", _("armor"), lambda: soak.set(not soak.value), lambda: hurts and boxes.focused
    )
    hotkeys = [hotkey("s", "stun"), hotkey("p", "physical"), armor]
    fields: list[Field[Any]] = [*who.fields, boxes, kind, soak, harm]
    ask(desk, title, fields, build_command, "damage", refill=refill, hotkeys=hotkeys)


def damage(desk: Desk) -> None:
    """Open the form that marks damage."""
    _open_boxes_form(desk, _("Mark damage"), DealDamage, "physical")


def heal(desk: Desk) -> None:
    """Open the form that heals boxes."""
    c = require_selected(desk)
    _open_boxes_form(
        desk, _("Heal boxes"), Heal, "stun" if c.stun and not c.physical else "physical"
    )


def _group_field(desk: Desk, where: CombatantFilter = anyone) -> PickMany:
    """Return a field that picks sides or combatants, starting with the ticked rows."""

    def options() -> list[Option]:
        return [
            o._replace(tier=0) for o in choices.whole_side_options(desk, where)
        ] + choices.people_options(desk, where)

    return PickMany(_("Who"), options, ticked_ids(desk, where), stop=True)


def lift(desk: Desk) -> None:
    """Open the form that removes a condition."""

    def held() -> list[Option]:
        bearers = sorted(
            choices.matching_combatants(desk, ic=True), key=lambda c: c is not desk.selected
        )
        return [
            Option(
                (c.id, one.name),
                f"{name(c)}, {status.condition_with_modifiers(one)}",
                status.condition_end(desk.state, one),
            )
            for c in bearers
            for one in c.conditions_in_force
        ]

    which = Pick(_("Condition"), held, stop=True)
    ask(
        desk,
        _("Remove a condition"),
        [which],
        lambda: Lift(target=which.value[0], name=which.value[1]),
        "conditions",
        refill=lambda was: which.set((was.target, was.name)),
    )


def surprise(desk: Desk) -> None:
    """Open the form that makes combatants surprised."""
    who = _group_field(desk, is_conscious)
    ask(
        desk,
        _("Surprise"),
        [who],
        lambda: Afflict(targets=who.value, name="surprised"),
        "conditions",
    )


def rest(desk: Desk) -> None:
    """Open the form for a rest, which heals boxes and can refresh Edge and reload."""
    who = _group_field(desk)
    stun = Number(_("Stun healed"), 99, 0, MOST_COUNT, stop=True)
    physical = Number(_("Physical healed"), 0, 0, MOST_COUNT, stop=True)
    edge = Toggle(_("Refresh Edge"), False, stop=True)

    def damaged() -> bool:
        return bool(damaged_nodes(desk.state, who.value))

    matrix = Toggle(_("Clear Matrix boxes"), damaged, stop=True, shown=damaged)

    def has_fired() -> bool:
        return bool(short_of_rounds(desk.state, who.value))

    reload = Toggle(_("Reload"), lambda: has_fired() and not desk.state.round, shown=has_fired)
    ask_for(
        desk,
        _("Rest"),
        Rest,
        "damage",
        done=lambda: remind_party_not_held(desk),
        targets=who,
        stun=stun,
        physical=physical,
        edge=edge,
        matrix=matrix,
        reload=reload,
    )
