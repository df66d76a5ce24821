"""A program on a real pseudo-terminal, with the screen that it draws."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

from saves.files.encounter_file import EncounterFile
from tests.tui.gm import keys, told

SR54 = [sys.executable, "-m", "tui"]
PATIENCE = 30
BYTES = {
    "enter": "\r", "escape": "\x1b", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C",
    "left": "\x1b[D", "tab": "\t", "shift+tab": "\x1b[Z", "backspace": "\x7f", "ctrl+u": "\x15",
}  # fmt: skip


def encoded(script):
    return "".join(BYTES.get(key, key) for key in keys(script)).encode()


class Terminal:
    def __init__(self, *command, size=(80, 24), env=None, controlling=True):
        self.fd, slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output, self._shown = b"", 0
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

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, columns, rows):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(max(1, rows), max(1, columns))

    def send(self, data):
        os.write(self.fd, data if isinstance(data, bytes) else encoded(data))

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

    def drain(self, quiet=0.1):
        while self.read(quiet):
            pass

    @property
    def text(self):
        self.stream.feed(self.output[self._shown :])
        self._shown = len(self.output)
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = "\n".join(self.screen.display)
        return self._text

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            time.sleep(0.02)  # checking at each write would cost more than the paint
            while self.read(0) and time.monotonic() < deadline:
                pass
        return self

    def wait_for(self, words):
        return self.wait_until(lambda: words in self.text)

    def wait_for_step(self, file, words):
        """Wait for the save, since a form's preview shows the same words before Enter."""
        return self.wait_until(lambda: words in told(EncounterFile(file.path).history))

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None).drain()
        return self.process.returncode


def tracker(file, *options, **settings):
    return Terminal(*SR54, *options, file.path, **settings).wait_for("? help")
