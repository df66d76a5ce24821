"""Opening the table, its QR code, and who sits where from one fight to the next."""

import os
import socket
import stat
import sys

import pytest
import zxingcpp
from PIL import Image

from core.model.encounter import Encounter
from saves.campaign import settings, table_file
from saves.campaign.settings import Settings
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from sr54.phones.address import AddressProblem, parse_address
from sr54.phones.table import seat_requests
from sr54.phones.table.seat_requests import SeatTaken
from sr54.phones.web import rendering
from sr54.players.handout import Rejected
from sr54.words import i18n
from tests.core.table import SHEETS
from tests.sr54.phones.at_table import AtTable
from tests.sr54.phones.served import free_port
from tests.tui.gm import GM, apply, demo_file
from tui.parts.qr_code import qr_lines


def scanned(lines):
    """Draw the cells as a terminal does, and read them as a camera would."""
    rows = []
    for row in lines:
        cells = [(glyph, *style.split(" on ")) for text, style in row for glyph in text]
        rows.append([paper for _glyph, _ink, paper in cells])
        rows.append([ink if glyph == "▄" else paper for glyph, ink, paper in cells])
    image = Image.new("L", (len(rows[0]), len(rows)))
    image.putdata([0 if color == "#000000" else 255 for row in rows for color in row])
    return zxingcpp.read_barcode(image.resize((image.width * 6, image.height * 6), 0)).text


@pytest.mark.parametrize(
    "base", ["http://192.168.100.200:8054", "https://" + "a" * 60 + ".example"]
)
def test_the_code_scans(base):
    link = f"{base}/t/{table_file.new_secret()}"
    assert scanned(qr_lines(link, 48, 21)) == link


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_code_and_the_link_fit_80_by_24_and_show_no_secret_of_the_fight(language):
    i18n.set_language(language)
    gm = AtTable()
    screen = gm.type("Q").screen
    assert gm.tracker.phones.link in screen
    assert sum("▄" in row for row in screen.splitlines()) >= 14
    assert ("Paul Miller" in screen, "Hex" in screen) == (True, False)


def test_in_ascii_there_is_the_link_alone():
    gm = AtTable(settings=Settings(ascii=True))
    assert (gm.tracker.phones.link in gm.type("Q").screen, "▄" in gm.screen) == (True, False)


def test_it_is_off_until_asked_and_then_takes_two_keys_with_the_same_link():
    gm, port = GM(demo_file()), free_port()
    assert (gm.tracker.phones, table_file.load()) == (None, None)
    link = gm.type(f"Q ⇥{port}⏎").tracker.phones.link
    assert link.startswith(f"http://127.0.0.1:{port}/t/")
    assert gm.type("c").tracker.phones is None
    assert link in gm.type("Q⏎").screen
    gm.type("c")


def test_a_port_in_use_is_said_and_the_form_stays():
    with socket.create_server(("127.0.0.1", 0)) as other:
        gm = GM(demo_file()).type(f"Q ⇥{other.getsockname()[1]}⏎")
    assert ("is in use" in gm.screen, gm.in_modal, gm.tracker.phones) == (True, True, None)


def test_the_public_address_is_checked_and_remembered():
    gm = GM(demo_file()).type("Q ⇥0 ⇥table.example⏎")
    assert "type one such as https://table.example" in gm.screen
    gm.type("⌧ https://table.example/sr/⏎")
    assert gm.tracker.phones.link.startswith("https://table.example/sr/t/")
    assert settings.load().phones_url == "https://table.example/sr/"
    gm.type("c")


@pytest.mark.parametrize(
    "text", ["", "8054", "0.0.0.0:80", "[::]:80", "127.0.0.1:70000", "127.0.0.1:-1", "a b:1", ":1"]
)
def test_a_bad_address_is_refused(text):
    with pytest.raises(AddressProblem):
        parse_address(text)


def test_the_gm_sees_who_is_seated_and_who_has_dropped():
    gm = AtTable()
    assert gm.strip == "Phones nobody is seated Q code"
    paul, _ni = gm.sit("Paul Miller"), gm.sit("Ni")
    gm.table.count_stream(paul.seat, 1)
    gm.table.count_stream(paul.seat, -1)
    assert gm.strip == "Phones offline: Paul Miller Ni Q code"


def refusal_to_sit(gm, name, **options):
    with pytest.raises(SeatTaken) as refusal:
        gm.sit(name, **options)
    return refusal.value


@pytest.mark.parametrize("where", ["", "Q", "a p⏎"])
def test_a_taken_seat_is_given_away_only_by_the_gms_key(where):
    gm = AtTable()
    old = gm.sit("Paul Miller")
    gm.type(where)
    assert refusal_to_sit(gm, "Paul Miller", phone="new").waiting
    assert ("new phone asks" in gm.screen, "y give the seat" in gm.screen) == (True, True)
    assert refusal_to_sit(gm, "Paul Miller", phone="new").waiting
    gm.type("y")
    assert refusal_to_sit(gm, "Paul Miller", phone="a third").waiting
    new = gm.sit("Paul Miller", phone="new")
    assert [gm.table.seats.is_link_secret(one.seat.secret) for one in (old, new)] == [False, True]
    assert (len(new.page.asked), gm.table.requests.waiting()) == (where == "a p⏎", [])


def test_the_gm_declines_and_the_new_phone_is_told():
    gm = AtTable()
    ni = gm.sit("Ni")
    refusal_to_sit(gm, "Ni")
    gm.type("Y")
    assert not refusal_to_sit(gm, "Ni").waiting
    assert (gm.table.seats.is_link_secret(ni.seat.secret), "asks" in gm.strip) == (True, False)


@pytest.mark.parametrize("where", ["", "Q"])
def test_a_key_pressed_before_the_request_was_painted_gives_nothing(where):
    gm = AtTable()
    ni = gm.sit("Ni")
    gm.type(where)
    with pytest.raises(SeatTaken):
        gm.table.sit(ni.page.you.id)
    gm.tracker.key("y")
    assert len(gm.table.requests.waiting()) == 1


def test_a_request_ends_once_its_phone_has_stopped_asking(monkeypatch):
    gm = AtTable()
    gm.sit("Ni")
    refusal_to_sit(gm, "Ni")
    monkeypatch.setattr(seat_requests, "KEPT_SECONDS", 0)
    assert "asks" not in gm.strip


def test_a_phone_gets_its_own_seat_back_and_frees_it_for_another():
    gm = AtTable()
    ni = gm.sit("Ni")
    assert gm.sit("Ni", leaving=ni.seat).seat == ni.seat
    paul = gm.sit("Paul Miller", leaving=ni.seat)
    assert [chair.name for chair in paul.page.seats if chair.taken] == ["Paul Miller"]


def test_one_data_folder_has_one_open_table():
    first, second = AtTable(), GM(demo_file())
    said = " ".join(second.type("Q").screen.split())
    assert f"PID {os.getpid()}, {first.tracker.phones.address}" in said
    assert (second.in_modal, "open in another tracker" in said) == (False, True)
    with pytest.raises(FileProblem):
        AtTable()
    link = first.type("Q r⏎").tracker.phones.link
    first.type("c")
    assert second.type("Q⏎").tracker.phones.link == link
    second.type("c")


def test_the_gm_frees_a_seat_and_renews_all_links():
    gm = AtTable()
    elsa, ni, link = gm.sit("Elsamilie"), gm.sit("Ni"), gm.tracker.phones.link
    gm.type("Q f")
    assert [gm.table.seats.is_link_secret(one.seat.secret) for one in (elsa, ni)] == [False, True]
    assert gm.type("r⎋").tracker.phones.link == link
    assert gm.type("r⏎").tracker.phones.link != link
    assert table_file.load().seats == ()


def test_a_phone_keeps_its_character_in_the_next_fight():
    gm = AtTable()
    ni = gm.sit("Ni")
    gm.type("↓ d2⏎ Fe⏎ ⎋")
    assert ni.page.stage == "between_fights"
    gm.type("Fo n Lab⏎ P⏎ i guard⏎⏎")
    assert (ni.page.stage, ni.page.order, ni.page.you.name) == ("waiting", (), "Ni")
    gm.type("n")
    assert "Guard" in " ".join(row.name for row in ni.page.order).title()
    assert ni.page.sheet.monitors[0].physical == 2


def test_secrets_are_in_one_private_file(home):
    gm = AtTable()
    secrets = gm.sit("Ni").seat.secret, gm.table.seats.file.secret, gm.table.seats.file.salt
    gm.type("n").tracker.close()
    holding = [
        path.name
        for path in home.rglob("*")
        if path.is_file() and any(secret.encode() in path.read_bytes() for secret in secrets)
    ]
    assert holding == ["phones.json"]
    assert sys.platform == "win32" or stat.S_IMODE(table_file.path().stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b"", b"{", b'{"host": "127.0.0.1", "port": 1, "secret": "x"}'])
def test_a_damaged_file_is_reported_and_left_alone(content):
    gm = GM(demo_file())
    table_file.path().write_bytes(content)
    with pytest.raises(FileProblem):
        table_file.load()
    assert "this file is damaged" in " ".join(gm.type("Q").screen.split())
    assert table_file.path().read_bytes() == content


def test_after_the_fight_the_phones_have_its_summary_and_nothing_new():
    gm = AtTable({"do": "end"})
    paul = gm.sit("Paul Miller")
    before = paul.page
    apply(
        gm.tracker.file,
        {"do": "extra", "name": "Surprise", "side": "runners", "pool": 6, "initiative": 4},
    )
    assert (paul.page.summary, paul.page.seats) == (before.summary, before.seats)


def test_a_prepared_foe_who_rolls_their_own_dice_is_no_seat():
    gm = AtTable()
    paul = gm.sit("Paul Miller")
    file = EncounterFile.create(gm.tracker.file.path.with_name("trap.json"), History(Encounter()))
    gm.tracker.open(file)
    apply(file, {"do": "add", "side": "corp", "sheet": SHEETS["dummy"] | {"player": True}})
    assert paul.page.seats == ()


def test_the_page_stands_when_nobody_in_sight_is_next():
    hidden = (
        {"do": "edit", "target": c.id, "hidden": True} for c in demo_file().history.state.everyone()
    )
    assert "The GM is playing" in rendering.render_page(AtTable(*hidden).table.page(None))


def test_one_phone_holds_a_second_character_and_no_third():
    gm = AtTable({"do": "turn", "target": "ni"})
    paul = gm.sit("Paul Miller")
    ni = gm.sit("Ni", beside=paul.seat)
    assert (ni.seat.secret, [one.name for one in paul.page.held]) == (
        paul.seat.secret,
        ["Paul Miller", "Ni"],
    )
    with pytest.raises(Rejected, match="at most two"):
        gm.sit("Elsamilie", beside=paul.seat)
    ni.propose("hide")
    paul.propose("hide")
    gm.type("y⏎")
    assert [roll.who for roll in paul.page.asked] == ["Ni"]
    paul.answer(hits=2)
    assert "Ni hides with 2 hits" in gm.type("⏎").last_line
    assert (ni.page.reply.state, paul.page.proposal.state) == ("applied", "waiting")


def test_a_phone_plays_nobody_elses_character_and_keeps_one_when_the_other_is_freed():
    gm = AtTable()
    paul, elsa = gm.sit("Paul Miller"), gm.sit("Elsamilie")
    ni = gm.sit("Ni", beside=paul.seat)
    assert gm.table.playing(paul.seat, elsa.page.you.id) is None
    gm.table.seats.free(paul.seat)
    assert gm.table.playing(gm.table.seats.find(paul.seat.secret)) == ni.seat
