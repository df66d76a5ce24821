"""What must hold after every command of any fight."""

from collections import Counter
from pathlib import Path

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from core.mechanics.integrity import find_integrity_error
from core.model.monitors import is_conscious
from core.play.outcomes import Refusal
from saves.files import save_format
from saves.timeline.log_lines import read_entry
from sr54.players.gate import players_view
from tests.core.fights import SIDES, TAGS, Fight

STEPS = 70
MOVES_THE_TURN = ("next", "delay", "step_in", "turn", "end", "edge")

seeds = given(st.integers(0, 2**32))
# A smaller seed is not a simpler fight, so there is nothing to shrink.
quick = settings(
    derandomize=True, database=None, deadline=None, max_examples=15, phases=[Phase.generate]
)


def accepted(fight, steps=STEPS):
    """Each accepted command, with the history before it and its outcome."""
    for _ in range(steps):
        command, before = fight.command(), fight.table.history
        result = fight.table.send(command)
        if not isinstance(result, Refusal):
            yield command, before, result


def test_the_fights_get_every_command_accepted_and_worded():
    done = Counter(
        command["do"] for seed in range(12) for command, *_ in accepted(Fight(seed), 200)
    )
    assert sorted(done) == TAGS
    assert done.total() > 0.75 * 12 * 200


@quick
@seeds
def test_a_command_leaves_its_input_alone_and_can_be_repeated(seed):
    fight = Fight(seed)
    table = fight.table
    for _ in range(STEPS):
        command, before = fight.command(), table.history
        frozen = msgspec.json.encode(before)
        result = table.send(command)
        assert msgspec.json.encode(before) == frozen
        table.history = before
        assert table.send(command) == result


@quick
@seeds
def test_undo_and_redo_restore_exactly(seed):
    fight = Fight(seed)
    table, start = fight.table, fight.table.history
    for _, before, _ in accepted(fight):
        after = table.history
        table.do("undo")
        assert (table.state, table.history.log) == (before.state, before.log)
        table.do("redo")
        assert (table.state, table.history.log) == (after.state, after.log)
    table.do("undo", steps=len(table.history.log) - len(start.log))
    assert table.state == start.state


@quick
@seeds
def test_every_state_can_be_saved_and_read_back(seed):
    fight = Fight(seed)
    for _, _, outcome in accepted(fight):
        history = fight.table.history
        assert find_integrity_error(history.state) is None
        assert save_format.parse(save_format.encode(history), Path("fight.json")) == history
        entry = read_entry(history.log[-1])
        assert (entry.events, entry.rolls) == (outcome.events, outcome.rolls)


def can_act(encounter):
    held = encounter.spirits_being_bound()
    return {
        c.id
        for c in encounter.everyone()
        if is_conscious(c) and not (c.reserve or c.id in held or (c.spirit and c.spirit.banished))
    }


@quick
@seeds
def test_no_turn_is_skipped_or_doubled(seed):
    played, owed = set(), set()  # owed: delayed, or interrupted before acting
    for command, history, outcome in accepted(Fight(seed), 2 * STEPS):
        before, after = history.state, outcome.encounter
        holder = before.combatants.get(before.turn)
        cuts_in = command["do"] in ("step_in", "turn") or (
            command["do"] == "edge" and after.turn != before.turn
        )
        if cuts_in and holder and holder.action_round < before.round:
            owed.add(holder.id)
        for event in outcome.events:
            if event.kind in ("delayed", "given_turn"):
                owed.add(event.facts["who"].id)
            elif event.kind == "turn":
                id = event.facts["who"].id
                assert id not in played - owed, command
                played.add(id)
                owed.discard(id)
            elif event.kind == "round":
                if event.facts["round"] > 1:
                    assert can_act(before) & can_act(after) <= played - owed, command
                played, owed = set(), set()
        played &= set(after.combatants)
        owed &= set(after.combatants)
        assert (after.turn is not None) == bool(after.round and can_act(after))
        stays = before.turn in after.combatants and not after.combatants[before.turn].reserve
        if stays and after.turn and command["do"] not in MOVES_THE_TURN:
            assert (after.round, after.turn) == (before.round, before.turn), command


@quick
@seeds
@pytest.mark.long
def test_the_players_are_never_shown_someone_hidden(seed):
    fight = Fight(seed)
    have_left = set()  # a namesake of someone hidden may have been seen
    for _, before, outcome in accepted(fight):
        people = outcome.encounter.everyone()
        still_here = {c.person for c in people}
        have_left |= {c.sheet.name for c in before.state.everyone() if c.person not in still_here}
        shown = {c.sheet.name for c in people if not c.who.hidden}
        hidden = {c.sheet.name for c in people} - shown - {""}
        view = players_view(fight.table.history, SIDES[:1], lines=5)
        names = {c.sheet.name for c in view.known.everyone()}
        names |= {who.name for line in view.log for said in line.events for who in said.people()}
        assert names & hidden <= have_left
        assert view.known.combatants.keys().isdisjoint(outcome.encounter.combatants)
