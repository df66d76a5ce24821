"""Whatever is done to the files of old fights, the party changes only by its holder or the GM."""

import random
import shutil
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import pytest

import sr54
from saves.campaign import folder, holding, parties, party_file
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from tests.core.table import SHEETS
from tests.saves.campaign.test_parties import Crash, failing
from tests.tui.gm import GM, apply

SEEDS, MOVES = 12, 70


def figures(state):
    return {id: (c.physical, c.karma) for id, c in state.combatants.items()}


def state_at(path):
    with suppress(FileProblem):
        return EncounterFile(path).history.state
    return None


class Campaign:
    """A GM who does anything, and beside them a plain account of how the party must stand."""

    def __init__(self, seed):
        self.random, self.seen, self.fights = random.Random(seed), Counter(), 0
        file = self.blank()
        for id in ("paul", "ni"):
            sheet = SHEETS[id] | {"player": True}
            apply(file, {"do": "add", "id": id, "side": "runners", "sheet": sheet})
        file.commit(History(file.history.state))  # so that no undo takes a member away
        sr54.play(file, sr54.command("start"))
        self.as_brought, self.fresh, self.backups = {}, set(), []
        self.hold(file.path)

    def blank(self):
        self.fights += 1
        return folder.create(folder.blank_history(f"Fight {self.fights}", self.fights))

    # The account

    def look(self, state):
        """All that tells one revision of the holder from another."""
        is_there = state.combatants and state.party == self.mark
        return state.seed, (state.round, state.clock, figures(state)) if is_there else None

    def hold(self, path):
        state = state_at(path)
        self.holder, self.mark, self.party = path, state.party, figures(state)
        self.looks, self.last_there = self.look(state), self.look(state)[1]
        self.fresh.clear()

    def holds(self, path):
        there = state_at(self.holder)
        is_gone = there is None or there.seed != self.looks[0]
        return self.look(state_at(path)) == self.looks and (path == self.holder or is_gone)

    def step(self, path, play):
        """Play one step, and account for it."""
        held, before = self.holds(path), state_at(path)
        play()
        after = state_at(path)
        if after == before:
            return
        ledgers = [[c.ledger for c in state.everyone()] for state in (before, after)]
        has_gained = before.party == after.party and ledgers[0] != ledgers[1]
        if (after.round or has_gained) and after.party in self.fresh:
            self.seen["took hold"] += 1
            self.hold(path)
        elif held:
            self.seen["held" if path == self.holder else "moved"] += 1
            was_there, self.holder, self.looks = self.looks[1], path, self.look(after)
            if self.looks[1]:
                self.party = figures(after)
                if self.looks[1] != self.last_there:
                    self.fresh.clear()
                self.last_there = self.looks[1]
            elif was_there:
                self.seen["given back"] += 1
                self.party, self.last_there = self.as_brought[self.mark], None
                self.fresh.clear()
        else:
            self.seen["at its path" if path == self.holder else "passed over"] += 1

    # What the GM does

    def any_fight(self):
        paths = sorted(path for path in folder.encounters().glob("*.json") if state_at(path))
        if self.holder in paths and self.random.random() < 0.4:
            return self.holder
        return self.random.choice(paths) if paths else self.blank().path

    def free(self):
        return folder.free_path(folder.encounters(), "other")

    def play(self, path):
        who = self.random.choice(["paul", "ni"])
        do, fields = self.random.choice(
            [
                ("damage", {"target": who, "boxes": 1}),
                ("heal", {"target": who, "boxes": 1}),
                ("award", {"targets": [who], "karma": self.random.randint(1, 9)}),
                ("settings", {"name": f"Renamed {self.random.random()}"}),
                ("undo", {"steps": self.random.randint(1, 3)}),
                *((do, {}) for do in ("start", "next", "end", "undo", "redo")),
            ]
        )
        self.step(path, lambda: sr54.play(EncounterFile(path), sr54.command(do, **fields)))

    def crash(self, path):
        def play():
            with patch.object(party_file, "confirm_pending", failing(Crash)), suppress(Crash):
                sr54.play(EncounterFile(path), sr54.command("award", targets=["ni"], karma=1))

        self.step(path, play)

    def bring(self, path):
        if self.holds(path) and self.looks[1]:
            return
        [party] = parties.load().kept.values()
        self.as_brought[party.mark] = self.party
        self.fresh.add(party.mark)
        self.step(path, lambda: GM(EncounterFile(path)).type("P⏎"))

    def prepare(self, _path):
        path = self.blank().path
        self.bring(path)
        if self.random.random() < 0.6:
            self.step(path, lambda: GM(EncounterFile(path)).type("n"))

    def keep(self, path):
        if state_at(path).combatants:
            GM(EncounterFile(path)).type("FP⏎")
            self.hold(path)

    def carry_on(self, path):
        held, copy = self.holds(path), GM(EncounterFile(path)).type("Fc⏎").tracker.file
        if held:
            self.holder, self.looks = copy.path, self.look(copy.history.state)

    def copy(self, path):
        if self.random.random() < 0.3:
            folder.copy(EncounterFile(path).history, "Copy")
        else:
            shutil.copy(path, self.free())

    def back_up(self, path):
        self.backups.append((path, path.read_bytes()))

    def put_back(self, _path):
        if self.backups:
            path, data = self.random.choice(self.backups)
            path.write_bytes(data)

    def move(self, path):
        path.rename(self.free())

    def trash(self, path):
        binned = folder.move(path, folder.trash())
        if self.random.random() < 0.6:
            folder.move(binned, folder.encounters())

    def lose(self, path):
        if self.random.random() < 0.5:
            path.unlink()
        else:
            path.write_bytes(b"{")
        with suppress(FileProblem):
            folder.recover(path)

    def go_on(self):
        rare = self.crash, self.bring, self.prepare, self.keep, self.carry_on, self.copy
        rare += self.back_up, self.back_up, self.put_back, self.put_back
        rare += self.move, self.trash, self.lose
        move = self.play if self.random.random() < 0.55 else self.random.choice(rare)
        move(self.any_fight())
        kept = [figures(party.whole) for party in parties.load().kept.values()]
        assert kept == [self.party], move.__name__


def campaigns(tmp_path, monkeypatch):
    seen = Counter()
    for seed in range(SEEDS):
        monkeypatch.setenv("SR54_HOME", str(tmp_path / str(seed)))
        campaign = Campaign(seed)
        for _ in range(MOVES):
            campaign.go_on()
        seen += campaign.seen
    return seen


@pytest.mark.long
def test_the_party_changes_only_through_its_holder_or_the_gms_word(tmp_path, monkeypatch):
    ways = {"took hold", "held", "moved", "given back", "at its path", "passed over"}
    assert campaigns(tmp_path, monkeypatch).keys() == ways


@pytest.mark.parametrize(
    ("guard", "broken"),
    [
        ("matches_party_file", lambda party, state: state.seed == party.holder.seed),
        ("holders_state", lambda _party: None),
    ],
    ids=["any revision will do", "the holder is always gone"],
)
@pytest.mark.long
def test_which_fails_without_a_guard(tmp_path, monkeypatch, guard, broken):
    monkeypatch.setattr(holding, guard, broken)
    with pytest.raises(AssertionError):
        campaigns(tmp_path, monkeypatch)
