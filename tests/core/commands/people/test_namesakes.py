"""No two rows read the same."""

import msgspec
import pytest

from tests.core.table import Table


def names(table):
    return [row["name"] for row in table.shown["combatants"].values()]


def rename(table, id, name):
    table.do(
        "edit",
        target=id,
        sheet=msgspec.to_builtins(table.state.combatants[id].sheet) | {"name": name},
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ni", "Ni 2"),
        ("Ganger", "Ganger 3"),
        ("Ganger 2", "Ganger 2 2"),
        ("Zoe\u0301", "Zoe\u0301 2"),
        ("Bob", "Bob"),
    ],
)
def test_renaming(name, shown):
    table = Table("ni", "paul").add("zoe", name="Zo\u00e9")
    table.do("extra", name="Ganger", pool=4, initiative=1, count=2)
    rename(table, "paul", name)
    assert table["paul"].name == shown
    table.do("extra", name=name, pool=4, initiative=1)
    assert len(set(names(table))) == 6


def test_cloning_a_named_spirit():
    table = Table("mage")
    table.spirit()
    rename(table, "ash", "Ash")
    for _ in range(2):
        table.do("clone", target="ash")
    assert names(table)[1:] == ["Ash", "Ash 2", "Ash 3"]


def test_a_spirit_whose_force_is_edited():
    table = Table("mage")
    table.spirit("ash", force=4)
    table.spirit("ember", force=3)
    table.do("edit_spirit", spirit="ember", force=4)
    table.do("edit_spirit", spirit="ash", force=6)
    table.do("clone", target="ash")
    assert names(table)[1:] == ["Fire spirit 6", "Fire spirit 4 #2", "Fire spirit 6 #2"]
