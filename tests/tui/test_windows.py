"""What differs on Windows, as far as it can be tried on any system."""

import errno
import sys

import pytest

from saves.files import disk
from sr54.words import i18n
from tests.platforms import WINDOWS
from tui.cli.output import shell_word
from tui.display import keyboard


def test_esc_and_the_next_key_are_two_keys_however_fast(monkeypatch):
    parser = keyboard.TimedParser()
    assert [key.key for key in parser.feed("\x1b\r\x1bn\0A")] == [
        "escape",
        "enter",
        "escape",
        "n",
        "A",
    ]
    monkeypatch.setattr(keyboard, "ESCAPE_SECONDS", 1000)
    assert [*parser.feed("\x1b"), *parser.tick()] == []
    monkeypatch.setattr(keyboard, "ESCAPE_SECONDS", 0)
    assert [key.key for key in parser.tick()] == ["escape"]


@pytest.mark.parametrize(
    ("path", "typed"),
    [(r"C:\Users\Zoé\lab.json", r"C:\Users\Zoé\lab.json"), (r"C:\l'été $1", r"'C:\l''été $1'")],
)
def test_a_path_to_copy_is_quoted_for_powershell(monkeypatch, path, typed):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_word(path) == typed


def test_a_closed_pipe_is_known_by_its_windows_error(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert disk.is_a_broken_pipe(OSError(errno.EINVAL, "Invalid argument"))


@pytest.mark.skipif(not WINDOWS, reason="it asks Windows for its language")
def test_a_french_windows_starts_in_french(monkeypatch):
    from ctypes import windll

    monkeypatch.delenv("LANG")
    monkeypatch.setattr(windll.kernel32, "GetUserDefaultUILanguage", lambda: 0x040C)
    assert i18n.locale_language() == "fr"


@pytest.mark.skipif(not WINDOWS, reason="it needs Textual's driver for Windows")
def test_the_console_driver_gives_its_thread_our_parser(monkeypatch):
    from textual.drivers import win32, windows_driver

    from tui.display.windows import ConsoleDriver

    monkeypatch.setattr(win32, "XTermParser", win32.XTermParser)
    monkeypatch.setattr(windows_driver.WindowsDriver, "start_application_mode", lambda _self: None)
    object.__new__(ConsoleDriver).start_application_mode()
    assert isinstance(win32.XTermParser(debug=False), keyboard.TimedParser)
