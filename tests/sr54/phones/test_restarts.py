"""What waits for the GM outlives the tracker, and so does the open table."""

import pytest

from saves.campaign import table_file
from saves.files.encounter_file import EncounterFile
from tests.platforms import SR54, needs_posix
from tests.sr54.phones.at_table import AtTable, Phone
from tests.sr54.phones.casts import SAM
from tests.sr54.phones.served import Served
from tests.terminal.terminal import Terminal
from tests.tui.gm import apply, demo_file

END = {"do": "next"}


def restarted(gm, phone, *meanwhile):
    gm.tracker.stop()
    if meanwhile:
        apply(EncounterFile(gm.tracker.file.path), *meanwhile)
    gm = AtTable(file=EncounterFile(gm.tracker.file.path))
    gm.paint()
    return gm, Phone(gm, phone.seat)


@pytest.fixture
def waiting():
    gm = AtTable(*SAM)
    sam = gm.sit("Sam")
    sam.propose("attack", id="a", targets=sam.aims("Hex"), then=[END])
    return gm, sam


def test_a_proposal_and_the_dice_that_were_seen_come_back(waiting):
    gm, sam = waiting
    gm.type("y⏎")
    sam.answer(roll=True)
    dice = sam.page.asked[0].dice
    gm, sam = restarted(gm, sam)
    assert sam.page.proposal.text == "Attack Hex (Heavy pistol) · End the turn"
    gm.type("y⏎")
    assert sam.page.asked[0].dice == dice
    gm.type("⏎")
    assert not table_file.waiting_path().exists()
    sam.propose("hide", id="a")
    assert sam.page.proposal is None


def test_what_was_played_meanwhile_does_not_come_back(waiting):
    shot = {"do": "attack", "attacker": "sam", "targets": [{"id": "hex"}], "hits": 0}
    gm, sam = restarted(*waiting, shot)
    assert sam.page.proposal.text == "End the turn"
    assert restarted(gm, sam, END)[1].page.proposal is None


def test_it_waits_for_its_own_fight(waiting):
    gm, sam = waiting
    gm.tracker.stop()
    other = AtTable(*SAM)
    other.paint()
    assert Phone(other, sam.seat).page.proposal is None
    other.tracker.open(EncounterFile(gm.tracker.file.path))
    other.paint()
    assert Phone(other, sam.seat).page.proposal.state == "waiting"


@needs_posix("file modes")
def test_only_the_gm_can_read_it(waiting):
    assert table_file.waiting_path().stat().st_mode & 0o077 == 0


def test_a_damaged_file_is_reported_and_the_table_opens(waiting):
    table_file.waiting_path().write_text('{"fight": ')
    gm, sam = restarted(*waiting)
    gm.tracker.poll()
    assert "must propose and answer again" in " ".join(gm.screen.split())
    sam.propose("hide", id="b")
    assert restarted(gm, sam)[1].page.proposal.text == "Roll to hide"


@pytest.mark.long
def test_after_a_kill_one_key_reopens_the_table_until_the_gm_closes_it():
    file = demo_file(*SAM)
    with Served(file) as gm:
        sam = gm.sit("Sam")
        assert sam.post("propose", id="a", command={"do": "hide"}).status_code == 200
        gm.process.kill()
        gm.process.wait()
    with Terminal(*SR54, file.path) as gm:
        gm.wait_for("Q reopens it").send("Q")
        gm.wait_for("Sam  Roll to hide")
        assert sam.state["proposal"]["state"] == "waiting"
        gm.send("Q")
        gm.wait_for("c close the table").send("c")
        gm.wait_for("The table is closed")
    assert not table_file.load().open
