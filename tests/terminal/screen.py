"""The screen that a running program draws, and the keys that it is sent."""

import time

import pyte

from saves.files.encounter_file import EncounterFile
from tests.platforms import PATIENCE
from tests.tui.gm import keys, told

BYTES = {
    "enter": "\r", "escape": "\x1b", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C",
    "left": "\x1b[D", "tab": "\t", "shift+tab": "\x1b[Z", "backspace": "\x7f", "ctrl+u": "\x15",
}  # fmt: skip


def encoded(script):
    return "".join(BYTES.get(key, key) for key in keys(script)).encode()


class Screen:
    """A subclass has a `process`, and gives `read`, `write` and `hang_up`."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output, self._shown = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, data):
        self.write(data if isinstance(data, bytes) else encoded(data))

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
