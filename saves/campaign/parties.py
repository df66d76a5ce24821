"""The party, lent to a prepared fight that it has not come to yet."""

from pathlib import Path

from core.engine.commands import resolve
from core.engine.play import Outcome
from core.fight.aftermath import Bring
from core.model.encounter import Encounter
from core.secrecy.players import players_sides
from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History


def with_the_party(history: History, path: Path) -> tuple[Encounter, str]:
    """The state with the party in it, and the name of where they come from if they were lent."""
    here, last_fought = history.state, folder.party()
    if here.round or last_fought is None or last_fought.resolve() == path.resolve():
        return here, ""
    source = EncounterFile(last_fought).history.state
    theirs = players_sides(source)
    if any(c.side in theirs | players_sides(here) for c in here.combatants.values()):
        return here, ""
    outcome = resolve(here, Bring(source=source, side=min(theirs, default=""), party=True))
    if not isinstance(outcome, Outcome):
        return here, ""
    return outcome.encounter, source.name or last_fought.stem
