"""A turn is proposed whole, and the page says truly what became of it."""

import pytest

from saves.timeline.log_lines import command_of, read_entry
from sr54.players.handout import Rejected, TooLate
from tests.sr54.phones.at_table import AtTable
from tests.sr54.phones.casts import SAM

ZEN, COVER, END = (
    {"do": "point", "use": "zen"},
    {"do": "condition", "name": "heavy_cover"},
    {"do": "next"},
)


@pytest.fixture
def gm():
    return AtTable(*SAM)


@pytest.fixture
def sam(gm):
    return gm.sit("Sam")


def shot(phone, target="Hex"):
    return phone.filled("attack", target)


def steps(gm, count):
    return [command_of(read_entry(line)).do for line in gm.saved.log[-count:]]


def play_it(gm, phone, hits=0):
    gm.type("y⏎")
    phone.answer(hits=hits)
    gm.type("⏎")


def test_a_whole_turn_takes_three_keys_and_its_parts_are_ordinary_steps(gm, sam):
    before = gm.saved
    sam.propose_parts(shot(sam), END, COVER, ZEN)
    gm.type("y")
    assert " ".join(gm.screen.split()).count(
        "Sam 1. Zen 2. Attack Hex (Heavy pistol, semi-auto) 3. Take heavy cover 4. End the turn"
    )
    gm.type("⏎")
    assert "+ zen 4" in sam.page.asked[0].why
    assert (gm.saved, "uses Zen" in gm.screen) == (before, False)
    sam.answer(hits=0)
    gm.type("⏎")
    assert steps(gm, 4) == ["point", "attack", "condition", "next"]
    assert (gm.in_modal, gm.saved.state.turn, sam.page.proposal) == (False, "brick", None)
    assert gm.type("uuuu").saved.state == before.state


def test_leaving_the_form_plays_no_part(gm, sam):
    before = gm.saved
    sam.propose_parts(ZEN, shot(sam), END)
    assert (gm.type("y⏎⎋⎋").saved, gm.tracker.state) == (before, before.state)
    assert sam.page.proposal.state == "waiting"


def test_free_parts_alone_take_two_keys(gm, sam):
    sam.propose_parts(COVER, END)
    assert steps(gm.type("y⏎"), 2) == ["condition", "next"]


def test_edge_takes_the_turn_for_the_rest_of_it(gm):
    paul = gm.sit("Paul Miller")
    paul.propose_parts(shot(paul), {"do": "edge", "use": "first"}, END)
    play_it(gm, paul)
    assert (steps(gm, 3), gm.saved.state.turn) == (["edge", "attack", "next"], "sam")


def test_played_out_of_turn_it_never_ends_the_turn_of_another(gm):
    paul = gm.sit("Paul Miller")
    paul.propose_parts(shot(paul), END)
    play_it(gm, paul)
    assert (gm.saved.state.turn, paul.page.proposal.text) == ("sam", "End the turn")


def test_a_part_that_the_action_makes_impossible_is_left_out_and_said(gm, sam):
    gm.outside({"do": "damage", "target": "sam", "boxes": 8})
    sam.propose_parts(sam.filled("attack", "Melee", "Brick"), {"do": "note", "text": "Ha"}, END)
    gm.type("y⏎")
    sam.answer(hits=0)
    gm.type("↓9⏎")
    assert (gm.row("sam")["state"] != "ok", steps(gm, 2)) == (True, ["note", "next"])
    assert sam.page.reply.state == "applied"


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([{"do": "hide"}, {"do": "hide"}], "only one action"),
        ([END, {"do": "delay"}], "ends only once"),
        ([ZEN, ZEN, ZEN], "cannot do that now"),
        ([COVER] * 9, "at most 8 parts"),
    ],
)
def test_what_makes_no_turn_is_refused(sam, parts, message):
    with pytest.raises(Rejected, match=message):
        sam.propose_parts(*parts)


def test_ending_the_turn_or_a_free_part_joins_a_waiting_shot(sam):
    sam.propose_parts(shot(sam))
    sam.propose_parts(END)
    sam.propose_parts(ZEN)
    assert sam.page.proposal.text == "Zen · Attack Hex (Heavy pistol, semi-auto) · End the turn"
    assert sam.preview(COVER).replaces == ""
    assert sam.preview(shot(sam, "Brick")).replaces == sam.page.proposal.text


def test_taking_it_back_says_so_and_it_can_be_proposed_again(gm, sam):
    sam.propose("hide", id="a", then=[END])
    gm.table.withdraw(sam.seat, "a")
    assert (sam.page.proposal, sam.page.reply.state) == (None, "withdrawn")
    sam.propose_parts(*sam.page.reply.parts)
    assert sam.page.proposal.text == "Roll to hide · End the turn"


def test_taking_back_what_is_played_is_too_late(gm, sam):
    sam.propose("next", id="a")
    gm.type("y⏎")
    with pytest.raises(TooLate, match="already played"):
        gm.table.withdraw(sam.seat, "a")


def test_played_names_the_target_that_the_gm_chose_and_follows_undo(gm, sam):
    sam.propose_parts(shot(sam), END)
    gm.type("y brick⏎")
    sam.answer(hits=0)
    gm.type("⏎")
    assert sam.page.reply.text == "Sam attacks Brick (Heavy pistol) · End the turn"
    gm.type("u")
    assert sam.page.reply.text == "Sam attacks Brick (Heavy pistol)"
    gm.type("u")
    assert sam.page.reply.state == "undone"
    gm.type("U")
    assert sam.page.reply.state == "applied"


def test_a_free_part_that_the_gm_changes_says_so(gm, sam):
    sam.propose_parts(COVER)
    gm.type("y light␣c⏎")
    assert sam.page.reply.text == "Take heavy cover (changed by the GM)"


def test_a_delay_that_the_gm_plays_with_its_own_key_is_played(gm, sam):
    sam.propose("delay")
    gm.type("w")
    assert (sam.page.reply.state, sam.page.reply.text) == ("applied", "Sam delays")


def test_a_shot_that_the_gm_plays_with_its_own_key_cannot_be_played_twice(gm, sam):
    sam.propose_parts(shot(sam), END)
    gm.type("a hex⏎ 0⏎")
    assert sam.page.proposal.text == "End the turn"
    gm.type("n")
    assert (sam.page.proposal, sam.page.reply.state) == (None, "applied")


def test_another_test_or_condition_from_the_gm_plays_nothing(gm, sam):
    sam.propose_parts({"do": "roll", "skill": "sneaking"}, COVER)
    gm.outside(
        {"do": "roll", "who": "sam", "attribute": "intelligence", "skill": "perception"},
        {"do": "condition", "targets": ["sam"], "name": "prone"},
    )
    assert sam.page.proposal.text == "Roll a test: Agility + Sneaking · Take heavy cover"


@pytest.mark.parametrize(
    ("who", "boxes", "why"),
    [("sam", 10, "Your character cannot do that now."), ("hex", 30, "Hex is dead.")],
)
def test_it_lapses_with_its_author_or_its_target(gm, sam, who, boxes, why):
    sam.propose_parts(shot(sam))
    gm.outside({"do": "damage", "target": who, "boxes": boxes})
    assert (sam.page.proposal, sam.page.reply.state, sam.page.reply.why) == (None, "lapsed", why)


def test_a_change_from_outside_closes_the_form_and_loses_nothing(gm, sam):
    sam.propose_parts(ZEN, shot(sam))
    gm.type("y⏎")
    sam.answer(hits=2)
    gm.outside({"do": "note", "text": "rain"})
    assert not gm.in_modal
    assert steps(gm.type("y⏎⏎"), 3) == ["note", "point", "attack"]


def test_a_player_sees_the_outcome_of_their_test_unless_it_was_secret(gm, sam):
    sam.propose("roll", skill="perception")
    play_it(gm, sam, hits=2)
    assert sam.page.results[0].headline == "Sam, Perception: 2 hits: normal success."
    results = sam.page.results
    sam.propose("roll", skill="perception")
    gm.type("y!⏎⏎")
    assert (steps(gm, 1), sam.page.results) == (["roll"], results)
    assert sam.page.reply.text == "Roll a test: Intelligence + Perception"


def test_a_roll_that_the_gm_takes_over_does_not_just_vanish(gm, sam):
    gm.type("a hex⏎ 3")
    assert (sam.page.asked, sam.page.notices) == ((), ("Attack: the GM counts 3 hits for you.",))
    gm.type("⌫r")
    assert sam.page.notices == ("Attack: the GM has the tracker roll for you.",)
    gm.type("4⏎")
    assert (sam.page.notices, sam.page.results[0].rolls) == ((), "Sam 4 hits")


def test_a_whole_turn_lapses_when_the_gm_passes_it():
    gm = AtTable({"do": "turn", "target": "paul"})
    paul = gm.sit("Paul Miller")
    paul.propose("attack", targets=paul.aims("Hex"), then=[{"do": "next"}])
    gm.type("n")
    assert paul.page.proposal is None
    assert paul.page.reply.why.endswith("Your turn is over.")


def test_a_turn_that_is_proposed_early_says_so_and_its_form_names_its_author():
    gm = AtTable()
    paul = gm.sit("Paul Miller")
    paul.propose("attack", targets=paul.aims("Hex"), then=[{"do": "next"}])
    assert gm.strip.startswith("Paul Miller For their turn · Attack Hex")
    paul.propose("roll", skill="perception")
    assert "Paul Miller Roll a test" in " ".join(gm.type("y").screen.split())
