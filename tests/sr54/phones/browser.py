"""A real Chromium at a phone's size."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.platforms import PATIENCE
from tests.sr54.phones.served import INSECURE_HOST

NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
_QUIET = "--disable-background-networking", "--disable-quic", "--no-proxy-server"

needs_a_browser = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("SR54_REQUIRE_BROWSER")),
    reason="there is no Chromium on the PATH",
)
expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    only_ours = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[only_ours, *_QUIET])
        yield browser
        browser.close()


def sit(page, link, name):
    page.goto(link)
    tap(page, name)
    page.wait_for_url("**/s/*")
    page.locator("#vitals", has_text=name).wait_for()
    page.wait_for_load_state()
    return page


def check_looks(page):
    expect(page.locator(".loading")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def choose(page, field, start):
    """Pick, in the form's list that has this label, the first entry that starts so."""
    select = page.locator(f'fieldset[data-label="{field}"]:visible select')
    select.wait_for()
    labels = select.locator("option").all_inner_texts()
    select.select_option(label=next(label for label in labels if label.startswith(start)))


def start_move(page, title):
    """Tap a move, wherever it is."""
    page.locator("nav [data-tab=act]").tap()
    button = page.locator("#moves").get_by_role(
        "button", name=title, exact=True, include_hidden=True
    )
    if not button.is_visible():
        page.locator("#more-moves summary").tap()
    button.tap()
