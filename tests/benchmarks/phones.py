"""Time the GM's turn key with 8 phones seated, beside the same key with the table closed.

python -m tests.benchmarks.phones
"""

import os
import re
import select
import socket
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from urllib.parse import urljoin, urlsplit

from msgspec.structs import replace

from core.commands.fight.turns import Next
from core.commands.people.corrections import Edit
from core.commands.people.roster import Add
from core.commands.weapons.attacks import Attack
from core.mechanics.weapons.blows import Defender
from core.model.encounter import Encounter
from saves.campaign import table_file
from saves.campaign.examples import stock_sheets
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from sr54.phones.address import Address, base_url, table_link
from tests.benchmarks.speed import QUIET, RUNS, fight, mebibytes, start
from tests.platforms import SR54
from tests.sr54.phones.served import Bot, client

PHONES, PRESSES = 8, 24


def with_a_seat_for_each(path, combatants, steps):
    fight(path, combatants, steps)
    file = EncounterFile(path)
    recruits = [c for c in file.history.state.everyone() if c.side == "gang"][3 - PHONES :]
    file.play([Edit(target=c.id, side="runners") for c in recruits])
    return path.read_bytes()


def with_eight_runners(path):
    """Eight players' sheets against four gangers, after 500 turns in which each has attacked."""
    stock = stock_sheets()
    models = islice(cycle(stock[id] for id in ("paul", "elsamilie", "ni", "samurai")), PHONES)
    runners = [replace(one, name=f"Runner {n}", player=True) for n, one in enumerate(models)]
    path.unlink(missing_ok=True)
    file = EncounterFile.create(path, History(Encounter(seed=1)))
    file.play([Add(sheet=one, side="runners") for one in runners])
    file.play([Add(sheet=stock["ganger"], side="gang", count=4), Next()])
    *ours, foe = list(file.history.state.combatants)[: PHONES + 1]
    misses = (Attack(attacker=id, targets=(Defender(foe, hits=0),), hits=0) for id in ours)
    file.play([*misses, *[Next()] * 500])
    return path.read_bytes()


FIGHTS = {
    "usual": lambda path: with_a_seat_for_each(path, 12, 500),
    "eight-runner": with_eight_runners,
    "large": lambda path: with_a_seat_for_each(path, 120, 5000),
}


def stream(link, query):
    url = urlsplit(link)
    line = socket.create_connection((url.hostname, url.port))
    line.sendall(f"GET {url.path}/events{query} HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
    return line


def listen(terminal, lines, since):
    """Give, for the terminal and each phone, the milliseconds to its last byte and its bytes."""
    heard = {source: [0.0, 0] for source in (terminal.fd, *lines)}
    while ready := select.select(list(heard), [], [], QUIET if heard_all(heard) else 5)[0]:
        for source in ready:
            data = terminal.read(0) if source == terminal.fd else source.recv(1 << 20)
            if b"data: {}" not in data and b": beat" not in data:
                heard[source] = [(time.perf_counter() - since) * 1000, heard[source][1] + len(data)]
    return heard.pop(terminal.fd), list(heard.values())


def heard_all(heard):
    return all(size for _ms, size in heard.values())


def press(samples, name, terminal, lines, key):
    since = time.perf_counter()
    terminal.send(key)
    (ms, _size), phones = listen(terminal, lines, since)
    samples[f"{name} key"].append(ms)
    if phones:
        samples[f"{name} last phone"].append(max(ms for ms, _size in phones))
        samples[f"{name} update"].append(max(size for _ms, size in phones))


def first_load(link):
    """Count the bytes of the page, of all that it loads, and of its first event."""
    waiting, sizes = [link], {}
    while waiting:
        url = waiting.pop()
        reply = client().get(url)
        sizes[url] = len(reply.content) + sum(len(a + b) + 4 for a, b in reply.headers.raw)
        named = re.findall(r'"(\.\.?/[\w/]+\.(?:js|css|svg))"', reply.text)
        waiting += {urljoin(url, path) for path in named} - {*sizes, *waiting}
    version = re.search(r'data-version="(\d+)"', client().get(link).text)[1]
    with client().stream("GET", f"{link}/events?html={version}") as events:
        return sum(sizes.values()) + len(next(events.iter_lines()).encode())


def one_run(samples, name, path, data):
    path.write_bytes(data)
    with start(defaultdict(list), name, *SR54, path) as terminal:
        for _ in range(PRESSES):
            press(samples, f"{name} closed", terminal, [], "n")
        samples[f"{name} closed memory"].append(mebibytes(terminal))
    path.write_bytes(data)
    table_file.path().unlink(missing_ok=True)
    command = *SR54, path, "--phones", "127.0.0.1:0"
    with start(defaultdict(list), name, *command) as terminal, ExitStack() as stack:
        kept = table_file.load()
        table = Bot(table_link(base_url(Address(kept.host, kept.port)), kept.secret))
        links = [table.post("sit", seat=seat["id"]).json()["link"] for seat in table.state["seats"]]
        assert len(links) == PHONES
        samples[f"{name} first load"].append(first_load(links[0]))
        samples[f"{name} state"].append(len(Bot(links[0]).get("state").content))
        lines = [stack.enter_context(stream(link, "?html")) for link in links]
        listen(terminal, lines, time.perf_counter())
        terminal.drain(0.3)
        for _ in range(PRESSES):
            press(samples, name, terminal, lines, "n")
        samples[f"{name} memory"].append(mebibytes(terminal))
        terminal.send("⎋")
        terminal.drain(0.3)
        terminal.send("d3")
        terminal.drain(0.3)
        press(samples, f"{name} wound", terminal, lines, "⏎")


def report(samples, name):
    of = {key.removeprefix(f"{name} "): median(values) for key, values in samples.items()}
    closed = of["closed key"]
    print(f"The {name} fight. The turn key with the table closed: {closed:.1f} ms")
    for label, key, target in (("The key", "key", 1.5), ("The last phone", "last phone", 4)):
        print(f"  {label}: {of[key]:.1f} ms, {of[key] / closed:.2f} × (target {target})")
    print(f"  First load: {of['first load']:.0f} B (target 60,000)")
    print(f"  A turn: {of['update']:.0f} B; a wound: {of['wound update']:.0f} B (target 6,000)")
    print(f"  A bot's state: {of['state']:.0f} B")
    print(f"  Memory added: {of['memory'] - of['closed memory']:.1f} MiB (target 20)")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SR54_HOME": folder, "LANGUAGE": "en"}
        for name, make in FIGHTS.items():
            path, samples = Path(folder, f"{name}.json"), defaultdict(list)
            data = make(path)
            for _ in range(3 if name == "large" else RUNS):
                one_run(samples, name, path, data)
            report(samples, name)


if __name__ == "__main__":
    main()
