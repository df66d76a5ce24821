"""Keeping the players' side stable, and checking allies and bystanders."""

from core.model.camps import side_key
from core.model.encounter import Encounter
from core.play.play import Play
from core.play.reporting import refuse


def is_players_side_in_doubt(encounter: Encounter) -> bool:
    """Return whether two sides could be the players', so that the GM must say which."""
    return encounter.players_side() is None and len(encounter.sides_with_players()) > 1


def _may_players_side_change(before: Encounter, after: Encounter, was: str) -> bool:
    """Return whether the inferred players' side may stop being `was`.

    It may only before any fight: by being renamed, becoming ambiguous, or going to the runners.
    """
    if after.round or after.ended:
        return False
    now = after.players_side()
    if is_players_side_in_doubt(after) or (now is not None and side_key(now) == "runners"):
        return True
    members = [before.combatants.get(c.id) for c in after.everyone() if c.side == now]
    emptied = all(c.side != was for c in after.combatants.values())
    return emptied and all(c and c.side == was for c in members)


def keep_players_side(play: Play) -> None:
    """Pin the players' side if it was only inferred and this step would change the inference."""
    before, after = play.before, play.encounter
    if after.players is not None:
        return
    was, now = before.players_side(), after.players_side()
    if after.round and not before.round and is_players_side_in_doubt(after):
        play.warn("players_side_in_doubt")
    if was is None or was == now or _may_players_side_change(before, after, was):
        return
    play.set(players=was)
    if now is not None:
        play.warn("players_side_stays", side=was)


def check_and_log_alliances(play: Play, before: Encounter) -> None:
    """Check the allies and the bystanders that were just set, and log what has changed."""
    allies, bystanders = play.encounter.allies, play.encounter.bystanders
    bystander_keys = set(map(side_key, bystanders))
    for side, ally in allies.items():
        if side_key(side) == side_key(ally):
            refuse("own_ally", side=side)
        for one in (side, ally):
            if side_key(one) in bystander_keys:
                refuse("bystanders_have_no_ally", side=one)
    here = {side_key(c.side) for c in play.combatants.values()}
    named_before = {*before.allies, *before.allies.values(), *before.bystanders}
    for side in dict.fromkeys((*allies, *allies.values(), *bystanders)):
        if side_key(side) not in here and side not in named_before:
            play.warn("empty_side", side=side)
    for side in dict.fromkeys((*allies, *bystanders, *before.allies, *before.bystanders)):
        if side in allies and allies[side] != before.allies.get(side):
            play.log("allied", side=side, ally=allies[side])
        elif side in bystanders and side not in before.bystanders:
            play.log("stands_by", side=side)
        elif side not in allies and side not in bystanders:
            play.log("fights_alone", side=side)
