"""Computing, applying and inverting patches between two JSON objects."""

from typing import Any

from msgspec import DecodeError

# [path, value] sets a value, and [path] deletes one.
Patch = list[list[Any]]
# What reading or applying a patch can raise, once a save has been edited by hand
PATCH_ERRORS = DecodeError, LookupError, TypeError, ValueError, RecursionError


def diff(old: dict[str, Any], new: dict[str, Any], path: tuple[str, ...] = ()) -> Patch:
    """Return the patch that turns `old` into `new`."""
    patch: Patch = [[[*path, key]] for key in old if key not in new]
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            patch += diff(old[key], value, (*path, key))
        else:
            patch.append([[*path, key], value])
    return patch


def apply(patch: Patch, value: dict[str, Any]) -> Patch:
    """Change `value` in place, and return the patch that changes it back."""
    inverse: Patch = []
    for path, *new in patch:
        *parents, key = path
        holder = value
        for parent in parents:
            holder = holder[parent]
        inverse.append([path, holder[key]] if key in holder else [path])
        if new:
            holder[key] = new[0]
        else:
            del holder[key]
    return inverse[::-1]
