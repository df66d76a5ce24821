"""A mage's phone: counterspells, the split's warnings, and her spirit."""

import pytest

from sr54.players.handout import Rejected, TooLate
from tests.sr54.phones.at_table import AtTable
from tests.tui.scenes import ELSA, HEX, IDLE, turn

AT_NI = "c manab⏎ ni⏎"


@pytest.fixture
def gm():
    return AtTable(*HEX)


@pytest.fixture
def elsa(gm):
    return gm.sit("Elsamilie")


def counter(phone):
    phone.answer(id=phone.page.counters[0].id, counter=True)


def test_a_counterspell_is_offered_at_once_and_the_gm_need_not_wait(gm, elsa):
    gm.type(AT_NI)
    [offer] = elsa.page.counters
    assert (offer.about, offer.pool) == ("Hex casts Manabolt at Ni.", 9)
    assert "Hex casts Manabolt at Ni" in gm.type("0⏎").last_line
    assert elsa.page.counters == ()
    with pytest.raises(TooLate):
        elsa.answer(id=offer.id, counter=True)


def test_taking_it_up_asks_for_the_roll_with_no_key_of_the_gms(gm, elsa):
    gm.type(AT_NI + "0")
    counter(elsa)
    assert (elsa.page.counters, elsa.page.asked[0].purpose) == ((), "Counter Hex")
    assert gm.type("⏎").in_modal
    elsa.answer(hits=3, final=True)
    assert "Elsamilie counters Hex's Manabolt" in gm.type("⏎").last_line


def test_one_that_comes_with_the_gms_enter_is_not_passed_over(gm, elsa):
    gm.type(AT_NI + "0")
    elsa.answer(id=elsa.page.counters[0].id, counter=True, painted=False)
    gm.tracker.key("enter")
    assert gm.in_modal


def test_it_can_be_given_up_until_it_is_rolled_and_the_gm_can_strike_it(gm, elsa):
    gm.type(AT_NI + "0")
    counter(elsa)
    elsa.answer(counter=False)
    assert (elsa.page.asked, len(elsa.page.counters)) == ((), 1)
    counter(elsa)
    elsa.answer(roll=True)
    with pytest.raises(Rejected):
        elsa.answer(counter=False)
    assert "counters" not in gm.type("x⏎⏎").last_line


def test_it_does_not_carry_over_to_a_later_turn(gm, elsa):
    gm.type(AT_NI)
    counter(elsa)
    elsa.answer(roll=True)
    gm.type("⎋⎋ n")
    gm.outside(turn("hex"))
    gm.type(AT_NI)
    assert (elsa.page.asked, len(elsa.page.counters)) == ((), 1)


@pytest.mark.parametrize(
    ("setup", "keys"),
    [
        (({"do": "edit", "target": "hex", "hidden": True},), AT_NI),
        ((), "c manab⏎ ni ! ⏎"),
        (({"do": "damage", "target": "elsa", "boxes": 10},), AT_NI),
        (({"do": "edit", "target": "hex", "side": "runners"},), AT_NI),
    ],
    ids=["hidden caster", "secret", "unconscious", "a friend's"],
)
def test_when_none_is_offered(setup, keys):
    gm = AtTable(*HEX, *setup)
    elsa = gm.sit("Elsamilie")
    assert gm.type(keys).tracker.open_dice()
    assert elsa.page.counters == ()


def test_the_split_says_who_it_misses_and_when_it_breaks_the_defense():
    gm = AtTable({"do": "defend", "caster": "elsa", "dice": {"ni": 2}}, *ELSA)
    elsa = gm.sit("Elsamilie")
    elsa.propose("cast", spell="fireball", targets=elsa.aims("Hex", "Brick"), overcast=1)
    gm.type("y⏎ ↓1 ↓3")
    elsa.answer(hits=3, final=True)
    assert [one.warnings for one in elsa.page.splits[0].on_drain] == [
        ("breaks your magical defense",),
        ("breaks your magical defense",),
        ("misses Brick",),
        ("misses Brick",),
    ]


def test_the_split_says_when_drain_takes_hits_off_time():
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    elsa.propose("summon", type="air", force=3)
    gm.type("y␣⏎ ↓2")
    elsa.answer(hits=4, final=True)
    elsa.answer(spend={"drain": 0, "time": 2})
    assert [one.cost.endswith("rounds") for one in elsa.page.splits[0].on_drain] == [
        False,
        True,
        True,
    ]
    assert elsa.page.splits[0].on_drain[2].cost == "no Drain, takes 8 rounds"


def test_her_spirit_plays_its_turn_from_her_phone():
    gm = AtTable(*IDLE, turn("fire"))
    elsa = gm.sit("Elsamilie")
    spirit = elsa.playing("Fire spirit 4")
    spirit.propose_parts(spirit.filled("attack", "Ganger 1"), {"do": "next"})
    assert gm.strip.startswith("Fire spirit 4 Attack Ganger 1 (Spirit's blow) · End")
    gm.type("y⏎")
    assert [(roll.who, roll.pool) for roll in elsa.page.asked] == [("Fire spirit 4", 8)]
    elsa.answer(hits=0)
    state = gm.type("⏎").saved.state
    assert (state.turn != "fire", state.combatants["fire"].spirit.task) == (True, "")
    assert "Fire" not in gm.strip


def test_the_roll_of_a_spirit_against_its_binding_stays_the_gms():
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    elsa.propose_parts(elsa.filled("bind"))
    gm.type("y⏎")
    assert [roll.who for roll in elsa.page.asked] == ["Elsamilie"]


def test_a_spirit_that_is_hidden_leaves_her_phone():
    gm = AtTable()
    elsa = gm.sit("Elsamilie")
    gm.outside({"do": "edit", "target": "fire", "hidden": True})
    assert elsa.page.held == ()
