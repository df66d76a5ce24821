"""Adding icons, one by one or as a whole network."""

from typing import Literal

from core.commands.people.roster import Enlist
from core.mechanics.integrity import check_weapons
from core.mechanics.matrix.icons import create_icon
from core.mechanics.matrix.network import check_server, get_node, warn_about_server
from core.model.armory import Weapon
from core.model.facts import Who
from core.model.limits import Label, Name, Positive, Rating
from core.model.matrix import Blueprint, Ic
from core.model.sheet import ic_sheet
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats


class Installing(Command, frozen=True, kw_only=True):
    """The base of the commands that add icons."""

    side: Label = ""
    hidden: bool = False
    on: Name | None = None
    owner: Name | None = None

    def install(self, play: Play, wanted: str | None, plan: Blueprint, on: str | None) -> str:
        """Create an icon or an IC from a blueprint, on the server `on`, and return its id."""
        if not plan.name.strip():
            refuse("no_name")
        if (plan.structure is not None and plan.kind != "device") or (
            plan.weapons and plan.structure is None
        ):
            refuse("machine_unclear")
        check_weapons(play, plan.weapons)
        hidden, owner = self.hidden or plan.hidden, self.owner and play.body(self.owner)
        side = self.side or (owner.side if owner else "")
        if (
            not side
            and on
            and on != wanted
            and (on in play.encounter.icons or on in play.combatants)
        ):
            side = get_node(play, on).who.side
        if plan.kind == "ic":
            joining = Enlist(id=wanted, side=side, hidden=hidden)
            id = joining.admit(play, ic_sheet(plan.name, plan.rating), Ic(plan.rating, on))[0].id
        else:
            ties = {"side": side, "hidden": hidden, "on": on, "owner": self.owner}
            body = {"structure": plan.structure, "weapons": plan.weapons}
            id = create_icon(play, wanted, plan.name, plan.kind, plan.rating, **ties, **body).id
        check_server(play, id)
        warn_about_server(play, get_node(play, id))
        return id


def _log_added(play: Play, ids: list[str]) -> None:
    """Log one event saying that these icons or IC have joined."""
    added: list[Who] = [get_node(play, id).who for id in ids]
    play.log("joined", who=added, count=len(added))


class AddIcon(Installing, frozen=True, kw_only=True, tag="icon"):
    """Add an icon, `on` its server or, for a file, its device. An IC takes turns.

    A device with a `structure` is a machine, which may have `weapons`. With no `side`, it takes
    that of its owner or its server.
    """

    id: Name | None = None
    name: Label = ""
    kind: Literal["network", "host", "device", "file", "ic"]
    rating: Positive
    structure: Rating | None = None
    weapons: tuple[Name | Weapon, ...] = ()

    def apply(self, play: Play) -> None:
        name = self.name or self.id or ""
        plan = Blueprint(
            name, name, self.kind, self.rating, None, False, self.structure, self.weapons
        )
        _log_added(play, [self.install(play, self.id, plan, self.on)])


class AddNetwork(Installing, frozen=True, kw_only=True, tag="network"):
    """Add several icons at once, each listed after its server. Those with none go `on` that one."""

    icons: tuple[Blueprint, ...]

    def apply(self, play: Play) -> None:
        if not self.icons:
            refuse("no_target")
        refuse_repeats(plan.id for plan in self.icons)
        ids: dict[str, str] = {}
        for plan in self.icons:
            if plan.on == plan.id:
                refuse("icon_in_a_circle", id=plan.id)
            if plan.on and plan.on not in ids:
                refuse("unknown_server", id=plan.on)
            ids[plan.id] = self.install(play, None, plan, ids[plan.on] if plan.on else self.on)
        _log_added(play, list(ids.values()))
