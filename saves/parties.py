"""The party, lent to a prepared fight that it has not come to yet."""

from pathlib import Path

from core.aftermath import Bring
from core.commands import resolve
from core.encounter import Encounter
from core.play import Outcome
from core.players import players_sides
from saves import folder, glancing
from saves.history import History

__all__ = ["with_the_party"]


def with_the_party(history: History, path: Path) -> tuple[Encounter, str]:
    """The state with the party in it, and the name of where they come from if they were lent."""
    here, last_fought = history.state, folder.party()
    if here.round or last_fought is None or last_fought.resolve() == path.resolve():
        return here, ""
    source = glancing.state(last_fought)
    theirs = players_sides(source)
    if any(c.side in theirs | players_sides(here) for c in here.combatants.values()):
        return here, ""
    outcome = resolve(here, Bring(source=source, side=min(theirs, default=""), party=True))
    if not isinstance(outcome, Outcome):
        return here, ""
    return outcome.encounter, source.name or last_fought.stem
