"""A player's move waits for the GM, who plays it in the usual form or declines it."""

import pytest
from msgspec import ValidationError

from sr54.players.handout import Rejected, TooLate
from tests.sr54.phones.at_table import AtTable
from tests.tui.gm import apply
from tests.tui.scenes import ARMED, ELSA, SHOOTOUT, turn


@pytest.fixture
def gm():
    return AtTable(turn("paul"))


@pytest.fixture
def paul(gm):
    return gm.sit("Paul Miller")


def test_an_attack_takes_three_keys_and_is_an_ordinary_step(gm, paul):
    before = gm.saved
    paul.propose("attack", targets=paul.aims("Ganger 2"), mode="single")
    assert gm.strip == "Paul Miller Attack Ganger 2 (Heavy pistol, single shot) y open Y decline"
    gm.type("y")
    assert paul.page.proposal.state == "opened"
    gm.type("⏎")
    paul.answer(hits=3)
    assert "Paul Miller attacks Ganger 2 (Heavy pistol)." in gm.type("⏎").last_line
    assert (paul.page.proposal, paul.page.reply.state) == (None, "applied")
    assert "Paul Miller attacks Ganger 2" in gm.type("R paul⏎").top_view
    assert gm.type("⎋⎋⎋ u").saved.state == before.state


def test_an_area_spell_takes_three_keys():
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    elsa.propose("cast", spell="fireball", targets=elsa.aims("Hex", "Ganger 3"), overcast=1)
    gm.type("y⏎")
    elsa.answer(hits=4)
    assert "Elsamilie casts Fireball at Hex, Ganger 3" in gm.type("⏎").last_line
    assert "overcast" in gm.last_line.lower()


@pytest.mark.parametrize(
    ("do", "fields", "expected"),
    [
        ("dispel", lambda p: {"spell": p.handle("Hex")}, "Hex's Chaos"),
        ("defend", lambda p: {"dice": {p.handle("Ni"): 2}}, "Elsamilie protects Ni"),
        ("delay", lambda _p: {}, "Elsamilie delays."),
        ("next", lambda _p: {}, "has the turn."),
        ("note", lambda _p: {"text": "[b]I duck[/b] {x}"}, "Elsamilie: “[b]I duck[/b] {x}”"),
    ],
)
def test_each_move_opens_filled_in(do, fields, expected):
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    elsa.propose(do, **fields(elsa))
    gm.type("y⏎")
    if elsa.page.asked:
        elsa.answer(hits=3)
        gm.type("⏎")
    assert expected in gm.last_line
    assert (gm.in_modal, elsa.page.proposal) == (False, None)


def test_a_reload():
    gm = AtTable(*SHOOTOUT)
    ni = gm.sit("Ni")
    ni.propose("reload")
    assert "Ni reloads" in gm.type("y⏎").last_line


def test_suppressive_fire_at_several():
    gm = AtTable(*ARMED)
    ni = gm.sit("Ni")
    ni.propose("attack", weapon="ar", suppress=True, targets=ni.aims("Hex", "Brick"))
    command = gm.type("y").tracker.views[-1].command()
    assert (command.suppress, [one.id for one in command.targets]) == (True, ["hex", "brick"])


def test_it_takes_neither_the_focus_nor_a_key(gm, paul):
    gm.type("d1")
    form = gm.top_view
    paul.propose("delay")
    assert (gm.top_view, gm.strip) == (form, "Paul Miller Delay the turn")
    assert "takes 12 physical" in gm.type("2⏎").last_line


def test_leaving_the_form_leaves_it_waiting_and_another_step_does_not_settle_it(gm, paul):
    paul.propose("attack", targets=paul.aims("Hex"))
    gm.type("y⎋ L rain⏎")
    assert paul.page.proposal.state == "waiting"


def test_declining_tells_the_player_but_never_of_what_the_gm_has_not_seen(gm, paul):
    paul.propose("delay")
    paul.propose("next", painted=False)
    gm.tracker.key("Y")
    assert paul.page.proposal.text == "End the turn"
    gm.paint()
    gm.type("Y")
    assert (paul.page.proposal, paul.page.reply.state) == (None, "declined")


def test_it_is_taken_back_unless_the_gm_has_it_open(gm, paul):
    paul.propose("delay", id="a")
    gm.table.withdraw(paul.seat, "a")
    assert "No proposal is waiting." in gm.type("y").screen
    paul.propose("delay", id="b")
    gm.type("y")
    with pytest.raises(TooLate):
        gm.table.withdraw(paul.seat, "b")


def test_what_is_sent_twice_counts_once(gm, paul):
    paul.propose("next", id="same")
    gm.type("y⏎")
    paul.propose("next", id="same")
    assert paul.page.proposal is None


def test_before_their_turn_it_waits_behind_the_one_who_has_it(gm, paul):
    ni = gm.sit("Ni")
    ni.propose("next")
    assert "Ni does not have the turn yet." in gm.type("y").screen
    paul.propose("delay")
    assert gm.strip.startswith("Paul Miller Delay the turn +1 more")


def test_the_end_of_a_turn_never_ends_the_next(gm, paul):
    paul.propose("next")
    gm.type("n")
    assert paul.page.proposal is None


def test_a_target_who_leaves_takes_the_proposal_along(gm, paul):
    paul.propose("attack", targets=paul.aims("Ganger 3"))
    apply(type(gm.tracker.file)(gm.tracker.file.path), {"do": "remove", "target": "ganger-3"})
    gm.tracker.poll()
    assert "No proposal is waiting." in gm.type("y").screen
    assert paul.page.reply.state == "lapsed"


@pytest.mark.parametrize(
    "extra", [{"hits": 9}, {"modifier": 9}, {"attacker": "ni"}, {"rolls": {}}, {"reveal": True}]
)
def test_nothing_that_is_the_gms_to_say_is_taken(paul, extra):
    with pytest.raises(ValidationError):
        paul.propose("attack", targets=paul.aims("Hex"), **extra)


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("attack", {"targets": [{"id": "hex"}]}),
        ("attack", {}),
        ("attack", {"weapon": "assault_rifle"}),
        ("cast", {"spell": "manabolt"}),
        ("note", {"text": "  "}),
    ],
)
def test_what_they_cannot_do_is_refused(paul, do, fields):
    with pytest.raises(Rejected):
        paul.propose(do, **fields)
    assert paul.page.proposal is None


def test_a_target_named_twice_gives_no_id_away(paul):
    with pytest.raises(Rejected, match=r"^A target is named twice\.$"):
        paul.propose("attack", targets=paul.aims("Hex", "Hex"))


def test_a_proposal_that_was_not_on_screen_is_not_opened(gm, paul):
    paul.propose("attack", targets=paul.aims("Hex"), painted=False)
    gm.tracker.key("y")
    assert (len(gm.tracker.views), gm.tracker.stale_keys) == (1, True)


def test_an_undo_does_not_pass_for_the_end_of_the_turn(gm, paul):
    paul.propose("next")
    gm.type("u")
    assert paul.page.reply.state == "lapsed"


def test_what_the_gm_has_open_is_not_replaced(gm, paul):
    paul.propose("attack", targets=paul.aims("Hex"))
    gm.type("y")
    with pytest.raises(TooLate):
        paul.propose("delay")


def test_the_dead_are_not_offered_defense_dice():
    gm = AtTable(*ELSA, {"do": "edit", "target": "ni", "dead": True})
    elsa = gm.sit("Elsamilie")
    assert "Ni" not in [ward.label for ward in elsa.form("defend").fields]
    with pytest.raises(Rejected):
        elsa.propose("defend", dice={elsa.handle("Ni"): 1})


def test_the_gm_reads_it_with_their_own_names_and_numbers():
    gm = AtTable({"do": "edit", "target": "ganger-3", "alias": "Punk"})
    paul = gm.sit("Paul Miller")
    paul.propose("attack", targets=paul.aims("Punk"))
    assert ("Punk" in paul.page.proposal.text, "Attack Ganger 3" in gm.strip) == (True, True)


def test_a_fireball_needs_a_target():
    with pytest.raises(Rejected, match="Pick a target"):
        AtTable(*ELSA).sit("Elsamilie").propose("cast", spell="fireball")


def test_who_has_delayed_can_step_in(gm, paul):
    gm.type("w")
    assert ("step_in" in paul.page.moves, "delay" in paul.page.moves) == (True, False)
    paul.propose("step_in")
    assert "Paul Miller steps in" in gm.type("y⏎").last_line
