"""What the players may see: never someone hidden."""

import msgspec
import pytest
from msgspec.structs import replace

from sr54.api.headless import recap
from sr54.players.gate import Gate, players_view
from tests.core.table import Table, at, willing


@pytest.fixture
def table():
    table = Table().add("elsa", side="runners", player=True).add("paul", side="runners")
    table.add("dummy", side="gang").add("lurker", "mage", side="gang", hidden=True).do("start")
    return table


def view(table):
    return players_view(table.history)


def rows(table):
    gate = Gate(table.history)
    return [gate.id_of(seen.who.id) for seen in gate.view.order]


def last_told(table):
    """The kinds of event that the last step added to their log."""
    before = players_view(replace(table.history, log=table.history.log[:-1])).log
    return [said.kind for entry in view(table).log[len(before) :] for said in entry.events]


def everything(table):
    return (msgspec.json.encode(view(table)).decode() + recap(table.history, ["runners"])).lower()


def test_the_hidden_have_no_row_until_revealed(table):
    assert rows(table) == ["paul", "elsa", "dummy"]
    table.do("edit", target="lurker", hidden=False)
    assert rows(table) == ["lurker", "paul", "elsa", "dummy"]


def test_the_other_side_shows_only_roughly(table):
    seen = []
    for boxes in (0, 1, 6, 3, 9):
        table.hurt("dummy", boxes)
        seen.append(view(table).order[-1][1:])
    assert seen == [(rough, None) for rough in ("unhurt", "hurt", "badly_hurt", "down", "dead")]
    assert [seen.own is not None for seen in view(table).order] == [True, True, False]


@pytest.mark.parametrize(("score", "marker"), [(9, "paul"), (0, "dummy")])
def test_the_marker_stays_on_a_neighbor_during_a_hidden_turn(table, score, marker):
    table.do("initiative", target="lurker", score=score)
    table.until(2, "lurker")
    assert Gate(table.history).id_of(view(table).turn) == marker


def test_a_hidden_casters_spells_do_not_show(table):
    table.cast("chaos", at("paul"), caster="lurker", hits=3)
    assert last_told(table) == []
    table.do("defend", caster="lurker", dice={"paul": 2})
    assert view(table).known.spells == {}
    assert "lurker" not in everything(table)
    assert "chaos" not in everything(table)


def test_a_hidden_target_is_left_out_of_the_players_own_magic(table):
    table.cast("chaotic_world", at("lurker"), willing("paul"), caster="elsa", hits=3)
    table.do("defend", caster="elsa", dice={"lurker": 1})
    table.do("sight", caster="elsa", target="lurker", visible=False)
    (spell,) = view(table).known.spells.values()
    assert [view(table).who(reach.target).name for reach in spell.reaches] == ["Paul Miller"]
    assert "lurker" not in everything(table)


def test_the_players_feel_a_hidden_attack_and_learn_nothing_of_a_miss(table):
    table.attack("bow", at("paul", 1), attacker="lurker", hits=0)
    assert last_told(table) == []
    table.cast("manabolt", at("paul"), caster="lurker", hits=3)
    assert last_told(table) == ["marked"]
    assert "lurker" not in everything(table)


def test_a_hidden_conjurers_spirit_is_hidden_too(table):
    table.do("summon", caster="lurker", id="wisp", type="water", force=3, hits=3, spirit_hits=0)
    table.do("finish", worker="lurker")
    assert "wisp" in table
    assert [word for word in ("wisp", "water", "lurker") if word in everything(table)] == []


def test_a_spirit_in_plain_sight_does_not_name_its_hidden_master(table):
    table.spirit(master="elsa")
    table.do("edit", target="elsa", hidden=True)
    assert "ash" in rows(table)
    assert "elsa" not in everything(table)


def test_the_gms_own_words_stay_private(table):
    table.spirit(master="elsa")
    table.do("note", text="The lurker waits.")
    table.do("edit", target="paul", note="Owes the lurker.")
    table.do("condition", targets=["paul"], name="Marked by the lurker")
    table.do("condition", targets=["paul"], name="prone", until="lurker")
    table.do("order", spirit="ash", service="Find the lurker.")
    table.do("settings", name="The lurker's trap")
    assert "lurker" not in everything(table)


def test_what_was_done_in_hiding_stays_out_of_the_log(table):
    table.cast("manabolt", at("paul"), caster="lurker", hits=3)
    table.do("edit", target="lurker", hidden=False)
    assert "Lurker" not in recap(table.history, ["runners"])
    table.cast("manabolt", at("paul"), caster="lurker", hits=3)
    assert "Lurker" in recap(table.history, ["runners"])
    table.do("edit", target="lurker", hidden=True)
    assert "lurker" not in everything(table)
