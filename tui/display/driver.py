"""Textual's terminal driver, made to stand an SSH connection."""

import os
import re
import select
import sys
from codecs import getincrementaldecoder

from textual.drivers.linux_driver import LinuxDriver

from tui.display.keyboard import Keyboard

ESCAPE_SECONDS = 0.05
# Modes that outlive a dropped connection: the kitty keyboard, which also disables ssh's `~.`,
# and resizes sent as input.
_LEFT_OFF = re.compile(r"\x1b\[(>\d+u|<u|\?2048\$p)")


class SshDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        """Textual draws on standard error, which may have been sent to a file."""
        if not (sys.__stderr__ and sys.__stderr__.isatty()):
            self._file = sys.__stdout__
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        if data.startswith("\x1b[?1003"):  # nothing follows the pointer, except while dragging
            data = data.replace("1003", "1002")
        if not _LEFT_OFF.fullmatch(data):
            super().write(data)

    def _get_terminal_size(self) -> tuple[int, int]:
        """Textual asks standard output and $LINES, which may be redirected or out of date."""
        try:
            columns, rows = os.get_terminal_size(self.fileno)
        except OSError:
            columns = rows = 0
        return columns or 80, rows or 24

    def _read(self, seconds: float) -> bytes | None:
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
        keyboard = Keyboard()
        decode = getincrementaldecoder("utf-8")(errors="replace").decode
        while not self.exit_event.is_set():
            data = self._read(ESCAPE_SECONDS if keyboard.waiting else 0.1)
            for message in keyboard.feed(decode(data)) if data else keyboard.pause():
                self.process_message(message)
