"""Textual's terminal driver, made to stand an SSH connection."""

import os
import re
import select
from codecs import getincrementaldecoder

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

ESCAPE = "\x1b"
ESCAPE_SECONDS = 0.05
# An Escape that starts no terminal sequence is the key, whatever follows it in the same packet.
_LONE_ESCAPE = re.compile(r"\x1b(?!\[|O[A-Z]|O\Z)")


class SshDriver(LinuxDriver):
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
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")(errors="replace").decode
        held = ""  # a last Escape, which may be the first byte of an arrow key
        while not self.exit_event.is_set():
            data = self._read(ESCAPE_SECONDS if held else 0.1)
            text, held = held + decode(data or b""), ""
            if data and text.endswith(ESCAPE):
                text, held = text[:-1], ESCAPE
            for index, piece in enumerate(_LONE_ESCAPE.split(text)):
                if index:
                    self.process_message(events.Key("escape", ESCAPE))
                for message in parser.feed(piece) if piece else ():
                    self.process_message(message)
            for message in parser.tick():
                self.process_message(message)
