"""Writing a sheet in a real browser, against the real tracker."""

import json

import pytest
from playwright.sync_api import expect

from saves.campaign import places
from tests.sr54.phones.browser import check_looks, needs_a_browser, sit, tap
from tests.sr54.phones.served import Bot, Served
from tests.sr54.phones.test_sheets import TROLL
from tests.tui.gm import demo_file

pytestmark = [needs_a_browser, pytest.mark.long]


@pytest.fixture
def gm():
    with Served(places.create_for_a_new_party("Night shift", "runners"), named=True) as served:
        yield served


def new_sheet(page, gm):
    page.goto(gm.public_link)
    tap(page, "Write a new character")
    page.locator("[name=name]").wait_for()
    return page


def accept(gm, logged):
    gm.wait_for("y open").send("y")
    gm.wait_for("enter apply").send("⏎")
    gm.wait_until(lambda: logged in gm.text and "enter apply" not in gm.text)


def test_a_sheet_survives_a_slip_and_a_reload_and_wins_its_seat(phone, gm):
    page = new_sheet(phone(), gm)
    page.locator("[name=name]").fill("Rook")
    page.locator("[name=metatype]").select_option("troll")
    expect(page.locator("[name=body]")).to_have_value("2")
    page.locator("[name=agility]").fill("4x")
    page.reload()
    expect(page.locator("[name=agility]")).to_have_value("4x")
    tap(page, "Send to the GM")
    expect(page.locator("[name=agility] + .error")).to_contain_text("from 1 to 99")
    check_looks(page)
    page.locator("[name=agility]").fill("4")
    tap(page, "Send to the GM")
    accept(gm, "Rook joins")
    expect(page.locator(".vitals h2")).to_have_text("Rook")
    tap(page, "My sheet")
    expect(page.locator("#ratings")).to_contain_text("Agility 4")
    check_looks(page)

    tap(page, "Edit my sheet")
    page.locator("[name=charisma]").fill("5")
    tap(page, "Send to the GM")
    accept(gm, "Charisma: 1 → 5")
    page.locator(".vitals").wait_for()  # the phone has gone back to its seat
    tap(page, "My sheet")
    with page.expect_download() as saving:
        tap(page, "Save as a file")
    assert saving.value.suggested_filename == "Rook.json"
    assert json.loads(saving.value.path().read_bytes())["sheet"]["charisma"] == 5
    page.emulate_media(media="print")
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("#ratings")).to_be_visible()


def test_a_start_from_stock_or_from_a_file_fills_the_form(phone, gm):
    def upload(text):
        file = {
            "name": "pc.json",
            "mimeType": "application/json",
            "buffer": text.encode("utf-8-sig"),
        }
        page.locator("#file").set_input_files(file)

    page = new_sheet(phone(), gm)
    page.locator("#stock").select_option("ni")
    expect(page.locator("[name=name]")).to_have_value("Ni")
    upload("x" * 40_000)
    expect(page.locator("#toast")).to_contain_text("over 32 KB")
    upload(json.dumps(TROLL))
    expect(page.locator("[name=name]")).to_have_value("Bébé")
    page.reload()
    expect(page.locator("[name='skill.unarmed']")).to_have_value("4")


def test_the_routes_of_a_newcomer(gm):
    table, id = Bot(gm.link), "k" * 16
    wrong = table.post("sheet", id=id, fields={"name": "Rook", "edge": "-1"})
    assert (wrong.status_code, list(wrong.json()["errors"])) == (422, ["edge"])
    assert table.post("sheet", id=id, file="x" * 200_000).status_code == 413
    assert table.post("sheet", id=id, fields={"name": "Rook"}).status_code == 200
    assert table.get("sheet/state", params={"id": id}).json() == {"state": "waiting"}
    accept(gm, "Rook joins")
    assert table.get("sheet/state", params={"id": "x" * 16}).json() == {}
    seat = Bot(table.get("sheet/state", params={"id": id}).json()["link"])
    assert (seat.state["stage"], seat.state["you"]["name"]) == ("between_fights", "Rook")


def test_a_player_who_is_editing_is_called_back_for_a_roll(phone):
    with Served(demo_file(), named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        tap(page, "My sheet")
        tap(page, "Edit my sheet")
        page.locator("[name=charisma]").fill("5")
        expect(page.locator("#called")).to_be_hidden()
        gm.send("a ni⏎")
        gm.wait_for("Wait for the phones")
        page.locator("#called").wait_for()
        check_looks(page)
        page.locator("#called").tap()
        expect(page.locator(".ask")).to_contain_text("Brick")
