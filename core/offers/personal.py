"""What anyone can do for themselves or a friend: tests, first aid, Edge and cover."""

from typing import Literal

from core.mechanics.fight.initiative import order_with_reserves
from core.model.combatant import Combatant
from core.model.conditions import COVER, ConditionKind
from core.model.encounter import Encounter
from core.model.limits import Attribute
from core.model.monitors import health_state, is_conscious
from core.model.sheet import PILOT_SKILLS, WEAPON_SKILLS

EdgeUse = Literal["first", "survive", "other"]
POSTURES: tuple[ConditionKind, ...] = (*COVER, "prone")  # the conditions that one takes by choice
_CHARISMA_SKILLS = "summoning", "banishing", "binding", "con", "intimidation", "impersonation"


def usual_attribute(skill: str) -> Attribute:
    """Return the attribute that a test of this skill starts on. Any other may be paired with it."""
    if skill in (*WEAPON_SKILLS, "sneaking", "gymnastics", "lockpicking"):
        return "agility"
    if skill in ("dodge", *PILOT_SKILLS):
        return "reaction"
    return "charisma" if skill in _CHARISMA_SKILLS else "intelligence"


def is_dying(c: Combatant) -> bool:
    return health_state(c) == "dying"


def patients(encounter: Encounter, medic: Combatant) -> list[Combatant]:
    """List the dying, who can be given first aid, those of the medic's side first."""
    dying = (c for c in order_with_reserves(encounter) if not c.ic and is_dying(c))
    return sorted(dying, key=lambda c: c.side != medic.side)


def edge_uses(c: Combatant) -> list[EdgeUse]:
    """List what someone's Edge can do for them now outside a roll, the likeliest first."""
    if health_state(c) in ("dying", "dead"):
        return ["survive"] if c.sheet.edge else []
    return ["first", "other"] if is_conscious(c) and c.edge_left else []


def postures_to_take(c: Combatant) -> list[ConditionKind]:
    """List the kinds of cover, and lying prone, less what someone has already."""
    return [kind for kind in POSTURES if not c.has(kind)]


def postures_to_leave(c: Combatant) -> list[ConditionKind]:
    """List those of someone's conditions that they can end by choice."""
    by_choice: tuple[ConditionKind, ...] = (*POSTURES, "hiding")
    return [kind for kind in by_choice if c.has(kind)]
