"""What each line of a block makes, and what is said about a slip."""

import re

import pytest

from saves.campaign import folder
from saves.files.disk import FileProblem
from sr54.notes import preparing
from sr54.words import i18n
from sr54.words.terms import name
from tests.sr54.notes.reading import SAMPLE, prepared, slips_of, state_of, written


def test_the_sample_makes_its_two_encounters(tmp_path):
    pier, customs = (file.history.state for file in prepared(written(tmp_path)))
    assert (pier.name, customs.name) == ("Pier 9", "The customs house")
    assert pier.scene.text.startswith("Fog.") and pier.light.kind == "dim_light"
    assert (pier.scene.loot.nuyen, pier.scene.loot.items) == (1200, {"Boat key": 1, "Medkit": 2})
    people = {name(c): c for c in pier.everyone()}
    assert {c.side for c in people.values()} == {"smugglers"} and len(people) == 7
    assert all(people[f"Ganger {n}"].has("light_cover") for n in (1, 2, 3, 4))
    gull, docker = people["Gull"], people["Docker 2"]
    assert (gull.sheet.agility, gull.sheet.passes, gull.alias) == (5, 1, "Man in oilskins")
    assert gull.sheet.skills == {"melee_weapons": 5, "pistols": 4, "dodge": 3}
    assert (docker.reserve, docker.arrives, docker.sheet.weapons) == (True, 2, ("submachine_gun",))
    people = {c.sheet.name: c for c in customs.everyone()}
    marsh, cinder, watchdog = people["Dr. Marsh"], people["Cinder"], people["Watchdog"]
    assert marsh.sheet.magic == 5 and "chaos" in marsh.sheet.spells
    assert (cinder.spirit.master, cinder.spirit.force, cinder.spirit.services) == (marsh.id, 4, 3)
    assert watchdog.hidden and customs.icons[watchdog.ic.on].name == "Customs"
    assert [(one.round, one.text) for one in customs.reminders] == [(3, "The siren sounds.")]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_terms_are_read_in_both_languages_in_any_case_with_or_without_accents(language):
    i18n.set_language(language)
    english = "Gull: Agility 5, Reaction 4, Intelligence 2, Charisma 3, Dodge 3, Heavy pistol"
    french = "Gull : AGILITE 5, réaction 4, intelligence 2, charisme 3, Esquive 3, pistolet lourd"
    assert state_of(english) == state_of(french)


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
        (lambda text: "---\ntags: [run]\n---\n" + text, "utf-8"),
        (lambda text: text.replace(": ", "\u00a0: ").replace("## ", "##\u00a0"), "utf-8"),
        (lambda text: text.replace('"Man in oilskins"', "«\u202fMan in oilskins\u202f»"), "utf-8"),
        (lambda text: text.replace("1200", "1 200").replace("\n  ", "\n\t"), "utf-8"),
    ],
)
def test_a_file_as_editors_save_it_reads_like_a_clean_one(tmp_path, change, encoding):
    def made(path):
        scenes = (one.history.state.scene for one in preparing.read_notes(path))
        return [(scene.heading, scene.block_digest, scene.loot) for scene in scenes]

    clean = made(written(tmp_path))
    assert made(written(tmp_path, change(SAMPLE), encoding)) == clean


def test_a_skill_or_a_weapon_of_ones_own_is_marked():
    line = 'Ganger: skill "Juggling" 3, weapon "Katana" (like Melee weapon, damage 6)'
    [c] = state_of(line).everyone()
    katana = c.sheet.weapons[0]
    assert c.sheet.skills["Juggling"] == 3
    assert (katana.name, katana.damage, katana.skill) == ("Katana", 6, "melee_weapons")


def test_every_slip_is_reported_at_once_with_the_nearest_word_and_nothing_is_written(tmp_path):
    text = SAMPLE.replace("Agility", "Agilty").replace("3 Security guard", "3 Securty guard")
    slips = slips_of(tmp_path, text.replace("light: dim", "light: dimm"))
    assert [re.split(" If it is| For someone", slip)[0] for slip in slips] == [
        "line 10: “dimm” is not known. The nearest is “dim”.",
        "line 13: “Agilty” is not known. The nearest is “Agility”.",
        "line 25: “Securty guard” is not known. The nearest is “Security guard”.",
    ]
    assert not list(folder.encounters().glob("*.json"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ganger: Armor 2, Armor 3", "“Armor 3” repeats or contradicts “Armor 2”."),
        ("Ganger: Armor", "“Armor” needs a figure after it."),
        ("Ganger: Heavy pistol 2", "“Heavy pistol” takes no figure."),
        ("Ganger: Armor 9999", "“Armor 9999”: "),
        ("Ganger: Force 4", "“Force 4” does not go with a person."),
        ('Ganger: alias "Red', "has a quotation mark or a parenthesis that is not closed."),
        ("Gull: Agility 5", "“Gull” needs: Reaction, Intelligence, Charisma."),
        ("Cinder: fire spirit, Force 4, master Marsh", "“Marsh” is not known."),
        ('Ganger: weapon "Katana"', "needs a weapon that it is like, or a skill and a damage."),
        ("loot: 300 nuyens chacun", "“300 nuyens chacun” is not clear."),
        ("loot: 1,5 karma", "“1” is not clear."),
        ("Ganger: Katana (damage 6)", 'write: weapon "Katana" (like'),
        ("Brick: Troll bruiser", "Write it after the name: Brick (Troll bruiser)."),
        ("0 Ganger", "“0”: "),
        ("round: soon", "Write a reminder as"),
    ],
)
def test_a_word_is_never_guessed_or_dropped(tmp_path, line, said):
    [slip] = slips_of(tmp_path, f"# Pier\n```sr54\n{line}\n```")
    assert slip.startswith("line 3: ") and said in slip


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# Pier\nNo block.", "There is no encounter"),
        ("# Pier\n```sr45\nGanger\n```", "“sr45” is not read."),
        ("# Pier\n```sr54\nGanger\n```\n```sr54\nGanger\n```", "needs a heading of its own"),
    ],
)
def test_a_file_that_makes_no_clear_encounter_says_why(tmp_path, text, said):
    [slip] = slips_of(tmp_path, text)
    assert said in slip


@pytest.mark.parametrize(
    ("text", "encoding", "kind"),
    [(SAMPLE + "x" * 1024 * 1024, "utf-8", "notes_too_big"), (SAMPLE, "utf-16", "not_utf8")],
    ids=["too big", "UTF-16"],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, text, encoding, kind):
    with pytest.raises(FileProblem) as fault:
        preparing.read_notes(written(tmp_path, text, encoding))
    assert fault.value.kind == kind


@pytest.mark.parametrize(
    ("natural", "strict"),
    [
        ("3 Security guards: arrives in round 2", "3 Security guard: arrives round 2"),
        ("Rat : 6 dés, embusquée, SMG", "Rat: pool 6, lurking, Submachine gun"),
    ],
)
def test_plurals_and_usual_turns_of_phrase_are_read(natural, strict):
    assert state_of(natural) == state_of(strict)
