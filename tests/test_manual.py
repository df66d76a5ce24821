"""The manual says what the product does."""

import json
import re
import tomllib

import pytest

from saves.campaign import folder
from saves.campaign.library import Library
from saves.campaign.settings import Settings
from sr54.api.headless import reply
from sr54.api.script import read_commands
from tests.sr54.notes.reading import prepared, state_of, written
from tests.tools import lessons, manual
from tests.tui.gm import GM

ROOT = manual.DOCS.parent
README = (ROOT / "README.md").read_text("utf-8")
README_FR = (ROOT / "README.fr.md").read_text("utf-8")
PLAYING = (manual.DOCS / "playing.md").read_text("utf-8")
STALE = "run python -m tests.tools.manual"


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_generated_pages_are_fresh():
    for name, text in manual.pages().items():
        assert (manual.DOCS / name).read_text("utf-8") == text, STALE


@pytest.mark.parametrize("title", manual.LESSONS)
@pytest.mark.sampled(one_in=6)
def test_a_lesson_plays_as_written_and_its_picture_is_fresh(title):
    [(name, picture)] = lessons.play(manual.LESSONS[title]).items()
    assert (manual.DOCS / name).read_text("utf-8") == picture, STALE


def test_the_tutorial_gives_no_key_that_its_tables_do_not_press():
    for part in re.split("^## ", PLAYING, flags=re.MULTILINE):
        rows = lessons.rows(part)
        assert len(rows) == len(re.findall(r"^\| (?!Press )", part, re.MULTILINE))
        assert set(lessons.quoted(part)) == {key for row in rows for key in row.keys}


def test_every_picture_is_shown():
    shown = re.findall(r"pictures/(.+?)\)", PLAYING + README + README_FR)
    assert sorted(shown) == sorted(path.name for path in (manual.DOCS / "pictures").iterdir())


@pytest.mark.parametrize("shell", ["sh", "powershell"])
def test_both_readmes_install_alike(shell):
    assert blocks(README_FR, shell)[0].replace("--lang fr ", "") == blocks(README, shell)[0]


def test_ci_runs_the_readmes_test_command():
    assert blocks(README, "sh")[1] in (ROOT / ".ci/run").read_text()


def test_the_apply_example():
    commands, answer = blocks((manual.DOCS / "command-line.md").read_text("utf-8"), "json")
    results = folder.create(folder.blank_history("Example")).play(read_commands(commands))
    assert json.loads(json.dumps(reply(results[-1]))) == json.loads(answer)


def test_the_settings_example():
    [example] = blocks(manual.SETTINGS, "toml")
    keymap = GM(settings=Settings(**tomllib.loads(example))).tracker.keymap
    assert [keymap.by_id[id].keys for id in ("summon", "drop", "ritual")] == ["S", "M x", "M r"]


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *manual.DOCS.glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file
            assert target.is_file(), (page.name, file)
            text = target.read_text("utf-8") if anchor else ""
            headings = re.findall("^#+ (.*)", text, re.MULTILINE)
            slugs = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings}
            assert not anchor or anchor in slugs, (page.name, file, anchor)


def test_every_example_of_the_notes_page_is_read(tmp_path):
    page = (manual.DOCS / "notes.md").read_text("utf-8")
    [example] = re.findall(r"````markdown\n(.*?)````", page, re.DOTALL)
    assert len(prepared(written(tmp_path, example))[0].history.state.combatants) == 7

    def examples(header, column):
        rows = page.split(f"| {header} |")[1].split("\n\n")[0].splitlines()[2:]
        return [one for row in rows for one in re.findall("`(.+?)`", row.split(" | ")[column])]

    lines = "\n".join(examples("You want", 1)).replace(";", "\n")
    state_of(lines)
    [ronin] = state_of('Ganger: weapon "Katana" (like Melee weapon)').everyone()
    library = Library(sheets={"Ronin": ronin.sheet})
    for part in examples("These parts", 0):
        start = "Security guard" if part.startswith("no ") else "Combat mage"
        state_of(f"Gull (Ganger)\n{start}: {part}", library)
    for line in examples("These lines", 0):
        state_of(f"side: corp\nGanger\n{line}\nGanger")


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"docs/([\w-]+\.md)", README))
    assert listed == {page.name for page in manual.DOCS.glob("*.md")}
