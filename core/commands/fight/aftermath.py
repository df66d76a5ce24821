"""Ending a fight, and resting after it."""

from collections.abc import Collection

from msgspec.structs import replace

from core.mechanics.fight.between_fights import without_fight_state
from core.mechanics.fight.clock import dismiss_banished
from core.mechanics.fight.damage import heal_boxes
from core.mechanics.matrix.carrying import icon_for_a_new_fight
from core.mechanics.matrix.network import change_icon_status
from core.mechanics.matrix.upkeep import end_reboots
from core.mechanics.settle import remove_from_encounter
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import Count, Name
from core.model.matrix import Icon
from core.model.nodes import Node, all_nodes, icon_who, owns_node
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class EndFight(Command, frozen=True, kw_only=True, tag="end"):
    """End the fight. Those in `stay` (everyone, if left out) carry on as they stand."""

    stay: tuple[Name, ...] | None = None

    def apply(self, play: Play) -> None:
        if play.encounter.place_of:
            refuse("no_turns_here")
        staying = set(
            play.combatants if self.stay is None else [c.id for c in play.get_all(self.stay)]
        )
        ended = play.encounter.round
        play.log("fight_ended")
        if going := [c for c in play.encounter.everyone() if c.id not in staying]:
            play.log("left", who=going, count=len(going))
            remove_from_encounter(play, *(c.id for c in going))
        dismiss_banished(play)
        end_reboots(play, lambda _reboot: True)
        play.set(round=0, turn=None, interrupted=(), light=None, reminders=(), breaches={})
        play.set(ended=True)
        for c in play.encounter.everyone():
            if c.place:
                play.log("back_in_body", who=c)
            play.put(without_fight_state(c, ended))
        for icon in play.encounter.all_icons():
            play.put_icon(icon_for_a_new_fight(icon))
        for casting in play.encounter.sustained():
            play.spells[casting.id] = replace(casting, attack_round=0)


def damaged_nodes(encounter: Encounter, people: Collection[str]) -> list[Node]:
    """List the personas of these people, and the icons that they own, that have Matrix boxes."""
    living = [c for c in encounter.everyone() if c.id in people and not c.dead]
    damaged = (node for node in all_nodes(encounter) if node.working.boxes)
    return [node for node in damaged if any(owns_node(c, node) for c in living)]


def short_of_rounds(encounter: Encounter, people: Collection[str]) -> list[Combatant | Icon]:
    """List those of these people, and of the machines that they own, that have rounds to reload."""
    living = [c for c in encounter.everyone() if c.id in people and not c.dead]
    owned = (one for one in encounter.machines() if any(one.owner == c.id for c in living))
    armed: list[Combatant | Icon] = [*living, *owned]
    return [one for one in armed if any(one.fired.values())]


def _reload_everything(play: Play, people: Collection[str]) -> None:
    """Fill every weapon of these people and of their machines."""
    for one in short_of_rounds(play.encounter, people):
        if isinstance(one, Icon):
            play.log("rearmed", who=icon_who(play.encounter, play.put_icon(replace(one, fired={}))))
        else:
            play.log("rearmed", who=play.change(one.id, fired={}))


class Rest(Command, frozen=True, kw_only=True, tag="rest"):
    """Clear up to so many boxes from each target, and give back their Edge if asked.

    `matrix` clears all the Matrix boxes of their personas, and of the icons that they own.
    `reload` fills all their weapons, and those of their machines.
    """

    targets: tuple[Name, ...]
    stun: Count = 0
    physical: Count = 0
    edge: bool = False
    matrix: bool = False
    reload: bool = False

    def apply(self, play: Play) -> None:
        for c in play.get_all(self.targets):
            if c.dead:
                continue
            if self.stun and c.stun:
                heal_boxes(play, c.id, self.stun, "stun")
            if self.physical and c.physical:
                heal_boxes(play, c.id, self.physical, "physical")
            if self.edge and c.edge_spent:
                play.log("edge_refreshed", who=play.change(c.id, edge_spent=0), left=c.sheet.edge)
        for node in damaged_nodes(play.encounter, self.targets) if self.matrix else ():
            change_icon_status(play, node.id, boxes=0)
            boxes = Term("field", "boxes")
            play.log("edited", who=node.who, field=boxes, old=node.working.boxes, new=0)
        if self.reload:
            _reload_everything(play, self.targets)
        if not play.events:
            refuse("nothing_changed")
