"""The Textual layer: its screens, its themes, and the mouse."""

import re

import pytest
from rich.color import ColorSystem
from rich.style import Style
from textual.color import Color
from textual.events import MouseScrollDown, MouseScrollUp
from textual.screen import ModalScreen
from textual.theme import BUILTIN_THEMES

from saves.campaign import folder, settings
from saves.campaign.settings import Settings
from saves.files.disk import FileProblem
from sr54.words.lines import plain_text
from tests.tui.gm import GM, demo_file, keys, painted, watching, words
from tests.tui.scenes import ELSA
from tests.tui.screens.test_board import BLOODY, extras, sixteen
from tui.display import themes
from tui.display.screens import SCREENS
from tui.display.tracker_app import TrackerApp

SIZES = [(80, 23), (115, 40), (116, 31), (116, 32), (120, 40), (149, 50), (150, 24), (160, 48)]


def crowd():
    return demo_file(*(extras(f"Mob {chr(65 + n)}", 1) for n in range(26)))


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.sampled(one_in=4)
def test_the_stylesheet_places_each_pane_where_the_plain_lines_have_it(size):
    gm = GM(sixteen(), size)

    async def play(pilot):
        for script in ("↓", "c f⏎ p␣n⏎ 1", "⎋⎋ u", "c", "⎋ g", "⎋ l", "⎋ ?", "⎋ Fo", "n Lab⏎"):
            await pilot.press(*keys(script))
            await pilot.pause()
            await pilot.pause()  # a breakpoint's class brings a second layout
            assert words(painted(pilot.app)) == words(gm.screen), script

    gm.drive(play)
    assert gm.tracker.state.name == "Lab"


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("", ["fight"]),
        ("c m⏎ h⏎", ["fight", "form"]),
        ("c?", ["fight", "page"]),
        ("d1⏎ l⇥", ["fight", "log", "form"]),
        ("Fo n", ["fight", "encounters", "form"]),
        ("Fo n Lab⏎", ["fight"]),
    ],
)
def test_the_screens_mirror_the_views(script, names):
    async def play(pilot):
        await pilot.press(*keys(script))
        assert [type(screen) for screen in pilot.app.screen_stack] == [SCREENS[n] for n in names]
        assert isinstance(pilot.app.screen, ModalScreen) == (names[-1] == "form")

    GM(demo_file(*ELSA)).drive(play)


def test_the_players_view_is_a_screen_too():
    gm = GM()
    gm.tracker = watching(demo_file(*BLOODY))
    gm.press("")
    assert words(gm.painted) == words(gm.screen)


def at_256_colors(color):
    return Color(*color.rich_color.downgrade(ColorSystem.EIGHT_BIT).get_truecolor())


def faint(theme, shown=lambda color: color):
    colors = {name: shown(Color.parse(c)) for name, c in themes.variables(theme).items()}
    pairs = ((ink, paper) for ink in themes.INKS for paper in themes.PAPERS)
    return [pair for pair in pairs if themes.contrast(*map(colors.get, pair)) < 4.5]


def test_contrast_is_computed_as_the_guidelines_do():
    white = Color.parse("#ffffff")
    assert themes.contrast(white, Color.parse("#000000")) == pytest.approx(21)
    assert themes.contrast(Color.parse("#777777"), white) == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("theme", themes.THEMES, ids=lambda theme: theme.name)
def test_our_themes_are_readable_also_at_256_colors(theme):
    assert faint(theme) == []
    assert faint(theme, at_256_colors) == []


@pytest.mark.parametrize("name", BUILTIN_THEMES)
@pytest.mark.sampled(one_in=8)
def test_textuals_themes_work(name):
    assert BUILTIN_THEMES[name].ansi or faint(BUILTIN_THEMES[name]) == []
    gm = GM(demo_file(), settings=Settings(theme=name))
    gm.press("d3")
    assert "3 physical" in gm.painted


def test_a_theme_is_tried_on_then_remembered_beside_the_gms_comments(home):
    file = demo_file()
    settings.path().write_text('# mine\n[keys]\nnext = "j"  # for vi\n')

    async def play(pilot):
        await pilot.press(*keys(": theme⏎ nord"))
        assert pilot.app.theme == "nord"
        await pilot.press(*keys("⎋"))
        assert pilot.app.theme == "sr54-dark"
        await pilot.press(*keys("Ft ↓⇥→→⏎"))
        assert pilot.app.theme == "sr54-light"

    GM(file, settings=settings.load()).drive(play)
    assert settings.load() == Settings(keys={"next": "j"}, theme="sr54-light", mouse=False)
    assert re.findall("#.*", settings.path().read_text()) == ["# mine", "# for vi"]


def test_an_unknown_theme_is_named():
    with pytest.raises(FileProblem, match="solar"):
        TrackerApp(GM(settings=Settings(theme="solar")).tracker)


@pytest.mark.parametrize(
    ("ssh", "setting", "on"),
    [(False, None, True), (True, None, False), (True, True, True), (False, False, False)],
)
def test_the_mouse_is_on_locally_and_off_over_ssh_unless_set(monkeypatch, ssh, setting, on):
    if ssh:
        monkeypatch.setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 22")
    assert GM(settings=Settings(mouse=setting)).tracker.mouse == on


def click(gm, *texts):
    """On the last place where each text shows."""

    async def play(pilot):
        for text in texts:
            await pilot.pause()
            rows = painted(pilot.app).splitlines()
            y = max(y for y, row in enumerate(rows) if text in row)
            await pilot.click(offset=(rows[y].index(text), y))

    gm.drive(play)
    return gm


def test_a_click_selects_a_row_and_presses_a_hint():
    gm = click(GM(demo_file()), "Ganger 2", "d damage")
    gm.type("3")
    assert click(gm, "s stun", "enter apply").last_line == "Ganger 2 takes 3 stun."


def test_a_click_selects_within_a_folded_row():
    assert click(GM(sixteen(), (80, 23)), "Guard 2 dead").tracker.selected.id == "guard-2"


def test_clicks_fill_a_form():
    gm = GM(demo_file(*ELSA)).type("c")
    click(gm, "Fireball", "Fireball", "[ ] Hex", "[ ] Ganger 2", "enter roll")
    assert "Elsamilie casts Fireball at Hex, Ganger 2" in gm.screen


def test_a_click_runs_a_menus_entry_and_opens_an_encounter():
    assert (
        click(GM(demo_file()).type("p"), "Add another like this one").last_line == "Brick 2 joins."
    )
    folder.create(folder.blank_history("Lab"))
    assert click(GM(), "Lab", "Lab").tracker.state.name == "Lab"


def turn_wheel(gm, at, count):
    async def play(pilot):
        for _ in range(abs(count)):
            await pilot.pause()
            event = MouseScrollDown if count > 0 else MouseScrollUp
            pilot.app.post_message(event(None, *at, 0, 0, 0, False, False, False))

    gm.drive(play)
    return gm.painted


def test_the_wheel_scrolls_the_roster_and_the_cursor_brings_it_back():
    gm = GM(crowd())
    assert "G Mob Z" not in gm.screen
    assert re.search("► +5 G Brick(?s:.*)G Mob Z", turn_wheel(gm, (20, 5), 12))
    gm.press("↓↓")
    assert re.search("› +4 R Fire spirit", gm.painted)


def test_keys_go_on_from_where_the_wheel_left_a_page():
    gm = GM(demo_file()).type("?")
    third = turn_wheel(gm, (20, 5), 2).splitlines()[3]
    gm.press("↓↓")
    assert "Select a row" not in gm.painted
    assert gm.painted.splitlines()[1] == third


def test_the_wheel_moves_through_a_list_and_the_log():
    gm = GM(demo_file(*ELSA)).type("c")
    assert "►Heal" in turn_wheel(gm, (20, 12), 2)
    gm.type("⎋ n n n l")
    assert "2/4" in turn_wheel(gm, (20, 5), -2)


def test_the_plain_lines_keep_styles_that_rich_can_read():
    rows = GM(sixteen(), (160, 48)).type("c").tracker.draw(160, 48)
    styles = {Style.parse(style) for row in rows for _text, style in row if style}
    assert Style.parse("bold reverse yellow") in styles
    assert "Cast a spell" in "".join(map(plain_text, rows))
