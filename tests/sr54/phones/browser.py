"""A real Chromium at a phone's size."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.sr54.phones.served import INSECURE_HOST

NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
_QUIET = "--disable-background-networking", "--disable-quic", "--no-proxy-server"


@contextmanager
def chromium():
    only_ours = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[only_ours, *_QUIET])
        yield browser
        browser.close()


def sit(page, link, name):
    page.goto(link)
    page.get_by_role("button", name=name).tap()
    page.wait_for_url("**/s/*")
    page.locator("#vitals", has_text=name).wait_for()
    page.wait_for_load_state()
    return page
