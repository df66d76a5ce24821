"""Cover, the unseen, reminders and several at once, by keyboard."""

from saves.timeline.log_lines import read_entry
from tests.tui.gm import GM, demo_file
from tests.tui.parts.test_results import flat
from tests.tui.scenes import ARMED, turn


def attack_pool(gm):
    return gm.tracker.views[-1].result.rolls[0].size


def test_a_side_rolls_perception_in_one_table_and_one_step():
    gm = GM(demo_file(), (80, 23))
    before = gm.saved.state
    screen = flat(gm.type("↓ + r⏎ 2 ↑0").screen)
    assert "Paul Miller normal success 2 against threshold 1" in screen
    assert "s [ ] Those who fail are surprised" in screen
    assert len(gm.type("s⏎").saved.log) == 1
    assert gm.row("paul")["conditions"] == []
    assert not gm.tracker.ticked
    assert gm.type("u").saved.state.combatants == before.combatants


def test_a_group_is_ticked_and_escape_unticks_it():
    gm = GM(demo_file()).type("↑ *")
    assert gm.screen.count("+Ganger") == 3
    assert "untick 3" in gm.screen
    assert gm.type("␣").screen.count("+Ganger") == 2
    assert gm.type("⎋ d4⏎").last_line == "Ganger 3 takes 4 physical."


def test_the_ticked_are_healed_and_given_a_condition_together():
    gm = GM(demo_file()).type("↑ * d4a⏎ * h1⏎ * k prone⏎")
    rows = [gm.row(f"ganger-{n}") for n in (1, 2, 3)]
    assert [(row["physical"], row["conditions"]) for row in rows] == [(3, ["prone"])] * 3


def test_cover_and_darkness_show_on_the_row_and_in_the_pool():
    gm = GM(demo_file(turn("ni")), (120, 40)).type("k dark⏎ ↑ k light␣c⏎")
    assert "light cover −2" in gm.screen
    assert "darkness −4" in gm.screen.splitlines()[0]
    assert "darkness 4 − light cover 2" in flat(gm.type("a").screen)


def test_a_light_is_for_those_picked_instead_of_everyone():
    assert GM(demo_file()).type("k dim ⇤ ni⏎⏎").last_line == "Ni: dim light (−2)."


def test_a_hidden_foe_starts_ticked_as_unseen_and_reopens_as_it_was_left():
    gm = GM(demo_file(turn("ni"), {"do": "edit", "target": "hex", "hidden": True})).type("a hex⏎")
    assert attack_pool(gm) == 2
    assert attack_pool(gm.type("↓␣")) == 5
    assert attack_pool(gm.type("⏎ l⏎")) == 5


def test_someone_hidden_can_stay_so_and_a_cantrip_asks_too():
    gm = GM(demo_file(turn("elsa"))).type("v c m⏎ h⏎ ⏎")
    assert "Reveal Elsamilie?" in gm.screen
    assert "casts Manabolt" in gm.type("n").last_line
    assert gm.row("elsa")["hidden"]
    assert not gm.type("c light⏎⏎ y").row("elsa")["hidden"]


def test_a_reminder_sits_in_the_order_and_what_is_due_is_said():
    gm = GM(demo_file()).type("T grenade⏎ 1 ⇥4⏎")
    names = gm.screen.splitlines()[2:]
    assert ("Brick" in names[0], "4 ! this round · grenade" in names[1]) == (True, True)
    gm.type("n")
    assert "Now: grenade" in flat(gm.screen)
    assert "this round" not in gm.screen


def test_two_weapons_and_a_shot_in_melee_that_is_answered():
    gm = GM(demo_file(turn("ni"))).type("a b ⇥⇥⇥ t␣ i␣ b heavy⏎")
    attack, answer = gm.tracker.views[-1].result.rolls
    assert (attack.size, answer.purpose) == (0, "parry")
    assert "Brick" in gm.type("0↓2⏎").last_line
    assert gm.row("ni")["physical"] > 0


def test_reinforcements_are_asked_about_and_replace_nobody():
    gm = GM(demo_file()).type("↑↑↑ d3⏎ Fc␣II⏎ Fb⏎ gang⏎")
    assert "Same names" in gm.screen
    gm.type("⏎")
    assert (gm.row("ganger-1")["physical"], gm.row("ganger-6")["name"]) == (3, "Ganger 6")


def test_qualities_sights_and_old_school_wounds_are_set_in_their_forms():
    gm = GM(demo_file()).type("↓ E ↓↓ q ambi⏎ bw⏎ l3⏎ Fh o→⏎")
    sheet = gm.saved.state.combatants["ni"].sheet
    assert (sheet.qualities, sheet.usable_weapons()["heavy_pistol"].bonus) == (("ambidextrous",), 3)
    assert gm.saved.state.house.old_school == "extras"


def test_one_hit_is_bought_in_the_dice_step():
    gm = GM(demo_file({"do": "settings", "house": {"buy_hits": True}}, turn("ni")))
    [attack, _dodge] = read_entry(gm.type("a h⏎ m ⇥⇥1⏎ ⏎").saved.log[-1]).rolls
    assert (attack.bought, len(attack.faces)) == (1, 1)


def test_an_amended_light_takes_the_figure_of_its_new_kind():
    assert GM(demo_file()).type("k dark⏎ l⏎ dim⏎⏎").last_line.endswith("dim light (−2).")


def test_a_zone_is_remembered_for_whoever_walks_in_until_the_shooters_turn():
    gm = GM(demo_file(*ARMED), (120, 40)).type("bz zone⏎ 3⏎")
    assert "fire zone −2" in gm.screen
    assert gm.type("↑ k supp⏎").last_line == "Brick: suppressed (−2)."
    while gm.type("n").tracker.holder.id != "ni":
        assert gm.row("brick")["conditions"] == ["suppressed"]
    assert ("fire zone −2" in gm.screen, gm.row("brick")["conditions"]) == (False, [])


def test_the_log_says_how_long_a_condition_lasts_and_where_damage_comes_from():
    gm = GM(demo_file())
    assert gm.type("k dazed ⇥⇥⇥2⏎").last_line == "Brick: dazed. It lasts 2 rounds."
    assert "Two weapons: +2 damage." in gm.type("n a h ⇥⇥⇥ t␣⏎ ⏎").last_line


def test_the_encounter_to_bring_from_is_found_by_its_file_name():
    twin = demo_file()
    twin.path.rename(twin.path.with_name("pier.json"))
    screen = GM(demo_file()).type("Fb pier").screen
    assert "pier.json" in screen
    assert "nothing matches" not in screen
