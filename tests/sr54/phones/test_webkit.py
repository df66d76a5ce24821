"""The main things that a player does, in Safari's engine, against the real tracker."""

import pytest

from saves.campaign import places
from tests.sr54.phones.served import Served
from tests.sr54.phones.webkit import needs_webkit, webkit
from tests.tui.gm import demo_file
from tests.tui.scenes import ELSA, turn

pytestmark = [
    needs_webkit,
    pytest.mark.long,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # in Selenium's own code
]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")


def test_a_caster_proposes_rolls_and_splits_her_net_hits():
    with Served(demo_file(*ELSA)) as gm, webkit(gm) as page:
        page.sit("Elsamilie").find("h1", "Your turn!")
        page.tap("Cast a spell")
        page.tap("Ganger 1", ".targets label")
        page.find("#preview", "9 dice")
        assert page.fits_its_width()
        page.tap("Propose", "[data-propose]")
        gm.wait_for("Cast Manabolt").wait_for("y open").send("y⏎")
        page.find(".ask", "Intelligence 5 + Spellcasting 4")
        page.tap("8", ".hits button")
        page.tap("No Edge")
        page.tap("1 on Drain")
        gm.wait_for("chosen by phone").apply("has the turn")
        page.find(".latest", "Elsamilie casts Manabolt")
        page.tap("My sheet")
        page.find("#sheet", "Fire spirit 4")
        assert page.fits_its_width()


def test_a_gunner_has_the_tracker_roll_in_french_and_repeats_his_turn():
    with Served(demo_file(turn("paul")), "--lang", "fr") as gm, webkit(gm) as page:
        page.sit("Paul Miller").tap("Attaquer")
        page.tap("Brick", ".targets label")
        page.tap("Proposer", "[data-propose]")
        gm.wait_for("Attaquer Brick").wait_for("y ouvrir").send("y⏎")
        page.tap("Lancer pour moi")
        page.find(".die")
        gm.wait_for("entrée valider").send("⏎")
        page.find(".vitals .chips", "10/12")
        page.tap("Brick", ".again")
        gm.wait_for("Attaquer Brick")


def test_it_says_when_the_tracker_has_gone_and_comes_back_by_itself():
    file = demo_file()
    with Served(file) as gm, webkit(gm) as page:
        page.sit("Ni")
        gm.process.kill()
        page.find("#stale")
        with Served(file, port=gm.port) as again:
            again.send("n")
            again.wait_for("► Ni")
            page.find("h1", "Your turn!")
            page.wait_until_gone("#stale")


def test_a_sheet_survives_a_reload_and_wins_its_seat():
    place = places.create_for_a_new_party("Night shift", "runners")
    with Served(place) as gm, webkit(gm) as page:
        page.driver.get(gm.link)
        page.tap("Write a new character")
        page.fill("[name=name]", "Rook")
        page.driver.refresh()
        assert page.find("[name=name]").get_property("value") == "Rook"
        assert page.fits_its_width()
        page.tap("Send to the GM")
        gm.wait_for("y open").send("y")
        gm.apply("Rook joins")
        page.find(".vitals h2", "Rook")
