"""The manual says what the product does."""

import json
import re
import tomllib

from saves import folder
from saves.examples import demo
from saves.script import read_commands
from saves.settings import Settings
from tests.tools import manual
from tests.tui.gm import GM
from tui.headless import reply

ROOT = manual.DOCS.parent
README = (ROOT / "README.md").read_text("utf-8")
KEYS = {"Enter": "⏎", "Space": "␣", "Up": "↑", "Down": "↓", "Right": "→"}


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_generated_pages_are_fresh():
    for name, text in manual.pages().items():
        assert (manual.DOCS / name).read_text("utf-8") == text, "run python -m tests.tools.manual"


def test_the_first_fight():
    steps = re.findall(r"^\| (`.*?) \| .* \| (.*) \|$", README, re.MULTILINE)
    assert len(steps) == 14
    gm = GM(folder.create(demo("Demo", "hold the door", seed=2)))
    for pressed, seen in steps:
        gm.press("".join(KEYS.get(key, key) for key in re.findall("`(.+?)`", pressed)))
        assert seen in " ".join(gm.screen.split())


def test_ci_runs_the_readmes_test_command():
    assert blocks(README, "sh")[1] in (ROOT / ".ci/run").read_text()


def test_the_apply_example():
    commands, answer = blocks((manual.DOCS / "command-line.md").read_text("utf-8"), "json")
    results = folder.create(folder.blank("Example")).play(read_commands(commands))
    assert json.loads(json.dumps(reply(results[-1]))) == json.loads(answer)


def test_the_settings_example():
    [example] = blocks(manual.SETTINGS, "toml")
    keymap = GM(settings=Settings(**tomllib.loads(example))).tracker.keymap
    assert [keymap.by_id[id].keys for id in ("summon", "drop", "ritual")] == ["S", "M x", "M r"]


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *manual.DOCS.glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            headings = re.findall("^#+ (.*)", (page.parent / file).read_text("utf-8"), re.MULTILINE)
            slugs = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings}
            assert not anchor or anchor in slugs, (page.name, file, anchor)
