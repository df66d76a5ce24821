"""Time the tracker on a pseudo-terminal, beside an empty Textual app.

python -m tests.benchmarks.speed
"""

import compileall
import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import core
import saves
import sr54
import tui
from core.commands.fight.settings import WriteNote
from core.commands.fight.turns import GiveTurn, Next
from core.commands.fight.wounds import Heal
from core.commands.magic.casting import Cast
from core.commands.people.roster import Add
from core.commands.weapons.attacks import Attack
from core.engine.replay import Replay
from core.engine.resolving import resolve
from core.mechanics.magic.targeting import Target
from core.mechanics.weapons.blows import Defender
from core.model.encounter import Lore
from saves.campaign.examples import demo, stock_sheets
from saves.campaign.folder import encounter_listing, encounters
from saves.files.encounter_file import EncounterFile
from saves.timeline.amending import Amend
from saves.timeline.history import History, Step
from saves.timeline.rewinding import rewind
from tests.platforms import SR54
from tests.terminal.terminal import Terminal

RUNS = 9
LISTED = 500
EXTRA_STARTS = 4  # in each run, since a start varies far more than a key
PRESSES = 12
REPLAYED = 200
SMALL, WIDE = (80, 24), (160, 48)
QUIET = 0.06  # a paint is over after this long without a byte


def fight(path, combatants, steps):
    """The demo, filled up, after a mix of turns, shots, spells and healing."""
    history = demo("Benchmark", "hold the door", seed=1)
    extras = Add(side="gang", sheet=stock_sheets()["guard"], count=combatants - 9)
    history = history.play(extras).history
    cycle = (
        Next(),
        Attack(attacker="ni", weapon="light_pistol", targets=(Defender("brick"),), reload=True),
        Next(),
        Cast(caster="elsa", spell="manabolt", targets=(Target("brick"),)),
        Heal(target="brick", boxes=9),
        Next(),
        Heal(target="elsa", boxes=9, kind="stun"),
    )
    for index in range(steps - 2):
        step = history.play(cycle[index % len(cycle)])
        assert isinstance(step, Step), step
        history = step.history
    return EncounterFile.create(
        path, history.play(GiveTurn(target="elsa")).history
    ).path.read_bytes()


def paint(terminal, since):
    """Milliseconds until the last byte, and how many bytes."""
    size = len(terminal.read(5))
    assert size, "nothing was painted"
    last = time.perf_counter()
    while data := terminal.read(QUIET):
        size, last = size + len(data), time.perf_counter()
    return (last - since) * 1000, size


def press(terminal, key):
    since = time.perf_counter()
    terminal.send(key)
    return paint(terminal, since)


def start(samples, name, *command, size=SMALL):
    since = time.perf_counter()
    terminal = Terminal(*command, size=size, env={"COLORTERM": "truecolor"})  # the most bytes
    while b"help" not in terminal.output:
        assert terminal.read(10), terminal.output
    samples[f"{name} first paint"].append(
        ((time.perf_counter() - since) * 1000, len(terminal.output))
    )
    terminal.drain(0.3)
    return terminal


def mebibytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def time_keys(samples, name, terminal):
    def settle(keys):
        press(terminal, keys)  # or else a busy machine reads Esc and the next key as one
        terminal.drain(0.15)

    terminal.drain(0.7)  # the GM reads the screen first
    for index in range(PRESSES + 1):
        opened = press(terminal, "c")
        samples[f"{name} form" if index else f"{name} first form"].append(opened)
        settle("⎋")
    settle("c")
    samples[f"{name} filter"] += [press(terminal, key) for key in "fir⌫⌫⌫" * (PRESSES // 6)]
    settle("f⏎ b⏎ 7")
    samples[f"{name} net hit"] += [press(terminal, key) for key in "→→→←←←" * (PRESSES // 6)]
    settle("⎋⎋")
    settle("R ↓↓↓↓↓↓⏎")
    samples[f"{name} reopened"] += [press(terminal, key) for key in "3⌫" * (PRESSES // 2)]
    settle("⎋⎋⎋")
    samples[f"{name} cursor"] += [press(terminal, "↓") for _ in range(PRESSES)]
    samples[f"{name} turn"] += [press(terminal, "n") for _ in range(PRESSES)]
    terminal.drain(0.3)
    samples["idle"].append((0, len(terminal.read(2))))
    samples[f"{name} memory"].append((mebibytes(terminal), 0))


def time_replay(samples, path):
    """The last 200 steps of the usual fight, in this process."""
    today = EncounterFile(path).history
    step = len(today.log) - REPLAYED + 1
    past = rewind(today, step)
    takes = [one.take for one in past.steps]

    def resolving():
        state = past.state
        for take in takes:
            state = resolve(state, take.command).encounter

    def replaying():
        replay = Replay(past.state, Lore(), past.later)
        for take in takes:
            replay.again(take)

    def playing():
        history = History(past.state)
        for take in takes:
            history = history.play(take.command).history

    def amending():
        amended = today.play(Amend(step=step, command=WriteNote(text="first"), insert=True))
        assert isinstance(amended, Step), amended

    for work in (resolving, replaying, playing, amending) * 3:
        since = time.perf_counter()
        work()
        samples[work.__name__].append(((time.perf_counter() - since) * 1000, 0))


def one_run(samples, usual, large):
    empty = sys.executable, "-m", "tests.benchmarks.empty_app"
    commands = {"empty": empty, "usual": (*SR54, usual), "large": (*SR54, large)}
    for name in [*commands] * EXTRA_STARTS:
        with start(samples, name, *commands[name]):
            pass
    with start(samples, "empty", *empty) as terminal:
        samples["empty key"] += [press(terminal, "x") for _ in range(PRESSES * 2)]
        samples["empty memory"].append((mebibytes(terminal), 0))
    saved = usual.read_bytes()
    time_replay(samples, usual)
    for name, size in (("usual", SMALL), ("wide", WIDE)):
        usual.write_bytes(saved)
        with start(samples, name, *SR54, usual, size=size) as terminal:
            time_keys(samples, name, terminal)
    with start(samples, "large", *SR54, large) as terminal:
        samples["large turn"] += [press(terminal, "n") for _ in range(PRESSES)]
        samples["large memory"].append((mebibytes(terminal), 0))


# What is timed, its target as a multiple of the empty app's key, and its target in bytes
KEYS = (
    ("Cursor move", "cursor", 2, 1500),
    ("Next turn, saved and painted", "turn", 3.5, None),
    ("A key in a filter", "filter", 4, None),
    ("Moving a net hit", "net hit", 3, None),
    ("A key in a reopened step", "reopened", 4, None),
    ("Opening a form", "form", 8, 12_000),
    ("Opening the first form", "first form", 8, 12_000),
)


def report(samples):
    ms = {name: median(value for value, _ in runs) for name, runs in samples.items()}
    size = {name: median(count for _, count in runs) for name, runs in samples.items()}

    def row(label, name, base, target, most_bytes=None):
        ratio = ms[name] / ms[base]
        missed = ratio > target or (most_bytes and size[name] > most_bytes)
        targets = f"{target}; {most_bytes} B" if most_bytes else target
        figures = f"{label:38}{ms[name]:7.1f} ms {size[name]:6.0f} B {ratio:5.2f} × {base}"
        print(figures, f"(target {targets})", "MISSED" if missed else "")

    print(f"Empty app: first paint {ms['empty first paint']:.0f} ms, key {ms['empty key']:.1f} ms")
    row("First paint", "usual first paint", "empty first paint", 1.4)
    for label, name, target, most in KEYS:
        row(label, f"usual {name}", "empty key", target, most)
    for label, name, target, most in KEYS:
        row(f"160×48: {label}", f"wide {name}", "empty key", 2 * target, most and 2 * most)
    row("Large fight: a turn", "large turn", "usual turn", 2.5)
    row("Large fight: first paint", "large first paint", "usual first paint", 1.3)
    row(f"Replaying {REPLAYED} steps", "replaying", "resolving", 2)
    row("The whole amendment", "amending", "playing", 2)
    print(f"Idle: {max(count for _, count in samples['idle'])} bytes in 2 s")
    peaks = (f"{n} {ms[f'{n} memory']:.0f} MiB" for n in ("empty", "usual", "wide", "large"))
    print("Peak memory:", ", ".join(peaks), "(target 60)")


def time_listing(data):
    folder = encounters()
    folder.mkdir()
    for n in range(LISTED):
        (folder / f"{n}.json").write_bytes(data)
    for label in ("first", "later"):
        since = time.perf_counter()
        encounter_listing(folder)
        print(
            f"Listing {LISTED} usual fights, {label}: {(time.perf_counter() - since) * 1000:.0f} ms"
        )


def main():
    for package in (core, saves, sr54, tui):  # as installing does
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SR54_HOME": folder, "LANGUAGE": "en"}
        usual, large = Path(folder, "usual.json"), Path(folder, "large.json")
        files = {usual: fight(usual, 12, 500), large: fight(large, 120, 5000)}
        print("Saves:", ", ".join(f"{len(data) / 1e6:.2f} MB" for data in files.values()))
        samples = defaultdict(list)
        for _ in range(RUNS):
            for path, data in files.items():
                path.write_bytes(data)
            one_run(samples, usual, large)
        report(samples)
        time_listing(files[usual])


if __name__ == "__main__":
    main()
