"""The party's place after a year of play, beside the usual fight, on a pseudo-terminal.

python -m tests.benchmarks.party
"""

import os
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from msgspec.structs import replace

import sr54
from saves.campaign import folder, parties, places, table_file
from saves.campaign.examples import stock_sheets
from sr54.fight.live_fight import LiveFight
from sr54.phones.address import Address, base_url, table_link
from tests.benchmarks.phones import first_load, listen, stream
from tests.benchmarks.speed import PRESSES, fight, press, start
from tests.platforms import SR54
from tests.sr54.phones.served import Bot

MEMBERS, FIGHTS, STEPS, RUNS = 5, 50, 2000, 5


def a_year_of_play():
    """Return a place whose party has come back from 50 fights, with 2,000 steps in its log."""
    place, command = LiveFight(places.create_for_a_new_party("Year", "runners")), sr54.command
    models = islice(cycle(("paul", "elsamilie", "ni", "samurai")), MEMBERS)
    for number, model in enumerate(models):
        sheet = replace(stock_sheets()[model], name=f"Runner {number}", player=True)
        place.play_all([command("add", id=f"r{number}", side="runners", sheet=sheet)])
    ids = list(place.history.state.combatants)
    for week in range(FIGHTS):
        bring = parties.bring_party_command(parties.most_recent_party())
        shot = command("damage", target="r0", boxes=1, kind="stun")
        away = LiveFight(folder.create(folder.blank_history(f"Fight {week}")))
        away.play_all([bring, command("start"), shot, command("end")])
        errands = [
            command("award", targets=ids, karma=5, nuyen=8000, reason="The job"),
            command("heal", target="r0", boxes=1, kind="stun"),
            *(command("item", target=id, name=f"Thing {week % 20}", price=90) for id in ids),
            *(command("roll", who=id, attribute="charisma", skill="con") for id in ids),
            command("pay", targets=ids, nuyen=-500, reason="Rent"),
        ]
        place.play_all(islice(cycle(errands), STEPS // FIGHTS - 1))
    assert len(place.history.log) >= STEPS
    return place.file.path


def time_keys(samples, name, path):
    with start(samples, name, *SR54, path) as terminal:
        terminal.drain(0.7)
        samples[f"{name} cursor move"] += [press(terminal, key) for key in "↓↑" * (PRESSES // 2)]
        for _ in range(PRESSES // 2):
            press(terminal, "$")
            samples[f"{name} opening a form"].append(press(terminal, "p"))
            press(terminal, "5⏎")
            samples[f"{name} paying everyone"].append(press(terminal, "⏎"))
            samples[f"{name} undo"].append(press(terminal, "u"))
        samples[f"{name} opening the log"].append(press(terminal, "l"))


def time_phones(samples, name, path):
    table_file.path().unlink(missing_ok=True)
    command = *SR54, path, "--phones", "127.0.0.1:0"
    with start(defaultdict(list), name, *command) as terminal, ExitStack() as stack:
        kept = table_file.load()
        table = Bot(table_link(base_url(Address(kept.host, kept.port)), kept.secret))
        links = [table.post("sit", seat=seat["id"]).json()["link"] for seat in table.state["seats"]]
        since, size = time.perf_counter(), first_load(links[0])
        samples[f"{name} first load"].append(((time.perf_counter() - since) * 1000, size))
        lines = [stack.enter_context(stream(link, "?html")) for link in links]
        terminal.send("$p5⏎")
        listen(terminal, lines, time.perf_counter())
        since = time.perf_counter()
        terminal.send("⏎")
        samples[f"{name} the last phone's update"].append(max(listen(terminal, lines, since)[1]))


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SR54_HOME": home, "LANGUAGE": "en"}
        paths = {"place": a_year_of_play(), "fight": Path(home, "usual.json")}
        fight(paths["fight"], 12, 500)
        print(f"The place's save has {paths['place'].stat().st_size / 1e6:.1f} MB.")
        samples = defaultdict(list)
        for name in [*paths] * RUNS:
            time_keys(samples, name, paths[name])
            time_phones(samples, name, paths[name])
    for what in (key.removeprefix("place ") for key in samples if key.startswith("place ")):
        figures = (
            f"{name} {median(ms for ms, _ in runs):.1f} ms, {median(n for _, n in runs):.0f} B"
            for name in paths
            for runs in [samples[f"{name} {what}"]]
        )
        print(f"{what}: {'; '.join(figures)}")


if __name__ == "__main__":
    main()
