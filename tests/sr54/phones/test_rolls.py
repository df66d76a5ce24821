"""The GM's dice step asks the phones, and only the GM applies it."""

import pytest

from sr54.players.handout import Rejected, TooLate
from sr54.words import i18n
from tests.sr54.phones.at_table import AtTable
from tests.tui.scenes import ELSA, HEX
from tui.kit import news

BOLT_AT_PAUL = "c m⏎ p⏎"


@pytest.fixture
def gm():
    return AtTable(*HEX)


@pytest.fixture
def paul(gm):
    phone = gm.sit("Paul Miller")
    gm.type(BOLT_AT_PAUL)
    return phone


def test_a_phone_is_asked_what_for_how_many_dice_and_why(gm, paul):
    [asked] = paul.json["asked"]
    assert (asked["pool"], asked["for"]) == (5, "Resist Hex")
    assert asked["why"] == "Charisma 4 + defense 3 − Chaos 2"
    assert not {"hits", "dice"} & asked.keys()
    assert "asked" in gm.top_view


def test_an_answer_costs_the_gm_no_key_and_applies_nothing(gm, paul):
    before = gm.saved
    paul.answer(hits=5)
    assert "5 hits  5 dice   by phone" in gm.top_view
    assert gm.saved == before
    gm.type("⏎")
    assert "Paul Miller resists (5 against" in gm.last_line
    assert paul.page.asked == ()


def test_the_tracker_rolls_and_the_player_sees_the_dice_that_are_saved(gm, paul):
    paul.answer(roll=True)
    [asked] = paul.page.asked
    [roll] = (roll for roll in gm.tracker.open_dice().result.rolls if roll.who.id == "paul")
    assert (len(asked.dice), sorted(asked.dice)) == (5, sorted(roll.faces))
    paul.answer(roll=True)
    assert paul.page.asked == (asked,)


def test_a_changed_answer_shows_what_it_was(gm, paul):
    paul.answer(hits=1)
    paul.answer(hits=4)
    assert "On the phone, the player 1 hit, 4 hits." in gm.top_view


def test_an_enter_pressed_before_the_answer_was_painted_applies_nothing(gm, paul):
    before = gm.saved
    paul.answer(hits=2, painted=False)
    gm.tracker.key("enter")
    assert (gm.saved, "has just come in" in gm.screen) == (before, True)
    gm.paint()
    gm.tracker.key_age = 60  # it waited behind other work
    gm.tracker.key("enter")
    assert gm.saved == before
    gm.tracker.key_age = 0
    assert not gm.type("⏎").in_modal


def test_nor_does_one_that_was_still_crossing_the_line(gm, paul, monkeypatch):
    monkeypatch.setattr(news, "GRACE_SECONDS", 3600)
    paul.answer(hits=2)
    assert "enter next" in gm.screen
    assert gm.type("⏎").in_modal


def test_once_the_gm_has_pressed_enter_an_answer_cannot_change_behind_a_question():
    gm = AtTable(*HEX, {"do": "edit", "target": "hex", "hidden": True})
    paul = gm.sit("Paul Miller")
    gm.type(BOLT_AT_PAUL)
    [asked] = paul.page.asked
    paul.answer(hits=0)
    assert "eveal" in gm.type("⏎").top_view
    with pytest.raises(TooLate):
        paul.answer(id=asked.id, hits=5)
    gm.type("⎋")
    assert paul.page.asked[0].hits == 0


def test_an_answer_sent_twice_does_not_hold_the_gm_up(gm, paul):
    paul.answer(hits=2)
    paul.answer(hits=2, painted=False)
    gm.tracker.key("enter")
    assert not gm.in_modal


def test_several_are_asked_at_once_and_the_cursor_stays_put(gm):
    phones = [gm.sit(name) for name in ("Paul Miller", "Ni", "Elsamilie")]
    gm.type("c chaot⏎ p␣ n␣ e⏎")
    at = gm.tracker.views[-1].at
    for phone in reversed(phones):
        phone.answer(hits=0)
        assert gm.tracker.views[-1].at == at
    assert gm.top_view.count("by phone") == 3
    assert "Hex casts Chaotic World" in gm.type("⏎").last_line


def test_a_group_roll_asks_each_and_names_the_skill(gm):
    paul, ni = gm.sit("Paul Miller"), gm.sit("Ni")
    gm.type("⎋ ↑ + r⏎")
    assert [phone.page.asked[0].purpose for phone in (paul, ni)] == ["Perception"] * 2


@pytest.mark.parametrize("keys", ["3", "r", "⎋", "!"])
def test_the_question_is_withdrawn_when_the_gm_types_rolls_leaves_or_hides_it(gm, paul, keys):
    [asked] = paul.page.asked
    gm.type(keys)
    assert paul.page.asked == ()
    with pytest.raises(TooLate):
        paul.answer(id=asked.id, hits=1)


def test_the_gm_types_over_an_answer(gm, paul):
    paul.answer(hits=1)
    assert "resists (9 against" in gm.type("9⏎").last_line


def test_a_change_of_pool_asks_again(gm, paul):
    paul.answer(hits=1)
    [first] = paul.page.asked
    gm.type("m -1⏎")
    [second] = paul.page.asked
    assert (second.pool, second.hits, second.id != first.id) == (4, None, True)
    assert gm.type("⏎").in_modal


def test_a_secret_roll_never_reaches_a_phone(gm):
    ni = gm.sit("Ni")
    before = ni.page
    gm.type("⎋ ↑↑↑↑ ␣ r ! ⏎")
    assert "In secret:" in gm.top_view
    gm.type("⏎")
    assert ("Ni, Perception" in gm.last_line, "Rolled in secret." in gm.last_line) == (True, True)
    assert ni.page == before


def test_edge_adds_dice_and_is_spent_with_the_step(gm, paul):
    paul.answer(edge="dice")
    [asked] = paul.page.asked
    assert (asked.pool, asked.hits, "7 of these" in asked.prompt) == (12, None, True)
    paul.answer(hits=13)
    assert gm.type("⏎").saved.state.combatants["paul"].edge_left == 6


def test_edge_after_typed_hits_asks_for_the_total_and_can_be_taken_back(gm, paul):
    paul.answer(hits=2)
    paul.answer(edge="reroll")
    assert "keep 2 hits, roll 3 dice again" in paul.page.asked[0].prompt
    paul.answer(edge="none")
    assert (paul.page.asked[0].hits, paul.page.asked[0].edge) == (2, "")


def test_edge_whose_dice_were_seen_stays_spent(paul):
    paul.answer(roll=True)
    paul.answer(edge="reroll")
    with pytest.raises(Rejected, match="Only the GM"):
        paul.answer(edge="none")


@pytest.mark.parametrize(
    "reply", [{"hits": 6}, {}, {"hits": 1, "roll": True}, {"hits": 1, "spend": {"drain": 1}}]
)
def test_a_bad_answer_changes_nothing(gm, paul, reply):
    before = paul.page, gm.screen
    with pytest.raises(Rejected):
        paul.answer(id=paul.page.asked[0].id, **reply)
    assert (paul.page, gm.screen) == before


def test_nobody_answers_for_another(gm, paul):
    with pytest.raises(TooLate):
        gm.sit("Ni").answer(id=paul.page.asked[0].id, hits=0)


def test_a_caster_sees_what_each_split_costs_and_chooses():
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    gm.type("c f⏎ g1⏎")
    assert elsa.page.splits == ()
    elsa.answer(hits=9)
    [split] = elsa.page.splits
    costs = [way.cost.replace("\u00a0", " ") for way in split.on_drain]
    assert costs[0] == "Drain 4 stun, wounds −1"
    assert costs[3:] == ["Drain 1 stun", "no Drain"]
    with pytest.raises(Rejected, match="cannot buy"):
        elsa.answer(spend={"drain": 5})
    elsa.answer(spend={"drain": 3})
    assert "(chosen by phone)" in gm.top_view
    assert gm.type("⏎").row("elsa")["stun"] == 1


def test_a_conjurer_can_buy_time():
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    gm.type("ss ⏎ ␣⏎ 3⏎")
    elsa.answer(hits=7)
    elsa.answer(spend={"time": 2})
    [chosen] = (way for way in elsa.page.splits[0].on_time if way.chosen)
    assert chosen.cost in gm.top_view
    assert chosen.time == 2


def test_while_the_past_is_amended_the_phones_see_today_and_are_asked_nothing(gm, paul):
    paul.answer(hits=0)
    today = gm.type("⏎ n") and paul.page
    gm.type("R paul⏎ ⌫")
    assert gm.tracker.visit
    assert paul.page == today


def test_in_french():
    i18n.set_language("fr")
    gm = AtTable(*HEX)
    paul = gm.sit("Paul Miller")
    gm.type("c éclair⏎ p⏎")
    assert paul.page.asked[0].purpose == "Résister à Hex"


def test_hits_with_edge_dice_are_bounded_too(paul):
    paul.answer(edge="dice")
    with pytest.raises(Rejected):
        paul.answer(hits=paul.page.asked[0].most + 1)
    paul.answer(hits=paul.page.asked[0].most)


@pytest.mark.parametrize("keys", ["→", "b"])
def test_the_gms_split_is_the_last_word(keys):
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    gm.type("c fireb⏎ hex⏎⏎")
    elsa.answer(hits=6)
    elsa.answer(spend={"drain": 0})
    [split] = elsa.page.splits
    gm.type(keys)
    assert elsa.page.splits == ()
    with pytest.raises(TooLate):
        elsa.answer(id=split.id, spend={"drain": 0})


def test_edge_never_loses_the_hits_that_it_keeps(paul):
    paul.answer(hits=2)
    paul.answer(edge="reroll")
    assert paul.page.asked[0].kept == 2
    with pytest.raises(Rejected, match="give the total"):
        paul.answer(hits=1)
    paul.answer(roll=True)
    [asked] = paul.page.asked
    assert (asked.dice, len(asked.edge_dice)) == ((), 3)
    assert asked.hits == 2 + sum(face >= 5 for face in asked.edge_dice)
