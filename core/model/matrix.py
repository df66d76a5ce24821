"""The state of the Matrix (icons, IC and personas), and the plane that someone's mind is on."""

from typing import Literal

from core.model.armory import LastAttack, Weapon
from core.model.limits import (
    Balance,
    Label,
    Measure,
    Name,
    Positive,
    Rating,
    Tally,
    UpToThree,
    Value,
)

Plane = Literal["body", "vr", "perceiving", "projecting"]
IconKind = Literal["network", "host", "device", "file", "bomb"]
AccessLevel = Literal["guest", "user", "priority", "admin"]
SearchHits = Literal[1, 2, 6, 10]
HackAction = Literal[
    "spot", "trace", "search", "encrypt", "decrypt", "silence", "tap", "edit", "access", "command",
    "reboot", "format", "bomb", "disarm", "overwatch",
]  # fmt: skip

ACCESS_LEVELS: dict[AccessLevel, int] = {"guest": 1, "user": 2, "priority": 3, "admin": 4}
ICON_SIGNATURE = 2


class Place(Value, frozen=True):
    """Where someone's mind is, if not simply in their body. `since` is when they got there."""

    plane: Literal["vr", "perceiving", "projecting"]
    machine: Name | None = None
    since: Balance = 0


class Reboot(Value, frozen=True):
    """A reboot in progress.

    It ends in `round`, as `until`'s turn starts; with no `until`, as that round opens.
    """

    round: Tally
    until: Name | None = None


class IconStatus(Value, frozen=True):
    """The damage and other Matrix effects on an icon, an IC or a persona.

    `formatted` is the net hits that a repair is up against.
    """

    boxes: Tally = 0
    silence: Tally = 0
    cipher: Tally | None = None  # the Signature of its encryption, if it is encrypted
    formatted: Tally | None = None
    reboot: Reboot | None = None


class Icon(Value, frozen=True):
    """A network, host, device, file or databomb in the Matrix.

    A device with a `structure` is a machine, and one with a `weapon` is its `owner`'s weapon. `on`
    is the id of its server; a file is on a device, and a databomb on a file.
    """

    id: Name
    name: Label
    kind: IconKind
    rating: Positive
    joined: Tally = 0
    number: Tally = 0
    side: Label = ""
    hidden: bool = False
    on: Name | None = None
    owner: Name | None = None
    weapon: Name | None = None
    working: IconStatus = IconStatus()
    fuse: Literal["armed", "disarmed", "exploded"] | None = None
    structure: Rating | None = None
    marked: Tally = 0
    weapons: tuple[Name | Weapon, ...] = ()
    fired: dict[Name, Tally] = {}
    last_attack: LastAttack | None = None
    person: Label = ""  # see `Who`
    spotted: bool = False  # the players have found it, whatever it is on

    @property
    def is_machine(self) -> bool:
        return self.structure is not None

    @property
    def structure_boxes(self) -> int:
        """The size of its physical monitor: its Structure, or 1 if that is 0 or unset."""
        return max(1, self.structure or 0)

    @property
    def destroyed(self) -> bool:
        """Whether it is a machine whose Structure boxes are all marked."""
        return self.is_machine and self.marked >= self.structure_boxes


class Ic(Value, frozen=True):
    """The extra state of a combatant who is an IC, and so has no body. It is `on` its host."""

    rating: Positive
    on: Name | None = None
    spotted: bool = False  # the players have found it, though its host may be hidden


class NetworkStay(Value, frozen=True):
    """A network that a hacker is in, with the Overwatch that they had `outside` it."""

    network: Name
    outside: Tally


class Search(Value, frozen=True):
    """A Matrix search in progress: the hits that it needs, and the hits so far."""

    threshold: SearchHits
    hits: Tally


class LastHack(Value, frozen=True):
    """The choices made for someone's last Matrix action."""

    action: HackAction
    target: Name | None = None
    level: AccessLevel = "guest"


class Persona(Value, frozen=True):
    """A combatant's state in the Matrix.

    `inside` lists the networks that they are in, the outermost first. `remembered` is the Overwatch
    that each network has kept of them. The last four fields are defaults for the forms.
    """

    working: IconStatus = IconStatus()
    overwatch: Tally = 0
    access: dict[Name, AccessLevel] = {}
    taps: tuple[Name, ...] = ()
    inside: tuple[NetworkStay, ...] = ()
    remembered: dict[Name, Tally] = {}
    search: Search | None = None
    last_hack: LastHack | None = None
    last_foe: Name | None = None
    distance: Measure = 0
    zone: UpToThree = 0


class Blueprint(Value, frozen=True):
    """An icon as a library keeps it. `id` and `on` hold only within its own network."""

    id: Name
    name: Name
    kind: Literal["network", "host", "device", "file", "ic"]
    rating: Positive
    on: Name | None = None
    hidden: bool = False
    structure: Rating | None = None
    weapons: tuple[Name | Weapon, ...] = ()
