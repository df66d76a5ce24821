"""Between fights: ending one, resting, and bringing a side along."""

import msgspec
import pytest

from core.model.nodes import find_node
from tests.core.table import Table, at, willing


@pytest.fixture
def table():
    table = (
        Table().add("mage", side="runners").add("paul", side="runners").add("dummy", side="gang")
    )
    table.do("start")
    return table


def bring(into, source, **fields):
    return into.do("bring", source=msgspec.to_builtins(source.state), side="runners", **fields)


def test_after_a_fight_wounds_and_spells_stay_and_the_next_starts_afresh(table):
    table.until(3, "mage")
    table.cast("chaos", at("dummy"), hits=2)
    table.do("condition", targets=["paul"], name="prone")
    table.do("condition", targets=["paul"], name="surprised")
    table.do("condition", targets=["paul"], name="dazed", until="mage")
    table.do("end")
    assert (table.round, table.turn, table["paul"].conditions) == (0, None, ["prone"])
    assert (table["mage"].stun, list(table.spells)) == (2, ["chaos"])
    assert (table.turns(3), table.round) == (["mage", "paul", "dummy"], 1)
    table.until(3, "mage")
    assert table.cast("flame").warnings == []


def test_those_who_do_not_stay_leave_with_what_was_on_them(table):
    table.cast("chaos", at("dummy"), hits=2)
    table.do("end", stay=["mage", "paul"])
    assert (table.order, table.spells) == (["mage", "paul"], {})


def test_a_summoning_keeps_the_rounds_it_has_left(table):
    table.do("summon", caster="mage", id="ash", type="air", force=1, hits=2, spirit_hits=0)
    table.until(4, "dummy")
    table.do("end")
    table.until(1, "dummy")
    assert "ash" not in table
    table.do("next")
    assert "ash" in table


def test_a_rest_gives_back_what_the_gm_decides_to_whom_they_decide(table):
    for id in table.order:
        table.hurt(id, 4)
        table.hurt(id, 4, "stun")
    table.do("edge", who="paul", use="other")
    table.do("rest", targets=["mage", "paul"], stun=9, physical=1)
    assert [table.boxes(id) for id in table.order] == [(3, 0), (3, 0), (4, 4)]
    assert table["paul"].edge == 6
    table.do("rest", targets=["paul"], edge=True)
    assert (table["paul"].edge, table.boxes("paul")) == (7, (3, 0))


def test_a_side_comes_as_it_stands_with_its_spells_and_spirits(table):
    table.do("design", formula={"name": "Zap", "category": "combat", "sustained": True})
    table.cast("zap", willing("paul"), hits=2)
    table.cast("chaos", at("dummy"), hits=2)
    table.spirit()
    table.do("edge", who="paul", use="other")
    table.until(2, "dummy")
    other = Table("ni")
    other.do("start")
    bring(other, table)
    assert other.spells == {"zap": {"paul": 2}}
    assert (other["mage"].stun, other["paul"].edge, other["ash"].spirit["services"]) == (4, 6, 2)
    assert (other.turns(3), other.round) == (["mage", "ash", "paul"], 1)


def test_a_newcomer_whose_id_is_taken_gets_another_and_keeps_their_links(table):
    table.spirit()
    other = Table().add("mage", name="Rival")
    bring(other, table)
    master = other["ash"].spirit["master"]
    assert (other["mage"].name, other[master].name) == ("Rival", "Mage")


def test_bringing_a_side_again_replaces_it(table):
    other = Table()
    bring(other, table)
    table.hurt("paul", 3)
    assert "replaces_combatant" in bring(other, table).warnings
    assert (other.order, other["paul"].physical) == (["mage", "paul"], 3)


def test_someone_replaced_while_delaying_keeps_their_turn(table):
    table.do("delay")
    bring(table, table)
    assert (table.turns(2), table.round) == (["dummy", "mage"], 1)


@pytest.mark.parametrize(("clock", "hour"), [(False, 22), (True, 24)])
def test_a_work_keeps_the_time_it_has_left_on_either_clock(table, clock, hour):
    table.do("ritual", caster="mage", spell="mask", hits=1)
    table.do("wait", minutes=120)
    other = Table()
    bring(other, table, clock=clock)
    assert other.shown["clock"] == hour * 3600
    other.do("wait", minutes=239)
    assert other.spells == {}
    other.do("wait", minutes=1)
    assert list(other.spells) == ["mask"]


def test_a_spirit_that_is_brought_is_told_apart_from_the_next_of_its_kind(table):
    table.spirit("ash")
    table.spirit("ember")
    other = Table()
    bring(other, table)
    other.spirit("soot")
    assert len({other[id].name for id in ("ash", "ember", "soot")}) == 3


@pytest.fixture
def rigged():
    table = Table().add("paul", side="runners", commlink=3, rig=2).add("dummy", side="gang")
    table.add("ni", side="runners", deck=3).add("mage", side="runners")
    drone = {"owner": "paul", "on": "paul", "structure": 6, "weapons": ["assault_rifle"]}
    table.do("icon", id="drone", name="Drone", kind="device", rating=3, **drone)
    table.do("start")
    return table


@pytest.mark.parametrize("way", ["ending", "bringing"])
def test_no_range_zone_or_line_of_sight_reaches_the_next_fight(rigged, way):
    def pools(table):
        shot = {"attacker": "paul", "targets": [at("dummy")]}
        by_hand, by_drone = (
            table.preview("attack", **shot, **more).pools["paul"]
            for more in ({"weapon": "heavy_pistol"}, {"through": "drone"})
        )
        persona = table.state.combatants["paul"].persona
        return by_hand, by_drone, persona.distance, persona.zone, table["ni"].defense_dice

    rigged.do("defend", caster="mage", dice={"ni": 2})
    fresh, miss = pools(rigged), at("dummy", 1)
    rigged.attack("heavy_pistol", miss, attacker="paul", range=50, hits=0)
    far = {"range": 50, "distance": 100, "zone": 2}
    rigged.attack("assault_rifle", miss, attacker="paul", through="drone", hits=0, **far)
    rigged.do("sight", caster="mage", target="ni", visible=False)
    assert all(now != then for now, then in zip(pools(rigged), fresh, strict=True))
    following = rigged
    if way == "ending":
        rigged.do("end")
    else:
        following = Table().add("dummy", side="gang")
        bring(following, rigged)
    assert pools(following) == fresh


def test_a_rest_clears_the_matrix_boxes_of_its_targets_and_their_icons_only_if_asked(rigged):
    def boxes():
        return [find_node(rigged.state, id).working.boxes for id in ("paul", "drone", "ni")]

    for id, marked in (("paul", 6), ("drone", 2), ("ni", 1)):
        rigged.do("edit_icon", target=id, boxes=marked)
    assert rigged.refusal("rest", targets=["paul"], stun=9, physical=9) == "nothing_changed"
    rigged.do("rest", targets=["paul"], matrix=True)
    assert boxes() == [0, 0, 1]
