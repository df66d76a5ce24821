"""A game table for tests: commands go in as JSON, as they do from a script."""

import json
from types import SimpleNamespace

from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.grimoire import GRIMOIRE
from core.play.outcomes import Refusal
from saves.timeline.history import History
from sr54.api.headless import summary
from sr54.api.script import read_commands
from sr54.words import sentences

SORCERY = ("spellcasting", "counterspelling", "rituals")
CONJURING = ("summoning", "banishing", "binding")
ARMS = ("pistols", "rifles", "heavy_weapons", "throwing_weapons", "melee_weapons", "unarmed")
ATTRIBUTES = ("agility", "reaction", "intelligence", "charisma")


def sheet(name, attributes, skills, **more):
    return {"name": name, **dict(zip(ATTRIBUTES, attributes, strict=True)), "skills": skills} | more


# fmt: off
SHEETS = {
    # The book's three.
    "elsa": sheet("Elsamilie", (1, 3, 5, 4),
                  dict.fromkeys(SORCERY, 4) | dict.fromkeys(CONJURING, 3),
                  edge=1, magic=4, armor=1),
    "paul": sheet("Paul Miller", (4, 3, 3, 4),
                  {"pistols": 4, "rifles": 2, "unarmed": 2, "dodge": 3, "sneaking": 3,
                   "perception": 4},
                  edge=7, armor=2, weapons=["heavy_pistol"]),
    "ni": sheet("Ni", (3, 4, 5, 4), {"pistols": 2, "dodge": 3, "sneaking": 3, "perception": 3},
                edge=2, armor=1, weapons=["heavy_pistol"]),
    # 12 dice for all magic, and 11 stun boxes.
    "mage": sheet("Mage", (2, 5, 6, 6), dict.fromkeys(SORCERY + CONJURING, 6),
                  edge=3, magic=6, spells=list(GRIMOIRE)),
    # No Body and no armor, so damage is boxes. 10 of each.
    "dummy": sheet("Dummy", (4, 2, 3, 4),
                   {"dodge": 1, "perception": 2, "sneaking": 2, "unarmed": 2}),
    # 10 dice with any weapon, and two action points.
    "gunner": sheet("Gunner", (6, 3, 2, 2), dict.fromkeys(ARMS, 4) | {"dodge": 2},
                    body=1, passes=2),
}
# fmt: on


def at(id, hits=0, **more):
    """A target, with what it rolled."""
    return {"id": id, "hits": hits, **more}


def willing(id):
    return {"id": id, "willing": True}


def assert_worded(result):
    fallback = sentences.event_sentence(Event("unreadable_line"))
    if isinstance(result, Refusal):
        said = [(sentences.refusal_sentence, result.reason)]
    else:
        said = [(sentences.event_sentence, event) for event in result.events]
        said += [(sentences.warning_sentence, warning) for warning in result.warnings]
    for say, event in said:
        assert say(event) not in ("", fallback), event


class Played:
    """What one accepted command brought about."""

    def __init__(self, outcome):
        self.outcome = outcome
        self.rolls = {roll.who.id: roll for roll in outcome.rolls}
        self.pools = {id: roll.size for id, roll in self.rolls.items()}
        self.events = [event.kind for event in outcome.events]
        self.warnings = [warning.kind for warning in outcome.warnings]
        self.budget = outcome.budgets[-1] if outcome.budgets else None

    def fact(self, kind, name):
        """One fact of the first event of this kind; a term or a person comes as its id."""
        value = self.outcome.events[self.events.index(kind)].facts[name]
        return getattr(value, "id", value)


class Table:
    def __init__(self, *ids, seed=1, library=None):
        self.history, self.library = History(Encounter(seed=seed)), library
        for id in ids:
            self.add(id)

    def send(self, command):
        """Play a command, and return its outcome or its refusal."""
        (decoded,) = read_commands(json.dumps(command))
        result = decoded
        if not isinstance(decoded, Refusal):
            result = self.history.play(decoded, self.library)
        if not isinstance(result, Refusal):
            self.history, result = result
        assert_worded(result)
        return result

    def do(self, do, /, **fields):
        result = self.send({"do": do, **fields})
        assert not isinstance(result, Refusal), result.reason
        return Played(result)

    def refusal(self, do, /, **fields):
        """Why the command is refused, or None if it is accepted."""
        result = self.send({"do": do, **fields})
        return result.reason.kind if isinstance(result, Refusal) else None

    def preview(self, do, /, **fields):
        before = self.history
        played = self.do(do, **fields)
        self.history = before
        return played

    def add(self, id, like=None, side="", hidden=False, **changes):
        """Add one of SHEETS, or someone `like` one of them, or else like the dummy."""
        base = SHEETS.get(id) or SHEETS[like or "dummy"] | {"name": id.title()}
        self.do("add", id=id, side=side, hidden=hidden, sheet=base | changes)
        return self

    def cast(self, spell, *targets, caster="mage", **fields):
        """The casting takes the spell's id, unless given another."""
        return self.do("cast", caster=caster, spell=spell, targets=targets, **fields)

    def attack(self, weapon, *targets, attacker="gunner", **fields):
        return self.do("attack", attacker=attacker, weapon=weapon, targets=targets, **fields)

    def spirit(self, id="ash", master="mage", type="fire", force=4, services=2, **fields):
        ties = {"master": master, "type": type, "force": force, "services": services}
        return self.do("declare_spirit", id=id, **ties, **fields)

    def hurt(self, target, boxes, kind="physical"):
        return self.do("damage", target=target, boxes=boxes, kind=kind)

    def house(self, **rules):
        return self.do("settings", house=rules)

    def pool(self, who, attribute, skill=None, **fields):
        """The dice that a test would have."""
        return self.preview("roll", who=who, attribute=attribute, skill=skill, **fields).pools[who]

    def turns(self, count):
        """Pass the turn so many times, and tell who had it."""
        return [self.do("next").outcome.encounter.turn for _ in range(count)]

    def until(self, round, turn):
        for _ in range(200):
            if (self.round, self.turn) == (round, turn):
                return
            self.do("next")
        raise AssertionError(f"{turn} had no turn in round {round}")

    @property
    def state(self):
        return self.history.state

    @property
    def shown(self):
        return summary(self.state)

    @property
    def round(self):
        return self.state.round

    @property
    def turn(self):
        return self.state.turn

    @property
    def order(self):
        return self.shown["order"]

    @property
    def spells(self):
        """Each sustained spell's successes, by target."""
        return {id: spell["successes"] for id, spell in self.shown["spells"].items()}

    def boxes(self, id):
        return self[id].physical, self[id].stun

    def __getitem__(self, id):
        return SimpleNamespace(**self.shown["combatants"][id])

    def __contains__(self, id):
        return id in self.state.combatants
