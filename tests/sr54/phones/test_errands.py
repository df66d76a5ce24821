"""What a player asks for between fights: purchases and advancements."""

import pytest

from saves.campaign import places
from sr54.phones.web import rendering
from tests.sr54.phones.at_table import AtTable


@pytest.fixture
def gm():
    return AtTable(file=places.create_for_a_new_party("Night shift", "runners")).type("i paul⏎")


def test_advancements_add_up_and_wait_through_a_change_of_scene(gm):
    paul = gm.sit("Paul Miller")
    paul.propose("advance", ratings={"dodge": 6})
    paul.propose("advance", sold=1)
    gm.type("n Lab⏎").paint()
    assert "Dodge" in paul.page.proposal.text and "2,500 nuyen" in paul.page.proposal.text
    assert "Dodge" in gm.type("y⏎").last_line


def test_a_declined_advancement_can_be_shown(gm):
    paul = gm.sit("Paul Miller")
    paul.propose("advance", ratings={"dodge": 6})
    gm.type("Y").paint()
    assert "The GM declined" in rendering.render_parts(paul.page)["proposal"]


def test_the_form_warns_of_a_debt(gm):
    preview = gm.sit("Paul Miller").preview({"do": "item", "name": "Katana", "price": 9999})
    assert "9,999" in preview.why


def test_a_player_sees_their_latest_pay(gm):
    paul = gm.sit("Paul Miller")
    gm.type("$p 2500⏎ Dock␣job⏎").paint()
    assert "Dock job <b>+2,500" in rendering.render_parts(paul.page)["vitals"]
