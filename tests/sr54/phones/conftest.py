import pytest

from tui.kit import news


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    """In this process, what is painted counts as seen. The real tracker keeps its delay."""
    monkeypatch.setattr(news, "GRACE_SECONDS", 0)
