"""The players get every number for their own rolls, and nothing that they could not know."""

import re

import pytest

from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from sr54.api.headless import one_page_summary, recap
from sr54.words.lines import plain_text
from tests.core.table import SHEETS
from tests.tui.gm import GM, apply, demo_file, watching
from tests.tui.parts.test_results import flat, hurt
from tests.tui.scenes import ELSA


def seen(watch, size=(80, 24)):
    return flat("\n".join(map(plain_text, watch.draw(*size))))


def known(file):
    """All that the players are given: the view, the recap and the summary."""
    told = (write(file.history, ["runners"]) for write in (recap, one_page_summary))
    return flat(" ".join((seen(watching(file, ["runners"]), (160, 60)), *told)))


def edit(target, **changes):
    return {"do": "edit", "target": target, **changes}


def test_a_penalty_is_shown_with_its_cause_if_that_is_known():
    assert re.search(
        "Paul Miller [· ]+ 3 Chaos −2 All tests −2 Attack 7 Dodge 4", seen(watching(demo_file()))
    )
    text = known(demo_file(edit("hex", hidden=True)))
    assert re.search(
        r"· 3 −2 \(cause unknown\) All tests −2 Attack 7 Dodge 4 .*Edge 7/7 Heavy pistol 12/12",
        text,
    )
    assert "Chaos" not in text


@pytest.mark.parametrize(("is_known", "tag"), [(True, "cursed −1"), (False, "−1 (cause unknown)")])
def test_the_gms_own_condition_is_named_only_if_marked_as_known(is_known, tag):
    cursed = {"do": "condition", "targets": ["ni"], "name": "cursed", "modifier": -1}
    text = known(demo_file(cursed | {"known": is_known}))
    assert (tag in text, "cursed" in text) == (True, is_known)


def test_their_own_spell_on_an_enemy_and_their_counterspell_are_told():
    cast = {
        "do": "cast",
        "caster": "elsa",
        "spell": "chaos",
        "targets": [{"id": "brick", "hits": 0}],
    }
    file = demo_file(*ELSA, cast | {"hits": 2}, edit("hex", hidden=True))
    [chaos] = (s.id for s in file.history.state.sustained() if s.caster == "hex")
    apply(file, {"do": "dispel", "caster": "elsa", "spell": chaos, "hits": 1})
    assert "Chaos 2 on Brick (by Elsamilie)" in known(file)
    assert "Elsamilie counters a spell with 1 hit. Drain: Elsamilie takes" in known(file)
    apply(file, edit("brick", hidden=True))
    assert "Chaos (by Elsamilie)" in known(file)
    assert "sustains 2" in known(file)


def test_a_roll_to_spot_someone_gives_no_threshold():
    spot = {"do": "roll", "who": "ni", "attribute": "intelligence", "skill": "perception"}
    text = known(demo_file(edit("hex", hidden=True), spot | {"spot": "hex", "hits": 1}))
    assert ("Ni, Perception: 1 hit: failure." in text, "threshold" in text) == (True, False)


def test_an_enemy_who_rolls_their_own_dice_is_still_an_enemy_and_the_gm_sets_the_side():
    file = demo_file({"do": "add", "side": "gang", "sheet": SHEETS["dummy"] | {"player": True}})
    assert "Brick unhurt" in seen(watching(file), (80, 40))
    GM(file).type("Fp gang⏎")
    assert "Ni unhurt" in seen(watching(file), (80, 40))


def test_an_enemy_spirit_keeps_its_force_to_itself():
    wave = {"do": "declare_spirit", "id": "wave", "master": "hex", "type": "water", "force": 5}
    text = known(demo_file(wave, hurt("wave", 1)))
    assert ("Water spirit is hit" in text, "spirit 5" in text) == (True, False)
    assert "Fire spirit 4" in text


@pytest.mark.parametrize("exit", [{"do": "remove", "target": "hex"}, {"do": "end", "stay": ["ni"]}])
def test_lines_of_someone_hidden_stay_out_once_they_are_gone(exit):
    assert "Hex" not in known(demo_file(hurt("hex", 1), edit("hex", hidden=True), exit))


def test_a_group_has_no_gap_and_a_newcomer_moves_no_number():
    guards = {"do": "extra", "name": "Guard", "pool": 4, "initiative": 0, "count": 3}
    shown = (edit(f"guard-{number}", hidden=False) for number in (2, 3))
    file = demo_file(guards | {"hidden": True}, *shown, hurt("guard-3", 1))
    assert "Guard 1 unhurt Guard 2 hurt" in known(file)
    assert "Guard 3" not in known(file)
    apply(file, edit("guard-1", hidden=False))
    assert "Guard 3 unhurt Guard 1 unhurt Guard 2 hurt" in known(file)


def test_an_alias_stands_in_past_lines_and_after_they_leave_until_it_is_lifted():
    file = demo_file(hurt("hex", 1), edit("hex", alias="Hooded man"))
    assert ("Hooded man is hit" in known(file), "Hex" in known(file)) == (True, False)
    apply(file, {"do": "remove", "target": "hex"})
    assert "Hex" not in known(file)
    apply(file, {"do": "undo"}, edit("hex", alias=""))
    assert ("Hex is hit" in known(file), "Hooded" in known(file)) == (True, False)


def test_a_line_damaged_by_hand_gives_a_message():
    file = demo_file(hurt("ni", 2), hurt("hex", 2))
    file.path.write_bytes(file.path.read_bytes().replace(b'"boxes":2,"kind"', b'"boxs":2,"kind"'))
    assert "cannot be read" in known(EncounterFile(file.path))


def test_the_banner_names_who_plays_and_who_is_next_among_those_in_sight():
    assert "► BRICK next: FIRE SPIRIT 4" in seen(watching(demo_file(edit("ni", hidden=True))))


def test_a_misspelled_side_is_pointed_out():
    assert "Nobody is on the side “runer”." in seen(watching(demo_file(), ["runer"]))
    assert "Nobody is on" not in seen(watching(demo_file(), ["runners"]))


def test_one_key_shows_the_gm_the_same():
    gm = GM(demo_file(edit("hex", hidden=True))).type("V")
    assert ("cause unknown" in gm.screen, "Hex" in gm.screen) == (True, False)
    assert not gm.type("⎋").in_modal


def test_watching_follows_the_gm_and_never_shows_a_fight_being_prepared():
    watch = watching(None)
    assert "No fight is under way." in seen(watch)
    gm = GM(demo_file()).type("a p⏎ 1↑2⏎")
    assert (watch.poll(), "Brick attacks Paul Miller" in seen(watch)) == (True, True)
    gm.type("Fe⏎⎋ I Sniper:pool6⏎ Fo n Lab⏎ I Guard:pool6⏎ P⏎")
    watch.poll()
    assert "Paul Miller · took 6" in seen(watch)
    assert not re.search("Sniper|Guard", seen(watch))
    gm.type("n")
    assert (watch.poll(), "Guard unhurt" in seen(watch)) == (True, True)
    gm.type("u")
    assert (watch.poll(), "Guard" in seen(watch)) == (True, False)


def test_watching_waits_out_a_damaged_fight_and_writes_nothing():
    path = GM(demo_file()).tracker.file.path
    whole = path.read_bytes()
    path.write_bytes(b"{")
    files = {one: one.stat().st_mtime_ns for one in folder.home().rglob("*")}
    watch = watching(None)
    assert "Waiting for the GM's save" in seen(watch)
    assert files == {one: one.stat().st_mtime_ns for one in folder.home().rglob("*")}
    path.write_bytes(whole)
    assert (watch.poll(), "Brick unhurt" in seen(watch)) == (True, True)


@pytest.mark.parametrize(
    ("roll", "told"),
    [
        (
            {"do": "roll", "attribute": "agility", "skill": "sneaking", "against": 7},
            "Paul Miller, Sneaking: 3 hits: good success.",
        ),
        ({"do": "hide"}, "Paul Miller hides with 3 hits"),
    ],
)
def test_their_own_roll_is_told_without_what_it_was_against(roll, told):
    assert told in known(demo_file(roll | {"who": "paul", "hits": 3}))
    assert "3 hits" not in known(demo_file(roll | {"who": "brick", "hits": 3}))


def test_mod_is_the_wound_modifier_on_both_screens():
    file = demo_file(hurt("paul", 6))
    for screen in (flat(GM(file).screen), seen(watching(file))):
        assert re.search("Paul Miller [■· ]+ −2 3 Chaos", screen)
    assert "All tests −4" in seen(watching(file))


def test_a_runner_who_changes_sides_does_not_show_the_gangs_numbers():
    file = demo_file(edit("paul", side="gang"))
    assert re.search("Brick unhurt", seen(watching(file)))
