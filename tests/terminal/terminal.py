"""A program on a real pseudo-terminal, with the screen that it draws."""

import os
import select
import signal
import struct
import subprocess

import pytest

from tests.platforms import SR54, WINDOWS
from tests.terminal.screen import Screen

if not WINDOWS:
    import fcntl
    import termios


class Terminal(Screen):
    def __init__(self, *command, size=(80, 24), env=None, controlling=True):
        if WINDOWS:
            pytest.skip("it needs a POSIX pseudo-terminal")
        super().__init__(size)
        self.fd, slave = os.openpty()
        self.resize(*size)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "COLORTERM")
        }

        def take_terminal():
            # Tests that are run under nohup or in the background inherit these as ignored.
            for how in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                signal.signal(how, signal.SIG_DFL)
            if controlling:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=take_terminal,
            env=inherited | {"TERM": "xterm-256color"} | (env or {}),
        )
        os.close(slave)

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, columns, rows):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(max(1, rows), max(1, columns))

    def write(self, data):
        os.write(self.fd, data)

    def read(self, seconds):
        """What arrives first within `seconds`, if anything."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.fd, 1 << 16)
        except OSError:  # the program has ended
            return b""
        self.output += data
        return data


def tracker(file, *options, **settings):
    return Terminal(*SR54, *options, file.path, **settings).wait_for("? help")
