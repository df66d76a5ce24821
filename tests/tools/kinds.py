"""Write core/model/kinds.py from the tables of sentences, since core may not import them.

python -m tests.tools.kinds
"""

from pathlib import Path
from textwrap import fill
from typing import get_args

from core.model import kinds
from sr54.words.events import EVENTS
from sr54.words.refusals import REFUSALS, WARNINGS

FILE = Path(kinds.__file__)
TABLES = {"EventKind": EVENTS, "WarningKind": WARNINGS, "RefusalKind": REFUSALS}
HEAD = '''\
"""The kinds of things the core can say. They are saved and printed, so none is ever renamed."""

# Written by python -m tests.tools.renew, from the sentences in sr54/words.

from typing import Literal

# fmt: off
'''


def source():
    text = HEAD
    for name, sentences in TABLES.items():
        # A kind that lost its sentence stays, and fails a test: old saves still hold it.
        every = sorted({*get_args(getattr(kinds, name)), *sentences})
        listed = " ".join(f'"{kind}",' for kind in every)
        rows = fill(listed, 100, initial_indent="    ", subsequent_indent="    ")
        text += f"{name} = Literal[\n{rows}\n]\n"
    return text + "# fmt: on\n"


if __name__ == "__main__":
    FILE.write_text(source(), "utf-8")
