"""The forms that add icons and networks from the library, and save or delete them there."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from core.commands.matrix.icons import AddNetwork
from core.mechanics.matrix.icons import network_blueprints
from core.model.matrix import Blueprint
from saves.campaign import library
from sr54.campaign.stock import stock_networks
from sr54.words import matrix
from sr54.words.i18n import _
from tui.desk import Desk
from tui.forms.campaign.recruiting import ask_to_forget, library_legend
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Field, Text
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.matrix.icons import PlacementFields, node_options

Plans = tuple[Blueprint, ...]


def _open_placing_form(desk: Desk, first: list[Field[Any]], plans: Callable[[], Plans]) -> None:
    """Open the form that places the icons of `plans`, with the `first` fields on top."""

    def kind() -> str:
        root = plans()[0]
        return root.kind if root.structure is None else "machine"

    placing = PlacementFields(desk, kind)
    ask(
        desk,
        _("Add icons from the library"),
        [*first, *placing.by_name.values()],
        lambda: AddNetwork(icons=plans(), **placing.values()),
        "icons",
        refill=placing.refill,
        info=library_legend if first else None,
    )


def add(desk: Desk) -> None:
    """Open the form that adds icons from the GM's library or from the stock networks."""
    desk.load_library()

    def shelf() -> dict[tuple[str, str], Plans]:
        own = desk.library.networks
        mine = {("own", key): own[key] for key in sorted(own, key=str.casefold)}
        return mine | {("stock", id): plans for id, plans in stock_networks().items()}

    def entries() -> list[Option]:
        marks = {"own": "√ ", "stock": "* "}
        return [
            Option(key, plans[0].name, marks[key[0]] + matrix.blueprint_summary(plans))
            for key, plans in shelf().items()
        ]

    choice = Pick(_("Entry"), entries, stop=True)
    _open_placing_form(
        desk, [choice], lambda: shelf().get(choice.value) or next(iter(shelf().values()))
    )


def reopen_add_network(desk: Desk, was: AddNetwork) -> None:
    """Reopen the form of a past step with the icons it added, whatever the library holds now."""
    _open_placing_form(desk, [], lambda: was.icons)


def save(desk: Desk) -> None:
    """Open the form that saves an icon, and all that is on it, to the library."""
    desk.load_library()

    def roots() -> list[Option]:
        return node_options(desk, lambda node: node.kind != "persona" and not node.who.belonging)

    root = Pick(_("Icon"), roots, desk.cursor, stop=True)
    title = Text(_("Save as"))

    def plans() -> Plans:
        first, *rest = network_blueprints(desk.state, root.value)
        return replace(first, name=title.text or first.name), *rest

    def about() -> list[str]:
        label, said = plans()[0].name, [matrix.blueprint_summary(plans())]
        if label in desk.library.networks:
            said.append(_("This replaces “{name}”.").format(name=label))
        return said

    def done() -> None:
        desk.library = library.store_network(kept := plans())
        desk.back_to_screen()
        desk.say(_("{name} is in the library.").format(name=kept[0].name))

    ask(desk, _("Save icons to the library"), [root, title], rule="icons", done=done, info=about)


def forget(desk: Desk) -> None:
    """Open the form that deletes saved icons from the library."""
    ask_to_forget(desk, _("Entry"), lambda: desk.library.networks, library.delete_network)
