"""The names that the `sr54` package offers to programs."""

from core.engine.commands import resolve
from core.engine.play import Command, Outcome, Refusal, Refused
from core.model.encounter import Combatant, Encounter
from core.model.facts import Event
from core.rehearsal.results import Results
from core.rolls.dice import Roll
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from sr54.headless import reply, steps, summary
from sr54.rehearsing import rehearse
from sr54.script import play_all
from sr54.scripting import (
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

__all__ = [
    "Combatant", "Command", "Encounter", "EncounterFile", "Event", "FileProblem", "History",
    "Outcome", "Refusal", "Refused", "Results", "Roll", "command", "demo_save", "explain",
    "new_save", "open_save", "play", "play_all", "preview", "recap", "rehearse", "reply", "resolve",
    "set_language", "steps", "summary",
]  # fmt: skip
