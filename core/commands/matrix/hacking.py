"""Rolling a Matrix action. What each one does is in `core.commands.matrix.actions`."""

from core.commands.matrix.actions import ACTIONS, Attempt, MatrixAction
from core.dice.odds import Obstacle, Stakes
from core.dice.rolls import Roll
from core.mechanics.matrix.connection import get_connected, matrix_modifiers, matrix_ratings
from core.mechanics.matrix.defense import raise_overwatch, roll_defense
from core.mechanics.matrix.icons import get_target_node
from core.mechanics.matrix.network import change_persona, get_node, warn_if_disabled
from core.mechanics.matrix.revealing import spot_hacked_weapon
from core.mechanics.rolling import net_hits, net_hits_cap, roll, use_action
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import Hits, Measure, Name, Positive, Rating, UpToThree
from core.model.matrix import AccessLevel, HackAction, LastHack, SearchHits
from core.model.nodes import Node, may_use_node, owns_node, persona_node
from core.play.command import Rolled
from core.play.play import Play
from core.play.reporting import refuse


def _defender(play: Play, action: MatrixAction, c: Combatant, target: Node) -> Node | None:
    """Return the node that rolls against this action, or None if it is unopposed."""
    if action.defender == "their host":
        networks = (get_node(play, stay.network) for stay in reversed(c.persona.inside))
        return next((network for network in networks if network.kind == "host"), None)
    is_legal = action.defender == "nobody" or (
        action.defender == "another's" and owns_node(c, target)
    )
    return None if is_legal else target


def _net_hits_if_won(play: Play, made: Roll, defense: Roll | None, threshold: int) -> int | None:
    """Return the net hits, or None for a failure. A defense must be beaten, a threshold met."""
    past_threshold = net_hits(play, made, threshold)
    net = net_hits(play, made, defense) if defense else past_threshold
    return net if past_threshold >= 0 and net >= bool(defense) else None


def _log_failure(play: Play, made: Roll, defense: Roll | None, threshold: int) -> None:
    """Log that the hack was resisted if it did not beat a defense, or else that it fell short."""
    if defense and net_hits(play, made, defense) < 1:
        play.log("hack_resisted", who=made.who, hits=made.hits, against=defense.hits)
    else:
        play.log("hack_fell_short", who=made.who, hits=made.hits, needed=threshold)


class Hack(Rolled, frozen=True, kw_only=True, tag="hack"):
    """Roll a Matrix `action`, from a `distance` in meters, in a spam or static `zone` of 0 to 3.

    With a `weapon`, the target is that weapon of someone's, which becomes a device of this `rating`
    if it is none yet. `level` is for access, `grids` for a trace, `threshold` for a search,
    `rounds` for a reboot, and `id` for a new databomb. To `spot` with no target is to look for
    any hidden icon.
    """

    who: Name
    action: HackAction
    target: Name | None = None
    weapon: Name | None = None
    rating: Positive | None = None
    level: AccessLevel = "guest"
    distance: Measure = 0
    zone: UpToThree = 0
    grids: Rating = 1
    threshold: SearchHits = 1
    rounds: Positive = 1
    id: Name | None = None
    defense_hits: Hits | None = None

    def _target(self, play: Play, action: MatrixAction, c: Combatant) -> Node:
        """Return the checked target, or the hacker's own persona for an action that takes none.

        Refuse a missing target or the wrong kind. Warn if it is disabled or access is lacking.
        """
        if not action.kinds:
            return persona_node(c)
        if self.target is None:
            refuse("no_target")
        node = get_target_node(play, self.target, self.weapon, self.rating)
        if node.kind not in action.kinds:
            refuse("wrong_icon", what=Term("hack", self.action), who=node.who)
        if node.kind != "bomb":
            warn_if_disabled(play, node)
        if action.needs_access and not may_use_node(c, node):
            play.warn("no_access", who=c, target=node.who)
        return node

    def apply(self, play: Play) -> None:
        c, action = get_connected(play, self.who), ACTIONS[self.action]
        if self.target is None and action.untargeted:
            action = action.untargeted
        target, what = self._target(play, action, c), Term("hack", self.action)
        attempt = Attempt(c, target, self.level, self.grids, self.threshold, self.rounds, self.id)
        action.check(play, attempt)
        use_action(play, c, bodily=c.plane == "projecting")
        last = LastHack(self.action, target.id if action.kinds else None, self.level)
        change_persona(play, c.id, last_hack=last, distance=self.distance, zone=self.zone)
        if action.kinds:
            play.log("hacks", who=c, what=what, target=target.who)
        else:
            play.log("hacks_alone", who=c, what=what)

        base = matrix_ratings(play.encounter, c, action.skill)
        modifiers = matrix_modifiers(c, self.distance, self.zone)
        made = roll(play, c, "hack", base, self.hits, self.modifier, modifiers, in_matrix=True)
        defender, threshold = _defender(play, action, c, target), action.threshold(attempt)
        defense = defender and roll_defense(play, defender, self.defense_hits)
        obstacle = Obstacle(defense.size if defense else None, threshold)
        most = net_hits_cap(play, made)
        play.stakes = Stakes(made.size, (obstacle,), most_net=most, needed=action.needed)
        if defense:
            raise_overwatch(play, c, defense)
        net = _net_hits_if_won(play, made, defense, threshold)
        attempt = attempt._replace(hits=made.hits, net=net or 0)
        if net is not None and net >= action.needed:
            spot_hacked_weapon(play, c, target)
            action.win(play, attempt)
            return
        if action.logs_failure:
            _log_failure(play, made, defense, threshold + action.needed)
        action.lose(play, attempt)
