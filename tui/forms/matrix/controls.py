"""The fields that say how someone reaches an icon: from how far, and through which machine."""

from collections.abc import Callable
from typing import Any

from core.commands.weapons.attacks import Attack
from core.model.combatant import Combatant
from core.model.matrix import Icon
from core.model.nodes import armed_machines, icon_node, may_use_node
from core.offers.matrix import DISTANCES, can_connect, distance_band
from core.offers.weapons import usual_machine, weapon_bearer
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.fields import Field, Number
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick


def _distances() -> list[Option]:
    return [Option(meters, matrix.distance_label(meters)) for meters in DISTANCES]


def zone_field(user: Callable[[], Combatant], **options: Any) -> Number:
    """Return the field for the rating of the spam or static zone that a user is in."""
    return Number(_("Spam or static zone"), lambda: user().persona.zone, 0, 3, **options)


class ConnectionFields:
    """The distance and zone fields of a connection. They start at this `user`'s last values."""

    def __init__(self, user: Callable[[], Combatant], **options: Any) -> None:
        self.distance = Pick(
            _("Distance"), _distances, lambda: distance_band(user().persona.distance), **options
        )
        self.zone = zone_field(user, **options)
        self.fields: list[Field[Any]] = [self.distance, self.zone]

    def values(self) -> dict[str, Any]:
        """Return the distance and the zone as a command's keyword arguments."""
        return {"distance": self.distance.if_shown(0), "zone": self.zone.if_shown(0) or 0}

    def refill(self, distance: int, zone: int) -> None:
        """Set the zone, and pick the listed distance that has the same noise as `distance`."""
        self.distance.set(distance_band(distance))
        self.zone.set(zone)


class MachineFields:
    """The fields for the machine that an `operator` uses, by default their usual one."""

    def __init__(self, desk: Desk, operator: Callable[[], Combatant]) -> None:
        self._desk, self._operator = desk, operator
        self.through = Pick(
            _("Machine"),
            self._options,
            lambda: usual_machine(desk.state, operator()),
            shown=self._reachable_machines,
        )
        self.link = ConnectionFields(operator, shown=lambda: self.machine)

    def _reachable_machines(self) -> list[Icon]:
        """List the armed machines that the operator can reach, those they may use first."""
        c, state = self._operator(), self._desk.state
        found = armed_machines(state) if state.icons and c.matrix_rating else []
        return sorted(found, key=lambda machine: not may_use_node(c, icon_node(state, machine)))

    def _options(self) -> list[Option]:
        """List “none”, then the armed machines that the operator can reach."""
        nodes = (icon_node(self._desk.state, machine) for machine in self._reachable_machines())
        return choices.or_none(Option(n.id, name(n.who), matrix.node_summary(n)) for n in nodes)

    @property
    def machine(self) -> str | None:
        """The id of the chosen machine, or None."""
        id: str | None = self.through.if_shown(None)
        return id

    @property
    def bearer(self) -> Combatant:
        """Who holds the weapons: a stand-in for the chosen machine, or else the operator."""
        return weapon_bearer(self._desk.state, self._operator(), self.machine)

    def preselect_machine(self, operator: Pick) -> None:
        """Preselect an `operator` who can connect, and their machine or the first in reach."""
        operator.set(choices.default_combatant_id(self._desk, can_connect))
        ids = [machine.id for machine in self._reachable_machines()]
        self.through.set(self.through.default if self.through.default in ids else ids[0])

    def refill(self, was: Attack) -> None:
        """Fill the machine, the distance and the zone from a past attack."""
        self.through.forget()
        self.through.set(was.through)
        self.link.refill(was.distance, was.zone)
