"""The names that the `sr54` package offers to programs."""

from core.dice.rolls import Roll
from core.engine.resolving import resolve
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event
from core.play.command import Command
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import Refused
from core.rehearsal.results import Results
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from sr54.api.headless import reply, steps, summary
from sr54.api.script import play_all
from sr54.api.scripting import (
    command,
    demo_save,
    explain,
    new_save,
    open_save,
    play,
    preview,
    recap,
    set_language,
)
from sr54.rehearsal.running import rehearse

__all__ = [
    "Combatant", "Command", "Encounter", "EncounterFile", "Event", "FileProblem", "History",
    "Outcome", "Refusal", "Refused", "Results", "Roll", "command", "demo_save", "explain",
    "new_save", "open_save", "play", "play_all", "preview", "recap", "rehearse", "reply", "resolve",
    "set_language", "steps", "summary",
]  # fmt: skip
