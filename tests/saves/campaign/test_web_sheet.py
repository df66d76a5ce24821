import pytest
from msgspec.structs import replace

from core.model.monitors import physical_max, stun_max
from saves.campaign import character_file
from saves.campaign.web_sheet import lacks_magic
from saves.files.disk import FileProblem
from tests.saves.campaign.web_sheets import TROLL, WITCH, export


def read_sheet(path):
    return character_file.read(path).onto(None)


@pytest.fixture
def read(tmp_path):
    def read(content, name="sheet.json"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_sheet(tmp_path / name)

    return read


@pytest.fixture
def imported(tmp_path):
    def imported(content):
        (tmp_path / "again.json").write_text(content, "utf-8")
        return character_file.read(tmp_path / "again.json")

    return imported


def test_a_tough_troll(read):
    sheet = read(TROLL)
    assert (sheet.name, sheet.agility, sheet.reaction, sheet.intelligence) == ("Gros Noël", 3, 2, 1)
    assert (sheet.edge, sheet.body, physical_max(sheet), stun_max(sheet)) == (2, 3, 13, 9)
    assert (sheet.skills, sheet.signature, sheet.player) == ({"unarmed": 4, "dodge": 2}, 1, True)
    assert not lacks_magic(sheet)


def test_an_ork_has_body_1_and_no_name_takes_the_files(read):
    sheet = read(export(metatype="ork"), "Grunt.json")
    assert (sheet.name, sheet.body, sheet.skills) == ("Grunt", 1, {})


def test_magic_skills_call_for_a_magic_rating(read):
    assert lacks_magic(read(WITCH))


def test_a_file_resaved_by_notepad_reads_the_same(read):
    resaved = read(TROLL.replace("\n", "\r\n").encode("utf-8-sig"))
    assert replace(resaved, web=None) == replace(read(TROLL), web=None)


def test_control_characters_do_not_reach_the_name(read):
    assert read(export("A\x1b[31m\nB")).name == "A [31m B"


def test_importing_again_keeps_what_the_web_sheet_cannot_hold(read, imported):
    old = replace(read(WITCH), magic=5, armor=2, spells=("heal",), intelligence=1, web=None)
    new = imported(WITCH).onto(old)
    assert (new.magic, new.armor, new.spells, new.intelligence) == (5, 2, ("heal",), 5)


@pytest.mark.parametrize(
    ("content", "kind", "detail"),
    [
        ("", "empty", ""),
        (TROLL[:90], "cut_short", ""),
        ("<html>", "not_json", ""),
        ('{"format": 1}', "not_a_sheet", "metatype"),
        (TROLL.encode("utf-16"), "not_utf8", ""),
        (TROLL.encode("cp1252"), "not_utf8", ""),
        (export(agility="three"), "bad_field", "attribute.agility"),
        (export(edge="100"), "bad_field", "attribute.edge"),
        (export(karma=(1e300, 0)), "bad_field", "karma.good"),
        (export(metatype="pixie"), "bad_field", "metatype"),
    ],
)
def test_any_other_file_gets_its_cause(read, content, kind, detail):
    with pytest.raises(FileProblem) as caught:
        read(content)
    assert caught.value.kind == kind
    assert detail in caught.value.detail


def test_qualities_come_from_the_metatype_and_the_list(read):
    sheet = read(export(metatype="dwarf", quality=["ambidextry", None, "point_blank"]))
    assert sheet.qualities == ("toxin_resistant", "thermographic", "ambidextrous", "point_blank")
    assert read(TROLL).qualities == ("reach", "thermographic")


def test_vision_and_the_astral_qualities_are_kept(read):
    listed = ["vision_low-light", "vision_thermographic", "vision_astral", "astral_projection"]
    sheet = read(export(metatype="elf", quality=listed))
    assert sheet.qualities == ("low_light", "thermographic", "astral_sight", "projection")


def test_an_emptied_box_is_0_and_a_leading_zero_is_nothing(read):
    assert read(export(skill={"pistols": "", "dodge": "04"})).skills == {"dodge": 4}


def test_typed_ratings_lose_the_skills_which_warns_and_erases_none(read, imported):
    typed = imported(export(agility="3"))
    assert (typed.may_lack_skills, imported(TROLL).may_lack_skills) == (True, False)
    assert typed.onto(read(TROLL)).skills == {"unarmed": 4, "dodge": 2}


def test_a_total_of_null_shows_a_typed_skill_beside_a_clicked_one_and_lowers_none(read, imported):
    typed = imported(export(skill={"unarmed": "1", "pistols": "2"}, karma=(0, None)))
    assert typed.may_lack_skills
    assert typed.onto(read(TROLL)).skills == {"unarmed": 4, "dodge": 2, "pistols": 2}


def test_an_export_with_no_karma_at_all_shows_no_typed_skill(imported):
    assert not imported(TROLL.replace('"karma"', '"other"')).may_lack_skills


@pytest.mark.parametrize("skill", ["assensing", "astral_combat"])
def test_an_astral_skill_comes_with_astral_sight(read, skill):
    assert read(export(skill={skill: "2"})).qualities == ("astral_sight",)
    assert read(export(skill={skill: "0"})).qualities == ()
