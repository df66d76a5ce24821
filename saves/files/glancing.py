"""The state of a save without its history, for whatever only looks at it."""

from contextlib import suppress
from pathlib import Path

from core.model.encounter import Encounter
from saves.files import disk, layout
from saves.files.disk import FileProblem
from saves.files.save_format import Outline, StateOutline, parse
from saves.timeline.stages import Stage, stage_of

__all__ = ["LONG_BYTES", "outline", "state"]

LONG_BYTES = 8 * 1024 * 1024  # a shorter save is read through, so any damage to it is seen


def state(path: Path) -> Encounter:
    with suppress(FileProblem), disk.reading(path) as (stream, size):
        if size > LONG_BYTES and (head := layout.head_of(stream)):
            return parse(head, path).state
    return parse(disk.read(path), path).state


def _outlined(data: bytes, path: Path) -> Outline:
    return disk.decode(disk.utf8_of(data, path), Outline, path)


def outline(path: Path) -> tuple[StateOutline, Stage]:
    with disk.reading(path) as (stream, size):
        if size > LONG_BYTES and layout.is_unclosed(stream):
            raise FileProblem("cut_short", path)
        if size > LONG_BYTES and (head := layout.head_of(stream)):
            with suppress(FileProblem):
                top = _outlined(head, path).state
                return top, stage_of(top.round, layout.log_windows(stream))
    whole = _outlined(disk.read(path), path)
    return whole.state, stage_of(whole.state.round, [bytes(whole.log)])
