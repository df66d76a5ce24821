"""Attacks, ammunition and action points."""

from typing import get_args

from core.commands.fight.turns import Next
from core.commands.weapons.action_points import SpendPoint
from core.commands.weapons.reloading import Reload
from core.mechanics.weapons.action_points import Maneuver
from core.mechanics.weapons.wielding import choose_weapon
from core.model.monitors import is_conscious
from core.offers.weapons import has_action_points
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name, word
from tui.desk import Desk
from tui.forms.fight.arsenal import arsenal, weapon_options
from tui.forms.fight.attack_draft import AttackDraft
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.matrix.controls import MachineFields
from tui.who import next_group_attack


def attack(desk: Desk) -> None:
    """Open the attack form."""
    AttackDraft(desk).open()


def fire_a_machine(desk: Desk) -> None:
    """Open the attack form with a machine already picked."""
    draft = AttackDraft(desk)
    draft.controls.preselect_machine(draft.attacker)
    draft.open()


def substitute_attack_action(desk: Desk) -> str | None:
    """Return the id of the action that replaces a plain attack on this turn, or None.

    That is astral combat for someone projecting, and cybercombat for an IC or a decker in VR.
    """
    c = desk.holder
    if c and c.plane == "projecting":
        return "astral_attack"
    fights_icons = c and (c.ic or (c.plane == "vr" and c.sheet.deck and not c.machine))
    return "cybercombat" if fights_icons else None


def suppress(desk: Desk) -> None:
    """Open the attack form, set for suppressive fire."""
    draft = AttackDraft(desk, suppress=True)
    draft.open()
    if desk.holder and desk.holder is not draft.attacker.who:
        desk.say(_("{who} has no automatic weapon.").format(who=name(desk.holder)))


def same_attack(desk: Desk) -> None:
    """Repeat an attack with the next of a group, passing the turn to them if needed.

    The form is submitted at once if the targets are unchanged and the weapon has no blast.
    """
    found = next_group_attack(desk)
    if found is None or (found[0] is not desk.holder and not desk.play(Next())):
        return
    if found := next_group_attack(desk):  # read again: passing the turn can take a target away
        draft = AttackDraft(desk, found[1])
        form = draft.open()
        if found[1].targets and draft.targets.value == found[1].targets and not draft.weapon.blast:
            form.submit()


def reload(desk: Desk) -> None:
    """Open the form that reloads a combatant's or a machine's weapon."""
    who = Person(desk, _("Who"), is_conscious)

    controls = MachineFields(desk, lambda: who.who)

    def guns() -> list[Option]:
        arms = controls.bearer.sheet.usable_weapons() if controls.machine else arsenal(who.who)
        loaded = {id for id, arm in arms.items() if arm.rounds}
        return [option for option in weapon_options(controls.bearer) if option.value in loaded]

    weapon = Pick(_("Weapon"), guns, lambda: choose_weapon(controls.bearer, None).id, stop=True)

    def command() -> Reload:
        own = "" if who.who.machine else None  # None would mean the machine that they are in
        return Reload(who=who.value, machine=controls.machine or own, weapon=weapon.value)

    def refill(was: Reload) -> None:
        refill_by_name(who=who, weapon=weapon)(was)
        if was.machine is not None:
            controls.through.set(was.machine or None)

    ask(desk, _("Reload"), [who, controls.through, weapon], command, "attacks", refill=refill)


def spend_action_point(desk: Desk) -> None:
    """Open the form that spends an action point on a maneuver."""
    who = Person(desk, _("Who"), has_action_points)

    def uses() -> list[Option]:
        return [
            Option(id, word("maneuver", id), status.maneuver_text(who.who, id))
            for id in get_args(Maneuver)
        ]

    use = Pick(_("Use"), uses, stop=True)
    target = Pick(
        _("Target"),
        lambda: choices.ranked_target_options(desk, who.who, friendly=False),
        stop=True,
        shown=lambda: use.value == "harassment",
    )
    ask_for(desk, _("Spend an action point"), SpendPoint, "points", who=who, use=use, target=target)
