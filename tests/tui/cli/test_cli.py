"""The command line, run as users run it."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest

from saves.campaign import library
from sr54.api.scripting import new_save
from sr54.words import i18n
from tests.platforms import SR54, needs_posix
from tests.saves.campaign.web_sheets import TROLL, WITCH, export
from tests.saves.files.test_formats import FORMATS
from tests.tui.cli import forking
from tests.tui.gm import demo_file

JOE = {"name": "Joé", "agility": 3, "reaction": 3, "intelligence": 3, "charisma": 3}
ADD = json.dumps({"do": "add", "id": "joe", "sheet": JOE}, ensure_ascii=False)
HIT = '{"do": "damage", "target": "joe", "boxes": 2, "kind": "stun"}'


def sr54(*arguments, text="", status=0, **env):
    """In a fork, unless the test is about the environment that a new process starts in."""
    words = list(map(str, arguments))
    if env:
        options = {"capture_output": True, "encoding": "utf-8", "env": os.environ | env}
        done = subprocess.run([*SR54, *words], input=text, **options)
    else:
        done = forking.run(words, text)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr if status != 1 else done.stdout


@pytest.fixture
def file(tmp_path):
    return new_save(tmp_path / "fight.json", seed=1).path


def joe(file):
    return json.loads(sr54("show", file, "--json"))["combatants"]["joe"]


def test_new_refuses_to_overwrite(file):
    before = file.read_bytes()
    assert "already exists" in sr54("new", file, status=2)
    assert file.read_bytes() == before


def test_apply_stops_at_the_first_refusal_and_keeps_what_came_before(file):
    bad = '{"do": "damage", "target": "joe", "boxes": -1}'
    replies = [
        json.loads(line)
        for line in sr54("apply", file, text=f"{ADD}\n\n{HIT}\n{bad}\n{HIT}", status=1).splitlines()
    ]
    assert [reply["ok"] for reply in replies] == [True, True, False]
    assert replies[-1]["refusal"] == "invalid_line"
    assert "Line 4" in replies[-1]["message"]
    assert "boxes" in replies[-1]["message"]
    assert joe(file)["stun"] == 2


def test_a_command_file_from_notepad(file, tmp_path):
    (tmp_path / "c.txt").write_bytes(f"{ADD}\r\n{HIT}\r\n\r\n".encode("utf-8-sig"))
    sr54("apply", file, tmp_path / "c.txt")
    assert (joe(file)["name"], joe(file)["stun"]) == ("Joé", 2)


@pytest.mark.parametrize("verb", [(), ("show",), ("apply",), ("export",), ("watch",), ("recover",)])
def test_a_file_that_cannot_be_opened(verb, tmp_path):
    assert "nowhere.json" in sr54(*verb, tmp_path / "nowhere.json", status=2)
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_save_offers_its_good_copy(file):
    sr54("apply", file, text=f"{ADD}\n{HIT}")
    file.write_text("")
    assert f"sr54 recover {file}" in sr54("show", file, status=2)
    assert joe(sr54("recover", file).strip())["stun"] == 2


def test_the_headless_commands_do_not_import_textual(file, tmp_path):
    for arguments in (
        ("new", tmp_path / "b.json"),
        ("apply", file),
        ("show", file),
        ("export", file),
    ):
        imports = sr54(*arguments, text=ADD, PYTHONPROFILEIMPORTTIME="1")
        assert "msgspec" in imports
        assert "textual" not in imports


def test_an_encounter_of_the_data_folder_goes_by_its_bare_name():
    demo_file()
    assert "Brick" in sr54("show", "dockside-ambush")
    assert "no such file" in sr54("show", "dockside-ambush.json", status=2)


def test_the_order_holds_everyone_with_reserves_last():
    path = demo_file({"do": "edit", "target": "brick", "reserve": True}).path
    shown = json.loads(sr54("show", path, "--json"))
    assert (len(shown["order"]), shown["order"][-1], shown["turn"]) == (9, "brick", "ni")


def test_show_as_a_table():
    table = sr54("show", demo_file().path)
    assert "►  5 G Brick         ···· ··· ··· ··    · ·· ··· ··" in table
    assert "Hex → Hex 2/2, Brick 3/3" in table


def test_the_language_follows_the_flag_then_the_setting_then_the_locale(home):
    path = demo_file().path
    assert "Esprit du feu" in sr54("show", path, LANG="fr_FR.UTF-8")
    (home / "settings.toml").write_bytes('lang = "en"\r\n'.encode("utf-8-sig"))
    assert "Fire spirit" in sr54("show", path, LANG="fr_FR.UTF-8")
    assert "Esprit du feu" in sr54("--lang", "fr", "show", path)
    assert "Esprit du feu" in sr54("show", path, "--lang", "fr")
    assert "Commandes" in sr54("--lang", "fr", "--help")
    assert "Créer une rencontre vide." in sr54("--lang", "fr", "--help")


def test_a_wrong_setting_is_named(home):
    home.mkdir()
    (home / "settings.toml").write_text('lang = "de"')
    assert "settings.toml" in sr54("show", "x", status=2)


def test_import(file, tmp_path):
    (tmp_path / "t.json").write_text(TROLL, "utf-8")
    (tmp_path / "w.json").write_text(WITCH, "utf-8")
    assert "Gros Noël joins." in sr54("import", tmp_path / "t.json", "--to", file)
    assert "Magic is missing" in sr54("import", tmp_path / "w.json")
    assert "missing" not in sr54("import", tmp_path / "w.json", "--magic", 4)
    assert {name: sheet.magic for name, sheet in library.load().sheets.items()} == {"Ysolde": 4}
    assert "not an export" in sr54("import", file, status=2)


def test_export_for_the_gm_and_for_the_players():
    path = demo_file(
        {"do": "edit", "target": "hex", "hidden": True},
        {
            "do": "cast",
            "caster": "hex",
            "spell": "manabolt",
            "targets": [{"id": "ni", "hits": 0}],
            "hits": 3,
        },
        {"do": "note", "text": "# <b>*a twist*"},
        {"do": "attack", "attacker": "ni", "targets": [{"id": "brick", "hits": 0}], "hits": 2},
    ).path
    whole = sr54("export", path)
    assert whole.startswith("# Dockside ambush\n\n## Round 1 · 22:00\n")
    assert "- Hex casts Manabolt at Ni." in whole
    assert r"Note: \# \<b\>\*a twist\*" in whole
    assert sr54("export", path, "--players").splitlines()[4:] == [
        "- Ni takes 4 physical.",
        "- Ni attacks Brick (Heavy pistol). Brick is hit.",
    ]


def test_amend_and_log(file):
    note = '{"do": "note", "text": "hi"}'
    replies = sr54("apply", file, text="\n".join((ADD, HIT, note))).splitlines()
    assert [json.loads(reply)["step"] for reply in replies] == [1, 2, 3]
    refused = json.loads(sr54("apply", file, text='{"do": "amend", "step": 1}', status=1))
    assert (refused["refusal"], refused["steps"]) == ("replay_fails", [2])
    harder = json.loads(HIT) | {"boxes": 5}
    sr54("apply", file, text=json.dumps({"do": "amend", "step": 2, "command": harder}))
    assert [json.loads(line) for line in sr54("log", file, "--json").splitlines()][1:] == [
        {
            "step": 2,
            "text": "Joé takes 5 stun.",
            "command": harder,
            "amended": ["Amended. It said: Joé takes 2 stun."],
        },
        {"step": 3, "text": "Note: hi", "command": json.loads(note)},
    ]
    assert "   3  Note: hi\n" in sr54("log", file)
    sr54("apply", file, text='{"do": "undo"}')
    assert joe(file)["stun"] == 2


def test_reading_a_save_of_format_1_writes_nothing(tmp_path):
    path = shutil.copy(FORMATS / "encounter-1.json", tmp_path)
    for command in ("show", "export", "log"):
        assert "Paul Miller" in sr54(command, path)
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [
        (FORMATS / "encounter-1.json").read_bytes()
    ]


def test_a_deleted_save_is_recovered_by_its_name():
    file = demo_file({"do": "next"})
    file.path.unlink()
    assert "sr54 recover" in sr54("show", "dockside-ambush", status=2)
    assert "Ni has the turn" in sr54("log", sr54("recover", "dockside-ambush").strip())


def test_a_new_save_spares_the_copy_of_each_deleted_one(file):
    for name in ("first", "second"):
        sr54("apply", file, text=json.dumps({"do": "note", "text": name}))
        file.unlink()
        assert f"sr54 recover {file}" in sr54("new", file)
    for name in ("second", "first"):
        assert name in sr54("log", sr54("recover", file).strip())
    file.unlink()
    assert sr54("new", file) == ""  # there was nothing in it


@needs_posix("shell and devices")
@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("export {file} >/dev/full", 2, "could not be written (No space left"),
        ("show {file} --json >/dev/full", 2, "could not be written"),
        ("--help >/dev/full", 2, "No space left"),
        ("show nowhere 2>/dev/full", 2, ""),
        ("show {file} >&-", 0, ""),
        ("apply {file} <&-", 2, "Standard input is closed"),
        ("apply {file} 0>/dev/null", 2, "cannot be read"),
        ("new /", 2, "a folder"),
        ("new ''", 2, "a folder"),
        ("new typo/", 2, "a folder"),
        ("recover /", 2, "a folder"),
        ("recover lost.json", 2, "no good copy"),
        ("recover typo/f.json", 2, "its folder does not exist"),
        ("shwo {file}", 2, "“shwo” is not a command"),
        ("export {file} --side runer", 0, "Nobody is on the side “runer”."),
        ("new typo/deep/f.json", 2, "its folder does not exist"),
        (f"new {'x' * 300}", 2, "too long"),
        (f"recover {'x' * 300}/f", 2, "too long"),
        ("import troll.json --to {file} --side $'\\xff'", 1, "not UTF-8"),
        ("export {file} --side $'\\xff'", 0, ""),
        ("show $'\\xff'", 2, "no such file"),
    ],
)
@pytest.mark.sampled(one_in=3)
def test_what_the_shell_can_do_to_a_command(file, tmp_path, line, status, words):
    (tmp_path / "troll.json").write_text(TROLL, "utf-8")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.json")}
    script = f"{shlex.join(SR54)} {line.format(file=file.name)}"
    done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.rglob("[!.]*.json")} == before


@pytest.mark.parametrize("text", ["a = " + "[" * 5000, "a = " + "9" * 5000, "keys = 3", "\0"])
def test_settings_that_no_parser_likes(home, text):
    home.mkdir()
    (home / "settings.toml").write_text(text)
    assert "settings.toml: a setting is wrong" in sr54("show", "x", status=2)


@pytest.mark.parametrize("summary", [(), ("--summary",)])
def test_ascii_brings_no_markup_into_the_recap(summary):
    extra = {"do": "extra", "id": "odd", "name": "A…b…c♦d♦►", "pool": 1, "initiative": 1}
    path = demo_file(extra, {"do": "damage", "target": "odd", "boxes": 1}).path
    assert r"A\~b\~c\*d\*\>" in sr54("export", path, "--ascii", *summary)


@pytest.mark.parametrize(
    ("listed", "french"),
    [("br:fr", True), ("de:fr_CA:en", True), ("en:fr", False), ("frr", False), ("C:fr", False)],
)
def test_language_is_a_list(monkeypatch, listed, french):
    monkeypatch.setenv("LANGUAGE", listed)
    assert (i18n.locale_language() == "fr") is french


def test_an_adept_is_asked_for_magic_and_a_new_metatype_brings_its_signature(tmp_path):
    for metatype, signature in (("troll", 1), ("elf", 2)):
        (tmp_path / "a.json").write_text(export("Ada", metatype, ["adept"]), "utf-8")
        assert "Magic is missing" in sr54("import", tmp_path / "a.json")
        assert library.load().sheets["Ada"].signature == signature


def test_a_listed_files_name_leads_to_its_bare_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = demo_file().path
    assert sr54("show", path.name, status=2).endswith(f"leave out “.json”: {path.stem}\n")
    assert "leave out" not in sr54("show", "other.json", status=2)
    assert "Nobody is on" not in sr54("export", path.stem, "--side", "runners")


@pytest.mark.parametrize("command", [(), ("import",), ("apply",), ("export",)])
def test_french_help_has_no_english_left(command):
    shown = sr54("--lang", "fr", *command, "--help")
    assert re.findall(r"\b(?:Show|FILE|PATH|TEXT|SHEET|COMMANDS?)\b", shown) == []
    assert "Afficher ce message" in shown


def test_new_makes_what_the_other_tests_start_from(file, tmp_path):
    (tmp_path / "other").mkdir()
    sr54("new", tmp_path / "other/fight.json", "--seed", 1)
    assert (tmp_path / "other/fight.json").read_bytes() == file.read_bytes()


def test_rehearse_with_a_side_that_plays_well():
    path = demo_file().path

    def rehearsed(*options, status=0):
        return sr54("rehearse", path, "--fights", "40", *options, status=status)

    careless = json.loads(rehearsed("--json"))
    sharp = json.loads(rehearsed("--json", "--sharp", "Runners"))
    assert sharp["wins"]["runners"] > careless["wins"]["runners"] + 0.3
    assert careless["most_feared"] == "brick"
    assert "The sides are: runners, gang" in rehearsed("--sharp", "cops", status=2)
