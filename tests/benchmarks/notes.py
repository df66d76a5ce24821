"""Reading notes, and a foe's suggested move.

python -m tests.benchmarks.notes
"""

import os
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import sr54
from tests.benchmarks.speed import fight, press, start
from tests.platforms import SR54
from tests.sr54.notes.reading import SAMPLE

RUNS = 5


def seconds_of(*arguments, home):
    since, env = time.perf_counter(), os.environ | {"SR54_HOME": str(home)}
    subprocess.run([*SR54, *arguments], check=True, capture_output=True, env=env)
    return time.perf_counter() - since


def time_reading(samples, scratch, run):
    for copies in (1, 10):
        notes = scratch / f"{copies}.md"
        pages = (SAMPLE.replace("## ", f"## {copy} ") for copy in range(copies))
        notes.write_text("\n".join(pages), encoding="utf-8")
        home = scratch / f"home-{run}-{copies}"
        beyond = seconds_of("prepare", notes, home=home) - seconds_of("--version", home=home)
        samples[f"The sample × {copies}, beyond start-up"].append(beyond * 1000)


def time_suggestions(samples, name, path, *, well):
    encounter = sr54.open_save(path)
    state = encounter.history.state
    foes = [c.id for c in state.everyone() if c.side != state.players_side()]
    commands = [sr54.command("settings", foes_play_well=True)] * well
    encounter.play([*commands, sr54.command("turn", target=foes[0])])
    with start(samples, "start", *SR54, path) as terminal:
        terminal.drain(1.5)
        samples[f"{name}, the first"].append(press(terminal, "Z")[0])
        for _turn in range(6):
            press(terminal, "⎋")
            terminal.drain(0.2)
            samples[name].append(press(terminal, "Z")[0])


def main():
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["SR54_HOME"] = str(scratch / "home")
        for run in range(RUNS):
            time_reading(samples, scratch, run)
            for size, combatants in (("usual", 12), ("large", 120)):
                for well in (False, True):
                    path = scratch / f"{size}-{well}-{run}.json"
                    fight(path, combatants, 50)
                    name = f"A suggestion, {size} fight, {'playing well' if well else 'careless'}"
                    time_suggestions(samples, name, path, well=well)
    del samples["start first paint"]
    for name, milliseconds in samples.items():
        print(f"{name}: {median(milliseconds):.0f} ms")


if __name__ == "__main__":
    main()
