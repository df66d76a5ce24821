"""A script's commands: reading them as JSON Lines, and playing them on a save."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from core.engine.resolving import AnyCommand
from core.play.command import Command
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import refusal_reason
from saves.files.encounter_file import EncounterFile
from saves.timeline.amending import Amend
from saves.timeline.history import Redo, Undo
from sr54.fight.live_fight import LiveFight

ScriptCommand = AnyCommand | Undo | Redo | Amend


def read_commands(text: str) -> Iterator[Command | Refusal]:
    """Yield a command for each non-blank line of JSON, or a refusal if the line is invalid."""
    decoder = msgspec.json.Decoder(ScriptCommand)
    # Not splitlines(): it also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                yield decoder.decode(line.strip())
            except (msgspec.DecodeError, RecursionError) as error:
                yield Refusal(refusal_reason("invalid_line", line=number, detail=str(error)))


def play_all(save: EncounterFile, commands: Iterable[Command | Refusal]) -> list[Outcome | Refusal]:
    """Play commands up to the first refusal, save once, and return each one's result.

    It uses the GM's library, as `sr54 apply` does. If the party's file was not updated, the last
    outcome has a warning that says why.
    """
    fight = LiveFight(save)
    results = fight.play_all(commands)
    played = [(at, one) for at, one in enumerate(results) if isinstance(one, Outcome)]
    if played and (warnings := fight.party_warnings()):
        at, last = played[-1]
        results[at] = replace(last, warnings=(*last.warnings, *warnings))
    return results
