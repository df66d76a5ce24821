"""A newer sheet brings only what has changed in it."""

import json

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from core.commands.fight.settings import WriteNote
from core.mechanics.people.newer_sheets import imported_sheet, karma_after_import, refreshed_sheet
from core.model.armory import ARMORY
from core.model.sheet import Sheet, WebExport
from core.play.outcomes import Refusal
from saves.files import save_format
from saves.timeline.amending import Amend
from saves.timeline.likeness import same_events
from sr54.api.headless import steps
from tests.core.fights import Fight
from tests.core.table import Table

GIVEN = Sheet("Kim", 3, 3, 3, 3, edge=3, skills={"dodge": 2}, spells=("heal",), weapons=("bow",))
BOW = ARMORY["bow"]


@pytest.mark.parametrize(
    ("field", "now", "newer", "merged"),
    [
        ("agility", 5, 3, 5),
        ("agility", 3, 2, 2),
        ("agility", 4, 4, 4),
        ("agility", 5, 4, 5),
        ("agility", 2, 4, 4),
        ("edge", 2, 3, 2),
        ("edge", 1, 2, 1),
        ("edge", 2, 4, 3),
        ("initiative", 9, 7, 7),
        ("skills", {"dodge": 3}, {"dodge": 2, "con": 1}, {"dodge": 3, "con": 1}),
        ("skills", {"dodge": 2, "con": 1}, {}, {"con": 1}),
        ("spells", ("heal", "light"), ("manabolt",), ("light", "manabolt")),
        ("spells", (), ("heal", "manabolt"), ("manabolt",)),
        (
            "weapons",
            ("bow", "grenade"),
            ("bow", "heavy_pistol"),
            ("bow", "grenade", "heavy_pistol"),
        ),
        ("weapons", (), (replace(BOW, damage=4),), ()),
        (
            "weapons",
            (replace(BOW, bonus=1),),
            (replace(BOW, damage=4),),
            (replace(BOW, bonus=1, damage=4),),
        ),
    ],
)
def test_each_field_is_merged(field, now, newer, merged):
    versions = (replace(GIVEN, **{field: value}) for value in (now, newer))
    assert refreshed_sheet(GIVEN, *versions) == replace(GIVEN, **{field: merged})


PLAYED = replace(
    GIVEN,
    edge=2,
    agility=4,
    initiative=9,
    skills={"dodge": 3, "con": 1},
    spells=("heal", "light"),
    weapons=(replace(BOW, bonus=1),),
)


def test_with_no_known_base_nothing_that_play_brought_is_lost():
    newer = replace(GIVEN, armor=2, skills={"dodge": 2, "rifles": 1}, weapons=("bow", "grenade"))
    skills, weapons = PLAYED.skills | {"rifles": 1}, (*PLAYED.weapons, "grenade")
    assert refreshed_sheet(None, PLAYED, newer) == replace(
        PLAYED, armor=2, skills=skills, weapons=weapons
    )
    export = WebExport(3, 5, 3, 3, edge=3, skills={"dodge": 2})
    assert imported_sheet(PLAYED, export) == replace(PLAYED, reaction=5, web=export)


def test_a_first_export_over_a_typed_sheet_changes_what_differs_from_that_sheet():
    merged = imported_sheet(PLAYED, WebExport(3, 1, 3, 3, edge=3), GIVEN)
    assert (merged.agility, merged.reaction, merged.edge) == (4, 1, 2)


@pytest.mark.parametrize(
    ("now", "last", "export", "left"),
    [
        (None, None, (0, 100), None),
        (None, None, (10, 100), 10),
        (12, None, (10, 100), 12),
        (15, (10, 100), (10, 100), 15),  # the same again
        (15, (10, 100), (15, 105), 15),  # the award is written on both
        (15, (10, 100), (3, 105), 3),  # and then spent on the web sheet
        (15, (10, 100), (2, 100), 7),  # spent there, and the award is only here
        (2, (10, 100), (2, 100), 2),  # spent on both
        (6, (10, 100), (15, 105), 11),  # a binding here, and an award there
        (15, (10, None), (15, None), 15),
        (15, (10, 100), (None, None), 15),
    ],
)
def test_karma_counts_once(now, last, export, left):
    def page(karma, total):
        return WebExport(1, 1, 1, 1, karma=karma, karma_total=total)

    assert karma_after_import(now, last and page(*last), page(*export)) == left


@pytest.fixture
def table():
    table = Table()
    table.add("mage", edge=2, spells=["heal"])
    table.given = to_builtins(table.state.combatants["mage"].sheet)
    table.do("roll", who="mage", attribute="agility", rolls={"test:mage": {"edge": "outright"}})
    table.do("learn", caster="mage", spell="light")
    table.do("finish", worker="mage")
    return table


def mage(history):
    sheet = history.state.combatants["mage"].sheet
    return sheet.edge, "light" in sheet.spells, sheet.armor


def test_burned_edge_and_a_cantrip_outlast_one_refresh_after_another(table):
    assert table.refusal("refresh", sheets={"mage": table.given}) == "nothing_changed"
    for armor in (4, 0, 2):
        table.do("refresh", sheets={"mage": table.given | {"armor": armor}})
        assert mage(table.history) == (1, True, armor)
    step = table.history.play(Amend(step=1, insert=True, command=WriteNote(text="first")))
    assert (mage(step.history), step.outcome.warnings) == ((1, True, 2), ())


def as_format_3(history, path):
    """Take out of a save what only format 4 writes of sheets."""
    save = json.loads(save_format.encode(history))
    del save["state"]["combatants"]["mage"]["given"]
    text = json.dumps(save | {"format": 3}).replace(', "whole": true', "")
    assert "whole" not in text
    return save_format.parse(text.encode(), path)


def test_a_refresh_of_format_3_replays_as_it_was_played(table, tmp_path):
    table.do("refresh", sheets={"mage": table.given | {"armor": 4}}, whole=True)
    old = as_format_3(table.history, tmp_path)
    step = old.play(Amend(step=1, insert=True, command=WriteNote(text="first")))
    assert (mage(step.history), step.outcome.warnings) == ((2, False, 4), ())
    assert [one["step"] for one in steps(step.history) if "amended" in one] == [1]


def test_a_weapons_edit_of_format_3_is_not_told_as_changed_by_a_replay(table):
    table.do("edit", target="mage", sheet=table.given | {"weapons": ["bow"]})
    told = table.do("weapon", target="mage", weapon=to_builtins(BOW) | {"range": 9}).outcome.events
    assert [said.kind for said in told] == ["armed", "edited"]
    assert same_events(told[:1], told)
    assert not same_events((), told)


def test_the_given_sheet_is_stored_only_while_the_sheet_departs_from_it(table):
    assert to_builtins(table.state.combatants["mage"].given) == table.given
    table.do("edit", target="mage", sheet=table.given)
    assert table.state.combatants["mage"].given == "unchanged"


@pytest.mark.parametrize("seed", range(4))
def test_no_other_command_changes_the_sheet_that_someone_was_given(seed):
    fight = Fight(seed)
    for _ in range(250):
        command, before = fight.command(), fight.table.state
        if isinstance(fight.table.send(command), Refusal) or command["do"] in ("refresh", "bring"):
            continue
        given = {c.person: c.given_sheet for c in before.everyone()}
        for c in fight.table.state.everyone():
            assert c.given_sheet == given.get(c.person, c.sheet), command
