"""Rehearsed fights: small ones against their exact odds, and larger ones against good sense."""

import json
from math import comb, sqrt

import pytest
from msgspec.structs import replace

from core.commands.people.reinforcements import Reinforce
from core.engine.resolving import resolve
from core.mechanics.fight.initiative import first_to_play, still_to_play
from core.model.monitors import is_conscious
from core.play.outcomes import Outcome
from core.play.reporting import Refused
from core.rehearsal.fights import MOST_ROUNDS, Fights, Plan
from core.rehearsal.fronts import fighters_by_side
from core.rehearsal.results import Results
from saves.campaign.examples import demo
from sr54.api.script import read_commands
from tests.core.fights import Fight
from tests.core.table import Table
from tests.tui.gm import dockside

ONE_SHOT = {"id": "cannon", "skill": "pistols", "damage": 60, "modes": ["single"], "range": 100}
ONE_BLOW = {"id": "maul", "skill": "melee_weapons", "damage": 60}


def rehearsed(state, count, meters=10, seed=5):
    fights, results = Fights(Plan(state, seed, meters)), Results()
    for number in range(count):
        results.add(fights.start, fights.ending(number))
    return results


def told(state, kind, count=10, meters=10):
    """The facts of each event of this kind, in so many fights."""
    fights = Fights(Plan(state, 5, meters))
    steps = (step for number in range(count) for step in fights.steps(number))
    return [said.facts for step in steps for said in step.events if said.kind == kind]


def ids(facts, name, of=None):
    return {one[name].id for one in facts if of in (None, one["who"].id)}


def beats(dice, against):
    def chance(pool, hits):
        return comb(pool, hits) * (1 / 3) ** hits * (2 / 3) ** (pool - hits)

    pairs = ((mine, theirs) for mine in range(dice + 1) for theirs in range(min(mine, against + 1)))
    return sum(chance(dice, mine) * chance(against, theirs) for mine, theirs in pairs)


def is_near(share, exact, count):
    return abs(share - exact) <= 3.5 * sqrt(exact * (1 - exact) / count)


def duel(weapon=ONE_SHOT):
    """Ana plays first, attacks with 4 dice and dodges with 3. Bo has 6 and 2."""
    table = Table()
    table.add("ana", side="a", agility=4, reaction=3, skills={}, weapons=[weapon])
    return table.add("bo", side="b", agility=6, reaction=2, skills={}, weapons=[weapon])


def first_wins(ana, bo):
    return ana / (1 - (1 - ana) * (1 - bo))


def test_a_duel_of_single_shots():
    results, ana, bo = rehearsed(duel().state, 3000), beats(4, 2), beats(6, 3)
    assert is_near(results.chance("a"), first_wins(ana, bo), 3000)
    assert results.rounds == pytest.approx(1 / (1 - (1 - ana) * (1 - bo)), abs=0.04)
    assert results.down == results.dead == {"bo": results.wins["a"], "ana": results.wins["b"]}
    assert results.mourned == {"b": results.wins["a"], "a": results.wins["b"]}


def test_a_melee_kills_its_loser_whoever_attacks():
    ana, bo = beats(4, 6), beats(6, 4)
    assert is_near(rehearsed(duel(ONE_BLOW).state, 2000).chance("a"), ana / (ana + bo), 2000)


@pytest.mark.parametrize(
    ("condition", "meters", "exact"),
    [
        ({"targets": ["ana"], "name": "heavy_cover"}, 10, first_wins(beats(4, 2), beats(2, 3))),
        ({"targets": ["bo"], "name": "darkness"}, 10, first_wins(beats(4, 2), beats(2, 3))),
        (
            {"targets": ["bo"], "name": "sick", "modifier": -1},
            10,
            first_wins(beats(4, 1), beats(5, 3)),
        ),
        ({"targets": ["bo"], "name": "prone"}, 50, first_wins(beats(2, 2), beats(4, 3))),
        (
            {"targets": ["bo"], "name": "surprised"},
            10,
            beats(4, 0) + (1 - beats(4, 0)) * first_wins(beats(4, 2), beats(6, 3)),
        ),
    ],
)
@pytest.mark.sampled(one_in=4)
def test_cover_light_conditions_range_and_surprise_count(condition, meters, exact):
    table = duel()
    table.do("condition", **condition)
    assert is_near(rehearsed(table.state, 1500, meters).chance("a"), exact, 1500)


def test_in_mid_fight_someone_who_has_acted_does_not_act_again():
    table = duel()
    table.until(3, "ana")
    table.attack("cannon", {"id": "bo", "hits": 1}, attacker="ana", hits=0)
    results = rehearsed(table.state, 1500)
    assert is_near(results.chance("b"), first_wins(beats(6, 3), beats(4, 2)), 1500)
    assert min(results.lengths) == 1


def squads(first="a", second="b"):
    table = Table()
    for side in (first, second):
        table.add(f"{side}1", "paul", side).add(f"{side}2", "ni", side)
    return table


@pytest.mark.long
def test_mirrored_sides_are_even_but_for_initiative():
    first, second = (rehearsed(squads(*order).state, 400).chance("a") for order in ("ab", "ba"))
    assert first > second
    assert is_near((first + second) / 2, 0.5, 800)


def with_armor(state, id, more):
    c = state.combatants[id]
    c = replace(c, sheet=replace(c.sheet, armor=c.sheet.armor + more))
    return replace(state, combatants=state.combatants | {id: c})


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(one_in=6)
def test_more_armor_or_one_more_ally_never_lowers_a_chance(seed):
    fight, table = Fight(seed), Table()
    for number, side in enumerate("aabb"):
        table.add(
            f"p{number}", fight.pick(("elsa", "paul", "ni", "gunner")), side, spells=["manabolt"]
        )
    before = rehearsed(table.state, 150)
    armored = with_armor(table.state, fight.pick(("p0", "p1")), fight.pick((1, 3, 50)))
    for better in (armored, table.add("dummy", side="a").state):
        assert rehearsed(better, 150).chance("a") >= before.chance("a") - before.margin("a")


@pytest.mark.long
def test_the_runners_win_about_three_demos_in_four():
    assert rehearsed(demo("Demo", "", 1).state, 1000).chance("runners") == pytest.approx(
        0.75, abs=0.05
    )


def test_a_fight_that_nobody_can_win_is_undecided():
    results = rehearsed(duel().state, 3, meters=101)
    assert (results.undecided, results.lengths) == (1, {MOST_ROUNDS: 3})
    assert (results.verdict("a"), results.down) == ("stalemate", {})


@pytest.mark.parametrize("command", [{"reserve": True}, {"side": "a"}, {"dead": True}])
def test_it_takes_two_sides_standing(command):
    table = duel()
    table.do("edit", target="bo", **command)
    with pytest.raises(Refused, match="too_few_sides"):
        Fights(Plan(table.state))


@pytest.mark.parametrize(
    ("wins", "fights", "margin"), [(500, 1000, 0.031), (0, 1000, 0.0038), (9, 10, 0.304)]
)
def test_the_margin_reaches_the_far_end_of_wilsons_interval(wins, fights, margin):
    assert Results(fights, {"a": wins}).margin("a") == pytest.approx(margin, rel=0.02)


def against_dummies(like="gunner", count=1, **changes):
    table = Table().add("hero", like, "a", **changes)
    for number in range(count):
        table.add(f"dummy{number}", side="b", skills={}, agility=1)
    return table


@pytest.mark.parametrize(
    ("meters", "weapon"), [(5, "heavy_melee"), (40, "heavy_pistol"), (100, "bow")]
)
def test_the_best_weapon_in_reach_is_used(meters, weapon):
    table = against_dummies(weapons=["light_pistol", "heavy_pistol", "heavy_melee"])
    if weapon == "bow":
        table = against_dummies(weapons=["heavy_pistol", "heavy_melee", "bow"])
    assert ids(told(table.state, "attacks", meters=meters), "weapon", "hero") == {weapon}


def test_the_best_fire_mode_is_used_and_an_empty_gun_reloaded():
    table = against_dummies(count=6, weapons=["assault_rifle"])
    table.do("edit", target="hero", rounds={"assault_rifle": 2})
    first = next(Fights(Plan(table.state, 1, 50)).steps(0))
    assert first.events[0].kind == "reloaded"
    assert [(p.source.id, p.value) for p in first.rolls[0].pool.modifiers] == [
        ("range", -2),
        ("burst", 2),
    ]


def test_a_grenade_is_thrown_once_and_not_at_ones_own_feet():
    table = against_dummies(count=3, weapons=["grenade", "light_pistol"])
    weapons = [
        facts["weapon"].id
        for facts in told(table.state, "attacks", 1, 20)
        if facts["who"].id == "hero"
    ]
    assert (weapons[0], weapons.count("grenade")) == ("grenade", 1)
    assert "grenade" not in ids(told(table.state, "attacks", meters=5), "weapon")


def test_the_fallen_the_reserves_and_allies_are_left_alone():
    table = squads().add("late", side="b")
    table.do("edit", target="late", reserve=True)
    fights = Fights(Plan(table.state))
    for number in range(10):
        before = fights.start
        for step in fights.steps(number):
            for said in step.events:
                if said.kind == "attacks":
                    target = before.combatants[said.facts["targets"].items[0].id]
                    assert is_conscious(target) and not target.reserve
                    assert target.side != said.facts["who"].side
            before = step.encounter
    assert "late" not in rehearsed(table.state, 10).down


@pytest.mark.parametrize(("foes", "spell"), [(1, "acid_stream"), (5, "fireball")])
def test_an_area_spell_is_for_a_crowd(foes, spell):
    table = against_dummies("mage", foes, spells=["heal", "fireball", "acid_stream"])
    said = next(Fights(Plan(table.state)).steps(0)).events[0]
    assert (said.facts["spell"].id, len(said.facts["targets"].items)) == (spell, foes)


def test_an_area_spell_leaves_out_those_who_would_hinder_its_roll():
    table = against_dummies("mage", 4, spells=["fireball"])
    table.do("edit", target="dummy0", hidden=True)
    table.do("condition", targets=["dummy1"], name="heavy_cover")
    fights = Fights(Plan(table.state))
    aims = (next(fights.steps(number)).events[0].facts["targets"].items for number in range(12))
    assert {frozenset(who.id for who in aim) for aim in aims} == {frozenset(("dummy2", "dummy3"))}


def test_spare_hits_go_to_drain():
    fights = Fights(Plan(against_dummies("mage", spells=["acid_stream"]).state))
    for number in range(20):
        step = next(fights.steps(number))
        assert step.encounter.combatants["hero"].stun == max(0, 2 - step.budgets[0].net)


def test_no_spell_is_cast_that_is_likely_to_drop_its_caster():
    table = against_dummies("elsa", 3, spells=["fireball"])
    table.hurt("hero", 7, "stun")
    assert told(table.state, "casts_at", meters=100) == []
    table.do("heal", target="hero", boxes=7, kind="stun")
    assert told(table.state, "casts_at", meters=100)


@pytest.mark.parametrize(
    ("spell", "shared"), [("manabolt", {"hero": 3, "pal": 3}), ("fireball", {})]
)
def test_defense_dice_are_shared_against_spells_that_can_be_resisted(spell, shared):
    table = (
        Table()
        .add("hero", "mage", "a")
        .add("pal", side="a")
        .add("foe", "elsa", "b", spells=[spell])
    )
    after = next(Fights(Plan(table.state)).steps(0)).encounter.combatants["hero"]
    assert {id: share.dice for id, share in after.defense.items()} == shared


def test_a_sustained_spell_is_kept_up_and_counts():
    table = Table().add("ana", side="a").add("mage", side="a", spells=[])
    table.add("bo", side="b", agility=12, weapons=[ONE_SHOT])
    table.do("declare_spell", caster="mage", spell="chaos", successes={"bo": 2})
    table.do("declare_spell", caster="mage", spell="invisibility", successes={"ana": 1, "mage": 1})
    fights = Fights(Plan(table.state, 1, 26))
    steps = (step for number in range(10) for step in fights.steps(number))
    rolls = (
        roll
        for step in steps
        if is_conscious(step.encounter.combatants["mage"])
        for roll in step.rolls
    )
    shots = [roll for roll in rolls if roll.key == "attack:bo"]
    assert {tuple(p.source.id for p in roll.pool.modifiers) for roll in shots} == {
        ("chaos", "unseen_target", "range")
    }


def test_a_spirit_fights_for_its_master_unless_it_is_far_away():
    table = against_dummies("mage", spells=[])
    table.spirit(master="hero", bound=True)
    assert ids(told(table.state, "ordered", meters=100), "spirit") == {"ash"}
    assert rehearsed(table.state, 10, meters=100).chance("a") == 1
    table.do("order", spirit="ash", remote=True)
    assert rehearsed(table.state, 2, meters=100).undecided == 1


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sampled(one_in=6)
def test_any_encounter_can_be_rehearsed_and_memory_changes_no_choice(seed):
    fight, played = Fight(seed), 0
    for count in range(1, 121):
        fight.table.send(fight.command())
        if count % 20:
            continue
        try:
            sharp = list(fighters_by_side(fight.table.state))[: count // 20 % 3]
            fights, forgetful = (Fights(Plan(fight.table.state, sharp=sharp)) for _ in range(2))
        except Refused:
            continue
        for number in range(2):
            steps = forgetful.steps(number)
            for step in fights.steps(number):
                forgetful._tactics.forecasts.forget()
                assert step == next(steps)
                played += 1
    assert played


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sampled(one_in=4)
def test_the_short_cuts_of_resolve_change_nothing(seed):
    fight = Fight(seed)
    for _ in range(200):
        state, fields = fight.table.state, fight.command()
        [command] = read_commands(json.dumps(fields))
        result = fight.table.send(fields)
        if isinstance(result, Outcome):
            assert resolve(state, command, trusted=True) == replace(result, step=None)
            assert resolve(state, command, trusted=True, terse=True).encounter == result.encounter
        assert first_to_play(state) == next(iter(still_to_play(state)), None) or not state.round


def test_a_recount_is_one_step_for_several_groups():
    table = Table()
    for name in ("Ganger", "Guard", "Dog"):
        table.do("extra", name=name, pool=4, initiative=2, count=2, side="b")
    table.do("condition", targets=["ganger-1"], name="light_cover")
    table.hurt("ganger-2", 30)
    table.do("recount", counts={"ganger-1": 3, "guard-1": 1, "dog-1": 3})
    assert sorted(table.state.combatants) == [
        *("dog-1", "dog-2", "dog-3", "ganger-1", "ganger-2", "ganger-3", "ganger-4", "guard-1")
    ]
    assert table["ganger-4"].conditions == ["light_cover"]
    before = table.order
    table.do("amend", step=1, command={"do": "note", "text": "first"}, insert=True)
    assert table.order == before
    assert table.refusal("recount", counts={"dog-1": 3}) == "nothing_changed"
    assert table.refusal("recount", counts={"dog-1": 1, "dog-2": 1}) == "named_twice"


def test_reinforcements_are_counted_from_their_round():
    late = Reinforce(targets=("brick", "hex", "ganger-1", "ganger-2", "ganger-3"), round=3)
    start = resolve(dockside().state, late).encounter
    steps = list(Fights(Plan(start)).steps(0))
    [arrival] = (step for step in steps if any(said.kind == "arrived" for said in step.events))
    assert arrival.encounter.round == 3
    assert all(step.encounter.round >= 3 for step in steps if step.rolls)
    assert any(step.rolls for step in steps)
