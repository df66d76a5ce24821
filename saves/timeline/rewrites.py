"""How an amendment is undone: by putting back the lines and patches that it replaced."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Raw, Struct

from saves.timeline import patches
from saves.timeline.log_lines import encode_raw
from saves.timeline.patches import Patch


class Tail(Struct, frozen=True, forbid_unknown_fields=True):
    """A change to the end of a list: `items` replace its last `count` items.

    Most lines survive an amendment unchanged, so an item may be a number instead: the position of
    an identical item in the current list, counted from the end.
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
                restored.clear()  # that item and all before it are past the undo limit
        start = max(0, len(stack) - self.count)
        removed, stack[start:] = stack[start:], restored
        return tail_change(removed, restored)


def tail_change(old: Sequence[Raw], new: Sequence[Raw]) -> Tail:
    """Return the `Tail` that turns a list that ends in `new` into one that ends in `old`."""
    twins = {bytes(item): len(new) - index for index, item in enumerate(new)}
    places = (twins.get(bytes(item)) for item in old)
    return Tail(
        len(new),
        tuple(encode_raw(at) if at else item for item, at in zip(old, places, strict=True)),
    )


class Rewrite(Struct, frozen=True, forbid_unknown_fields=True):
    """The item of the undo or redo stack that reverses an amendment of `step`."""

    step: int
    patch: Patch
    log: Tail
    undo: Tail


def is_rewrite(item: Raw) -> bool:
    """Return whether an item of the undo stack is a `Rewrite`. A plain patch is a JSON array."""
    return memoryview(item)[0] == ord("{")


def apply_rewrite(item: Raw, state: dict[str, Any], log: list[Raw], undo: list[Raw]) -> Rewrite:
    """Undo or redo an amendment in place, and return the rewrite that reverses that."""
    rewrite = msgspec.json.decode(item, type=Rewrite)
    patch = patches.apply(rewrite.patch, state)
    return Rewrite(rewrite.step, patch, rewrite.log.apply(log), rewrite.undo.apply(undo))
