"""Lazy imports, which keep start-up quick."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


class OnDemand:
    """A stand-in for a module, which imports it when one of its functions is called."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, function: str) -> Callable[..., Any]:
        """Return a function that imports the module, and then calls its function of this name."""
        return lambda *args, **options: getattr(import_module(self._module), function)(
            *args, **options
        )
