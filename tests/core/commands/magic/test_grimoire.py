"""Section 6: each spell of the grimoire, and the cantrips."""

from collections import Counter

import pytest

from core.model.grimoire import GRIMOIRE
from tests.core.table import Table, at, willing

# Each line is a spell, its DV and its traits; * marks a sustained one. A DV that varies is given
# for toxin 5, and for a target with 10 physical boxes and 3 of overflow.
BOOK = {
    "combat": """
        manabolt 1 direct
        shocking_grasp 1 indirect touch electricity
        acid_stream 2 indirect acid
        fireball 4 indirect area fire
        ice_sheet 2 area""",
    "detection": """
        analyze_device* 1 active directional
        analyze_truth* 1 active directional
        clairaudience* 1 passive area
        clairvoyance* 1 passive directional
        detect_enemies* 3 active extended
        detect_individual* 1 active area
        mindlink* 1 passive
        mind_probe* 3 active directional
        combat_sense* 1 passive""",
    "health": """
        antidote* 3
        decrease_agility* 3
        resist_pain* 4
        heal 8
        stabilize 3""",
    "illusion": """
        phantasm* 3 multisensory area
        camouflage* 1 multisensory
        chaos* 2
        distraction* 1 multisensory
        invisibility* 2
        mask* 2 multisensory
        chaotic_world* 4 area""",
    "manipulation": """
        mana_barrier* 1
        physical_barrier* 3
        magic_fingers* 1
        control_actions* 2
        control_emotions* 1
        control_thoughts* 4
        poltergeist* 2 area
        levitate* 3""",
}
SPELLS = {
    name.rstrip("*"): (category, int(dv), set(traits), name.endswith("*"))
    for category, lines in BOOK.items()
    for name, dv, *traits in map(str.split, lines.strip().splitlines())
}
CANTRIPS = [id for id in GRIMOIRE if id not in SPELLS]


@pytest.fixture
def table():
    return Table("mage", "dummy", "paul", "gunner")


@pytest.mark.parametrize("id", SPELLS)
def test_the_table(table, id):
    table.hurt("dummy", 13)
    table.cast(id, willing("dummy"), hits=3, rating=5)
    found = GRIMOIRE[id].category, table["mage"].stun, set(GRIMOIRE[id].traits), id in table.spells
    assert found == SPELLS[id]


def test_each_of_the_34_spells_has_a_test_of_its_effect():
    assert {id for id, spell in GRIMOIRE.items() if not spell.cantrip} == set(SPELLS)
    assert len(SPELLS) == 34
    assert [id for id in SPELLS if f"test_{id}" not in globals()] == []


def test_manabolt(table):
    assert table.cast("manabolt", at("paul", 1), hits=4).pools["paul"] == 4
    assert table.boxes("paul") == (2 + 3 - 2, 0)


def test_shocking_grasp(table):
    assert table.cast("shocking_grasp", at("paul", 1), hits=3).pools["paul"] == 7
    assert (table.boxes("paul"), table["paul"].conditions) == ((4 + 2 - 2, 0), [])


def test_acid_stream(table):
    table.cast("acid_stream", at("dummy", 2), hits=2)
    assert table.cast("acid_stream", at("dummy", 2), hits=3).pools["dummy"] == 5
    assert table.boxes("dummy") == (5, 0)


def test_fireball(table):
    table.cast("fireball", at("dummy", 1), at("paul", 2), at("gunner", 4), hits=4)
    assert [table[id].physical for id in ("dummy", "paul", "gunner")] == [7, 4, 0]


def test_ice_sheet(table):
    table.do("defend", caster="mage", dice={"dummy": 2})
    played = table.cast("ice_sheet", at("dummy", 1), at("paul", 2), hits=3, spend={"drain": 1})
    assert played.pools == {"mage": 12, "dummy": 2, "paul": 3}
    assert (table["dummy"].conditions, table["paul"].conditions) == (["prone"], [])
    assert (table["dummy"].defense_dice, table.boxes("dummy")) == (2, (0, 0))


def test_analyze_device(table):
    table.cast("analyze_device", {"object": 3}, hits=4)
    ticked = {f"test:{id}": {"ticked": ["analyze_device"]} for id in ("mage", "dummy")}
    assert table.pool("mage", "intelligence", modifier=-3) == 3
    assert table.pool("mage", "intelligence", modifier=-3, rolls=ticked) == 5
    assert table.pool("dummy", "agility", modifier=-3, rolls=ticked) == 1


def test_analyze_truth(table):
    table.cast("analyze_truth", at("dummy", 1), threshold=4, hits=3)
    assert table.spells == {}
    table.cast("analyze_truth", at("dummy", 1), threshold=4, hits=4)
    assert table.spells == {"analyze_truth": {"dummy": 3}}


def test_clairaudience(table):
    assert table.cast("clairaudience", {"id": "dummy"}, {"id": "paul"}, hits=2).pools == {
        "mage": 12
    }
    heard = table.do("notice", spell="clairaudience", threshold=2, hits=3)
    assert (heard.pools, heard.fact("tests", "grade")) == ({"mage": 6}, "normal")


def test_clairvoyance(table):
    table.cast("clairvoyance", hits=1)
    assert table.do("notice", spell="clairvoyance").pools == {"mage": 6}
    assert table.do("notice", spell="clairvoyance", exotic=True).pools == {"mage": 12}


def test_detect_enemies(table):
    table.add("troll", signature=1).add("rat", signature=3)
    table.cast("detect_enemies", at("troll"), at("dummy"), at("rat"), at("paul", 2), hits=2)
    assert table.spells == {"detect_enemies": {"troll": 2, "dummy": 2}}


def test_detect_individual(table):
    table.cast("detect_individual", at("dummy"), hits=1)
    assert table.spells == {}
    table.cast("detect_individual", willing("dummy"), threshold=0, hits=0)
    assert table.spells == {"detect_individual": {"dummy": 1}}


def test_mindlink(table):
    table.cast("mindlink", {"id": "mage"}, at("dummy", 4), at("paul", 4), hits=2)
    assert table.spells == {"mindlink": {"mage": 2, "dummy": 2, "paul": 2}}


def test_mind_probe(table):
    probe = table.cast("mind_probe", at("dummy", 1), hits=5, spend={"drain": 2})
    assert probe.fact("holds_probe", "grade") == "good"


def test_combat_sense(table):
    table.cast("combat_sense", {"id": "paul"}, hits=2)
    assert table.attack("light_pistol", at("paul"), hits=0).pools["paul"] == 6
    table.hurt("paul", 8)
    assert table.attack("light_pistol", at("paul"), hits=0).pools["paul"] == 6 - 4 + 2
    assert table.cast("acid_stream", at("paul"), hits=0).pools["paul"] == 7 - 4 + 2
    assert table.pool("paul", "agility", "pistols") == 8 - 4


def test_antidote(table):
    assert table.refusal("cast", caster="mage", spell="antidote") == "needs_toxin"
    table.cast("antidote", willing("gunner"), rating=6, hits=2)
    assert table["mage"].stun == 4
    assert table.do("toxin", target="gunner", rating=6).pools == {"": 6 - 1 - 2}
    assert table.do("toxin", target="gunner", rating=7).pools == {"": 7 - 1}
    assert table.do("toxin", target="gunner", rating=6, antidote=False).pools == {"": 6 - 1}
    table.cast("manabolt", at("gunner"), hits=1)
    assert (table["gunner"].physical, table["gunner"].physical_max) == (2, 11)


def test_decrease_agility(table):
    table.cast("decrease_agility", at("gunner"), hits=2)
    # A lower attribute is not a penalty, so no bonus makes up for it.
    assert table.attack("light_pistol", at("dummy"), hits=0).pools["gunner"] == 8
    table.cast("decrease_agility", at("gunner"), hits=9)
    assert (table.pool("gunner", "agility", "rifles"), table.pool("gunner", "reaction")) == (5, 3)


def test_resist_pain(table):
    table.hurt("dummy", 8)
    table.cast("resist_pain", willing("dummy"), hits=3)
    assert (table["dummy"].wound_modifier, table.pool("dummy", "agility")) == (-1, 3)
    table.cast("resist_pain", willing("dummy"), hits=6)
    assert (table["dummy"].wound_modifier, table["mage"].stun) == (0, 4 + 4)
    assert table.pool("dummy", "agility", modifier=-1) == 3


def test_heal(table):
    table.hurt("dummy", 6)
    table.hurt("dummy", 2, "stun")
    table.cast("heal", willing("dummy"), hits=4, spend={"drain": 1})
    assert (table.boxes("dummy"), table["mage"].stun) == ((3, 2), 6 - 2 - 1)


def test_heal_counts_boxes_from_drain_and_leaves_them(table):
    table.add("elsa").hurt("elsa", 2)
    table.do("summon", caster="elsa", type="air", force=5, hits=0, spirit_hits=3)
    table.do("finish", worker="elsa")
    assert table.cast("heal", willing("elsa"), hits=6).warnings == ["drain_not_healed"]
    assert (table["elsa"].physical, table["elsa"].drain, table["mage"].stun) == (3, 3, 5 - 2)


def test_heal_raises_the_dying_who_resist_unless_the_gm_says_so(table):
    table.hurt("dummy", 12)
    assert "dummy" in table.cast("heal", at("dummy"), hits=1).pools
    assert (table["dummy"].state, table["dummy"].overflow) == ("ok", 0)


def test_stabilize(table):
    table.hurt("dummy", 12)
    table.cast("stabilize", willing("dummy"), hits=0)
    assert table["dummy"].state == "dying"
    table.cast("stabilize", willing("dummy"), hits=1)
    table.do("wait", minutes=60)
    assert (table["dummy"].state, table["dummy"].overflow, table["mage"].stun) == ("stable", 2, 4)


def test_phantasm(table):
    table.cast("phantasm", at("dummy", 1), at("paul", 3), hits=3)
    assert (table.spells, table.pool("dummy", "agility")) == ({"phantasm": {"dummy": 2}}, 4)


def test_camouflage(table):
    table.cast("camouflage", willing("paul"), hits=2)
    assert table.pool("paul", "agility", "sneaking") == 7
    assert table.pool("paul", "agility", "sneaking", modifier=-3) == 6
    assert table.pool("paul", "agility", "dodge", modifier=-3) == 4


def test_chaos(table):
    table.cast("chaos", at("paul", 1), hits=3)
    assert table.attack("heavy_pistol", at("dummy"), attacker="paul").pools["paul"] == 8 - 2 + 1
    assert table.cast("mask", at("paul")).pools["paul"] == 2


def test_distraction(table):
    table.cast("distraction", at("paul"), hits=3)
    assert table.pool("paul", "intelligence", "perception") == 4
    assert table.pool("paul", "agility", "pistols") == 8


def test_invisibility(table):
    table.cast("invisibility", willing("dummy"), hits=3)
    look = table.do("roll", who="paul", attribute="intelligence", skill="perception", spot="dummy")
    assert table["dummy"].signature == look.fact("tests", "threshold") == 2 + 6


def test_mask(table):
    before = table["dummy"]
    table.cast("mask", willing("dummy"), hits=2)
    assert (table.spells, table["dummy"]) == ({"mask": {"dummy": 2}}, before)


def test_chaotic_world(table):
    table.cast("chaotic_world", at("paul"), at("gunner", 2), hits=3)
    assert [table.pool(id, "agility", "pistols") for id in ("paul", "gunner")] == [5, 9]


def test_mana_barrier(table):
    wall = table.cast("mana_barrier", hits=4)
    facts = [wall.fact("holds_mana_barrier", name) for name in ("meters", "structure", "left")]
    assert facts == [6, 8, 8]


def test_physical_barrier(table):
    assert table.cast("physical_barrier", hits=3).fact("holds_barrier", "structure") == 6
    assert "missed" in table.attack("light_pistol", barrier="physical_barrier", hits=2).events
    shot = table.attack("light_pistol", barrier="physical_barrier", hits=4)
    assert (shot.pools, shot.fact("barrier_hit", "left")) == ({"gunner": 10}, 6 - 2 - 1)
    table.attack("light_pistol", barrier="physical_barrier", hits=4)
    assert table.spells == {}


def test_magic_fingers(table):
    table.cast("magic_fingers", hits=5)
    for attribute in ("agility", "reaction"):
        assert table.do("handle", spell="magic_fingers", attribute=attribute).pools == {"mage": 3}


def uses_the_casters_action(table, spell):
    table.cast(spell, at("dummy"), hits=2)
    table.until(1, "mage")
    order = table.do("control", spell=spell)
    return order.warnings == [] and table.cast("flame").warnings == ["action_spent"]


def test_control_actions(table):
    assert uses_the_casters_action(table, "control_actions")


def test_control_thoughts(table):
    assert uses_the_casters_action(table, "control_thoughts")


def test_control_emotions(table):
    table.cast("control_emotions", at("paul"), hits=3)
    plain = table.do("roll", who="paul", attribute="charisma").rolls["paul"]
    assert (plain.size, [offer.value for offer in plain.pool.offers]) == (4, [-3])
    assert (
        table.pool("paul", "charisma", rolls={"test:paul": {"ticked": ["control_emotions"]}}) == 1
    )


def test_poltergeist(table):
    table.cast("poltergeist", at("dummy"), hits=3)
    assert table.pool("dummy", "agility") == 4
    assert table.pool("dummy", "agility", rolls={"test:dummy": {"ticked": ["poltergeist"]}}) == 1
    table.do("start")
    assert table.do("pelt", spell="poltergeist", target=at("dummy", 1)).pools == {"dummy": 3}
    assert table.boxes("dummy") == (1 + 2, 0)
    assert table.refusal("pelt", spell="poltergeist", target=at("dummy")) == "once_a_round"
    table.until(2, "mage")
    table.do("pelt", spell="poltergeist", target=at("dummy", 3))
    assert table.boxes("dummy") == (3, 0)


@pytest.mark.parametrize(("weight", "successes"), [(0, 4), (200, 4), (201, 3), (800, 1)])
def test_levitate(table, weight, successes):
    lifted = table.cast("levitate", willing("dummy"), weight=weight, hits=4)
    assert lifted.fact("holds_levitation", "meters") == 6 * successes


def test_the_book_has_sixteen_cantrips():
    counts = {"combat": 5, "detection": 3, "health": 2, "illusion": 2, "manipulation": 4}
    assert Counter(GRIMOIRE[id].category for id in CANTRIPS) == counts


@pytest.mark.parametrize("id", CANTRIPS)
def test_a_cantrip_has_no_roll_no_drain_and_no_effect_on_any_number(table, id):
    table.hurt("dummy", 3, "stun")
    before = table.shown
    assert table.cast(id, {"id": "dummy"}).rolls == {}
    assert table.shown == before


def test_a_cantrip_can_be_sustained_but_not_overcast(table):
    table.cast("light", sustain=True)
    assert list(table.spells) == ["light"]
    assert table.refusal("cast", caster="mage", spell="light", overcast=1) == "only_a_cantrip"


def test_learning_a_cantrip_takes_six_hours_and_one_karma():
    table = Table("elsa")
    assert table.refusal("learn", caster="elsa", spell="fireball") == "not_a_cantrip"
    table.do("learn", caster="elsa", spell="flame")
    table.do("wait", minutes=359)
    assert "spell_not_known" in table.cast("flame", caster="elsa").warnings
    table.do("wait", minutes=1)
    assert table.cast("flame", caster="elsa").warnings == []
    assert (table["elsa"].karma_spent, table.boxes("elsa")) == (1, (0, 0))
    assert table.refusal("learn", caster="elsa", spell="flame") == "already_known"
