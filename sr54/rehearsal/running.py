"""Rehearsing a fight on every core. Nothing is written anywhere.

The workers are plain child processes. `multiprocessing` would fork a tracker that has threads, or
else run the caller's script again, and its workers outlive a parent that is killed.
"""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import IO, Any, Self

from msgspec import json
from msgspec.structs import replace

from core.model.camps import merge_side_spellings
from core.model.encounter import Encounter
from core.model.limits import MOST_FIGHTS, USUAL_FIGHTS, USUAL_METERS
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.fronts import fighters_by_side
from core.rehearsal.results import Results
from saves.files.disk import is_a_broken_pipe
from sr54.words.rehearsal import verdict_side

_WORK = "import sys; sys.path[:] = sys.argv[1:]; from sr54.rehearsal.worker import work; work()"
_MOST_WORKERS = 8
_BATCH_SECONDS = 0.025
_FIGHTS_WORTH_A_WORKER = 10


def _cores() -> int:
    """Return how many cores this process may use on Linux, or else how many the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start_worker() -> subprocess.Popen[bytes]:
    """Start a worker process with this one's import path, minus the current directory."""
    path = [*filter(None, sys.path), str(Path(__file__).parents[2])]
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _WORK, *path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


class Rehearsal:
    """A rehearsal running in worker processes, which start as soon as it is created.

    `results` covers the fights played so far. Creating one raises `Refused` if there is no fight to
    rehearse.
    """

    def __init__(self, plan: Plan, fights: int = USUAL_FIGHTS, cores: int | None = None) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise ValueError(f"fights must be from 1 to {MOST_FIGHTS}")
        self._plan = json.encode(plan)
        Fights(json.decode(self._plan, type=Plan))
        self.results, self._fights, self._handed_out = Results(), fights, 0
        self._lock, self._stopped, self._error_line = Lock(), False, ""
        count = cores or min(_cores(), _MOST_WORKERS, -(-fights // _FIGHTS_WORTH_A_WORKER))
        self._workers = [_start_worker() for _ in range(count)]
        self._threads = ThreadPoolExecutor(count)
        self._feeding = [self._threads.submit(self._feed, worker) for worker in self._workers]

    def _next_batch(self, size: int) -> range:
        """Reserve the numbers of up to `size` more fights. The range is empty if none are left."""
        with self._lock:
            batch = range(self._handed_out, min(self._handed_out + size, self._fights))
            self._handed_out = batch.stop
        return batch

    def _read_results(self, output: IO[bytes]) -> bytes:
        """Return a worker's next line of JSON, or b"" if it has ended.

        Any other output is kept as its error message.
        """
        for row in output:
            if row.startswith(b"{") and row.endswith(b"\n"):
                return row
            self._error_line = row.decode(errors="replace").strip() or self._error_line
        return b""

    @contextmanager
    def _catching_broken_pipe(self, output: IO[bytes]) -> Iterator[None]:
        """Catch a broken pipe to a worker, and read its error message instead.

        A worker may be stopped at any time, or fail before it has read its plan.
        """
        try:
            yield
        except OSError as error:
            if not is_a_broken_pipe(error):
                raise
            self._read_results(output)

    def _feed(self, worker: subprocess.Popen[bytes]) -> None:
        """Send a worker the plan and then batches of fights, adding up its results.

        Batches start small and grow until one takes a moment, so that results come early and often.
        """
        assert worker.stdin and worker.stdout
        with suppress(OSError), worker, self._catching_broken_pipe(worker.stdout):
            worker.stdin.write(self._plan + b"\n")
            size = 1
            while batch := self._next_batch(size):
                since = monotonic()
                worker.stdin.write(b"[%d, %d]\n" % (batch.start, batch.stop))
                worker.stdin.flush()
                if not (answer := self._read_results(worker.stdout)):
                    return
                with self._lock:
                    self.results = Results.total((self.results, json.decode(answer, type=Results)))
                if monotonic() - since < _BATCH_SECONDS:
                    size *= 2

    def wait(self, seconds: float | None = None) -> bool:
        """Wait up to `seconds`, or to the end, and return whether the rehearsal is over.

        If a worker has failed, stop the others and raise `ChildProcessError`.
        """
        _done, running = wait(self._feeding, seconds)
        failures = [worker.returncode for worker in self._workers if worker.returncode]
        short = not running and self.results.fights < self._fights
        if (failures or short) and not self._stopped:
            self.stop()
            raise ChildProcessError(self._error_line or f"status {failures[0] if failures else 0}")
        return not running

    def stop(self) -> None:
        """Kill the workers and wait for their threads to end, keeping the results so far."""
        self._stopped = True
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def rehearse(
    encounter: Encounter,
    fights: int = USUAL_FIGHTS,
    seed: int | None = None,
    meters: int = USUAL_METERS,
    cores: int | None = None,
    sharp: Iterable[str] = (),
) -> Results:
    """Simulate the fight `fights` times from its current state, and return the results.

    The `sharp` sides play well.
    """
    sharp = (sharp,) if isinstance(sharp, str) else tuple(sharp)
    with Rehearsal(Plan(encounter, seed, meters, sharp), fights, cores) as rehearsal:
        rehearsal.wait()
    sides = dict.fromkeys(c.side for c in encounter.combatants.values())
    return replace(rehearsal.results, sides=tuple(sides))


def rehearsal_json(encounter: Encounter, results: Results) -> dict[str, Any]:
    """Return the results as the dict that `sr54 rehearse --json` prints."""
    fight = merge_side_spellings(encounter)

    def fate(id: str) -> dict[str, float]:
        down, dead = results.down.get(id, 0), results.dead.get(id, 0)
        return {"down": results.share(down), "dead": results.share(dead)}

    return {
        "fights": results.fights,
        "wins": {side: results.chance(side) for side in fighters_by_side(encounter)},
        "undecided": results.undecided,
        "rounds": results.rounds,
        "combatants": {c.id: fate(c.id) for c in encounter.everyone()},
        "dealt": {c.id: results.boxes_dealt(c.id) for c in encounter.everyone()},
        "most_feared": results.most_feared(
            verdict_side(fight, fighters_by_side(fight)), encounter.combatants
        ),
    }
