"""The CPU of the slowest keys, at the limits that the manual states.

python -m tests.benchmarks.limits

A key is timed with the frame that follows it, and without Textual's paint, which `speed` has.
Each figure is the median of several runs, with the least and the most.
"""

import gc
import os
import re
import shutil
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, median

from msgspec.structs import replace

from core.fight.damage import Heal
from core.magic.casting import Cast
from core.magic.targeting import Target
from core.model.sheet import Sheet
from core.people.roster import Add
from saves.campaign import folder
from saves.campaign.examples import stock_sheets
from saves.files.disk import MOST_BYTES
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import encode, parse
from tests.benchmarks.speed import fight
from tests.tui.gm import GM, apply, keys
from tests.tui.scenes import AT_ONCE, SCENES

MOST_MS = 250
RUNS = 5
POLLS = 3  # after each key, for the work that it leaves to them
GUARD = stock_sheets()["guard"].name
SEARCH = "l manabolt ⌫⌫⌫⌫⌫⌫⌫⌫ zz⌫⌫ ↑↑⇥⎋⎋"
OLDEST = "l " + "⇞" * 62
AMENDING = f"{OLDEST} ⇥s ⏎ u U u {OLDEST} ⇥u ⏎ U"
FROM_THE_START = "E ↓␣ ↓↓↓↓↓↓↓↓↓3⏎ ⏎"
OVER_THE_UNDONE = f"{OLDEST} ⇥u ⏎ n ⏎ ⏎"
WIDEST = "c fireb⏎ mob␣ ⇥⇥⇥␣ ⇤⇤ 99 ⏎ →←⏎"


def pressed(script):
    return ["pageup" if key == "⇞" else key for key in keys(script)]


def turns(tracker, key):
    """All that the app does for a key, each part with its own frame and look at the keyboard."""
    yield "", lambda: tracker.key(key)
    while tracker.busy:
        yield ", then a slice", tracker.poll
    for _ in range(POLLS):
        yield ", then a poll", tracker.poll


def slowest(path, data, script, meanwhile=None):
    """The longest that the keyboard went unread, in milliseconds, and the keys up to there.

    Then the longest wait for a key's whole answer. `meanwhile` is done to the save once it is open.
    """
    path.write_bytes(data)
    gm, worst, wait = GM(EncounterFile(path)), (0, ""), 0
    if meanwhile:
        meanwhile(path)
    gc.collect()
    gc.freeze()  # as the app does once it has started
    for count, key in enumerate(pressed(script), 1):
        typed, times = script.replace(" ", "")[:count], []
        up_to = re.sub("⇞+", lambda run: f"⇞×{len(run[0])}", typed)
        for name, work in turns(gm.tracker, key):
            since = time.process_time()
            work()
            gm.tracker.frame(*gm.size)
            times.append((time.process_time() - since) * 1000)
            worst = max(worst, (times[-1], up_to + name))
        wait = max(wait, sum(times[:-POLLS]))
    gm.tracker.close()
    gc.unfreeze()
    for made in (folder.encounters(), folder.trash()):
        shutil.rmtree(made, ignore_errors=True)
    for recovered in path.parent.glob("*recovered*"):
        recovered.unlink()
    return *worst, wait


def with_dice(history, dice):
    elsa = history.state.combatants["elsa"]
    sheet = replace(
        elsa.sheet, intelligence=dice // 2, magic=99, skills={"spellcasting": dice // 2}
    )
    cast = history.state.combatants | {"elsa": replace(elsa, sheet=sheet)}
    return replace(history, state=replace(history.state, combatants=cast))


def crowd(path, targets, dice):
    """Elsamilie has the turn and so many dice, against targets with a pool each."""
    history = EncounterFile(path).history
    for number in range(targets):
        sheet = Sheet(
            f"Foe {number}",
            1 + number % 99,
            1,
            1,
            1,
            skills={"dodge": number // 99},
            armor=number % 7,
        )
        history = history.play(Add(sheet=sheet, side="mob")).history
    path.unlink()
    return EncounterFile.create(path, with_dice(history, dice)).path.read_bytes()


def filled(path, data):
    """With its log repeated until the file is nearly as large as one may be, and not ASCII."""
    data = data.replace(b"Elsamilie", "Elsœmilé".encode())
    history, room = parse(data, path), 0.97 * MOST_BYTES - len(data)
    more = int(room / fmean(len(line) + 2 for line in history.log))
    return encode(replace(history, log=(*islice(cycle(history.log), more), *history.log)))


def stormed(path, data):
    """With nearly as many Fireballs at all the guards as a file can hold, each with its healing."""
    history = parse(data, path)
    guards = tuple(id for id, c in history.state.combatants.items() if c.sheet.name == GUARD)
    storm = (
        Cast(
            caster="elsa", spell="fireball", targets=tuple(map(Target, guards)), radius=True, hits=3
        ),
        Heal(targets=guards, boxes=99),
        Heal(target="elsa", boxes=99, kind="stun"),
    )
    history = with_dice(history, 40)
    while sum(map(len, history.log + history.undo)) < 0.85 * MOST_BYTES:
        for command in storm:
            history = history.play(command).history
    return encode(history)


def from_outside(path):
    apply(EncounterFile(path), {"do": "next"})


def cut_short(path):
    from_outside(path)  # for a good copy
    os.truncate(path, path.stat().st_size - 50)


def beside_its_twin(path):
    folder.copy(EncounterFile(path).history, "Twin")


def report(label, path, data, script, meanwhile=None):
    runs = sorted(slowest(path, data, script, meanwhile) for _ in range(RUNS))
    least, (ms, up_to, _), most = runs[0][0], runs[RUNS // 2], runs[-1][0]
    wait = median(wait for _ms, _up_to, wait in runs)
    figures = f"{ms:4.0f} ms ({least:.0f} to {most:.0f}), wait {wait:.0f}"
    print(f"{label:48}{figures}  {up_to}", "MISSED" if ms > MOST_MS else "", flush=True)


def amendments_and_forms(path, data):
    report("Striking a step 500 back", path, data, AMENDING)
    report("A sheet that was wrong from the start", path, data, FROM_THE_START)
    report("A new step over 500 undone ones", path, data, OVER_THE_UNDONE)
    every_form = {scene.opening + scene.closing for scene in (SCENES | AT_ONCE).values()}
    others = {one for one in every_form if pressed(one) != pressed(FROM_THE_START)}
    worst = sorted(((slowest(path, data, one), one) for one in others), reverse=True)
    for _once, script in worst[: int(sys.argv[1]) if sys.argv[1:] else 3]:
        report("Every other form and screen", path, data, script)


def largest_save(path, data):
    report("A turn", path, data, "nnn")
    report("The first turn in format 1", path, data.replace(b": 2,", b": 1,", 1), "n")
    report("A key just after a script's step", path, data, "n", from_outside)
    report("The log's search", path, data, SEARCH)
    report("Enter on a search that finds nothing", path, data, "l zz⏎")
    report("Opening it from the list", path, data, "Fo⏎")
    report("Carrying on in a copy", path, data, "Fc ␣II⏎")
    report("Bringing a side from it", path, data, "Fb⏎⏎", beside_its_twin)
    report("Opening its good copy", path, data, "Fo⏎⏎", cut_short)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SR54_HOME": home, "LANGUAGE": "en"}
        path = Path(home, "fight.json")

        def made(combatants, steps):
            path.unlink(missing_ok=True)
            return fight(path, combatants, steps)

        for steps in (5000, 20_000):
            report(f"The log's search, {steps} steps", path, made(12, steps), SEARCH)
        for targets, dice in ((99, 40), (99, 198), (488, 198)):
            made(12, 10)
            data = crowd(path, targets, dice)
            report(f"Fireball at {targets} pools, with {dice} dice", path, data, WIDEST)
        blast = path.read_bytes()  # as the last run left it
        report("That Fireball, reopened", path, blast, "R⏎ 3⏎ ↓⏎")
        report("That Fireball, struck", path, blast, "l⌦ ↓⏎")

        print("500 combatants and 20,000 steps")
        data = made(500, 20_000)
        amendments_and_forms(path, data)

        data = filled(path, data)
        print(f"500 combatants in {len(data) / 1e6:.0f} MB, {len(parse(data, path).log)} steps")
        largest_save(path, data)
        amendments_and_forms(path, data)

        data = stormed(path, made(500, 10))
        print(f"Fireballs at 491 in {len(data) / 1e6:.0f} MB, {len(parse(data, path).log)} steps")
        amendments_and_forms(path, data)


if __name__ == "__main__":
    main()
