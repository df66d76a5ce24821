"""The fixed routes, as a bot uses them against the real tracker."""

import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import httpx
import pytest

from saves.campaign import settings
from saves.files.encounter_file import EncounterFile
from tests.platforms import PATIENCE, SR54, needs_posix
from tests.sr54.phones.served import Bot, Served, client
from tests.terminal.terminal import Terminal
from tests.tui.gm import demo_file
from tests.tui.scenes import turn


def test_a_bot_sits_proposes_and_answers():
    with Served(demo_file(turn("paul"))) as gm:
        printed = subprocess.run([*SR54, "phones"], capture_output=True, text=True, check=True)
        assert printed.stdout == gm.link + "\n"
        paul = gm.sit("Paul Miller")
        with closing(paul.events()) as events:
            first = next(events)
            assert first == paul.state
            attack = {"do": "attack", "targets": [{"id": paul.handle("Hex")}]}
            for _twice in range(2):
                assert paul.post("propose", id="1", command=attack).status_code == 200
            assert next(events)["version"] == first["version"] + 1
            gm.wait_for("Attack Hex").wait_for("y open").send("y⏎")
            [asked] = next(state["asked"] for state in events if state["asked"])
            assert paul.post("answer", id=asked["id"], hits=4).status_code == 200
            gm.wait_for("by phone").apply("Paul Miller attacks Hex")
            assert next(state for state in events if not state["asked"])["proposal"] is None
        assert paul.post("answer", id=asked["id"], hits=4).status_code == 409
        gm.wait_for("offline: Paul Miller")


def test_bad_requests_get_their_status_and_change_nothing():
    with Served(demo_file()) as gm:
        table, paul = Bot(gm.link), gm.sit("Paul Miller")
        before = paul.state, gm.file.path.read_bytes()

        def status(route, body=b"{}", **headers):
            reply = client().post(f"{paul.link}/{route}", content=body, headers=headers)
            assert reply.status_code == 413 or reply.json()["message"]
            return reply.status_code

        delay = b'{"id": "1", "command": {"do": "delay"}}'
        assert status("propose", delay, Host="evil.example") == 400
        assert status("propose", delay, Origin="http://evil.example") == 403
        assert status("propose", delay, Origin="null") == 403
        assert status("propose", delay + b" " * 16 * 1024) == 413
        assert status("propose", iter([delay, b" " * 16 * 1024])) == 413
        for body in (b"", b"{", b"\xff", b"[" * 9000, b'{"id": "\\ud800"}', b'{"id": NaN}'):
            assert status("answer", body) in (400, 422)
        for body in (b"[]", b'{"id": "r", "hits": -1}', b'{"id": "r", "hits": true}'):
            assert status("answer", body) == 422
        for command in (b'{"do": "undo"}', b'{"do": "note", "text": "\\u001b[2J"}'):
            assert status("propose", b'{"id": "1", "command": %b}' % command) == 422
        assert status("sit") == 404
        assert table.post("answer", id="r", hits=1).status_code == 404
        assert table.post("sit", seat=table.handle("Hex")).status_code == 422
        for link in (gm.link, paul.link):
            for wrong in (link[:-1], link + "é", link.replace("/t/", "/x/").replace("/s/", "/t/")):
                assert {Bot(wrong).get(r).status_code for r in ("", "state", "events")} == {404}
        assert (paul.state, gm.file.path.read_bytes()) == before
        policy = paul.get().headers["content-security-policy"]
        assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)


def stalled(link, request):
    """Open a connection that sends this much, and never reads."""
    url = urlsplit(link)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect((url.hostname, url.port))
    line.sendall(request.format(path=url.path, host=url.netloc).encode())
    return line


STALLS = (
    "GET {path}/events HTTP/1.1\r\nHost: {host}\r\n\r\n",
    "POST {path}/answer HTTP/1.1\r\nHost: {host}\r\nContent-Length: 99\r\n\r\n{{",
    "GET {path}",
)


@pytest.mark.parametrize("how", ["q", "SIGTERM", "SIGHUP"])
@pytest.mark.long
@needs_posix("signals")
def test_stalled_phones_hold_up_neither_the_keys_nor_the_end(how):
    with Served(demo_file()) as gm, ExitStack() as lines:
        paul = gm.sit("Paul Miller")
        for request in STALLS * 5:
            lines.enter_context(stalled(paul.link, request))
        gm.send("n" * 27)
        gm.wait_for("Round 4")
        assert paul.state["round"] == 4
        if how == "q":
            gm.send("q")
        else:
            gm.process.send_signal(signal.Signals[how])
        assert gm.wait_for_exit() in (0, -signal.SIGHUP)
        assert b"Traceback" not in gm.output
        assert how == "SIGHUP" or b"\x1b[?1049l" in gm.output


def test_a_flood_is_refused_while_the_gm_and_the_others_play_on():
    with Served(demo_file()) as gm:
        paul, ni = gm.sit("Paul Miller"), gm.sit("Ni")
        refused, over = threading.Event(), threading.Event()

        def flood():
            with httpx.Client(trust_env=False, verify=False) as own, suppress(httpx.HTTPError):
                while not over.is_set():
                    if own.post(f"{paul.link}/answer", json={}).status_code == 429:
                        refused.set()

        floods = [threading.Thread(target=flood) for _ in range(3)]
        for one in floods:
            one.start()
        try:
            assert refused.wait(PATIENCE)
            gm.send("n")
            gm.wait_for_step(gm.file, "Ni has the turn")
            assert ni.post("propose", id="1", command={"do": "delay"}).status_code == 200
        finally:
            over.set()
            for one in floods:
                one.join()


def test_behind_a_proxy_the_links_are_on_the_public_address():
    settings.save_settings(phones_url="https://table.example/sr")
    with Served(demo_file()) as gm:
        headers = {"Host": "table.example", "Origin": "https://table.example"}
        seat = {"seat": Bot(gm.link).handle("Ni")}
        link = client().post(f"{gm.link}/sit", json=seat, headers=headers).json()["link"]
        assert link.startswith("https://table.example/sr/s/")
        with client().stream("GET", f"{gm.link}/events", headers=headers) as events:
            assert events.headers["x-accel-buffering"] == "no"


def test_a_port_in_use_is_said_before_anything_is_made(home):
    with socket.create_server(("127.0.0.1", 0)) as other:
        address = f"127.0.0.1:{other.getsockname()[1]}"
        with Terminal(*SR54, "demo", "--phones", address) as terminal:
            assert terminal.wait_for_exit() == 2
    assert f"{address} is in use" in terminal.text
    assert not home.exists()
    never = subprocess.run([*SR54, "phones"], capture_output=True, text=True)
    assert (never.returncode, never.stdout, "never opened" in never.stderr) == (2, "", True)


def test_with_no_file_it_goes_straight_to_the_last_fight():
    with Terminal(*SR54, "demo") as terminal:
        terminal.wait_for("Round 1").send("nq")
        terminal.wait_for_exit()
    with Terminal(*SR54, "--phones", "127.0.0.1:0") as terminal:
        assert "► Ni" in terminal.wait_for("Q code").text


def test_with_the_table_closed_no_web_library_is_imported():
    file = demo_file()
    program = (
        "import atexit, sys; from tui.cli import main;"
        "web = {'starlette', 'uvicorn', 'jinja2', 'segno', 'psutil', 'h11', 'sr54.phones.table'};"
        "atexit.register(lambda: print('imported:', sorted(web & set(sys.modules)))); main()"
    )
    with Terminal(sys.executable, "-c", program, file.path) as terminal:
        terminal.wait_for("? help").send("a n⏎⏎ y q")
        terminal.wait_for_exit()
    assert b"imported: []" in terminal.output
    assert EncounterFile(file.path).history.log


def test_in_french_a_spirits_name_is_json_like_any_other():
    with Served(demo_file(), "--lang", "fr") as gm:
        paul = gm.sit("Paul Miller")
        with closing(paul.events()) as events:
            assert next(events) == paul.state
        assert "Esprit du feu 4" in [row["name"] for row in paul.state["order"]]


def test_a_taken_seat_is_409_until_the_gm_agrees_and_seen_dice_are_422():
    with Served(demo_file()) as gm:
        old, table = gm.sit("Paul Miller"), Bot(gm.link)
        seat = old.state["you"]["id"]
        gm.send("ap⏎")
        gm.wait_for("asked")
        old.post("answer", id=old.state["asked"][0]["id"], roll=True)
        refused = table.post("sit", seat=seat)
        assert (refused.status_code, refused.json()["waiting"]) == (409, True)
        gm.wait_for("y give the seat").give_the_seat()
        new = Bot(table.post("sit", seat=seat).json()["link"])
        [asked] = new.state["asked"]
        assert (old.get("state").status_code, len(asked["dice"])) == (404, asked["pool"])
        assert new.post("answer", id=asked["id"], hits=1).status_code == 422


def test_a_second_tracker_says_who_has_the_table():
    with Served(demo_file()) as gm, Terminal(*SR54, "demo", "--phones", "127.0.0.1:0") as second:
        assert second.wait_for_exit() == 2
        assert f"PID {gm.process.pid}, 127.0.0.1:{gm.port}" in " ".join(second.text.split())
