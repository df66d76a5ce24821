"""Whose action a command is."""

from core.commands.fight.conditions import Afflict, Lift
from core.commands.fight.turns import Delay, Next
from core.commands.people.belongings import Item, Pay
from core.model.encounter import Encounter
from core.play.command import Command

_ACTOR_FIELDS = "attacker", "caster", "medic", "who", "worker"


def named_actor(command: Command) -> str | None:
    """Return the id that a command gives as its attacker, caster or the like, if it has one."""
    return next((getattr(command, name) for name in _ACTOR_FIELDS if hasattr(command, name)), None)


def actor_of(before: Encounter, command: Command) -> str | None:
    """Return the id of whoever does this, or None if only the GM does.

    That is the holder of the turn for its end, the bearer for a condition, the caster for a running
    spell, and the master for a spirit.
    """
    match command:
        case Next() | Delay():
            return before.turn
        case Afflict(targets=(bearer,)) | Lift(target=bearer) | Item(target=bearer):
            return bearer
        case Pay(payer=str(payer)) | Pay(targets=(payer,)):
            return payer
    casting = before.spells.get(getattr(command, "spell", ""))
    servant = before.combatants.get(getattr(command, "spirit", ""))
    master = servant.spirit.master if servant and servant.spirit else None
    return named_actor(command) or (casting.caster if casting else master)
