"""The forms of a change of plane, and of astral combat."""

from typing import Any

from core.commands.people.planes import ChangePlane
from core.commands.weapons.attacks import Attack
from core.mechanics.magic.astral import is_astral
from core.mechanics.weapons.action_points import action_points_left
from core.mechanics.weapons.blows import Defender
from core.model.combatant import Combatant
from core.model.monitors import is_conscious, is_online
from core.model.nodes import find_node
from core.offers.matrix import Destination, destinations
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.terms import name, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.rolls.rolled_form import rolled_form
from tui.forms.rolls.unseen import RevealToggle


def _uses_other_planes(c: Combatant) -> bool:
    """Return whether the combatant is on another plane, or has the gear or gift to go there."""
    gifts = {"astral_sight", "projection"}.intersection(c.sheet.qualities)
    return bool(c.place or c.sheet.deck or c.sheet.rig or gifts)


def _destinations(desk: Desk, c: Combatant) -> list[Option]:
    """List where someone can go, the likeliest first. A value is (plane, machine id)."""
    offered = destinations(desk.state, c)
    others: list[Destination] = [("projecting", None), ("perceiving", None)]
    if is_online(c):
        others.insert(0, ("vr", None))

    def option(place: Destination) -> Option:
        plane, machine = place
        if node := find_node(desk.state, machine):
            return Option(place, name(node.who), matrix.node_summary(node))
        is_lacking = place not in offered
        detail = _("not on the sheet") if is_lacking and plane != "vr" else ""
        return Option(place, word("destination", plane), detail, is_lacking)

    places = dict.fromkeys((*offered, *others))
    return [option(place) for place in places if place != (c.plane, c.machine)]


def change_plane(desk: Desk) -> None:
    """Open the form that moves a combatant's mind to another plane or into a machine."""
    who = Person(desk, _("Who"), is_conscious, turn_first=False)
    if desk.cursor is None and not _uses_other_planes(who.who):
        who.set(
            choices.default_combatant_id(desk, lambda c: is_conscious(c) and _uses_other_planes(c))
            or who.value
        )
    where = Pick(_("Where to"), lambda: _destinations(desk, who.who), stop=True)

    def command() -> ChangePlane:
        return ChangePlane(who=who.value, to=where.value[0], machine=where.value[1])

    def refill(was: ChangePlane) -> None:
        who.set(was.who)
        where.set((was.to, was.machine))

    ask(desk, _("Change plane"), [who, where], command, "planes", refill=refill)


def astral_attack(desk: Desk) -> None:
    """Open the form of an attack in astral combat."""
    attacker = Person(desk, _("Attacker"), is_conscious)
    if not is_astral(attacker.who):
        attacker.set(
            choices.default_combatant_id(desk, lambda c: is_conscious(c) and is_astral(c))
            or attacker.value
        )

    def foes() -> list[Option]:
        c, combatants = attacker.who, desk.state.combatants
        listed = choices.ranked_target_options(
            desk, c, friendly=False, where=lambda other: other is not c
        )
        out_of_reach = _("not in astral space")
        options = (
            o
            if is_astral(combatants[o.value])
            else o._replace(detail=out_of_reach, tier=o.tier + 5)
            for o in listed
        )
        return sorted(options, key=lambda option: option.tier)

    target, modifier = Pick(_("Target"), foes, stop=True), choices.modifier_field()
    weak_spot = Toggle(
        word("maneuver", "weak_spot"),
        False,
        shown=lambda: action_points_left(desk.state, attacker.who),
    )
    reveal = RevealToggle(desk, lambda: attacker.who)

    def command() -> Attack:
        return Attack(
            attacker=attacker.value,
            targets=(Defender(target.value),),
            astral=True,
            modifier=modifier.number,
            weak_spot=weak_spot.if_shown(False),
            reveal=reveal.if_shown(False),
        )

    def refill(was: Attack) -> None:
        refill_by_name(attacker=attacker, modifier=modifier, reveal=reveal)(was)
        weak_spot.set(bool(was.weak_spot))
        target.set(was.targets[0].id)

    fields: list[Field[Any]] = [attacker, target, modifier, weak_spot, reveal]
    title = word("skill", "astral_combat")
    rolled_form(desk, title, fields, command, "astral", commit=reveal.commit, refill=refill)
