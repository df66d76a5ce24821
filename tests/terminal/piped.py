"""The real tracker with pipes for its terminal, since Windows has no pseudo-terminal like POSIX's.

As a program, this module is `sr54` with a driver that reads standard input and draws on its output.
"""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from tests.platforms import SR54
from tests.terminal.screen import Screen
from tui.__main__ import start
from tui.cli import terminal
from tui.display import tracker_app
from tui.display.keyboard import InputParser

SIZE = 80, 24


class PipedTerminal(Screen):
    def __init__(self, *command):
        super().__init__(SIZE)
        arguments = map(str, command[len(SR54) :])
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._drawn = SimpleQueue()
        Thread(target=self._collect, daemon=True).start()

    def _collect(self):
        with self.process.stdout as output:
            for data in iter(lambda: output.read(1 << 16), b""):
                self._drawn.put(data)

    def read(self, seconds):
        with suppress(Empty):
            data = self._drawn.get(timeout=seconds)
            self.output += data
            return data
        return b""

    def write(self, data):
        self.process.stdin.write(data)

    def hang_up(self):
        self.process.stdin.close()


class PipeDriver(Driver):
    def write(self, data):
        sys.__stdout__.buffer.write(data.replace("\n", "\r\n").encode())
        sys.__stdout__.buffer.flush()

    def _read_keys(self):
        parser = InputParser()
        for data in iter(lambda: os.read(0, 4096), b""):
            for message in (*parser.feed(data.decode()), *parser.pause()):
                self.process_message(message)

    def start_application_mode(self):
        resize = self._app._post_message(events.Resize(Size(*SIZE), Size(*SIZE)))
        asyncio.run_coroutine_threadsafe(resize, asyncio.get_running_loop())
        Thread(target=self._read_keys, daemon=True).start()

    def disable_input(self):
        pass

    def stop_application_mode(self):
        pass


if __name__ == "__main__":
    app = tracker_app.TrackerApp
    tracker_app.TrackerApp = lambda console, _driver: app(console, PipeDriver)
    terminal.require_terminal = lambda: None
    start()
