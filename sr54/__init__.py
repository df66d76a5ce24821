"""The Python API of SR54 Tracker, and all that front ends share. docs/python.md is its manual.

The API is loaded when one of its names is first asked for, or the tracker would start later.
"""

from importlib import import_module
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sr54.api.names import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from sr54 import headless` asks here first, and must not load the API.
        if not PathFinder.find_spec(name, __spec__.submodule_search_locations):
            api = import_module("sr54.api.names")
            if name in ("__all__", *api.__all__):
                return getattr(api, name)
        raise AttributeError(f"module 'sr54' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *import_module("sr54.api.names").__all__]
