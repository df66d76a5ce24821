"""How an amendment is undone: by putting back the lines and patches that it replaced."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Raw, Struct

from saves.timeline import patches
from saves.timeline.log_lines import encoded
from saves.timeline.patches import Patch


class Tail(Struct, frozen=True, forbid_unknown_fields=True):
    """`items` take the place of the last `count` of a list.

    Most lines survive an amendment unchanged, so an item may be a number instead: the place of
    its twin in the list as it stands, counted from the end.
    """

    count: int
    items: tuple[Raw, ...]

    def apply(self, stack: list[Raw]) -> "Tail":
        """Change `stack` in place, and return the tail that changes it back."""
        restored: list[Raw] = []
        for item in self.items:
            back = int(bytes(item)) if bytes(item).isdigit() else None
            if back is None:
                restored.append(item)
            elif back <= len(stack):
                restored.append(stack[-back])
            else:
                restored.clear()  # its twin is past the depth of undo, and so is all before it
        start = max(0, len(stack) - self.count)
        removed, stack[start:] = stack[start:], restored
        return tail(removed, restored)


def tail(old: Sequence[Raw], new: Sequence[Raw]) -> Tail:
    """What turns a list that ends in `new` into one that ends in `old`."""
    twins = {bytes(item): len(new) - index for index, item in enumerate(new)}
    places = (twins.get(bytes(item)) for item in old)
    return Tail(
        len(new), tuple(encoded(at) if at else item for item, at in zip(old, places, strict=True))
    )


class Rewrite(Struct, frozen=True, forbid_unknown_fields=True):
    """Stands on the stack of undo or of redo, among the plain steps."""

    step: int
    patch: Patch
    log: Tail
    undo: Tail


def is_rewrite(item: Raw) -> bool:
    """On the stack of undo, a plain step's patch is an array."""
    return memoryview(item)[0] == ord("{")


def swapped(item: Raw, state: dict[str, Any], log: list[Raw], undo: list[Raw]) -> Rewrite:
    """Undo or redo an amendment in place, and return what reverses that."""
    rewrite = msgspec.json.decode(item, type=Rewrite)
    patch = patches.apply(rewrite.patch, state)
    return Rewrite(rewrite.step, patch, rewrite.log.apply(log), rewrite.undo.apply(undo))
