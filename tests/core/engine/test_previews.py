"""What the GM is told before committing: warnings, and the split with the least Drain."""

import pytest

from tests.core.table import Table, at, willing


@pytest.fixture
def table():
    return Table("mage", "elsa", "dummy", "paul")


def cast(spell, *targets, **fields):
    return {"do": "cast", "caster": "mage", "spell": spell, "targets": targets, **fields}


def conjure(do, hits, spirit_hits, **fields):
    return {"do": do, "caster": "mage", "hits": hits, "spirit_hits": spirit_hits, **fields}


def preview(table, command):
    return table.preview(command["do"], **{k: v for k, v in command.items() if k != "do"})


@pytest.mark.parametrize(
    ("command", "warnings"),
    [
        (cast("mask", hits=12), []),
        (cast("mask", hits=13), ["more_hits_than_dice"]),
        (cast("mask", at("dummy", 5), hits=1), ["more_hits_than_dice"]),
        (cast("mask", hits=12, overcast=2), []),
        (cast("mask", caster="elsa"), ["spell_not_known"]),
        (cast("mask", modifier=1), ["bonus_capped"]),
        (cast("mask", overcast=4), []),
        (cast("manabolt", overcast=5), ["drain_drops"]),
        (cast("manabolt", overcast=5, spend={"drain": 1}), []),
        (cast("manabolt", overcast=5, do="ritual"), ["drain_drops"]),
        (cast("chaos", at("dummy"), hits=2, spend={"drain": 2}), ["no_successes"]),
        (cast("manabolt", at("dummy"), hits=1, spend={"drain": 1}), []),
        (
            cast("fireball", at("dummy"), at("paul", 2), hits=3, spend={"drain": 2}),
            ["split_loses_target"],
        ),
        (cast("stabilize", willing("dummy"), hits=1), ["not_dying"]),
        (cast("mask", rolls={"cast:nobody": {"hits": 1}}), ["no_such_roll"]),
        (conjure("summon", 2, 1, type="air", force=2, spend={"drain": 1}), ["no_service_kept"]),
        (conjure("summon", 0, 10, type="air", force=12), ["drain_drops"]),
    ],
)
def test_warnings(table, command, warnings):
    assert preview(table, command).warnings == warnings


@pytest.mark.parametrize(
    ("command", "drain"),
    [
        # Damage needs no success, so every net hit may go, down to DV 0.
        (cast("fireball", at("dummy", 1), hits=4), 3),
        (cast("fireball", at("dummy", 1), hits=9), 4),
        (cast("fireball", at("dummy", 2), hits=2), 0),
        # No target that was reached is given up.
        (cast("fireball", at("dummy"), at("paul", 3), at("elsa", 5), hits=5), 2),
        # A modifier needs one success, which a simple test gives for free.
        (cast("chaotic_world", at("dummy", 1), hits=4), 2),
        (cast("chaotic_world", at("dummy", 1), hits=2), 0),
        (cast("physical_barrier", hits=3), 2),
        (cast("control_thoughts", at("dummy", 1), hits=4), 3),
        (cast("levitate", at("dummy"), weight=600, hits=4), 1),
        # One success must outlast the counter, unless nothing can.
        (cast("fireball", at("dummy"), hits=5, counters=[{"caster": "elsa", "hits": 2}]), 2),
        (cast("fireball", at("dummy"), hits=3, counters=[{"caster": "elsa", "hits": 5}]), 3),
        (conjure("summon", 6, 3, type="air", force=4), 2),
        (conjure("summon", 9, 2, type="air", force=4), 2),
        (conjure("bind", 5, 4, spirit="ash"), 0),
        (conjure("banish", 6, 3, spirit="ash"), 1),
        ({"do": "dispel", "caster": "elsa", "spell": "storm", "hits": 3}, 0),
        ({"do": "dispel", "caster": "elsa", "spell": "storm", "hits": 4}, 1),
        ({"do": "dispel", "caster": "elsa", "spell": "storm", "hits": 9}, 2),
    ],
)
def test_the_least_drain_with_the_action_still_working(table, command, drain):
    table.spirit(services=2)
    table.do("declare_spell", id="storm", caster="mage", spell="chaotic_world", successes={"": 3})
    spend = preview(table, command).budget.least_drain()
    assert (spend.drain, spend.time) == (drain, 0)
    assert (
        "split_loses_target" not in preview(table, command | {"spend": {"drain": drain}}).warnings
    )


@pytest.mark.parametrize(
    ("hits", "time", "split"), [(5, 5, (1, 2)), (9, 2, (1, 2)), (12, 9, (1, 5))]
)
def test_time_gets_what_drain_leaves_and_no_more_than_can_be_used(table, hits, time, split):
    spend = preview(table, conjure("summon", hits, 1, type="air", force=4)).budget.least_drain(time)
    assert (spend.drain, spend.time) == split


def test_a_second_counter_keeps_only_what_the_first_left_to_undo(table):
    table.add("twin", "elsa")
    counters = [{"caster": "elsa", "hits": 3}, {"caster": "twin", "hits": 3}]
    budgets = table.cast("fireball", at("dummy"), hits=4, counters=counters).outcome.budgets
    spends = {budget.key: budget.least_drain().drain for budget in budgets}
    assert spends["counter:twin"] == 2


def test_a_refusal_still_says_what_may_be_spent(table):
    (budget,) = table.send(cast("fireball", at("dummy", 1), hits=4, spend={"drain": 4})).budgets
    assert (budget.net, budget.dv) == (3, 4)
