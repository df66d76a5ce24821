"""The weapons that a form offers someone."""

from core.mechanics.weapons.blows import GUN_IN_MELEE
from core.model.armory import ARMORY, Weapon
from core.model.combatant import Combatant
from sr54.words import status
from sr54.words.terms import term
from tui.forms.kit.options import Option


def arsenal(c: Combatant) -> dict[str, Weapon]:
    """Return every weapon by id: the combatant's own first, then the rest of the armory."""
    own = c.sheet.usable_weapons()
    return own | {id: weapon for id, weapon in ARMORY.items() if id not in own}


def weapon_options(c: Combatant, *, melee: bool = False) -> list[Option]:
    """List weapons as options, their own first. With `melee`, only those usable in melee."""
    own = c.sheet.usable_weapons()
    return [
        Option(
            id,
            term(arm.term),
            ("√ " if id in own else "  ") + status.weapon_stats_text(c, arm),
            id not in own,
        )
        for id, arm in arsenal(c).items()
        if not (melee and arm.modes) or (id in own and arm.skill in GUN_IN_MELEE)
    ]
