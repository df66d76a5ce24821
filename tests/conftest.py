import gc
import os
from collections import Counter

import pytest

from sr54.phones import address
from sr54.words import i18n
from tui.forms.past import replaying


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a process of their own."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as `long` all the cases of a `sampled` test but one in so many."""
    seen = Counter()
    for item in items:
        if sampled := item.get_closest_marker("sampled"):
            if seen[item.function] % sampled.kwargs["one_in"]:
                item.add_marker("long")
            seen[item.function] += 1


def pytest_collection_finish():
    """Collect garbage less often, and never among what was imported."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A data folder of its own, in English, whatever the machine's settings."""
    monkeypatch.setenv("SR54_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "TEXTUAL_THEME", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # the tracker starts many times
    for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setattr(replaying, "SLICE_SECONDS", float("inf"))  # whatever the machine's speed
    # Random keys may open the table, which must not listen on a network.
    monkeypatch.setattr(address, "own_hosts", lambda: {"127.0.0.1": "lo"})
    i18n.set_language("en")
    yield tmp_path / "home"
    i18n.set_language("en")
