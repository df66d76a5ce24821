"""The book's words, as a French GM meets them, and the wordings that must not come back."""

import re

import pytest

from sr54.words import i18n
from tests.tools import catalog
from tests.tui.gm import GM, demo_file
from tests.tui.scenes import SCENES

RETIRED = (
    "le coup manque", "est dissipé", "ouvrir un round", "s'attarde", "tir de barrage", "agonie",
    r"K\.-O\.", "sans vie", "mitraillette", "fusil de précision", "lame de jet", "tir unique",
    "pénétration", "passes en plus", "défense d'adepte", "esprit de terre", "règles? maison",
    "^qui (attaque|lance|protège|conjure|soigne)", "au service de", "de qui", "travail", "travaux",
    "en a pour", "décision MJ", r"subit \{\w+\} cases?", "des dégâts de", "vivant seul",
    "recharger avant", "^tapé$", "^refuse$",
)  # fmt: skip

BOOK = (
    "Tir de couverture", "mourant", "inconscient", "Pistolet mitrailleur", "Fusil de sniper",
    "Arme de mêlée normale", "Arme de lancer", "coup par coup", "Perce armure", "Défense magique",
    "Passes d'Initiative (PI)", "Esprit de la terre", "Achat de succès", "Limites", "Ambidextre",
    "Allonge", "Bout portant", "Immunorésistant", "Immunodéficient", "Lance-grenades",
    "Interface d'armes", "Visée laser", "Point faible", "test d'attribut", "compétence acquise",
    "couverture", "visibilité",
)  # fmt: skip

TEXTS = [
    text
    for message in catalog.french()
    if message.id
    for text in (message.string if message.pluralizable else [message.string])
]


@pytest.fixture(autouse=True)
def in_french():
    i18n.set_language("fr")


def spaced(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def test_no_retired_wording_is_in_the_catalog():
    retired = re.compile("|".join(RETIRED), re.IGNORECASE)
    assert [text for text in TEXTS if retired.search(text)] == []


def test_the_catalog_uses_the_terms_of_the_book():
    assert [term for term in BOOK if not any(term in text for text in TEXTS)] == []


def test_double_punctuation_never_starts_a_line():
    assert [text for text in TEXTS if re.search(r" [:;?!»]|« ", text)] == []


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("attack", "Attaquant"),
        ("attack", "Recharger d'abord"),
        ("grenade", "Ganger 1 : distance (m)"),
        ("cast_targets", "résiste · gang"),
        ("cast_dice", "saisi"),
        ("defend", "Au plus 4 dés par personne, 4 personnes."),
        ("edge", "Agir en premier"),
        ("first_aid", "Brick tente de stabiliser Paul Miller : 2 succès en tout, sur 2 requis."),
        ("point", "Paul Miller : harcelé"),
        ("surprise", "Elsamilie : surpris."),
        ("summon_dice", "Hex invoque un esprit de l'air (Puissance 3)"),
        ("summon_dice", "l'invocation prendra 4 rounds"),
        ("take", "reste jusqu'à la fin du round 2"),
        ("declare_spirit", "Maître"),
        ("house_rules", "Règles optionnelles"),
        ("rehearse", "Victoire : runners"),
    ],
)
def test_on_screen(scene, expected):
    assert expected in spaced(SCENES[scene].gm().type(SCENES[scene].opening).screen)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (
            {"do": "attack", "attacker": "ni", "targets": [{"id": "brick", "hits": 1}], "hits": 0},
            "Brick évite l'attaque (1 contre 0).",
        ),
        ({"do": "turn", "target": "hex"}, "Le MJ donne la main à Hex. Au tour de Hex."),
        ({"do": "damage", "target": "fire", "boxes": 30}, "Esprit du feu 4 est détruit."),
        ({"do": "damage", "target": "ni", "boxes": 4}, "Ni subit 4 dégâts physiques."),
    ],
)
def test_in_the_log(command, expected):
    assert expected in spaced(GM(demo_file(command)).last_line)
