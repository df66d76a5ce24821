"""docs/code.md names only what is there, and quotes the code as it stands."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/code.md").read_text("utf-8")


def sources(*folders):
    return {
        path: path.read_text("utf-8") for name in folders for path in (ROOT / name).rglob("*.py")
    }


def test_its_files_exist():
    """In one line, a short path stands in the package of the full one before it."""
    missing = []
    for line in PAGE.splitlines():
        package = ROOT
        for path in re.findall(r"`([\w/]+(?:/|\.py|\.po|\.tcss))`", line):
            if (ROOT / path).exists():
                package = ROOT / Path(path).parts[0]
            elif not (package / path).exists():
                missing.append(path)
    assert missing == []


def test_its_tests_exist():
    named = set(re.findall(r"`(test_\w+)`", PAGE))
    defined = re.findall(r"^def (test_\w+)", "".join(sources("tests").values()), re.MULTILINE)
    assert named
    assert named - set(defined) == set()


def test_its_worked_rule_is_the_real_one():
    quoted = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    code = "".join(sources("core", "sr54", "tui", "tests/tui").values())
    assert len(quoted) == 5
    assert [block for block in quoted if block not in code] == []
