"""Textual's terminal driver, adapted to slow or dropped SSH connections."""

import os
import re
import select
import sys
from codecs import getincrementaldecoder

from textual.drivers.linux_driver import LinuxDriver

from tui.display.keyboard import ESCAPE_SECONDS, InputParser

# Modes that outlive a dropped connection: the kitty keyboard, which also disables ssh's `~.`,
# and resizes sent as input.
_SUPPRESSED_MODES = re.compile(r"\x1b\[(>\d+u|<u|\?2048\$p)")


class SshDriver(LinuxDriver):
    """A driver that parses keys itself, and avoids modes that outlive a lost connection."""

    def start_application_mode(self) -> None:
        """Start drawing, on standard output if standard error is not a terminal."""
        if not (sys.__stderr__ and sys.__stderr__.isatty()):
            self._file = sys.__stdout__
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        """Write to the terminal, dropping suppressed modes and limiting mouse motion to drags."""
        if data.startswith("\x1b[?1003"):  # report mouse motion only while dragging
            data = data.replace("1003", "1002")
        if not _SUPPRESSED_MODES.fullmatch(data):
            super().write(data)

    def _get_terminal_size(self) -> tuple[int, int]:
        """Return the size of the terminal that input comes from, or 80 by 24 if it is unknown.

        Textual asks standard output and $LINES, which may be redirected or out of date.
        """
        try:
            columns, rows = os.get_terminal_size(self.fileno)
        except OSError:
            columns = rows = 0
        return columns or 80, rows or 24

    def _read(self, seconds: float) -> bytes | None:
        """Return the next input, or None after `seconds`. Exit if the terminal has hung up."""
        if not select.select([self.fileno], [], [], seconds)[0]:
            return None
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            os._exit(1)  # hung up: all is on disk, and there is no terminal to restore
        return data

    def run_input_thread(self) -> None:
        """Read terminal input and send the app its key, mouse and paste events, until it exits."""
        keyboard = InputParser()
        decode = getincrementaldecoder("utf-8")(errors="replace").decode
        while not self.exit_event.is_set():
            data = self._read(ESCAPE_SECONDS if keyboard.waiting else 0.1)
            for message in keyboard.feed(decode(data)) if data else keyboard.pause():
                self.process_message(message)
