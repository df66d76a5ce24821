"""A rehearsal's worker process: it reads a plan, then returns results for each batch of fights."""

import gc
import os
import signal
import sys
from queue import SimpleQueue
from threading import Thread

from msgspec import json

from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results


def _read_requests(requests: SimpleQueue[bytes]) -> None:
    """Queue each line of standard input, and exit the process when it closes.

    The system closes the pipe however the parent ends, even if it is killed.
    """
    for request in sys.stdin.buffer:
        requests.put(request)
    os._exit(0)


def work() -> None:
    """Simulate the batches of fights requested on standard input, until it closes."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # Ctrl+C reaches the whole group
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(5)  # keep the tracker responsive
    gc.freeze()
    gc.set_threshold(100_000)  # a fight leaves almost no cycles to collect
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_requests, args=(requests,), daemon=True).start()
    fights = Fights(json.decode(requests.get(), type=Plan))
    while True:
        results = Results()
        for number in range(*json.decode(requests.get(), type=tuple[int, int])):
            results.add(fights.start, fights.ending(number))
        sys.stdout.buffer.write(json.encode(results) + b"\n")
        sys.stdout.buffer.flush()
