"""Release 2's work that paused for the screen. It is still a generator, and never pauses."""

from collections.abc import Callable, Generator, Sequence
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from core.engine.journal import Entry
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import parse
from saves.timeline import rewinding as _rewinding
from saves.timeline.amending import Amending
from saves.timeline.history import History

_P = ParamSpec("_P")
_T = TypeVar("_T")
Pausing = Generator[None, None, _T]
SLICE_SECONDS = 0.03


def at_once(work: Pausing[_T]) -> _T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _T = end.value
            return result


def _pausing(function: Callable[_P, _T]) -> Callable[_P, Pausing[_T]]:
    @wraps(function)
    def generator(*args: _P.args, **keywords: _P.kwargs) -> Pausing[_T]:
        yield from ()
        return function(*args, **keywords)

    return generator


def _open(cls: type[EncounterFile], path: Path) -> EncounterFile:
    return cls(path)


parsing, rewinding = _pausing(parse), _pausing(_rewinding.rewind)
oldest_in_reach = _pausing(_rewinding.oldest_amendable)
taking_in, undoing = _pausing(History.amended), _pausing(History.way_back)
redoing, begin = _pausing(History.redone), staticmethod(_pausing(Amending.start))
opening: object = classmethod(_pausing(_open))
branch = vars(EncounterFile)["create"]


def wait_for(desk: object, title: str, work: Pausing[None], *, can_be_left: bool = False) -> None:
    at_once(work)


def go_on(self: object) -> bool:
    return False


finished = can_be_left = True
share_read = Fraction(1)


class Reading:
    finished, go_on = finished, go_on

    def __init__(self, log: Sequence[Entry], add: Callable[[Entry], None]) -> None:
        for entry in log:
            add(entry)
