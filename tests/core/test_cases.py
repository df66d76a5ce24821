"""The short fights of cases/, whose answers were worked by hand from the rules."""

import json
from pathlib import Path

import pytest

from sr54.api.headless import reply
from tests.core.table import Table


def read_cases():
    """The lines before a file's first case set up each of its cases."""
    cases = {}
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl")):
        steps = setup = []
        for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
            step = json.loads(line)
            if "case" in step:
                steps = cases[f"{path.stem}: {step['case']}"] = list(setup)
            else:
                steps.append(step)
    return cases


CASES = read_cases()


def cut_to(wanted, found):
    """The part of `found` that `wanted` speaks of."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: cut_to(value, found.get(key)) for key, value in wanted.items()}
    return found


def test_every_file_has_cases():
    files = {title.split(":")[0] for title in CASES}
    assert files == {
        "advancing",
        "amending",
        "durations",
        "casting",
        "counterspells",
        "fighting",
        "machines",
        "matrix",
        "monitors",
        "servers",
        "spirits",
        "turns",
    }


@pytest.mark.parametrize("title", CASES)
def test_case(title):
    table = Table()
    for step in map(dict, CASES[title]):
        if "expect" in step:
            assert cut_to(step["expect"], table.shown) == step["expect"]
            continue
        pools, refused = step.pop("pools", {}), step.pop("refused", False)
        answer = reply(table.send(step))
        assert answer["ok"] != refused, answer
        assert cut_to(pools, {roll["who"]: roll["pool"] for roll in answer["rolls"]}) == pools
