"""The shape of all that is saved, which a test pins to the format number.

python -m tests.tools.schema writes it for the newest format. Once that format is released, a
change of shape needs a new number instead.
"""

import json
import re
from pathlib import Path

import msgspec

from core.engine.resolving import AnyCommand
from core.play.journal import Entry
from saves.campaign.character_file import SavedCharacter
from saves.campaign.library import Library
from saves.campaign.party_file import Party
from saves.files.save_format import FORMAT, Save
from saves.timeline.history import Undone
from saves.timeline.rewrites import Rewrite

PINNED = Path(__file__).parents[1] / f"saves/formats/schema-{FORMAT}.json"


def _shape(part):
    """Without docstrings, which save nothing."""
    if isinstance(part, dict):
        return {key: _shape(v) for key, v in part.items() if key not in ("description", "title")}
    return [_shape(item) for item in part] if isinstance(part, list) else part


def _read(text):
    """A class that shares its name goes by its file too, but not by its folder."""
    return json.loads(re.sub(r"core\.(?:\w+\.)*(\w+\.[A-Z])", r"\1", text))


def pinned():
    return _read(PINNED.read_text("utf-8"))


def schema():
    saved = [Save, Library, Party, SavedCharacter, Entry, AnyCommand, Undone, Rewrite]
    _, parts = msgspec.json.schema_components(saved)
    return _read(msgspec.json.encode(_shape(parts)).decode())


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in sorted(schema().items()))
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
