"""Net hits that can buy nothing but less Drain."""

import pytest

from tests.core.table import Table, at, willing


@pytest.fixture
def table():
    table = Table("mage", "elsa", "dummy", "paul").add("tank", armor=9)
    table.hurt("dummy", 2)
    table.hurt("paul", 11)
    table.spirit(master="elsa", services=2)
    table.do("declare_spell", caster="elsa", spell="chaos", successes={"dummy": 2})
    return table


def cast(spell, *targets, hits=6, **fields):
    return "cast", {"spell": spell, "targets": targets, "hits": hits, **fields}


@pytest.mark.parametrize(
    ("command", "idle"),
    [
        (cast("heal", willing("dummy")), [4]),  # 6 successes for 2 boxes
        (cast("heal", willing("dummy"), hits=2), [0]),
        (cast("stabilize", willing("paul")), [5]),
        (cast("manabolt", at("dummy")), [0]),
        (cast("manabolt", at("tank")), [6]),  # 2 + 6 does not get through armor 9
        (cast("manabolt", at("tank"), hits=8), [0]),
        (cast("ice_sheet", at("dummy", 1)), [4]),  # 2 successes are enough against 1 hit
        (cast("ice_sheet", at("dummy", 1), at("tank", 3)), [2]),
        (cast("chaos", at("tank")), [0]),
        (cast("mask"), [0]),  # they make it harder to dispel
        (cast("manabolt", at("dummy"), hits=2, counters=[{"caster": "elsa", "hits": 5}]), [3, 2]),
        (cast("manabolt", at("dummy"), counters=[{"caster": "elsa", "hits": 5}]), [0, 0]),
        (("ritual", cast("heal", willing("dummy"))[1]), [0]),
        (("dispel", {"spell": "chaos", "hits": 5}), [3]),
        (("dispel", {"spell": "chaos", "hits": 2}), [0]),
        (("banish", {"spirit": "ash", "hits": 6, "spirit_hits": 1}), [3]),
        (("summon", {"type": "air", "force": 2, "hits": 6, "spirit_hits": 1}), [0]),
    ],
)
def test_idle_hits(table, command, idle):
    do, fields = command
    assert [b.idle for b in table.do(do, caster="mage", **fields).outcome.budgets] == idle


def test_a_command_spends_none_of_them_by_itself(table):
    table.do("dispel", caster="mage", spell="chaos", hits=5)
    assert table.boxes("mage") == (0, 1)
