"""Whatever the screen has shown is on disk, however the tracker ends."""

import json
import random
import re
import signal
import subprocess
import time

import pytest

from saves.files.encounter_file import EncounterFile
from sr54.api.headless import recap
from tests.platforms import PATIENCE, SR54
from tests.terminal.terminal import Terminal, tracker
from tests.tui.gm import apply, demo_file


def notes_on_disk(file):
    return re.findall(r"Note: (\w+)", recap(EncounterFile(file.path).history, None))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("how", ["SIGKILL", "SIGHUP", "SIGTERM"])
@pytest.mark.sampled(one_in=6)
def test_a_signal_at_a_random_moment(how, seed):
    file = demo_file()
    with tracker(file) as terminal:
        terminal.send("L n0⏎")
        terminal.wait_for_step(file, "Note: n0")
        stop = time.monotonic() + random.Random(seed).uniform(0.02, 0.4)
        count = 0
        while time.monotonic() < stop:
            count += 1
            terminal.send(f"L n{count}⏎")
            terminal.read(0.02)
        terminal.process.send_signal(signal.Signals[how])
        terminal.wait_for_exit()
        # The log panel, as opposed to the form's preview, which is inside a box
        shown = re.findall(r"^ Note: (n\d+)", terminal.text, re.MULTILINE)
    saved = notes_on_disk(file)
    assert saved == [f"n{index}" for index in range(len(saved))]
    assert {"n0", *shown} <= set(saved)


@pytest.mark.parametrize("wrapper", [(), ("sh", "-c", 'trap "" HUP; exec "$@"', "sh")])
def test_after_a_hang_up_the_process_ends(wrapper):
    file = demo_file()
    with Terminal(*wrapper, *SR54, file.path).wait_for("? help") as terminal:
        terminal.send("L kept⏎")
        terminal.wait_for_step(file, "Note: kept")
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
    assert notes_on_disk(file) == ["kept"]


def test_a_frozen_connection_blocks_nobody_and_still_obeys_sigterm():
    file = demo_file()
    with tracker(file) as frozen:
        for _ in range(300):  # nobody reads its output, so it ends up blocked in a write
            frozen.send("?⎋")
            time.sleep(0.003)
        with tracker(file) as fresh:
            fresh.send("L back⏎")
            fresh.wait_for_step(file, "Note: back")
        frozen.process.terminate()
        frozen.process.wait(PATIENCE)
    assert notes_on_disk(file) == ["back"]


def test_two_trackers_and_a_script_see_each_other():
    file = demo_file()
    with tracker(file) as one, tracker(file) as other:
        one.send("L first⏎")
        other.wait_for("changed from outside")
        other.send("L second⏎")
        one.wait_for("Note: second")
        command = json.dumps({"do": "note", "text": "third"})
        subprocess.run([*SR54, "apply", file.path], input=command.encode(), check=True)
        one.wait_for("Note: third")
    assert notes_on_disk(file) == ["first", "second", "third"]


def test_watch_follows_the_save_and_no_key_but_quit_does_anything(home):
    file = demo_file()
    with Terminal(*SR54, "watch", file.path).wait_for("Players' view") as terminal:
        apply(file, {"do": "damage", "target": "brick", "boxes": 7})
        terminal.wait_for("badly hurt")
        before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
        terminal.send(bytes(b for b in range(256) if b not in b"q\x03\x11"))
        terminal.drain(0.3)
        assert terminal.process.poll() is None
        assert "Players' view" in terminal.text
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_a_bug_says_that_the_fight_is_safe_and_how_to_go_on():
    file = demo_file()
    buggy = "import tui.cli, tui.screens.log as log; log.Log.key = None; tui.cli.main()"
    with Terminal(SR54[0], "-c", buggy, file.path).wait_for("? help") as terminal:
        terminal.send("L kept⏎ lx")
        assert terminal.wait_for_exit() == 1
    last = terminal.output.decode().rpartition("TypeError")[2]
    assert f"Every step is saved. To go on: sr54 {file.path}" in last
    assert notes_on_disk(file) == ["kept"]
