"""The page in a real Chromium, at a phone's size, on an origin that is not secure."""

import re

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from saves.campaign import settings
from tests.sr54.phones.browser import check_looks, choose, needs_a_browser, sit, start_move, tap
from tests.sr54.phones.casts import SAM
from tests.sr54.phones.served import Bot, Served
from tests.tui.gm import apply, demo_file, lab_file
from tests.tui.scenes import ARMED, ELSA, turn

pytestmark = needs_a_browser


@pytest.mark.long
def test_a_caster_plays_a_turn_and_the_gm_presses_three_keys(phone):
    with Served(demo_file(*ELSA), named=True) as gm:
        page = phone()
        page.goto(gm.public_link)
        assert page.evaluate("isSecureContext") is False
        check_looks(page)
        sit(page, gm.public_link, "Elsamilie")
        expect(page.locator("h1")).to_have_text("Your turn!")
        check_looks(page)
        tap(page, "Cast a spell")
        choose(page, "Spell", "Fireball")
        page.get_by_label("Ganger 1").check()
        page.get_by_label("Ganger 2").check()
        expect(page.locator("#preview")).to_contain_text("9 dice")
        check_looks(page)
        tap(page, "Propose")
        expect(page.locator(".proposal")).to_contain_text("Cast Fireball at Ganger 1, Ganger 2")
        gm.wait_for("Cast Fireball").wait_for("y open").send("y⏎")
        expect(page.locator(".ask")).to_contain_text("Intelligence 5 + Spellcasting 4")
        check_looks(page)
        tap(page, "8")
        gm.wait_for("May still spend Edge")
        check_looks(page)
        tap(page, "No Edge: see my net hits")
        page.get_by_role("button", name="4 on Drain").tap()
        gm.wait_for("chosen by phone")
        check_looks(page)
        gm.apply("has the turn")
        expect(page.locator(".ask")).to_have_count(0)
        expect(page.locator(".latest")).to_contain_text("Elsamilie casts Fireball")
        tap(page, "Table")
        expect(page.locator("[aria-current=true]")).to_contain_text("Brick")
        check_looks(page)
        tap(page, "My sheet")
        expect(page.locator("#sheet")).to_contain_text("Fire spirit 4")
        check_looks(page)


@pytest.mark.long
def test_a_gunner_picks_a_mode_has_the_tracker_roll_and_spends_edge_in_french(phone):
    with Served(demo_file(turn("paul")), "--lang", "fr", named=True) as gm:
        page = sit(phone(), gm.public_link, "Paul Miller")
        tap(page, "Attaquer")
        tap(page, "Proposer")
        expect(page.locator("#toast")).to_be_visible()
        page.get_by_label("Ganger 3").check()
        choose(page, "Mode", "coup par coup")
        gm.send("↓↓↓↓ X")
        expect(page.locator(".targets label")).to_have_count(8)
        expect(page.get_by_label("Ganger 3")).to_be_checked()
        page.get_by_label("Brick").check()
        tap(page, "Proposer")
        gm.wait_for("Attaquer Brick (Pistolet lourd, coup par").wait_for("y ouvrir").send("y⏎")
        tap(page, "Lancer pour moi")
        expect(page.locator(".die")).to_have_count(6)
        page.locator("[data-edge=dice]").tap()
        expect(page.locator(".die.extra").first).to_be_visible()
        check_looks(page)
        gm.wait_for("Avec l'Edge").wait_for("entrée valider").send("⏎")
        expect(page.locator(".vitals .chips")).to_contain_text("Edge 6/7")


@pytest.mark.long
def test_free_text_stays_text_and_is_taken_back_or_declined(phone):
    text = "<b>I duck</b> [red]{x}"
    with Served(demo_file(), named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        start_move(page, "Something else")
        page.get_by_label("What do you do?").fill(text)
        tap(page, "Propose")
        expect(page.locator(".proposal")).to_contain_text(text)
        gm.wait_for(text)
        tap(page, "Take it back")
        expect(page.locator(".proposal")).to_contain_text("You took it back")
        gm.wait_for("Q code")
        tap(page, "Delay the turn")

        def declined():
            gm.send("Y")  # one that comes as the proposal is painted is not taken
            return "Declined" in gm.text or "No proposal" in gm.text

        gm.wait_for("Y decline").wait_until(declined)
        expect(page.locator(".proposal")).to_contain_text("The GM declined")


@pytest.mark.long
def test_it_says_when_it_is_stale_and_comes_back_by_itself(phone):
    file = demo_file()
    with Served(file, named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        page.context.set_offline(True)
        expect(page.locator("#stale")).to_be_visible()
        gm.send("n")
        page.context.set_offline(False)
        expect(page.locator("h1")).to_have_text("Your turn!")
        expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#stale")).to_be_visible()
    check_looks(page)
    with Served(file, port=gm.port, named=True) as gm:
        gm.send("n")
        expect(page.locator("h1")).to_have_text("Turn: Fire spirit 4")
        expect(page.locator("#stale")).to_be_hidden()


@pytest.mark.long
def test_a_sleeping_phone_lets_go_of_its_stream_and_catches_up_on_waking(phone):
    def set_hidden(hidden):
        page.evaluate(
            """(hidden) => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    with Served(demo_file(), named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        gm.send("d1⏎")
        expect(page.locator(".latest")).to_contain_text("Brick")
        set_hidden(True)
        gm.wait_for("offline: Ni").send("n")
        set_hidden(False)
        expect(page.locator("h1")).to_have_text("Your turn!")


@pytest.mark.long
def test_a_seat_that_is_taken_over_says_so_and_a_tv_follows_to_the_end(phone):
    with Served(demo_file(), named=True) as gm:
        first, second = sit(phone(), gm.public_link, "Ni"), phone()
        second.on("dialog", lambda question: question.accept())
        second.goto(gm.public_link)
        second.get_by_role("button", name="Ni").tap()
        expect(second.locator("#seat-asked")).to_contain_text("The GM is asked")
        check_looks(second)
        gm.wait_for("y give the seat").give_the_seat()
        expect(second.locator("#vitals")).to_contain_text("Ni")
        expect(first.locator("h1")).to_have_text("This link no longer works.")
        check_looks(first)
        first.get_by_role("link", name="Choose a character").tap()
        first.set_viewport_size({"width": 1280, "height": 720})
        expect(first.locator(".order")).to_contain_text("Brick")
        gm.send("Fe⏎")
        expect(first.locator("h1")).to_have_text("Between fights")
        expect(first.locator("#results")).to_contain_text("The last fight")
        check_looks(first)


@pytest.mark.long
def test_a_phone_finds_its_own_seat_again_and_frees_it_for_another(phone):
    with Served(demo_file(), named=True) as gm:
        first = sit(phone(), gm.public_link, "Ni")
        page = first.context.new_page()  # as scanning the code again does
        page.goto(gm.public_link)
        page.wait_for_url(first.url)
        tap(page, "My sheet")
        page.get_by_role("link", name="Choose another character").tap()
        expect(page.get_by_role("link", name="Back to my character")).to_be_visible()
        check_looks(page)
        tap(page, "Paul Miller")
        expect(page.locator("#vitals")).to_contain_text("Paul Miller")
        assert [one["name"] for one in Bot(gm.link).state["seats"] if one["taken"]] == [
            "Paul Miller"
        ]


@pytest.mark.long
def test_a_hacker_picks_among_the_icons_that_her_action_takes(phone):
    with Served(lab_file(), named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        expect(page.locator("#matrix")).to_contain_text("Maglock")
        check_looks(page)
        tap(page, "Act")
        tap(page, "Matrix action")
        choose(page, "Action", "Run silent")
        expect(page.locator(".targets")).to_be_hidden()
        choose(page, "Action", "Access")
        page.get_by_label("Maglock").check()
        choose(page, "Level", "admin")
        page.get_by_label("Then end my turn").uncheck()
        check_looks(page)
        tap(page, "Propose")
        gm.wait_for("Access (admin): Maglock").wait_for("y open").send("y⏎")
        tap(page, "9")
        gm.wait_for("by phone").apply("Ni has admin access to Maglock")
        start_move(page, "Change plane")
        tap(page, "Propose")
        gm.wait_for("Change plane: VR")


@pytest.mark.long
def test_a_whole_turn_is_built_from_parts_and_then_repeated_with_one_tap(phone):
    with Served(demo_file(*SAM), named=True) as gm:
        page = sit(phone(), gm.public_link, "Sam")
        tap(page, "Spend an action point")
        choose(page, "Use", "Zen")
        tap(page, "Add more")
        expect(page.locator("#preview")).to_have_text("Zen")
        check_looks(page)
        tap(page, "Attack")
        page.get_by_label("Brick").check()
        choose(page, "Range", "50 m")
        expect(page.locator("#preview")).to_contain_text("zen 4")
        tap(page, "Add more")
        tap(page, "Take cover")
        tap(page, "Propose")
        whole = (
            "Zen · Attack Brick (Heavy pistol, semi-auto, 50 m) · Take light cover · End the turn"
        )
        expect(page.locator(".proposal")).to_contain_text(whole)
        gm.wait_for("y open").send("y⏎")
        tap(page, "0")
        gm.wait_for("by phone").apply("Brick has the turn")
        expect(page.locator(".proposal")).to_contain_text("Played")
        check_looks(page)
        page.get_by_role("button", name="Again").tap()
        gm.wait_for("Attack Brick (Heavy pistol, semi-auto, 50 m)")


@pytest.mark.long
def test_an_open_form_follows_the_fight_and_back_closes_it(phone):
    file = demo_file(*ARMED)
    with Served(file, named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        tap(page, "Attack")
        choose(page, "Weapon", "AK")
        page.get_by_label("Hex").check()
        expect(page.locator(".gauge").first).to_be_in_viewport()
        sheet = to_builtins(file.history.state.combatants["ni"].sheet)
        apply(file, {"do": "edit", "target": "ni", "sheet": sheet | {"weapons": ["light_pistol"]}})
        expect(page.locator("#preview")).to_contain_text("Attack Hex (Light pistol")
        page.go_back()
        expect(page.locator("form")).to_have_count(0)
        page.go_back()
        expect(page.locator(".order")).to_be_visible()
        assert "/s/" in page.url


@pytest.mark.long
def test_taking_it_back_moves_no_button(phone):
    with Served(demo_file(*SAM), named=True) as gm:
        page = sit(phone(), gm.public_link, "Sam")
        attack = page.get_by_role("button", name="Attack", exact=True)
        places = [attack.bounding_box()]
        for button, said in (("End the turn", "Waiting"), ("Take it back", "You took it back")):
            tap(page, button)
            expect(page.locator(".proposal")).to_contain_text(said)
            places.append(attack.bounding_box())
        assert places == [places[0]] * 3


@pytest.mark.long
def test_a_mage_counters_at_a_tap_and_her_phone_turns_to_her_spirit(phone):
    with Served(demo_file(turn("hex")), named=True) as gm:
        page = sit(phone(), gm.public_link, "Elsamilie")
        gm.send("c manab⏎ brick⏎")
        expect(page.locator(".offer")).to_contain_text("Hex casts Manabolt at Brick")
        check_looks(page)
        page.get_by_role("button", name="Counter the spell").tap()
        tap(page, "0")
        gm.wait_for("by phone").apply("Elsamilie counters")
        apply(gm.file, turn("fire"))
        expect(page.locator("h1")).to_have_text("Your turn: Fire spirit 4")
        expect(page.locator(".vitals h2")).to_have_text("Fire spirit 4")
        tap(page, "Attack")
        page.get_by_label("Hex").check()
        tap(page, "Propose")
        gm.wait_for("Attack Hex (Spirit's blow)")
        tap(page, "Elsamilie")
        expect(page.locator(".vitals h2")).to_have_text("Elsamilie")


@pytest.mark.long
def test_a_second_character_is_taken_from_the_sheet_and_the_turn_counts_down(phone):
    settings.save_settings(turn_seconds=600)
    with Served(demo_file(turn("paul")), named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"^9:[0-5]\d$"))
        tap(page, "My sheet")
        page.get_by_role("link", name="Play a second character too").tap()
        tap(page, "Paul Miller")
        expect(page.locator(".held button")).to_have_text(["Ni", "Paul Miller"])
        expect(page.locator(".vitals h2")).to_have_text("Paul Miller")
        check_looks(page)


def is_within_reach(locator):
    """Whether all of it is on the screen, with nothing over it."""
    return locator.evaluate(
        """(element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          const at = (y) => document.elementFromPoint((left + right) / 2, y);
          return element.contains(at(top + 2)) && element.contains(at(bottom - 2));
        }"""
    )


@pytest.mark.long
def test_what_matters_is_above_the_fold_in_french_and_propose_with_large_text(phone):
    with Served(lab_file(), "--lang", "fr", named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        page.locator("[data-form=hack]").tap()
        page.locator(".targets label").first.tap()
        assert is_within_reach(page.locator(".targets label").first)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert is_within_reach(page.locator("[data-propose]"))
        assert page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")
        page.evaluate("document.documentElement.style.fontSize = ''")
        tap(page, "Proposer")
        gm.wait_for("y ouvrir").send("y⏎")
        page.locator("[data-edge=dice]").tap(trial=True)
        assert is_within_reach(page.locator("[data-edge=dice]"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("route", "button", "leads_to"),
    [("", "Elsamilie", "#vitals"), ("/sheet", "Back", "#seats")],
    ids=["seats", "sheet"],
)
def test_a_button_takes_no_tap_until_its_script_has_loaded(phone, route, button, leads_to):
    with Served(demo_file(), named=True) as gm:
        page, held = phone(), []
        page.route("**/storage.js", lambda request: held.append(request), times=1)
        with page.expect_request("**/storage.js"):
            page.goto(gm.public_link + route, wait_until="commit")
        expect(page.get_by_role("button", name=button)).to_have_css("pointer-events", "none")
        while not held:
            page.evaluate("0")  # lets Playwright call the route's handler
        held[0].continue_()
        tap(page, button)
        expect(page.locator(leads_to)).to_contain_text("Elsamilie")
