"""WebKit, the engine of Safari, in the narrowest window that it allows, on a virtual screen."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.platforms import PATIENCE

DRIVER = shutil.which("WebKitWebDriver")
_FOLDERS = "lib*/*/webkit2gtk-4*", "lib*/webkit2gtk-4*"
BROWSERS = [str(one) for folder in _FOLDERS for one in Path("/usr").glob(f"{folder}/MiniBrowser")]

needs_webkit = pytest.mark.skipif(
    not ((DRIVER and BROWSERS and shutil.which("Xvfb")) or os.environ.get("SR54_REQUIRE_BROWSER")),
    reason="it needs WebKitGTK's driver and Xvfb",
)


class Page:
    """A page whose every action waits until it can be done, and keeps reading the GM's terminal."""

    def __init__(self, driver, gm):
        self.driver, self._gm = driver, gm

    def _wait(self, attempt):
        def tried(_driver):
            self._gm.drain(0)
            return attempt()

        wait = WebDriverWait(self.driver, PATIENCE, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(tried)

    def _shown(self, selector, text):
        found = self.driver.find_elements("css selector", selector)
        return [one for one in found if one.is_displayed() and text.lower() in one.text.lower()]

    def find(self, selector, text=""):
        return self._wait(lambda: self._shown(selector, text))[0]

    def wait_until_gone(self, selector):
        self._wait(lambda: not self._shown(selector, ""))

    def tap(self, text, selector="button"):
        def tapped():
            for one in self._shown(selector, text)[:1]:
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", one)
                if one.value_of_css_property("pointer-events") != "none":
                    one.click()
                    return True
            return False

        self._wait(tapped)

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    def sit(self, name):
        self.driver.get(self._gm.link)
        self.tap(name)
        self.find("#vitals", name)
        self.wait_until_gone(".loading")
        return self

    def fits_its_width(self):
        return self.driver.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"
        )


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "500x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(gm):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = BROWSERS[0]
    options.add_argument("--automation")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(DRIVER, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(360, 700)
            yield Page(driver, gm)
