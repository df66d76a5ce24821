"""What the screen tells at a glance: results first, the roster, and the dice step."""

import re

import pytest
from msgspec import Raw
from msgspec.structs import replace

from core.model.monitors import wound_penalty
from core.play.journal import Gauge
from saves.timeline.log_lines import read_entry
from sr54.api.headless import one_page_summary
from sr54.words import i18n
from sr54.words.lines import plain_text
from tests.core.table import Table
from tests.tui.gm import GM, apply, demo_file
from tests.tui.scenes import ARMED, DYING, ELSA, HEX, HURT, IDLE, SUMMONING, turn
from tests.tui.screens.test_board import extras
from tui.parts.monitors import gauge_bar

FIREBALL = "c f⏎ b␣ h␣ g1⏎ 5↓1↓0↓1 →"
TOLD = [
    "Brick 3 physical ■■■· ··· ··· ··",
    "Hex 7 physical ■■■ ■■■ ■·· ·· wounds −2, defense breaks",
    "Ganger 1 6 physical ■■ ■■■ ■·· ·· wounds −2",
    "Elsamilie Drain 3 stun ●● ●·· ··· ·· wounds −1",
]


def flat(screen):
    return " ".join(re.sub("[│─]", " ", screen).split())


def hurt(id, boxes, kind="physical"):
    return {"do": "damage", "target": id, "boxes": boxes, "kind": kind}


@pytest.mark.parametrize("then", ["", "⏎", "⏎ nn", "⏎ l"], ids=["dice", "panel", "later", "log"])
def test_a_fireball_at_three_reads_whole_at_80_by_23(then):
    screen = flat(GM(demo_file(*ELSA), (80, 23)).type(FIREBALL + then).screen)
    told = screen[screen.index("Elsamilie casts Fireball at Brick, Hex, Ganger 1") :]
    assert sorted(TOLD, key=told.index) == TOLD
    assert "…" not in told


def test_in_french_too_no_outcome_is_cut():
    i18n.set_language("fr")
    gm = GM(demo_file(*ELSA), (80, 23)).type(FIREBALL.replace("c f", "c boule"))
    for screen in (gm.top_view, gm.type("⏎").screen.partition("Journal")[2]):
        assert "7 physiques" in screen
        assert "blessures −2, défense rompue" in flat(screen)
        assert "Drain 3 étourdissants" in screen


def test_the_arithmetic_comes_last_and_goes_first():
    gm = GM(demo_file(*ELSA), (160, 48)).type(FIREBALL)
    assert f"{TOLD[1]} 4 + 4 − Body 1" in flat(gm.screen)
    assert f"{TOLD[3]} DV 4 − 1 net hit" in flat(gm.screen)
    gm = GM(demo_file(*ELSA), (80, 14)).type(FIREBALL)
    assert f"{TOLD[1]} {TOLD[2]}" in flat(gm.screen)


def test_a_result_too_long_for_the_screen_scrolls():
    gm = GM(demo_file(extras("Rat", 30), *ELSA), (80, 23)).type("c f⏎ whole⇥⇥⇥␣⏎ 9")
    assert "Elsamilie Drain 4 stun" not in flat(gm.screen)
    assert re.search(r"page down: \d+ more lines", gm.screen)
    for _ in range(4):
        gm.tracker.key("pagedown")
    assert "Elsamilie Drain 4 stun" in flat(gm.screen)
    assert re.search(r"Log · \d+ more lines: l", gm.type("⏎").screen)
    assert "Elsamilie Drain 4 stun" not in flat(gm.type("l").screen)
    assert "Elsamilie Drain 4 stun" in flat(gm.type("↓" * 30).screen)


@pytest.mark.parametrize(
    ("commands", "told"),
    [
        (
            [hurt("hex", 9, "stun")],
            "Hex 9 stun ● ●●● ●●● ●● UNCONSCIOUS, defense breaks, Chaos ends",
        ),
        ([hurt("ni", 12, "stun")], "Ni so 2 physical ■■ ··· ··· ·· UNCONSCIOUS"),
        ([hurt("fire", 10)], "Fire spirit 4 10 physical DISRUPTED"),
        ([*HURT, {"do": "heal", "target": "ni", "boxes": 4}], "Ni heals 4 physical ■· ··· ··· ··"),
    ],
)
def test_what_follows_is_on_the_persons_line(commands, told):
    assert told in flat(GM(demo_file(*commands), (120, 40)).screen)


def test_an_old_line_keeps_the_monitor_of_its_time_and_is_found_by_its_words():
    gm = GM(demo_file(hurt("ni", 2), hurt("ni", 3), hurt("hex", 9, "stun"))).type("l")
    assert "Ni 2 physical ■■ ··· ··· ··" in flat(gm.screen)
    assert "1/1" in gm.type("unconscious").screen


def test_a_line_with_no_monitors_or_with_a_wrong_fact_is_still_told():
    gm = GM(demo_file(hurt("ni", 2), hurt("ni", 3)))
    first, second = (bytes(raw) for raw in gm.saved.log)
    log = re.sub(rb',"gauges":.*', b"}", first), second.replace(b'"boxes"', b'"boxs"')
    gm.tracker.file.commit(replace(gm.saved, log=tuple(map(Raw, log))))
    assert "Ni 2 physical (This line of the log cannot be read.)" in flat(gm.screen)


@pytest.mark.parametrize("size", range(8, 17))
def test_a_monitor_has_a_gap_wherever_the_modifier_changes(size):
    for marked in range(1, size):
        bar = plain_text(gauge_bar(Gauge("", marked, 0, size, 0, 0), "physical"))
        worse = wound_penalty(marked, size - marked) != wound_penalty(marked - 1, size - marked + 1)
        assert ("■ ·" in bar) == worse


def test_the_header_says_whose_turn_it_is_and_who_is_next():
    assert flat(GM(demo_file()).type("n").screen).startswith("► Ni next: Fire spirit 4")


def test_the_fallen_share_a_row_but_for_the_players_dying():
    fallen = hurt("ganger-1", 10), hurt("ganger-3", 30), hurt("ni", 10, "stun"), *DYING
    screen = flat(GM(demo_file(*fallen), (120, 40)).screen)
    assert "3 R Paul Miller ■■ ■■■ ■■■ ■■ DYING 2/4, 40 rounds left" in screen
    assert "Fallen ×3 Ganger 1 dying (40 rounds left) Ni unconscious Ganger 3 dead" in screen


@pytest.mark.parametrize(
    ("cells", "headings"),
    [(80, ""), (100, "Arm Dodge Edge "), (120, "Arm Dodge Edge Ammo Pts "), (160, "Ammo Pts ")],
)
def test_columns_appear_as_room_allows(cells, headings):
    screen = flat(GM(demo_file(), (cells, 40)).screen)
    assert f"{headings or 'Def '}Status" in screen


def test_a_wide_screen_has_cards_and_shows_who_protects_whom():
    screen = flat(GM(demo_file(), (160, 48)).type("↓↓↓").screen)
    for seen in ("► Brick · has the turn", "Paul Miller · selected", "Elsamilie protects"):
        assert seen in screen
    assert "Paul Miller 3/3 ♦♦♦" in screen
    assert "3 R Paul Miller ·· ··· ··· ·· ·· ··· ··· ·· 3 2 4 7/7 12/12 Chaos 2" in screen


def test_a_long_name_keeps_its_count_and_its_number():
    gm = GM(demo_file(extras("Senior security guard", 4)))
    assert "Senior secur… ×4" in gm.screen
    assert "Senior securi… 3" in gm.type("z").screen


def test_hints_keep_their_order_from_turn_to_turn():
    gm, orders = GM(demo_file(*HURT)), set()
    for _ in range(9):
        orders.add(gm.type("n").screen.splitlines()[-1])
    assert len(orders) == 1


@pytest.mark.parametrize(
    ("setup", "script", "split", "logged"),
    [
        (ELSA, "x⏎ 5", "5 hits: on Drain ◄ 1 ► against the spell 4", "No Drain for Elsamilie."),
        ((hurt("ni", 4), *ELSA), "c hea⏎⏎ 5", "on Drain ◄ 1 ► margin 3", "Elsamilie takes 1 stun."),
    ],
)
def test_idle_net_hits_go_to_drain_and_the_gm_can_take_them_back(setup, script, split, logged):
    gm = GM(demo_file(*setup)).type(script)
    assert f"{split} (no other use)" in flat(gm.screen)
    assert logged in gm.type("⏎").last_line
    assert logged not in gm.type(f"u {script} ←⏎").last_line


def test_hits_that_buy_damage_stay_where_they_are():
    screen = flat(GM(demo_file(*ELSA)).type("c m⏎ h⏎ 4↓0").screen)
    assert "4 net hits: on Drain ◄ 0 ► margin 4 Hex" in screen


def test_a_split_with_time_adds_up():
    screen = flat(GM(demo_file(*HEX)).type("ss a⏎ 3⏎ 6↓1 →↓→→").screen)
    assert "Hex, 5 net hits: on Drain 1 time 2 services 2" in screen


@pytest.mark.parametrize(
    ("use", "prompt"),
    [
        ("↓", "Edge: keep 1 hit, roll 3 dice again, and type the total."),
        ("", "Edge: keep 1 hit, roll 7 dice more (sixes roll again), type the total."),
    ],
)
def test_edge_on_hits_from_the_table_says_what_to_roll_and_waits(use, prompt):
    gm = GM(demo_file()).type(f"a p⏎ 1 e{use}⏎ ⏎")
    assert prompt in flat(gm.screen)
    assert "already 1 hit" in gm.type("0").screen
    assert "With Edge." in gm.type("⌫3").screen
    assert re.search("›Paul Miller +1 hit", gm.type("e no␣edge⏎").screen)


def test_edge_on_hits_typed_for_the_trackers_own_waits_too():
    gm = GM(demo_file(*HEX)).type("c m⏎ ni⏎ 2 e↓⏎ ⏎")
    assert "keep 2 hits, roll 6 dice again" in gm.screen


def test_the_habitual_digit_never_lands_on_the_opponents_roll():
    gm = GM(demo_file(hurt("paul", 9))).type("a p⏎")
    rolled = gm.tracker.views[-1].result.rolls[0]
    assert gm.tracker.views[-1].result.rolls[1].size == 0
    assert gm.type("0").tracker.views[-1].result.rolls[0] == rolled


@pytest.mark.parametrize(
    ("setup", "script", "why"),
    [
        ((), "c f⏎ b␣h⏎", "Brick, Hex: an Indirect spell is dodged."),
        ((), "c m⏎ h⏎ ↓h", "Hex: held back."),
        ((), "c m⏎ b⏎ 0⏎ c⏎", "Brick: used up until the protector's turn."),
        (
            ({"do": "sight", "caster": "hex", "target": "brick", "visible": False},),
            "c m⏎ b⏎",
            "Brick: out of the protector's sight.",
        ),
    ],
)
def test_the_dice_step_says_why_defense_dice_are_missing(setup, script, why):
    assert f"No defense dice for {why}" in GM(demo_file(*setup, *ELSA)).type(script).screen


@pytest.mark.parametrize(
    ("setup", "script", "said"),
    [
        ((), "bz", "Nobody conscious carries an automatic weapon."),
        ((ARMED[0],), "bz", "Brick has no automatic weapon."),
        (ELSA, "c f⏎ h⏎ 5↓0 bb", "No other split has less Drain and still works."),
        ((turn("ni"),), "a h⏎ b", "There are no net hits to spend on Drain."),
        ((), "a h⏎⏎ w", "Brick has already acted: delaying gives a second turn this round."),
        ((*DYING, *ELSA), "c hea⏎", "! Paul Miller would resist it: = gives consent."),
        (HEX, "c m⏎ ni⏎ x⏎ 2↓1↓4", "Ni untouched the spell is countered"),
        ((*ELSA, hurt("elsa", 1)), "c m⏎ h⏎ 0⏎", "sustains 1"),
        (IDLE, "so⏎", "Elsamilie orders a service from Fire spirit 4."),
        (IDLE, "so⏎ mm", "1 service, on a service"),
        (SUMMONING, "n" * 55 + "mm", "done next turn"),
        (ELSA, "f 0⇥⇥0⏎ f⏎", "× Type the dice that each one gets."),
    ],
)
def test_what_is_said(setup, script, said):
    assert said in flat(GM(demo_file(*setup)).type(script).screen)


def test_no_label_touches_its_arrows():
    assert "›Boxes ◄ 5 ►" in GM(demo_file()).type("h5").screen


def test_first_aid_starts_on_an_ally_and_shows_its_progress():
    file = demo_file(hurt("brick", 13), *DYING, *ELSA)
    gm = GM(file).type("bf ⏎ 1⏎")
    assert "DYING 2/4, 40 rounds left, aid 1/2" in gm.screen
    apply(file, {"do": "first_aid", "medic": "ni", "target": "paul", "hits": 1})
    assert "aid 1/2" not in GM(file).screen


def test_the_panes_end_above_a_form_and_keep_what_matters_in_view():
    assert "► 2 G Hex" in flat(GM(demo_file(*HEX), (80, 23)).type("a").screen)
    notes = [{"do": "note", "text": f"n{number}"} for number in range(60)]
    screen = GM(demo_file(*notes), (160, 48)).type("c").screen
    assert "Note: n59" in screen
    assert "hold the door" in screen  # beside the form


SUMMON = {"do": "summon", "caster": "elsa", "type": "water", "force": 3, "prepared": True}
SUMMON |= {"hits": 3, "spirit_hits": 1}


def test_a_broken_works_drain_does_not_take_another_actions_arithmetic():
    heal = {"do": "cast", "caster": "elsa", "spell": "heal", "targets": [{"id": "elsa"}], "hits": 2}
    stun = {"do": "damage", "target": "elsa", "boxes": 9, "kind": "stun"}
    file = demo_file(hurt("elsa", 5), stun, SUMMON, heal)
    drains = [
        said.facts for said in read_entry(file.history.log[-1]).events if said.kind == "drained"
    ]
    assert [(facts["dv"], facts["boxes"]) for facts in drains] == [(3, 3), (1, 1)]
    assert "net hits" not in GM(file).screen


def test_buying_hits_with_too_few_dice_warns():
    table = Table("mage")
    table.house(buy_hits=True)
    for pool, warnings in ((3, ["buys_no_hit"]), (4, [])):
        bought = table.do("roll", who="mage", pool=pool, rolls={"test:mage": {"buy": True}})
        assert bought.warnings == warnings


def test_the_best_roll_is_one_that_the_dice_could_give():
    table = Table("mage")
    for hits in (9, 3, 0):
        table.do("roll", who="mage", pool=4, hits=hits)
    assert "Luckiest: Mage, 3 hits on 4 dice" in one_page_summary(table.history, None)


def test_a_long_status_leaves_room_for_the_next_and_the_card_has_all():
    gone = ({"do": "remove", "target": f"ganger-{number}"} for number in (1, 2, 3))
    gm = GM(
        demo_file(
            *gone, {"do": "release", "spirit": "fire"}, SUMMON, {"do": "turn", "target": "elsa"}
        )
    )
    assert re.search(r"Elsamilie .* summoning \d, …", gm.screen)
    assert re.search(r"─ Elsamilie · runners +summoning \d rounds, sustains 1", gm.screen)


@pytest.mark.parametrize(("language", "row"), [("en", "R Earth 5 #2 "), ("fr", "R Terre 5 #2 ")])
def test_a_spirit_whose_name_is_too_long_keeps_its_type(language, row):
    i18n.set_language(language)
    earth = {"do": "declare_spirit", "master": "elsa", "type": "earth", "force": 5}
    assert row in GM(demo_file(earth, earth)).screen
