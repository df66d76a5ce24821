"""Section 10: summoning, services, banishing, binding and traditions."""

import pytest

from core.mechanics.magic.spirits import spirit_tether
from tests.core.table import SHEETS, Table, at


@pytest.fixture
def table():
    return Table("elsa", "dummy").add("mage", side="gang")


def summon(table, hits=3, spirit_hits=1, force=4, type="air", **fields):
    """The mage summons Ash, without the wait."""
    call = {"id": "ash", "type": type, "force": force, "hits": hits, "spirit_hits": spirit_hits}
    played = table.do("summon", caster="mage", **call, **fields)
    table.do("finish", worker="mage")
    return played


def banish(table, hits, spirit_hits=0, **fields):
    return table.do(
        "banish", caster="elsa", spirit="ash", hits=hits, spirit_hits=spirit_hits, **fields
    )


def bind(table, hits, spirit_hits=1, **fields):
    return table.do(
        "bind", caster="mage", spirit="ash", hits=hits, spirit_hits=spirit_hits, **fields
    )


def services(table):
    return table["ash"].spirit["services"] if "ash" in table else None


def stays_for(table, minutes):
    table.do("wait", minutes=minutes - 1)
    stayed = "ash" in table
    table.do("wait", minutes=1)
    return stayed and "ash" not in table


@pytest.mark.parametrize(
    ("force", "hits", "against", "spent", "owed", "drain"),
    [
        (6, 5, 3, 0, 2, (0, 3)),
        (7, 5, 3, 0, 2, (3, 0)),
        (4, 2, 0, 0, 2, (0, 1)),
        (4, 2, 0, 1, 1, (0, 0)),
        (4, 2, 2, 0, None, (0, 2)),
        (4, 1, 4, 0, None, (0, 4)),
        (4, 4, 2, 2, None, (0, 0)),
    ],
)
def test_summoning(table, force, hits, against, spent, owed, drain):
    played = summon(table, hits, against, force, spend={"drain": spent})
    assert played.pools == {"mage": 12, "ash": force}
    assert (services(table), table.boxes("mage")) == (owed, drain)


@pytest.mark.parametrize(("magic", "time", "round"), [(4, 0, 8), (4, 3, 5), (10, 0, 2), (14, 0, 1)])
def test_summoning_takes_twelve_less_magic_rounds(magic, time, round):
    table = Table().add("mage", magic=magic)
    table.do("start")
    call = {"id": "ash", "type": "air", "force": 1, "hits": 5, "spirit_hits": 0}
    table.do("summon", caster="mage", **call, spend={"time": time})
    while "ash" not in table and table.round < 12:
        table.do("next")
    assert (table.round, table.turns(1), services(table)) == (round, ["ash"], 5 - time)


def test_a_spirit_is_its_force_and_joins_its_masters_side(table):
    summon(table, force=5)
    ash = table["ash"]
    assert (ash.side, ash.initiative, ash.edge, ash.physical_max) == ("gang", 5, 0, 10)
    for attribute, skill in [
        ("agility", "unarmed"),
        ("reaction", "dodge"),
        ("intelligence", "perception"),
        ("charisma", "astral_combat"),
    ]:
        assert table.pool("ash", attribute, skill) == 10
    table.do("attack", attacker="ash", targets=[at("dummy")], hits=1)
    table.cast("manabolt", at("ash"), hits=1)
    assert (table.boxes("dummy"), table.boxes("ash")) == ((5 + 1, 0), (3, 0))


@pytest.mark.parametrize("kind", ["physical", "stun"])
def test_a_spirit_with_a_full_monitor_is_disrupted(table, kind):
    table.spirit()
    assert "disrupted" not in table.hurt("ash", 9, kind).events
    assert ("disrupted" in table.hurt("ash", 1, kind).events, "ash" in table) == (True, False)


def test_one_service_at_a_time_each_owed_until_completed(table):
    table.spirit()
    assert table.refusal("complete", spirit="ash") == "no_service"
    for owed in (2, 1):
        table.do("order", spirit="ash", service="Guard")
        assert table.refusal("order", spirit="ash", service="Fetch") == "service_in_progress"
        assert services(table) == owed
        table.do("complete", spirit="ash")
    assert "ash" not in table


def test_a_released_spirit_leaves(table):
    table.spirit()
    table.do("release", spirit="ash")
    assert ("ash" in table, table.refusal("release", spirit="dummy")) == (False, "not_a_spirit")


@pytest.mark.parametrize(("bound", "refusal"), [(False, "remote_needs_binding"), (True, None)])
def test_only_a_bound_spirit_does_remote_services(table, bound, refusal):
    table.spirit(bound=bound)
    assert table.refusal("order", spirit="ash", service="Spy", remote=True) == refusal


def test_a_spirit_on_call_is_out_of_the_order_until_its_next_service(table):
    table.spirit()
    table.do("on_call", spirit="ash")
    assert table.turns(3) == ["mage", "elsa", "dummy"]
    table.do("order", spirit="ash", service="Guard")
    assert table.turns(2) == ["ash", "mage"]


def test_spirits_stay_when_their_master_falls_or_leaves(table):
    table.spirit()
    table.hurt("mage", 30)
    table.do("remove", target="mage")
    assert (services(table), banish(table, 0).pools["elsa"]) == (2, 7 - 6)


@pytest.mark.parametrize(
    ("tradition", "hour", "hours"),
    [(None, 22, 8), (None, 7, 11), (None, 6, 12), ("hermetic", 17, 1),
     ("shamanic", 22, 20), ("shamanic", 7, 23)],
)  # fmt: skip
def test_services_expire_with_the_sun_and_later_with_long_summoning(tradition, hour, hours):
    table = Table().add("mage", tradition=tradition)
    table.do("settings", clock=hour * 3600, name="Dawn")
    summon(table, prepared=True)
    assert stays_for(table, hours * 60)


def test_banishing_suffers_the_summoners_magic_at_the_summoning():
    table = Table("elsa").add("mage", magic=2)
    summon(table)
    table.do("edit", target="mage", sheet={**SHEETS["mage"], "magic": 5})
    table.hurt("ash", 2)
    assert banish(table, 0).pools == {"elsa": 7 - 2, "ash": 4 - 1}


@pytest.mark.parametrize(("force", "drain"), [(4, (0, 1)), (5, (1, 0))])
def test_banishing_cancels_a_service_per_net_hit_kept(table, force, drain):
    table.spirit(force=force, services=3)
    table.do("order", spirit="ash", service="Guard")
    banish(table, 5, 2, spend={"drain": 1})
    assert (services(table), table["ash"].spirit["task"], table.boxes("elsa")) == (
        1,
        "Guard",
        drain,
    )


def test_a_banished_spirit_takes_no_turns_and_leaves_at_the_end_of_the_next_round(table):
    table.spirit(bound=True)
    table.do("start")
    banish(table, 2)
    assert table.turns(5) == ["elsa", "dummy", "mage", "elsa", "dummy"]
    assert (table["ash"].spirit["banished"], table["ash"].spirit["bound"]) == (True, False)
    table.do("next")
    assert "ash" not in table


def test_a_banished_spirit_leaves_when_a_minute_passes(table):
    table.spirit()
    banish(table, 2)
    assert table.refusal("order", spirit="ash", service="Stay") == "already_banished"
    assert stays_for(table, 1)


def test_anyone_but_its_former_master_takes_a_banished_spirit_in_one_round(table):
    table.spirit()
    assert table.refusal("summon", caster="elsa", spirit="ash") == "not_banished"
    table.hurt("ash", 3)
    banish(table, 2)
    assert table.refusal("summon", caster="mage", spirit="ash") == "former_master"
    assert table.do("summon", caster="elsa", spirit="ash", hits=3, spirit_hits=0).pools["ash"] == 3
    table.do("wait", minutes=5)
    ash = table["ash"]
    assert (ash.spirit["master"], ash.side, ash.physical, services(table)) == ("elsa", "", 3, 3)


@pytest.mark.parametrize(
    ("tradition", "refusal"), [("shamanic", "outside_tradition"), ("hermetic", "needs_offerings")]
)
def test_taking_a_banished_spirit_checks_tradition_and_offerings(table, tradition, refusal):
    table.spirit(type="fire")
    banish(table, 2)
    table.add("rival", "mage", tradition=tradition)
    assert table.refusal("summon", caster="rival", spirit="ash") == refusal


def test_binding_holds_the_spirit_past_sunrise_and_costs_karma_when_it_lands(table):
    table.spirit(services=5)
    assert bind(table, 5, 2).pools == {"mage": 12, "ash": 8}
    assert table.refusal("order", spirit="ash", service="Guard") == "being_bound"
    assert "ash" not in table.turns(4)
    table.do("wait", minutes=(12 - 6 + 4) * 60 - 1)
    assert (services(table), table["mage"].karma_spent, table["mage"].stun) == (0, 0, 0)
    table.do("wait", minutes=1)
    assert (services(table), table["mage"].karma_spent, table["mage"].stun) == (3, 4, 2)
    table.do("wait", minutes=100_000)
    assert (services(table), table["ash"].spirit["bound"]) == (3, True)


@pytest.mark.parametrize(("hits", "do"), [(1, "finish"), (5, "abandon")])
def test_a_binding_that_comes_to_nothing_loses_the_spirit_and_costs_no_karma(table, hits, do):
    table.spirit(force=7)
    bind(table, hits)
    assert "ash" in table
    table.do(do, worker="mage")
    assert ("ash" in table, table["mage"].karma_spent, table.boxes("mage")) == (False, 0, (1, 0))


@pytest.mark.parametrize(("hits", "owed", "karma"), [(4, 5, 4), (0, 2, 0)])
def test_permanent_services_add_up_and_survive_a_failure(table, hits, owed, karma):
    table.spirit(bound=True)
    bind(table, hits)
    table.do("finish", worker="mage")
    assert (services(table), table["mage"].karma_spent) == (owed, karma)


def test_binding_needs_ones_own_spirit_that_still_owes(table):
    table.spirit()
    assert table.refusal("bind", caster="elsa", spirit="ash") == "not_its_master"
    banish(table, 2)
    assert table.refusal("bind", caster="mage", spirit="ash") == "already_banished"


def test_a_newcomer_with_the_id_of_a_master_who_left_cannot_bind_their_spirit(table):
    table.spirit()
    table.do("remove", target="mage")
    table.add("mage", name="Somebody Else")
    assert table.refusal("bind", caster="mage", spirit="ash") is not None


@pytest.mark.parametrize(
    ("tradition", "types"),
    [
        ("shamanic", ["air", "water", "earth", "man"]),
        ("hermetic", ["fire", "air", "water", "earth"]),
        (None, ["fire", "air", "water", "earth", "man", "toxic"]),
    ],
)
def test_a_tradition_sets_the_spirit_types(tradition, types):
    def answers(type):
        table = Table().add("mage", tradition=tradition)
        return not table.refusal("summon", caster="mage", type=type, force=1, prepared=True)

    assert list(filter(answers, ["fire", "air", "water", "earth", "man", "toxic"])) == types


@pytest.mark.parametrize(
    ("tradition", "why"), [("hermetic", "needs_offerings"), ("shamanic", None)]
)
def test_offerings_need_the_gms_word(tradition, why):
    table = Table().add("mage", tradition=tradition)
    assert table.refusal("summon", caster="mage", type="air", force=1) == why


@pytest.mark.parametrize(
    ("tradition", "leash"),
    [(None, ("place", 200)), ("shamanic", ("domain", 40)), ("hermetic", ("summoner", 40))],
)
def test_how_far_a_spirit_may_go_until_it_is_bound(tradition, leash):
    table = Table().add("mage", tradition=tradition)
    summon(table, prepared=True)
    assert spirit_tether(table.state.combatants["ash"].spirit) == leash
    bind(table, 3)
    table.do("finish", worker="mage")
    assert spirit_tether(table.state.combatants["ash"].spirit) == ("order", 200)


def test_the_gm_builds_a_tradition_and_it_travels_through_the_library():
    workshop = Table()
    voodoo = {"id": "voodoo", "types": ["loa"], "traits": ["offerings", "long_summoning"]}
    workshop.do("tradition", tradition=voodoo)
    assert workshop.refusal("tradition", tradition=voodoo | {"id": "hermetic"}) == "in_the_book"
    table = Table(library=workshop.state.lore).add("mage", tradition="voodoo")
    table.library = None
    assert table.refusal("summon", caster="mage", type="air", force=1) == "outside_tradition"
    assert table.refusal("summon", caster="mage", type="loa", force=1) == "needs_offerings"
    summon(table, type="loa", prepared=True)
    assert stays_for(table, 20 * 60)
