"""One process of a rehearsal. It reads a plan, then answers each range of fights with figures."""

import gc
import os
import signal
import sys
from queue import SimpleQueue
from threading import Thread

from msgspec import json

from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results


def _listen(requests: SimpleQueue[bytes]) -> None:
    """However the parent ends, even killed outright, the system closes its end of the pipe."""
    for request in sys.stdin.buffer:
        requests.put(request)
    os._exit(0)


def work() -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # Ctrl+C reaches the whole group
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(5)  # the GM's keys come first
    gc.freeze()
    gc.set_threshold(100_000)  # a fight leaves almost no cycles to collect
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    fights = Fights(json.decode(requests.get(), type=Plan))
    while True:
        results = Results()
        for number in range(*json.decode(requests.get(), type=tuple[int, int])):
            results.add(fights.start, fights.ending(number))
        sys.stdout.buffer.write(json.encode(results) + b"\n")
        sys.stdout.buffer.flush()
