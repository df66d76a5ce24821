"""Standing in for a module until one of its functions is called, so that the start is quick."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


class OnDemand:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, function: str) -> Callable[..., Any]:
        """Return a function that imports the module, and then calls its function of this name."""
        return lambda *args, **options: getattr(import_module(self._module), function)(
            *args, **options
        )
