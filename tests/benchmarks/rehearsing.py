"""Time `sr54 rehearse` against a plain loop over `resolve`.

python -m tests.benchmarks.rehearsing
"""

import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from core.commands.people.roster import Add
from core.rehearsal.fights import Fights, Plan
from saves.campaign.examples import demo
from saves.files.encounter_file import EncounterFile
from tests.platforms import SR54
from tests.terminal.terminal import tracker

ROOT = Path(__file__).parents[2]
RUNS = 9
FIGHTS = 1000


def baseline():
    loop = [sys.executable, "-m", "tests.benchmarks.plain_loop", "300"]
    return float(subprocess.check_output(loop, cwd=ROOT))


def command(path):
    """Fights a second, from the start of the process to its end."""
    since = time.perf_counter()
    subprocess.check_output([*SR54, "rehearse", path, "--json", "--fights", str(FIGHTS)])
    return FIGHTS / (time.perf_counter() - since)


def first_figure(file):
    with tracker(file) as terminal:
        terminal.drain(0.3)
        since = time.perf_counter()
        terminal.send("H")
        terminal.wait_for("to win")
        return time.perf_counter() - since


def tenfold(history):
    for c in history.state.everyone():
        sheet = replace(c.sheet, name=c.sheet.name or "Spirit")
        history = history.play(Add(sheet=sheet, side=c.side, count=9)).history
    return history


def step_cost(state, fights):
    """Microseconds a step, and steps a fight, once the tactics have met most situations."""
    rehearsed = Fights(Plan(state))
    for number in range(fights):
        rehearsed.ending(number)
    since = time.process_time()
    steps = sum(1 for number in range(fights, 2 * fights) for _ in rehearsed.steps(number))
    return (time.process_time() - since) / steps * 1e6, steps / fights


def peak_mebibytes(path, fights):
    """Of the command and its workers together."""
    process = subprocess.Popen(
        [*SR54, "rehearse", path, "--json", "--fights", str(fights)], stdout=subprocess.DEVNULL
    )
    peaks = {}
    while process.poll() is None:
        with suppress(OSError, TypeError):
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            for pid in (process.pid, *children):
                status = Path(f"/proc/{pid}/status").read_text()
                peaks[pid] = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
        time.sleep(0.05)
    return sum(peaks.values())


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SR54_HOME": home, "LANGUAGE": "en"}
        for package in ("core", "saves", "sr54", "tui"):  # as installing does
            compileall.compile_dir(ROOT / package, quiet=1)
        history = demo("Benchmark", "hold the door", seed=1)
        file = EncounterFile.create(Path(home, "demo.json"), history)

        # In turn, since the machine's speed drifts
        pairs = [(baseline(), command(file.path)) for _ in range(RUNS)]
        plain, ours = (median(speeds) for speeds in zip(*pairs, strict=True))
        print(f"Baseline {plain:.0f} fights a second; rehearse {ours:.0f}: ", end="")
        print(f"{median(new / base for base, new in pairs):.2f} × (target 3)")
        print(f"First figure: {median(first_figure(file) for _ in range(RUNS)):.2f} s (target 1)")

        sizes = (history.state, 300), (tenfold(history).state, 30)
        costs = [[step_cost(*size) for size in sizes] for _ in range(3)]
        for (state, _), runs in zip(sizes, zip(*costs, strict=True), strict=True):
            cost, steps = min(runs)
            print(f"{len(state.combatants)} combatants: {steps:.0f} steps, {cost:.0f} µs each")
        for fights in (1000, 20_000):
            print(f"{fights} fights: {peak_mebibytes(file.path, fights):.0f} MiB in all processes")


if __name__ == "__main__":
    main()
