"""Amending a step, and all that the later ones keep."""

import pytest
from msgspec import Raw
from msgspec.structs import replace

from core.model.encounter import Lore
from core.model.spell import Damage, Spell
from saves.campaign import folder
from saves.timeline.history import UNDO_STEPS
from saves.timeline.log_lines import read_entry
from sr54.api.headless import recap, reply, steps
from tests.core.table import SHEETS, Table, at, willing


@pytest.fixture
def table():
    """Steps 1 to 4. The order is gunner, mage, dummy."""
    table = Table().add("gunner", side="a").add("mage", side="b").add("dummy", side="c")
    table.do("start")
    return table


def blow(target, boxes):
    return {"do": "damage", "target": target, "boxes": boxes}


def add(id, **changes):
    return {"do": "add", "id": id, "sheet": SHEETS[id] | changes}


def entry(table, step):
    return read_entry(table.history.log[step - 1])


def commands(table):
    return [step["command"]["do"] for step in steps(table.history)]


def test_a_changed_pool_only_adds_dice_and_typed_hits_stay(table):
    table.do("note", text="before")
    table.attack("bow", at("dummy", 1))
    first, _ = entry(table, 6).rolls
    table.do("amend", step=5)
    table.do("amend", step=1, command=add("gunner", agility=9))
    again, dodge = entry(table, 5).rolls
    assert (again.faces[: first.size], again.size) == (first.faces, first.size + 3)
    assert (dodge.hits, dodge.source) == (1, "typed")


def test_an_inserted_step_has_dice_of_its_own_and_uses_them_up(table):
    roll = {"do": "roll", "pool": 30}
    table.send(roll)
    table.do("amend", step=5, insert=True, command=roll)
    table.send(roll)
    assert len({entry(table, step).rolls[0].faces for step in (5, 6, 7)}) == 3


def test_striking_a_note_changes_nothing_not_even_the_dice_to_come(table):
    table.do("note", text="oops")
    table.cast("chaos", at("dummy"))
    before = table.state
    assert table.do("amend", step=5).warnings == []
    assert table.state == before
    assert [mark.kind for mark in entry(table, 4).marks] == ["struck_after"]


def test_a_copy_replays_with_the_dice_that_were_rolled_and_keeps_its_name(table):
    table.do("settings", name="First")
    table.attack("bow", {"id": "dummy"})
    table.history = folder.copy(table.history, "Second").history
    before = table.state
    assert table.do("amend", step=4, command={"do": "start"}).warnings == []
    assert table.state == before


def test_later_steps_keep_their_ids_and_numbers(table):
    rats = {"do": "extra", "name": "Rat", "pool": 2, "initiative": 0, "count": 2}
    table.send(rats)
    table.send(rats)
    table.hurt("rat-3", 1)
    table.do("amend", step=5)
    table.do("amend", step=5, insert=True, command=rats)
    assert {id: table[id].name for id in table.order[3:]} == {
        f"rat-{n}": f"Rat {n}" for n in (3, 4, 5, 6)
    }
    assert table["rat-3"].physical == 1


def test_a_newcomer_whose_name_is_corrected_keeps_their_id(table):
    table.do("add", sheet=SHEETS["dummy"] | {"name": "Bbo"})
    table.hurt("bbo", 2)
    table.do("amend", step=5, command={"do": "add", "sheet": SHEETS["dummy"] | {"name": "Bob"}})
    assert (table["bbo"].name, table["bbo"].physical) == ("Bob", 2)


def test_what_used_to_be_gone_makes_way_for_a_later_steps_id(table):
    table.cast("chaos", at("dummy"), hits=2)
    table.do("declare_spirit", master="mage", type="fire", force=2)
    table.do("drop", spell="chaos")
    table.do("release", spirit="fire")
    table.cast("chaos", at("gunner"), hits=3)
    table.do("declare_spirit", master="mage", type="fire", force=5)
    table.hurt("fire", 1)
    table.do("amend", step=7, skip=[8])
    assert table.spells == {"chaos-2": {"dummy": 2}, "chaos": {"gunner": 3}}
    assert [(table[id].spirit["force"], table[id].physical) for id in ("fire", "fire-2")] == [
        (5, 1),
        (2, 0),
    ]
    table.hurt("fire-2", 3)
    assert table.do("amend", step=4, command={"do": "start"}).warnings == []


def test_a_later_edit_does_not_bring_back_what_was_corrected(table):
    table.do("edit", target="dummy", sheet=SHEETS["dummy"] | {"agility": 6, "skills": {"con": 1}})
    table.house(buy_hits=True)
    fixed = {"armor": 3, "skills": SHEETS["dummy"]["skills"] | {"rifles": 2}}
    table.do("amend", step=3, command=add("dummy", **fixed))
    table.do(
        "amend", step=4, insert=True, command={"do": "settings", "house": {"round_seconds": 5}}
    )
    sheet, house = table.state.combatants["dummy"].sheet, table.state.house
    assert (sheet.agility, sheet.armor, sheet.skills) == (6, 3, {"rifles": 2, "con": 1})
    assert (house.buy_hits, house.round_seconds) == (True, 5)


def test_a_spell_from_the_library_replays_as_it_was_then(table):
    table.library = Lore({"frost": Spell("frost", "combat", 1, Damage(3), name="Frost")})
    table.cast("frost", at("dummy"), hits=1)
    table.library = Lore({"frost": Spell("frost", "combat", 1, Damage(9), name="Frost")})
    table.do("amend", step=4, insert=True, command=blow("dummy", 1))
    assert table.boxes("dummy") == (5, 0)


def test_a_split_shrinks_and_says_so(table):
    table.cast("fireball", willing("dummy"), hits=5, spend={"drain": 4})
    table.do(
        "amend", step=5, insert=True, command={"do": "settings", "house": {"cap_net_hits": True}}
    )
    answer = reply(
        table.send(
            {"do": "amend", "step": 2, "command": add("mage", skills={"spellcasting": 1})},
        )
    )
    assert answer["warnings"] == ["Later, Mage has fewer net hits to spend: 1 in place of 4."]
    assert list(steps(table.history))[-1]["command"]["spend"] == {"drain": 1}


def test_all_that_cannot_be_played_is_named_at_once(table):
    table.cast("chaos", at("dummy"), hits=2)
    table.do("next")
    table.do("drop", spell="chaos")
    table.do("note", text="fine")
    table.do("summon", caster="mage", type="air", force=1, hits=3, spirit_hits=0)
    table.do("finish", worker="mage")
    before = table.history
    amend = {"do": "amend", "step": 5, "command": blow("mage", 30)}
    answer = reply(table.send(amend))
    assert (answer["refusal"], answer["steps"]) == ("replay_fails", [7, 9, 10])
    assert reply(table.send(amend | {"skip": [7]}))["steps"] == [9, 10]
    assert table.history is before
    assert reply(table.send(amend | {"skip": [7, 9, 10]}))["step"] == 5
    assert commands(table)[4:] == ["damage", "note"]


def test_turns_are_taken_in_the_same_order_whatever_the_initiative_now(table):
    table.until(2, "mage")
    table.do("amend", step=3, command=add("dummy", reaction=20))
    taken = [entry(table, step).played.turn for step in range(4, 9)]
    assert taken == ["gunner", "mage", "dummy", "gunner", "mage"]
    assert table.turns(2) == ["dummy", "dummy"]  # the one owed, then round 3


def test_a_round_still_opens_when_its_first_to_play_is_down(table):
    table.hurt("gunner", 1)
    table.until(2, "dummy")
    table.do("amend", step=5, command=blow("gunner", 30))
    assert (table.round, table.turn, table.state.clock % 60) == (2, "dummy", 3)
    assert commands(table).count("next") == 4


def test_someone_up_after_all_is_owed_this_turn_and_told_of_those_missed(table):
    table.hurt("mage", 30)
    table.until(2, "dummy")
    assert table.do("amend", step=5).warnings == ["turn_missed", "turn_owed"]
    assert table.turns(2) == ["mage", "gunner"]


def test_a_delay_belongs_to_who_made_it_and_the_turn_passes_without_it(table):
    table.do("next")
    table.do("delay")
    amend = {"step": 5, "insert": True, "command": blow("mage", 30)}
    assert table.send({"do": "amend", **amend}).steps == (6,)
    table.do("amend", **amend, skip=[6])
    assert (table.turn, table.state.combatants["gunner"].delayed) == ("dummy", False)


def test_the_turn_still_passes_when_the_step_that_passed_it_is_struck(table):
    table.do("remove", target="gunner")
    table.do("next")
    assert table.do("amend", step=5).warnings == []
    assert (table.turn, table.turns(1), table.round) == ("dummy", ["gunner"], 2)


def test_a_roll_that_a_player_never_made_is_reported():
    table = Table("gunner").add("dummy", player=True)
    table.do("condition", targets=["dummy"], name="surprised")
    table.attack("bow", {"id": "dummy"})
    assert table.do("amend", step=3).warnings == ["rolled_for_player"]


def test_a_save_edited_by_hand_is_reported(table):
    table.hurt("dummy", 2)
    hurt = replace(table.state.combatants["dummy"], physical=7)
    edited = replace(table.state, combatants=table.state.combatants | {"dummy": hurt})
    table.history = replace(table.history, state=edited)
    assert table.do("amend", step=5, command=blow("dummy", 3)).warnings == ["replay_differs"]
    assert table.boxes("dummy") == (3, 0)
    table.do("undo")
    assert table.state == edited


def test_a_line_keeps_what_it_said_first_and_the_players_never_see_that(table):
    table.do("edit", target="mage", hidden=True)
    table.hurt("gunner", 2)
    table.cast("manabolt", at("gunner"), hits=1)
    table.do("edit", target="mage", hidden=False)
    for boxes in (3, 4):
        table.do("amend", step=6, command=blow("gunner", boxes))
    table.do("amend", step=7, insert=True, command={"do": "note", "text": "x"})
    told = list(steps(table.history))
    assert told[5]["amended"] == ["Amended. It said: Gunner takes 2 physical."]
    assert told[6]["amended"] == ["Put in by an amendment."]
    known = recap(table.history, ["a"])
    assert "Gunner takes 4 physical." in known
    assert [word for word in ("Mage", "Manabolt", "Amended", "said") if word in known] == []


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"step": 9}, "no_such_step"),
        ({"step": 0}, "invalid_line"),
        ({"step": 4, "insert": True}, "nothing_to_insert"),
        ({"step": 3, "skip": [2]}, "skip_not_later"),
        ({"step": 3, "skip": [5]}, "skip_not_later"),
        ({"step": 1, "command": blow("dummy", 1)}, "unknown_combatant"),
        ({"step": 4, "command": {"do": "undo"}}, "invalid_line"),
    ],
)
def test_refusals(table, fields, refusal):
    assert table.refusal("amend", **fields) == refusal


def test_a_line_damaged_by_hand_stops_an_amendment_before_it(table):
    *lines, last = table.history.log
    damaged = Raw(bytes(last).replace(b'"start"', b'"strat"'))
    table.history = replace(table.history, log=(*lines, damaged))
    assert table.refusal("amend", step=3) == "step_unreadable"


def test_a_line_whose_command_is_whole_is_mended_by_a_replay_and_kept_by_undo(table):
    table.hurt("dummy", 2)
    *lines, last = table.history.log
    damaged = Raw(bytes(last).replace(b'"events"', b'"evnets"'))
    table.history = replace(table.history, log=(*lines, damaged))
    table.do("amend", step=5, command={"do": "note", "text": "before"}, insert=True)
    assert entry(table, 6).events == read_entry(last).events
    table.do("undo")
    assert table.history.log[-1] == damaged


@pytest.mark.parametrize("whole", range(8))
def test_undone_steps_are_redone_up_to_a_damaged_one(table, whole):
    stages = [table.history]
    for _ in range(7):
        table.hurt("dummy", 1)
        stages.append(table.history)
    table.do("undo", steps=7)
    assert table.history.redone() == stages[7]
    redo = [Raw(b"[]") if at == 6 - whole else one for at, one in enumerate(table.history.redo)]
    redone = replace(table.history, redo=tuple(redo)).redone()
    assert redone == replace(stages[whole], redo=tuple(redo[: 7 - whole]))


def test_the_whole_depth_of_undo_can_be_amended_and_no_more():
    table = Table("dummy")
    for _ in range(UNDO_STEPS):
        table.hurt("dummy", 0)
    before = table.history
    assert table.refusal("amend", step=1) == "step_too_old"
    table.do("amend", step=2, insert=True, command={"do": "note", "text": "early"})
    assert commands(table)[:3] == ["add", "note", "damage"]
    assert len(table.history.undo[-1]) < 12 * UNDO_STEPS  # the lines that stay are not copied
    table.do("undo")
    assert (table.state, table.history.log) == (before.state, before.log)
    table.do("undo", steps=table.history.undoable)
    assert table.history.undoable == 0


def test_someone_interrupted_has_had_their_turn_and_is_not_owed_one(table):
    table.do("delay")
    table.do("next")
    table.do("step_in", who="gunner")
    table.until(2, "gunner")
    assert table.do("amend", step=5, insert=True, command=blow("dummy", 30)).warnings == []
