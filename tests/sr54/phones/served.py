"""The real tracker with its table open on loopback, and a bot that plays by the routes."""

import json
import socket
from functools import cache
from time import monotonic

import httpx

from saves.campaign import settings, table_file
from sr54.phones.address import Address, base_url, table_link
from tests.platforms import PATIENCE, SR54, WINDOWS
from tests.terminal.piped import PipedTerminal
from tests.terminal.terminal import Terminal

INSECURE_HOST = "table.test"  # a browser trusts 127.0.0.1 as it would https


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@cache
def client():
    return httpx.Client(trust_env=False, timeout=PATIENCE, verify=False)


class Served(PipedTerminal if WINDOWS else Terminal):
    """With `named`, its `public_link` is on an origin that is not secure."""

    def __init__(self, file, *options, port=0, named=False, **terminal):
        if named:
            port = port or free_port()
            settings.save_settings(phones_url=f"http://{INSECURE_HOST}:{port}")
        super().__init__(*SR54, *options, file.path, "--phones", f"127.0.0.1:{port}", **terminal)
        self.file = file
        self.wait_for("Q code")
        self.port = table_file.load().port

    @property
    def link(self):
        return table_link(base_url(Address("127.0.0.1", self.port)), table_file.load().secret)

    @property
    def public_link(self):
        return self.link.replace("127.0.0.1", INSECURE_HOST)

    def sit(self, name):
        table = Bot(self.link)
        [seat] = (seat for seat in table.state["seats"] if seat["name"] == name)
        return Bot(table.post("sit", seat=seat["id"]).json()["link"])

    def give_the_seat(self):
        def given():
            if is_asked := "y give the seat" in self.text or "asks for this seat" in self.text:
                self.send("y")  # one that comes as the request is painted is not taken
                self.read(PATIENCE)
                self.drain()
            return not is_asked

        self.wait_for("y give the seat").wait_until(given)

    def apply(self, logged):
        """Press Enter once it would apply, and wait for the step."""
        self.wait_for("enter apply").send("⏎")
        self.wait_for_step(self.file, logged)


class Bot:
    def __init__(self, link):
        self.link = link

    def get(self, route="", **options):
        return client().get(f"{self.link}/{route}".rstrip("/"), **options)

    def post(self, route, **body):
        return client().post(f"{self.link}/{route}", json=body)

    @property
    def state(self):
        return self.get("state").json()

    def handle(self, name):
        return next(row["id"] for row in self.state["order"] if row["name"] == name)

    def events(self, query=""):
        """Give each event's JSON as it comes."""
        with client().stream("GET", f"{self.link}/events{query}") as reply:
            asked = monotonic()
            for line in reply.iter_lines():
                if line.startswith("data: "):
                    yield json.loads(line.removeprefix("data: "))
                    asked = monotonic()
                assert monotonic() - asked < PATIENCE, "the stream only keeps itself alive"
