"""Searching the log."""

from tests.tui.gm import GM, demo_file

NOTES = [{"do": "note", "text": f"{'even' if n % 2 == 0 else 'odd'} bell {n}"} for n in range(11)]


def test_the_search_finds_the_lines_that_have_every_word():
    screen = GM(demo_file(*NOTES)).type("l even␣bell").screen
    assert [f"bell {n}" in screen for n in (0, 3, 9, 10)] == [True, False, False, True]


def test_a_key_acts_on_the_match_under_the_cursor():
    gm = GM(demo_file(*NOTES, *[{"do": "note", "text": "a lull"}] * 12)).type("l even ↑ ⌦")
    assert "Remove step 9" in gm.screen


def test_emptying_the_search_brings_every_line_back():
    gm = GM(demo_file(*NOTES)).type("l gong")
    assert "nothing matches" in gm.screen
    assert "11/11" in gm.type("⌧").screen
