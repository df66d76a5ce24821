"""The Python API's functions for opening saves, playing commands and wording their results."""

from os import PathLike
from pathlib import Path

from msgspec import DecodeError, json

from core.model.facts import Event
from core.play.command import Command
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import Refused
from core.play.sizes import check_fields
from saves.campaign import folder
from saves.campaign.examples import demo
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from sr54.api import headless
from sr54.api.script import ScriptCommand, play_all
from sr54.fight.live_fight import LiveFight
from sr54.words import i18n, sentences
from sr54.words.i18n import _
from sr54.words.refusals import REFUSALS, WARNINGS


def _checked_seed(seed: int | None) -> int | None:
    """Return the seed, or raise `ValueError` if it is neither an `int` nor None."""
    if seed is not None and type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    return seed


def open_save(file: str | PathLike[str]) -> EncounterFile:
    """Open a save by its path, or by its bare name in the list of encounters."""
    return EncounterFile(folder.find(Path(file)))


def new_save(file: str | PathLike[str], seed: int | None = None) -> EncounterFile:
    """Create an empty encounter at this path. Raise `FileProblem` if the file exists."""
    path = Path(file)
    return EncounterFile.create(path, folder.blank_history(path.stem, _checked_seed(seed)))


def demo_save(seed: int | None = None) -> EncounterFile:
    """Create a fresh copy of the demo fight in the list of encounters."""
    return folder.create(demo(_("Dockside ambush"), _("hold the door"), _checked_seed(seed)))


def command(do: str, **fields: object) -> Command:
    """Build a command of docs/commands.md. Raise `ValueError` for a wrong name, field or value."""
    try:
        check_fields(fields)
        made: Command = json.decode(json.encode({"do": do, **fields}), type=ScriptCommand)
    except Refused as refused:
        raise ValueError(sentences.refusal_sentence(refused.reason)) from None
    except (DecodeError, TypeError) as error:
        raise ValueError(str(error)) from None
    return made


def preview(save: EncounterFile, command: Command) -> Outcome | Refusal:
    """Return what `play` would, with the same dice, without saving anything."""
    fight = LiveFight(save)
    fight.follow()
    step = fight.preview(command)
    return step if isinstance(step, Refusal) else step.outcome


def play(save: EncounterFile, command: Command) -> Outcome | Refusal:
    """Play one command on whatever the file holds now, and save it as a step."""
    return play_all(save, [command])[0]


def recap(save: EncounterFile, *, players: bool = False) -> str:
    """Return the log as Markdown: whole, or only what the `players` may know."""
    history = save.history
    return headless.recap(history, history.state.players_sides() if players else None)


def explain(what: Event | Refusal | Refused | FileProblem) -> str:
    """Return the sentence for an event, a warning, a refusal or a file problem."""
    if isinstance(what, Event):
        if what.kind in WARNINGS:
            return sentences.warning_sentence(what)
        return (
            sentences.refusal_sentence(what)
            if what.kind in REFUSALS
            else sentences.event_sentence(what)
        )
    if isinstance(what, FileProblem):
        return sentences.file_problem_sentence(what)
    return sentences.refusal_sentence(what.reason)


def set_language(language: str) -> None:
    """Set the language of all later sentences, for the whole process. English is the default."""
    if language not in i18n.LANGUAGES:
        raise ValueError(f"language must be one of {', '.join(i18n.LANGUAGES)}")
    i18n.set_language(language)
