"""All that exists only so that a program written against a release keeps working.

Importing this installs a finder for the old paths of `moves.py`. The tracker uses none of them.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from sr54.released.moves import MODULES, NAMES

_restored: set[str] = set()


def restore_names() -> None:
    """Give the modules that are loaded, and their classes, the released names that they lost."""
    for old, names in NAMES.items():
        module = sys.modules.get(MODULES.get(old) or old)
        if module is None or old in _restored:
            continue
        _restored.add(old)
        for name, source in names.items():
            home, _colon, new_name = source.partition(":")
            owner, _dot, member = name.rpartition(".")
            value = getattr(import_module(home), new_name or member)
            setattr(getattr(module, owner) if owner else module, member, value)
            if not owner:
                vars(module).get("__all__", []).append(name)


def _lost_name(module: ModuleType, name: str) -> Any:
    if name in NAMES[module.__name__]:
        restore_names()
        return vars(module)[name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


class _StayedLoader(SourceFileLoader):
    """Loads a module that has not moved. Its lost names are restored when one is asked for."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_lost_name, module)


class _OldPaths:
    """A finder and its loader. Subclassing `importlib.abc` would add 28 ms to every start."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            loader: Any = self
            return ModuleSpec(name, loader, is_package=MODULES[name] is None)
        spec = PathFinder.find_spec(name, path) if name in NAMES else None
        if spec and spec.origin:
            spec.loader = _StayedLoader(name, spec.origin)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Put the module itself at its old path, so that patches and pickles reach it."""
        if new := MODULES[module.__name__]:
            sys.modules[module.__name__] = import_module(new)
        restore_names()


sys.meta_path.insert(0, _OldPaths())
