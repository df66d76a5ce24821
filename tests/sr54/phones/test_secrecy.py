"""No byte sent to a phone tells more than `sr54 watch` may."""

import re

import pytest
from msgspec import json

from core.play.command import Rolled
from core.play.outcomes import Refusal
from saves.campaign import folder
from sr54.api.headless import recap
from sr54.api.script import read_commands
from sr54.fight.dice_draft import DiceDraft
from sr54.phones.web import rendering
from sr54.players.handout import Rejected
from tests.core.fights import Fight
from tests.sr54.phones.at_table import AtTable, Phone
from tests.tui.gm import watching
from tests.tui.scenes import HEX
from tests.tui.screens.test_players_truth import seen


def every_byte(phone):
    table, page = phone.gm.table, phone.page
    forms = (table.move_form(phone.seat, do) for do in page.moves)
    texts = (
        json.encode(page).decode(),
        rendering.render_page(page),
        *map(rendering.render_move_form, forms),
    )
    return "\n".join(texts)


def test_the_state_has_the_fixed_shape_with_handles_for_ids():
    paul = AtTable().sit("Paul Miller")
    state = paul.json
    assert {"version", "round", "turn", "order", "seats", "asked", "proposal"} <= state.keys()
    assert state["turn"] == state["order"][0]["id"]
    assert not re.search(r"\b(brick|hex|elsa|paul|ganger-1)\b", every_byte(paul))


def test_what_the_players_cannot_see_does_not_even_change_the_version():
    gm = AtTable({"do": "edit", "target": "hex", "hidden": True})
    paul = gm.sit("Paul Miller")
    before = every_byte(paul)
    gm.outside(
        {"do": "damage", "target": "hex", "boxes": 1},
        {"do": "note", "text": "a trap"},
        {
            "do": "extra",
            "side": "gang",
            "hidden": True,
            "name": "Sniper",
            "pool": 8,
            "initiative": 1,
        },
    )
    gm.type("a n⏎ ⎋⎋")
    assert every_byte(paul) == before
    gm.type("n")
    assert paul.page.version == json.decode(before.split("\n")[0])["version"] + 1


def test_a_hidden_attacker_is_not_named_in_the_question_nor_in_its_reasons():
    gm = AtTable(*HEX, {"do": "edit", "target": "hex", "hidden": True})
    paul = gm.sit("Paul Miller")
    gm.type("c m⏎ p⏎")
    [asked] = paul.page.asked
    assert (asked.purpose, asked.about) == ("Resist", "")
    assert asked.why == "Charisma 4 + defense 3 − cause unknown 2"
    assert not re.search("Hex|Chaos|Manabolt", every_byte(paul))


def test_an_alias_is_all_that_is_known_and_a_hidden_handle_is_like_any_wrong_one():
    gm = AtTable(*HEX)
    paul = gm.sit("Paul Miller")
    old = paul.handle("Hex")
    gm.outside({"do": "edit", "target": "hex", "alias": "Hooded man"})
    gm.type("c m⏎ p⏎")
    assert (paul.page.asked[0].purpose, "Hex" in every_byte(paul)) == ("Resist Hooded man", False)
    for handle in (old, "nobody"):
        with pytest.raises(Rejected, match="not in sight"):
            paul.propose("attack", targets=[{"id": handle}])


def test_names_and_free_text_stay_text():
    evil = '<img src=x onerror="alert(1)">'
    gm = AtTable({"do": "edit", "target": "hex", "alias": evil})
    paul = gm.sit("Paul Miller")
    paul.propose("note", text=evil)
    html = rendering.render_page(paul.page) + rendering.render_move_form(
        gm.table.move_form(paul.seat, "attack")
    )
    assert ("<img" in html, html.count("&lt;img")) == (False, 3)


def seat_everyone(gm):
    for chair in gm.table.page(None).seats:
        if not chair.taken:
            gm.table.sit(chair.id)
    return [Phone(gm, seat) for seat in (None, *gm.table.handout().characters)]


def is_hidden(gm, seat):
    """Such a character still sees their own name."""
    seats = gm.tracker.phones.feed.seated()
    return any(gm.tracker.state.combatants[id].hidden for id in seats if seats[id] == seat)


def names_in(text):
    return set(re.findall(r"Q\d+q", text))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.sampled(one_in=4)
def test_in_random_fights_a_phone_is_sent_no_name_that_watch_does_not_tell(seed):
    fight = Fight(seed)
    fight.table.add("Q0q", side="runners").do("start")
    gm = AtTable(file=folder.create(fight.table.history))
    tracker, kept_from_them, asked = gm.tracker, set(), 0
    for step in range(50):
        command = fight.command() if step else {"do": "roll", "who": "Q0q", "pool": 3}
        if isinstance(fight.table.send(command), Refusal):
            continue
        [typed] = read_commands(json.encode(command).decode())
        draft = DiceDraft(tracker, lambda typed=typed: typed, tracker.seated)
        tracker.open_dice = lambda draft=draft: (
            draft if isinstance(draft.command(), Rolled) else None
        )
        phones, sides = seat_everyone(gm), tracker.state.players_sides()
        phones = [phone for phone in phones if not is_hidden(gm, phone.seat)]
        told = names_in(
            seen(watching(tracker.file, sides), (200, 99)) + recap(tracker.today, sides)
        )
        told |= names_in(" ".join(seat.name for seat in gm.table.seats.file.seats))  # seen before
        assert names_in("".join(map(every_byte, phones))) <= told
        kept_from_them |= names_in(json.encode(tracker.state).decode()) - told
        asked += sum(len(phone.page.asked) for phone in phones)
        tracker.file.commit(fight.table.history)
    assert kept_from_them and asked


def test_a_foes_hits_in_melee_are_not_told():
    blow = {"do": "attack", "attacker": "brick", "targets": [{"id": "paul", "hits": 3}], "hits": 1}
    text = every_byte(AtTable(blow).sit("Paul Miller"))
    assert ("wins the exchange" in text, "against 1" in text) == (True, False)
