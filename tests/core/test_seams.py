"""A slip where a rule meets the state, the words or the players fails here or in mypy."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from string import Formatter
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct

import core
import saves
from core.engine.resolving import AnyCommand
from core.model import kinds, telling
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event
from core.play.changes import CombatantChanges, EncounterChanges
from core.play.command import Command
from core.play.journal import Entry
from core.secrecy import players_log
from core.secrecy.masks import Masks
from core.secrecy.sightings import Sightings
from sr54.words.events import EVENTS
from sr54.words.refusals import REFUSALS, WARNINGS

SENTENCES = {
    "log": EVENTS,
    "event": EVENTS,
    "warn": WARNINGS,
    "warning": WARNINGS,
    "refuse": REFUSALS,
    "refusal_reason": REFUSALS,
}
# Facts that no sentence prints: the result's arithmetic, or who the players' filter must check
UNSPOKEN = {
    "struck": ("damage", "net", "body", "armor"),
    "drained": ("dv",),
    "no_drain": ("dv",),
    "overcasts": ("who",),
    "barrier_hit": ("caster",),
    "service_in_progress": ("service",),
}


def calls(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "attr", None) or getattr(node.func, "id", None), node


def spoken(sentence):
    counted, *texts = (None, sentence) if isinstance(sentence, str) else sentence
    names = {name for text in texts for _, name, _, _ in Formatter().parse(text)} | {counted}
    return names - {None, "sum"}


def wrong_facts(source):
    for name, call in calls(source):
        if name not in SENTENCES or not call.args:
            continue
        given = {keyword.arg for keyword in call.keywords}
        for kind in (n.value for n in ast.walk(call.args[0]) if isinstance(n, ast.Constant)):
            assert kind in SENTENCES[name], f"“{kind}” has no sentence in sr54/words"
            needed = spoken(SENTENCES[name][kind])
            missing = set() if None in given else needed - given  # None stands for **facts
            for fact in sorted(missing | (given - needed - {None, *UNSPOKEN.get(kind, ())})):
                yield kind, fact


SOURCES = [
    path for package in (core, saves) for path in Path(package.__file__).parent.rglob("*.py")
]


def test_each_event_is_given_the_facts_of_its_sentence_and_no_others():
    assert [slip for path in SOURCES for slip in wrong_facts(path.read_text("utf-8"))] == []


def test_a_misspelt_fact_is_caught():
    slip = 'play.log("marked", who=c, boxs=1, kind=kind)'
    assert list(wrong_facts(slip)) == [("marked", "boxes"), ("marked", "boxs")]


def test_replace_is_only_given_fields_that_exist():
    """mypy does not check the keywords of msgspec's `replace`."""

    for module in walk_packages(saves.__path__, "saves."):
        import_module(module.name)  # so that its classes are there, even when this runs alone

    def fields(kind):
        return {*kind.__struct_fields__, *(f for sub in kind.__subclasses__() for f in fields(sub))}

    keywords = {
        keyword.arg
        for path in SOURCES
        for name, call in calls(path.read_text("utf-8"))
        if name == "replace" and isinstance(call.func, ast.Name)
        for keyword in call.keywords
    }
    assert keywords - fields(Struct) - {None} == set()


@pytest.mark.parametrize(
    ("changes", "value", "fixed"),
    [
        (CombatantChanges, Combatant, {"id", "joined", "person"}),
        (EncounterChanges, Encounter, {"seed", "step", "combatants", "spells"}),
    ],
)
def test_the_changes_that_mypy_allows_are_the_fields_there_are(changes, value, fixed):
    fields = {name: kind for name, kind in get_type_hints(value).items() if name not in fixed}
    assert get_type_hints(changes) == fields


def test_no_kind_of_event_has_two_decisions_on_what_the_players_see():
    tree = ast.parse(Path(telling.__file__).read_text("utf-8"))
    for table in (node for node in ast.walk(tree) if isinstance(node, ast.Dict)):
        decided = Counter(key.value for key in table.keys if key)
        assert [kind for kind, times in decided.items() if times > 1] == []


def test_a_new_kind_of_event_is_kept_from_the_players():
    entry = Entry(1, 0, (Event("newly_invented"), Event("fight_ended")))
    told = players_log.players_entry(entry, Masks(Encounter(), {"runners"}, Sightings(), str))
    assert told.events == (Event("fight_ended"),)


def descendants(base):
    return {found for child in base.__subclasses__() for found in (child, *descendants(child))}


def test_every_rule_has_its_tag():
    rules = {kind for kind in descendants(Command) if kind.__module__.startswith("core.")}
    untagged = {kind for kind in rules - set(get_args(AnyCommand)) if kind.__name__[0] != "_"}
    assert {kind for kind in untagged if not kind.__subclasses__()} == set()


@pytest.mark.parametrize(
    "first", ["core.engine.replay", "core.rehearsal.results", "core.mechanics.people.karma"]
)
def test_the_commands_are_found_whatever_is_imported_first(first):
    imports = f"import {first}; from core.engine.resolving import AnyCommand"
    count = f"{imports}; print(len(AnyCommand.__args__))"
    printed = subprocess.check_output([sys.executable, "-c", count])
    assert int(printed) == len(get_args(AnyCommand))


@pytest.mark.parametrize(
    ("declared", "sentences"),
    [(kinds.EventKind, EVENTS), (kinds.WarningKind, WARNINGS), (kinds.RefusalKind, REFUSALS)],
)
def test_every_kind_has_its_sentence(declared, sentences):
    assert sorted(get_args(declared)) == sorted(sentences)


def test_no_two_files_import_each_other():
    grimp = pytest.importorskip("grimp", reason="Wine 8 cannot load it", exc_type=ImportError)
    graph = grimp.build_graph("core", "saves", "sr54", "tui", cache_dir=None)
    files = graph.modules
    imports = {name: graph.find_modules_directly_imported_by(name) & files for name in files}
    assert len(list(TopologicalSorter(imports).static_order())) == len(files)
