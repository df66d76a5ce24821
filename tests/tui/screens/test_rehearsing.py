"""The rehearsal's screen."""

import os
import time

import pytest

from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results
from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from sr54.rehearsal import versions
from sr54.words import i18n
from sr54.words.lines import plain_text
from tests.platforms import PATIENCE
from tests.terminal.test_rehearsing import workers
from tests.tui.gm import GM, apply, demo_file
from tui.parts.rehearsal_table import rehearsal_report_lines
from tui.screens import rehearsal


@pytest.fixture
def few_fights(monkeypatch):
    for module in (versions, rehearsal):
        monkeypatch.setattr(module, "USUAL_FIGHTS", 30)


@pytest.fixture
def own_workers():
    """Without the children that earlier tests have left to this process."""
    earlier = workers(os.getpid())
    return lambda: [pid for pid in workers(os.getpid()) if pid not in earlier]


def wait_for(gm, words):
    """Be patient for as long as new figures come."""
    deadline = time.monotonic() + PATIENCE
    while (moved_on := gm.tracker.poll()) is not None and words not in gm.screen:
        deadline = time.monotonic() + PATIENCE if moved_on else deadline
        assert time.monotonic() < deadline, gm.screen
        time.sleep(0.01)
    return gm


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.long
def test_two_counts_stand_side_by_side_and_enter_applies_one(few_fights, language, snapshot):
    i18n.set_language(language)
    gm = GM(demo_file(), (80, 23))
    before = gm.tracker.file.path.read_bytes()
    wait_for(gm.type("H ←"), "30/30")
    assert gm.screen == snapshot
    assert gm.tracker.file.path.read_bytes() == before
    gm.type("⏎")
    assert not gm.in_modal and "ganger-3" not in gm.saved.state.combatants
    assert "ganger-3" in gm.type("u").saved.state.combatants


def test_escape_stops_it_and_keeps_its_figures_and_space_goes_on(own_workers):
    gm = wait_for(GM(demo_file()).type("H"), "to win").type("⎋")
    stopped = gm.screen
    assert "stopped" in stopped and own_workers() == []
    assert not gm.tracker.poll() and gm.screen == stopped
    gm.type("␣").tracker.poll()
    assert own_workers()
    assert not gm.type("⎋⎋").in_modal and own_workers() == []


def test_it_starts_over_when_the_save_changes_and_ends_when_no_fight_is_left(
    few_fights, own_workers
):
    gm = wait_for(GM(demo_file()).type("H"), "30/30")
    other = EncounterFile(gm.tracker.file.path)
    apply(other, {"do": "clone", "target": "brick"})
    wait_for(gm, "Brick 2")
    apply(other, {"do": "damage", "targets": ["elsa", "paul", "ni", "fire"], "boxes": 40})
    assert gm.tracker.poll()
    assert not gm.in_modal and own_workers() == []
    assert "no fight to rehearse" in gm.type("H").screen


def test_the_distance_and_the_sample_fight(few_fights):
    gm = GM(demo_file()).type("H m 300⏎ lw")
    assert "Brick is too far away to attack." in gm.screen
    first = gm.screen
    assert "Sample fight 2" in gm.type("n").screen != first
    assert "Brick, … cannot attack at 300 m" in gm.type("⎋").screen


def test_a_prepared_fight_is_rehearsed_from_the_list_with_the_party(few_fights):
    gm = GM(demo_file()).type("d1⏎ Fo n Lair⏎ i gang⏎ 2⏎ Fo H")
    wait_for(gm, "30/30")
    assert "With the party as it stood in Dockside ambush." in gm.screen
    assert "Only the groups of this encounter" in gm.type("↑→").screen
    gm.type("↓→→→←⏎")
    assert [c.id for c in gm.saved.state.everyone()] == [f"ganger-{n}" for n in (1, 2, 3, 4)]
    assert folder.fight_being_played().name == "dockside-ambush.json"


def test_the_last_of_a_side_cannot_be_taken_away():
    gm = GM(demo_file({"do": "end", "stay": ["paul", "brick"]})).type("H ←")
    assert "it takes two sides" in gm.screen
    assert "Nothing to apply" in gm.type("⏎").screen


def test_someone_with_no_weapon_is_pointed_out():
    sheet = {"name": "Bob", "agility": 3, "reaction": 3, "intelligence": 3, "charisma": 3}
    gm = GM(demo_file({"do": "add", "side": "runners", "sheet": sheet})).type("H")
    assert "! Bob has no weapon and no attack spell" in gm.screen


@pytest.mark.parametrize(
    ("lengths", "bars", "last"),
    [
        ({1: 9}, 1, "1"),
        ({50: 9}, 1, "50"),
        ({2: 4, 9: 3, 50: 1}, 3, "50+"),
        ({3: 990, 4: 9, 50: 1}, 1, "3+"),
    ],
)
def test_the_histogram_holds_every_length_within_its_width(lengths, bars, last):
    state = Fights(Plan(demo_file().history.state)).start
    rows = list(
        map(
            plain_text,
            rehearsal_report_lines(state, Results(sum(lengths.values()), lengths=lengths), 10),
        )
    )
    assert max(map(len, rows)) <= 80
    foot = max(at for at, row in enumerate(rows) if "█" in row)
    assert (len(rows[foot].split()), rows[foot + 1].split()[-1]) == (bars, last)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ({"do": "condition", "targets": ["brick"], "name": "surprised"}, "Brick is surprised"),
        (
            {"do": "damage", "target": "elsa", "boxes": 9, "kind": "stun"},
            "Elsamilie is too drained",
        ),
        ({"do": "condition", "targets": ["brick"], "name": "ill", "modifier": -20}, "Brick faces"),
    ],
)
def test_the_sample_says_why_someone_does_nothing(command, said):
    assert said in GM(demo_file(command), (80, 90)).type("H lw").screen


COPS = {"do": "extra", "name": "Cop", "pool": 6, "initiative": 2, "count": 3, "side": "cops"}


@pytest.mark.long
def test_there_are_two_figures_and_a_key_sharpens_the_foes(few_fights):
    gm = wait_for(GM(demo_file()).type("H"), "30/30")
    assert "if careless" in gm.screen and "runners play well" in gm.screen
    assert "Most dangerous: Brick" in gm.screen
    version = gm.type("o").tracker.views[-1].bench.current
    assert (version.plan.sharp, version.well.plan.sharp) == (("gang",), ("runners", "gang"))
    assert "Rehearsal · foes play well" in gm.screen
    gm.tracker.close()


def test_the_sample_says_why_each_choice_was_made():
    gm = GM(demo_file(), (100, 60)).type("H l")
    assert "Brick picks" in gm.screen and "Ni focuses on" in gm.screen
    assert "focuses" not in gm.type("w").screen


def test_an_ally_is_made_from_the_rehearsal_and_kept(few_fights):
    gm = GM(demo_file(COPS)).type("H s run⏎")
    assert gm.saved.state.allies == {"cops": "runners"}
    assert "Win: runners+cops" in wait_for(gm, "30/30").screen
    assert gm.type("⎋ a").tracker.views[-1].focused.matches()[0].label == "Ni"


def test_with_no_foes_left_it_says_how_to_mend_that():
    gm = GM(demo_file()).type("H s run⏎")
    assert "nobody has a foe. In the fight, F a changes that." in " ".join(gm.screen.split())


def test_target_pickers_put_foes_before_allies_and_bystanders():
    alliance = {"do": "settings", "allies": {"cops": "gang"}, "bystanders": ["crowd"]}
    crowd = COPS | {"name": "Clerk", "side": "crowd", "initiative": 20}
    gm = GM(demo_file(COPS | {"initiative": 19}, crowd, alliance)).type("a")
    listed = [option.label for option in gm.tracker.views[-1].focused.matches()]
    assert set(listed[:4]) == {"Ni", "Paul Miller", "Elsamilie", "Fire spirit 4"}


def test_a_side_typed_in_another_case_is_offered_as_it_is_spelled():
    gm = GM(demo_file()).type("i gang⏎ s GANG⏎⏎")
    assert {c.side for c in gm.saved.state.everyone()} == {"runners", "gang"}
    assert len(gm.saved.state.combatants) == 10


@pytest.mark.long
def test_a_key_finds_the_count_for_a_verdict_or_says_that_none_gives_it(few_fights):
    gm = wait_for(GM(demo_file()).type("H f mass⏎"), "Found:")
    count = gm.tracker.views[-1].bench.current.counts["ganger-1"]
    assert f"A massacre, with Ganger ×{count}" in gm.screen
    assert len(gm.type("⏎").saved.state.combatants) == 6 + count > 9
    gm = GM(demo_file({"do": "clone", "target": "brick"}, {"do": "clone", "target": "brick"}))
    wait_for(gm.type("H ↓↓↓ f easy⏎"), "No count of Ganger gives “Easy”")
    gm.tracker.close()


def test_foes_who_play_well_in_the_encounter_start_so_and_can_be_made_careless(few_fights):
    gm = GM(demo_file({"do": "settings", "foes_play_well": True})).type("H")
    assert "foes play well" in gm.screen.splitlines()[0]
    assert "foes play well" not in gm.type("o").screen.splitlines()[0]
    assert not gm.tracker.views[-1].bench.current.encounter.foes_play_well
    gm.tracker.close()
