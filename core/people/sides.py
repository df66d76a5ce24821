"""The players' side, which changes only when the GM says so."""

from core.engine.play import Play
from core.model.encounter import Encounter


def _is_still_being_chosen(before: Encounter, after: Encounter, was: str) -> bool:
    """Before any fight, the side may be renamed or emptied, and runners who join take it."""
    if after.round or after.ended:
        return False
    now = after.players_side()
    members = [before.combatants.get(c.id) for c in after.everyone() if c.side == now]
    if now == "runners" and not any(members):
        return True
    emptied = all(c.side != was for c in after.combatants.values())
    return emptied and all(c and c.side == was for c in members)


def keep_players_side(play: Play) -> None:
    """Set the side, if it was only inferred and this step would have it inferred otherwise."""
    before, after = play.before, play.encounter
    if after.players is not None:
        return
    was = before.players_side()
    if was not in (None, after.players_side()) and not _is_still_being_chosen(before, after, was):
        play.set(players=was)
