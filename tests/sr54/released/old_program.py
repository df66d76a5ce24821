"""A program written against releases 1 and 2. `.ci/run` also type-checks it, against the wheel."""

import pickle
from io import BytesIO
from unittest.mock import patch

from core import dice
from core.commands import resolve
from core.integrity import flaw
from core.play import Outcome
from core.turns import Next
from saves import disk, folder, glancing, layout, save_format
from saves.examples import demo
from saves.pauses import at_once
from saves.rewinding import oldest_in_reach
from tui.headless import summary
from tui.modals import form
from tui.words import sentences

file = folder.create(demo("Pier", "", seed=1))
outcome = resolve(file.history.state, Next())
assert isinstance(outcome, Outcome)
print(summary(outcome.encounter)["turn"], flaw(outcome.encounter), form.Form.modal)
print(sentences.happened(outcome.events[0]))

with patch("core.dice.throw", return_value=(6,)):
    print(next(dice.stream("anywhere")))
print(pickle.loads(b"ccore.turns\nNext\n.") is Next)

file.play([Next()] * 130)
data = file.path.read_bytes()
print(at_once(oldest_in_reach(file.history)), glancing.outline(file.path)[1])
print(disk.holds(file.path, save_format.pieces(file.history)))
stream = BytesIO(data)
head, short = layout.head_of(stream), layout.abridged(data, file.history.log)
assert head and short
print(save_format.parse(head, file.path).state == glancing.state(file.path))
print(b"".join(layout.log_windows(stream)).count(b'"do":"next"'), layout.is_unclosed(stream))
print(short.shared, len(save_format.parse(short.data, file.path).log))
