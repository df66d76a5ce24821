"""Commands as JSON Lines."""

import re
from collections.abc import Iterator

import msgspec

from core.commands import AnyCommand
from core.play import Command, Refusal, reason
from saves.amending import Amend
from saves.history import Redo, Undo


def read_commands(text: str) -> Iterator[Command | Refusal]:
    """One command for each line that is not blank; a line that is no command is a refusal."""
    decoder = msgspec.json.Decoder(AnyCommand | Undo | Redo | Amend)
    # Not splitlines(): it also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                yield decoder.decode(line.strip())
            except (msgspec.DecodeError, RecursionError) as error:
                yield Refusal(reason("invalid_line", line=number, detail=str(error)))
