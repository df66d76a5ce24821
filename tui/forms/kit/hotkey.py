"""A key that a form or the dice step offers beside its fields."""

from collections.abc import Callable
from typing import NamedTuple


class Hotkey(NamedTuple):
    """A key that calls `run`, and is offered only while `when` returns true."""

    key: str
    label: str
    run: Callable[[], object]
    when: Callable[[], object] = lambda: True
