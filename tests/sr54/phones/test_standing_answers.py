"""Dice that a phone has seen stand, and none of the GM's keys loses an answer by accident."""

import pytest

from saves.timeline.log_lines import command_of, read_entry
from sr54.players.handout import Rejected, TooLate
from tests.sr54.phones.at_table import AtTable
from tests.tui.scenes import ELSA, HEX

BRICK_HITS_PAUL = "a p⏎"
NOTE = {"do": "note", "text": "rain"}


@pytest.fixture
def gm():
    return AtTable()


@pytest.fixture
def paul(gm):
    phone = gm.sit("Paul Miller")
    gm.type(BRICK_HITS_PAUL)
    return phone


def asked(phone):
    [question] = phone.page.asked
    return question


def drafted(gm, id="paul"):
    return next(roll for roll in gm.tracker.open_dice().result.rolls if roll.who.id == id)


def saved(gm, id="paul"):
    return next(roll for roll in read_entry(gm.saved.log[-1]).rolls if roll.who.id == id)


def flat(gm):
    return " ".join(gm.top_view.replace("│", " ").split())


@pytest.mark.parametrize("edge", [{}, {"edge": "reroll"}, {"edge": "dice"}])
def test_typed_hits_cannot_replace_dice_that_were_seen(gm, paul, edge):
    paul.answer(roll=True)
    before = asked(paul), gm.screen
    with pytest.raises(Rejected, match="they stand") as refusal:
        paul.answer(hits=4, **edge)
    assert not isinstance(refusal.value, TooLate)
    assert (asked(paul), gm.screen) == before


@pytest.mark.parametrize(
    "between",
    [
        lambda gm: gm.outside(NOTE),
        lambda gm: gm.type("⎋⎋" + BRICK_HITS_PAUL),
        lambda gm: gm.type("⎋⎋ ↓d1⏎ ⎋" + BRICK_HITS_PAUL),
        lambda gm: gm.type("⎋⎋ n u" + BRICK_HITS_PAUL),
        lambda gm: gm.type("⎋⎋ Fo ⏎" + BRICK_HITS_PAUL),
        lambda gm: gm.type("⏎ u" + BRICK_HITS_PAUL),
        lambda gm: gm.type("!!"),
        lambda gm: gm.type("r"),
        lambda gm: gm.type("3⌫"),
    ],
)
def test_they_stand_whatever_comes_between_and_are_the_ones_saved(gm, paul, between):
    paul.answer(roll=True)
    seen = asked(paul).dice
    between(gm)
    assert asked(paul).dice == seen
    with pytest.raises(Rejected):
        paul.answer(hits=4)
    gm.type("⏎")
    assert sorted(saved(gm).faces) == sorted(seen)


def test_an_amendment_replays_the_dice_that_stood(gm, paul):
    paul.answer(roll=True)
    gm.outside(NOTE, NOTE)
    seen = asked(paul).dice
    gm.type("⏎").outside({"do": "amend", "step": 1})
    assert sorted(saved(gm).faces) == sorted(seen)


def test_a_changed_pool_adds_dice_to_those_seen(gm, paul):
    paul.answer(roll=True)
    seen = drafted(gm).faces
    gm.type("m 1⏎")
    assert drafted(gm).faces[:-1] == seen


def test_once_applied_they_are_not_used_again(gm, paul):
    paul.answer(roll=True)
    gm.type("⏎" + BRICK_HITS_PAUL)
    assert asked(paul).hits is None


@pytest.mark.parametrize("keys", ["⌫", "⌫r"])
def test_the_gm_overrules_them_and_the_next_dice_are_new(gm, paul, keys):
    paul.answer(roll=True)
    seen = drafted(gm).faces
    if gm.type(keys) and paul.page.asked:
        paul.answer(roll=True)
    assert drafted(gm).faces != seen


def test_edge_that_the_gm_added_is_not_the_phones_to_take_back(gm, paul):
    paul.answer(roll=True)
    gm.type("e⏎")
    assert (len(asked(paul).edge_dice) >= 7, asked(paul).edge_uses) == (True, ())
    with pytest.raises(Rejected, match="Only the GM"):
        paul.answer(edge="none")


def test_the_gm_sees_all_that_a_phone_answered(gm, paul):
    paul.answer(hits=1)
    paul.answer(edge="dice", hits=9)
    paul.answer(edge="none")
    paul.answer(roll=True)
    sent = "1 hit, adds Edge dice, 9 hits, takes the Edge back, has the tracker roll."
    assert f"On the phone, the player {sent}" in flat(gm)
    assert f"On the phone, the player {sent}" in flat(gm.type("2"))


def test_a_phone_cannot_change_more_often_than_the_gm_can_read(paul):
    with pytest.raises(Rejected, match="too many"):
        for count in range(20):
            paul.answer(hits=count % 2)


class TestNetHits:
    @pytest.fixture
    def gm(self):
        return AtTable(*ELSA)

    @pytest.fixture
    def elsa(self, gm):
        phone = gm.sit("Elsamilie")
        gm.type("c m⏎ g1⏎")
        return phone

    @pytest.mark.parametrize("change", [{"edge": "none"}, {"hits": 8}, {"roll": True}])
    def test_once_they_are_shown_the_answer_is_final(self, gm, elsa, change):
        elsa.answer(hits=0)
        elsa.answer(edge="dice", hits=9)
        assert (bool(elsa.page.splits), asked(elsa).final) == (True, True)
        with pytest.raises(Rejected, match="Only the GM"):
            elsa.answer(**change)
        elsa.answer(edge="dice", hits=9)  # sent twice
        assert gm.type("⏎").saved.state.combatants["elsa"].edge_left == 0

    def test_so_it_is_once_edge_has_won_none(self, elsa):
        elsa.answer(edge="dice", hits=0)
        with pytest.raises(Rejected, match="Only the GM"):
            elsa.answer(edge="none")

    def test_they_wait_while_the_player_may_still_spend_edge(self, gm, elsa):
        elsa.answer(hits=7, final=False)
        assert (elsa.page.splits, "May still spend Edge." in flat(gm)) == ((), True)
        elsa.answer(final=True)
        assert (bool(elsa.page.splits), asked(elsa).edge_uses) == (True, ())

    def test_the_gm_can_ask_again(self, gm, elsa):
        elsa.answer(hits=7)
        gm.type("⌫")
        elsa.answer(hits=6)
        assert drafted(gm, "elsa").hits == 6
        assert "On the phone, the player 7 hits, is asked again by you, 6 hits." in flat(gm)

    def test_a_split_goes_with_the_answer_that_the_gm_erases(self, gm, elsa):
        elsa.answer(hits=9)
        elsa.answer(spend={"drain": 1})
        gm.type("⌫")
        elsa.answer(hits=8)
        assert "(chosen by phone)" not in flat(gm)
        assert [way.drain for way in elsa.page.splits[0].on_drain if way.chosen] == [0]

    def test_the_phones_split_outlives_the_form(self, gm, elsa):
        elsa.answer(hits=9)
        elsa.answer(spend={"drain": 1})
        gm.type("⎋⎋ c m⏎ g1⏎")
        assert "(chosen by phone)" in flat(gm)
        assert command_of(read_entry(gm.type("⏎").saved.log[-1])).spend.drain == 1

    def test_dice_that_the_gm_had_rolled_stand_once_their_net_hits_are_shown(self, gm, elsa):
        gm.type("↓0↑ r")
        seen = asked(elsa).dice, elsa.page.splits[0].net
        gm.type("⎋⎋ c m⏎ g1⏎ ↓0")
        assert (asked(elsa).dice, elsa.page.splits[0].net) == seen
        with pytest.raises(Rejected, match="they stand"):
            elsa.answer(hits=9)

    @pytest.mark.parametrize("hits_of_the_hidden", "039")
    def test_they_tell_nothing_of_a_hidden_person_in_the_blast(self, hits_of_the_hidden):
        hide = {"do": "edit", "target": "ganger-2", "hidden": True}
        cover = {"do": "condition", "targets": ["ganger-2"], "name": "light_cover"}
        gm = AtTable(*ELSA, hide, cover)
        elsa = gm.sit("Elsamilie")
        gm.type("c fireb⏎ g1,g2⏎")
        assert asked(elsa).why == "Intelligence 5 + Spellcasting 4 − cause unknown 6"
        elsa.answer(hits=3)
        gm.type("↓↓1↓" + hits_of_the_hidden)
        assert [split.net for split in elsa.page.splits] == [2]


def test_r_rolls_for_those_who_are_missing_and_never_over_an_answer():
    gm = AtTable(*HEX)
    phones = {name: gm.sit(name) for name in ("Ni", "Paul Miller", "Elsamilie")}
    gm.type("c chaot⏎ n␣ p␣ e⏎")
    first = gm.tracker.views[-1].row.roll.who
    phones[first.name].answer(hits=1)
    gm.type("r")
    assert gm.tracker.open_dice().awaited() == []
    assert "stand. Type other hits" in gm.type("r").screen
    gm.type("⏎")
    assert (saved(gm, first.id).source, saved(gm, first.id).hits) == ("typed", 1)


@pytest.mark.parametrize("key", ["r", "!"])
@pytest.mark.parametrize("by_phone", [True, False])
def test_kept_hits_stay_when_the_tracker_rolls_the_misses(gm, paul, key, by_phone):
    if by_phone:
        paul.answer(hits=3)
        paul.answer(edge="reroll")
    else:
        gm.type("3 e↓⏎")
    misses = drafted(gm).size - 3
    assert "3 kept" in gm.type(key).top_view
    gm.type("⏎")
    roll = saved(gm)
    assert (roll.faces, len(roll.extra)) == ((), misses)
    assert roll.hits == 3 + sum(face >= 5 for face in roll.extra)
    assert gm.row("paul")["edge"] == 6


@pytest.mark.parametrize("form", ["m", "e"])
def test_an_answer_that_arrives_behind_a_form_is_kept(gm, paul, form):
    gm.type(form)
    paul.answer(hits=2)
    gm.type("⏎")
    choice = gm.tracker.open_dice().choice(drafted(gm))
    assert (choice.hits if form == "m" else choice.kept) == 2


@pytest.mark.parametrize("reply", [{"hits": 2}, {"roll": True}])
def test_an_answer_belongs_to_its_attacker(reply):
    gm = AtTable()
    paul = gm.sit("Paul Miller")
    gm.type(BRICK_HITS_PAUL)
    paul.answer(**reply)
    first, attacker = asked(paul), gm.tracker.views[-2].fields()[0]
    gm.type("⎋")
    attacker.set("ganger-1")
    gm.tracker.views[-1].dice.open()
    assert (asked(paul).hits, "Ganger 1" in asked(paul).purpose) == (None, True)
    with pytest.raises(TooLate):
        paul.answer(id=first.id, hits=1)
    gm.type("⎋⎋" + BRICK_HITS_PAUL)
    assert (asked(paul).hits, asked(paul).dice) == (first.hits, first.dice)


def test_typed_hits_of_an_action_that_was_given_up_end_with_the_turn(gm, paul):
    paul.answer(hits=2)
    gm.type("⎋⎋ n u" + BRICK_HITS_PAUL)
    assert asked(paul).hits is None


def test_a_pool_of_0_is_asked_for_its_edge(gm, paul):
    gm.type("m -20⏎")
    assert (asked(paul).pool, asked(paul).hits, asked(paul).edge_uses) == (0, None, ("dice",))
    paul.answer(edge="dice", hits=3)
    assert (saved(gm.type("⏎")).hits, gm.row("paul")["edge"]) == (3, 6)


def test_with_no_miss_there_is_none_to_reroll(gm, paul):
    paul.answer(hits=asked(paul).pool)
    assert asked(paul).edge_uses == ("dice",)
    with pytest.raises(Rejected, match="no miss"):
        paul.answer(edge="reroll")
    assert "the misses" not in gm.type("e").top_view
