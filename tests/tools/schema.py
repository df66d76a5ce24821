"""The shape of all that is saved, which a test pins to the format number.

python -m tests.tools.schema writes it for the newest format. Once that format is released, a
change of shape needs a new number instead.
"""

import json
from pathlib import Path

import msgspec

from core.commands import AnyCommand
from core.journal import Entry
from saves.history import Undone
from saves.library import Library
from saves.rewrites import Rewrite
from saves.save_format import FORMAT, Save

PINNED = Path(__file__).parents[1] / f"saves/formats/schema-{FORMAT}.json"


def _shape(part):
    """Without docstrings, which save nothing."""
    if isinstance(part, dict):
        return {key: _shape(v) for key, v in part.items() if key not in ("description", "title")}
    return [_shape(item) for item in part] if isinstance(part, list) else part


def schema():
    _, parts = msgspec.json.schema_components([Save, Library, Entry, AnyCommand, Undone, Rewrite])
    return json.loads(msgspec.json.encode(_shape(parts)))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in sorted(schema().items()))
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
