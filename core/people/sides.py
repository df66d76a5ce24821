"""The players' side, which changes only when the GM says so."""

from core.engine.play import Play
from core.model.encounter import Encounter


def _is_still_being_chosen(before: Encounter, after: Encounter, was: str) -> bool:
    """Before any fight, the side may be renamed or emptied, and runners with dice take it."""
    if after.round or after.ended:
        return False
    now = after.players_side()
    members = [before.combatants.get(c.id) for c in after.everyone() if c.side == now]
    emptied = all(c.side != was for c in after.combatants.values())
    return now == "runners" or (emptied and all(c and c.side == was for c in members))


def keep_players_side(play: Play) -> None:
    """Set the side, if it was only inferred and this step would have it inferred otherwise."""
    before, after = play.before, play.encounter
    if after.players is not None:
        return
    was, now = before.players_side(), after.players_side()
    if was is None or was == now or _is_still_being_chosen(before, after, was):
        return
    play.set(players=was)
    if now is not None:
        play.warn("players_side_stays", side=was)
