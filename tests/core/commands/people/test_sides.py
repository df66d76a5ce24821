"""The players' side changes only when the GM says so."""

import msgspec
import pytest
from msgspec.structs import replace

from core.mechanics.people.sides import is_players_side_in_doubt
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
        [
            {"do": "edit", "target": "boss", "sheet": PLAYER},
            {"do": "edit", "target": "paul", "side": "gang"},
        ],
        [{"do": "end", "stay": ["boss"]}, {"do": "add", "side": "gang", "sheet": PLAYER}],
    ],
)
def test_it_stays(table, commands):
    for command in commands:
        table.do(command["do"], **{key: command[key] for key in command.keys() - {"do"}})
        if is_players_side_in_doubt(table.state):  # only before any fight, and the GM is then asked
            assert not (table.round or table.state.ended)
            table.do("settings", players="team")
    assert table.state.players_side() == "team"
    table.do("settings", players="gang")
    assert table.state.players_side() == "gang"


def test_a_mistyped_side_can_be_mended_before_the_fight():
    table = Table().add("paul", side="runers", player=True)
    table.do("edit", target="paul", side="runners")
    assert table.state.players_side() == "runners"


def test_so_can_a_runner_who_was_put_with_the_enemy():
    table = Table().add("boss", side="gang").add("paul", side="gang", player=True)
    assert table.preview("edit", target="paul", side="team").warnings == ["players_side_stays"]
    table.do("edit", target="paul", side="runners")
    assert table.state.players_side() == "runners"


def test_the_party_takes_a_side_that_everyone_has_left(table):
    party = msgspec.to_builtins(Table(seed=2).add("ni", side="crew").state)
    table.do("end", stay=["boss"])
    table.do("bring", source=party, side="crew", party=True)
    assert table.state.players_side() == "crew"


def test_an_amendment_keeps_the_side_that_an_older_release_had_inferred():
    table = Table().add("boss", side="gang").add("paul", side="gang", player=True)
    table.do("edit", target="paul", side="team")
    table.history = replace(table.history, state=replace(table.state, players=None))
    table.do("amend", step=1, insert=True, command={"do": "note", "text": "first"})
    assert table.state.players_side() == "team"


def test_it_is_never_guessed_between_two():
    table = Table().add("boss", side="gang", player=True).add("ni", side="crew", player=True)
    assert table.do("start").warnings == ["players_side_in_doubt"]
    assert table.state.players_side() is None


def test_the_runners_come_before_any_other_side_with_dice():
    table = Table().add("boss", side="gang", player=True).add("ni", side="Runners")
    assert table.state.players_side() == "Runners"
