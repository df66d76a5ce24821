"""A hook of the wheel's build. It writes a `.pyi` for each old path, since mypy runs no finder."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class OldPathStubs(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a folder of stubs would hide the clone's own packages
            return
        self._folder = TemporaryDirectory()
        moves = runpy.run_path(str(Path(__file__).with_name("moves.py")))
        for old, new in moves["MODULES"].items():
            lines = [f"from {new} import *"] if new else []
            for name, source in moves["NAMES"].get(old, {}).items():
                home, _colon, new_name = source.partition(":")
                if "." not in name:
                    lines += [f"import {home}", f"{name} = {home}.{new_name or name}"]
            stub = Path(self._folder.name, old)
            stub.write_text("\n".join(lines), "utf-8")
            is_package = any(other.startswith(f"{old}.") for other in moves["MODULES"])
            place = old.replace(".", "/") + ("/__init__.pyi" if is_package else ".pyi")
            build_data["force_include"][str(stub)] = place
