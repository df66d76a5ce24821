"""Every move, tapped in a real browser and played on the real tracker."""

import pytest

from saves.files.encounter_file import EncounterFile
from saves.timeline.log_lines import command_of, read_entry
from sr54.phones.table.moves.catalog import MOVES
from tests.sr54.phones.browser import needs_a_browser, sit, start_move, tap
from tests.sr54.phones.casts import fight_of
from tests.sr54.phones.served import Served

pytestmark = needs_a_browser

MOVES_OF = {
    "samurai": "attack reload point edge condition lift hide first_aid roll note delay next",
    "delayed": "step_in",
    "mage": "cast ritual dispel defend learn research drop control pelt notice handle",
    "conjurer": "summon order on_call release banish bind",
    "summoning": "abandon complete",
    "shopper": "advance pay item",
    "hacker": "hack cybercombat plane enter untap",
    "in a host": "leave",
}
WITH_NO_DICE = "defend", "learn", "control", "plane"


def test_no_move_is_left_out():
    assert sorted(" ".join(MOVES_OF.values()).split()) == sorted(MOVES)


def fill_and_propose(page, do):
    page.locator(f"#move-form[data-do={do}]").wait_for()
    if page.locator(".targets:visible").count():
        page.locator(".targets label:visible").first.tap()
    for text in page.locator("[type=text]:visible").all():
        text.fill("8 000" if text.get_attribute("inputmode") else "Go")
    if do == "defend":
        page.get_by_role("button", name="Less").first.tap()
    page.get_by_label("Then end my turn").uncheck()
    tap(page, "Propose")


@pytest.mark.long
@pytest.mark.parametrize("cast", MOVES_OF)
def test_each_is_tapped_opened_rolled_and_applied(phone, cast):
    name, file = fight_of("mage" if cast == "conjurer" else cast)
    before = file.history

    def saved():
        return EncounterFile(file.path).history

    def wait_for_reply(title):
        """Keep reading the terminal meanwhile, since the phones are told only after its paint."""
        gm.wait_until(lambda: page.locator(".proposal h2").all_inner_texts() == [title])

    with Served(file, named=True) as gm:
        page = sit(phone(), gm.public_link, name)
        for do in MOVES_OF[cast].split():
            start_move(page, MOVES[do].title())
            if MOVES[do].PLACE != "end":
                fill_and_propose(page, do)
            gm.wait_for("y open").send("y␣⏎" if do == "summon" else "y⏎")
            has_dice = MOVES[do].PLACE == "action" and do not in WITH_NO_DICE
            if has_dice and do != "pelt":
                tap(page, "0")
                gm.wait_for("by phone")
            if has_dice:
                gm.wait_for("enter apply").send("⏎")
            gm.wait_until(lambda: len(saved().log) > len(before.log))
            wait_for_reply("Played")
            assert command_of(read_entry(saved().log[len(before.log)])).do == do
            gm.send("u")
            gm.wait_until(lambda: "Undone:" in gm.text and "y open" not in gm.text)
            wait_for_reply("The GM undid it")
