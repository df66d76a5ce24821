"""What the tests need to know of the system that they run on."""

import sys

import pytest

WINDOWS = sys.platform == "win32"
SR54 = [sys.executable, "-m", "tui"]
PATIENCE = 30  # seconds


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"it needs POSIX's {what}")
