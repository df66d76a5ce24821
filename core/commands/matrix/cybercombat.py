"""Cybercombat: an opposed test whose loser takes Matrix damage."""

from core.dice.odds import Obstacle, Stakes
from core.dice.pools import Purpose
from core.dice.rolls import Roll
from core.mechanics.matrix.connection import get_connected, matrix_modifiers, matrix_ratings
from core.mechanics.matrix.defense import raise_overwatch, roll_defense
from core.mechanics.matrix.icons import get_target_node
from core.mechanics.matrix.network import (
    change_icon_status,
    change_persona,
    get_node,
    warn_if_disabled,
)
from core.mechanics.matrix.revealing import reveal_icon, spot_hacked_weapon
from core.mechanics.rolling import net_hits, net_hits_cap, record_helpless_roll, roll, use_action
from core.mechanics.weapons.action_points import WEAK_SPOT_DAMAGE, spend_action_points
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import Hits, Name, Positive, Rating, UpToThree
from core.model.monitors import is_conscious
from core.model.nodes import Node, persona_node
from core.play.command import Rolled
from core.play.play import Play
from core.play.reporting import refuse


def strike_icon(play: Play, id: str, damage: int, net: int) -> None:
    """Mark and log `damage` + `net` Matrix boxes on a node. Any past a full monitor are lost."""
    node = get_node(play, id)
    marked = min(node.size, node.working.boxes + damage + net)
    node = change_icon_status(play, id, boxes=marked)
    boxes, size = damage + net, node.size
    play.log(
        "icon_struck", who=node.who, boxes=boxes, damage=damage, net=net, marked=marked, size=size
    )
    if node.crashed:
        play.log("crashed", who=node.who)


def _strikes_back(target: Node) -> bool:
    """Return whether a target damages an attacker that it beats. A disabled one only defends."""
    return target.fights_back and not target.trouble


class Cybercombat(Rolled, frozen=True, kw_only=True, tag="cybercombat"):
    """Attack an icon, with a deck or as an IC. A hacker or an IC who wins the defense strikes back.

    `zone` is that of spam or static. `reveal` shows a hidden IC. A `weapon` and its `rating` are
    as for `hack`.
    """

    attacker: Name
    target: Name
    defense_hits: Hits | None = None
    weak_spot: bool | Rating = False
    zone: UpToThree = 0
    reveal: bool = False
    weapon: Name | None = None
    rating: Positive | None = None

    def _roll(self, play: Play, c: Combatant, purpose: Purpose, hits: int | None, gm: int) -> Roll:
        """Roll someone's Cybercombat, or take their typed `hits`. `gm` is the GM's modifier."""
        base = matrix_ratings(play.encounter, c, "cybercombat")
        modifiers = matrix_modifiers(c, zone=self.zone)
        return roll(play, c, purpose, base, hits, gm, modifiers, in_matrix=True)

    def _check_can_attack(self, c: Combatant, target: Node) -> None:
        """Refuse a deckless or surprised attacker, or a target that they cannot fight.

        That is their own persona, a file, a databomb, or anything already crashed.
        """
        if not persona_node(c).fights_back:
            refuse("no_deck", who=c)
        if c.has("surprised"):
            refuse("surprised", who=c)
        if target.id == c.id:
            refuse("attacks_self", who=c)
        if not target.size:
            refuse("wrong_icon", what=Term("skill", "cybercombat"), who=target.who)
        if target.crashed:
            refuse("already_crashed", who=target.who)

    def _roll_target(self, play: Play, target: Node) -> Roll:
        """Roll the target's side: cybercombat if it strikes back, or else its plain defense."""
        if not (target.user and _strikes_back(target)):
            return roll_defense(play, target, self.defense_hits)
        if not is_conscious(target.user):
            return record_helpless_roll(play, target.user, "parry")
        return self._roll(play, target.user, "parry", self.defense_hits, 0)

    def apply(self, play: Play) -> None:
        c = get_connected(play, self.attacker)
        target = get_target_node(play, self.target, self.weapon, self.rating)
        self._check_can_attack(c, target)
        warn_if_disabled(play, target)
        if self.reveal or c.lurks:
            reveal_icon(play, c.id)
        bonus = WEAK_SPOT_DAMAGE * int(self.weak_spot)
        if bonus:
            spend_action_points(play, c.id, "weak_spot", int(self.weak_spot))
        use_action(play, c, bodily=c.plane == "projecting")
        c = change_persona(play, c.id, last_foe=target.id, zone=self.zone)
        play.log("attacks", who=c, targets=[target.who], weapon=Term("skill", "cybercombat"))
        made = self._roll(play, c, "cybercombat", self.hits, self.modifier)
        answer, damage = self._roll_target(play, target), c.matrix_rating + bonus
        left = target.size - target.working.boxes
        obstacle = Obstacle(answer.size, gain=damage, most_gain=left)
        play.stakes = Stakes(made.size, (obstacle,), "damage", most_net=net_hits_cap(play, made))
        net, riposte = net_hits(play, made, answer), net_hits(play, answer, made)
        if net > 0:
            spot_hacked_weapon(play, c, target)
            strike_icon(play, target.id, damage, net)
        elif riposte > 0 and _strikes_back(target):
            play.log("hacks_back", who=target.who, hits=answer.hits, against=made.hits)
            strike_icon(play, c.id, target.rating, riposte)
        else:
            play.log("holds_off", who=target.who, hits=made.hits, against=answer.hits)
        if bonus:
            play.log("more_damage", what=Term("maneuver", "weak_spot"), modifier=bonus)
        if not _strikes_back(target):
            raise_overwatch(play, c, answer)
