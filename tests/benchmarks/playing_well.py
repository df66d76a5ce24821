"""Mirror matches, in which one side plays well; and what each of its habits adds.

python -m tests.benchmarks.playing_well [FIGHTS]
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from msgspec.structs import replace

from core.commands.fight.turns import Start
from core.commands.magic.sustaining import DeclareSpell
from core.commands.people.roster import Add
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results
from core.rehearsal.sharp.tactics import HABITS
from saves.campaign.examples import build_demo, stock_sheets

TEAMS = (
    ("paul", "ni", "elsamilie", "samurai"),
    ("ganger", "lieutenant", "bruiser", "shaman"),
    ("guard", "trooper", "mage", "sniper"),
    ("adept", "samurai", "shaman", "mage"),
    ("lieutenant", "sniper", "adept", "paul"),
    ("hacker", "rigger", "trooper", "hound"),
)
SIDES = "a", "b"
STOCK = stock_sheets()


def fight(ours, theirs, *more):
    """A member is a stock sheet's id, or a sheet."""
    adds = (
        Add(id=f"{side}{n}", side=side, sheet=STOCK.get(one) if isinstance(one, str) else one)
        for side, team in zip(SIDES, (ours, theirs), strict=True)
        for n, one in enumerate(team)
    )
    return build_demo("Match", 1, (*adds, *more, Start())).state


def shaman(*spells, without=()):
    skills = {id: n for id, n in STOCK["shaman"].skills.items() if id not in without}
    return replace(STOCK["shaman"], spells=spells, skills=skills)


def occasions():
    """Give, for each rarer habit, a close fight that calls for it."""
    guards, lone = ("guard", "guard"), ("summoning", "counterspelling")
    armored = replace(STOCK["guard"], armor=4)
    chaos = DeclareSpell(caster="b0", spell="chaotic_world", successes={"a1": 3, "a2": 3})
    return {
        "hinder": fight((shaman("manabolt", "chaos", without=lone), *guards), ("trooper",)),
        "counter": fight((shaman(without=lone[:1]), *guards), ("mage", "guard")),
        "dispel": fight((shaman(without=lone[:1]), *guards), (shaman(), *guards), chaos),
        "heal": fight((shaman("heal", without=lone), *guards), (*guards, "ganger", "ganger")),
        "summon": fight((shaman(without=lone[1:]), armored, armored), (armored,) * 3),
    }


def played(state, sharp, habits, count):
    fights, results = Fights(Plan(state, 1, 10, sharp, habits)), Results()
    since = time.process_time()
    for number in range(count):
        results.add(fights.start, fights.ending(number))
    return results, time.process_time() - since


def from_both_sides(state, habits, count):
    """Give the share of wins, that of fights with someone dying or dead, and the seconds taken."""
    runs = [(side, *played(state, (side,), habits, count)) for side in SIDES]
    wins = mean(results.chance(side) for side, results, _ in runs)
    mourned = mean(results.share(results.mourned.get(side, 0)) for side, results, _ in runs)
    return wins, mourned, mean(seconds for *_, seconds in runs)


def without(habit):
    return tuple(one for one in HABITS if one != habit)


def mirrors(pool, count):
    states = [fight(team, team) for team in TEAMS]

    def matches(habits):
        return [pool.submit(from_both_sides, state, habits, count) for state in states]

    careless = [pool.submit(played, state, (), HABITS, count) for state in states]
    whole = [job.result() for job in matches(HABITS)]
    for team, (wins, _, seconds), usual in zip(TEAMS, whole, careless, strict=True):
        speed = usual.result()[1] / seconds
        print(f"{', '.join(team)}: {wins:.1%}, at {speed:.2f} of the careless speed")
    wins, mourned, _ = map(mean, zip(*whole, strict=True))
    print(f"Mean {wins:.1%} (target 75%, and 60% in each); {mourned:.1%} with one dying or dead")
    for habit in HABITS:
        fewer, more, _ = map(mean, zip(*(j.result() for j in matches(without(habit))), strict=True))
        print(f"{habit}: wins {100 * (wins - fewer):+.1f}, deaths {100 * (mourned - more):+.1f}")


def on_occasion(pool, count):
    for habit, state in occasions().items():
        jobs = [pool.submit(played, state, ("a",), h, count) for h in (without(habit), HABITS)]
        less, whole = (job.result()[0].chance("a") for job in jobs)
        print(f"{habit}, in a fight that calls for it: {less:.1%} → {whole:.1%}")


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 400
    with ProcessPoolExecutor() as workers:
        mirrors(workers, fights)
        on_occasion(workers, 4 * fights)
