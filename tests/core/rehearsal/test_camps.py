"""Allies, bystanders and all three worlds, in both tactics."""

import pytest

from core.play.reporting import Refused
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results
from sr54.rehearsal.running import rehearsal_json
from tests.core.table import Table

HACKING = {"cybercombat": 5, "pistols": 1}
BOTH = pytest.mark.parametrize("sharp", [(), ("a", "b")])


def rehearsed(table, count=30, sharp=()):
    fights, results = Fights(Plan(table.state, 5, sharp=sharp)), Results()
    for number in range(count):
        results.add(fights.start, fights.ending(number))
    return results


def blows(table, sharp=(), count=8):
    """Give who attacked whom with what. A gun's icon goes by its weapon."""
    fights = Fights(Plan(table.state, 5, sharp=sharp))
    events = (said for n in range(count) for step in fights.steps(n) for said in step.events)
    return [
        (
            said.facts["who"].id,
            aim.belonging.what.id if aim.belonging else aim.id,
            said.facts["weapon"].id,
        )
        for said in events
        if said.kind == "attacks"
        for aim in said.facts["targets"].items
    ]


def three_sides():
    return Table().add("ana", "paul", "a").add("bo", "paul", "b").add("cop", "paul", "c")


def test_allies_never_strike_each_other_and_share_their_wins():
    table = three_sides()
    table.do("settings", allies={"c": "a"})
    assert {frozenset(blow[:2]) for blow in blows(table)} == {
        frozenset(("ana", "bo")),
        frozenset(("cop", "bo")),
    }
    told = rehearsal_json(table.state, rehearsed(table))
    assert told["wins"]["a"] == told["wins"]["c"] > 0.7
    assert (told["wins"]["a"] + told["wins"]["b"], told["undecided"]) == (1, 0)


@BOTH
def test_bystanders_neither_fight_nor_fall(sharp):
    table = three_sides()
    table.do("settings", bystanders=["C"])
    told = rehearsal_json(table.state, rehearsed(table, sharp=sharp))
    assert (told["wins"]["c"], told["combatants"]["cop"]["down"], told["dealt"]["cop"]) == (0, 0, 0)
    assert told["undecided"] == 0


def test_an_allys_ally_is_an_ally_even_in_a_circle():
    table = three_sides().add("dee", "paul", "d")
    table.do("settings", allies={"a": "c", "c": "d", "d": "a"})
    assert all("bo" in blow for blow in blows(table))


def test_sides_that_differ_by_case_are_one():
    table = Table().add("ana", "paul", "Crew").add("al", "paul", "crew").add("bo", "paul", "b")
    assert all("bo" in blow for blow in blows(table, ("CREW",)))
    wins = rehearsal_json(table.state, rehearsed(table))["wins"]
    assert wins["Crew"] == wins["crew"] == pytest.approx(1 - wins["b"])


@pytest.mark.parametrize(
    ("settings", "sharp", "cause"),
    [
        ({"allies": {"b": "a", "c": "b"}}, (), "no_foes"),
        ({"bystanders": ["b", "c"]}, (), "no_foes"),
        ({"name": "Any"}, ("z",), "unknown_side"),
    ],
)
def test_what_cannot_be_rehearsed_says_why(settings, sharp, cause):
    table = three_sides()
    table.do("settings", **settings)
    with pytest.raises(Refused, match=cause):
        Fights(Plan(table.state, sharp=sharp))


def test_alliances_are_checked_logged_and_lifted():
    table = three_sides()
    assert table.refusal("settings", allies={"a": "A"}) == "own_ally"
    assert (
        table.refusal("settings", allies={"a": "b"}, bystanders=["b"]) == "bystanders_have_no_ally"
    )
    assert table.do("settings", allies={"a": "b"}, bystanders=["c"]).events == [
        "allied",
        "stands_by",
    ]
    assert table.refusal("settings", allies={"a": "b"}) == "nothing_changed"
    assert table.do("settings", allies={}).events == ["fights_alone"]
    assert table.state.bystanders == ("c",)
    assert table.do("settings", allies={"copz": "a"}).warnings == ["empty_side"]


def test_the_boxes_dealt_are_those_taken_and_name_the_foe_to_fear():
    table = Table().add("ana", "dummy", "a", armor=0, extra_physical=3)
    table.add("weak", "ni", "b", weapons=["light_pistol"]).add(
        "strong", "gunner", "b", weapons=["heavy_pistol"]
    )
    fights = Fights(Plan(table.state))
    for ending in map(fights.ending, range(10)):
        taken = sum(c.physical + c.stun for c in ending.encounter.everyone())
        assert sum(ending.dealt.values()) == taken
    assert rehearsed(table).most_feared("a") == "strong"


def wired():
    table = (
        Table()
        .add("ni", side="a", deck=5, skills=HACKING)
        .add("mage", side="a", spells=["manabolt"])
    )
    return table.add("guard", "paul", "b", armor=4)


@BOTH
def test_ic_and_hackers_fight_each_other_and_then_she_goes_for_the_gun(sharp):
    table = wired()
    table.do("icon", id="ice", kind="ic", rating=4, side="b")
    told = blows(table, sharp)
    assert {blow[1:] for blow in told if blow[0] == "ice"} == {("ni", "cybercombat")}
    assert {(who, weapon) for who, aim, weapon in told if aim == "ice"} == {("ni", "cybercombat")}
    assert next(aim for who, aim, _ in told if who == "ni") == "ice"
    assert ("ni", "heavy_pistol", "cybercombat") in told


@BOTH
def test_a_crashed_gun_is_not_fired(sharp):
    table = wired()
    table.do(
        "cybercombat", attacker="ni", target="guard", weapon="heavy_pistol", hits=5, defense_hits=0
    )
    assert {weapon for who, _, weapon in blows(table, sharp) if who == "guard"} == {"bare_hands"}


@BOTH
def test_a_side_with_only_icons_has_lost(sharp):
    table = Table().add("mage", side="a")
    table.do("icon", id="ice", kind="ic", rating=9, side="b")
    results = rehearsed(table, 3, sharp)
    assert (results.chance("a"), results.down) == (1, {})


@BOTH
@pytest.mark.parametrize("jumps_in", [False, True])
def test_a_rigger_fires_the_drone_until_a_hacker_grounds_it(sharp, jumps_in):
    table = Table().add("rig", "gunner", "b", commlink=3, rig=1, armor=9)
    table.add("ni", side="a", deck=3, skills=HACKING, armor=9)
    table.do(
        "icon",
        id="drone",
        kind="device",
        rating=3,
        owner="rig",
        structure=6,
        weapons=["assault_rifle"],
    )
    if jumps_in:
        table.do("plane", who="rig", to="vr", machine="drone")
    told = blows(table, sharp, 3)
    assert {("drone", "ni", "assault_rifle"), ("ni", "drone", "cybercombat")} <= set(told)


@BOTH
def test_a_projecting_mage_strikes_only_spirits_and_then_comes_back(sharp):
    table = Table().add("elsa", side="a", skills={"astral_combat": 8, "unarmed": 6}, armor=9)
    table.add("mage", side="b", spells=[], skills={}).spirit(force=1)
    table.do("plane", who="elsa", to="projecting")
    hers = {blow[1:] for blow in blows(table, sharp) if blow[0] == "elsa"}
    assert hers == {("ash", "astral_combat"), ("mage", "bare_hands")}
