"""The sheets that players write, and their life between fights, through the table in process."""

import json

import pytest
from msgspec import to_builtins

from saves.campaign import character_file, places
from saves.files.encounter_file import EncounterFile
from sr54.phones.table.sheets.drafts import Draft
from sr54.phones.table.sheets.queue import MOST_NEWCOMERS
from sr54.phones.table.sheets.reading import WrongFields
from sr54.phones.web import rendering
from sr54.players.handout import Rejected, TooLate
from tests.sr54.phones.at_table import AtTable, Phone
from tests.tui.gm import GM, demo_file, keys

TROLL = {
    "karma": {"good": 7, "total": 113},
    "metatype": "troll",
    "profile": {"name": "Bébé", "description": "Big."},
    "attribute": {"agility": "3", "reaction": 2, "intelligence": 1, "charisma": 2, "essence": "4"},
    "skill": {"unarmed": "4"},
}


@pytest.fixture
def gm():
    return AtTable(file=places.create_for_a_new_party("Night shift", "runners"))


def send(gm, seat=None, id="a" * 16, **draft):
    gm.table.propose_sheet(seat, id, Draft(**draft))
    gm.paint()


def joined(gm, name, **fields):
    """The phone of a newcomer whom the GM accepts."""
    send(gm, id=name.ljust(16, "x"), fields={"name": name, **fields})
    gm.type("y⏎")
    return Phone(gm, gm.table.seats.file.seats[-1])


def test_four_sheets_cost_the_gm_two_keys_each_and_nothing_counts_before(gm):
    send(gm, id="a" * 16, fields={"name": "Rook", "metatype": "ork", "skill.pistols": "4"})
    send(gm, id="b" * 16, stock="samurai", fields={"name": "Sam"})
    send(gm, id="c" * 16, file=json.dumps(TROLL))
    send(gm, id="d" * 16, fields={"name": "Di", "nuyen": "8 000", "items": "2 Medkit\nmedkit"})
    assert gm.saved.state.combatants == {}
    assert "Pistols 4" in gm.type("y").screen.replace("\u00a0", " ")
    rook, sam, bebe, di = gm.type("⏎ y⏎ y⏎ y⏎").saved.state.everyone()
    assert (rook.sheet.body, rook.sheet.qualities, rook.sheet.player) == (1, ("low_light",), True)
    assert (sam.sheet.player, sam.side, bool(sam.sheet.weapons)) == (True, "runners", True)
    assert (bebe.karma, bebe.sheet.essence, bebe.sheet.metatype) == (7, 4, "troll")
    assert (bebe.sheet.background, di.nuyen, di.items) == ("Big.", 8000, {"Medkit": 3})
    assert gm.table.sheets.outcome("d" * 16).seat.name == "Di"


def test_each_wrong_figure_is_named_by_its_field(gm):
    typed = {"agility": "0", "skill.dodge": "x", "deck": "7", "nuyen": "8,5", "metatype": "pixie"}
    with pytest.raises(WrongFields) as refused:
        send(gm, fields=typed | {"background": "x" * 2001, "reaction": "4"})
    assert refused.value.errors.keys() == {*typed, "background", "name"}
    assert refused.value.errors["deck"] == "Type a whole number from 0 to 6."


@pytest.mark.parametrize(
    "file", ["", "{}", "[1]", '{"sheet": 3}', " " * 33000 + json.dumps(TROLL)], ids=len
)
def test_an_upload_that_is_no_sheet_or_too_big_is_refused(gm, file):
    with pytest.raises(Rejected):
        send(gm, file=file, file_name="notes.txt")
    assert gm.table.sheets.waiting() == []


def test_waiting_newcomers_are_bounded_and_sending_again_replaces(gm):
    for number in range(MOST_NEWCOMERS):
        send(gm, id=str(number) * 16, fields={"name": f"N{number}"})
    with pytest.raises(TooLate):
        send(gm, fields={"name": "Late"})
    send(gm, id="0" * 16, fields={"name": "Zero"})
    assert [one.character.name for one in gm.table.sheets.waiting()][-2:] == ["N7", "Zero"]


def test_a_sheet_cannot_be_swapped_while_the_gm_reads_it(gm):
    send(gm, fields={"name": "Rook"})
    gm.type("y")
    with pytest.raises(TooLate):
        send(gm, fields={"name": "Rook", "agility": "9"})


def test_an_edit_shows_what_changes_and_keeps_what_was_gained_meanwhile(gm):
    rook = joined(gm, "Rook")
    send(gm, rook.seat, fields={"charisma": "3", "weapon.bow": "on"})
    gm.outside({"do": "advance", "who": "rook", "ratings": {"agility": 2}})
    assert (rook.page.sheet_edit, gm.row("rook")["karma"]) == ("waiting", -10)
    assert "Rook, Charisma: 1 → 3." in gm.type("y").screen
    sheet = gm.type("⏎").saved.state.combatants["rook"].sheet
    assert (sheet.agility, sheet.charisma, sheet.weapons) == (2, 3, ("bow",))
    assert rook.page.sheet_edit == "accepted"


def test_an_edit_cannot_touch_money_and_can_be_declined(gm):
    rook = joined(gm, "Rook")
    with pytest.raises(WrongFields):
        send(gm, rook.seat, fields={"nuyen": "9000"})
    send(gm, rook.seat, fields={"agility": "9"})
    assert gm.type("Y").saved.state.combatants["rook"].sheet.agility == 1
    assert rook.page.sheet_edit == "declined"


def test_an_edit_under_an_alias_keeps_the_true_name():
    gm = AtTable({"do": "edit", "target": "ni", "alias": "Ghost"})
    send(gm, gm.sit("Ghost").seat, fields={"charisma": "6"})
    assert gm.type("y⏎").saved.state.combatants["ni"].sheet.name == "Ni"


def test_a_sheet_that_waits_outlives_a_restart(gm):
    send(gm, fields={"name": "Rook"})
    gm.tracker.stop()
    again = AtTable(file=EncounterFile(gm.tracker.file.path))
    again.paint()
    assert list(again.type("y⏎").saved.state.combatants) == ["rook"]


def test_a_saved_character_imports_again_whole(gm, tmp_path):
    typed = {
        "karma": "4",
        "nuyen": "50",
        "items": "Rope",
        "knowledges": "Law",
        "background": "a\nb",
    }
    rook = joined(gm, "Rook", **typed)
    path = tmp_path / "rook.json"
    path.write_bytes(character_file.encode(gm.table.character(rook.seat).own))
    other = GM(demo_file())
    other.type("pw").tracker.paste(str(path))
    there, here = other.type("⏎⏎").saved.state.combatants["rook"], gm.saved.state.combatants["rook"]
    assert (there.sheet, there.karma, there.nuyen, there.items) == (here.sheet, 4, 50, {"Rope": 1})


def test_an_advancement_from_a_phone_is_two_keys(gm):
    rook = joined(gm, "Rook", karma="12")
    move = rook.filled("advance", "Reaction 2")
    assert rook.preview(move).parts == ("Advance: Reaction 1 → 2, 10 karma (5 × 2)",)
    rook.propose_parts(move)
    assert (len(keys("y⏎")), gm.type("y⏎").row("rook")["karma"]) == (2, 2)
    assert (rook.page.sheet.karma, rook.page.sheet.ledger[0].label) == (2, "Reaction 2")


def test_errands_add_up_and_are_played_one_at_a_time(gm):
    rook, di = joined(gm, "Rook", nuyen="900"), joined(gm, "Di")
    rook.propose("item", name="Rope", count=2, price="100")
    rook.propose("item", name="rope", to=rook.handle("Di"))
    rook.propose("pay", nuyen="300", targets=[rook.handle("Di")], reason="debt")
    assert gm.type("y⏎").row("rook")["items"] == {"Rope": 2}
    gm.type("y⏎ y⏎")
    assert (rook.page.sheet.nuyen, di.page.sheet.nuyen) == (500, 300)
    assert (gm.row("di")["items"], rook.page.reply.state) == ({"Rope": 1}, "applied")


def test_a_player_cannot_take_from_another(gm):
    rook, _di = joined(gm, "Rook"), joined(gm, "Di", nuyen="900")
    with pytest.raises(Rejected):
        rook.propose("pay", nuyen=-300, targets=[rook.handle("Di")])


def test_a_test_between_fights_gets_its_result_and_nothing_needs_a_turn(gm):
    rook = joined(gm, "Rook", **{"skill.perception": "3"})
    assert {"attack", "next", "delay", "point"}.isdisjoint(rook.page.moves)
    assert [(one.label, one.value) for one in rook.page.sheet.skills] == [("Perception 3", "4")]
    rook.propose("roll", skill="perception")
    gm.type("y⏎")
    rook.answer(hits=2)
    gm.type("⏎")
    assert rook.page.results[0].headline.startswith("Rook, Perception: 2 hits")


def test_nobody_is_sent_anothers_money_items_or_text_nor_the_gms_notes(gm):
    di = joined(gm, "Di")
    rook = joined(gm, "Rook", nuyen="7771", items="Qitem", background="Qtext")
    gm.outside(
        {"do": "pay", "targets": ["rook"], "nuyen": 1110, "reason": "Qreason"},
        {"do": "item", "target": "rook", "name": "Qthing", "price": 1},
        {"do": "advance", "who": "rook", "nuyen": 2500},
        {"do": "edit", "target": "rook", "note": "Qnote"},
    )
    secrets = "11380", "11,380", "2,500", "Qitem", "Qthing", "Qtext", "Qreason", "Qnote"

    def sent(page):
        text = rendering.render_page(page) + json.dumps(to_builtins(page))
        return {secret for secret in secrets if secret in text}

    assert (sent(di.page), sent(gm.table.page(None))) == (set(), set())
    assert sent(rook.page) == set(secrets) - {"Qnote"}


def test_a_players_words_stay_words(gm):
    rook = joined(gm, "Rook", background="<script>{x}</script>")
    rook.propose("item", name=rook.handle("Rook"))
    assert gm.type("y⏎").row("rook")["items"] == {rook.handle("Rook"): 1}
    assert "&lt;script&gt;{x}" in rendering.render_page(rook.page)


def test_what_the_gm_prepares_against_them_is_not_on_their_sheet(gm):
    rook = joined(gm, "Rook")
    before = rook.page.sheet
    gm.type("n Docks⏎ i shaman⏎⏎")
    gm.outside(
        {"do": "condition", "targets": ["rook"], "name": "surprised"},
        {"do": "condition", "targets": ["rook"], "name": "darkness"},
        {
            "do": "declare_spell",
            "caster": "street-shaman",
            "spell": "chaos",
            "successes": {"rook": 2},
        },
    )
    assert (rook.page.stage, rook.page.sheet) == ("waiting", before)
    assert gm.type("n") and rook.page.sheet != before


def test_what_waits_lapses_aloud_when_the_gm_moves_on(gm):
    rook = joined(gm, "Rook")
    rook.propose("note", text="I call my fixer")
    gm.type("n Docks⏎")
    assert (rook.page.reply.state, rook.page.reply.why) == (
        "lapsed",
        "The GM has moved on to another scene.",
    )
