"""What must hold for any amendment of any fight."""

import re
from collections import Counter
from pathlib import Path

import pytest

from core.mechanics.integrity import find_integrity_error
from core.play.outcomes import Refusal
from saves.files import save_format
from saves.timeline.log_lines import read_entry
from sr54.api.headless import steps
from tests.core.fights import Fight
from tests.core.table import Table
from tests.core.test_properties import accepted


def played(seed, count=50):
    fight = Fight(seed)
    list(accepted(fight, count))
    return fight, [step["command"] for step in steps(fight.table.history)]


def amend(table, **fields):
    """With whatever can no longer be played left out."""
    result = table.send({"do": "amend", **fields})
    if isinstance(result, Refusal) and result.steps:
        return table.do("amend", **fields, skip=result.steps).outcome
    return result


def turns(history):
    return [(entry.round, entry.played.turn) for entry in map(read_entry, history.log)]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sampled(one_in=4)
def test_amending_a_step_to_itself_changes_nothing(seed):
    fight, commands = played(seed, 90)
    table, before = fight.table, fight.table.history
    for step in (1, *fight.random.sample(range(1, len(commands) + 1), 4)):
        outcome = table.do("amend", step=step, command=commands[step - 1]).outcome
        assert (table.state, table.history.log) == (before.state, before.log)
        assert "replay_differs" not in [warning.kind for warning in outcome.warnings]


@pytest.mark.long
def test_an_amended_fight_equals_one_played_right_the_first_time():
    compared = Counter()
    for seed in range(40):
        fight, commands = played(seed)
        before = fight.table.history
        fixable = [i for i, c in enumerate(commands) if "hits" in c or "boxes" in c or "sheet" in c]
        for index in fight.random.sample(fixable, 4):
            right = [dict(command) for command in commands]
            if "sheet" in right[index]:
                right[index]["sheet"] = right[index]["sheet"] | {"armor": 4, "agility": 7}
            else:
                right[index]["hits" if "hits" in right[index] else "boxes"] += 2
            # A later edit was typed over the old sheet, and would not have been over the new.
            if "sheet" in right[index] and any("sheet" in c and "target" in c for c in right):
                continue
            fresh = Table(seed=seed)
            if any(isinstance(fresh.send(command), Refusal) for command in right):
                continue
            if turns(fresh.history) == turns(before) and given(fresh.history) == given(before):
                fight.table.history = before
                fight.table.do("amend", step=index + 1, command=right[index])
                assert fight.table.state == fresh.state
                compared[fresh.state != before.state] += 1
    assert compared[True] > 30


def given(history):
    return [read_entry(line).played.given for line in history.log]


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.sampled(one_in=4)
def test_amendments_of_any_kind_are_saved_undone_and_redone_exactly(seed):
    fight, _ = played(seed, 40)
    table, dice, stages = fight.table, fight.random, []
    for _ in range(8):
        before, step = table.history, dice.randint(6, len(table.history.log))
        fields = dice.choice([{}, {"command": fight.command(), "insert": dice.random() < 0.5}])
        result = amend(table, step=step, **fields)
        if isinstance(result, Refusal):
            assert table.history is before
            continue
        assert find_integrity_error(table.state) is None
        assert "replay_differs" not in [warning.kind for warning in result.warnings]
        stages.append((before, table.history))
        stages += [(earlier, table.history) for _, earlier, _ in accepted(fight, 3)]
    assert re.search(b'"marks"', save_format.encode(table.history))
    for command, order in (("undo", -1), ("redo", 1)):
        for earlier, later in stages[::order]:
            table.history = save_format.parse(save_format.encode(table.history), Path("a.json"))
            table.do(command)
            wanted = earlier if command == "undo" else later
            assert (table.state, table.history.log) == (wanted.state, wanted.log)
            assert len(table.history.undo) == len(wanted.undo)
