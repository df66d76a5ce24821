import pytest

from tui.kit import news


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    """In this process, what is painted counts as seen. The real tracker keeps its delay."""
    monkeypatch.setattr(news, "GRACE_SECONDS", 0)


@pytest.fixture
def phone():
    """Make pages that must raise no error, break no policy and load nothing from elsewhere."""
    from tests.sr54.phones.browser import CHROMIUM, PHONE, chromium  # slow to import
    from tests.sr54.phones.served import INSECURE_HOST

    faults = []

    def new_page(**options):
        page = browser.new_context(**(PHONE | options)).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda made: INSECURE_HOST in made.url or faults.append(made.url))
        return page

    assert CHROMIUM
    with chromium() as browser:
        yield new_page
    assert faults == []
