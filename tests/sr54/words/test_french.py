import re
from string import Formatter

import pytest

from core.model.facts import Event, Term, Who
from sr54.words import i18n
from sr54.words.sentences import event_sentence
from tests.tools import catalog
from tests.tui.gm import GM, demo_file
from tests.tui.scenes import ELSA

FRENCH = catalog.french()


def forms(value):
    return list(value) if isinstance(value, tuple | list) else [value]


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


def test_every_message_is_translated_with_the_same_placeholders():
    wanted = set(catalog.messages())
    assert len(wanted) > 1000
    for context, message in wanted:
        found = FRENCH.get(forms(message)[0], context)
        assert found, f"run python -m tests.tools.catalog: {message}"
        for english, french in zip(forms(message), forms(found.string), strict=True):
            assert french, f"not translated: {english}"
            assert fields(french) == fields(english), english
    assert len(FRENCH) == len(wanted), "the catalog holds messages that nothing uses"


def test_the_compiled_catalog_is_fresh():
    assert catalog.MO.read_bytes() == catalog.compiled(FRENCH)


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("Paul", "Au tour de Paul."),
        ("Elsamilie", "Au tour d'Elsamilie."),
        ("Émile", "Au tour d'Émile."),
        ("Hex", "Au tour de Hex."),
        ("Jean de {who}", "Au tour de Jean de {who}."),
    ],
)
def test_de_is_elided_before_a_vowel(who, expected):
    i18n.set_language("fr")
    assert event_sentence(Event("turn", {"who": Who("id", who)})) == expected


def test_no_other_word_stands_where_it_might_need_eliding():
    texts = [text for message in FRENCH if message.id for text in forms(message.string)]
    before_a_name = r"\b(De|que|le|la) \{(who|target|caster|name|spirit|spell|weapon)\}"
    assert [text for text in texts if re.search(before_a_name, text)] == []


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        (0, "Ni ne subit aucun dégât physique."),
        (1, "Ni subit 1 dégât physique."),
        (2, "Ni subit 2 dégâts physiques."),
    ],
)
def test_plurals(boxes, expected):
    i18n.set_language("fr")
    said = Event(
        "marked", {"who": Who("ni", "Ni"), "boxes": boxes, "kind": Term("kind", "physical")}
    )
    assert event_sentence(said) == expected


def test_one_save_reads_in_both_languages():
    gm = GM(demo_file(*ELSA))
    gm.press("c m⏎ h⏎⏎")
    i18n.set_language("fr")
    screen = GM(gm.tracker.file).screen
    assert "Elsamilie lance Éclair mana sur Hex." in screen
    assert "Esprit du feu 4" in screen


@pytest.mark.parametrize(
    ("language", "typed", "title"),
    [
        ("en", "boule", "casts Fireball"),
        ("fr", "fireb", "lance Boule de feu"),
        ("fr", "ECLAIR", "lance Éclair mana"),
    ],
)
def test_pickers_match_either_language_whatever_the_case_and_accents(language, typed, title):
    i18n.set_language(language)
    gm = GM(demo_file(*ELSA))
    gm.press(f"c {typed}⏎ h⏎")
    assert title in gm.screen


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ({"do": "turn", "target": "fire"}, "Au tour de l'Esprit du feu 4."),
        ({"do": "turn", "target": "elsa"}, "Au tour d'Elsamilie."),
        (
            {"do": "attack", "attacker": "hex", "targets": [{"id": "fire"}]},
            "attaque l'Esprit du feu 4",
        ),
        ({"do": "damage", "target": "fire", "boxes": 1}, "^Esprit du feu 4 subit"),
    ],
)
def test_a_spirit_takes_its_article_within_a_sentence(command, said):
    i18n.set_language("fr")
    assert re.search(said, GM(demo_file(command)).last_line)
