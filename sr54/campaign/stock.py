"""The stock sheets and icons in the GM's language, and the demo with Matrix and astral combat."""

from msgspec.structs import asdict, replace

from core.commands.fight.turns import Start
from core.commands.matrix.icons import AddIcon
from core.commands.people.roster import Add
from core.commands.spirits.services import DeclareSpirit, Order
from core.model.matrix import Blueprint
from core.model.sheet import Sheet
from saves.campaign import examples
from saves.timeline.history import History
from sr54.words.i18n import _
from sr54.words.terms import TERMS, word


def stock_sheets() -> dict[str, Sheet]:
    """Return the stock sheets by id, with translated names."""
    return {
        id: replace(sheet, name=word("stock", id)) if id in TERMS["stock"] else sheet
        for id, sheet in examples.stock_sheets().items()
    }


def stock_networks() -> dict[str, tuple[Blueprint, ...]]:
    """Return the stock networks by id, with translated names."""
    return {
        id: tuple(replace(plan, name=word("stock_icon", plan.id)) for plan in plans)
        for id, plans in examples.stock_networks().items()
    }


def _add_icon_command(plan: Blueprint, side: str) -> AddIcon:
    """Build the command that adds a stock icon under its own id, the same in both languages."""
    return AddIcon(side=side, **asdict(plan))


def matrix_demo(seed: int | None = None) -> History:
    """Build the Matrix demo, on its first turn. Only Paul rolls his own dice."""
    sheets, networks = stock_sheets(), stock_networks()
    guard = replace(sheets["guard"], commlink=2)
    commands = (
        Add(id="ni", side="runners", sheet=replace(sheets["ni"], player=False)),
        Add(id="dash", side="runners", sheet=replace(sheets["rigger"], name="Dash", edge=1)),
        Add(id="elsa", side="runners", sheet=replace(sheets["elsamilie"], player=False)),
        Add(id="paul", side="runners", sheet=sheets["paul"]),
        replace(_add_icon_command(networks["gun_drone"][0], "runners"), owner="dash", on="dash"),
        *(_add_icon_command(plan, "corp") for plan in networks["small_host"]),
        Add(id="warden", side="corp", sheet=replace(sheets["mage"], name="Warden", edge=0)),
        DeclareSpirit(id="air", master="warden", type="air", force=3, services=2),
        Order(spirit="air", service=_("guard the lab")),
        Add(id="guard", side="corp", sheet=guard, count=2),
        Start(),
    )
    return examples.build_demo(_("Night at the lab"), seed, commands)
