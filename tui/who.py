"""Predicates and lookups on combatants, shared by forms and the needs of actions."""

from collections.abc import Callable

from core.mechanics.fight.initiative import order_with_reserves, up_next
from core.model.armory import LastAttack
from core.model.combatant import Combatant
from core.offers.magic import can_use_skill
from tui.desk import Desk

CombatantFilter = Callable[[Combatant], object]


def anyone(_c: Combatant) -> bool:
    return True


def skilled(skill: str) -> CombatantFilter:
    """Return a predicate for being conscious and trained in `skill`."""
    return lambda c: can_use_skill(c, skill)


def require_selected(desk: Desk) -> Combatant:
    """Return the selected combatant. The caller must have checked that there is one."""
    assert desk.selected  # the action needs someone
    return desk.selected


def next_group_attack(desk: Desk) -> tuple[Combatant, LastAttack] | None:
    """Return the next combatant to act and their group's last attack, or None without one."""
    holder = desk.holder
    c = holder if holder and holder.action_round < desk.state.round else up_next(desk.state)
    if holder is None or c is None or c.spirit:
        return None
    kin = c.side, c.sheet.name
    group = [
        o for o in order_with_reserves(desk.state) if not o.ic and (o.side, o.sheet.name) == kin
    ]
    attacks = [other.last_attack for other in group if other.last_attack]
    return (c, max(attacks, key=lambda made: made.step)) if attacks and len(group) > 1 else None
