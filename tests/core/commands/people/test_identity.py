"""Someone is the same person from joining to leaving, and nobody inherits their past."""

import msgspec
import pytest
from msgspec.structs import replace

from core.mechanics.integrity import find_integrity_error
from core.play.outcomes import Refusal
from core.secrecy.masks import Masks
from core.secrecy.players_log import players_entry
from core.secrecy.sightings import Sightings
from saves.files.encounter_file import EncounterFile
from saves.timeline.stages import entries
from sr54.api.headless import one_page_summary, recap
from tests.core.fights import SIDES, Fight
from tests.core.table import SHEETS, Table, at
from tests.saves.files.test_formats import FORMATS

JOHNSON = {"side": "gang", "sheet": SHEETS["dummy"] | {"name": "Mr Johnson"}}


@pytest.fixture
def table():
    return Table().add("paul", side="runners", player=True).add("mage", side="runners")


def theirs(table):
    return recap(table.history, ["runners"])


def bring(table, source, side="runners", **fields):
    return table.do("bring", source=msgspec.to_builtins(source.state), side=side, **fields)


@pytest.mark.parametrize("newcomer", [{}, {"reserve": True}, {"hidden": True}, {"alias": "Fixer"}])
@pytest.mark.parametrize("id", [{}, {"id": "mr-johnson"}])
def test_a_newcomer_with_the_same_id_changes_no_old_line(table, id, newcomer):
    table.do("start")
    table.do("add", alias="Masked man", **JOHNSON | id)
    table.attack("heavy_pistol", at("paul", 0), attacker="mr-johnson", hits=1)
    table.do("remove", target="mr-johnson")
    before = theirs(table)
    table.do("add", **JOHNSON | id | newcomer)
    assert "Masked man attacks" in before
    assert theirs(table) == before
    table.hurt("mr-johnson", 1)


def test_someone_who_is_removed_and_added_again_gets_no_number(table):
    table.do("remove", target="mage")
    table.add("mage", side="runners").hurt("mage", 1)
    assert "- Mage takes 1 physical." in theirs(table)


@pytest.mark.parametrize("change", [{"hidden": True}, {"alias": "Flame"}])
def test_a_spirit_that_changed_sides_is_masked_in_its_earlier_lines(table, change):
    table.spirit()
    table.hurt("ash", 2)
    table.do("edit", target="ash", side="gang")
    table.do("edit", target="ash", **change)
    assert "Fire spirit" not in theirs(table)
    assert ("Flame takes 2" in theirs(table)) == ("alias" in change)


def test_a_spirit_is_one_person_from_its_summoning_on(table):
    table.do("summon", caster="mage", id="wisp", type="water", force=3, hits=3, spirit_hits=0)
    table.do("finish", worker="mage")
    assert "water" in theirs(table).lower()
    table.do("edit", target="wisp", hidden=True)
    assert "water" not in theirs(table).lower()


def test_two_spirits_of_one_id_have_figures_of_their_own(table):
    for force, boxes in ((5, 4), (2, 3)):
        table.spirit(force=force)
        table.hurt("ash", boxes)
        table.do("release", spirit="ash")
    for sides in (None, ["runners"]):
        page = one_page_summary(table.history, sides)
        assert "Fire spirit 5 · took 4" in page
        assert "Fire spirit 2 · took 3" in page


def test_those_who_shared_an_id_in_a_save_of_format_2_are_told_apart():
    history = EncounterFile(FORMATS / "warehouse-2.json").history
    assert "Masked man attacks Paul" in recap(history, ["runners"])
    assert "Fire spirit 5 · took 4" in one_page_summary(history, None)


@pytest.mark.parametrize("saved_in", [2, 3])
def test_someone_renamed_where_they_came_from_is_not_brought_twice(table, saved_in):
    if saved_in == 2:
        table.history = EncounterFile(FORMATS / "warehouse-2.json").history
    lab = Table(seed=2)
    bring(lab, table)
    count, sheet = len(lab.order), msgspec.to_builtins(table.state.combatants["paul"].sheet)
    table.do("edit", target="paul", sheet=sheet | {"name": "Saul"})
    assert "replaces_combatant" in bring(lab, table).warnings
    assert (len(lab.order), lab["paul"].name) == (count, "Saul")


def test_a_row_goes_to_its_own_person_before_a_namesake(table):
    lab = Table(seed=2)
    bring(lab, table)
    table.do("edit", target="mage", sheet=SHEETS["mage"] | {"name": "Sage"})
    table.add("new", "mage", side="runners", name="Mage")
    bring(lab, table)
    assert (lab["mage"].name, lab["new"].name) == ("Sage", "Mage")


def test_those_who_join_as_newcomers_are_other_people(table):
    lab = Table(seed=2)
    bring(lab, table)
    bring(lab, table, join=True)
    assert len({c.person for c in lab.state.everyone()}) == 4


def test_an_amendment_keeps_everyones_identity_even_in_a_copy(table):
    people = {c.id: c.person for c in table.state.everyone()}
    table.history = replace(table.history, state=replace(table.state, seed=99))
    table.do("amend", step=1, insert=True, command={"do": "add", **JOHNSON})
    now = {c.id: c.person for c in table.state.everyone()}
    assert people.items() < now.items()
    assert len(set(now.values())) == 3


def test_a_row_that_was_pasted_by_hand_with_its_identity_is_named(table):
    twin = replace(table.state.combatants["paul"], id="twin")
    state = replace(table.state, combatants=table.state.combatants | {"twin": twin})
    assert find_integrity_error(state).kind == "person_twice"


def churn(fight):
    """Someone leaves and a newcomer takes their id, or someone is moved, masked or unmasked."""
    id = fight.anyone()
    if fight.chance(0.5):
        secret = fight.sometimes(0.3, hidden=True, reserve=True, alias=fight.new_name())
        yield {"do": "remove", "target": id}
        yield {"do": "add", "id": id} | fight.do_add() | secret
    else:
        yield {"do": "edit", "target": id, "side": fight.pick(SIDES)}
        masks = {"alias": fight.pick(("", fight.new_name()))}, {"hidden": fight.chance(0.5)}
        yield {"do": "edit", "target": id} | fight.pick(masks)


@pytest.mark.parametrize("seed", range(12))
def test_in_random_fights_that_reuse_ids_and_change_sides_nothing_secret_shows(seed):
    """Each person is followed here by their place in the joining order, not by their identity."""
    fight, last_seen, named, reused = Fight(seed), {}, [], 0
    table = fight.table
    start, side = len(table.history.log), table.state.players_side()
    while len(named) < 80:
        for command in list(churn(fight)) if fight.chance(0.25) else [fight.command()]:
            before = table.state
            if command["do"] == "bring" or isinstance(table.send(command), Refusal):
                continue
            reused += "id" in command and command["do"] == "add"
            cast = before.combatants | table.state.combatants
            named.append({id: c.joined for id, c in cast.items()})
            last_seen |= {c.joined: c.who for c in cast.values()}
            side = side or table.state.players_side()
            assert (
                not table.round or command["do"] == "settings" or table.state.players_side() == side
            )
            side = table.state.players_side()
    log = entries(table.history)
    masks = Masks(table.state, SIDES[:1], Sightings(log), lambda *thing: repr(thing))
    for entry, places in zip(log[start:], named, strict=True):
        people = (who for said in entry.events for who in said.people() if who.id in places)
        behind = {masks.masked(who).id: places[who.id] for who in people if not who.hidden}
        for said in players_entry(entry, masks).events:
            for who in (who for who in said.people() if who.id in behind):
                now = last_seen[behind[who.id]]
                assert not now.hidden, said
                assert who.name == now.alias or not now.alias, said
                assert now.alias or who.name not in {one.alias for one in last_seen.values()} - {""}
    assert reused > 3


@pytest.mark.parametrize("change", [{"hidden": True}, {"alias": "Masked man"}])
def test_someone_brought_in_over_their_namesake_takes_that_rows_past(table, change):
    other = Table(seed=2)
    for one in (table, other):
        one.do("add", **JOHNSON)
    table.hurt("mr-johnson", 1)
    bring(table, other, "gang")
    table.do("edit", target="mr-johnson", **change)
    assert "Johnson" not in theirs(table)


def test_someone_of_format_2_is_known_when_they_come_back_under_another_name(table):
    table.history, lab = EncounterFile(FORMATS / "warehouse-2.json").history, Table(seed=2)
    bring(lab, table)
    table.do("amend", step=1, insert=True, command={"do": "add", "id": "first", **JOHNSON})
    lab.do("edit", target="ni", sheet=SHEETS["mage"] | {"name": "Nia"})
    bring(table, lab)
    assert (table["ni"].name, "ni-2" in table) == ("Nia", False)


def test_bringing_someone_in_before_they_were_added_makes_two_people():
    table = Table("paul", "ni")
    source = msgspec.to_builtins(table.state)
    table.do("amend", step=2, insert=True, command={"do": "bring", "source": source, "side": ""})
    assert len({c.person for c in table.state.everyone()}) == len(table.state.combatants) == 3
