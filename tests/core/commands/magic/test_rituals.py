"""Section 9: rituals."""

import pytest

from tests.core.table import Table, at

TEAM = ("mage", "elsa", "paul")
CHAOS = {"caster": "mage", "spell": "chaos", "targets": [at("dummy", 1)]}


@pytest.fixture
def table():
    return Table(*TEAM, "dummy")


def ritual(table, **fields):
    return table.do("ritual", **CHAOS, helpers=["elsa"], spotter="paul", **fields)


def test_the_whole_team_uses_rituals_in_place_of_spellcasting(table):
    table.add("priest", magic=2, skills={"rituals": 5})
    table.add("wizard", magic=2, skills={"spellcasting": 5})
    assert table.preview("ritual", caster="priest", spell="mask").pools == {"priest": 8}
    assert table.refusal("ritual", caster="wizard", spell="mask") == "untrained"
    assert table.refusal("ritual", **CHAOS, helpers=["wizard"]) == "untrained"


def test_helpers_give_teamwork_and_the_spotter_only_adds_to_the_size(table):
    table.add("novice", magic=1, skills={"rituals": 2})

    def dice(**team):
        return table.preview("ritual", **CHAOS, modifier=-5, **team).pools["mage"]

    assert [dice(), dice(spotter="elsa"), dice(helpers=["elsa"])] == [7, 7, 9]
    assert [dice(helpers=["novice"]), dice(helpers=["novice"], spotter="paul")] == [8, 7]


@pytest.mark.parametrize(("magic", "time", "hours"), [(6, 0, 6), (6, 2, 4), (6, 5, 1), (13, 0, 1)])
def test_it_lasts_twelve_less_magic_hours_which_net_hits_shorten(magic, time, hours):
    table = Table("dummy").add("mage", magic=magic)
    table.do("ritual", **CHAOS, hits=8, spend={"time": time})
    table.do("wait", minutes=hours * 60 - 1)
    assert table.spells == {}
    table.do("wait", minutes=1)
    assert table.spells == {"chaos": {"dummy": 7 - time}}


def test_it_never_takes_less_than_an_hour(table):
    assert table.refusal("ritual", **CHAOS, hits=9, spend={"time": 6}) == "time_overspent"


@pytest.mark.parametrize(("do", "spells"), [("finish", ["chaos"]), ("abandon", [])])
def test_every_member_takes_the_same_drain_at_the_end(table, do, spells):
    ritual(table, hits=4, overcast=1, spend={"drain": 1})
    assert [table[id].stun for id in TEAM] == [0, 0, 0]
    table.do(do, worker="mage")
    assert ([table[id].stun for id in TEAM], list(table.spells)) == ([3, 3, 3], spells)


def test_only_the_leader_is_the_worker(table):
    ritual(table, hits=4)
    assert [table[id].working for id in TEAM] == [True, False, False]
    table.hurt("elsa", 10, "stun")
    table.do("remove", target="paul")
    table.do("finish", worker="mage")
    assert (table.spells, table.boxes("elsa")) == ({"chaos": {"dummy": 3}}, (2, 10))


def test_the_team_drains_when_its_leader_leaves(table):
    ritual(table, hits=4)
    table.do("remove", target="mage")
    assert (table["elsa"].stun, table["paul"].stun, table.spells) == (2, 2, {})


def test_a_ritual_whose_target_left_only_drains(table):
    ritual(table, hits=4)
    table.do("remove", target="dummy")
    table.do("finish", worker="mage")
    assert (table["mage"].stun, table.spells) == (2, {})
