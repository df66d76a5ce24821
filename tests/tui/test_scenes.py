import re

import pytest

from sr54.words import i18n
from sr54.words.lines import plain_text
from tests.tui.gm import GM
from tests.tui.scenes import AT_ONCE, SCENES
from tests.tui.screens.test_board import sixteen
from tui.tracker import Tracker

EVERY = SCENES | AT_ONCE
# All in Windows Glyph List 4, which common monospaced fonts cover
COMMON = set("─│┌┐└┘■●▲♦·►◄↑↓←→√›…×−—“”«»’¥œ\u00a0")
IN_FRENCH = (
    "cast_dice",
    "attack",
    "player_rolls",
    "summon",
    "edit_sheet",
    "help",
    "encounters",
    "log",
)


@pytest.mark.parametrize("name", EVERY)
def test_playing_by_keys(name):
    scene = EVERY[name]
    check_played(scene, scene.gm().type(scene.opening + scene.closing))


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.sampled(one_in=10)
def test_playing_by_keys_through_textual(name):
    scene = EVERY[name]
    gm = scene.gm()
    gm.hurry(scene.opening, scene.closing)
    check_played(scene, gm)


def check_played(scene, gm):
    gm.tracker.close()  # or a rehearsal's workers would run on
    logged = gm.last_line if gm.tracker.file and gm.saved.log else ""
    assert scene.expected in logged or (scene.expected in gm.screen and not commits(gm))


def commits(gm):
    """Whether a preview is open, whose words would prove nothing about the save."""
    return getattr(gm.tracker.views[-1], "command", None) is not None


@pytest.mark.parametrize(
    ("name", "language"), [*((name, "en") for name in SCENES), *((n, "fr") for n in IN_FRENCH)]
)
def test_snapshot(name, language, snapshot):
    """Of the top view alone, so that a change to the screen under a form renews none of these."""
    i18n.set_language(language)
    scene = SCENES[name]
    view = scene.gm().type(scene.opening).top_view
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", view) == snapshot


def rare_glyphs(screen):
    return {glyph for glyph in screen if ord(glyph) > 0xFF} - COMMON


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("name", SCENES)
@pytest.mark.sampled(one_in=3)
def test_a_scene_is_drawn_whole_at_80_columns_and_escape_leaves_it_unchanged(name, language):
    i18n.set_language(language)
    gm = SCENES[name].gm()
    path = gm.tracker.file.path
    before = path.read_bytes()
    gm.type(SCENES[name].opening)
    top, screen = gm.tracker.views[-1], gm.screen
    assert rare_glyphs(screen) == set()
    assert "…" not in plain_text(top.draw(80, 22)[0])  # the title
    for field in top.fields() if hasattr(top, "fields") else ():
        cuts = (field.label[:end] + "…" for end in range(4, len(field.label)))
        assert not any(cut in screen for cut in cuts), field.label
    assert not gm.type("⎋" * 4).in_modal
    assert name == "restore" or path.read_bytes() == before


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_main_screen_and_its_help_draw_only_common_glyphs(language):
    i18n.set_language(language)
    drawn = GM(sixteen(), (160, 48)).screen + GM(sixteen()).type("?␣␣␣␣␣").screen
    assert rare_glyphs(drawn) == set()


def test_every_action_has_a_scene():
    tracker = Tracker(None)
    actions = {*tracker.keymap.by_id, *tracker.list_keymap.by_id}
    assert actions - EVERY.keys() == {"quit", "leave"}, "add to tests/tui/scenes.py"
