"""A fight through a real OpenSSH server, started on loopback with throwaway keys."""

import getpass
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from saves.files.encounter_file import EncounterFile
from tests.platforms import PATIENCE, SR54, WINDOWS
from tests.terminal.terminal import Terminal
from tests.tui.gm import GM, apply, demo_file

SSHD = shutil.which("sshd", path=os.environ["PATH"] + ":/usr/sbin:/usr/local/sbin")


def what_is_missing():
    if WINDOWS:
        return "it needs a POSIX pseudo-terminal"
    if not (SSHD and shutil.which("ssh") and shutil.which("ssh-keygen")):
        return "OpenSSH's server and client are not both installed"
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        return "as root, sshd needs the folder /run/sshd"
    return None


pytestmark = pytest.mark.skipif(
    bool(what_is_missing()) and (WINDOWS or not os.environ.get("SR54_REQUIRE_SSH")),
    reason=str(what_is_missing()),
)


class Server:
    def __init__(self, folder, home):
        self.folder, self.home = folder, home
        for name in ("host", "gm", "player"):
            subprocess.run(
                ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True
            )
        self.authorize("gm")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host\nPidFile none\n"
            f"AuthorizedKeysFile {folder}/authorized_keys\nStrictModes no\nUsePAM no\n"
            "AuthenticationMethods publickey\n"
        )
        (folder / "known_hosts").write_text(
            f"[127.0.0.1]:{self.port} {(folder / 'host.pub').read_text()}"
        )
        log = folder / "sshd.log"
        log.touch()
        self.process = subprocess.Popen([SSHD, "-D", "-E", log, "-f", folder / "sshd_config"])
        deadline = time.monotonic() + PATIENCE
        while "Server listening" not in log.read_text():
            assert self.process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)

    def authorize(self, name, options=""):
        with (self.folder / "authorized_keys").open("a") as keys:
            keys.write(f"{options} {(self.folder / f'{name}.pub').read_text()}".lstrip())

    def sr54(self, *arguments):
        return shlex.join(
            ["env", f"SR54_HOME={self.home}", *SR54, "--lang", "en", *map(str, arguments)]
        )

    def log_in(self, name, command):
        return Terminal(
            "ssh",
            "-tt",
            "-F",
            "none",
            "-p",
            self.port,
            "-i",
            self.folder / name,
            "-o",
            "IdentitiesOnly=yes",
            "-o",
            "IdentityAgent=none",
            "-o",
            "BatchMode=yes",
            "-o",
            f"UserKnownHostsFile={self.folder}/known_hosts",
            f"{getpass.getuser()}@127.0.0.1",
            command,
        )


@pytest.fixture
def server(tmp_path, home):
    server = Server(tmp_path, home)
    yield server
    server.process.terminate()
    server.process.wait()


def is_running(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
    ).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


def test_a_fight_survives_a_killed_client(server, tmp_path):
    file, pid = demo_file(), tmp_path / "pid"
    command = f"echo $$ > {pid}; exec {server.sr54(file.path)}"
    before, after = "a⏎⏎ nnnn c f⏎ b␣h⏎ b⏎ n c m⏎ p⏎ 1⏎ L so␣far⏎", "u nnnn L the␣end⏎"
    with server.log_in("gm", command).wait_for("? help") as ssh:
        ssh.send(before)
        ssh.wait_for_step(file, "Note: so far")
        ssh.process.kill()
        ssh.wait_until(lambda: not is_running(int(pid.read_text())))
    with server.log_in("gm", command).wait_for("Note: so far") as ssh:
        ssh.send(after)
        ssh.wait_for_step(file, "Note: the end").wait_for("Round 2")
        ssh.send("q")
        assert ssh.wait_for_exit() == 0
    assert EncounterFile(file.path).history == GM(demo_file()).type(before + after).saved


def test_one_forced_command_follows_two_fights_a_week_apart(server):
    server.authorize("player", f'restrict,pty,command="{server.sr54("watch")}"')
    with server.log_in("player", "").wait_for("No fight is under way.") as ssh:
        gm = GM(demo_file()).type("a p⏎ 1↑2⏎")
        ssh.wait_for("Brick attacks Paul Miller")
        gm.type("Fe⏎ k5⏎⏎")
        ssh.wait_for("Paul Miller 5")
        gm.type("⎋ t168h⏎⏎ Fo n Lab⏎ I Sniper:pool6⏎ v I Guard:pool6⏎ P⏎ n")
        ssh.wait_for("Guard").wait_for("day 8")
        ssh.send("q")
        assert ssh.wait_for_exit() == 0
    assert b"Sniper" not in ssh.output
    assert (gm.row("paul")["physical"], gm.row("paul")["karma"]) == (6, 5)


def test_watch_as_a_forced_command(server):
    file = demo_file({"do": "edit", "target": "hex", "hidden": True})
    server.authorize("player", f'restrict,pty,command="{server.sr54("watch", file.path)}"')
    with server.log_in("player", "echo not-the-view").wait_for("Players' view") as ssh:
        apply(file, {"do": "damage", "target": "brick", "boxes": 7})
        ssh.wait_for("badly hurt")
        ssh.send("q")
        assert ssh.wait_for_exit() == 0
    assert b"Hex" not in ssh.output
    assert b"not-the-view" not in ssh.output


def test_the_manuals_forced_command_finds_a_data_folder_that_is_elsewhere(server):
    page = (Path(__file__).parents[2] / "docs/ssh.md").read_text("utf-8")
    [options] = re.findall(r'^(restrict,pty,command=".*") ssh-', page, re.MULTILINE)
    options = options.replace("/full/path/to/sr54", shlex.join(SR54))
    server.authorize("player", options.replace("/full/path/to/data", str(server.home)))
    GM(demo_file())
    with server.log_in("player", "").wait_for("Brick") as ssh:
        ssh.send("q")
        assert ssh.wait_for_exit() == 0
