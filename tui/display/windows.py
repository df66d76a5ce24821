"""Textual's driver for Windows, with the tracker's own key parser."""

import sys

from tui.display.keyboard import TimedParser

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    class ConsoleDriver(WindowsDriver):
        """A driver whose input thread reads Esc and the key behind it as two keys."""

        def start_application_mode(self) -> None:
            # The thread makes its parser by this name, and offers no other way to give it one.
            win32.XTermParser = lambda debug: TimedParser()  # type: ignore[assignment,attr-defined]
            super().start_application_mode()
