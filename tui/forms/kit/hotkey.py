"""A key that a form or the dice step offers beside its fields."""

from collections.abc import Callable
from typing import NamedTuple


class Hotkey(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]
    when: Callable[[], object] = lambda: True
