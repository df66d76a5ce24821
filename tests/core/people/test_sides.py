"""The players' side changes only when the GM says so."""

import pytest

from tests.core.table import SHEETS, Table

PLAYER = SHEETS["dummy"] | {"player": True}


@pytest.fixture(params=["prepared", "under way", "ended"])
def table(request):
    table = Table().add("paul", side="team", player=True).add("mage", side="team")
    table.add("boss", side="gang")
    if request.param != "prepared":
        table.do("start")
    if request.param == "ended":
        table.do("end")
    return table


@pytest.mark.parametrize(
    "commands",
    [
        [{"do": "edit", "target": "paul", "side": "gang"}],
        [{"do": "edit", "target": "paul", "side": "cops"}],
        [{"do": "edit", "target": "boss", "sheet": PLAYER}, {"do": "remove", "target": "paul"}],
        [{"do": "edit", "target": "paul", "sheet": SHEETS["dummy"]}],
        [{"do": "edit", "target": "boss", "sheet": PLAYER, "side": "runners"}],
        [{"do": "end", "stay": ["boss"]}, {"do": "add", "side": "gang", "sheet": PLAYER}],
    ],
)
def test_it_stays(table, commands):
    for command in commands:
        table.do(command["do"], **{key: command[key] for key in command.keys() - {"do"}})
    assert table.state.players_side() == "team"
    table.do("settings", players="gang")
    assert table.state.players_side() == "gang"


def test_a_mistyped_side_can_be_mended_before_the_fight():
    table = Table().add("paul", side="runers", player=True)
    table.do("edit", target="paul", side="runners")
    assert table.state.players_side() == "runners"
