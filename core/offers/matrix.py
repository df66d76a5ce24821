"""The Matrix and the planes: who can hack, what each action takes, and where a mind can go."""

from collections.abc import Callable

from core.commands.matrix.actions import ACTIONS
from core.commands.people.planes import machines_to_jump_into
from core.mechanics.matrix.connection import NOISE_BANDS, noise_modifier
from core.model.camps import Camps
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.matrix import HackAction, Plane
from core.model.monitors import is_conscious, is_online, is_standing
from core.model.nodes import NETWORKS, Node, all_nodes, owns_node, persona_node

Destination = tuple[Plane, str | None]  # a plane, and the machine to jump into
DISTANCES = (0, *list(NOISE_BANDS)[1:], max(NOISE_BANDS) + 1)  # in meters, one for each noise band


def can_connect(c: Combatant) -> bool:
    """Return whether someone is conscious and online."""
    return is_conscious(c) and is_online(c)


def has_a_persona(c: Combatant) -> bool:
    """Return whether someone is standing and has a Matrix rating, even if they are offline."""
    return is_standing(c) and bool(c.matrix_rating)


def has_a_deck(c: Combatant) -> bool:
    """Return whether someone can fight in cybercombat: a deck's user, or an IC."""
    return has_a_persona(c) and persona_node(c).fights_back


def distance_band(meters: int) -> int:
    """Return the one of `DISTANCES` that has the same noise as `meters`."""
    return next(one for one in DISTANCES if noise_modifier(one) == noise_modifier(meters))


def icon_rank(encounter: Encounter, actor: Combatant) -> Callable[[Node], int]:
    """Return a function that ranks a node as the actor's target, from 1 (likeliest) to 5.

    Foes' working icons come first, then their commlinks, their broken icons, and all others.
    """
    camps = Camps(encounter)

    def rank(node: Node) -> int:
        if owns_node(actor, node) or camps.stance(actor.side, node.who.side) != "foe":
            return 5
        return 4 if node.trouble else 1 if node.icon or node.fights_back else 2

    return rank


def ranked_nodes(encounter: Encounter, actor: Combatant) -> list[Node]:
    """List every icon and persona, the actor's likeliest target first."""
    return sorted(all_nodes(encounter), key=icon_rank(encounter, actor))


def takes_kind_of(action: HackAction, node: Node) -> bool:
    """Return whether a Matrix action is made for this kind of icon."""
    return node.kind in ACTIONS[action].kinds


def can_be_hacked(action: HackAction, node: Node) -> bool:
    """Return whether a Matrix action takes this icon as it is now."""
    is_ready = {
        "decrypt": node.working.cipher is not None,
        "edit": node.working.cipher is None,
        "disarm": not node.trouble,
    }
    return takes_kind_of(action, node) and is_ready.get(action, True)


def can_be_fought(attacker: Combatant, node: Node) -> bool:
    """Return whether a node can be the target of someone's cybercombat."""
    return bool(node.size) and not node.crashed and node.id != attacker.id


def can_be_entered(c: Combatant, node: Node) -> bool:
    """Return whether a node is a network or a host that someone is not yet in."""
    return node.kind in NETWORKS and all(stay.network != node.id for stay in c.persona.inside)


def destinations(encounter: Encounter, c: Combatant) -> list[Destination]:
    """List where someone's gear and gifts can take their mind, other than where it is."""
    sheet = c.sheet
    machines = machines_to_jump_into(encounter, c) if is_online(c) else []
    free = (m for m in machines if all(o.machine != m.id for o in encounter.combatants.values()))
    able: dict[Destination, object] = {
        ("body", None): True,
        **{("vr", machine.id): True for machine in free},
        ("vr", None): is_online(c) and sheet.deck,
        ("projecting", None): "projection" in sheet.qualities,
        ("perceiving", None): "astral_sight" in sheet.qualities,
    }
    return [place for place, can in able.items() if can and place != (c.plane, c.machine)]
