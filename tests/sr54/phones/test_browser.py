"""The page in a real Chromium, at a phone's size, on an origin that is not secure."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.sr54.phones.browser import CHROMIUM, PHONE, chromium, sit
from tests.sr54.phones.served import INSECURE_HOST, Bot, Served
from tests.terminal.terminal import PATIENCE
from tests.tui.gm import demo_file, lab_file
from tests.tui.scenes import ELSA, turn

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("SR54_REQUIRE_BROWSER")),
    reason="there is no Chromium on the PATH",
)
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def phone():
    """Make pages that must raise no error, break no policy and load nothing from elsewhere."""
    faults = []

    def new_page(**options):
        page = browser.new_context(**(PHONE | options)).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda made: INSECURE_HOST in made.url or faults.append(made.url))
        return page

    assert CHROMIUM
    with chromium() as browser:
        yield new_page
    assert faults == []


def check_looks(page):
    assert page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


@pytest.mark.long
def test_a_caster_plays_a_turn_and_the_gm_presses_three_keys(phone):
    with Served(demo_file(*ELSA), named=True) as gm:
        page = phone()
        page.goto(gm.public_link)
        assert page.evaluate("isSecureContext") is False
        check_looks(page)
        sit(page, gm.public_link, "Elsamilie")
        expect(page.locator("h1")).to_have_text("Your turn!")
        expect(page.locator("[aria-current=true]")).to_contain_text("Elsamilie")
        check_looks(page)
        tap(page, "Act")
        tap(page, "Cast a spell")
        page.get_by_label("Fireball").check()
        page.get_by_label("Ganger 1").check()
        page.get_by_label("Ganger 2").check()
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
        gm.apply("Elsamilie casts Fireball at Ganger 1, Ganger 2")
        expect(page.locator(".ask")).to_have_count(0)
        expect(page.locator(".latest")).to_contain_text("Elsamilie casts Fireball")
        tap(page, "My sheet")
        expect(page.locator("#sheet")).to_contain_text("Fire spirit 4")
        check_looks(page)


@pytest.mark.long
def test_a_gunner_picks_a_mode_has_the_tracker_roll_and_spends_edge_in_french(phone):
    with Served(demo_file(turn("paul")), "--lang", "fr", named=True) as gm:
        page = sit(phone(), gm.public_link, "Paul Miller")
        tap(page, "Agir")
        tap(page, "Attaquer")
        tap(page, "Proposer")
        expect(page.locator("#toast")).to_be_visible()
        page.get_by_label("Ganger 3").check()
        page.get_by_label("coup par coup").check()
        gm.send("↓↓↓↓ X")
        expect(page.locator(".targets label")).to_have_count(7)
        page.get_by_label("Brick").check()
        tap(page, "Proposer")
        gm.wait_for("Attaquer Brick (Pistolet lourd, coup par").wait_for("y ouvrir").send("y⏎")
        tap(page, "Lancer pour moi")
        expect(page.locator(".die")).to_have_count(6)
        page.locator("[data-edge=dice]").tap()
        expect(page.locator(".die.extra").first).to_be_visible()
        check_looks(page)
        gm.wait_for("Avec l'Edge").wait_for("entrée valider").send("⏎")
        expect(page.locator(".chips")).to_contain_text("Edge 6/7")


@pytest.mark.long
def test_free_text_stays_text_and_is_taken_back_or_declined(phone):
    text = "<b>I duck</b> [red]{x}"
    with Served(demo_file(), named=True) as gm:
        page = sit(phone(), gm.public_link, "Ni")
        tap(page, "Act")
        tap(page, "Something else")
        page.get_by_label("What do you do?").fill(text)
        tap(page, "Propose")
        expect(page.locator(".proposal")).to_contain_text(text)
        gm.wait_for(text)
        tap(page, "Take it back")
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
        gm.wait_for("dropped: Ni").send("n")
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
        expect(first.locator("h1")).to_have_text("The fight is over")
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
        page.get_by_label("Run silent").check()
        expect(page.locator(".targets")).to_be_hidden()
        page.locator("[value=access]").check()
        page.get_by_label("Maglock").check()
        page.get_by_label("admin").check()
        check_looks(page)
        tap(page, "Propose")
        gm.wait_for("Access (admin): Maglock").wait_for("y open").send("y⏎")
        tap(page, "9")
        gm.wait_for("by phone").apply("Ni has admin access to Maglock")
        tap(page, "Change plane")
        tap(page, "Propose")
        gm.wait_for("Change plane: VR")
