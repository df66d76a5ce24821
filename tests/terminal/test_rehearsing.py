"""`sr54 rehearse` and its workers, as real processes."""

import json
import os
import signal
import subprocess
import sysconfig
from pathlib import Path

import psutil
import pytest

from core.commands.fight.turns import Next
from core.rehearsal.fights import Plan
from saves.campaign import folder
from sr54.api.script import play_all
from sr54.rehearsal import running as rehearsing
from sr54.rehearsal.running import rehearse
from tests.platforms import SR54, needs_posix
from tests.terminal.terminal import Terminal, tracker
from tests.tui.gm import apply, demo_file


def run(*arguments, **options):
    command = [*SR54, "rehearse", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def workers(pid):
    return [child.pid for child in psutil.Process(pid).children()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.long
def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores():
    state = demo_file().history.state
    one, three = (rehearse(state, 40, seed=3, cores=cores) for cores in (1, 3))
    assert one == three != rehearse(state, 40, seed=4)
    assert one.fights == sum(one.wins.values()) == sum(one.lengths.values()) == 40


def test_the_json_and_the_table_agree_and_nothing_is_written(home, tmp_path):
    file = demo_file()
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    printed = run(file.path, "--fights", 20, "--seed", 1, "--json")
    figures = json.loads(printed.stdout)
    assert list(figures) == [
        "fights",
        "wins",
        "undecided",
        "rounds",
        "combatants",
        "dealt",
        "most_feared",
    ]
    assert list(figures["combatants"]) == list(file.history.state.combatants)
    assert sum(figures["wins"].values()) + figures["undecided"] == pytest.approx(1)
    table = run(file.path, "--fights", 20, "--seed", 1, "--ascii").stdout
    assert f"for runners: {figures['wins']['runners']:.0%} to win" in table
    paul = next(row for row in table.splitlines() if "Paul" in row).split()
    assert paul[2:6:2] == [f"{share:.0%}" for share in figures["combatants"]["paul"].values()]
    assert float(paul[-1]) == pytest.approx(figures["dealt"]["paul"], abs=0.051)
    assert table.isascii() and "movement, morale, talk" in table
    assert printed.stderr == ""
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_a_folder_named_like_one_of_our_packages_does_not_mislead_a_worker(tmp_path, monkeypatch):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/__init__.py").write_text("raise SystemExit('the wrong one')")
    monkeypatch.chdir(tmp_path)
    assert rehearse(demo_file().history.state, 2).fights == 2


@pytest.mark.parametrize(
    ("option", "value"),
    [("--fights", 0), ("--fights", "many"), ("--fights", 10**9), ("--range", -1), ("--seed", -1)],
)
def test_a_bad_number_is_named(option, value):
    done = run(demo_file().path, option, value)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"Invalid value for '{option}'" in done.stderr


def test_one_side_is_no_fight_until_the_party_is_lent():
    play_all(demo_file(), [Next()])
    lair = folder.create(folder.blank_history("Lair"))
    apply(lair, {"do": "extra", "name": "Rat", "pool": 1, "initiative": 1, "side": "rats"})
    done = run(lair.path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "it takes two sides" in done.stderr
    assert "Easy for runners" in run(lair.path, "--party", "--fights", 20).stdout
    assert run(lair.path, "--party", "--sample").stdout.endswith("Win: runners\n")


@pytest.mark.parametrize("ending", ["ctrl+c", "hang-up", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("on_screen", [False, True])
@pytest.mark.sampled(one_in=4)
def test_no_worker_is_left_behind(ending, on_screen):
    """The fight is so long that the workers would never end by themselves."""
    crowd = {"do": "extra", "name": "Wall", "pool": 9, "initiative": 1, "armor": 9, "count": 200}
    file = demo_file(crowd | {"side": "gang"}, crowd | {"side": "runners"})
    with tracker(file) if on_screen else Terminal(*SR54, "rehearse", file.path) as terminal:
        terminal.send("H" if on_screen else "")
        terminal.wait_for("/1000 fights")
        pids = terminal.wait_until(lambda: workers(terminal.process.pid)) and workers(
            terminal.process.pid
        )
        if ending == "ctrl+c":
            terminal.send(b"\x03")
        elif ending == "hang-up":
            terminal.hang_up()
            terminal.read = lambda _seconds: b""
        else:
            terminal.process.send_signal(signal.Signals[ending])
        terminal.wait_for_exit()
        terminal.wait_until(lambda: not any(map(is_running, pids)))
        assert b"Traceback" not in terminal.output


def test_a_worker_that_is_killed_is_reported():
    with Terminal(*SR54, "rehearse", demo_file().path, "--fights", 100_000) as terminal:
        terminal.wait_for("/100000 fights")
        os.kill(workers(terminal.process.pid)[-1], signal.SIGKILL)
        assert terminal.wait_for_exit() == 2
        assert "The rehearsal broke off" in terminal.text


@needs_posix("symbolic links")
def test_a_worker_takes_the_standard_library_before_what_is_installed_beside_us(tmp_path):
    for package in ("core", "saves", "sr54", "tui"):
        (tmp_path / package).symlink_to(Path(__file__).parents[2] / package)
    (tmp_path / "dataclasses.py").write_text("raise SystemExit('the backport')")
    installed = sysconfig.get_path("purelib")
    script = (
        f"import sys; sys.path.insert(sys.path.index({installed!r}), {str(tmp_path)!r});"
        "import sr54; print(sr54.__file__, sr54.rehearse(sr54.demo_save().history.state, 2).fights)"
    )
    printed = subprocess.check_output([SR54[0], "-P", "-c", script], text=True)
    assert printed == f"{tmp_path}/sr54/__init__.py 2\n"


def test_a_workers_own_error_is_told(monkeypatch):
    monkeypatch.setattr(rehearsing, "_WORK", "import a_missing_module")
    with pytest.raises(ChildProcessError, match="No module named 'a_missing_module'"):
        rehearse(demo_file().history.state, 2)


@needs_posix("signals")
def test_workers_ignore_an_interrupt_that_their_parent_ignores():
    state, before = demo_file().history.state, signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        rehearsal = rehearsing.Rehearsal(Plan(state), 100, cores=1)
    finally:
        signal.signal(signal.SIGINT, before)
    with rehearsal:
        while not rehearsal.wait(0.01):
            rehearsal._workers[0].send_signal(signal.SIGINT)
    assert rehearsal.results.fights == 100
