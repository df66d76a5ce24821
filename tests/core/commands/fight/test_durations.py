"""A condition of N rounds covers N turns of its bearer, whatever happens to the order."""

from random import Random

import pytest

from tests.core.table import Table


@pytest.fixture
def table():
    table = Table()
    for id, reaction in zip("abcd", (8, 6, 4, 2), strict=True):
        table.add(id, reaction=reaction, edge=7)
    table.do("start")
    return table


def daze(table, id, rounds=1):
    table.do("condition", targets=[id], name="dazed", modifier=-2, rounds=rounds)


@pytest.mark.parametrize("gone", [{"do": "damage", "boxes": 30}, {"do": "remove"}])
def test_it_ends_at_the_same_point_though_the_one_who_stood_there_is_gone(table, gone):
    table.until(1, "b")
    daze(table, "a")
    table.do("next")
    table.send(gone | {"target": "b"})
    table.until(2, "a")
    assert table["a"].conditions == ["dazed"]
    table.until(2, "c")
    assert table["a"].conditions == []


def test_acting_first_does_not_bring_one_more_turn_under_it(table):
    table.until(1, "b")
    daze(table, "d")
    table.until(1, "d")
    table.do("edit", target="d", acted=True)
    table.do("edge", who="d", use="first")
    table.do("next")
    assert (table.round, table.turn, table["d"].conditions) == (2, "d", [])


@pytest.mark.parametrize("seed", range(60))
def test_it_covers_as_many_turns_as_rounds(table, seed):
    dice, rounds = Random(seed), 1 + seed % 3

    def meddle():
        id = dice.choice("abcd")
        other = dice.choice("abd")
        moves = [
            {"do": "delay"},
            {"do": "step_in", "who": id},
            {"do": "edge", "who": id, "use": "first"},
            {"do": "initiative", "target": id, "score": dice.randrange(10)},
            {"do": dice.choice(("damage", "heal")), "target": other, "boxes": 9, "kind": "stun"},
            {"do": "remove", "target": "d"},
            *[{"do": "next"}] * 6,
        ]
        table.send(dice.choice(moves))

    for _ in range(dice.randrange(8)):
        meddle()
    daze(table, "c", rounds)
    covered, last = set(), table.round + rounds + 2
    while table.round < last:
        if table.turn == "c" and table["c"].conditions:
            covered.add(table.round)
        meddle()
    assert (len(covered), table["c"].conditions) == (rounds, [])
